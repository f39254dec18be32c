"""Cross-validation: every sample is classified by a rule that never saw it.

A model is an untrained classifier with `classes_` set, and is left as it is. Its result is one
`Outcome` for each class, with the samples in their given order.
"""

from collections.abc import Callable, Iterator
from itertools import batched, chain
from math import prod

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.refit import blank_outcomes, refuse_lone_samples, retrain_for_each_row
from prlab.errors import FitError, InputError, result_or_why
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count
from prlab.numerics.kinds import by_kind
from prlab.numerics.progress import part, tracked
from prlab.validation.composite import has_loop
from prlab.validation.splits import equal_rows, fold_sizes
from prlab.validation.together import SHARING_DISTANCES, Models, train_and_classify
from prlab.workers import spread

MAX_STACKED = 500_000  # values in the folds that are fitted at once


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


def cross_validate(models: Models, groups: Groups, dealt: list[Array]) -> list[list[Outcome]]:
    """The result of each model. `dealt` has each class's folds, for all replicates at once or with
    a row for each. A fold must hold as many samples of a class in every replicate."""
    count = max(int(each.max()) for each in dealt) + 1
    if len(stacks := _stacks(models, groups, dealt, count)) < count:
        with part(0.9):
            found = result_or_why(_of_stacks, models, groups, dealt, stacks)
        if not isinstance(found, FitError):
            return found
    try:  # fold by fold, so that a fault is that of the first fold that has one
        return _of_stacks(models, groups, dealt, [[fold] for fold in range(count)])
    except FitError as error:
        raise error.within("fold_left_out") from None


def values_held(models: Models, sizes: list[int], width: int) -> int:
    """For one training set: in its samples and covariances, or else in the models' supports."""
    rows, classes = sum(sizes), len(sizes)
    return max(width * (rows + classes * width), len(models) * classes * rows)


def _stacks(models: Models, groups: Groups, dealt: list[Array], count: int) -> list[list[int]]:
    """The folds that are fitted as one batch: small ones with as many samples of each class."""
    *batch, _, width = groups[0].shape
    values = prod(batch) * values_held(models, [group.shape[-2] for group in groups], width)
    at_once = 1 if any(map(has_loop, models)) else max(MAX_STACKED // values, 1)
    if at_once == 1:
        return [[fold] for fold in range(count)]
    sizes = np.vstack([fold_sizes(np.atleast_2d(each)[:1], count) for each in dealt])
    alike = equal_rows(sizes.T)
    return [list(some) for own in alike for some in batched(own.tolist(), at_once, strict=False)]


def _of_stacks(
    models: Models, groups: Groups, dealt: list[Array], stacks: list[list[int]]
) -> list[list[Outcome]]:
    def without(folds: list[int]) -> list[Outcome]:
        pairs = list(zip(groups, dealt, strict=True))
        training = [_stacked(group, [each != f for f in folds]) for group, each in pairs]
        tested = [_stacked(group, [each == f for f in folds]) for group, each in pairs]
        return train_and_classify(models, training, np.concatenate(tested, axis=-2))

    results, batch = [blank_outcomes(groups) for _ in models], groups[0].shape[:-2]
    for folds, found in zip(stacks, spread(without, stacks), strict=True):
        shape = len(folds), *batch, -1
        held = [[_rows(each == fold) for each in dealt] for fold in folds]
        for outcomes, (decisions, support) in zip(results, found, strict=True):
            by_fold = decisions.reshape(shape), support.reshape(len(groups), *shape).swapaxes(0, 1)
            for rows, *own in zip(held, *by_fold, strict=True):
                _put(Outcome(*own), rows, outcomes)
    return results


def _stacked(group: Array, marks: list[Array]) -> Array:
    """The marked rows. Several marks give a batch, with each one's training sets in turn."""
    parts = [take_rows(group, _rows(marked)) for marked in marks]
    if len(parts) == 1:
        return parts[0]
    columns = np.stack([each.mT for each in parts])
    return columns.reshape(prod(columns.shape[:-2]), *columns.shape[-2:]).mT


def _put(found: Outcome, held: list[Array], outcomes: list[Outcome]) -> None:
    """One fold's outcome goes to its `held` rows of each class."""
    end = 0
    for rows, outcome in zip(held, outcomes, strict=True):
        at = (..., rows) if rows.ndim == 1 else (..., np.arange(len(rows))[:, None], rows)
        start, end = end, end + rows.shape[-1]
        outcome.decisions[at] = found.decisions[..., start:end]
        outcome.support[at] = found.support[..., start:end]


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
    work: Callable[[Array], Result], count: int, at_once: int, failures: list[FitError], models: int
) -> Iterator[tuple[Array, Result]]:
    """`work` on batches of the training sets 0 … count − 1. Those that give no rule are left out,
    and their faults are added to `failures`. In the work of several `models` a fault is raised,
    since the others may have a rule for that set."""
    pending = np.split(np.arange(count), range(at_once, count, at_once))
    while pending:
        batch = pending.pop()
        with part(1 / (len(pending) + 1)):
            found = result_or_why(work, batch)
        if isinstance(found, FitError):
            if models > 1:
                raise found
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
