"""The Bayes rule for Gaussians that are fitted to the training samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.gaussian import GaussianRule
from prlab.classifiers.mean_prior import Matrix, normal_priors, posterior
from prlab.classifiers.naive_bayes import NaiveBayes
from prlab.classifiers.refit import retrain_unreliable
from prlab.errors import FitError, InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice, check_number, check_share
from prlab.numerics.covariance import (
    FactoredCovariance,
    decorrelate,
    principal_axes,
    shrink,
    without,
)
from prlab.numerics.downdate import downdate
from prlab.numerics.redundancy import (
    MAX_FEATURES,
    constants_and_copies,
    listed,
    lone_rows,
    refuse_empty,
    refuse_wide,
    within_class_scatter,
)
from prlab.numerics.statistics import diagonal, moments
from prlab.options import Vector
from prlab.settings.problem import Problem

MAX_DESCRIBED = 20  # features, up to which rules.csv has the covariance matrices
Covariance = Literal[
    "full", "shared", "diagonal", "spherical", "shared_diagonal", "shared_spherical"
]


@dataclass(kw_only=True)
class Bayes(GaussianRule):
    """A Gaussian for each class, by maximum likelihood, and the decision of least risk."""

    covariance: Covariance = "full"  # a `shared` kind is one for all classes
    unbiased: bool = False  # divide a scatter by n − 1 (shared: n − classes), not by n
    pooling: float = 0.0  # from 0 to 1: how far to move toward the shared covariance
    shrinkage: float = 0.0  # from 0 to 1: how far to move toward (trace/d)·I
    # A normal prior on each class's mean: one for all classes, or one for each by its name.
    prior_mean: dict[str, Vector] | Vector | None = None
    prior_cov: dict[str, Matrix] | Matrix | None = None
    smoothing: float = 1.0  # added to each count of a category; 1 is Laplace's correction

    @classmethod
    def for_problem(cls, problem: Problem, options: dict[str, Any]) -> Classifier:
        rule = super().for_problem(problem, options)
        if not (problem.categories and rule.covariance == "diagonal"):
            return rule
        levels = {j: len(values) for j, values in problem.categories.items()}
        return NaiveBayes(rule, levels, rule.smoothing, priors=problem.priors, loss=problem.loss)

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_choice("covariance", options["covariance"], Covariance)
        if not isinstance(unbiased := options["unbiased"], bool | np.bool_):
            raise InputError(f"`unbiased` must be true or false, not {unbiased!r}")
        check_share("pooling", options["pooling"])
        check_share("shrinkage", options["shrinkage"])
        check_number("smoothing", options["smoothing"], may_be_zero=True)
        if (options["prior_mean"] is None) != (options["prior_cov"] is None):
            raise InputError("a prior on the means needs both `prior_mean` and `prior_cov`")

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if self.prior_mean is not None and features is not None:
            normal_priors(self.prior_mean, self.prior_cov, self.classes_, features)

    @property
    def effective_shrinkage(self) -> float:
        """The shrinkage in force: a spherical covariance is a diagonal one, fully shrunk."""
        return 1.0 if self.covariance.endswith("spherical") else self.shrinkage

    @property
    def is_shared(self) -> bool:
        return self.covariance.startswith("shared")

    @property
    def correlated(self) -> bool:
        return self.covariance in ("full", "shared")

    @property
    def depends_on_scale(self) -> bool:
        return self.effective_shrinkage > 0  # so a prior stays in the features' own units

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        refuse_empty(groups, self.classes_)
        if self.correlated or self.prior_mean is not None:
            refuse_wide(groups)
        priors = self.prior_weights(groups)
        self.moments_ = found = moments(groups, matrix=self.correlated)
        if self.correlated and self.effective_shrinkage == 0:
            self.scatter_, singular = self.plain_scatter()
        else:
            self.idle_ = constants_and_copies(groups, found)
            self.scatter_, singular = self.shrunk_scatter()
        self.refuse(singular)
        means, covariance = found.means, self.scatter_.divided_by(self.divisors())
        if self.prior_mean is not None:
            prior = normal_priors(self.prior_mean, self.prior_cov, self.classes_, means.shape[-1])
            self.posterior_ = means, spread = posterior(prior, found, covariance.matrix())
            # The predictive density: what is still unknown of the mean adds to the covariance.
            covariance = decorrelate(covariance.matrix() + spread)
        return self.set_parameters(means, covariance, priors)

    def pooled(self, each: Array) -> Array:
        """Friedman's (1 − λ)·own + λ·total, of the classes' scatters or of their counts."""
        if self.is_shared:
            return np.asarray(sum(each))
        return (1 - self.pooling) * each + self.pooling * sum(each) if self.pooling else each

    def divisors(self) -> Array:
        counts = self.pooled(self.moments_.counts - self.unbiased)
        return counts if self.is_shared else self.moments_.per_class(counts)[..., None]

    def matrices(self) -> Array:
        """The scatter matrix of each class, or the shared one. Uncorrelated, only diagonals."""
        return self.pooled(self.moments_.scatters)

    def plain_scatter(self) -> tuple[FactoredCovariance, Array]:
        """The scatter without the features that follow from others, and where it is singular."""
        sw, singular = within_class_scatter(self.moments_)
        self.idle_ = np.isinf(sw.variances)
        if self.is_shared:
            return sw, singular
        scatter = decorrelate(without(self.matrices(), self.idle_))
        return scatter, singular | self.is_singular(scatter)

    def shrunk_scatter(self) -> tuple[FactoredCovariance, Array]:
        """(1 − λ)·S + λ·(tr S / d)·I, or its diagonal, and where it is singular."""
        if self.correlated:
            matrix = without(self.matrices(), self.idle_)
            sizes = shrink(np.where(self.idle_, np.inf, diagonal(matrix)), self.effective_shrinkage)
            matrix, j = (1 - self.effective_shrinkage) * matrix, np.arange(sizes.shape[-1])
            matrix[..., j, j] = np.where(self.idle_, 0, sizes)
            scatter = decorrelate(matrix)
        else:
            sizes = shrink(np.where(self.idle_, np.inf, self.matrices()), self.effective_shrinkage)
            scatter = FactoredCovariance(None, np.where(sizes > 0, sizes, np.inf))
        return scatter, self.is_singular(scatter)

    def is_singular(self, scatter: FactoredCovariance) -> Array:
        flat = np.isinf(scatter.variances)
        return np.asarray((flat & ~self.idle_).any(axis=-1) | flat.all(axis=-1))

    def refuse(self, singular: Array) -> None:
        if not singular.any():
            return
        shared = self.is_shared
        failed = singular if shared else singular.any(axis=0)
        scatters, counts = self.moments_.scatters, self.moments_.counts
        if not self.moments_.total_squares[failed].any():
            raise FitError("constant", failed)
        c = np.argwhere(singular)[0, 0] if not shared else None
        count = counts.sum() if c is None else counts[c]
        varies = (scatters[:, failed] if c is None else scatters[c][singular[c]]).any()
        remedy = "raise_shrinkage" if self.shrinkage else "set_shrinkage"
        values = {"count": int(count), "features": scatters.shape[-1]}
        values["part"] = FitError(remedy if varies else "more_samples")
        if c is None:
            raise FitError("shared", failed, **values)
        raise FitError("own", failed, name=str(self.classes_[c]), **values)

    def describe_fit(self) -> dict[str, Array]:
        found = {}
        if self.means_.shape[-1] <= MAX_DESCRIBED:
            matrix = self.scatter_.divided_by(self.divisors()).matrix()
            each = [matrix] * len(self.means_) if self.is_shared else matrix
            found = {f"covariance_{c}": own for c, own in enumerate(each, 1)}
        if self.prior_mean is not None:
            means, spreads = self.posterior_
            found["posterior_means"] = np.moveaxis(means, 0, -2)
            found |= {f"posterior_cov_{c}": spread for c, spread in enumerate(spreads, 1)}
        return found

    def left_out(self) -> list[int]:
        return listed(self.idle_)

    @property
    def has_shortcut(self) -> bool:
        return self.prior_mean is None and (self.is_shared or not self.pooling)

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        if not self.has_shortcut or groups[0].shape[-1] > MAX_FEATURES:
            return None  # `lone_rows` looks at every pair of features
        # Downdates start from the scatter before shrinkage, along axes that shrinkage keeps.
        scatter = self.scatter_
        if not self.correlated:
            scatter = FactoredCovariance(None, np.where(self.idle_, np.inf, self.matrices()))
        elif self.effective_shrinkage > 0:
            scatter = principal_axes(self.matrices(), self.idle_)
        found = [self.held_out(groups, c, scatter) for c in range(len(groups))]
        outcomes = [Outcome(self.least_risk(support), support) for support, _ in found]
        marks = [unreliable for _, unreliable in found]
        if scatter is not self.scatter_:
            marks = [a | b for a, b in zip(marks, lone_rows(groups, self.idle_), strict=True)]
        return retrain_unreliable(self, groups, outcomes, marks)

    def held_out(self, groups: Groups, c: int, scatter: FactoredCovariance) -> tuple[Array, Array]:
        """The support of class c's samples, each without itself, and the rows to refit instead."""
        group, means, n = groups[c], self.means_, self.moments_.counts[c]
        if self.shared_:
            distances, _, unreliable = downdate(group, means, c, scatter, self.effective_shrinkage)
            support = self.levels_[..., None] - (self.divisors() - 1) / 2 * distances
        else:  # the other classes do not change
            own = downdate(group, means[c : c + 1], 0, scatter.part(c), self.effective_shrinkage)
            divisor, features = max(n - 1 - self.unbiased, 1), np.sum(~self.idle_, axis=-1)
            log_determinant = own.log_determinant - np.log(divisor) * features[..., None]
            support, unreliable = self.quadratic_support(group), own.unreliable
            prior = self.prior_weights(groups)[c]
            support[c] = np.log(prior) - (divisor * own.distances[0] + log_determinant) / 2
        if self.priors is None:
            support[c] += np.log(max(n - 1, 1) / n)  # its class's share is smaller by one sample
        return support, unreliable
