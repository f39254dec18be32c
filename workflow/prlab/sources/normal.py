"""One normal distribution: its mean and covariance as a config spells them, and its samples."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.options import Vector, option
from prlab.sources.base import MAX_FEATURES


@dataclass
class Series:
    """Entry i is first · i^power. With `last`, the entries are powers of evenly spaced numbers."""

    first: float
    last: float | None = option("The entry of the last feature.", None)
    power: float = 1.0

    @np.errstate(all="ignore")
    def entries(self, key: str, count: int) -> list[float]:
        if self.last is None:
            found = self.first * np.arange(1.0, count + 1) ** self.power
        elif self.power == 1:
            found = np.linspace(self.first, self.last, count)
        elif self.first * self.last < 0 or self.power == 0:
            raise InputError(f"{key}: needs a power other than 0, and first and last of one sign")
        else:
            start, stop = np.abs([self.first, self.last]) ** (1 / self.power)
            found = np.sign(self.first + self.last) * np.linspace(start, stop, count) ** self.power
        if not np.all(np.abs(found) <= 1e100):
            raise InputError(f"{key}: its entries should be finite numbers up to 1e+100")
        return found.tolist()


Mean = Series | Vector
Cov = Series | list[Vector] | float


class Normal(NamedTuple):
    mean: list[float]
    cov: list[Any]  # the variances alone, if the features are uncorrelated

    @property
    def is_diagonal(self) -> bool:
        return not isinstance(self.cov[0], list)

    def shaped(self, normals: Array) -> Array:
        """x = μ + Lz with Σ = LLᵀ, for (..., d, m) draws with a sample in each column.

        The Cholesky factor is unique, so x is the same everywhere.
        """
        if self.is_diagonal:
            samples = np.sqrt(self.cov)[:, None] * normals
        else:
            samples = np.linalg.cholesky(self.cov) @ normals
        samples += np.array(self.mean)[:, None]
        return samples

    def log_density(self, samples: Array) -> Array:
        """Of (..., m, d) samples."""
        offsets = samples.mT - np.array(self.mean)[:, None]
        if self.is_diagonal:
            scales = np.sqrt(self.cov)
            normals = offsets / scales[:, None]
        else:
            factor = np.linalg.cholesky(self.cov)
            scales, normals = factor.diagonal(), np.linalg.inv(factor) @ offsets
        return -(normals**2).sum(axis=-2) / 2 - np.log(np.sqrt(2 * np.pi) * scales).sum()


def normal(mean: Mean, cov: Cov, features: int | None) -> Normal:
    """Checked, and in one spelling. Without `features`, the mean tells their number."""
    if isinstance(mean, Series):
        if features is None:
            raise InputError("mean: a series needs `features` beside `classes`, to tell its length")
        mean = mean.entries("mean", features)
    if not isinstance(mean, list):
        mean = [mean] * (features or 1)
    if features:
        mean = (mean + [0.0] * features)[:features]
    if not 1 <= (size := len(mean)) <= MAX_FEATURES:
        raise InputError(f"mean: has {size:,} entries; it may have 1 to {MAX_FEATURES:,}")
    given = cov.entries("cov", size) if isinstance(cov, Series) else cov
    return Normal(mean, covariance("cov", given, size, cut=features is not None))


def covariance(key: str, given: Any, size: int, cut: bool) -> list[Any]:
    """A matrix, a list of variances or one variance, as a matrix, or as its diagonal if the rest is
    0. With `cut` it may have more features, and the first are kept."""
    rows = given if isinstance(given, list) else [given] * size
    widths = {len(row) if isinstance(row, list) else None for row in rows}
    if widths not in ({len(rows)}, {None}) or len(rows) < size or (len(rows) > size and not cut):
        why = f"or larger, for {size} features" if cut else f"as the mean has {size} entries"
        raise InputError(f"{key}: should be {size} × {size}, {why}")
    cov = np.array(rows[:size], float)
    cov = cov[:, :size] if cov.ndim == 2 else cov
    variances = cov.diagonal() if cov.ndim == 2 else cov
    if variances.min() <= 0:
        raise InputError(f"{key}: is not positive definite")
    if np.count_nonzero(cov) == size:
        return variances.tolist()
    # Judged on the correlations, so that the features' units play no part.
    correlations = cov / np.sqrt(variances) / np.sqrt(variances)[:, None]
    if np.abs(correlations - correlations.T).max() > 1e-12:
        raise InputError(f"{key}: is not symmetric")
    if np.linalg.eigvalsh(correlations)[0] < 1e-14:
        raise InputError(f"{key}: is not positive definite")
    return cov.tolist()
