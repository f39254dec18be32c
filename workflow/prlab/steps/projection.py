"""Samples projected on a step's directions."""

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.statistics import deviations

# Directions are taken in blocks of one size. A product's rounding depends on its shape, and the
# first features must not change by a digit when more are asked for.
AT_ONCE = 32


def project(samples: Array, mean: Array, directions: Array) -> Array:
    """From (..., m, d) samples and (..., d, k) directions to (..., m, k) coordinates."""
    *batch, features, count = directions.shape
    centred, size = deviations(samples, mean), min(AT_ONCE, features)
    found = np.empty((*centred.shape[:-2], count, centred.shape[-1]))
    for start in range(0, count, size):
        block, used = np.zeros((*batch, size, features)), min(size, count - start)
        block[..., :used, :] = directions.mT[..., start : start + used, :]
        found[..., start : start + used, :] = (block @ centred)[..., :used, :]
    return found.mT
