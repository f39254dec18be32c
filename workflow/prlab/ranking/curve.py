"""The empirical ROC curve."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.threads import in_threads
from prlab.ranking.delong import area_of_sorted
from prlab.ranking.interval import delong_interval, plain_interval
from prlab.ranking.merge import BLOCK, as_scores, ascending, blocks, in_order, merge


class Roc:
    """An ROC curve. Point i calls a sample positive if its score is at least thresholds[i].

    Point 0, at (0, 0), calls none positive. Then comes a point for each distinct score. The points
    take three times the scores' memory, so they are computed only when first used.
    """

    def __init__(self, negatives: Array, positives: Array) -> None:
        """Takes each class's scores in ascending order."""
        self._classes = negatives, positives
        auc, se = area_of_sorted(negatives[None], positives[None])
        self.auc: float = auc.item()
        self.se: float = se.item()  # DeLong's; NaN if a class has a single sample

    def __repr__(self) -> str:
        return f"Roc(auc={self.auc}, se={self.se})"

    @cached_property
    def _points(self) -> Array:
        return _trace(*self._classes)

    @property
    def fpr(self) -> Array:
        return self._points[0]

    @property
    def tpr(self) -> Array:
        return self._points[1]

    @property
    def thresholds(self) -> Array:
        return self._points[2]

    @cached_property
    def _interval(self) -> tuple[Array, Array]:
        return delong_interval(self.auc, self.se, *map(len, self._classes))

    @property
    def low(self) -> float:
        """The lower end of the AUC's 95 % interval."""
        return float(self._interval[0])

    @property
    def high(self) -> float:
        """The upper end of the AUC's 95 % interval."""
        return float(self._interval[1])

    @property
    def plain_interval(self) -> tuple[float, float]:
        """AUC ± 1.96 se, as pROC gives it. It is too short near an AUC of 0 or 1."""
        low, high = plain_interval(self.auc, self.se)
        return float(low), float(high)


def roc(is_positive: ArrayLike, scores: ArrayLike) -> Roc:
    """The ROC curve of scores that are meant to be higher for the positive samples."""
    labels, scores = np.asarray(is_positive), as_scores(scores)
    if scores.ndim != 1 or labels.shape != scores.shape:
        raise InputError(
            f"An ROC curve needs a list of labels and a list of as many scores, but their shapes "
            f"are {labels.shape} and {scores.shape}."
        )
    if labels.dtype != bool:
        if not all(label in (0, 1) for label in set(labels.tolist())):
            raise InputError("is_positive must be True or False (1 or 0), as in labels == 'ill'.")
        labels = labels == 1

    def sort(is_member: Array) -> Array:
        # Work in blocks, because `compress` builds an array with the index of every member.
        members, filled = np.empty(np.count_nonzero(is_member), scores.dtype), 0
        for start in range(0, len(scores), BLOCK):
            some = scores[start : start + BLOCK].compress(is_member[start : start + BLOCK])
            members[filled : (filled := filled + len(some))] = some
        members.sort()
        return members

    return Roc(*ascending(sort, [~labels, labels]))


def roc_of(negatives: ArrayLike, positives: ArrayLike) -> Roc:
    """The ROC curve from each class's scores."""
    negatives, positives = as_scores(negatives), as_scores(positives)
    if negatives.ndim != 1 or positives.ndim != 1:
        raise InputError("An ROC curve needs a flat list of scores for each class.")
    return Roc(*ascending(in_order, [negatives, positives]))


def _trace(negatives: Array, positives: Array) -> Array:
    """The curve's points, as an array with the three rows fpr, tpr and thresholds."""
    n, m = len(negatives), len(positives)
    points = np.empty((3, n + m + 1))  # room for a point at every score
    points[:, 0] = 0, 0, np.inf

    def trace(block: tuple[slice, slice]) -> tuple[int, int]:
        """Writes a block's points, from its highest score down, and returns their range."""
        of_negatives, of_positives = block
        merged = merge(negatives[None, of_negatives], positives[None, of_positives])
        false_above, hits_above = n - of_negatives.stop, m - of_positives.stop
        rising = merged.scores[0].take(merged.order[0])
        scores, hits = rising[::-1], merged.is_positive[0, ::-1].cumsum()
        called = np.arange(len(scores))  # how many come before each score
        if (tied := rising[1:] == rising[:-1]).any():  # Only the last of equal scores is a point.
            called = np.flatnonzero(np.append(~tied[::-1], True))
            scores, hits = scores[called], hits[called]
        start = 1 + false_above + hits_above
        fpr, tpr, thresholds = points[:, start : start + len(called)]
        np.divide(called - hits + (1 + false_above), n, out=fpr)
        np.divide(hits + hits_above, m, out=tpr)
        thresholds[:] = scores
        return start, start + len(called)

    filled = [(0, 1), *in_threads(trace, blocks(negatives[None], positives[None]))]
    if sum(stop - start for start, stop in filled) <= n + m:  # Ties left gaps.
        points = np.hstack([points[:, start:stop] for start, stop in sorted(filled)])
    return points
