"""Any classifier, on features that are scaled by their training samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.redundancy import refuse_empty
from prlab.numerics.statistics import deviations, moments, outer


def scaling(groups: Groups, centred: bool = True) -> tuple[Array, Array]:
    """The (..., d) centre and factor of z = (x − centre)·factor: the mean and 1/sd, rounded.

    The rounding makes z exact for whole numbers, so that equal distances stay equal, and hides the
    last digits, which depend on the order of the rows. No rule depends on the centre.
    """
    found = moments(groups, matrix=False)
    sd = np.sqrt(found.total_squares / found.counts.sum())
    factor = 1 / np.where(sd > 0, sd, 1)
    if not centred:  # for a method that allows for rounding itself
        return np.zeros_like(factor), factor
    digits, exponent = np.frexp(factor)
    factor = np.ldexp(np.round(np.ldexp(digits, 38)), exponent - 38)
    unit = np.ldexp(1.0, -np.frexp(factor)[1] - 4)  # a power of two near sd/16
    return np.round(found.grand_mean / unit) * unit, factor


@dataclass
class Standardized(Classifier):
    """Gives each feature mean 0 and variance 1. A rule that is not `standardizable` sees the
    samples as they are."""

    inner: Classifier

    @property
    def learns(self) -> bool:  # type: ignore[override]
        return self.inner.learns

    @property
    def standardizable(self) -> bool:
        return False

    @property
    def refits(self) -> bool:
        # The sample left out must have no part in the scale.
        return self.inner.standardizable or self.inner.refits

    @property
    def max_refits(self) -> int:
        return self.inner.max_refits

    def train(self, groups: Groups) -> Self:
        if self.inner.standardizable:
            refuse_empty(groups, self.classes_)
            self.centre_, self.factor_ = scaling(groups, self.inner.needs_centring)
        self.inner_ = self.inner.untrained(self.classes_).train([self.scale(g) for g in groups])
        return self

    def scale(self, samples: Array) -> Array:
        if not self.inner.standardizable:
            return samples
        z = deviations(samples, self.centre_)
        z *= self.factor_[..., None]
        return z.mT

    def classify(self, samples: Array) -> Outcome:
        return self.inner_.classify(self.scale(samples))

    def decisions(self, samples: Array) -> Array:
        return self.inner_.decisions(self.scale(samples))

    @classmethod
    def classify_together(cls, models: Sequence[Self], samples: Array) -> list[Outcome]:
        inners = [model.inner_ for model in models]
        if len({(type(each), each.standardizable, each.needs_centring) for each in inners}) != 1:
            return super().classify_together(models, samples)
        return inners[0].classify_together(inners, models[0].scale(samples))

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        return None if self.refits else self.inner_.leave_one_out(groups)

    def score(self, outcome: Outcome, positive: int) -> Array:
        return self.inner.score(outcome, positive)

    def posteriors(self, outcome: Outcome) -> Array | None:
        return self.inner.posteriors(outcome)

    def left_out(self) -> list[int]:
        return self.inner_.left_out()

    def unscale(self, rule: Quadratic | None) -> Quadratic | None:
        if rule is None or not self.inner.standardizable:
            return rule
        factor = self.factor_
        matrix = None if rule.matrix is None else rule.matrix * outer(factor, factor)
        centre = self.centre_ + rule.centre / factor
        return Quadratic(centre, rule.weights * factor, rule.constant, matrix)

    def quadratic(self) -> Quadratic | None:
        return self.unscale(self.inner_.quadratic())

    def discriminants(self) -> Quadratic | None:
        return self.unscale(self.inner_.discriminants())

    def describe(self) -> dict[str, Array]:
        numbers = self.inner_.describe()
        if not self.inner.standardizable:
            return numbers
        if "prototypes" in numbers:
            centre, factor = self.centre_[..., None, :], self.factor_[..., None, :]
            numbers["prototypes"] = centre + numbers["prototypes"] / factor
        return numbers | super().describe()
