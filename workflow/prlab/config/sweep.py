"""A sweep expanded into one experiment for each of its points."""

import itertools
import math
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from prlab.classifiers import METHODS
from prlab.config.messages import validated
from prlab.config.values import Natural, Positive, Real, Settings, as_number, one_of
from prlab.errors import InputError
from prlab.external.loading import is_external
from prlab.steps import STEPS
from prlab.wording import unknown

MAX_POINTS = 100_000
# These say how an experiment is run or shown, and are the same for all its points.
UNSWEPT = {"sweep", "zip", "exact", "times", "export", "answers"}
UNSWEPT |= {"title", "chapter", "text", "sections", "detail", "names"}

# A whole number stays one: a float would lose the last digits of a long seed.
_End = int | Real
End = Annotated[_End, one_of(_End, int), BeforeValidator(as_number)]


class SweepRange(Settings):
    """Values from one number to another, both included."""

    start: End = Field(alias="from")
    to: End
    step: Positive | None = None
    count: Natural | None = None
    log: bool = False

    @model_validator(mode="after")
    def _is_a_range(self) -> Self:
        if self.step and self.count:
            raise ValueError("give step or count, not both")
        if self.to < self.start:
            raise ValueError("to: lies below from")
        if self.log and not (self.count and self.start > 0):
            raise ValueError("log: needs a count, and from above 0")
        return self

    @property
    def size(self) -> int:
        span = Decimal(str(self.to)) - Decimal(str(self.start))
        return self.count or int(span / Decimal(str(self.step or 1))) + 1

    def values(self, whole: bool) -> list[float]:
        """`whole` rounds a counted range, for a key that takes only whole numbers.

        The values are all ints or all floats, since to scikit-learn 1 and 1.0 may differ.
        """
        if self.count:
            shares = [i / max(self.count - 1, 1) for i in range(self.count)]
            spaced = [
                self.start * (self.to / self.start) ** share
                if self.log
                else self.start * (1 - share) + self.to * share
                for share in shares
            ]
            exact = [Decimal(round(value) if whole else f"{value:.12g}") for value in spaced]
        else:  # in decimals, so that 0.1 + 0.2 is 0.3
            start, step = Decimal(str(self.start)), Decimal(str(self.step or 1))
            exact = [start + i * step for i in range(self.size)]
        are_ints = (whole or isinstance(self.start, int)) and all(v == int(v) for v in exact)
        return [int(value) if are_ints else float(value) for value in exact]


# The keys that move together along one axis of a grid, each with its values. Most have one key.
Axis = dict[str, SweepRange | list[Any]]


def grids(sweep: Any) -> list[list[Axis]]:
    """The sweep as a list of grids, checked for form and size but not yet spelled out."""
    listed = sweep if isinstance(sweep, list) and sweep else [sweep or {}]
    if not all(isinstance(grid, dict) for grid in listed):
        raise InputError("sweep: should hold keys with their values, or a list of such grids")
    found = [[_axis(str(key), values) for key, values in grid.items()] for grid in listed]
    for grid in found:
        keys = [key for axis in grid for key in axis]
        if twice := [key for key in keys if keys.count(key) > 1]:
            raise InputError(f"sweep: '{twice[0]}' stands both in `zip` and beside it")
    if (points := sum(map(size, found))) > MAX_POINTS:
        raise InputError(f"sweep: has {points:,} points; the limit is {MAX_POINTS:,}")
    return found


def _axis(key: str, given: Any) -> Axis:
    if key != "zip":
        return {key: axis_of("sweep", key, given)}
    if not isinstance(given, dict) or not given:
        raise InputError("sweep.zip: should hold the keys that move together, with their values")
    axis = {str(name): axis_of("sweep", str(name), values) for name, values in given.items()}
    if len(set(map(_length, axis.values()))) > 1:
        lengths = ", ".join(f"{_length(values):,} for {name}" for name, values in axis.items())
        raise InputError(f"sweep.zip: its keys need equally many values, but there are {lengths}")
    return axis


