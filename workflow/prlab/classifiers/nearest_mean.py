"""The minimum-distance classifier."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.refit import retrain_unreliable
from prlab.errors import FitError, InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count
from prlab.numerics.decisions import best_of_others, largest
from prlab.numerics.kmeans import EUCLIDEAN, k_means, tie_tolerance
from prlab.numerics.linear import difference, linear_discriminants, linear_support, median_of_means
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.redundancy import refuse_empty
from prlab.numerics.statistics import blocks, deviations, moments

MAX_PROTOTYPES = 1000


@dataclass
class NearestMean(Classifier):
    """The class of the nearest prototype, by Euclidean distance."""

    prototypes: int = 1  # for each class: its mean, or several centres found by k-means

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_count("prototypes", options["prototypes"])
        if options["prototypes"] > MAX_PROTOTYPES:
            raise InputError(f"`prototypes` is past its limit of {MAX_PROTOTYPES:,}: use `knn`")

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if (count := min(sizes)) < self.prototypes:
            name = str(self.classes_[np.argmin(sizes)])
            raise FitError("prototypes", wanted=int(self.prototypes), name=name, count=count)

    @property
    def needs_centring(self) -> bool:
        return False  # the size of the features tells which distances tie

    @property
    def has_shortcut(self) -> bool:
        return self.prototypes == 1

    @property
    def max_refits(self) -> int:
        return super().max_refits if self.prototypes == 1 else 5_000

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        refuse_empty(groups, self.classes_)
        self.check_sizes([group.shape[-2] for group in groups], None)
        counts, self.means_, squares = moments(groups, matrix=False)
        # (classes × prototypes, ..., d), class by class
        self.prototypes_ = self.means_
        if self.prototypes > 1:
            self.prototypes_ = np.concatenate([k_means(group, self.prototypes) for group in groups])
        centre = median_of_means(self.means_)
        self.rules_ = linear_discriminants(self.prototypes_, EUCLIDEAN, centre)
        self.slack_ = tie_tolerance(centre, (self.means_ - centre) ** 2 + (squares.T / counts).T)
        return self

    def classify(self, samples: Array) -> Outcome:
        if self.prototypes == 1:
            support = linear_support(self.rules_, samples)
        else:
            runs = [samples[..., rows, :] for rows in blocks(samples)] or [samples]
            support = np.concatenate([self.best_prototypes(run) for run in runs], axis=-1)
        return Outcome(largest(support, self.slack_), support)

    def best_prototypes(self, samples: Array) -> Array:
        each = linear_support(self.rules_, samples)
        return each.reshape(len(self.means_), self.prototypes, *each.shape[1:]).max(axis=1)

    def distances(self, samples: Array) -> Array:
        each = np.array([np.linalg.norm(deviations(samples, p), axis=-2) for p in self.prototypes_])
        return each.reshape(len(self.means_), self.prototypes, *each.shape[1:]).min(axis=1)

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        if not self.has_shortcut or min(group.shape[-2] for group in groups) < 2:
            return None
        outcomes = []
        for c, group in enumerate(groups):
            support, n = linear_support(self.rules_, group), group.shape[-2]
            for rows in blocks(group):
                # Without x, its class's mean is n/(n − 1) times as far from it.
                u = deviations(group[..., rows, :], self.means_[c])
                support[c][..., rows] -= ((n / (n - 1)) ** 2 - 1) / 2 * np.sum(u * u, axis=-2)
            outcomes.append(Outcome(largest(support, self.slack_), support))
        return retrain_unreliable(self, groups, outcomes, [False] * len(groups))

    def rest_support(self, support: Array) -> Array:
        return best_of_others(support)  # the nearest prototype of another class

    @property
    def is_quadratic(self) -> bool:
        return self.prototypes == 1

    def quadratic(self) -> Quadratic | None:
        return difference(self.rules_)

    def discriminants(self) -> Quadratic | None:
        if self.prototypes > 1:
            return None
        return linear_discriminants(self.means_, EUCLIDEAN, np.zeros_like(self.means_[0]))

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        prototypes = np.moveaxis(steps.point_before(self.prototypes_), 0, -2)
        return super().describe(steps) | {"prototypes": prototypes}
