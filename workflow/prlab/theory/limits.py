"""The limits of trained rules as the training sets of two Gaussian classes grow infinitely."""

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.theory.problem import Classes, solved, two_classes


def nearest_mean_limit(means: Array) -> Quadratic:
    return Quadratic(means.mean(axis=0), means[0] - means[1], np.zeros(()))


def fisher_limit(means: Array, covs: Array) -> Quadratic:
    """Fisher's rule for classes of equal size, where Sw becomes proportional to Σ1 + Σ2."""
    direction = solved(two_classes(means, covs).covs.sum(axis=0), means[0] - means[1])
    return Quadratic(means.mean(axis=0), direction, np.zeros(()))


def nearest_neighbour_limit(means: Array, covs: Array, priors: Array) -> float:
    """The error of 1-NN, ∫ 2·a·b/(a + b) dx with a = P1·p1 and b = P2·p2 (Cover and Hart, 1967).

    As 2ab/(a + b) = ∫ a^s·b^(1−s) / cosh(πt) dt along s = ½ + it, it is an integral of Chernoff's
    coefficient. The integrand is analytic within ½ of the axis, so the trapezoid rule
    converges quickly.
    """
    variances, gap = _second_class(two_classes(means, covs))
    step = 0.05
    t = np.arange(step / 2, 12, step)
    s = 0.5 + 1j * t[:, None]
    mixed = s * variances + (1 - s)
    exponents = s * (1 - s) * gap**2 / mixed + np.log(mixed) - s * np.log(variances)
    weights = priors[0] ** s[:, 0] * priors[1] ** (1 - s[:, 0])
    coefficient = weights * np.exp(-exponents.sum(axis=1) / 2)
    return float(2 * step * np.sum(coefficient.real / np.cosh(np.pi * t)))


def _second_class(classes: Classes) -> tuple[Array, Array]:
    """Its variances and its mean, on axes where it is uncorrelated and the first is N(0, I)."""
    means, covs, factors = classes
    gap = solved(factors[0], means[1] - means[0])
    if classes.share_covariance:
        return np.ones_like(gap), gap
    if classes.are_diagonal:
        return covs[1] / covs[0], gap
    axes, scales, _ = np.linalg.svd(np.linalg.solve(*factors))
    return scales**2, axes.T @ gap
