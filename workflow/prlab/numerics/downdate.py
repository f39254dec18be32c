"""Leave-one-out without training again.

Take x out of a class of n samples, and write u = x − m and a = n/(n − 1). Then the class's mean
is a·u away from x, and its scatter, like Sw, loses a·uuᵀ.
"""

from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.covariance import FactoredCovariance, shrink, times
from prlab.numerics.redundancy import FRAGILE
from prlab.numerics.statistics import blocks, deviations


class Downdate(NamedTuple):
    """Each sample of a class, under the scatter S′ that remains without it."""

    distances: Array  # (means, ..., n): (x − m)ᵀS′⁻¹(x − m)
    volume: Array  # (..., n): ln det S′
    fragile: Array  # (..., n): where S′ is nearly singular, and the figures cannot be trusted


def downdate(
    group: Array, means: Array, own: int, scatter: FactoredCovariance, shrinkage: float
) -> Downdate:
    """For the samples of the class whose mean is `means[own]`."""
    shape = group.shape[:-1]
    found = Downdate(np.empty((len(means), *shape)), np.empty(shape), np.empty(shape, dtype=bool))
    with np.errstate(all="ignore"):  # only fragile rows can divide by 0
        a = shape[-1] / np.float64(shape[-1] - 1)
        gaps = scatter.turn(np.stack(list(means[own] - means), axis=-1)).mT
        for rows in blocks(group):
            u = scatter.turn(deviations(group[..., rows, :], means[own]))
            parts = downdate_block(u, gaps, a, scatter, shrinkage)
            for whole, part in zip(found, parts, strict=True):
                whole[..., rows] = part
        found.distances[own] *= a * a
    found.distances[:, found.fragile] = found.volume[found.fragile] = 0
    return found


def downdate_block(
    u: Array, gaps: Array, a: float, scatter: FactoredCovariance, shrinkage: float
) -> Downdate:
    """Along the scatter's axes S′ = D − b·uuᵀ, where D is diagonal, and x − mᵢ = u + gapᵢ."""
    used = np.isfinite(scatter.variances)[..., None]
    before = shrink(scatter.variances, shrinkage)[..., None]
    squares = u * u
    # The part of the loss that is not of rank one goes into D.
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
    volume = np.log(np.where(used, after, 1)).sum(axis=-2) + np.log(kept[..., 0, :])
    sound = (kept[..., 0, :] > FRAGILE) & np.all(after >= FRAGILE * before, axis=-2)
    return Downdate(np.moveaxis(distances, -2, 0), volume, ~sound)
