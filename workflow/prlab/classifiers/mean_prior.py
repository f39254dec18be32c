"""Bayesian estimates of the classes' means (Duda, Hart and Stork, section 3.4)."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.checks import as_numbers
from prlab.numerics.statistics import Moments
from prlab.options import Vector, in_class_order
from prlab.sources.base import Gaussians

Matrix = list[Vector] | float  # a matrix, a list of variances, or one variance for all features


def normal_priors(mean: Any, cov: Any, classes: Array, features: int) -> Gaussians:
    """μ₀ and Σ₀ of each class, from the options `prior_mean` and `prior_cov`."""

    def by_class(key: str, given: Any) -> list[Array]:
        each = [given] * len(classes)
        if isinstance(given, Mapping):
            named = {str(name): value for name, value in given.items()}
            each = in_class_order(key, named, list(map(str, classes)))
        arrays = [as_numbers(value, f"`{key}`") for value in each]
        shapes = [(), (features,), (features, features)][: 2 if key == "prior_mean" else 3]
        if any(array.shape not in shapes for array in arrays):
            raise InputError(f"`{key}` should be one number, or fit the {features} feature(s)")
        return arrays

    means = [np.broadcast_to(each, features) for each in by_class("prior_mean", mean)]
    covs = np.array(
        [c if c.ndim == 2 else c * np.eye(features) for c in by_class("prior_cov", cov)]
    )
    if not np.allclose(covs, covs.mT) or np.linalg.eigvalsh(covs).min() <= 0:
        raise InputError("`prior_cov` must be symmetric and positive definite")
    return Gaussians(np.array(means), covs)


def posterior(prior: Gaussians, found: Moments, covariance: Array) -> Gaussians:
    """μₙ and Σₙ of each class. The samples' own covariance Σ is taken as known."""
    batch_axes = tuple(range(1, found.means.ndim - 1))
    mu0, sigma0 = (np.expand_dims(each, batch_axes) for each in prior)
    noise = covariance / found.per_class(found.counts)[..., None, None]  # Σ/n, of the sample mean
    gain = np.linalg.solve(sigma0 + noise, sigma0).mT  # Σ₀(Σ₀ + Σ/n)⁻¹
    spread = gain @ noise
    return Gaussians(mu0 + np.matvec(gain, found.means - mu0), (spread + spread.mT) / 2)
