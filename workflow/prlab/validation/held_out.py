"""Cross-validation of a batch of replicates, with what its intervals and paired tests need."""

from contextlib import suppress

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import FitError
from prlab.numerics.arrays import Array, Groups
from prlab.settings.point import Folds, Point
from prlab.validation.folds import (
    apply_given,
    check_folds,
    cross_validate,
    cross_validate_each,
    deal_each,
    disjoint_halves,
    distinct_rows,
    leave_each_out,
    those_that_fit,
)
from prlab.validation.splits import Halves, Scoring, SplitResult, split_result

FOLDS, REPEATS = 10, 5  # where the user's plan gives none that would do
PAIRS = 10
MAX_HALF_SIZE = 1000  # so that a large file costs no more than one of twice this size
MAX_VALUES = 4_000_000  # in the halves that are fitted at once
MIN_COPIES = 0.05  # the share of the rows from which copies can bias the error


def held_out(
    model: Classifier, groups: Groups, point: Point, split: str, scoring: Scoring
) -> tuple[SplitResult, FitError | None]:
    """The split, and why it has no scores if it has none."""
    counts, plan, seed = [group.shape[-2] for group in groups], point.validations[split], point.seed
    groups = [np.ascontiguousarray(group.mT).mT for group in groups]
    folds, repeats = sum(counts), (REPEATS if sum(counts) <= 2 * MAX_HALF_SIZE else 1)
    if isinstance(plan, Folds):
        is_tiny = sum(counts) < plan.folds <= FOLDS
        folds, repeats = (folds if is_tiny else plan.folds), plan.repeats
        check_folds(model, groups, folds, repeats)

    if not model.learns:
        result = _result(model, apply_given(model, groups), scoring)
    elif isinstance(plan, Folds):
        result = _k_fold(model, groups, deal_each(groups, folds, repeats, seed), scoring)
    else:
        result = _result(model, leave_each_out(model, groups), scoring)
    unranked = None
    if model.learns and model.has_scores and folds > max(counts):
        # Only scores of one fit can be ranked, so the AUC needs folds that hold several classes.
        try:
            dealt = deal_each(groups, min(FOLDS, max(counts)), repeats, seed)
            ranked = _k_fold(model, groups, dealt, scoring)
            result = result._replace(scores=ranked.scores, folds=ranked.folds)
        except FitError as error:
            result = result._replace(scores=None, folds=None)
            unranked = error.within("for_auc")
    if point.replicates > 1:  # then their spread gives the intervals
        return result, unranked
    has_copies = model.learns and point.draw.source.design is None
    return result._replace(
        is_dependent=model.learns,
        halves=_halves(model, groups, min(folds, FOLDS), seed, scoring),
        grouped=_grouped(model, groups, min(folds, FOLDS), repeats, seed) if has_copies else None,
    ), unranked


def _k_fold(model: Classifier, groups: Groups, dealt: list[Array], scoring: Scoring) -> SplitResult:
    folds = np.concatenate(dealt, axis=-1)
    rounds = ([each[:, repeat] for each in dealt] for repeat in range(folds.shape[1]))
    found = [_result(model, cross_validate_each(model, groups, each), scoring) for each in rounds]
    decisions = np.concatenate([each.decisions for each in found], axis=1)
    scores = [each.scores for each in found if each.scores is not None]
    sure = [each.confidences for each in found if each.confidences is not None]
    return SplitResult(
        found[0].counts,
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
    model: Classifier, groups: Groups, folds: int, seed: int, scoring: Scoring
) -> Halves | None:
    """None where a class is too small to be cross-validated in halves."""
    counts, width = np.array([group.shape[-2] for group in groups]), groups[0].shape[-1]
    if counts.min() < 4:
        return None
    sizes = np.clip(counts * MAX_HALF_SIZE // counts.sum(), 2, counts // 2).tolist()
    chosen = [disjoint_halves(list(one), sizes, PAIRS, seed) for one in zip(*groups, strict=True)]
    rows = [np.concatenate(each) for each in zip(*chosen, strict=True)]
    # The rows of a half are shuffled already, and so can be dealt in turn.
    dealt = [np.arange(size) % min(folds, max(sizes)) for size in sizes]
    shape = (len(rows[0]), 1, sum(sizes))
    decisions, scores = np.zeros(shape, np.int16), np.zeros((len(scoring.positives), *shape))
    fitted = np.zeros(len(decisions), bool)

    def validate(batch: Array) -> list[Outcome]:
        pairs = zip(groups, rows, strict=True)
        some = [group[batch[:, None] // (2 * PAIRS), own[batch]] for group, own in pairs]
        return cross_validate(model, some, dealt) if model.learns else apply_given(model, some)

    at_once = max(MAX_VALUES // (width * (sum(sizes) + len(sizes) * width)), 1)
    for batch, found in those_that_fit(validate, len(fitted), at_once, []):
        own = _result(model, found, Scoring(scoring.positives))
        decisions[batch], scores[:, batch] = own.decisions, 0 if own.scores is None else own.scores
        fitted[batch] = True
    numbers = np.broadcast_to(np.concatenate(dealt), shape) if model.learns else None
    both = (fitted[0::2] & fitted[1::2]).reshape(-1, PAIRS)
    return Halves(SplitResult(sizes, decisions, scores, numbers), both)


def _grouped(
    model: Classifier, groups: Groups, folds: int, repeats: int, seed: int
) -> Array | None:
    """For a file with many copies: the decisions when no sample's copy helps to classify it."""
    found = [distinct_rows(group[0]) for group in groups]
    distinct = [group[:, first] for group, (first, _) in zip(groups, found, strict=True)]
    rows, sizes = sum(group.shape[-2] for group in groups), [len(first) for first, _ in found]
    if sum(sizes) > (1 - MIN_COPIES) * rows or min(sizes) < 2:
        return None
    # In rounded measurements, rows are equal by coincidence, and so in different classes too.
    shared_by_classes = sum(sizes) - len(distinct_rows(np.concatenate(distinct, axis=1)[0])[0])
    repeated = sum(np.count_nonzero(np.bincount(kinds) > 1) for _, kinds in found)
    if shared_by_classes > MIN_COPIES * repeated:
        return None
    repeats = repeats if rows <= 2 * MAX_HALF_SIZE else 1
    dealt = deal_each(distinct, min(folds, sum(sizes)), repeats, seed)
    with suppress(FitError):
        shared = [each[..., kinds] for each, (_, kinds) in zip(dealt, found, strict=True)]
        return _k_fold(model, groups, shared, Scoring()).decisions
    return None
