"""What classifiers and steps have in common.

A method is a dataclass whose fields are its options in the config. What training learns is kept in
attributes that end in an underscore.
"""

from collections.abc import Sequence
from dataclasses import is_dataclass, replace
from importlib import import_module
from typing import Any, ClassVar, Self

from prlab.errors import InputError
from prlab.external.loading import is_external, load_class, scikit_learn_bases
from prlab.numerics.arrays import Array, Groups
from prlab.settings.problem import Problem
from prlab.wording import unknown

NO_CLASSIFIERS = {"RegressorMixin", "ClusterMixin", "OutlierMixin", "DensityMixin"}


class Method:
    # The fields that are no options: they get the problem's values of the same names.
    from_problem: ClassVar[tuple[str, ...]] = ()
    # The option that a config may give as a list, which is short for `choose`.
    tunable: ClassVar[str | None] = None
    __dataclass_fields__: ClassVar[dict[str, Any]]

    classes_: Array  # the labels, for messages. `untrained` sets them

    @classmethod
    def for_problem(cls, problem: Problem, options: dict[str, Any]) -> Any:
        return cls(**options, **{name: getattr(problem, name) for name in cls.from_problem})

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        """Raise an `InputError` for an option that no samples could suit."""

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> int | None:
        """Raise an `InputError` if so many samples of each class cannot train it, before any are
        drawn. A step returns how many features it gives; None stands for an unknown number."""
        return None

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        """A rough forecast for one fit that is applied to `rows` samples, for cutting the work.
        `options` are those that the config gives."""
        return rows * 2e-8 * (1 + features / 4)

    @property
    def takes_batches(self) -> bool:
        """False if `train` takes one training set at a time, as plain (samples, features)."""
        return True

    def untrained(self, classes: Array) -> Self:
        """A copy with the same options that has learned nothing yet."""
        copy = replace(self)
        copy.classes_ = classes
        return copy

    def train(self, groups: Groups) -> Self:
        """Learn from each class's (..., samples, features), or raise a `FitError`."""
        raise NotImplementedError


def is_native(target: type) -> bool:
    """Whether prlab calls a class as it is. Any class that has `fit` goes through an adapter."""
    return issubclass(target, Method) and not hasattr(target, "fit")


def named_class(method: str, package: str, built_in: dict[str, str], applies: str) -> type:
    """The class behind a method's name. `applies` is `predict` or `transform`."""
    if method in built_in:
        return getattr(import_module(f"{package}.{method}"), built_in[method])
    if not is_external(method):
        raise InputError(unknown("method", method, built_in))
    target = load_class(method, [])
    if is_native(target) and hasattr(
        target, {"predict": "classify", "transform": "apply"}[applies]
    ):
        if not is_dataclass(target):
            raise InputError(f"{method} derives from a class of prlab, and so must be a dataclass")
        return target
    if applies == "predict" and scikit_learn_bases(target) & NO_CLASSIFIERS:
        raise InputError(f"{method} is no classifier: it does not predict the classes' labels")
    return load_class(method, ["fit", applies])


def is_seeded(target: Any) -> bool:
    """Whether a method may use random numbers."""
    return not is_native(target) or "seed" in target.from_problem
