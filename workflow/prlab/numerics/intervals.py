"""95 % intervals for error rates that stay sensible when no sample, or every one, is wrong."""

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array

Z95 = 1.959963984540054  # the standard normal's 97.5 % quantile


def wilson(errors: ArrayLike, count: ArrayLike) -> tuple[Array, Array]:
    """Wilson's (1927) score interval for the rate errors/count. No samples give 0 to 1."""
    wrong, total = np.asarray(errors, float), np.asarray(count, float)
    if np.any((wrong < 0) | (wrong > total)):
        raise InputError("A number of errors must lie between 0 and the number of samples.")
    right = total - wrong
    margin = Z95 * np.sqrt(wrong * right / np.maximum(total, 1) + Z95**2 / 4)

    def lower_limit(hits: Array) -> Array:
        # The quadratic's smaller root, in the form that is exactly 0 without hits.
        return hits**2 / (np.maximum(total, 1) * (hits + Z95**2 / 2 + margin))

    return lower_limit(wrong), 1 - lower_limit(right)


def weighted_interval(
    errors: ArrayLike, counts: ArrayLike, weights: ArrayLike
) -> tuple[Array, Array]:
    """The interval for Σ weight·errors/count, with the classes along the last axis.

    The distances from each class's rate to its Wilson limits are weighted and combined as the root
    of their sum of squares (Zou and Donner's MOVER, 2008).
    """
    low, high = wilson(errors, counts)
    rates = np.asarray(errors) / np.maximum(counts, 1)
    shares = np.asarray(weights, float)
    centre = (shares * rates).sum(-1)
    below = np.linalg.norm(shares * (rates - low), axis=-1)
    above = np.linalg.norm(shares * (high - rates), axis=-1)
    return centre - below, centre + above
