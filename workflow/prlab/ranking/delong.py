"""The area under the ROC curve, its standard error and the paired test (DeLong et al., 1988).

A sample's placement is the number of the other class's scores below its own, with ties counting
half. The AUC and its variance follow from the mean and variance of the placements.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.threads import in_threads
from prlab.ranking.merge import (
    BLOCK,
    as_scores,
    ascending,
    blocks,
    in_order,
    is_ascending,
    merge,
    placements,
    require_rankable,
)


class PairedTest(NamedTuple):
    difference: float  # the first classifier's AUC minus the second's
    se: float
    z: float
    p: float  # two-sided


class _Moments(NamedTuple):
    """The count, sum and scatter of some samples' placements, for each row."""

    samples: int
    total: Array
    scatter: Array  # the sum of squares about their mean


def areas(negatives: ArrayLike, positives: ArrayLike) -> tuple[Array, Array]:
    """The AUC and its standard error for each replicate: (..., n), (..., m) -> (...), (...)."""
    negatives, positives = as_scores(negatives), as_scores(positives)
    batch, n, m = negatives.shape[:-1], negatives.shape[-1], positives.shape[-1]
    if positives.shape[:-1] != batch:
        raise InputError("The negatives and the positives must have the same replicates.")
    negatives, positives = (
        negatives.reshape(math.prod(batch), n),
        positives.reshape(math.prod(batch), m),
    )
    auc, se = np.empty((2, len(negatives)))
    step = max(BLOCK // max(n + m, 1), 1)
    for start in range(0, len(auc), step):
        rows = slice(start, start + step)
        low, high = ascending(in_order, [negatives[rows], positives[rows]])
        auc[rows], se[rows] = area_of_sorted(low, high)
    return auc.reshape(batch), se.reshape(batch)


def area_of_sorted(negatives: Array, positives: Array) -> tuple[Array, Array]:
    """The AUC and its standard error for rows of ascending scores, merged block by block."""

    def moments_of(block: tuple[slice, slice]) -> tuple[_Moments, _Moments]:
        merged = merge(negatives[:, block[0]], positives[:, block[1]])
        of_negatives, of_positives = placements(merged)
        return _moments(of_negatives, block[1].start), _moments(of_positives, block[0].start)

    parts = in_threads(moments_of, blocks(negatives, positives))
    return _area(*map(_pooled, zip(*parts, strict=True)))


def paired_test(
    negatives_a: ArrayLike, positives_a: ArrayLike, negatives_b: ArrayLike, positives_b: ArrayLike
) -> PairedTest:
    """Whether classifiers a and b, scoring the same samples in the same order, differ in AUC."""
    a = [as_scores(negatives_a), as_scores(positives_a)]
    b = [as_scores(negatives_b), as_scores(positives_b)]
    if any(one.ndim != 1 or one.shape != other.shape for one, other in zip(a, b, strict=True)):
        raise InputError("A paired test needs one score from each classifier for every sample.")
    # Sort both by a's scores. If the two classifiers rank alike, b then needs no sorting.
    orders = [scores.argsort() for scores in a]
    of_a, of_b = (_placements_as_given(*map(np.take, scores, orders)) for scores in (a, b))
    changes = (_moments(one - other) for one, other in zip(of_a, of_b, strict=True))
    difference, se = (value.item() for value in _area(*changes))
    if se == difference == 0:  # The two rank every pair alike.
        return PairedTest(0.0, 0.0, 0.0, 1.0)
    z = difference / se if se else math.copysign(math.inf, difference)
    return PairedTest(difference, se, z, math.erfc(abs(z) / math.sqrt(2)))


def _placements_as_given(negatives: Array, positives: Array) -> list[Array]:
    """The placements as one row for each class, in the order of the samples."""
    orders: list[Array | slice] = [
        slice(None) if is_ascending(scores) else scores.argsort()
        for scores in (negatives, positives)
    ]
    rows = negatives[orders[0]][None], positives[orders[1]][None]
    require_rankable(*rows)
    counts = list(placements(merge(*rows)))
    for row, order in zip(counts, orders, strict=True):
        row[0, order] = row[0].copy()
    return counts


def _moments(doubled: Array, others_below: int = 0) -> _Moments:
    """The moments of a block's placements. `others_below` of the other class precede the block."""
    samples, total = doubled.shape[1], doubled.sum(1)
    deviations = doubled - (total / max(samples, 1))[:, None]
    scatter = np.einsum("ij,ij->i", deviations, deviations)
    return _Moments(samples, total + 2 * others_below * samples, scatter)


def _pooled(parts: Sequence[_Moments]) -> _Moments:
    samples, totals, scatters = map(np.array, zip(*parts, strict=True))
    gaps = totals.T / np.maximum(samples, 1) - totals.sum(0)[:, None] / samples.sum()
    return _Moments(int(samples.sum()), totals.sum(0), scatters.sum(0) + (samples * gaps**2).sum(1))


def _area(negatives: _Moments, positives: _Moments) -> tuple[Array, Array]:
    """The AUC and its standard error.

    The AUC is the positives' mean placement, scaled to lie between 0 and 1. Its variance is the sum
    of the variances of the two classes' mean placements.
    """
    n, m = negatives.samples, positives.samples
    auc = positives.total / (2 * n * m)
    if min(n, m) < 2:
        return auc, np.full_like(auc, np.nan)
    scatter = negatives.scatter * (n / (n - 1)) + positives.scatter * (m / (m - 1))
    return auc, np.sqrt(scatter) / (2 * n * m)
