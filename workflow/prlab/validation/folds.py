"""Cross-validation: every sample is classified by a rule that never saw it.

A model is an untrained classifier with `classes_` set, and is left as it is. Its result is one
`Outcome` for each class, with the samples in their given order.
"""

from collections.abc import Callable, Iterator
from itertools import chain

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.refit import blank_outcomes, refuse_lone_samples, retrain_for_each_row
from prlab.errors import FitError, InputError, result_or_why
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count
from prlab.numerics.kinds import by_kind
from prlab.numerics.progress import part, tracked
from prlab.numerics.statistics import canonical_key
from prlab.validation.splits import equal_rows, fold_sizes
from prlab.validation.together import SHARING_DISTANCES, Models, train_and_classify
from prlab.workers import spread


def leave_each_out(models: Models, groups: Groups) -> list[list[Outcome]]:
    """The result of each model: by its method's shortcut, or else by training once for each row."""

    def of_one_kind(alike: list[Classifier]) -> list[list[Outcome]]:
        if not alike[0].learns:
            return [apply_given(model, groups) for model in alike]
        refuse_lone_samples(groups, alike[0].classes_, FitError("leave_one_out"))
        if not alike[0].has_shortcut:
            return retrain_for_each_row(alike, groups, train_and_classify)
        trained = [model.untrained(model.classes_).train(groups) for model in alike]
        pairs = zip(alike, trained[0].leave_one_out_together(trained, groups), strict=True)
        return [found or retrain_for_each_row([model], groups)[0] for model, found in pairs]

    def kind(model: Classifier) -> object:
        if model.learns and not model.has_shortcut:
            return None
        return type(model) if type(model) in SHARING_DISTANCES else id(model)

    return by_kind(of_one_kind, models, kind)


def check_folds(model: Classifier, groups: Groups, folds: int, repeats: int) -> None:
    check_count("folds", folds)
    check_count("repeats", repeats)
    rows = sum(group.shape[-2] for group in groups)
    if not 2 <= folds <= rows:
        raise InputError(f"`folds` must lie between 2 and the {rows} samples, not {folds}")
    if model.learns:
        refuse_lone_samples(groups, model.classes_, FitError("cross_validation"))


def apply_given(model: Classifier, groups: Groups) -> list[Outcome]:
    """A rule that does not learn has never seen any sample."""
    rule = model.untrained(model.classes_).train(groups)
    return [rule.classify(group) for group in groups]


def deal(groups: Groups, folds: int, repeats: int, seed: int) -> Iterator[list[Array]]:
    """For each repeat, the fold of every sample of every class.

    Shuffled samples are dealt round like cards, class after class.
    """
    orders, turns = own_order(groups)
    for repeat in range(repeats):
        rng = np.random.default_rng([seed, repeat])
        dealt, start = [np.empty(len(order), np.min_scalar_type(folds)) for order in orders], 0
        for c in turns:
            dealt[c][orders[c]] = (start + rng.permutation(len(orders[c]))) % folds
            start += len(orders[c])
        yield dealt


def deal_each(groups: Groups, folds: int, repeats: int, seed: int) -> list[Array]:
    """For each class, its samples' folds as (replicates, repeats, samples)."""
    each = [list(deal(list(one), folds, repeats, seed)) for one in zip(*groups, strict=True)]
    return [np.array([[dealt[c] for dealt in one] for one in each]) for c in range(len(groups))]


def disjoint_halves(groups: Groups, sizes: list[int], pairs: int, seed: int) -> list[Array]:
    """For each class, (2 × pairs, its size) random rows. The two halves of a pair share none."""
    orders, turns = own_order(groups)
    rng = np.random.default_rng([seed, 0, 1])  # a stream that no repeat of the folds has
    drawn = {
        c: [rng.choice(orders[c], 2 * sizes[c], replace=False) for _ in range(pairs)] for c in turns
    }
    return [np.reshape(drawn[c], (2 * pairs, size)) for c, size in enumerate(sizes)]


