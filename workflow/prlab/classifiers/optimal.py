"""The Bayes rule from the true parameters: no rule has a smaller risk."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from prlab.classifiers.gaussian import GaussianRule
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_numbers
from prlab.numerics.covariance import FactoredCovariance, decorrelate
from prlab.numerics.statistics import diagonal, outer


@dataclass
class Optimal(GaussianRule):
    """It learns nothing from samples, so its priors default to equal."""

    learns: ClassVar[bool] = False

    means: ArrayLike  # (classes, d); with one feature, a number for each class will do
    covs: ArrayLike  # (classes, d, d), likewise

    @property
    def standardizable(self) -> bool:
        return False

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
