"""The Bayes rule from the true densities: no rule has a smaller risk."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from prlab.classifiers.base import Classifier, Outcome, ProbabilisticClassifier
from prlab.classifiers.gaussian import GaussianRule
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_numbers
from prlab.numerics.covariance import FactoredCovariance, decorrelate
from prlab.numerics.statistics import diagonal, outer
from prlab.settings.problem import Problem
from prlab.sources.base import LogDensities


@dataclass
class Optimal(GaussianRule):
    """It learns nothing from samples, so its priors default to equal."""

    learns: ClassVar[bool] = False
    needs_densities: ClassVar[bool] = True
    from_problem: ClassVar[tuple[str, ...]] = ("means", "covs", "priors", "loss")

    means: ArrayLike  # (classes, d); with one feature, a number for each class will do
    covs: ArrayLike  # (classes, d, d), likewise

    @classmethod
    def for_problem(cls, problem: Problem, options: dict[str, Any]) -> Classifier:
        if problem.gaussians is not None:
            return cls(*problem.gaussians, priors=problem.priors, loss=problem.loss)
        assert problem.log_densities is not None
        return KnownDensities(problem.log_densities, priors=problem.priors, loss=problem.loss)

    def train(self, groups: Groups) -> Self:
        classes, (*batch, _, d) = len(groups), groups[0].shape
        means, covs = as_numbers(self.means, "`means`"), as_numbers(self.covs, "`covs`")
        if d == 1:
            means, covs = means.reshape(-1, 1), covs.reshape(-1, 1, 1)
        if means.shape != (classes, d) or covs.shape != (classes, d, d):
            raise InputError(
                f"for {classes} classes and {d} features, `means` must have the shape "
                f"{classes, d} and `covs` {classes, d, d}"
            )
        sd = np.sqrt(np.abs(diagonal(covs)))
        if np.any(np.abs(covs - covs.mT) > 1e-9 * outer(sd, sd)):
            raise InputError("a matrix in `covs` is not symmetric")
        shared = np.all(covs == covs[0])
        axes, variances, _ = decorrelate(covs[0] if shared else covs)
        if np.any(np.isinf(variances) | (variances <= 0)):
            raise InputError("a matrix in `covs` is not positive definite")

        def repeated(each: Any) -> Array:
            """The same (classes, ...) values for every replicate."""
            return np.moveaxis(np.broadcast_to(each, (*batch, *each.shape)), len(batch), 0)

        covariance = (
            FactoredCovariance(axes, variances)
            if shared
            else FactoredCovariance(repeated(axes), repeated(variances))
        )
        return self.set_parameters(repeated(means), covariance, self.prior_weights(groups))

    def default_priors(self, groups: Groups) -> Array:
        return np.full(len(groups), 1 / len(groups))


@dataclass
class KnownDensities(ProbabilisticClassifier):
    """The same rule for classes that are not normal: gᵢ(x) = ln p(x | ωᵢ) + ln Pᵢ."""

    learns: ClassVar[bool] = False

    densities: LogDensities

    def train(self, groups: Groups) -> Self:
        self.log_priors_ = np.log(self.prior_weights(groups))
        return self

    def log_densities(self, samples: Array) -> Array:
        return self.densities(samples)

    def classify(self, samples: Array) -> Outcome:
        support = (self.log_densities(samples).T + self.log_priors_).T
        return Outcome(self.least_risk(support), support)
