"""Ranges that hold 99.9 % of honest values."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.intervals import Z95

TAIL = 0.0005
Z = NormalDist().inv_cdf(1 - TAIL)
# A further draw lies above the greatest of this many with the probability TAIL.
ENOUGH_DRAWS = round(1 / TAIL) - 1
MIN_DRAWS = 20


class Range(NamedTuple):
    low: float
    centre: float
    high: float


def normal_range(centre: float, sd: float) -> Range:
    return Range(centre - Z * sd, centre, centre + Z * sd)


def binomial_range(rate: float, samples: int) -> Range:
    """For a share of errors among `samples`. scipy.stats takes longer to import than the audit."""
    if not 0 < rate < 1:
        return Range(rate, rate, rate)
    reach = 10 * (math.sqrt(samples * rate * (1 - rate)) + 1)
    k = np.arange(max(int(samples * rate - reach), 0), min(int(samples * rate + reach), samples))
    # P(k + 1)/P(k), which needs no factorials.
    ratios = (samples - k) / (k + 1) * rate / (1 - rate)
    logs = np.r_[0, np.log(ratios).cumsum()]
    cumulative = np.exp(logs - logs.max()).cumsum()
    low, high = k[0] + np.searchsorted(cumulative / cumulative[-1], [TAIL, 1 - TAIL])
    return Range(float(low / samples), rate, float(high / samples))


def second_estimate_range(share: float, low: float, high: float, widening: float = 1) -> Range:
    """For another, independent estimate of a share that has the 95 % interval `low` to `high`.

    Both estimates vary, hence the √2. On the scale arcsin √share they do so alike at any share.
    """
    ends = np.arcsin(np.sqrt(np.clip([low, high], 0, 1)))
    reach = widening * math.sqrt(2) * Z / Z95 * (ends[1] - ends[0]) / 2
    lowest, highest = np.sin(np.clip(ends.mean() + np.array([-reach, reach]), 0, np.pi / 2)) ** 2
    return Range(float(lowest), share, float(highest))


def range_of_draws(draws: Array) -> Range | None:
    """For one more draw, whatever the distribution. NaN stands for a fit that failed.

    None where the draws are too few to tell.
    """
    rising = np.sort(draws[np.isfinite(draws)])
    if len(rising) >= ENOUGH_DRAWS:
        rank = (len(rising) + 1) // (ENOUGH_DRAWS + 1)
        return Range(float(rising[rank - 1]), float(rising.mean()), float(rising[-rank]))
    if len(rising) < MIN_DRAWS or rising[0] == rising[-1]:
        return None
    return Range(-_far_end(-rising[::-1]), float(rising.mean()), _far_end(rising))


def _far_end(rising: Array) -> float:
    """The upper limit from few draws, with an exponential tail fitted to the greatest k of them.

    A further draw in that tail exceeds its start by more than t times the sum of their excesses
    with the probability (1 + t)⁻ᵏ, which allows for the error of the fit.
    """
    k = round(math.sqrt(len(rising)))
    start, in_tail = rising[-k - 1], (k + 1) / (len(rising) + 1)
    gaps = np.diff(rising)
    step = gaps[gaps > 0].min()  # counts come in steps, and those in the tail may all be tied
    excess = max((rising[-k:] - start).sum(), k * step / 2)
    return float(max(start + excess * ((in_tail / TAIL) ** (1 / k) - 1), rising[-1]))
