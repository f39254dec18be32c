"""The leave-one-out bootstrap (Efron and Tibshirani, 1997).

A bootstrap sample draws each class's samples with replacement. Each training sample is classified
by the rules of the bootstrap samples that happen to lack it.
"""

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.refit import refuse_lone_samples
from prlab.errors import CodeError, FitError
from prlab.external.seeds import seed_of_fit
from prlab.numerics.arrays import Array, Groups
from prlab.validation.folds import own_order, those_that_fit

MAX_VALUES = 2_000_000  # in the bootstrap samples that are fitted at once
MAX_AT_ONCE = 1_000


def left_out_shares(model: Classifier, groups: Groups, count: int, seed: int) -> Array:
    """(replicates, true class, decision): how often a sample that was left out gets each decision.

    A bootstrap sample that gives no rule is passed over, unless most of them are such.
    """
    refuse_lone_samples(groups, model.classes_, FitError("bootstrap"))
    found, first = np.empty((len(groups[0]), len(groups), len(groups))), None
    for replicate, one in enumerate(zip(*groups, strict=True)):
        try:
            found[replicate] = _of_one_set(model, list(one), count, seed)
        except CodeError:
            raise
        except FitError as error:
            found[replicate], first = np.nan, first or error
    if first:
        raise first.of(np.isnan(found[:, 0, 0])).within("in_bootstrap")
    return found


def _of_one_set(model: Classifier, groups: Groups, count: int, seed: int) -> Array:
    drawn, samples = resamples(groups, count, seed), np.concatenate(groups)
    starts = np.cumsum([0, *map(len, groups)])
    votes, fitted = np.zeros((len(samples), len(groups))), 0

    def decide(batch: Array) -> Array:
        training = [group[rows[batch]] for group, rows in zip(groups, drawn, strict=True)]
        rules = model.untrained(model.classes_).train(training)
        return rules.decisions(np.broadcast_to(samples, (len(batch), *samples.shape)))

    width = samples.shape[1]
    at_once = min(max(MAX_VALUES // (width * (len(samples) + len(groups) * width)), 1), MAX_AT_ONCE)
    failures: list[FitError] = []
    for batch, decisions in those_that_fit(decide, count, at_once, failures):
        is_out = np.ones(decisions.shape, bool)
        for rows, start in zip(drawn, starts, strict=False):
            np.put_along_axis(is_out, start + rows[batch], False, axis=1)
        np.add.at(votes, (is_out.nonzero()[1], decisions[is_out]), 1)
        fitted += len(batch)
    if fitted < count / 2:
        raise failures[0]
    tested = (own[own.any(axis=1)] for own in np.split(votes, starts[1:-1]))
    return np.array([(own.T / own.sum(axis=1)).mean(axis=1) for own in tested])


def resamples(groups: Groups, count: int, seed: int) -> list[Array]:
    """For each class, (count, its size) rows. They follow from the seed and the samples' values."""
    orders, turns = own_order(groups)
    in_order = np.concatenate([groups[c][orders[c]] for c in turns])
    rng = np.random.default_rng(seed_of_fit(seed, in_order))
    drawn = {c: rng.choice(orders[c], (count, len(orders[c]))) for c in turns}
    return [drawn[c] for c in range(len(groups))]
