"""A 95 % interval for the AUC that holds near 0 and 1, where AUC ± 1.96 se is too short."""

import numpy as np
from numpy.typing import ArrayLike

from prlab.numerics.arrays import Array
from prlab.numerics.intervals import Z95

# From so many samples' worth of misranked pairs in the smaller class, an AUC is about normal.
ENOUGH_FOR_NORMAL = 15


def typical_variance(auc: Array, n: int, m: int) -> Array:
    """Hanley and McNeil's (1982) variance of an AUC, in Newcombe's (2006) symmetric form."""
    shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
    return auc * (1 - auc) * (1 + ((n + m) / 2 - 1) * shape) / (n * m)


def plain_interval(auc: ArrayLike, se: ArrayLike) -> tuple[Array, Array]:
    """As pROC gives it."""
    reach = Z95 * np.asarray(se)
    return np.maximum(auc - reach, 0), np.minimum(auc + reach, 1)


def delong_interval(auc: ArrayLike, se: ArrayLike, n: int, m: int) -> tuple[Array, Array]:
    """The plain interval where that holds, and elsewhere the score interval at DeLong's scale."""
    auc, plain = np.asarray(auc), plain_interval(auc, se)
    is_normal = min(n, m) * np.minimum(auc, 1 - auc) >= ENOUGH_FOR_NORMAL
    if is_normal.all():
        return plain
    # Classes that hardly overlap say little about the scale, which is then the typical one.
    floor = 1 / (8 * min(n, m) ** 2)
    scale = (np.square(se) + floor) / (typical_variance(auc, n, m) + floor)
    low, high = np.where(is_normal, plain, score_interval(auc, scale, n, m))
    return low, high


def score_interval(auc: Array, scale: Array, n: int, m: int) -> tuple[Array, Array]:
    """All true values that lie within 1.96 of their own standard errors of the AUC, as in Wilson's
    interval. A true value's variance is `scale` times the typical one."""
    inside = np.stack([auc, auc]).astype(float)
    outside = np.stack([np.zeros_like(auc), np.ones_like(auc)])
    for _ in range(45):  # bisection
        middle = (inside + outside) / 2
        holds = (auc - middle) ** 2 <= Z95**2 * scale * typical_variance(middle, n, m)
        inside, outside = np.where(holds, middle, inside), np.where(holds, outside, middle)
    low, high = np.where(np.isnan(scale), np.nan, inside)
    return low, high
