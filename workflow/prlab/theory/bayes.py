"""The Bayes rule of two Gaussian classes: its errors, its risk and the bounds on its error."""

import math

import numpy as np
from numpy.typing import ArrayLike

from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.theory.form import Form
from prlab.theory.problem import Classes, loss_matrix, solved, two_classes, two_priors
from prlab.theory.rules import class_errors


def bayes_rule(
    means: ArrayLike,
    covs: ArrayLike,
    priors: ArrayLike | None = None,
    loss: ArrayLike | None = None,
) -> Quadratic:
    """The rule of least risk: g = ln p₁/p₂ + ln P₁(λ₁₂ − λ₁₁) − ln P₂(λ₂₁ − λ₂₂)."""
    classes = two_classes(means, covs)
    means, covs, _ = classes
    sign, offset = _threshold(two_priors(priors), loss_matrix(loss))
    if classes.share_covariance:
        centre, matrix = means.mean(0), None
    else:
        # Centre the rule where the product of the densities peaks. That is close to the narrower
        # class, where rounding errors would matter most.
        pull = solved(covs.sum(0), means[1] - means[0])
        # Σ₂⁻¹ − Σ₁⁻¹ = Σ₂⁻¹(Σ₁ − Σ₂)Σ₁⁻¹, which stays accurate when Σ₁ and Σ₂ are close.
        difference = solved(covs[1], solved(covs[0], covs[0] - covs[1]).T)
        if classes.are_diagonal:
            centre, difference = means[0] + covs[0] * pull, np.diag(difference)
        else:
            centre = means[0] + covs[0] @ pull
        matrix = sign * (difference + difference.T) / 4
        offset += sign * _log_volume_ratio(_whitened_by_other(classes)[0])
    slopes = np.array(list(map(solved, covs, means - centre)))
    distances = (slopes * (means - centre)).sum(-1)
    constant = sign * (distances[1] - distances[0]) / 2 + offset
    return Quadratic(centre, sign * (slopes[0] - slopes[1]), np.asarray(constant), matrix)


def bayes_class_errors(
    means: ArrayLike,
    covs: ArrayLike,
    priors: ArrayLike | None = None,
    loss: ArrayLike | None = None,
) -> Array:
    """The share of each class that the rule of least risk gets wrong."""
    sign, offset = _threshold(two_priors(priors), loss_matrix(loss))
    return class_errors(_log_ratio(two_classes(means, covs)).times(sign).plus(offset))


def bayes_error(means: ArrayLike, covs: ArrayLike, priors: ArrayLike | None = None) -> float:
    """The least error that any rule can have. The priors are equal unless given."""
    return float(two_priors(priors) @ bayes_class_errors(means, covs, priors))


def bayes_risk(
    means: ArrayLike, covs: ArrayLike, priors: ArrayLike | None, loss: ArrayLike | None
) -> float:
    """The least expected loss. A row of `loss` is a true class, and a column a decision."""
    first, second = bayes_class_errors(means, covs, priors, loss)
    decisions = np.array([[1 - first, first], [second, 1 - second]])
    return float(two_priors(priors) @ (decisions * loss_matrix(loss)).sum(-1))


def bhattacharyya_bound(
    means: ArrayLike, covs: ArrayLike, priors: ArrayLike | None = None
) -> float:
    """The bound √(P₁P₂) ∫ √(p₁p₂) on the Bayes error."""
    return _bound(_log_ratio(two_classes(means, covs)), two_priors(priors), 0.5)


def chernoff_bound(
    means: ArrayLike, covs: ArrayLike, priors: ArrayLike | None = None
) -> tuple[float, float]:
    """The least of the bounds ∫ (P₁p₁)ˢ (P₂p₂)¹⁻ˢ for s from 0 to 1, and its s."""
    ratio, shares = _log_ratio(two_classes(means, covs)), two_priors(priors)
    if not shares.all():
        return 0.0, 0.5
    # Bisect on the slope of the bound's logarithm, which is convex. That slope is the mean of the
    # log-odds under the density tilted by s.
    log_odds = ratio.pick(1).plus(math.log(shares[0]) - math.log(shares[1]))
    s = 0.5
    for halving in range(2, 50):
        s -= float(np.sign(log_odds.tilted(np.asarray(s)).mean())) / 2**halving
    return _bound(ratio, shares, s), round(s, 13)


def _bound(ratio: Form, priors: Array, s: float) -> float:
    # ∫ p₁ˢp₂¹⁻ˢ is the mean of (p₁/p₂)ˢ over the second class, or of (p₁/p₂)ˢ⁻¹ over the first.
    # The smaller power keeps away from the cumulant function's singularity.
    over, power = (1, s) if s <= 0.5 else (0, s - 1)
    overlap = math.exp(ratio.pick(over).cumulant(np.asarray(power)))
    return float(priors[0] ** s * priors[1] ** (1 - s) * overlap)


def _threshold(priors: Array, loss: Array) -> tuple[float, float]:
    """The rule of least risk as sign·ln p₁/p₂ + offset > 0."""
    first = priors[0] * (loss[0, 1] - loss[0, 0])  # what a mistake on each class costs
    second = priors[1] * (loss[1, 0] - loss[1, 1])
    if min(first, second) <= 0 <= max(first, second):  # One decision is best everywhere.
        return 0.0, 1.0 if first >= second else -1.0
    sign = math.copysign(1, first)  # negative if mistakes are rewarded
    return sign, sign * (math.log(abs(first)) - math.log(abs(second)))


def _log_ratio(classes: Classes) -> Form:
    """ln p₁(x)/p₂(x), with x from each class in turn."""
    excess, gaps = _whitened_by_other(classes)
    # x = gaps + √(1 + excess)·z, in coordinates where the other class is standard.
    own_over_other = Form(
        excess / 2, gaps * np.sqrt(np.maximum(1 + excess, 0)), (gaps**2).sum(-1) / 2
    )
    return own_over_other.times(np.array([1.0, -1.0])).plus(_log_volume_ratio(excess))


def _whitened_by_other(classes: Classes) -> tuple[Array, Array]:
    """Each class's variances minus 1, and its mean, on axes where the other class is N(0, I)."""
    means, covs, factors = classes
    if classes.are_diagonal:
        return (covs - covs[::-1]) / covs[::-1], (means - means[::-1]) / factors[::-1]
    if classes.share_covariance:
        gap = solved(factors[0], means[0] - means[1])
        return np.zeros_like(means), np.array([gap, -gap])
    whiten = np.linalg.inv(factors[::-1])
    excess, axes = np.linalg.eigh(whiten @ (covs - covs[::-1]) @ whiten.mT)
    return excess, np.matvec(axes.mT @ whiten, means - means[::-1])


def _log_volume_ratio(excess: Array) -> float:
    """½ ln |Σ₂|/|Σ₁|. Each axis uses the variance ratio that is above 1, which is accurate."""
    first, second = np.log1p(np.maximum(excess, 0)).sum(-1)
    return (second - first) / 2
