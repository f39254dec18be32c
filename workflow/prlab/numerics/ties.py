"""Treats distances as tied if they differ only by rounding.

In floating point 0.3 − 0.2 and 0.2 − 0.1 differ, although 3 − 2 and 2 − 1 do not. A feature x is
only known to about ε·|x|. So a distance d from a query q is only known to about ε·|q|, and its
square to about 2·d·ε·|q|.
"""

import numpy as np

from prlab.numerics.arrays import Array

FEATURE_ROUNDING = 8 * float(np.finfo(float).eps)  # 2ε, with a margin for a few changes of unit
SUM_ROUNDING = 1 + 1e-13  # for the rounding of the squares and their sum
# No tie is wider than this factor, however large the features.
MAX_TIE_FACTOR = 1 + 1e-5


@np.errstate(invalid="ignore", over="ignore")
def farthest_tie(squared: Array, lengths: Array) -> Array:
    """The largest squared distance that ties with `squared`, for queries of these lengths |q|."""
    return np.fmin(
        squared * MAX_TIE_FACTOR,
        squared * SUM_ROUNDING + np.sqrt(squared) * lengths * FEATURE_ROUNDING,
    )
