"""The linear rule of least squared error (Duda, Hart and Stork, sections 5.8 and 5.12)."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from prlab.classifiers.linear_machine import LinearMachine
from prlab.errors import FitError
from prlab.numerics.arrays import Groups
from prlab.numerics.checks import check_number
from prlab.numerics.covariance import decorrelate
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.redundancy import listed, refuse_empty, refuse_wide
from prlab.numerics.statistics import moments


@dataclass
class LeastSquares(LinearMachine):
    """Each gᵢ is fitted to 1 on the samples of its class and to 0 on all others. For two classes,
    g = g₁ − g₂ is then the fit to +1 and −1."""

    penalty: float = 0.0  # λ, to add λ·|w|² to the squared error

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_number("penalty", options["penalty"], may_be_zero=True)

    @property
    def depends_on_scale(self) -> bool:
        return self.penalty > 0

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        refuse_empty(groups, self.classes_)
        refuse_wide(groups)
        found = moments(groups)
        centre, counts = found.grand_mean, found.per_class(found.counts)
        total = sum(found.scatters) + found.offsets @ found.offsets.mT  # Σ(x − m)(x − m)ᵀ
        self.normal_ = decorrelate(total + self.penalty * np.eye(total.shape[-1]))
        if (constant := np.isinf(self.normal_.variances).all(axis=-1)).any():
            raise FitError("constant", constant)
        # The normal equations. About the mean m, their right side is nᵢ(mᵢ − m).
        weights = self.normal_.solve(counts[..., None] * (found.means - centre))
        shares = np.broadcast_to(counts / found.counts.sum(), weights.shape[:-1])
        self.rules_ = Quadratic(centre, weights, shares)
        return self

    def left_out(self) -> list[int]:
        return listed(np.isinf(self.normal_.variances))
