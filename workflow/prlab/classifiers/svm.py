"""The support vector machine, by scikit-learn's libsvm."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from prlab.classifiers.base import Outcome
from prlab.classifiers.one_set import OneSetClassifier, fitted
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice, check_count, check_number
from prlab.numerics.decisions import best_of_others
from prlab.numerics.quadratic import Quadratic

Kernel = Literal["rbf", "linear", "poly"]
# libsvm's iterations. Features of very different sizes can otherwise keep it busy for hours.
MAX_ITERATIONS = 10_000_000


@dataclass
class SVM(OneSetClassifier):
    """The widest margin between two classes. For more, every pair has a machine, and these vote."""

    kernel: Kernel = "rbf"
    C: float = 1.0  # the price of a sample on the wrong side of its margin
    gamma: float | None = None  # default: 1 / (features × the variance of all values)
    degree: int = 3  # of `poly`, which is (γ·xᵀx′ + 1)^degree

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_choice("kernel", options["kernel"], Kernel)
        check_number("C", options["C"])
        check_count("degree", options["degree"])
        if options["gamma"] is not None:
            check_number("gamma", options["gamma"])

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 2e-3 + (training + rows) * training * (1 + features / 20) * 1e-8

    def train(self, groups: Groups) -> Self:
        from sklearn.svm import SVC

        samples, labels = self.rows_and_labels(groups)
        spread = samples.shape[1] * samples.var()
        self.gamma_ = self.gamma or (1 / spread if spread else 1.0)
        # Centring changes no linear rule, and spares libsvm's single precision large numbers.
        self.centre_ = samples.mean(axis=0) * (self.kernel == "linear")
        options = {"kernel": self.kernel, "C": self.C, "degree": self.degree, "gamma": self.gamma_}
        machine = SVC(**options, coef0=1, max_iter=MAX_ITERATIONS)
        self.machine_ = fitted(machine, samples - self.centre_, labels)
        return self

    def classify(self, samples: Array) -> Outcome:
        if not len(samples):
            return Outcome(np.empty(0, np.int16), np.empty((len(self.classes_), 0)))
        scores = self.machine_.decision_function(samples - self.centre_).T
        if scores.ndim == 1:
            return Outcome((scores >= 0).astype(np.int16), np.stack([0 * scores, scores]))
        # Each is the class's votes, plus less than a third for how clear they were.
        return Outcome(scores.round().argmax(axis=0).astype(np.int16), scores)

    def rest_support(self, support: Array) -> Array:
        return best_of_others(support)

    @property
    def is_quadratic(self) -> bool:
        return self.kernel == "linear"

    def quadratic(self) -> Quadratic | None:
        if not self.is_quadratic or len(self.classes_) > 2:
            return None
        weights, constant = -self.machine_.coef_[0], -self.machine_.intercept_[0]
        return Quadratic(self.centre_, weights, np.asarray(constant))

    def describe_fit(self) -> dict[str, Array]:
        """The training samples are numbered class by class, from 1."""
        machine = self.machine_
        found = {"support_vectors": len(machine.support_), "converged": machine.fit_status_ == 0}
        found["support_rows"] = machine.support_ + 1
        if len(self.classes_) == 2:
            found["multipliers"] = np.abs(machine.dual_coef_[0])
        if self.kernel != "linear":
            found["gamma_used"] = self.gamma_
        elif len(self.classes_) == 2 and machine.coef_.any():
            found["margin_width"] = 2 / np.linalg.norm(machine.coef_)
        return {name: np.asarray(value) for name, value in found.items()}
