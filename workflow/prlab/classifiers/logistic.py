"""Logistic regression, and for more than two classes softmax regression."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.classifiers.one_set import OneSetClassifier, fitted
from prlab.errors import FitError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_number
from prlab.numerics.covariance import decorrelate
from prlab.numerics.decisions import softmax
from prlab.numerics.linear import difference, linear_support
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.redundancy import refuse_wide
from prlab.numerics.statistics import mean_and_scatter

MAX_NEWTON = 300  # weights. Newton's method solves for all of them at each step


@dataclass
class Logistic(OneSetClassifier, ProbabilisticClassifier):
    """The log-odds of the classes are linear in the features, and fitted by maximum likelihood."""

    penalty: float = 0.0  # λ, to take λ·|w|²/2 from the log-likelihood; scikit-learn's 1/C

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_number("penalty", options["penalty"], may_be_zero=True)

    @property
    def depends_on_scale(self) -> bool:
        return self.penalty > 0

    def train(self, groups: Groups) -> Self:
        from sklearn.linear_model import LogisticRegression

        samples, labels = self.rows_and_labels(groups)
        shifts, centre = self.prior_shifts(groups), samples.mean(axis=0)
        self.inputs_, self.basis_ = samples - centre, None
        if not self.penalty:
            self.basis_ = _whitening(groups, samples)
            self.inputs_ = self.inputs_ @ self.basis_.T
        is_small = self.inputs_.shape[1] * (len(groups) - 1) <= MAX_NEWTON
        solver = {"solver": "newton-cholesky", "tol": 1e-10} if is_small else {"tol": 1e-7}
        strength = 1 / self.penalty if self.penalty else np.inf
        model = LogisticRegression(C=strength, max_iter=100 if is_small else 2000, **solver)
        model = fitted(model, self.inputs_, labels)
        weights, constants = model.coef_, model.intercept_
        if len(groups) == 2:  # it gives only the second class's
            weights, constants = np.vstack([0 * weights, weights]), np.r_[0, constants]
        weights = weights if self.basis_ is None else weights @ self.basis_
        self.fit_ = Quadratic(centre, weights, constants)
        self.rules_ = self.fit_._replace(constant=constants + shifts)
        support = linear_support(self.fit_, samples)
        self.separated_ = np.array_equal(support.argmax(axis=0), labels)
        self.variances_ = softmax(support).prod(axis=0)
        return self

    def classify(self, samples: Array) -> Outcome:
        support = linear_support(self.rules_, samples)
        return Outcome(self.least_risk(support), support)

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic | None:
        rule = difference(self.rules_)
        return rule and rule._replace(constant=rule.constant + self.loss_shift())

    def discriminants(self) -> Quadratic:
        return self.rules_

    def left_out(self) -> list[int]:
        return [] if self.basis_ is None else np.flatnonzero(~self.basis_.any(axis=0)).tolist()

    def describe_fit(self) -> dict[str, Array]:
        """Where a plane parts the classes, the likelihood has no maximum: the weights only grow.

        `coefficients` are those of the second class's log-odds, with the intercept first.
        """
        found = {} if self.penalty else {"separated": np.array(self.separated_)}
        if len(self.classes_) > 2:
            return found
        centre, (_, weights), (_, constant), _ = self.fit_
        found["coefficients"] = np.r_[constant - weights @ centre, weights]
        if self.basis_ is not None and not self.separated_:
            found["coefficients_se"] = self._standard_errors(self.basis_)
        return found

    def _standard_errors(self, basis: Array) -> Array:
        """Wald's, from the inverse of the information matrix Σ p(1 − p)·zzᵀ."""
        z = np.c_[np.ones(len(self.inputs_)), self.inputs_]
        covariance = np.linalg.pinv(z.T * self.variances_ @ z, hermitian=True, rtol=1e-15)
        back = np.block([[1, -basis @ self.fit_.centre], [np.zeros((basis.shape[1], 1)), basis.T]])
        return np.sqrt(np.vecdot(back @ covariance, back))


def _whitening(groups: Groups, samples: Array) -> Array:
    """The (k, d) map to uncorrelated features of variance 1, without constants and copies.

    It leaves the maximum of the likelihood where it is, and makes it far easier to find.
    """
    refuse_wide(groups)
    covariance = decorrelate(mean_and_scatter(samples)[1] / len(samples))
    if np.isinf(covariance.variances).all():
        raise FitError("constant")
    basis = covariance.whitener()[np.isfinite(covariance.variances)]
    return np.where(np.isfinite(covariance.variances), basis, 0)
