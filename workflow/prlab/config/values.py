"""The kinds of value in a config, read as the person meant them.

YAML 1.1 hands over `1e6` as text and `no` as a boolean, and `--config` makes text of everything.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    WrapValidator,
    model_validator,
)

from prlab.wording import unknown

WORDS = {"None": None, "null": None, "true": True, "True": True, "false": False, "False": False}
LARGEST = 1e100  # so that squares and their sums stay finite


def as_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    if isinstance(value, float) and abs(value) > LARGEST:
        raise ValueError(f"should be a finite number up to {LARGEST:g}, not {value:g}")
    if not isinstance(value, str):
        return value
    top, slash, bottom = value.replace("−", "-").partition("/")
    if not slash and top.strip().removeprefix("-").isdecimal():
        return int(top)
    try:
        number = float(top) / float(bottom if slash else 1)
    except (ValueError, ZeroDivisionError):
        raise ValueError(f"should be a number, not '{value}'") from None
    return as_number(number)


def as_text(value: Any) -> Any:
    if isinstance(value, bool) or value is None:
        raise ValueError(
            "YAML does not read an unquoted yes, no, on, off, true, false or null as text: "
            'put the name in quotes, as in "no"'
        )
    return str(value) if isinstance(value, int | float) else value


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def as_option(value: Any) -> Any:
    """An option of unknown type. Text that spells a number, a truth value or None is that."""
    if isinstance(value, list):
        return [as_option(entry) for entry in value]
    if isinstance(value, dict):
        return {as_option(key): as_option(entry) for key, entry in value.items()}
    if not isinstance(value, str | int | float | None):
        raise ValueError(f"{value!r:.60} should be a number, text, a list or a mapping")
    if not isinstance(value, str):
        return value
    with suppress(ValueError):
        return as_number(value) if re.search(r"\d", value) else WORDS.get(value, value)
    return value


def one_of(union: Any, *kinds: Any) -> WrapValidator:
    """Judge a value by one member of a union, so that a fault gets one message and not several.

    `kinds` gives the Python type that selects each member in turn; the last takes all the rest.
    """
    members = get_args(union)

    @cache
    def adapter(place: int) -> TypeAdapter[Any]:
        return TypeAdapter(members[place])

    def validate(value: Any, _: Callable[..., Any]) -> Any:
        place = next((i for i, kind in enumerate(kinds) if isinstance(value, kind)), -1)
        return adapter(place).validate_python(value)

    return WrapValidator(validate)


def remembered(validate: Callable[[Any, Any], Any] = lambda given, handler: handler(given)) -> Any:
    """Validate equal settings once. Most of an experiment is the same at all points of a sweep."""
    known: dict[str, Any] = {}

    def once(given: Any, handler: Any) -> Any:
        if (key := repr(given)) not in known:
            known[key] = validate(given, handler)
        return known[key]

    return WrapValidator(once)


Real = Annotated[float, Field(allow_inf_nan=False), BeforeValidator(as_number)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False), BeforeValidator(as_number)]
Chance = Annotated[float, Field(gt=0, lt=1), BeforeValidator(as_number)]
Whole = Annotated[int, BeforeValidator(as_number)]
Count = Annotated[int, Field(ge=0), BeforeValidator(as_number)]
Natural = Annotated[int, Field(ge=1), BeforeValidator(as_number)]
Text = Annotated[str, BeforeValidator(as_text)]
Name = Annotated[str, Field(min_length=1), BeforeValidator(as_text)]


def _as_feature(value: Any, _: Any) -> float | str:
    """Text that spells no number is the value of a category."""
    with suppress(ValueError):
        return _REAL.validate_python(value)
    return as_text(value) if isinstance(value, str | bool) else _REAL.validate_python(value)


_REAL: TypeAdapter[float] = TypeAdapter(Real, config=ConfigDict(defer_build=True))
Feature = Annotated[float | str, WrapValidator(_as_feature)]
_Sample = list[Feature] | Feature
Sample = Annotated[_Sample, one_of(_Sample, list)]


class Settings(BaseModel):
    """A group of keys, which takes no others. A key left empty has its default."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = _keys(cls)
        for key in given:
            if key not in keys:
                raise ValueError(unknown("key", key, keys))
        return {key: value for key, value in given.items() if value is not None}


class OpenSettings(Settings):
    """A group of keys whose further keys are the options of someone else's class."""

    model_config = ConfigDict(extra="allow")

    options: dict[Name, Any] | None = Field(
        None, description="For an option named like one of these keys."
    )

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        """For such a class, an option left empty is None."""
        if not isinstance(given, dict):
            return given
        own = set(_keys(cls)) - {"options"}
        return {
            key: value if key in own else as_option(value)
            for key, value in given.items()
            if value is not None or key not in _keys(cls)
        }


@cache
def _keys(model: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]
