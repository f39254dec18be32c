"""Linear discriminant functions, one for each class along a first axis."""

from collections.abc import Callable

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.covariance import FactoredCovariance, times
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.statistics import Replicates, deviations, tiles


def median_of_means(means: Array) -> Array:
    """The median of the class means: a centre among the data, even if one class lies far off."""
    if len(means) > 2:
        means = np.sort(means, axis=0)[(len(means) - 1) // 2 : len(means) // 2 + 1]
    return (means[0] + means[-1]) / 2


def linear_discriminants(means: Array, covariance: FactoredCovariance, centre: Array) -> Quadratic:
    """gᵢ(x) = −½(x − mᵢ)ᵀS⁻¹(x − mᵢ), less the quadratic term that all classes share.

    With the centre at 0 these are the textbook's wᵢ = S⁻¹mᵢ and wᵢ₀ = −½mᵢᵀS⁻¹mᵢ.
    """
    weights = covariance.solve(means - centre)
    return Quadratic(centre, weights, -np.vecdot(weights, means - centre) / 2)


def difference(rules: Quadratic) -> Quadratic | None:
    """g = g₁ − g₂, where there are two classes."""
    centre, weights, constants, _ = rules
    if len(weights) != 2:
        return None
    return Quadratic(centre, weights[0] - weights[1], constants[0] - constants[1])


def linear_support(rules: Quadratic, samples: Array) -> Array:
    """(classes, ..., m): the value of each class's discriminant function at each sample."""
    weights = np.ascontiguousarray(np.moveaxis(rules.weights, 0, -2))
    constants, biased = np.moveaxis(rules.constant, 0, -1)[..., None], rules.constant.any()

    def fill(values: Array, tile: Array, some: Replicates) -> None:
        times(weights[some], deviations(tile, rules.centre[some]), out=values)
        if biased:
            values += constants[some]

    return tiled_support(fill, rules.constant.shape, samples)


def tiled_support(
    fill: Callable[[Array, Array, Replicates], None], shape: tuple[int, ...], samples: Array
) -> Array:
    """Evaluates discriminant functions of the `shape` (classes, ...) in cache-sized tiles.

    `fill(out, tile, some)` must write the (..., classes, m) values for the samples in `tile` to
    `out`, using the rules of the replicates `some`.
    """
    batch = np.broadcast_shapes(shape[1:], samples.shape[:-2])
    samples = np.broadcast_to(samples, batch + samples.shape[-2:])
    support = np.empty((shape[0], *samples.shape[:-1]))
    values = np.moveaxis(support, 0, -2)
    for some, rows in tiles(samples):
        own = some if batch == shape[1:] else ...  # a single rule serves a whole batch
        fill(values[some][..., rows], samples[some][..., rows, :], own)
    return support
