"""Rates, intervals, matrices and the points of a sweep, as inline content."""

import math
import re
from typing import Any

from prlab.results.reader import PointResults
from prlab.text.canonical import canonical
from prlab.text.document import Code, Content, Math, Matrix, Number
from prlab.text.phrases import MISSING, matrix, number

WHOLE, LEADING = 6, 4  # a matrix up to the first size is shown whole; else its leading block
MAX_VALUE_LENGTH = 40
# The usual symbols for swept keys, as Typst math.
SYMBOLS = {
    r"(gaussian|generator)\.train|pulses\.samples": "N",
    r"pulses\.amplitude": "a",
    r"pulses\.p0": "P_0",
    r"pulses\.noise_mean": "mu",
    r"pulses\.noise_sd": "sigma",
    r"classifiers\..+\.k": "k",
    r"classifiers\..+\.at": "t",
    r"classifiers\..+\.width": "h",
}


def with_error(value: float, se: float, spec: str = "") -> Content:
    """value ± se. Without a spec, both end at the second digit of the error."""
    if math.isnan(value + se) or not (se or spec):
        return number(value, spec)
    if not spec and 1e-7 < se < 1e7:
        spec = f".{max(1 - math.floor(math.log10(se)), 0)}f"
    return (number(value, spec), " ± ", number(se, spec or ".2g"))


def interval(low: float, high: float, spec: str) -> Content:
    return MISSING if math.isnan(low + high) else (number(low, spec), " – ", number(high, spec))


def chance(p: float) -> Content:
    return "< 0.0001" if p < 1e-4 else number(p, ".4f")


def leading(values: Any, spec: str = "") -> Matrix | Number:
    """A number, vector or matrix. Dots stand for what lies past a large one's leading block."""
    if not isinstance(values, list):
        return number(values, spec)
    rows = [row if isinstance(row, list) else [row] for row in values]
    tall, wide = len(rows) > WHOLE, len(rows[0]) > WHOLE
    kept = [row[:LEADING] if wide else row for row in (rows[:LEADING] if tall else rows)]
    shown = [[*row, *[Number("⋯")] * wide] for row in matrix(kept, spec).rows]
    if tall:
        shown.append([*[Number("⋮")] * len(kept[0]), *[Number("⋱")] * wide])
    return Matrix(shown) if len(shown) * len(shown[0]) > 1 else shown[0][0]


def setting(value: Any) -> Content:
    """A swept value."""
    if type(value) in (int, float):  # not in groups of digits, for it may be a seed
        return Number(format(value, "d" if type(value) is int else ".6g").replace("-", "−"))
    if value is None:
        return MISSING
    text = value if isinstance(value, str) else canonical(value).replace(",", ", ")
    return text if len(text) <= MAX_VALUE_LENGTH else text[: MAX_VALUE_LENGTH - 1] + "…"


def symbol(key: str, keys: list[str]) -> Math | Code:
    """A swept key's usual symbol, unless another of the swept keys has it too."""
    for pattern, source in SYMBOLS.items():
        if [each for each in keys if re.fullmatch(pattern, each)] == [key]:
            return Math((source,))
    return Code(key)


def place(point: PointResults, keys: list[str] | None = None) -> Content:
    """Where a point lies in its sweep: "N = 50, k = 3"."""
    every = point.experiment.swept_keys
    shown = [key for key in (every if keys is None else keys) if point.swept[key] is not None]
    pairs = [(symbol(key, every), "\u00a0=\u00a0", setting(point.swept[key])) for key in shown]
    return tuple(piece for pair in pairs for piece in (", ", pair))[1:]
