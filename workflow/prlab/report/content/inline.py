"""Rates, intervals, matrices and the points of a sweep, as inline content."""

import math
import re
from functools import lru_cache
from typing import Any

from prlab.results.reader import ExperimentResults, PointResults
from prlab.text.document import Code, Content, Math, Matrix, Number
from prlab.text.labels import labels, spelled
from prlab.text.phrases import MISSING, matrix, number

WHOLE, LEADING = 6, 4  # a matrix up to the first size is shown whole; else its leading block
MAX_VALUE_LENGTH = 40
# The usual symbols for swept keys, as Typst math.
SYMBOLS = {
    r"(gaussian|distributions|generator)\.train(_total)?|pulses\.samples": "N",
    r"(gaussian|distributions)\.features": "d",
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


def setting(value: Any, label: str = "") -> Content:
    """A value of the config, as its label if it has one."""
    text = label or _shortened(spelled(value))
    return MISSING if value is None else Number(text) if type(value) in (int, float) else text


def _shortened(text: str) -> str:
    return text if len(text) <= MAX_VALUE_LENGTH else text[: MAX_VALUE_LENGTH - 1] + "…"


def swept_value(experiment: ExperimentResults, key: str, value: Any) -> Content:
    """Shown so that it differs from the key's other values."""
    return setting(value, _labels(experiment, key).get(spelled(value, 17), ""))


@lru_cache(maxsize=64)
def _labels(experiment: ExperimentResults, key: str) -> dict[str, str]:
    values = experiment.info.values(key)
    return dict(zip((spelled(v, 17) for v in values), labels(values, _shortened), strict=True))


def swept_columns(point: PointResults) -> dict[Any, Content]:
    """The first columns of a table over a sweep."""
    experiment, keys = point.experiment, point.experiment.swept_keys
    return {symbol(k, keys): swept_value(experiment, k, v) for k, v in point.swept.items()}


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
    values = {key: swept_value(point.experiment, key, point.swept[key]) for key in shown}
    pairs = [(symbol(key, every), "\u00a0=\u00a0", value) for key, value in values.items()]
    return tuple(piece for pair in pairs for piece in (", ", pair))[1:]
