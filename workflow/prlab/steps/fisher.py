"""Fisher's directions as features (Duda, Hart and Stork, section 3.8.3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from prlab.errors import FitError, InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count
from prlab.numerics.linear_map import LinearMap
from prlab.numerics.redundancy import refuse_empty, refuse_wide, within_class_scatter
from prlab.numerics.statistics import moments
from prlab.steps.base import Step
from prlab.steps.projection import project

NEGLIGIBLE = 1e-13  # below this share of the largest ratio, what is left is rounding


@dataclass
class FisherDirections(Step):
    """Project on the solutions of Sb·w = J·Sw·w with the largest J. Each is scaled so that the
    variance within the classes is 1."""

    counted_by: ClassVar[str | None] = "components"
    per_feature: ClassVar[tuple[str, ...]] = ("directions_", "ratios_")

    components: int | None = None  # default: all, which is one fewer than the classes

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        if options["components"] is not None:
            check_count("components", options["components"])

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> int | None:
        most = min(len(sizes) - 1, features or len(sizes))
        if (self.components or 1) > most:
            known = f" and {features} feature(s)" if features else ""
            raise InputError(
                f"`components` is {self.components or 1}, but {len(sizes)} class(es){known} give "
                f"at most {most} of Fisher's directions"
            )
        return self.components or (most if features else None)

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        count = self.check_sizes([group.shape[-2] for group in groups], groups[0].shape[-1])
        refuse_empty(groups, self.classes_)
        refuse_wide(groups)
        found = moments(groups)
        sw, singular = within_class_scatter(found)
        if singular.any():
            raise FitError("directions", singular)
        # Once Sw is whitened, they are the principal directions of Sb = Σ nᵢ(mᵢ − m)(mᵢ − m)ᵀ.
        whitener = sw.whitener()
        axes, lengths, places = np.linalg.svd(whitener @ found.offsets, full_matrices=False)
        ratios = np.where(lengths**2 > NEGLIGIBLE * lengths[..., :1] ** 2, lengths**2, 0)
        signs = np.where(places[..., 0] < 0, -1, 1) * (ratios > 0)  # the first class lies above 0
        scale = np.sqrt(found.counts.sum() - len(groups))
        self.directions_ = (scale * whitener.mT @ axes * signs[..., None, :])[..., :count].copy()
        self.mean_, self.ratios_ = found.grand_mean, ratios[..., :count]
        return self

    def apply(self, samples: Array) -> Array:
        return project(samples, self.mean_, self.directions_)

    @property
    def is_linear(self) -> bool:
        return True

    def linear_map(self) -> LinearMap:
        return LinearMap(self.mean_, self.directions_, np.zeros_like(self.ratios_))

    def describe(self) -> dict[str, Array]:
        return {"ratio": self.ratios_, "mean": self.mean_, "direction": self.directions_}