def own_order(groups: Groups) -> tuple[list[Array], list[int]]:
    """An order of each class's samples, and one of the classes, that follow from their values. So
    the order in which rows and classes were given plays no part in what is drawn."""
    samples = [group.reshape(group.shape[-2:]) for group in groups]
    corner = np.min([each.min(axis=0) for each in samples], axis=0)
    keys = [canonical_key(each, corner) for each in samples]
    orders = [np.argsort(key) for key in keys]
    return orders, sorted(range(len(keys)), key=lambda c: (len(keys[c]), keys[c][orders[c]].sum()))


def distinct_rows(samples: Array) -> tuple[Array, Array]:
    """One row of each kind, and every row's kind. Copies are of one kind."""
    key = canonical_key(samples, samples.min(axis=0))
    return np.unique(key, return_index=True, return_inverse=True)[1:]


def cross_validate(models: Models, groups: Groups, dealt: list[Array]) -> list[list[Outcome]]:
    """The result of each model. `dealt` has each class's folds, for all replicates at once or with
    a row for each. A fold must hold as many samples of a class in every replicate."""

    def without(fold: int) -> list[Outcome]:
        pairs = list(zip(groups, dealt, strict=True))
        training = [take_rows(group, _rows(each != fold)) for group, each in pairs]
        tested = [take_rows(group, _rows(each == fold)) for group, each in pairs]
        try:
            return train_and_classify(models, training, np.concatenate(tested, axis=-2))
        except FitError as error:
            raise error.within("fold_left_out") from None

    results = [blank_outcomes(groups) for _ in models]
    folds = range(max(int(each.max()) for each in dealt) + 1)
    for fold, found in enumerate(spread(without, folds)):
        held = [_rows(each == fold) for each in dealt]
        ends = np.cumsum([rows.shape[-1] for rows in held])
        for c, (rows, end) in enumerate(zip(held, ends, strict=True)):
            at = (..., rows) if rows.ndim == 1 else (..., np.arange(len(rows))[:, None], rows)
            for outcomes, own in zip(results, found, strict=True):
                outcomes[c].decisions[at] = own.decisions[..., end - rows.shape[-1] : end]
                outcomes[c].support[at] = own.support[..., end - rows.shape[-1] : end]
    return results


def cross_validate_each(models: Models, groups: Groups, dealt: list[Array]) -> list[list[Outcome]]:
    """For replicates that each have folds of their own, given as (replicates, samples) by class.
    Those whose folds hold as many samples of each class are fitted as one batch."""
    count = max(int(each.max()) for each in dealt) + 1
    batches = equal_rows(np.hstack([fold_sizes(each, count) for each in dealt]))
    if len(batches) == 1:
        return cross_validate(models, groups, dealt)
    results = [blank_outcomes(groups) for _ in models]
    for batch in tracked(batches):
        some = [group.mT[batch].mT for group in groups]
        try:
            found = cross_validate(models, some, [each[batch] for each in dealt])
        except FitError as error:
            failed = batch[np.broadcast_to(error.failed, batch.shape)]
            raise error.of(np.isin(np.arange(len(dealt[0])), failed)) from None
        for whole, own in zip(chain(*results), chain(*found), strict=True):
            whole.decisions[batch], whole.support[:, batch] = own
    return results


def those_that_fit[Result](
    work: Callable[[Array], Result], count: int, at_once: int, failures: list[FitError]
) -> Iterator[tuple[Array, Result]]:
    """`work` on batches of the training sets 0 … count − 1. Those that give no rule are left out,
    and their faults are added to `failures`."""
    pending = np.split(np.arange(count), range(at_once, count, at_once))
    while pending:
        batch = pending.pop()
        with part(1 / (len(pending) + 1)):
            found = result_or_why(work, batch)
        if isinstance(found, FitError):
            failures.append(found)
            rest = batch[~np.broadcast_to(found.failed, batch.shape)]
            pending += [rest] if rest.size else []
        else:
            yield batch, found


def _rows(marked: Array) -> Array:
    if marked.size == marked.shape[-1]:  # one list for all is quicker to use
        return np.flatnonzero(marked)
    return marked.nonzero()[1].reshape(len(marked), -1)


def take_rows(group: Array, rows: Array) -> Array:
    if rows.ndim == 1:
        return group.mT.take(rows, axis=-1).mT
    return np.ascontiguousarray(np.take_along_axis(group.mT, rows[:, None], axis=-1)).mT
