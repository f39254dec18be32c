"""The differences that conclusions are tested by, with their standard errors."""

import math
from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.results.rows import Missing


class Effect(NamedTuple):
    size: float
    se: float | None = None  # an exact value has none


def change(before: float, after: float) -> float:
    """The difference of two exact values, which is 0 where only rounding tells them apart."""
    return 0.0 if math.isclose(before, after, rel_tol=1e-9) else after - before


def paired_se(first: Array, second: Array) -> float:
    """The standard error of the difference of two means over the same replicates.

    A replicate's two values are correlated, which this allows for. A failed fit has the value NaN.
    """
    runs = [np.isfinite(each).sum() for each in (first, second)]
    if min(runs) < 2:
        raise Missing("a second replicate")
    shares = [
        np.nan_to_num(each - np.nanmean(each)) / math.sqrt(n * (n - 1))
        for each, n in zip((first, second), runs, strict=True)
    ]
    return float(np.linalg.norm(shares[0] - shares[1]))


def correlated_se(first: float, second: float, correlation: float) -> float:
    """The standard error of a difference, from those of its two terms."""
    return math.sqrt(first**2 + second**2 - 2 * correlation * first * second)
