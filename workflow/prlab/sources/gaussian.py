"""Samples of classes that are normally distributed, or mixtures of normal distributions."""

from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.options import Limits, Positive, option
from prlab.sources.base import MAX_CLASSES, Gaussians, LogDensities, ScriptStep, Stream, under_key
from prlab.sources.generated import (
    PRIORS,
    SPLITS,
    Generated,
    Priors,
    check_features,
    listed_priors,
    numbered_features,
)
from prlab.sources.mixtures import WEIGHT, chosen_parts, mixed_log_density, mixture_weights
from prlab.sources.normal import Cov, Mean, Normal, normal
from prlab.sources.streams import DrawShape, standard_draws, uniforms

MEAN = "A list; a number for all features; or a series, as in {first: 1, power: -0.5}."


class NormalMixture(NamedTuple):
    weights: list[float]
    parts: list[Normal]

    def shaped(self, normals: Array, chances: Array) -> Array:
        """From (..., d, m) standard normal draws, and (..., m) uniform ones to pick the parts."""
        chosen, samples = chosen_parts(self.weights, chances)[..., None, :], np.empty_like(normals)
        for k, part in enumerate(self.parts):
            np.copyto(samples, part.shaped(normals), where=chosen == k)
        return samples

    def log_density(self, samples: Array) -> Array:
        return mixed_log_density(self.weights, [part.log_density(samples) for part in self.parts])


@dataclass
class GaussianPart:
    """One component of a mixture."""

    mean: Mean = option(MEAN)
    cov: Cov | None = option("Default: the class's.", None)
    weight: Positive | None = option(WEIGHT, None)


@dataclass
class GaussianClass:
    """One class's mean and covariance, or the components of its mixture."""

    mean: Mean | None = option(MEAN, None)
    cov: Cov = option("A matrix, a list or series of variances, or one for all features.", 1.0)
    mixture: Annotated[list[GaussianPart], Limits(min_length=1)] | None = None

    def __post_init__(self) -> None:
        if (self.mean is None) == (self.mixture is None):
            raise InputError("needs either a `mean` or a `mixture`")
        self._known: dict[int | None, Normal | NormalMixture] = {}

    def distribution(self, features: int | None) -> Normal | NormalMixture:
        """The points of a sweep share their classes, which are checked once."""
        if features not in self._known:
            self._known[features] = self._checked(features)
        return self._known[features]

    def _checked(self, features: int | None) -> Normal | NormalMixture:
        if self.mean is not None:
            return normal(self.mean, self.cov, features)
        given, parts = self.mixture or [], []
        for number, part in enumerate(given, 1):
            with under_key(f"mixture.{number}"):
                cov = self.cov if part.cov is None else part.cov
                parts.append(normal(part.mean, cov, features))
        weights = mixture_weights([part.weight for part in given])
        return NormalMixture(weights, parts) if parts[1:] else parts[0]


@dataclass
class Gaussian(Generated):
    """Classes that are normally distributed, or mixtures of normal distributions."""

    default_classifiers: ClassVar[tuple[str, ...]] = ("fisher", "bayes", "optimal")

    classes: Annotated[dict[str, GaussianClass], Limits(min_length=1, max_length=MAX_CLASSES)]
    features: int | None = option("Their number. Means and covariances are fitted to it.", None)
    priors: Priors | None = option(PRIORS, None)

    def __post_init__(self) -> None:
        """Each class gives way to its distribution, so that all its spellings compare equal."""
        check_features(self.features)
        found: dict[str, Any] = {}
        for name, each in self.classes.items():
            with under_key(f"classes.{name}"):
                found[name] = each.distribution(self.features)
        widths = {len(part.mean): name for name, own in found.items() for part in _parts(own)}
        if len(widths) > 1:
            listed = ", ".join(f"{width} in '{name}'" for width, name in widths.items())
            raise InputError(
                f"classes: the means differ in their number of entries: {listed}. Set `features` "
                "to repeat a single number, and to fill a shorter list with 0"
            )
        self.classes, (self.features,) = found, widths
        self.priors = listed_priors(self.priors, list(found))
        self.plan(list(found), numbered_features(self.features), self.priors)

    @property
    def distributions(self) -> list[Any]:
        """Each class's `Normal` or `NormalMixture`."""
        return list(self.classes.values())

    @property
    def has_mixtures(self) -> bool:
        return any(isinstance(each, NormalMixture) for each in self.distributions)

    def draw(self, stream: Stream, needs: tuple[DrawShape, ...], replicates: range) -> list[Array]:
        drawn, distributions = [], self.distributions
        for need, normals in zip(needs, standard_draws(stream, needs, replicates), strict=True):
            if isinstance(own := distributions[need.group], Normal):
                drawn.append(own.shaped(normals).mT)
                continue
            chances = uniforms(stream.seed, f"{need.role}_parts", need.group, need.rows, replicates)
            drawn.append(own.shaped(normals, chances).mT)
        return drawn

    def gaussians(self) -> Gaussians | None:
        if self.has_mixtures:
            return None
        means = np.array([each.mean for each in self.distributions])
        covs = np.zeros((*means.shape, means.shape[1]))
        for matrix, each in zip(covs, self.distributions, strict=True):
            matrix[np.diag_indices(len(matrix)) if each.is_diagonal else ...] = each.cov
        return Gaussians(means, covs)

    def log_densities(self) -> LogDensities:
        return self._log_densities

    def _log_densities(self, samples: Array) -> Array:
        return np.array([each.log_density(samples) for each in self.distributions])

    def matlab_draws(self) -> list[ScriptStep]:
        """Scripts pick components and classes in too many ways to replay one."""
        if self.has_mixtures or self.design.random:
            return []
        return [(split, c) for split in SPLITS for c in range(len(self.classes))]


def _parts(distribution: Normal | NormalMixture) -> list[Normal]:
    return [distribution] if isinstance(distribution, Normal) else distribution.parts
