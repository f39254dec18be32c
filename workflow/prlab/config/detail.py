"""The points of a sweep that the report shows in detail."""

from typing import Any

from prlab.errors import InputError
from prlab.settings.experiment import MAX_DETAILED
from prlab.settings.point import Point
from prlab.text.labels import spelled
from prlab.wording import unknown


def detailed_points(detail: list[Any] | str, points: list[Point]) -> list[Point]:
    """An entry is a value of the only swept key, or gives the values of some swept keys."""
    if detail and not points[0].swept:
        raise InputError("needs a sweep, whose points it names")
    found = points if detail == "all" else [p for entry in detail for p in _matching(entry, points)]
    found = list({point.name: point for point in found}.values())
    if len(found) > MAX_DETAILED:
        raise InputError(f"may name {MAX_DETAILED} points at most: list the ones that you want")
    return found


def _matching(entry: Any, points: list[Point]) -> list[Point]:
    keys = list(points[0].swept)
    if not isinstance(entry, dict) and keys[1:]:
        raise InputError(f"several keys are swept, so write each point as {{{keys[0]}: VALUE, …}}")
    wanted = entry if isinstance(entry, dict) else {keys[0]: entry}
    for key in wanted.keys() - keys:
        raise InputError(unknown("swept key", key, keys))
    found = [p for p in points if all(spelled(p.swept[k]) == spelled(v) for k, v in wanted.items())]
    if not found:
        raise InputError(f"{spelled(entry)} is not among the sweep's first {len(points)} points")
    return found
