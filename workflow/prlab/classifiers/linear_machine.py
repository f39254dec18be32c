"""Rules that learn a linear discriminant gᵢ(x) = wᵢᵀx + wᵢ₀ for each class."""

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.fisher import decide
from prlab.numerics.arrays import Array
from prlab.numerics.decisions import TIE, best_of_others
from prlab.numerics.linear import difference, linear_support
from prlab.numerics.quadratic import Quadratic

CURVE_POINTS = 500


class LinearMachine(Classifier):
    rules_: Quadratic  # `train` sets it, with the classes along the first axis

    def classify(self, samples: Array) -> Outcome:
        support = linear_support(self.rules_, samples)
        return decide(support, TIE * np.abs(support).max(axis=0))

    def rest_support(self, support: Array) -> Array:
        return best_of_others(support)  # there are no odds to add up: the strongest rival counts

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic | None:
        return difference(self.rules_)

    def discriminants(self) -> Quadratic:
        return self.rules_


def training_curves(criterion: Array, wrong: Array) -> dict[str, Array]:
    """From the values before the first step and after each. A long curve keeps the steps listed in
    `curve_steps`, among them that of the fewest mistakes."""
    steps = len(wrong) - 1
    spread = np.linspace(0, steps, min(steps + 1, CURVE_POINTS)).round().astype(int)
    at = np.union1d(spread, wrong.argmin())
    found = {"steps": np.array(steps), "converged": np.array(wrong[-1] == 0)}
    return found | {"curve_steps": at, "criterion_curve": criterion[at], "wrong_curve": wrong[at]}
