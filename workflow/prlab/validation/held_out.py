"""Cross-validation of a batch of replicates, with what its intervals and paired tests need."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import FitError
from prlab.numerics import progress
from prlab.numerics.arrays import Array, Groups
from prlab.settings.point import Folds, Point
from prlab.validation.dealing import deal_each, disjoint_halves, distinct_rows
from prlab.validation.folds import (
    apply_given,
    check_folds,
    cross_validate,
    cross_validate_each,
    leave_each_out,
    those_that_fit,
    values_held,
)
from prlab.validation.splits import Halves, Scoring, SplitResult, split_result
from prlab.validation.together import Models, each_or_why

FOLDS, REPEATS = 10, 5  # where the user's plan gives none that would do
PAIRS = 10
MAX_HALF_SIZE = 1000  # so that a large file costs no more than one of twice this size
MAX_VALUES = 4_000_000  # in the halves that are fitted at once, or in their supports
MIN_COPIES = 0.05  # the share of the rows from which copies can bias the error


class Validated(NamedTuple):
    result: SplitResult
    unranked: FitError | None = None  # why it has no scores, if it has none


def held_out(
    models: Models, groups: Groups, point: Point, split: str, scoring: Scoring
) -> list[Validated]:
    """For models that are alike in `learns` and `has_scores`. They all get the same folds."""
    counts, plan, seed = [group.shape[-2] for group in groups], point.validations[split], point.seed
    first, groups = models[0], [np.ascontiguousarray(group.mT).mT for group in groups]
    folds, repeats = sum(counts), (REPEATS if sum(counts) <= 2 * MAX_HALF_SIZE else 1)
    if isinstance(plan, Folds):
        is_tiny = sum(counts) < plan.folds <= FOLDS
        folds, repeats = (folds if is_tiny else plan.folds), plan.repeats
        check_folds(first, groups, folds, repeats)

    with progress.part(1 / 2):
        if first.learns and isinstance(plan, Folds):
            results = _k_fold(models, groups, deal_each(groups, folds, repeats, seed), scoring)
        else:
            pairs = zip(models, leave_each_out(models, groups), strict=True)
            results = [_result(*each, scoring) for each in pairs]
    found = list(map(Validated, results))
    if first.learns and first.has_scores and folds > max(counts):
        # Only scores of one fit can be ranked, so the AUC needs folds that hold several classes.
        dealt = deal_each(groups, min(FOLDS, max(counts)), repeats, seed)
        with progress.part(1 / 2):
            ranked = each_or_why(lambda some: _k_fold(some, groups, dealt, scoring), models)
        found = list(map(_with_scores, results, ranked))
    if point.replicates > 1:  # then their spread gives the intervals
        return found

    folds = min(folds, FOLDS)
    halves = _or_none(lambda some: _halves(some, groups, folds, seed, scoring), models)
    grouped: Sequence[Array | None] = [None] * len(models)
    if first.learns and point.draw.source.design is None:  # only a file has copies
        grouped = _or_none(lambda some: _grouped(some, groups, folds, repeats, seed), models)
    return [
        Validated(result._replace(is_dependent=first.learns, halves=half, grouped=own), unranked)
        for (result, unranked), half, own in zip(found, halves, grouped, strict=True)
    ]


def _with_scores(result: SplitResult, ranked: SplitResult | FitError) -> Validated:
    if isinstance(ranked, FitError):
        return Validated(result._replace(scores=None, folds=None), ranked.within("for_auc"))
    return Validated(result._replace(scores=ranked.scores, folds=ranked.folds))


def _or_none[Result](
    work: Callable[[Models], Sequence[Result]], models: Models
) -> list[Result | None]:
    return [None if isinstance(each, FitError) else each for each in each_or_why(work, models)]


def _k_fold(
    models: Models, groups: Groups, dealt: list[Array], scoring: Scoring
) -> list[SplitResult]:
    folds, rounds = np.concatenate(dealt, axis=-1), []
    for repeat in progress.tracked(range(folds.shape[1])):
        found = cross_validate_each(models, groups, [each[:, repeat] for each in dealt])
        rounds.append([_result(*each, scoring) for each in zip(models, found, strict=True)])
    return [_repeated(own, folds) for own in zip(*rounds, strict=True)]


def _repeated(rounds: Sequence[SplitResult], folds: Array) -> SplitResult:
    decisions = np.concatenate([each.decisions for each in rounds], axis=1)
    scores = [each.scores for each in rounds if each.scores is not None]
    sure = [each.confidences for each in rounds if each.confidences is not None]
    return SplitResult(
        rounds[0].counts,
        decisions,
        np.concatenate(scores, axis=2) if scores else None,
        folds,
        confidences=np.concatenate(sure, axis=1) if sure else None,
    )


def _result(model: Classifier, outcomes: list[Outcome], scoring: Scoring) -> SplitResult:
    """From one round of decisions, given class by class."""
    whole = Outcome(*(np.concatenate(each, axis=-1) for each in zip(*outcomes, strict=True)))
    counts = [outcome.decisions.shape[-1] for outcome in outcomes]
    return split_result(model, whole, counts, scoring)


def _halves(
    models: Models, groups: Groups, folds: int, seed: int, scoring: Scoring
) -> Sequence[Halves | None]:
    """None where a class is too small to be cross-validated in halves."""
    counts, width = np.array([group.shape[-2] for group in groups]), groups[0].shape[-1]
    if counts.min() < 4:
        return [None] * len(models)
    sizes = np.clip(counts * MAX_HALF_SIZE // counts.sum(), 2, counts // 2).tolist()
    chosen = [disjoint_halves(list(one), sizes, PAIRS, seed) for one in zip(*groups, strict=True)]
    rows = [np.concatenate(each) for each in zip(*chosen, strict=True)]
    # The rows of a half are shuffled already, and so can be dealt in turn.
    dealt = [np.arange(size) % min(folds, max(sizes)) for size in sizes]
    shape = (len(rows[0]), 1, sum(sizes))
    results = [
        SplitResult(
            sizes,
            np.zeros(shape, np.int16),
            np.zeros((len(scoring.positives), *shape)),
            np.broadcast_to(np.concatenate(dealt), shape) if model.learns else None,
        )
        for model in models
    ]
    fitted = np.zeros(shape[0], bool)

    def validate(batch: Array) -> list[list[Outcome]]:
        pairs = zip(groups, rows, strict=True)
        some = [group[batch[:, None] // (2 * PAIRS), own[batch]] for group, own in pairs]
        if not models[0].learns:
            return [apply_given(model, some) for model in models]
        return cross_validate(models, some, dealt)

    at_once = max(MAX_VALUES // values_held(models, sizes, width), 1)
    for batch, found in those_that_fit(validate, len(fitted), at_once, [], len(models)):
        for model, outcomes, result in zip(models, found, results, strict=True):
            own = _result(model, outcomes, Scoring(scoring.positives))
            result.decisions[batch] = own.decisions
            if result.scores is not None and own.scores is not None:
                result.scores[:, batch] = own.scores
        fitted[batch] = True
    both = (fitted[0::2] & fitted[1::2]).reshape(-1, PAIRS)
    return [Halves(result, both) for result in results]


def _grouped(
    models: Models, groups: Groups, folds: int, repeats: int, seed: int
) -> Sequence[Array | None]:
    """For a file with many copies: the decisions when no sample's copy helps to classify it."""
    found = [distinct_rows(group[0]) for group in groups]
    distinct = [group[:, first] for group, (first, _) in zip(groups, found, strict=True)]
    rows, sizes = sum(group.shape[-2] for group in groups), [len(first) for first, _ in found]
    if sum(sizes) > (1 - MIN_COPIES) * rows or min(sizes) < 2:
        return [None] * len(models)
    # In rounded measurements, rows are equal by coincidence, and so in different classes too.
    shared_by_classes = sum(sizes) - len(distinct_rows(np.concatenate(distinct, axis=1)[0])[0])
    repeated = sum(np.count_nonzero(np.bincount(kinds) > 1) for _, kinds in found)
    if shared_by_classes > MIN_COPIES * repeated:
        return [None] * len(models)
    repeats = repeats if rows <= 2 * MAX_HALF_SIZE else 1
    dealt = deal_each(distinct, min(folds, sum(sizes)), repeats, seed)
    shared = [each[..., kinds] for each, (_, kinds) in zip(dealt, found, strict=True)]
    return [result.decisions for result in _k_fold(models, groups, shared, Scoring())]
