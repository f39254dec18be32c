"""A fixed threshold on one feature."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count, is_finite
from prlab.numerics.quadratic import Quadratic


@dataclass
class Threshold(Classifier):
    """The positive class where the feature exceeds `at`, else the other."""

    learns: ClassVar[bool] = False

    at: float = 0.0
    feature: int = 1  # counted from 1
    positive: int = -1  # the class's index

    def __post_init__(self) -> None:
        if not is_finite(self.at):
            raise InputError(f"`at` must be a finite number, not {self.at!r}")
        check_count("feature", self.feature)

    @property
    def standardizable(self) -> bool:
        return False  # `at` is in the feature's own unit

    def train(self, groups: Groups) -> Self:
        *batch, _, d = groups[0].shape
        if len(groups) != 2:
            raise InputError(f"a `threshold` tells two classes apart, but there are {len(groups)}")
        if self.feature > d:
            raise InputError(f"`feature` is {self.feature}, but the samples have only {d}")
        if self.positive not in (-2, -1, 0, 1):
            raise InputError(f"`positive` must be a class's index, 0 or 1, not {self.positive!r}")
        self.axis_ = np.zeros((*batch, d))
        self.axis_[..., self.feature - 1] = 1
        return self

    def classify(self, samples: Array) -> Outcome:
        values = samples[..., self.feature - 1]
        support = np.empty((2, *values.shape))
        support[self.positive], support[(self.positive + 1) % 2] = values, self.at
        cut = self.at + 4 * np.spacing(abs(self.at))  # 3 × 0.1 does not exceed 0.3
        second = values > cut if self.positive % 2 else values <= cut
        return Outcome(second.view(np.int8), support)

    def score(self, outcome: Outcome, positive: int) -> Array:
        values = outcome.support[self.positive]
        return values if (positive - self.positive) % 2 == 0 else -values

    def quadratic(self) -> Quadratic:
        weights = 0 - self.axis_ if self.positive % 2 else self.axis_
        return Quadratic(self.at * self.axis_, weights, np.zeros(weights.shape[:-1]))
