"""A mixture of Gaussians for each class, by scikit-learn's EM algorithm."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.classifiers.one_set import OneSetClassifier, fitted, scales
from prlab.errors import FitError
from prlab.external.seeds import seed_of_fit
from prlab.numerics.arrays import BLOCK, MAX_WHOLE, Array, Groups
from prlab.numerics.checks import check_choice, check_count
from prlab.numerics.redundancy import refuse_wide

Covariance = Literal["full", "shared", "diagonal", "spherical"]
KINDS = {"full": "full", "shared": "tied", "diagonal": "diag", "spherical": "spherical"}
COMPONENTS = (1, 2, 3, 4, 5)
# This share of each feature's variance is added to a component's, so that none shrinks to a point.
FLOOR = 1e-4
# EM stops when the mean log-likelihood gains less than this. Only the chosen fit is made fine.
ROUGH, FINE = 1e-3, 1e-6


@dataclass
class Mixture(OneSetClassifier, ProbabilisticClassifier):
    """The Bayes rule for class densities that are sums of Gaussians."""

    estimates_densities: ClassVar[bool] = True
    from_problem: ClassVar[tuple[str, ...]] = ("priors", "loss", "seed")

    # From a list, each class takes the number of least BIC. Default: 1 to 5.
    components: list[int] | int | None = None
    covariance: Covariance = "full"  # `shared` is one for all the components of a class
    restarts: int = 3  # EM starts so often from k-means, and the likeliest end is kept
    seed: int = 0

    keeps_covariances: ClassVar[bool] = True

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        if options["components"] is not None:
            for count in np.ravel(np.array(options["components"], object)).tolist() or [0]:
                check_count("components", count)
        check_choice("covariance", options["covariance"], Covariance)
        check_count("restarts", options["restarts"])

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if (count := min(sizes)) < max(self.counts[0], 2):
            name = str(self.classes_[np.argmin(sizes)])
            raise FitError("mixture", wanted=self.counts[0], name=name, count=count)

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 0.3 + training * features * 3e-5

    @property
    def counts(self) -> list[int]:
        given = COMPONENTS if self.components is None else self.components
        return sorted(set(np.ravel(given).tolist()))

    @property
    def depends_on_scale(self) -> bool:
        return self.covariance == "spherical"

    def train(self, groups: Groups) -> Self:
        samples, _ = self.rows_and_labels(groups)
        self.check_sizes([len(group) for group in groups], None)
        refuse_wide(groups)
        self.log_priors_ = np.log(self.prior_weights(groups))
        # EM runs on standardized features, so that its start and its floor are free of their units.
        self.centre_, self.scales_ = samples.mean(axis=0), scales(samples)
        if self.covariance == "spherical":
            self.scales_[:] = np.sqrt(np.mean(self.scales_**2))
        fits = [self._fit((group - self.centre_) / self.scales_) for group in groups]
        self.mixtures_, self.curves_, self.bic_ = zip(*fits, strict=True)
        return self

    def _fit(self, samples: Array) -> tuple[Any, Array, Array]:
        """One class's mixture, its mean log-likelihood at each step, and each number's BIC."""
        mixtures = [self._em(samples, count) for count in self.counts if count <= len(samples)]
        # A component on too few samples for its covariance has a likelihood without meaning.
        least = samples.shape[1] + 1 if self.covariance == "full" else 2
        bic = np.full(len(self.counts), np.nan)
        for i, mixture in enumerate(mixtures):
            if i == 0 or mixture.weights_.min() * len(samples) > least + 0.5:
                bic[i] = mixture.bic(samples)
        best = mixtures[chosen := np.nanargmin(bic)]
        curve = best.lower_bounds_
        fitted(best.set_params(warm_start=True, tol=FINE), samples)
        bic[chosen], units = best.bic(samples), np.log(self.scales_).sum()
        return best, np.r_[curve, best.lower_bounds_] - units, bic + 2 * len(samples) * units

    def _em(self, samples: Array, count: int) -> Any:
        from sklearn.mixture import GaussianMixture

        mixture = GaussianMixture(
            count,
            covariance_type=KINDS[self.covariance],
            tol=ROUGH,
            reg_covar=FLOOR,
            max_iter=300,
            n_init=self.restarts if count > 1 else 1,
            random_state=seed_of_fit(self.seed, samples),
        )
        return fitted(mixture, samples)

    def log_densities(self, samples: Array) -> Array:
        z = (samples - self.centre_) / self.scales_
        logs = [each.score_samples(z) if len(z) else np.empty(0) for each in self.mixtures_]
        return np.array(logs) - np.log(self.scales_).sum()

    def classify(self, samples: Array) -> Outcome:
        support = self.log_densities(samples) + self.log_priors_[:, None]
        return Outcome(self.least_risk(support), support)

    def describe_fit(self) -> dict[str, Array]:
        """Each name ends in the class's number. A covariance's adds the component's."""
        found: dict[str, Any] = (
            {"bic": self.bic_, "bic_components": self.counts} if self.counts[1:] else {}
        )
        shown = self.scales_[: BLOCK if len(self.scales_) > MAX_WHOLE else None]
        for c, mixture in enumerate(self.mixtures_, 1):
            order = np.argsort(mixture.means_[:, 0])
            found[f"components_{c}"] = len(order)
            found[f"mixing_{c}"] = mixture.weights_[order]
            found[f"means_{c}"] = mixture.means_[order] * self.scales_ + self.centre_
            for j, matrix in enumerate(self._covariances(mixture, len(shown))[order], 1):
                found[f"cov_{c}_{j}"] = matrix * np.outer(shown, shown)
            found[f"likelihood_curve_{c}"] = self.curves_[c - 1]
        return {name: np.asarray(value) for name, value in found.items()}

    def _covariances(self, mixture: Any, d: int) -> Array:
        """(components, d, d) for the first d features, from scikit-learn's short forms."""
        stored, count = mixture.covariances_, len(mixture.means_)
        if self.covariance in ("full", "shared"):
            return np.broadcast_to(stored[..., :d, :d], (count, d, d))
        return stored.reshape(count, 1, -1)[..., :d] * np.eye(d)
