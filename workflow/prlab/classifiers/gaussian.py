"""The Bayes rule for Gaussian classes, whether their parameters are estimated or known."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.numerics.arrays import BLOCK, MAX_WHOLE, Array
from prlab.numerics.covariance import FactoredCovariance, times
from prlab.numerics.linear import (
    difference,
    linear_discriminants,
    linear_support,
    median_of_means,
    tiled_support,
)
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.statistics import Replicates, deviations


@dataclass(kw_only=True)
class GaussianRule(ProbabilisticClassifier):
    """gᵢ(x) = −½(x − mᵢ)ᵀΣᵢ⁻¹(x − mᵢ) − ½ ln|Σᵢ| + ln Pᵢ (Duda, Hart and Stork, section 2.6)."""

    estimates_densities: ClassVar[bool] = True
    keeps_covariances: ClassVar[bool] = True

    def set_parameters(self, means: Array, covariance: FactoredCovariance, priors: Array) -> Self:
        """Take (classes, ..., d) means, and a covariance for each class or one for all."""
        self.means_, self.covariance_ = means, covariance
        self.shared_ = covariance.variances.ndim < means.ndim
        # The terms of gᵢ that are free of x.
        self.levels_ = np.log(priors).reshape(-1, *[1] * (means.ndim - 2))
        if not self.shared_:
            self.levels_ = self.levels_ - covariance.log_determinant() / 2
        return self

    def classify(self, samples: Array) -> Outcome:
        if self.shared_:
            support = linear_support(self.linear_rules(median_of_means(self.means_)), samples)
        else:
            support = self.quadratic_support(samples)
        return Outcome(self.least_risk(support), support)

    def linear_rules(self, centre: Array) -> Quadratic:
        rules = linear_discriminants(self.means_, self.covariance_, centre)
        return rules._replace(constant=rules.constant + self.levels_)

    def quadratic_support(self, samples: Array) -> Array:
        slopes = -0.5 / self.covariance_.variances[..., None, :]

        def fill(values: Array, tile: Array, some: Replicates) -> None:
            tile = np.ascontiguousarray(tile.mT).mT
            for c, mean in enumerate(self.means_):
                z = self.covariance_.part(c, some).transform(deviations(tile, mean[some]))
                row = times(slopes[c, some], np.square(z, out=z), out=values[..., c : c + 1, :])
                row += self.levels_[c, some][..., None, None]

        return tiled_support(fill, self.levels_.shape, samples)

    def distances(self, samples: Array) -> Array:
        """Mahalanobis's: √((x − mᵢ)ᵀΣᵢ⁻¹(x − mᵢ))."""
        found = []
        for c, mean in enumerate(self.means_):
            own = self.covariance_ if self.shared_ else self.covariance_.part(c)
            z = own.transform(deviations(samples, mean))
            found.append(np.sqrt(np.sum(z**2 / own.variances[..., None], axis=-2)))
        return np.array(found)

    def log_densities(self, samples: Array) -> Array:
        features = np.isfinite(self.covariance_.variances).sum(axis=-1)
        volume = self.covariance_.log_determinant() + features * np.log(2 * np.pi)
        return -(self.distances(samples) ** 2 + volume[..., None]) / 2

    def discriminants(self) -> Quadratic:
        means = self.means_
        if self.shared_:
            return self.linear_rules(np.zeros_like(means[0]))
        matrices = -self.covariance_.precision() / 2
        return Quadratic(means, np.zeros_like(means), self.levels_, matrices)

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        """With many features, a quadratic rule gives only the leading block of each matrix. The
        whole ones would cost d² each, even where the covariances are diagonal."""
        means = self.means_
        if self.shared_ or means.shape[-1] <= MAX_WHOLE:
            return super().describe(steps)
        if steps.maps:
            return {}
        weights = self.covariance_.solve(means)
        bias = self.levels_ - np.vecdot(weights, means) / 2
        units = np.eye(BLOCK, means.shape[-1])
        blocks = np.stack([self.covariance_.solve(u)[..., :BLOCK] / -2 for u in units], axis=-2)
        if len(means) == 2:
            gaps = {"quadratic": blocks[0] - blocks[1], "weights": weights[0] - weights[1]}
            return gaps | {"bias": bias[0] - bias[1] + self.loss_shift()}
        each = {f"quadratic_{c}": block for c, block in enumerate(blocks, 1)}
        return each | {"weights": np.moveaxis(weights, 0, -2), "bias": np.moveaxis(bias, 0, -1)}

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic | None:
        if len(self.means_) != 2:
            return None
        rule = difference(self.linear_rules(median_of_means(self.means_)))
        assert rule is not None
        matrices = self.discriminants().matrix
        matrix = None if matrices is None else matrices[0] - matrices[1]
        return rule._replace(constant=rule.constant + self.loss_shift(), matrix=matrix)
