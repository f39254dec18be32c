"""Rules that learn a linear discriminant gᵢ(x) = wᵢᵀx + wᵢ₀ for each class."""

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.fisher import decide
from prlab.numerics.arrays import Array
from prlab.numerics.decisions import TIE
from prlab.numerics.linear import difference, linear_support
from prlab.numerics.quadratic import Quadratic


class LinearMachine(Classifier):
    rules_: Quadratic  # `train` sets it, with the classes along the first axis

    def classify(self, samples: Array) -> Outcome:
        support = linear_support(self.rules_, samples)
        return decide(support, TIE * np.abs(support).max(axis=0))

    def joint_support(self, support: Array) -> Array:
        return support.max(axis=0)  # there are no odds to add up: the strongest rival counts

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic | None:
        return difference(self.rules_)

    def discriminants(self) -> Quadratic:
        return self.rules_
