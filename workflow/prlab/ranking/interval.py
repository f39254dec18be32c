"""A 95 % interval for the AUC that stays valid near 0 and 1, where AUC ± 1.96 se is too short."""

import numpy as np
from numpy.typing import ArrayLike

from prlab.numerics.arrays import Array
from prlab.numerics.intervals import Z95

# An AUC is close to normal once min(AUC, 1 − AUC) times the smaller class's size reaches this.
ENOUGH_FOR_NORMAL = 15


def typical_variance(auc: Array, n: int, m: int) -> Array:
    """Hanley and McNeil's (1982) variance of an AUC, in Newcombe's (2006) symmetric form."""
    shape = (1 - auc) / (2 - auc) + auc / (1 + auc)
    return auc * (1 - auc) * (1 + ((n + m) / 2 - 1) * shape) / (n * m)


def plain_interval(auc: ArrayLike, se: ArrayLike) -> tuple[Array, Array]:
    """AUC ± 1.96 se, clipped to the range from 0 to 1, as in the R package pROC."""
    margin = Z95 * np.asarray(se)
    return np.maximum(auc - margin, 0), np.minimum(auc + margin, 1)


def delong_interval(auc: ArrayLike, se: ArrayLike, n: int, m: int) -> tuple[Array, Array]:
    """The plain interval if the AUC is close to normal, and otherwise the score interval.

    The score interval's variance is scaled to agree with DeLong's estimate `se`.
    """
    auc, plain = np.asarray(auc), plain_interval(auc, se)
    is_normal = min(n, m) * np.minimum(auc, 1 - auc) >= ENOUGH_FOR_NORMAL
    if is_normal.all():
        return plain
    # If the classes hardly overlap, `se` says little. The floor then pulls the scale towards 1.
    floor = 1 / (8 * min(n, m) ** 2)
    scale = (np.square(se) + floor) / (typical_variance(auc, n, m) + floor)
    low, high = np.where(is_normal, plain, score_interval(auc, scale, n, m))
    return low, high


def score_interval(auc: Array, scale: Array, n: int, m: int) -> tuple[Array, Array]:
    """The true AUCs that lie within 1.96 of their own standard errors of the observed one.

    This is the idea of Wilson's interval. A true AUC's variance is `scale` times the typical one.
    """
    inside = np.stack([auc, auc]).astype(float)
    outside = np.stack([np.zeros_like(auc), np.ones_like(auc)])
    for _ in range(45):  # bisection
        middle = (inside + outside) / 2
        holds = (auc - middle) ** 2 <= Z95**2 * scale * typical_variance(middle, n, m)
        inside, outside = np.where(holds, middle, inside), np.where(holds, outside, middle)
    low, high = np.where(np.isnan(scale), np.nan, inside)
    return low, high
