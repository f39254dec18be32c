"""Chooses points of an ROC curve: an operating point, or a subset for drawing."""

from typing import Protocol

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array


class Rates(Protocol):
    """A curve from (0, 0) to (1, 1), measured or exact."""

    @property
    def fpr(self) -> Array: ...

    @property
    def tpr(self) -> Array: ...


def least_risk_point(curve: Rates, miss_cost: float, false_alarm_cost: float) -> int:
    """The index of the point of least risk, given costs that include the priors.

    Of equally good points, it is the one with the fewest false alarms.
    """
    risk = miss_cost * (1 - curve.tpr) + false_alarm_cost * curve.fpr
    rounding = 4 * np.finfo(float).eps * (abs(miss_cost) + abs(false_alarm_cost))
    return int(np.argmax(risk <= risk.min() + rounding))


def neyman_pearson_point(curve: Rates, false_alarm: float) -> int:
    """The index of the point with the highest detection rate within a false-alarm limit.

    Of equally good points, it is the one with the fewest false alarms.
    """
    if not 0 <= false_alarm <= 1:
        raise InputError(f"A false-alarm rate must lie between 0 and 1, but it is {false_alarm}.")
    last_allowed = np.searchsorted(curve.fpr, false_alarm, side="right") - 1
    return int(np.searchsorted(curve.tpr, curve.tpr[last_allowed]))


def thin(curve: Rates, most: int = 400) -> Array:
    """The indices of up to `most` points (12 or more) that are enough to draw the curve.

    They serve both linear and normal-deviate axes.
    """
    fpr, tpr = curve.fpr, curve.tpr
    if len(fpr) <= most:
        return np.arange(len(fpr))
    # Normal-deviate axes cannot show 0 and 1, so keep the points nearest to those values.
    firsts = [np.searchsorted(rate, 0, side="right") for rate in (fpr, tpr)]
    lasts = [np.searchsorted(rate, 1) - 1 for rate in (fpr, tpr)]
    ends = np.unique([0, *firsts, *lasts, len(fpr) - 1])
    points = 1 + np.flatnonzero((fpr[:-2] != fpr[2:]) & (tpr[:-2] != tpr[2:]))  # the corners
    room = most - len(ends)
    if len(points) > room:
        # Put marks at even distances along the curve, and keep both ends of each marked segment. A
        # long segment always gets a mark, and dropping a short one changes the picture little.
        travelled = _stretch(fpr[points]) + _stretch(tpr[points])
        marks = np.linspace(travelled[0], travelled[-1], room // 2)
        after = np.searchsorted(travelled, marks).clip(1, len(points) - 1)
        points = points[np.r_[after - 1, after]]
    return np.union1d(ends, points)


def _stretch(rates: Array) -> Array:
    """Maps ascending rates to a scale between a linear axis and a normal-deviate axis."""
    inside = rates[(rates > 0) & (rates < 1)]
    if not inside.size:
        return rates
    shown = rates.clip(inside[0], inside[-1])
    return rates + (np.sqrt(-np.log1p(-shown)) - np.sqrt(-np.log(shown))) / 6
