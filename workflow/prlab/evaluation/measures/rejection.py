"""The reject option: a rule refuses where no posterior reaches a threshold (Chow, 1970)."""

from typing import NamedTuple

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array
from prlab.validation.splits import SplitResult, class_parts

ROUNDING = 1e-12  # four votes of five reach 0.8
THRESHOLDS = np.r_[np.arange(100) / 100, 0.995, 0.999]


class Refusals(NamedTuple):
    """Shares of each class's samples, as (thresholds, replicates, classes)."""

    decided: Array
    wrong: Array  # decided, and wrongly

    def by_class(self) -> tuple[Array, Array]:
        """The share refused, and the error among the others."""
        return 1 - self.decided, _share(self.wrong, self.decided)

    def overall(self, weights: Array) -> tuple[Array, Array]:
        decided, wrong = (np.nan_to_num(each) @ weights for each in self)
        return (1 - decided).clip(0), _share(wrong, decided)


def is_refused(confidences: Array, threshold: float) -> Array:
    return confidences < threshold - ROUNDING


def refusals(result: SplitResult, thresholds: Array) -> Refusals:
    assert result.confidences is not None
    shape = (len(thresholds), len(result.decisions), len(result.counts))
    found = Refusals(np.full(shape, np.nan), np.full(shape, np.nan))
    parts = (class_parts(each, result.counts) for each in (result.decisions, result.confidences))
    for c, (decisions, confidences) in enumerate(zip(*parts, strict=True)):
        for t, threshold in enumerate(thresholds if decisions.size else []):
            decided = ~is_refused(confidences, threshold)
            found.decided[t, :, c] = decided.mean(axis=(1, 2))
            found.wrong[t, :, c] = (decided & (decisions != c)).mean(axis=(1, 2))
    return found


def curve(result: SplitResult, split: str, weights: Array) -> Measure:
    """Over all thresholds that can matter: the largest of c posteriors is at least 1/c."""
    thresholds = THRESHOLDS[1 / len(result.counts) - 0.01 < THRESHOLDS]
    rejected, error = refusals(result, thresholds).overall(weights)
    values = {"rejected": rejected.T, "decided_error": error.T, "threshold": thresholds[None]}
    return Measure("rejection", {"split": split}, values, thresholds.shape)


def _share(part: Array, whole: Array) -> Array:
    return np.divide(part, whole, out=np.full_like(part, np.nan), where=whole > 0)
