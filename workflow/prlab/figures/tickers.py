"""Where an axis has its ticks, and how they are labelled.

Matplotlib's locators choose the places. Its formatters read worse: they write 1e−01 for 0.1, +1e8
for an offset and 4.00% for 4%, and they set powers with mathtext, which is slow.
"""

import math
from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import LogLocator, MaxNLocator

from prlab.numerics.arrays import Array
from prlab.text.document import Number
from prlab.text.phrases import number


class Ticks(NamedTuple):
    places: Sequence[float]
    labels: Sequence[str]
    title: str = "{}"  # a template that adds any offset or factor to the axis's title


Ticker = Callable[[float, float], Ticks]  # the ticks between two limits


def linear(low: float, high: float, bins: int = 8) -> Ticks:
    """If the labels would be long, a common offset or power of ten moves into the title."""
    places, step = _round_places(low, high, bins)
    shown, title = places, "{}"
    if np.abs(places).max() > 1e4 * (high - low):
        unit = 10.0 ** math.ceil(math.log10(high - low) + 1)
        offset = round(places[0] / unit) * unit
        shown = places - offset
        title += f" {'−' if offset > 0 else '+'} {_fixed(abs(offset), unit)}"
    if step < 1e-4 or step >= 1e5:
        power = math.floor(math.log10(step * 1.01))
        shown, step = shown / 10.0**power, step / 10.0**power
        title += f" (× {_power(power)})"
    return Ticks(places.tolist(), [_fixed(value, step) for value in shown], title)


def sparse(low: float, high: float) -> Ticks:
    return linear(low, high, 3)


def few(low: float, high: float) -> Ticks:
    return linear(low, high, 5)


def few_integers(low: float, high: float) -> Ticks:
    return linear(low, high, max(1, min(5, math.floor(high - low))))


def integer(low: float, high: float) -> Ticks:
    return linear(low, high, max(1, min(8, math.ceil(high - low))))


def percent(low: float, high: float) -> Ticks:
    places, step = _round_places(low, high, 7)
    if step < 1e-6:
        return linear(low, high)
    return Ticks(places.tolist(), [_fixed(100 * value, 100 * step) + "%" for value in places])


def logarithmic(low: float, high: float) -> Ticks:
    places = _log_places(low, high)
    if not places:
        return linear(low, high)
    if places[0] < 1e-9 or places[-1] > 9e9:  # two superscript digits do not line up in this font
        return Ticks(places, [f"{value:.0e}".replace("-", "−") for value in places])
    return Ticks(places, [_short(value) for value in places])


def log_percent(low: float, high: float) -> Ticks:
    places = _log_places(low, high)
    if not places:
        return percent(low, high)
    if places[0] < 1e-5:
        return logarithmic(low, high)
    return Ticks(places, [f"{number(round(100 * value, 9))}%" for value in places])


def normal(low: float, high: float) -> Ticks:
    """Rates on an axis of normal deviates."""
    tails = [0.1, 0.01, 1e-4, 1e-6, 1e-8] if high - low > 5 else [0.2, 0.05, 0.01, 1e-3, 1e-4]
    labels = {0.5: "0.5"} | {p: _short(p) for p in tails}
    labels |= {1 - p: f"{1 - p:g}" if p >= 1e-4 else f"1 − {_short(p)}" for p in tails}
    rates = sorted(labels)
    return listed(deviates(rates, 0).tolist(), [labels[rate] for rate in rates])(low, high)


def listed(places: Sequence[float], labels: Sequence[str]) -> Ticker:
    def ticks(low: float, high: float) -> Ticks:
        inside = [i for i, place in enumerate(places) if low <= place <= high]
        return Ticks([places[i] for i in inside], [labels[i] for i in inside])

    return ticks


def names(labels: Sequence[str]) -> Ticker:
    """Categories at 0, 1, 2 and so on."""
    return listed(range(len(labels)), labels)


def unlabelled(ticker: Ticker) -> Ticker:
    """For an axis that shares its neighbour's labels."""

    def ticks(low: float, high: float) -> Ticks:
        places = ticker(low, high).places
        return Ticks(places, [""] * len(places))

    return ticks


def deviates(rates: Array | Sequence[float], floor: float) -> Array:
    """Φ⁻¹ of rates, which are kept `floor` away from 0 and 1."""
    return np.array(list(map(NormalDist().inv_cdf, np.clip(rates, floor, 1 - floor).tolist())))


def needs_log_scale(values: Array, ratio: float) -> bool:
    """Whether the largest positive value is at least `ratio` times the smallest."""
    positive = values[values > 0]
    return positive.size > 0 and positive.max() >= ratio * positive.min()


def _round_places(low: float, high: float, bins: int) -> tuple[Array, float]:
    places = np.asarray(MaxNLocator(bins, steps=[1, 2, 5, 10]).tick_values(low, high))
    step = float(f"{places[1] - places[0]:.0e}")
    inside = (places >= low - 1e-6 * step) & (places <= high + 1e-6 * step)
    return places[inside] if inside.any() else np.array([low]), step


def _log_places(low: float, high: float) -> list[float]:
    """Powers of ten, with multiples where they are too few. A narrow range gets none."""
    for multiples, enough in ([1], 4), ([1, 3], 5), ([1, 2, 5], 3):
        places = LogLocator(subs=multiples, numticks=8).tick_values(low, high)
        one_digit = {float(f"{place:.0e}") for place in places}
        inside = sorted(place for place in one_digit if low <= place <= high)
        if len(inside) >= enough:
            return inside
    return []


def _fixed(value: float, step: float) -> str:
    decimals = max(0, -math.floor(math.log10(step * 1.01)))
    return str(number(float(value), f".{decimals}f"))


def _short(value: float) -> str:
    if 1e-3 <= value < 1e5:
        return str(number(value))
    digit, power = f"{value:.0e}".split("e")
    return _power(int(power)) if digit == "1" else str(Number(digit, int(power)))


def _power(exponent: int) -> str:
    return str(Number("", exponent)).removeprefix(" × ")
