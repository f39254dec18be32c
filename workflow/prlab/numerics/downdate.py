"""Leave-one-out without retraining, by a rank-one update (a downdate) of the scatter matrix.

Take x out of a class of n samples, and write u = x − m and a = n/(n − 1). Then x lies at a·u from
the class's new mean, and both the class's scatter and Sw lose a·uuᵀ.
"""

from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.covariance import FactoredCovariance, shrink, times
from prlab.numerics.redundancy import UNRELIABLE
from prlab.numerics.statistics import blocks, deviations


class Downdate(NamedTuple):
    """Values for each sample x of a class, where S′ is the scatter matrix without x."""

    distances: Array  # (means, ..., n): (x − m)ᵀS′⁻¹(x − m)
    log_determinant: Array  # (..., n): ln det S′
    unreliable: Array  # (..., n): true where S′ is nearly singular, so the values are unreliable


def downdate(
    group: Array, means: Array, own: int, scatter: FactoredCovariance, shrinkage: float
) -> Downdate:
    """Leaves out each sample of `group` in turn. The group's own mean is `means[own]`."""
    shape = group.shape[:-1]
    found = Downdate(np.empty((len(means), *shape)), np.empty(shape), np.empty(shape, dtype=bool))
    with np.errstate(all="ignore"):  # only fragile rows can divide by 0
        a = shape[-1] / np.float64(shape[-1] - 1)
        gaps = scatter.transform(np.stack(list(means[own] - means), axis=-1)).mT
        for rows in blocks(group):
            u = scatter.transform(deviations(group[..., rows, :], means[own]))
            parts = downdate_block(u, gaps, a, scatter, shrinkage)
            for whole, part in zip(found, parts, strict=True):
                whole[..., rows] = part
        found.distances[own] *= a * a
    found.distances[:, found.unreliable] = found.log_determinant[found.unreliable] = 0
    return found


def downdate_block(
    u: Array, gaps: Array, a: float, scatter: FactoredCovariance, shrinkage: float
) -> Downdate:
    """The downdate for a block of samples, in the coordinates of the scatter's axes.

    There S′ = D − b·uuᵀ with a diagonal D, and x − mᵢ = u + gapᵢ.
    """
    used = np.isfinite(scatter.variances)[..., None]
    before = shrink(scatter.variances, shrinkage)[..., None]
    squares = u * u
    # Any part of the change in S that is not of rank one goes into D.
    if scatter.axes is None:
        b, after = 0.0, before - a * (1 - shrinkage) * squares
    else:
        b, after = a * (1 - shrinkage), before
    if shrinkage:
        trace = times(used.mT / used.sum(axis=-2, keepdims=True), squares)
        after = after - a * shrinkage * trace
    weights = 1 / after
    scaled = u * weights
    leverage = np.sum(u * scaled, axis=-2, keepdims=True)  # uᵀD⁻¹u
    overlap = times(gaps, scaled)  # gapᵀD⁻¹u
    kept = 1 - b * leverage  # det S′ / det D
    # Sherman and Morrison: vᵀS′⁻¹v = vᵀD⁻¹v + b·(uᵀD⁻¹v)² / (1 − b·uᵀD⁻¹u)
    distances = leverage + 2 * overlap + times(gaps**2, weights)
    distances += b / kept * (leverage + overlap) ** 2
    log_determinant = np.log(np.where(used, after, 1)).sum(axis=-2) + np.log(kept[..., 0, :])
    sound = (kept[..., 0, :] > UNRELIABLE) & np.all(after >= UNRELIABLE * before, axis=-2)
    return Downdate(np.moveaxis(distances, -2, 0), log_determinant, ~sound)