def _length(values: SweepRange | list[Any]) -> int:
    return values.size if isinstance(values, SweepRange) else len(values)


def size(grid: list[Axis]) -> int:
    return math.prod(_length(next(iter(axis.values()))) for axis in grid)


def axis_of(section: str, key: str, values: Any) -> SweepRange | list[Any]:
    """The values of one key of `sweep` or of `choose`."""
    if section == "sweep" and key.partition(".")[0] in UNSWEPT:
        raise InputError(f"sweep: '{key}' cannot be swept")
    if isinstance(values, dict):
        return validated(SweepRange, values, section, key)
    if not isinstance(values, list) or not values:
        raise InputError(f"{section}.{key}: needs a list of values, or a range {{from: 1, to: 9}}")
    return values


def combinations(grid: list[dict[str, list[Any]]]) -> Iterator[dict[str, Any]]:
    """Every choice of one place on each axis. The last axis changes fastest."""
    keys = [key for axis in grid for key in axis]
    for places in itertools.product(*(zip(*axis.values(), strict=True) for axis in grid)):
        yield dict(zip(keys, itertools.chain(*places), strict=True))


def with_value(settings: Any, key: str, value: Any, parent: str = "") -> Any:
    """A copy of nested settings with the value at a dotted key replaced."""
    if not isinstance(settings, list | dict):
        is_entry = key.partition(".")[0].isdecimal() or parent in ("train", "test", "priors")
        if is_entry:
            raise InputError(f"'{parent}' must be written out in full to sweep one of its entries")
        settings = {}
    step, rest = _first_step(settings, key)
    if isinstance(settings, list):
        if not (step.isdecimal() and 1 <= int(step) <= len(settings)):
            raise InputError(f"{parent} has entries 1 to {len(settings)}, and no '{step}'")
        at = int(step) - 1
        entry = with_value(settings[at], rest, value, step) if rest else value
        return [*settings[:at], entry, *settings[at + 1 :]]
    # A typing slip must not add a class, a classifier or a step.
    is_method = step in {"classifiers": METHODS, "steps": STEPS}.get(parent, ())
    if (
        rest
        and step not in settings
        and parent in ("classes", "classifiers", "steps")
        and not is_method
    ):
        raise InputError(unknown("name", step, settings))
    return settings | {step: with_value(settings.get(step), rest, value, step) if rest else value}


def value_at(settings: Any, key: str) -> Any:
    """The value at a dotted key, or None."""
    if not isinstance(settings, list | dict):
        return None
    step, rest = _first_step(settings, key)
    if isinstance(settings, list):
        settings = {str(place): entry for place, entry in enumerate(settings, 1)}
    return value_at(settings.get(step), rest) if rest else settings.get(step)


def takes_whole_numbers(settings: Any, key: str) -> bool:
    """By the value at a dotted key of checked settings. Of an option of someone else's class,
    or a parameter of scipy's, that tells only how it was typed."""
    step, rest = _first_step(settings, key)
    is_foreign = is_external(str(value_at(settings, "method") or ""))
    if value_at(settings, "distribution"):
        return False
    if is_foreign and step not in ("steps", "train", "test", "train_total", "test_total"):
        return False
    inner = value_at(settings, step)
    if rest:
        return isinstance(inner, list | dict) and takes_whole_numbers(inner, rest)
    return isinstance(inner, int)


def _first_step(settings: list[Any] | dict[str, Any], key: str) -> tuple[str, str]:
    """A name may itself hold dots, so the longest one that fits is taken."""
    names = settings if isinstance(settings, dict) else ()
    fitting = [name for name in names if f"{key}.".startswith(f"{name}.")]
    step = max(fitting, key=len, default=key.partition(".")[0])
    return step, key[len(step) + 1 :]
