"""Categories as features of 0 and 1. It is the first step of every method that needs numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from prlab.numerics.arrays import Array, Groups
from prlab.settings.categories import encoded_columns
from prlab.sources.base import Categories
from prlab.steps.base import Step


@dataclass
class Encode(Step):
    """A value that no training sample has is 0 in all the category's features."""

    uses_labels: ClassVar[bool] = False

    categories: Categories

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> int | None:
        return features and len(encoded_columns(features, self.categories))

    def train(self, groups: Groups) -> Self:
        columns = encoded_columns(groups[0].shape[-1], self.categories)
        self.features_ = np.array([j for j, _ in columns])
        self.is_number_ = np.array([value is None for _, value in columns])
        self.values_ = np.array([value or 0 for _, value in columns])
        self.is_seen_ = np.any([self._marks(group).any(axis=-2) for group in groups], axis=0)
        return self

    def _marks(self, samples: Array) -> Array:
        return samples[..., self.features_] == self.values_

    def apply(self, samples: Array) -> Array:
        marks = self._marks(samples) & self.is_seen_[..., None, :]
        return np.where(self.is_number_, samples[..., self.features_], marks)
