"""Class means, covariances and scatter matrices, for a batch of training sets at once."""

from collections.abc import Iterator
from itertools import combinations
from types import EllipsisType
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.numerics.arrays import Array, Groups

TILE = 2**15  # this many numbers fit the processor's cache, with their working copies
MAX_SUM_LENGTH = 8192  # BLAS splits a longer sum among threads, which changes the rounding
# Above this many multiplications BLAS starts threads, which only slows a product of this size.
SMALL_PRODUCT = 500_000

Replicates = slice | EllipsisType  # some replicates, or all


class Moments(NamedTuple):
    counts: Array  # (classes,)
    means: Array  # (classes, ..., d)
    scatters: Array  # (classes, ..., d, d): Σ(x − m)(x − m)ᵀ; or its diagonal, (classes, ..., d)

    def per_class(self, values: Array) -> Array:
        """(classes,) values, shaped to broadcast against (classes, ...)."""
        return values.reshape(-1, *[1] * (self.means.ndim - 2))

    @property
    def grand_mean(self) -> Array:
        # Offsets from one class keep a constant feature's mean exact.
        offsets = sum(n * (m - self.means[0]) for n, m in zip(self.counts, self.means, strict=True))
        return self.means[0] + offsets / self.counts.sum()

    @property
    def offsets(self) -> Array:
        """(..., d, classes): √nᵢ(mᵢ − m). Their squares add up to the between-class scatter."""
        return np.stack(list(self.means - self.grand_mean), axis=-1) * np.sqrt(self.counts)

    @property
    def squares(self) -> Array:
        """(classes, ..., d): the scatter of each feature in each class."""
        return diagonal(self.scatters) if self.scatters.ndim > self.means.ndim else self.scatters

    @property
    def total_squares(self) -> Array:
        """(..., d): the scatter of each feature about the mean of all samples."""
        offsets = self.offsets
        return sum(self.squares) + np.vecdot(offsets, offsets)


def blocks(samples: Array) -> Iterator[slice]:
    """Slices of the rows. They do not depend on the batch's size, so neither does the rounding."""
    rows, features = samples.shape[-2:]
    step = min(MAX_SUM_LENGTH, max(256, min(TILE // features, SMALL_PRODUCT // features**2)))
    return (slice(start, start + step) for start in range(0, rows, step))


def tiles(samples: Array) -> Iterator[tuple[Replicates, slice]]:
    """Pairs (some, rows) that cut a batch into cache-sized `samples[some][..., rows, :]`."""
    if samples.ndim == 2 or samples.size == 0:
        return ((..., rows) for rows in blocks(samples))
    step = max(1, TILE // samples[0].size)
    runs = (slice(start, start + step) for start in range(0, len(samples), step))
    return ((some, rows) for some in runs for rows in blocks(samples))


def deviations(samples: Array, centre: Array) -> Array:
    """x − centre as (..., d, m), a sample in each column: numpy is slow along a short last axis."""
    return np.subtract(samples.mT, centre[..., None], order="C")


def outer(a: Array, b: Array) -> Array:
    return a[..., :, None] * b[..., None, :]


def diagonal(matrix: Array) -> Array:
    return matrix.diagonal(axis1=-2, axis2=-1)


def mean_and_scatter(group: Array, matrix: bool = True) -> tuple[Array, Array]:
    """The mean and the scatter matrix of one class, or only its diagonal without `matrix`.

    The sums are taken about a rough mean and then corrected. That way a large offset costs no
    accuracy, and a constant feature has a scatter of exactly 0.
    """
    *batch, n, d = group.shape
    total, scatter = np.zeros((*batch, d)), np.zeros((*batch, d, d) if matrix else (*batch, d))
    if n == 0:
        return total + np.nan, scatter
    ones = np.ones(min(n, MAX_SUM_LENGTH))
    few = np.ascontiguousarray(group[..., :: -(-n // 64), :].mT)
    rough = np.vecdot(few, ones[: few.shape[-1]]) / few.shape[-1]
    for some, rows in tiles(group):
        u = deviations(group[some][..., rows, :], rough[some])
        total[some] += np.vecdot(u, ones[: u.shape[-1]])
        scatter[some] += u @ u.mT if matrix else np.vecdot(u, u)
    shift = total / n
    return rough + shift, scatter - n * (outer(shift, shift) if matrix else shift**2)


def moments(groups: Groups, matrix: bool = True) -> Moments:
    """Each class's count, mean and scatter matrix, or only its diagonal without `matrix`."""
    means, scatters = zip(*(mean_and_scatter(group, matrix) for group in groups), strict=True)
    counts = np.array([group.shape[-2] for group in groups])
    return Moments(counts, np.stack(means), np.stack(scatters))


def estimates(found: Moments, true_means: ArrayLike | None = None) -> dict[str, Array]:
    """The statistics by name, NaN where too few samples leave one undefined.

    `count`, `mean`, `scatter` and the covariances have the class as their first axis.
    """
    counts, means, scatters = found
    n = found.per_class(counts)[..., None, None]
    table = {
        "count": counts,
        "mean": means,
        "cov": scatters / np.where(n > 0, n, np.nan),
        "cov_unbiased": scatters / np.where(n > 1, n - 1, np.nan),
    }
    if true_means is not None:
        # Σ(x − μ)(x − μ)ᵀ / n = S/n + (m − μ)(m − μ)ᵀ
        miss = np.stack([m - mu for m, mu in zip(means, np.asarray(true_means), strict=True)])
        table["cov_known_mean"] = table["cov"] + outer(miss, miss)
    zero = np.zeros_like(scatters[0])
    return table | {
        "scatter": scatters,
        "sw": sum(scatters, zero),
        "sb": sum((outer(a - b, a - b) for a, b in combinations(means, 2)), zero),
    }


def canonical_key(samples: Array, origin: Array) -> Array:
    """(..., n) sort keys that put the samples in the same order, however they were shuffled.

    A key is the sample's projection on a fixed random direction, so distinct rows hardly ever tie.
    """
    slopes = 1 + np.random.default_rng(0).random(size=samples.shape[-1:])
    key = np.zeros(samples.shape[:-1])
    for rows in blocks(samples):
        u = deviations(samples[..., rows, :], origin)
        for j, slope in enumerate(slopes):  # unlike BLAS, this rounds every row alike
            key[..., rows] += slope * u[..., j, :]
    return key
