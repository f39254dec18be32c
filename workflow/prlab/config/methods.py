"""The entries of `classifiers` and `steps`. A built-in method's follow from its dataclass."""

import operator
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, reduce
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, TypeAdapter, create_model

from prlab.classifiers import METHODS, classifier_class
from prlab.config.options import option_fields
from prlab.config.values import Chance, Name, OpenSettings, Settings, one_of, remembered
from prlab.errors import InputError
from prlab.external.loading import is_external, summary
from prlab.method import is_native
from prlab.steps import STEPS, step_class
from prlab.wording import unknown

EXTERNAL = "A class of scikit-learn's or of your own. Further keys are its options."


@dataclass(eq=False)
class Section:
    """`steps` or `classifiers`. A method's model is made only when an entry needs it, since making
    them all would add a tenth to a run that has nothing to do."""

    kind: str
    built_in: Collection[str]
    class_of: Callable[[str], Any]
    shared_fields: dict[str, Any]  # that every entry has, beside `method`

    def validate(self, given: Any) -> Settings:
        if not isinstance(given, dict):
            raise ValueError("should hold the method's options, as in {k: 5}, or {} for none")
        method = given["method"]
        if not isinstance(method, str) or not (method in self.built_in or is_external(method)):
            raise ValueError(unknown("method", method, self.built_in))
        return _model(self, method if method in self.built_in else None).model_validate(given)

    @property
    def annotation(self) -> Any:
        entry: Any = Annotated[Any, remembered(lambda given, _: self.validate(given))]
        return Annotated[dict[Name, entry], BeforeValidator(with_methods), self]

    def __get_pydantic_json_schema__(self, _: Any, handler: Any) -> Any:
        entry: Any = reduce(operator.or_, (_model(self, name) for name in (*self.built_in, None)))
        as_written = dict[str, entry | None] | list[str | dict[str, entry | None]]
        return handler(TypeAdapter(as_written).core_schema)


@cache
def _model(section: Section, name: str | None) -> type[Settings]:
    """Without a name, that of any class that the config names."""
    if name is None:
        method = Field(description="An import path, or FILE.py:Class.", pattern="[.:]")
        fields: dict[str, Any] = {"method": (str, method), **section.shared_fields}
        return create_model(
            f"External{section.kind}", __base__=OpenSettings, __doc__=EXTERNAL, **fields
        )
    target = section.class_of(name)
    fields = {"method": (Literal[name], name)}
    if is_native(target):
        fields |= option_fields(target, without=target.from_problem)
        if target.tunable:
            one, default = fields[target.tunable]
            choices = Annotated[list[one], Field(min_length=1)] | one  # type: ignore[valid-type]
            fields[target.tunable] = (Annotated[choices, one_of(choices, list)], default)
    base: Any = Settings if is_native(target) else OpenSettings
    fields |= section.shared_fields
    return create_model(target.__name__, __base__=base, __doc__=summary(target), **fields)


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


STEP_SECTION = Section("Step", STEPS, step_class, {})
Steps: Any = STEP_SECTION.annotation
_CHOOSE = Field(None, description="Options, each with the values that training chooses from.")
_REJECT = Field(None, description="Refuse to decide where no posterior reaches this.")
CLASSIFIER_SECTION = Section(
    "Classifier",
    METHODS,
    classifier_class,
    {
        "steps": (Steps | None, Field(None, description="They replace those of the experiment.")),
        "choose": (dict[Name, Any] | None, _CHOOSE),
        "reject": (Chance | None, _REJECT),
    },
)
Classifiers: Any = CLASSIFIER_SECTION.annotation
