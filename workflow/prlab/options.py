"""The types of a source's or a method's options.

Options are the fields of a plain dataclass. `prlab.config.options` makes the config's checks and
its JSON schema from their types, so that jobs need not import pydantic.
"""

from collections.abc import Sequence
from dataclasses import MISSING, dataclass, field
from typing import Annotated, Any

from prlab.errors import InputError
from prlab.wording import unknown


@dataclass(frozen=True)
class Limits:
    """The range of a number, or of a list's length, under pydantic's names."""

    gt: float | None = None
    ge: float | None = None
    lt: float | None = None
    min_length: int | None = None
    max_length: int | None = None


Positive = Annotated[float, Limits(gt=0)]
Probability = Annotated[float, Limits(gt=0, lt=1)]
Count = Annotated[int, Limits(ge=0)]
Natural = Annotated[int, Limits(ge=1)]
Column = Natural | str  # a position from 1, or a name
Vector = list[float] | float


def option(description: str, default: Any = MISSING) -> Any:
    """A field with a description, which editors show while a config is typed."""
    return field(default=default, metadata={"description": description})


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
