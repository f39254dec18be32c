"""The config's model of a source or a method, made from the fields of its dataclass."""

import operator
from collections.abc import Collection
from dataclasses import MISSING, asdict, fields, is_dataclass
from functools import cached_property, reduce
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Self, Union, cast, get_args, get_origin, get_type_hints

from pydantic import BeforeValidator, Field, create_model, model_validator

from prlab.config.values import Feature, Name, OpenSettings, Settings, as_number, one_of, remembered
from prlab.external.loading import summary


def lenient(hint: Any, **limits: Any) -> Any:
    """A type of `prlab.options` that reads a value as the person meant it, as in `1e6`."""
    origin, inner = get_origin(hint), get_args(hint)
    if hint is Feature:
        return hint
    if origin is Annotated:
        return lenient(inner[0], **{k: v for k, v in asdict(inner[1]).items() if v is not None})
    if origin in (Union, UnionType):
        members: list[Any] = [each for each in inner if each is not NoneType]
        if members[-2:] == [float, str]:  # a feature's value
            members[-2:] = [Feature]
        union = reduce(operator.or_, map(lenient, members))
        if len(members) > 1:
            union = Annotated[union, one_of(union, *map(_python_type, members[:-1]))]
        return union | None if NoneType in inner else union
    if origin in (list, dict):
        return Annotated[origin[*map(lenient, inner)], Field(**limits)]
    if hint in (int, float):
        limits |= {"allow_inf_nan": False} if hint is float else {}
        return Annotated[hint, Field(**limits), BeforeValidator(as_number)]
    if is_dataclass(hint):
        return Annotated[model_of(hint), remembered()]
    return Name if hint is str else hint


def _python_type(hint: Any) -> Any:
    plain = get_args(hint)[0] if get_origin(hint) is Annotated else hint
    return dict if is_dataclass(plain) else get_origin(plain) or plain


def option_fields(target: Any, without: Collection[str] = ()) -> dict[str, Any]:
    """The fields of a dataclass, in the form that `create_model` takes."""
    hints = get_type_hints(target, include_extras=True)
    return {
        each.name: (
            lenient(hints[each.name]),
            Field(... if each.default is MISSING else each.default, **each.metadata),
        )
        for each in fields(target)
        if each.name not in without
    }


class Options(Settings):
    """The options of the dataclass `target`, which checks them further when it is made."""

    target: ClassVar[Any]

    @cached_property
    def built(self) -> Any:
        given = {name: _built(getattr(self, name)) for name in type(self).model_fields}
        if self.model_extra is not None:
            given["options"] = self.model_extra | (given["options"] or {})
        return self.target(**given)

    @model_validator(mode="after")
    def _can_be_built(self) -> Self:
        assert self.built is not None
        return self


def _built(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _built(entry) for key, entry in value.items()}
    if isinstance(value, list) and value and isinstance(value[0], Options):
        return list(map(_built, value))
    return value.built if isinstance(value, Options) else value


def model_of(target: Any) -> type[Options]:
    """A dataclass with the field `options` takes any further keys into it."""
    is_open = any(each.name == "options" for each in fields(target))
    bases: Any = (Options, OpenSettings) if is_open else Options
    own = option_fields(target, without=["options"])
    made: dict[str, Any] = {"__base__": bases, "__doc__": summary(target)} | own
    model = cast(type[Options], create_model(target.__name__, **made))
    model.target = target
    return model
