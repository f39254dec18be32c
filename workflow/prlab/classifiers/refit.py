"""Leave-one-out by training again, with the rows left out as the batch."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import FitError, InputError
from prlab.numerics.arrays import Array, Groups
from prlab.workers import spread

CHUNK = 2**20  # numbers in the training sets of one batch
MAX_WORK = 4e9  # rows × rows × features

Training = Callable[[Sequence[Classifier], Groups, Array], list[Outcome]]


def blank_outcomes(groups: Groups) -> list[Outcome]:
    """Room for what is decided of each group's samples."""
    kind = np.int8 if len(groups) < 128 else np.int16
    shapes = [group.shape[:-1] for group in groups]
    return [Outcome(np.empty(shape, kind), np.empty((len(groups), *shape))) for shape in shapes]


def refuse_lone_samples(groups: Groups, classes: Array, purpose: FitError) -> None:
    for group, label in zip(groups, classes, strict=True):
        if group.shape[-2] < 2:
            failed, count = np.ones(group.shape[:-2], dtype=bool), group.shape[-2]
            raise FitError("lone", failed, part=purpose, name=str(label), count=count)


def row_limit(model: Classifier, features: int) -> int:
    return min(model.max_refits, int((MAX_WORK / features) ** 0.5))


def refuse_many_refits(model: Classifier, rows: int, features: int) -> None:
    if rows > (limit := row_limit(model, features)):
        raise InputError(
            f"leave-one-out would train this classifier once for each of {rows:,} rows, past its "
            f"limit of {limit:,}: use folds, as in `validation: {{folds: 10}}`"
        )


def one_by_one(models: Sequence[Classifier], groups: Groups, samples: Array) -> list[Outcome]:
    """Each model's outcome on `samples`, when it is trained on `groups`."""
    return [model.untrained(model.classes_).train(groups).classify(samples) for model in models]


def retrain_for_each_row(
    models: Sequence[Classifier], groups: Groups, train_and_classify: Training = one_by_one
) -> list[list[Outcome]]:
    """For each model, each group's samples under the rules that were trained without them."""
    for model in models:
        refuse_many_refits(model, sum(group.shape[-2] for group in groups), groups[0].shape[-1])
    results = [blank_outcomes(groups) for _ in models]
    everywhere = [np.ones(group.shape[:-1], dtype=bool) for group in groups]
    _retrain_without(partial(train_and_classify, models), groups, results, everywhere)
    return results


def retrain_unreliable(
    model: Classifier, groups: Groups, outcomes: list[Outcome], unreliable: Sequence[Array | bool]
) -> list[Outcome]:
    """Retrain where the fast leave-one-out formula is unreliable: for the marked rows, and for
    ties that rounding could tip either way. If the rows are too many to retrain, ties stay.
    """
    few = sum(group.shape[-2] for group in groups) <= row_limit(model, groups[0].shape[-1])
    ties = [tied(o.support) if few else np.zeros(o.decisions.shape, bool) for o in outcomes]
    marks = [a | b for a, b in zip(unreliable, ties, strict=True)]
    _retrain_without(partial(one_by_one, [model]), groups, [outcomes], marks)
    return outcomes


def tied(support: Array) -> Array:
    top = support.max(axis=0)
    typical = np.sort(np.abs(top), axis=-1)[..., top.shape[-1] * 3 // 4, None]
    return np.count_nonzero(support >= top - 1e-11 * (np.abs(top) + typical), axis=0) > 1


def _retrain_without(
    classify: Callable[[Groups, Array], list[Outcome]],
    groups: Groups,
    results: list[list[Outcome]],
    marks: Sequence[Array],
) -> None:
    """Fill in every model's outcomes of each class's marked (..., n) rows."""
    batch, d = groups[0].shape[:-2], groups[0].shape[-1]
    step = max(1, CHUNK // (d * sum(group.shape[-2] + d for group in groups)))

    def without(piece: tuple[int, tuple[Array, ...]]) -> list[Outcome]:
        c, (*replicates, rows) = piece
        try:
            return classify(*leave_out(groups, c, tuple(replicates), rows))
        except FitError as error:
            failed, at_fault = np.zeros(batch, bool), np.broadcast_to(error.failed, len(rows))
            failed[tuple(axis[at_fault] for axis in replicates)] = True
            raise error.of(failed).within("sample_left_out") from None

    pieces = [
        (c, tuple(places[start : start + step].T))
        for c, places in enumerate(map(np.argwhere, marks))
        for start in range(0, len(places), step)
    ]
    for (c, place), found in zip(pieces, spread(without, pieces), strict=True):
        for outcomes, own in zip(results, found, strict=True):
            outcomes[c].decisions[place] = own.decisions[:, 0]
            outcomes[c].support[:, *place] = own.support[..., 0]


def leave_out(
    groups: Groups, c: int, replicates: tuple[Array, ...], rows: Array
) -> tuple[Groups, Array]:
    """A batch of training sets that each lack one row of class c, and those rows."""
    training = [
        np.broadcast_to(group.mT[replicates], (len(rows), *group.mT.shape[-2:])).mT
        for group in groups
    ]
    own = training[c].mT
    held = own[np.arange(len(rows)), :, rows]
    before = np.arange(own.shape[-1] - 1) < rows[:, None, None]
    training[c] = np.where(before, own[..., :-1], own[..., 1:]).mT
    return training, held[:, None, :]
