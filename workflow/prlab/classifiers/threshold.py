"""A fixed threshold on one feature."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count, is_finite
from prlab.numerics.quadratic import Quadratic
from prlab.options import Column
from prlab.settings.problem import Problem
from prlab.wording import unknown


@dataclass
class Threshold(Classifier):
    """The positive class where the feature exceeds `at`, else the other."""

    learns: ClassVar[bool] = False
    from_problem: ClassVar[tuple[str, ...]] = ("positive",)

    at: float = 0.0
    feature: Column = 1  # counted from 1. A config may give its name
    positive: int = -1  # the class's index

    @classmethod
    def for_problem(cls, problem: Problem, options: dict[str, Any]) -> Any:
        if problem.categories and options["feature"] not in problem.features:
            raise InputError("some features are categories, so give `feature` by its name")
        feature = _position(options["feature"], problem.features)
        return super().for_problem(problem, options | {"feature": feature})

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if len(sizes) != 2:
            raise InputError(f"a `threshold` tells two classes apart, but there are {len(sizes)}")

    def train(self, groups: Groups) -> Self:
        *batch, _, d = groups[0].shape
        self.check_sizes([group.shape[-2] for group in groups], d)
        if not is_finite(self.at):
            raise InputError(f"`at` must be a finite number, not {self.at!r}")
        check_count("feature", self.feature)
        self.column_ = int(self.feature) - 1
        if self.column_ >= d:
            raise InputError(f"`feature` is {self.feature}, but the samples have only {d}")
        if self.positive not in (-2, -1, 0, 1):
            raise InputError(f"`positive` must be a class's index, 0 or 1, not {self.positive!r}")
        self.axis_ = np.zeros((*batch, d))
        self.axis_[..., self.column_] = 1
        return self

    def classify(self, samples: Array) -> Outcome:
        values = samples[..., self.column_]
        support = np.empty((2, *values.shape))
        support[self.positive], support[(self.positive + 1) % 2] = values, self.at
        cut = self.at + 4 * np.spacing(abs(self.at))  # 3 × 0.1 does not exceed 0.3
        second = values > cut if self.positive % 2 else values <= cut
        return Outcome(second.view(np.int8), support)

    def roc_scores(self, outcome: Outcome, positive: int | slice) -> Array:
        assert isinstance(positive, int)
        values = outcome.support[self.positive]
        return values if (positive - self.positive) % 2 == 0 else -values

    @property
    def neutral_score(self) -> float:
        return self.at if self.positive % 2 else -self.at

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic:
        weights = 0 - self.axis_ if self.positive % 2 else self.axis_
        return Quadratic(self.at * self.axis_, weights, np.zeros(weights.shape[:-1]))


def _position(feature: int | str, features: list[str]) -> int:
    """A feature's place, from 1."""
    if feature in features:
        return features.index(str(feature)) + 1
    if str(feature).isdecimal() and 1 <= int(feature) <= len(features):
        return int(feature)
    raise InputError(unknown("feature", feature, features))
