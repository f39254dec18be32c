"""What a classifier made of the samples of one split."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.numerics.arrays import Array


class SplitResult(NamedTuple):
    """A rule's results on one split. Only cross-validation has more than one repeat."""

    counts: list[int]  # the samples of each class, which lie in this order
    decisions: Array  # (replicates, repeats, samples)
    # (the problem's positives, replicates, repeats, samples). None where they could not be had.
    scores: Array | None
    # (replicates, repeats, samples): the fit that scored each sample, where there were several.
    folds: Array | None = None
    is_dependent: bool = False  # whether each sample has helped to train the others' rules
    halves: "Halves | None" = None
    grouped: Array | None = None  # the decisions where copies of a sample share a fold
    confidences: Array | None = None  # each sample's largest posterior, for a rule that may refuse

    def only(self, chosen: Array) -> "SplitResult":
        """For some of several replicates, which have neither halves nor copies."""
        scores = None if self.scores is None else self.scores[:, chosen]
        folds = None if self.folds is None else self.folds[chosen]
        sure = None if self.confidences is None else self.confidences[chosen]
        return SplitResult(self.counts, self.decisions[chosen], scores, folds, confidences=sure)


class Halves(NamedTuple):
    """Cross-validation once more, within pairs of disjoint halves of each replicate."""

    result: SplitResult  # its replicates are (replicates × pairs × 2) halves
    fitted: Array  # (replicates, pairs): False where a half gave no rule


class Scoring(NamedTuple):
    """What is kept of a rule's support, beside its decisions."""

    positives: Sequence[int] = ()  # the classes to be scored against the rest: none, one or all
    confidences: bool = False


def split_result(
    model: Classifier, outcome: Outcome, counts: list[int], scoring: Scoring
) -> SplitResult:
    """From a batch's decisions on samples that lie in class order."""
    result = SplitResult(counts, outcome.decisions[:, None], None)
    if scoring.confidences:
        result = result._replace(confidences=model.posteriors_of(outcome.support).max(0)[:, None])
    if not (scoring.positives and model.has_scores):
        return result
    first, *others = scoring.positives
    scores = (
        model.roc_scores(outcome, slice(None)) if others else model.roc_scores(outcome, first)[None]
    )
    return result._replace(scores=scores[:, :, None])


def restored(stored: Sequence[Any]) -> SplitResult:
    """From the plain lists that JSON has made of it."""
    result = SplitResult(*stored)
    return result._replace(
        halves=result.halves and Halves(restored(result.halves[0]), result.halves[1])
    )


def class_parts(values: Array, counts: list[int]) -> Iterator[Array]:
    return (values[..., start:stop] for start, stop in pairwise([0, *accumulate(counts)]))


def confusion(decisions: Array, counts: list[int]) -> Array:
    """(..., true class, decision) counts, from decisions that lie in class order."""
    table = np.zeros((*decisions.shape[:-1], len(counts), len(counts)), np.int64)
    for c, own in enumerate(class_parts(decisions, counts)):
        # Of many classes, most are never decided for one class's samples.
        for decision in filter(None, range(len(counts)) if len(counts) <= 10 else np.unique(own)):
            table[..., c, decision] = (own == decision).view(np.int8).sum(axis=-1, dtype=np.int32)
        table[..., c, 0] = counts[c] - table[..., c, 1:].sum(axis=-1)
    return table


def equal_rows(table: Array) -> list[Array]:
    """The numbers of the rows of a table, with equal rows together."""
    kinds = np.unique(table, axis=0, return_inverse=True)[1].ravel()
    return [np.flatnonzero(kinds == kind) for kind in range(kinds.max() + 1)]


def fold_sizes(folds: Array, count: int) -> Array:
    """(rows, count) from each sample's fold as (rows, samples)."""
    return np.array([np.bincount(row, minlength=count) for row in folds])
