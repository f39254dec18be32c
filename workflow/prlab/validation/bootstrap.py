"""The leave-one-out bootstrap (Efron and Tibshirani, 1997).

A bootstrap sample draws each class's samples with replacement. Each training sample is classified
by the rules of the bootstrap samples that happen to lack it.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from prlab.classifiers.refit import refuse_lone_samples
from prlab.errors import FitError
from prlab.external.seeds import seed_of_fit
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.progress import tracked
from prlab.validation.dealing import own_order
from prlab.validation.folds import those_that_fit, values_held
from prlab.validation.together import Models, each_or_why, train_and_classify

MAX_VALUES = 2_000_000  # in the bootstrap samples that are fitted at once
MAX_AT_ONCE = 1_000


def left_out_shares(
    models: Models, groups: Groups, count: int, seed: int
) -> list[Array | FitError]:
    """For each model, how often a sample that was left out gets each decision, as (replicates,
    true class, decision). Or else why that is not known.

    A bootstrap sample that gives no rule is passed over, unless most of them are such.
    """
    refuse_lone_samples(groups, models[0].classes_, FitError("bootstrap"))
    by_replicate = [
        each_or_why(partial(_of_one_set, list(one), count, seed), models)
        for one in tracked(list(zip(*groups, strict=True)))
    ]
    return [_stacked(own) for own in zip(*by_replicate, strict=True)]


def _stacked(found: Sequence[Array | FitError]) -> Array | FitError:
    if first := next((each for each in found if isinstance(each, FitError)), None):
        failed = np.array([isinstance(each, FitError) for each in found])
        return first.of(failed).within("in_bootstrap")
    return np.array(found)


def _of_one_set(groups: Groups, count: int, seed: int, models: Models) -> list[Array]:
    drawn, samples = resamples(groups, count, seed), np.concatenate(groups)
    starts, classes = np.cumsum([0, *map(len, groups)]), len(groups)
    votes, fitted = np.zeros((len(models), len(samples), classes)), 0

    def left_out_votes(batch: Array) -> Array:
        is_in = np.zeros((len(batch), len(samples)), bool)
        for rows, start in zip(drawn, starts, strict=False):
            np.put_along_axis(is_in, start + rows[batch], True, axis=1)
        # Those left out come first. Others fill up the shorter rows, and do not count.
        tested = is_in.argsort(axis=1, kind="stable")[:, : max((~is_in).sum(axis=1).max(), 1)]
        counts = ~np.take_along_axis(is_in, tested, axis=1)
        training = [group[rows[batch]] for group, rows in zip(groups, drawn, strict=True)]
        found = train_and_classify(models, training, samples[tested])
        cells = (tested[counts] * classes + each.decisions[counts] for each in found)
        return np.reshape([np.bincount(own, minlength=votes[0].size) for own in cells], votes.shape)

    held = values_held(models, list(map(len, groups)), samples.shape[1])
    at_once = min(max(MAX_VALUES // held, 1), MAX_AT_ONCE)
    failures: list[FitError] = []
    for batch, found in those_that_fit(left_out_votes, count, at_once, failures, len(models)):
        votes += found
        fitted += len(batch)
    if fitted < count / 2:
        raise failures[0]
    return [np.array([_shares(own) for own in np.split(each, starts[1:-1])]) for each in votes]


def _shares(votes: Array) -> Array:
    """The mean share of each decision, over those samples of a class that were ever left out."""
    tested = votes[votes.any(axis=1)]
    return (tested.T / tested.sum(axis=1)).mean(axis=1)


def resamples(groups: Groups, count: int, seed: int) -> list[Array]:
    """For each class, (count, its size) rows. They follow from the seed and the samples' values."""
    orders, turns = own_order(groups)
    in_order = np.concatenate([groups[c][orders[c]] for c in turns])
    rng = np.random.default_rng(seed_of_fit(seed, in_order))
    drawn = {c: rng.choice(orders[c], (count, len(orders[c]))) for c in turns}
    return [drawn[c] for c in range(len(groups))]
