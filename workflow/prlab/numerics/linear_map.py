"""A linear step, and how a rule behind such steps reads in the original features."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.statistics import outer


class LinearMap(NamedTuple):
    """z = matrixᵀ·(x − centre) + image. A step that only scales gives the matrix's diagonal."""

    centre: Array  # (..., d): a point among the training samples
    matrix: Array  # (..., d, k), or (..., d)
    image: Array  # (..., k): where the centre goes

    @property
    def is_diagonal(self) -> bool:
        return self.matrix.ndim == self.centre.ndim

    def weights_before(self, weights: Array) -> Array:
        """The v for which vᵀx changes as wᵀz does."""
        return self.matrix * weights if self.is_diagonal else np.matvec(self.matrix, weights)

    def point_before(self, point: Array) -> Array:
        """Of all x that go to this z, the nearest to the centre."""
        if self.is_diagonal:
            return self.centre + (point - self.image) / self.matrix
        return self.centre + np.vecmat(point - self.image, np.linalg.pinv(self.matrix))

    def rule_before(self, rule: Quadratic) -> Quadratic:
        """The same g as a function of x: put z − rule.centre = matrixᵀ·(x − centre) + gap."""
        gap, m = self.image - rule.centre, self.matrix
        if rule.matrix is None:
            constant = rule.constant + np.vecdot(rule.weights, gap)
            return Quadratic(self.centre, self.weights_before(rule.weights), constant)
        bend = np.matvec(rule.matrix, gap)
        weights = self.weights_before(rule.weights + 2 * bend)
        matrix = rule.matrix * outer(m, m) if self.is_diagonal else m @ rule.matrix @ m.mT
        constant = rule.constant + np.vecdot(rule.weights + bend, gap)
        return Quadratic(self.centre, weights, constant, matrix)


class LinearSteps(NamedTuple):
    """The maps of several steps, in the order in which they are applied. There may be none."""

    maps: Sequence[LinearMap] = ()

    def of(self, index: tuple[Any, ...]) -> "LinearSteps":
        """The steps of some training sets of the batch."""
        return LinearSteps([LinearMap(*(array[index] for array in step)) for step in self.maps])

    def weights_before(self, weights: Array) -> Array:
        for step in reversed(self.maps):
            weights = step.weights_before(weights)
        return weights

    def point_before(self, point: Array) -> Array:
        for step in reversed(self.maps):
            point = step.point_before(point)
        return point

    def rule_before(self, rule: Quadratic) -> Quadratic:
        for step in reversed(self.maps):
            rule = step.rule_before(rule)
        return rule


NO_STEPS = LinearSteps()
