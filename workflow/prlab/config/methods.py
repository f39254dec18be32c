"""The entries of `classifiers` and `steps`. A built-in method's follow from its dataclass."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from prlab.classifiers import METHODS, classifier_class
from prlab.config.options import option_fields
from prlab.config.values import Name, OpenSettings, Settings, one_of, remembered
from prlab.errors import InputError
from prlab.external.loading import is_external, summary
from prlab.method import is_native
from prlab.steps import STEPS, step_class
from prlab.wording import unknown

Validate = Callable[[Any], Settings]


def _model(name: str, target: Any, shared: dict[str, Any]) -> type[Settings]:
    fields: dict[str, Any] = {"method": (Literal[name], name)}
    base: Any = Settings if is_native(target) else OpenSettings
    if is_native(target):
        fields |= option_fields(target, without=target.from_problem)
        if target.tunable:
            one, default = fields[target.tunable]
            choices = Annotated[list[one], Field(min_length=1)] | one  # type: ignore[valid-type]
            fields[target.tunable] = (Annotated[choices, one_of(choices, list)], default)
    return create_model(target.__name__, __base__=base, __doc__=summary(target), **fields | shared)


def _entries(kind: str, classes: dict[str, type], shared: dict[str, Any]) -> tuple[Validate, Any]:
    """The function that checks one entry, and the type of a whole section."""
    models = {name: _model(name, target, shared) for name, target in classes.items()}
    described = Field(description="An import path, or FILE.py:Class.", pattern="[.:]")
    fields: dict[str, Any] = {"method": (str, described)} | shared
    external = create_model(
        f"External{kind}",
        __base__=OpenSettings,
        __doc__="A class of scikit-learn's or of your own. Further keys are its options.",
        **fields,
    )

    def validate(given: Any) -> Settings:
        if not isinstance(given, dict):
            raise ValueError("should hold the method's options, as in {k: 5}, or {} for none")
        method = given["method"]
        if not isinstance(method, str) or not (method in models or is_external(method)):
            raise ValueError(unknown("method", method, models))
        return models.get(method, external).model_validate(given)

    union = reduce(operator.or_, [*models.values(), external])
    entry: Any = Annotated[union, remembered(lambda given, _: validate(given))]
    as_written = dict[str, entry | None] | list[str | dict[str, entry | None]]
    return validate, Annotated[dict[Name, entry], BeforeValidator(with_methods, as_written)]


def by_name(entries: Any) -> Any:
    """A list stands for its methods in turn, each alone or with its options."""
    if not isinstance(entries, list) or not all(isinstance(each, str | dict) for each in entries):
        return entries
    named: dict[str, Any] = {}
    for entry in entries:
        own = entry if isinstance(entry, dict) else {entry: {}}
        for name in own.keys() & named.keys():
            if own[name] != named[name]:
                raise InputError(f"'{name}' is listed twice. Give one another name, and a `method`")
        named |= own
    return named


def with_methods(entries: Any) -> Any:
    """Each entry with its method, which is its name unless another is given."""
    entries = by_name(entries)
    if not isinstance(entries, dict):
        return entries
    return {
        name: {"method": name} | (options or {}) if isinstance(options, dict | None) else options
        for name, options in entries.items()
    }


Steps: Any
Classifiers: Any
validate_step, Steps = _entries("Step", {name: step_class(name) for name in STEPS}, {})
validate_classifier, Classifiers = _entries(
    "Classifier",
    {name: classifier_class(name) for name in METHODS},
    {
        "steps": (Steps | None, Field(None, description="They replace those of the experiment.")),
        "choose": (
            dict[Name, Any] | None,
            Field(None, description="Options, each with the values that training chooses from."),
        ),
    },
)
