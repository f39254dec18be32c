"""The form that every linear or quadratic rule for two classes takes."""

from typing import NamedTuple

from prlab.numerics.arrays import Array


class Quadratic(NamedTuple):
    """g(x) = uᵀ·matrix·u + weightsᵀ·u + constant, with u = x − centre.

    The rule decides the first class where g(x) > 0. The centre lies among the data, so that g
    keeps its digits far from the origin. The batch axes of the fields broadcast.
    """

    centre: Array  # (..., d)
    weights: Array  # (..., d)
    constant: Array  # (...)
    matrix: Array | None = None  # (..., d, d), symmetric; None for a linear rule
