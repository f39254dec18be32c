"""Naive Bayes where some features are categories. It is what `bayes` with a diagonal covariance
becomes on such samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.redundancy import refuse_empty

IMPOSSIBLE = 1e-100  # stands for a probability of 0, so that scores stay finite


@dataclass
class NaiveBayes(ProbabilisticClassifier):
    """gᵢ(x) = ln Pᵢ + Σⱼ ln p(xⱼ | ωᵢ), with a normal density for each feature that is a number."""

    normal: ProbabilisticClassifier  # the rule for those features alone
    levels: dict[int, int]  # the number of values of each category, by its position
    smoothing: float

    @property
    def takes_categories(self) -> bool:
        return True

    @property
    def depends_on_scale(self) -> bool:
        return False

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if features and (numbers := features - len(self.levels)):
            self.normal.untrained(self.classes_).check_sizes(sizes, numbers)

    def train(self, groups: Groups) -> Self:
        refuse_empty(groups, self.classes_)
        self.batch_ = groups[0].shape[:-2]
        self.numeric_ = [j for j in range(groups[0].shape[-1]) if j not in self.levels]
        if self.numeric_:
            numbers = [group[..., self.numeric_] for group in groups]
            self.normal_ = self.normal.untrained(self.classes_).train(numbers)
        self.log_priors_ = np.log(self.prior_weights(groups))
        self.tables_ = {
            j: probabilities([group[..., j] for group in groups], count, self.smoothing)
            for j, count in self.levels.items()
        }
        return self

    def classify(self, samples: Array) -> Outcome:
        samples = np.broadcast_to(samples, self.batch_ + samples.shape[-2:])
        if self.numeric_:  # its support holds the priors
            support = self.normal_.classify(samples[..., self.numeric_]).support
        else:
            support = np.multiply.outer(self.log_priors_, np.ones(samples.shape[:-1]))
        for j, table in self.tables_.items():
            values = samples[None, ..., j].astype(np.intp)
            support = support + np.take_along_axis(np.log(table.clip(IMPOSSIBLE)), values, axis=-1)
        return Outcome(self.least_risk(support), support)

    def describe_fit(self) -> dict[str, Array]:
        """For the category in place j, a row for each class and a column for each value."""
        tables = self.tables_.items()
        found = {f"probabilities_{j + 1}": np.moveaxis(t[..., :-1], 0, -2) for j, t in tables}
        return {"categories": np.full(self.batch_, len(self.levels))} | found


def probabilities(columns: list[Array], levels: int, smoothing: float) -> Array:
    """(classes, ..., levels + 1): P(value | class) = (count + α) / (n + α·values).

    `values` counts those that the training samples show. The last entry is for an unknown value,
    whose code is −1.
    """
    counts = np.array([(own[..., None] == np.arange(levels + 1)).sum(axis=-2) for own in columns])
    values = np.count_nonzero(counts.sum(axis=0), axis=-1, keepdims=True)
    return (counts + smoothing) / (counts.sum(axis=-1, keepdims=True) + smoothing * values)
