"""A point: one experiment at one setting of its sweep."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from prlab.sources.base import Draw
from prlab.text.canonical import canonical, text_hash


@dataclass(frozen=True)
class MethodSettings:
    """A step or a classifier, as the config names it."""

    method: str  # a built-in name, an import path, or FILE.py:Class
    options: dict[str, Any]
    seed: int = 0  # the experiment's, where the method may use random numbers


@dataclass(frozen=True)
class ClassifierSettings(MethodSettings):
    steps: dict[str, MethodSettings] | None = None  # None: those of the experiment
    # The values to choose from, by the option's name. A step's is named steps.STEP.OPTION.
    choose: dict[str, list[Any]] = field(default_factory=dict)
    reject: float | None = None  # it refuses to decide where no posterior reaches this


class Folds(NamedTuple):
    folds: int
    repeats: int


class Bootstrap(NamedTuple):
    samples: int


Validation = Folds | Bootstrap | Literal["loo"]


@dataclass(frozen=True, kw_only=True)
class Point:
    swept: dict[str, Any]  # the value in force of each swept key
    draw: Draw
    replicate: int  # the number of the first replicate, from 0
    replicates: int
    seed: int = 0  # for the folds and the bootstrap samples
    steps: dict[str, MethodSettings] = field(default_factory=dict)
    classifiers: dict[str, ClassifierSettings] = field(default_factory=dict)
    priors: dict[str, float] | list[float] | None = None
    loss: list[list[float]] | None = None
    positive: str | None = None
    # The ways to estimate errors from the training samples: `cv`, `loo` and `bootstrap`.
    validations: dict[str, Validation] = field(default_factory=dict)
    predict: list[list[float | str]] = field(default_factory=list)  # text is a category
    exact: bool = False
    times: bool = False
    false_alarm: float = 0.0

    @cached_property
    def name(self) -> str:
        """What tells the point from the others of its sweep."""
        return canonical(self.swept)

    @property
    def validation_splits(self) -> list[str]:
        """The splits that its validations add to errors.csv."""
        names = {"bootstrap": ["b632", "b632plus"]}
        return [split for name in self.validations for split in names.get(name, [name])]

    @property
    def has_steps(self) -> bool:
        return bool(self.steps) or any(map(self.steps_before, self.classifiers))

    def steps_before(self, classifier: str) -> dict[str, MethodSettings]:
        own = self.classifiers[classifier].steps
        return self.steps if own is None else own

    def for_training(self) -> Self:
        """Without what plays no part in training and testing. It stays the same as the number of
        replicates grows, so that a study can be extended."""
        return replace(self, replicates=min(self.replicates, 2), false_alarm=0.0)

    def alone(self, classifier: str) -> Self:
        """The point with just what one classifier's results depend on."""
        own = {classifier: self.classifiers[classifier]}
        steps = self.steps if own[classifier].steps is None else {}
        return replace(self, swept={}, steps=steps, classifiers=own)

    @cached_property
    def keys(self) -> dict[str, str]:
        """For each classifier, a hash that is the same wherever its results are the same. Every
        field counts unless it is taken out here, so that a new one cannot be forgotten."""

        def key(name: str) -> str:
            point = self.alone(name).for_training()
            values = {each.name: getattr(point, each.name) for each in fields(point)}
            brief = {"draw": self.draw.key, "classifiers": point.classifiers[name]}
            return text_hash(canonical(values | brief))

        return {name: key(name) for name in self.classifiers}

    def without_classifiers(self) -> "Point":
        """Only the settings that the samples depend on."""
        return Point(
            swept=self.swept, draw=self.draw, replicate=self.replicate, replicates=self.replicates
        )


def by_draw(points: Iterable[Point]) -> list[list[Point]]:
    """The points that share their samples, in the order in which each draw first appears."""
    groups: dict[tuple[str, int], list[Point]] = {}
    for point in points:
        groups.setdefault((point.draw.key, point.replicate), []).append(point)
    return list(groups.values())


def at_point(swept: dict[str, Any]) -> str:
    """Where in a sweep a fault lies, to follow its message."""
    values = ", ".join(f"{key} = {canonical(value)[:60]}" for key, value in swept.items())
    return f" (in the sweep at {values})" if swept else ""
