"""Features on a common scale."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.linear_map import LinearMap
from prlab.numerics.redundancy import refuse_empty
from prlab.numerics.statistics import deviations, moments
from prlab.steps.base import Step


@dataclass
class Standardize(Step):
    """z = (x − mean) / sd for each feature, by the mean and the sd of all training samples."""

    uses_labels: ClassVar[bool] = False

    centre: bool = True  # False only divides by the sd

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> int | None:
        return features

    def before(self, classifier: Classifier) -> Step | None:
        if not classifier.depends_on_scale:
            return None
        return self if classifier.needs_centring else replace(self, centre=False)

    def train(self, groups: Groups) -> Self:
        refuse_empty(groups, self.classes_)
        found = moments(groups, matrix=False)
        self.mean_, self.sd_ = found.grand_mean, np.sqrt(found.total_squares / found.counts.sum())
        self.origin_ = self.mean_ if self.centre else np.zeros_like(self.mean_)
        self.factor_ = 1 / np.where(self.sd_ > 0, self.sd_, 1)  # a constant keeps its scale
        return self

    def apply(self, samples: Array) -> Array:
        z = deviations(samples, self.origin_)
        z *= self.factor_[..., None]
        return z.mT

    @property
    def is_linear(self) -> bool:
        return True

    def linear_map(self) -> LinearMap:
        return LinearMap(self.mean_, self.factor_, (self.mean_ - self.origin_) * self.factor_)

    def describe(self) -> dict[str, Array]:
        return {"mean": self.mean_, "sd": self.sd_}
