"""Principal component analysis (Duda, Hart and Stork, section 3.8.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from prlab.errors import FitError, InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count, is_finite
from prlab.numerics.linear_map import LinearMap
from prlab.numerics.redundancy import refuse_empty
from prlab.steps.base import Step
from prlab.steps.projection import AT_ONCE, project

# Below this share of the largest eigenvalue, what is left is rounding.
NEGLIGIBLE = 1e-13


@dataclass
class PCA(Step):
    """Project the samples on the directions in which the training samples vary most."""

    uses_labels: ClassVar[bool] = False
    counted_by: ClassVar[str | None] = "components"
    per_feature: ClassVar[tuple[str, ...]] = ("directions_", "variances_", "shares_")

    components: int | None = None  # how many directions to keep; default: all
    variance: float | None = None  # or the fewest that hold this share of the variance

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        components, share = options["components"], options["variance"]
        if components is not None and share is not None:
            raise InputError("give `components` or `variance`, not both")
        if components is not None:
            check_count("components", components)
        if share is not None and not (is_finite(share) and 0 < share <= 1):
            raise InputError(f"`variance` must be a share above 0 and up to 1, not {share!r}")

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> int | None:
        if features is None:
            return self.components
        most = self._count(sum(sizes), features)
        return None if self.variance else most

    def _count(self, rows: int, features: int) -> int:
        """About their mean, n samples span at most n − 1 directions."""
        if (self.components or 1) > features:
            raise InputError(
                f"`components` is {self.components}, but there are only {features} feature(s)"
            )
        most = min(rows - 1, features)
        if (self.components or 1) > most:
            wanted = self.components or 1
            raise FitError("components", wanted=wanted, most=most, count=rows, features=features)
        return self.components or most

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 2e-5 + (training + rows) * features * min(training, features) * 2e-10

    @property
    def takes_batches(self) -> bool:
        return self.variance is None  # or else each training set may keep another number

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        refuse_empty(groups, self.classes_)
        self.mean_, centred = _centred(groups)
        features, rows = centred.shape[-2:]
        count = self._count(rows, features)
        # With fewer samples than features, UᵀU is the smaller matrix. It has the eigenvalues of
        # the scatter matrix UUᵀ, and U turns its eigenvectors into the scatter's.
        is_wide = rows < features
        values, vectors = np.linalg.eigh(centred.mT @ centred if is_wide else centred @ centred.mT)
        values, vectors = values[..., ::-1], vectors[..., ::-1]
        values = np.where(values > NEGLIGIBLE * values[..., :1], values, 0)
        if not values[..., 0].all():
            raise FitError("constant", values[..., 0] == 0)
        shares = values / values.sum(axis=-1, keepdims=True)
        if self.variance is not None:
            count = min(count, int(np.searchsorted(shares.cumsum(), self.variance - 1e-12)) + 1)
        self.variances_, self.shares_ = values[..., :count] / (rows - 1), shares[..., :count]
        directions = []
        for start in range(0, count, AT_ONCE):
            some = np.ascontiguousarray(vectors[..., start : start + AT_ONCE])
            varies = values[..., start : start + AT_ONCE] > 0
            directions.append(_unit_columns(centred @ some if is_wide else some, varies))
        self.directions_ = np.concatenate(directions, axis=-1)[..., :count].copy()
        return self

    def apply(self, samples: Array) -> Array:
        return project(samples, self.mean_, self.directions_)

    @property
    def is_linear(self) -> bool:
        return True

    def linear_map(self) -> LinearMap:
        return LinearMap(self.mean_, self.directions_, np.zeros_like(self.variances_))

    def describe(self) -> dict[str, Array]:
        return {
            "components": np.full(self.shares_.shape[:-1], self.shares_.shape[-1]),
            "variance": self.variances_,
            "share": self.shares_,
            "mean": self.mean_,
            "direction": self.directions_,
        }


def _centred(groups: Groups) -> tuple[Array, Array]:
    """The mean of all samples, and their deviations from it with a sample in each column."""
    *batch, _, features = groups[0].shape
    columns = np.empty((*batch, features, sum(group.shape[-2] for group in groups)))
    np.concatenate([group.mT for group in groups], axis=-1, out=columns)
    first = columns[..., 0].copy()  # about one sample, a constant feature is exactly 0
    columns -= first[..., None]
    shift = columns.mean(axis=-1)
    columns -= shift[..., None]
    return first + shift, columns


def _unit_columns(vectors: Array, varies: Array) -> Array:
    """Each with its largest entry positive. A direction in which nothing varies becomes 0, or a
    classifier would take its rounding errors for a feature."""
    largest = np.take_along_axis(vectors, np.abs(vectors).argmax(axis=-2, keepdims=True), axis=-2)
    lengths = np.linalg.norm(vectors, axis=-2, keepdims=True)
    return vectors * np.sign(largest) / np.where(varies[..., None, :], lengths, np.inf)
