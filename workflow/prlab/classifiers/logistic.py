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
MAX_PROGRAM = 2_000_000  # coefficients


@dataclass
class Logistic(OneSetClassifier, ProbabilisticClassifier):
    """The log-odds of the classes are linear in the features, and fitted by maximum likelihood."""

    penalty: float = 0.0  # λ, to take λ·|w|²/2 from the log-likelihood; scikit-learn's alpha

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
        solver, tol, steps = ("newton-cholesky", 1e-10, 100) if is_small else ("lbfgs", 1e-7, 2000)
        model = LogisticRegression(alpha=self.penalty, solver=solver, tol=tol, max_iter=steps)
        model = fitted(model, self.inputs_, labels)
        weights, constants = model.coef_, model.intercept_
        if len(groups) == 2:  # it gives only the second class's
            weights, constants = np.vstack([0 * weights, weights]), np.r_[0, constants]
        weights = weights if self.basis_ is None else weights @ self.basis_
        self.fit_ = Quadratic(centre, weights, constants)
        self.rules_ = self.fit_._replace(constant=constants + shifts)
        support = linear_support(self.fit_, samples)
        self.labels_, self.posteriors_ = labels, softmax(support)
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
        found = {} if self.penalty else {"separated": np.array(self._is_separated())}
        if len(self.classes_) > 2:
            return found
        centre, (_, weights), (_, constant), _ = self.fit_
        found["coefficients"] = np.r_[constant - weights @ centre, weights]
        if self.basis_ is not None and not found["separated"]:
            found["coefficients_se"] = self._standard_errors(self.basis_)
        return found

    def _is_separated(self) -> bool:
        """Whether some weights put no sample on the wrong side, and some on the right one. Only a
        fit that has driven a posterior to 0 needs the linear program that settles it."""
        from scipy.optimize import linprog

        (classes, count), labels = self.posteriors_.shape, self.labels_
        if np.array_equal(self.posteriors_.argmax(axis=0), labels):
            return True
        z = np.c_[self.inputs_, np.ones(count)]
        if self.posteriors_.min() > 1e-8 or z.size * classes**2 > MAX_PROGRAM:
            return False
        signs = np.eye(classes)[labels, None] - np.eye(classes)  # own class less each rival
        leads = np.einsum("nrc,nj->nrcj", signs, z).reshape(count * classes, -1)
        best = linprog(-leads.sum(axis=0), -leads, np.zeros(len(leads)), bounds=(-1, 1))
        return bool(best.success and best.fun < -1e-4)

    def _standard_errors(self, basis: Array) -> Array:
        """Wald's, from the inverse of the information matrix Σ p(1 − p)·zzᵀ."""
        z = np.c_[np.ones(len(self.inputs_)), self.inputs_]
        covariance = np.linalg.pinv(
            z.T * self.posteriors_.prod(axis=0) @ z, hermitian=True, rtol=1e-15
        )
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
