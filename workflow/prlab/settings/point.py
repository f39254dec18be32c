"""A point: one experiment at one setting of its sweep, as the plain JSON that jobs are given."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict

from prlab.errors import InputError
from prlab.wording import unknown

# All that samples depend on but the replicate's number: `source`, and that source's settings.
# Generated data always has `classes`, `features`, `means`, `covs`, `priors`, `seed` and `rng`.
Draw = dict[str, Any]


class Point(TypedDict):
    swept: dict[str, Any]  # the value in force of each swept key
    draw: Draw
    replicate: int  # the number of the first replicate, from 0
    replicates: int
    seed: int  # for the folds
    classifiers: dict[str, dict[str, Any]]  # by name: `method` and its options
    priors: dict[str, float] | list[float] | None
    loss: list[list[float]] | None
    positive: str | None
    standardize: bool
    validation: dict[str, int] | str | None
    predict: list[list[float]]
    exact: bool
    false_alarm: float


_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False)


def canonical(value: Any) -> str:
    """The one text of a setting. Keys keep their order, which for classes has a meaning."""
    return _ENCODER.encode(value)


def name_of(point: Point) -> str:
    """What tells a point from the others of its sweep."""
    return canonical(point["swept"])


def by_draw(points: Iterable[Point]) -> list[list[Point]]:
    """The points that share their samples, in the order in which each draw first appears."""
    groups: dict[str, list[Point]] = {}
    for point in points:
        groups.setdefault(canonical([point["draw"], point["replicate"]]), []).append(point)
    return list(groups.values())


def at_point(swept: dict[str, Any]) -> str:
    """Where in a sweep a fault lies, to follow its message."""
    values = ", ".join(f"{key} = {canonical(value)[:60]}" for key, value in swept.items())
    return f" (in the sweep at {values})" if swept else ""


def in_class_order(
    key: str, given: dict[str, Any] | list[Any], classes: Sequence[str]
) -> list[Any]:
    """A setting that has a value for each class, by name or in order, as a list."""
    if isinstance(given, dict):
        by_place = {class_number(key, name, classes): value for name, value in given.items()}
        if missing := [name for c, name in enumerate(classes) if c not in by_place]:
            raise InputError(f"{key}: class '{missing[0]}' has no value")
        return [by_place[c] for c in range(len(classes))]
    if len(given) != len(classes):
        raise InputError(f"{key}: {len(classes)} classes need as many entries, not {len(given)}")
    return given


def class_number(key: str, name: str, classes: Sequence[str]) -> int:
    if name in classes:
        return classes.index(name)
    # A file's labels that differ only in case are one class, whichever spelling it kept.
    alike = [c for c, label in enumerate(classes) if label.casefold() == name.casefold()]
    if len(alike) != 1:
        raise InputError(f"{key}: {unknown('class', name, classes)}")
    return alike[0]
