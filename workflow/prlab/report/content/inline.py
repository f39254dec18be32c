"""Rates, intervals, matrices and the points of a sweep, as inline content."""

import math
from functools import lru_cache
from typing import Any

from prlab.results.names import Names, SettingName
from prlab.results.reader import ExperimentResults, PointResults
from prlab.text.document import Content, Math, Matrix, Number
from prlab.text.labels import labels, spelled
from prlab.text.phrases import MISSING, matrix, number

WHOLE, LEADING = 6, 4  # a matrix up to the first size is shown whole; else its leading block
MAX_VALUE_LENGTH = 40
EQUALS = "\u00a0=\u00a0"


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


def swept_value(experiment: ExperimentResults, names: Names, key: str, value: Any) -> Content:
    """Shown so that it differs from the key's other values."""
    return setting(value, _labels(experiment, names, key).get(spelled(value, 17), ""))


@lru_cache(maxsize=64)
def _labels(experiment: ExperimentResults, names: Names, key: str) -> dict[str, str]:
    values = experiment.info.values(key)
    shown = labels([names.value(key, value) for value in values], _shortened)
    return dict(zip((spelled(v, 17) for v in values), shown, strict=True))


def swept_columns(point: PointResults, names: Names) -> dict[Any, Content]:
    """The first columns of a table over a sweep."""
    return {
        (symbol(name) or name.words,): swept_value(point.experiment, names, key, value)
        for key, value in point.swept.items()
        for name in [names.setting(key)]
    }


def symbol(name: SettingName) -> Content:
    """A letter is set as math."""
    is_letter = len(name.symbol.removesuffix("₀")) == 1
    return Math((name.symbol.replace("₀", "_0"),)) if is_letter else name.symbol


def in_sentence(name: SettingName) -> Content:
    """A setting's name, with its symbol after it."""
    if not isinstance(sign := symbol(name), Math):
        return name.in_sentence
    return name.in_sentence.removesuffix(name.symbol), sign


def place(point: PointResults, names: Names, keys: list[str] | None = None) -> Content:
    """Where a point lies in its sweep: "N = 50, k = 3"."""
    pieces: list[Content] = []
    for key in point.swept if keys is None else keys:
        if (value := point.swept[key]) is not None:
            name, shown = names.setting(key), swept_value(point.experiment, names, key, value)
            pieces += [names.say.templates["comma"], symbol(name) or name.short, EQUALS, shown]
    return tuple(pieces[1:])
