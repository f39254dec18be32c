"""Any class with `fit` and `transform`, behind prlab's interface."""

import inspect
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from prlab.errors import CodeError, FitError
from prlab.external.estimator import Estimator, Factory, as_rows
from prlab.external.loading import scikit_learn_bases
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import MAX_VALUE
from prlab.numerics.linear_map import LinearMap
from prlab.steps.base import Step

# scikit-learn's transformers whose output is a linear function of the features.
LINEAR = {
    "BaseRandomProjection",
    "FactorAnalysis",
    "FastICA",
    "LinearDiscriminantAnalysis",
    "MaxAbsScaler",
    "MinMaxScaler",
    "NeighborhoodComponentsAnalysis",
    "RobustScaler",
    "SelectorMixin",
    "StandardScaler",
    "TruncatedSVD",
    "_BasePCA",
}
MAX_PROBED = 4_000  # features: the map is found as a whole matrix


@dataclass
class ExternalStep(Step):
    make: Factory
    seed: int = 0

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 0.005 + (training + rows) * 1e-5

    @property
    def takes_batches(self) -> bool:
        return False

    def train(self, groups: Groups) -> Self:
        self.train_and_apply(groups)
        return self

    def train_and_apply(self, groups: Groups) -> Groups:
        """By `fit_transform` where there is one, as in scikit-learn's Pipeline."""
        self.estimator_ = fit = Estimator(self.make, self.seed, groups, self.classes_)
        takes_labels = len(inspect.signature(fit.object.fit).parameters) > 1
        labels = [fit.targets] if takes_labels else []
        if fit.has("fit_transform"):
            given = fit.call("fit_transform", fit.samples, *labels)
            features = as_rows(given, len(fit.samples), fit.name, "fit_transform")
            changed = self._finite("fit_transform", features)
        else:
            fit.call("fit", fit.samples, *labels)
            changed = self.apply(fit.samples)
        return np.split(changed, np.cumsum([len(group) for group in groups])[:-1])

    def apply(self, samples: Array) -> Array:
        return self._finite("transform", self.estimator_.numbers("transform", samples))

    def _finite(self, function: str, features: Array) -> Array:
        if np.abs(features).max() >= MAX_VALUE:
            raise FitError("not_finite", name=f"{self.estimator_.name}.{function}")
        return features

    @property
    def is_linear(self) -> bool:
        """True of scikit-learn's linear transformers, and of a class that sets `is_linear`."""
        if hasattr(self, "estimator_") and self.estimator_.samples.shape[1] > MAX_PROBED:
            return False
        step = self.make(0)
        if not type(step).__module__.startswith("sklearn."):  # a subclass may differ
            return bool(getattr(step, "is_linear", False))
        return bool(scikit_learn_bases(type(step)) & LINEAR) and not getattr(step, "clip", False)

    def linear_map(self) -> LinearMap:
        """Found by moving from the mean along one feature at a time."""
        samples = self.estimator_.samples
        centre, sd = samples.mean(axis=0), samples.std(axis=0)
        moves = (centre + np.where(sd > 1e-8 * np.abs(centre), sd, 1 + np.abs(centre))) - centre
        image, *moved = self.apply(np.vstack([centre, centre + np.diag(moves)]))
        matrix = (np.array(moved) - image) / moves[:, None]
        true = self.apply(samples)
        misses = (samples - centre) @ matrix + image - true
        if np.abs(misses).max() > 1e-6 * np.abs(true).max():
            raise CodeError(f"{self.estimator_.name} sets is_linear, but transform is not linear")
        return LinearMap(centre, matrix, image)
