"""The settings of the classifiers, derived from their dataclasses."""

import operator
from dataclasses import fields
from functools import reduce
from typing import Annotated, Any, Literal, Self, get_type_hints

from pydantic import Field, create_model, model_validator

from prlab.classifiers import METHODS, method_class
from prlab.config.options import lenient
from prlab.config.values import Real, Settings, Whole, one_of, remembered
from prlab.evaluation.build import CONTEXT
from prlab.options import Column
from prlab.wording import unknown


class MethodSettings(Settings):
    method: str

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        """The method checks its own options. It is made now, so that no job has to object."""
        method = method_class(self.method)
        options = self.model_dump(exclude={"method", "feature"})
        if "means" not in {field.name for field in fields(method)}:
            tunable = method.tunable or ""
            choices = options.get(tunable)
            for choice in choices if isinstance(choices, list) else [None]:
                method(**options | ({} if choice is None else {tunable: choice}))
        return self


def _settings_of(name: str) -> type[MethodSettings]:
    method = method_class(name)
    hints = get_type_hints(method)
    options: dict[str, Any] = {"method": (Literal[name], name)}
    for option in fields(method):
        if option.name in CONTEXT:
            continue
        kind: Any = {int: Whole, float: Real}.get(hints[option.name], hints[option.name])
        if option.name == "feature":
            kind = lenient(Column)
        elif option.name == method.tunable:
            choices = Annotated[list[kind], Field(min_length=1)] | kind
            kind = Annotated[choices, one_of(choices, list)]
        options[option.name] = (kind, option.default)
    summary = (method.__doc__ or "").partition("\n\n")[0]
    return create_model(method.__name__, __base__=MethodSettings, __doc__=summary, **options)


SETTINGS = {name: _settings_of(name) for name in METHODS}


def _by_method(given: Any, _: Any) -> MethodSettings:
    if not isinstance(given, dict):
        raise ValueError("should hold the method's options, as in {k: 5}, or {} for none")
    if not isinstance(given["method"], str) or given["method"] not in SETTINGS:
        raise ValueError(unknown("method", given["method"], SETTINGS))
    return SETTINGS[given["method"]].model_validate(given)


AnyMethod: Any = Annotated[reduce(operator.or_, SETTINGS.values()), remembered(_by_method)]


def by_name(classifiers: Any) -> Any:
    """A list of methods stands for each of them with its defaults."""
    if isinstance(classifiers, list) and all(isinstance(name, str) for name in classifiers):
        return {name: {} for name in classifiers}
    return classifiers


def with_methods(classifiers: Any) -> Any:
    """The entries of `classifiers`, each with its method: its name, unless another is given."""
    classifiers = by_name(classifiers)
    if not isinstance(classifiers, dict):
        return classifiers
    return {
        name: {"method": name} | (options or {}) if isinstance(options, dict | None) else options
        for name, options in classifiers.items()
    }
