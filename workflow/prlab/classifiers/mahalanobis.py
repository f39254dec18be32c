"""The minimum-distance classifier, with each class's own Mahalanobis distance."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.bayes import Bayes
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice
from prlab.numerics.decisions import best_of_others
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic

Covariance = Literal["full", "shared"]


@dataclass
class Mahalanobis(Classifier):
    """The Gaussian Bayes rule without its determinants and priors."""

    covariance: Covariance = "full"
    unbiased: bool = False

    keeps_covariances: ClassVar[bool] = True

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_choice("covariance", options["covariance"], Covariance)

    @property
    def depends_on_scale(self) -> bool:
        return False

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        rule = Bayes(covariance=self.covariance, unbiased=self.unbiased)
        self.rule_ = rule.untrained(self.classes_).train(groups)
        self.rule_.levels_ = np.zeros_like(self.rule_.levels_)
        return self

    def classify(self, samples: Array) -> Outcome:
        return self.rule_.classify(samples)

    def rest_support(self, support: Array) -> Array:
        return best_of_others(support)  # there are no odds to add up: the nearest other mean counts

    def distances(self, samples: Array) -> Array:
        return self.rule_.distances(samples)

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic | None:
        return self.rule_.quadratic()

    def discriminants(self) -> Quadratic:
        return self.rule_.discriminants()

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        return self.rule_.describe(steps)

    def describe_fit(self) -> dict[str, Array]:
        return self.rule_.describe_fit()

    def left_out(self) -> list[int]:
        return self.rule_.left_out()
