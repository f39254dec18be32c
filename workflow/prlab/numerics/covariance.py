"""Scatter and covariance matrices in factored form, so that none is ever inverted."""

from typing import NamedTuple, Self

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.statistics import Replicates, diagonal

# A variance counts as 0 if it is below this fraction of the variances that it was computed from.
# Rounding errors are about 1e-16 of those.
NEGLIGIBLE = 1e-12
PANEL = 48  # rows of a triangular matrix that are worked on at a time


def times(matrix: Array, columns: Array, out: Array | None = None) -> Array:
    """matrix @ columns. With one feature that is a plain product, which is far quicker."""
    return (np.multiply if matrix.shape[-1] == 1 else np.matmul)(matrix, columns, out=out)


class FactoredCovariance(NamedTuple):
    """A matrix S as the directions along which it is diagonal: A·S·Aᵀ = diag(variances).

    |det A| = 1, so S⁻¹ = Aᵀ·diag(1/variances)·A and det S = ∏ variances. A direction that is
    left out has an infinite variance, which gives it no weight.
    """

    axes: Array | None  # (..., d, d): A, with a direction in each row; None if A is the identity
    variances: Array  # (..., d)
    triangular: bool = True  # whether A is 0 above its diagonal

    def part(self, *index: int | Replicates) -> Self:
        """The matrices of one class, or of some of its replicates."""
        axes = None if self.axes is None else self.axes[index]
        return self._replace(axes=axes, variances=self.variances[index])

    def divided_by(self, divisor: Array | float) -> Self:
        """The matrix S / divisor."""
        return self._replace(variances=self.variances / divisor)

    def transform(self, columns: Array) -> Array:
        """A·columns: the (..., d, m) vectors in the coordinates of the axes."""
        if self.axes is None:
            return columns
        d = columns.shape[-2]
        if d <= PANEL or not self.triangular:
            return times(self.axes, columns)
        turned = np.empty_like(columns)
        for start in range(0, d, PANEL):  # skipping the zeros saves nearly half the work
            rows, reach = slice(start, start + PANEL), slice(start + PANEL)
            np.matmul(self.axes[..., rows, reach], columns[..., reach, :], out=turned[..., rows, :])
        return turned

    def solve(self, vector: Array) -> Array:
        """S⁻¹·vector."""
        if self.axes is None:
            return vector / self.variances
        return np.vecmat(np.matvec(self.axes, vector) / self.variances, self.axes)

    def whitener(self) -> Array:
        """The matrix W with WᵀW = S⁻¹."""
        axes = np.eye(self.variances.shape[-1]) if self.axes is None else self.axes
        return axes / np.sqrt(self.variances)[..., None]

    def precision(self) -> Array:
        whitener = self.whitener()
        return whitener.mT @ whitener

    def matrix(self) -> Array:
        """S itself. Along a direction that is left out, nothing varies."""
        identity = np.eye(self.variances.shape[-1])
        back = identity if self.axes is None else np.linalg.inv(self.axes)
        return back * np.where(np.isinf(self.variances), 0, self.variances)[..., None, :] @ back.mT

    def log_determinant(self) -> Array:
        return np.log(np.where(np.isinf(self.variances), 1, self.variances)).sum(axis=-1)


def decorrelate(scatter: Array) -> FactoredCovariance:
    """Gram–Schmidt on the features: axis j is feature j minus its regression on earlier ones.

    If nothing remains of a feature, its axis is left out. That does not depend on the features'
    units.
    """
    sizes, d = diagonal(scatter), scatter.shape[-1]
    axes, variances = np.zeros(scatter.shape), np.empty(sizes.shape)
    for start in range(0, d, PANEL):
        panel, done = slice(start, start + PANEL), slice(start)
        rest = scatter[..., panel, panel]
        if start > 0:  # Remove all the earlier panels from this one at once, by matrix products.
            overlaps = scatter[..., panel, done] @ axes[..., done, done].mT
            slopes = overlaps / variances[..., None, done]
            axes[..., panel, done] = -slopes @ axes[..., done, done]
            rest = rest - slopes @ overlaps.mT
        for i, j in enumerate(range(start, min(start + PANEL, d))):
            axis, remainder = axes[..., j, : j + 1], rest[..., i, i]
            axis[..., j] = 1
            if i > 0:
                overlaps = np.matvec(axes[..., start:j, start:j], rest[..., i, :i])
                slopes = overlaps / variances[..., start:j]
                axis[..., :j] -= np.vecmat(slopes, axes[..., start:j, :j])
                remainder = remainder - np.vecdot(slopes, overlaps)
            size = np.vecdot(axis**2, sizes[..., : j + 1])
            variances[..., j] = np.where(remainder > NEGLIGIBLE * size, remainder, np.inf)
    return FactoredCovariance(axes, variances)


def principal_axes(scatter: Array, idle: Array) -> FactoredCovariance:
    """The eigenvectors of the matrix, leaving out the features marked in `idle` (..., d)."""
    size = diagonal(scatter).sum(axis=-1, keepdims=True)
    size = np.where(size > 0, size, 1)
    # A negative eigenvalue marks each idle feature, and keeps it apart from the true zeros.
    marks = np.eye(idle.shape[-1]) * (idle * size)[..., None]
    values, vectors = np.linalg.eigh(without(scatter, idle) - marks)
    axes = vectors.mT * ~idle[..., None, :]
    return FactoredCovariance(
        axes, np.where(values < -size / 2, np.inf, np.maximum(values, 0)), triangular=False
    )


def without(scatter: Array, idle: Array) -> Array:
    """The matrix with zeros in the rows and columns of the `idle` features."""
    return scatter * ~(idle[..., :, None] | idle[..., None, :]) if idle.any() else scatter


def shrink(variances: Array, shrinkage: float) -> Array:
    """Move the variances along orthogonal axes toward their mean: (1 − λ)·S + λ·(tr S / d)·I."""
    if shrinkage == 0:
        return variances
    used = ~np.isinf(variances)
    finite = np.where(used, variances, 0)
    mean = finite.sum(axis=-1, keepdims=True) / used.sum(axis=-1, keepdims=True).clip(1)
    return np.where(used, (1 - shrinkage) * finite + shrinkage * mean, np.inf)
