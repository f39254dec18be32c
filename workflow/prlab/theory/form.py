"""A quadratic function of independent standard normal variables."""

from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array


class Form(NamedTuple):
    """Q = Σ (squares·z² + linear·z) + constant, with z ~ N(0, I).

    Any linear or quadratic rule's g(x) takes this shape for a Gaussian x.
    """

    squares: Array  # (..., d)
    linear: Array  # (..., d)
    constant: Array  # (...)

    def pick(self, index: Array | slice | int) -> "Form":
        """Some forms of a batch."""
        return Form(self.squares[index], self.linear[index], self.constant[index])

    def times(self, factor: Array | float) -> "Form":
        each = np.asarray(factor)[..., None]
        return Form(self.squares * each, self.linear * each, self.constant * factor)

    def plus(self, shift: Array | float) -> "Form":
        return Form(self.squares, self.linear, self.constant + shift)

    def mean(self) -> Array:
        return self.constant + np.add.reduce(self.squares, axis=-1)

    def variance(self) -> Array:
        return 2 * np.vecdot(self.squares, self.squares) + np.vecdot(self.linear, self.linear)

    def sd(self) -> Array:
        """The standard deviation, computed without overflow or underflow."""
        return np.hypot.reduce(np.hypot(2**0.5 * self.squares, self.linear), axis=-1)

    def cumulant(self, s: Array) -> Array:
        """K(s) = ln E[exp(sQ)], which is finite while 2s·squares < 1."""
        each = s[..., None]
        pull = -2 * each * self.squares
        terms = (each * self.linear) ** 2 / (1 + pull) - np.log1p(pull)
        return self.constant * s + np.add.reduce(terms, axis=-1) / 2

    def tilted(self, s: Array) -> "Form":
        """Q under the density weighted by exp(sQ). Its mean is K′(s) and its variance K″(s)."""
        precisions = 1 - 2 * s[..., None] * self.squares
        slopes = self.linear / precisions
        shift = s / 2 * np.vecdot(slopes, self.linear + slopes)
        return Form(self.squares / precisions, slopes / np.sqrt(precisions), self.constant + shift)
