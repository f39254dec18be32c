"""Counts, means and sums of squared deviations, which merge without the values behind them."""

import math
from collections.abc import Iterator

import numpy as np

from prlab.evaluation.study.values import Cell, ReplicateValues
from prlab.numerics.arrays import Array

Layout = tuple[Cell, ...]


def block_moments(measured: ReplicateValues, block: int) -> Array:
    """(blocks, 3, entries): the count, the mean and Σ(x − mean)² of the values that are not NaN."""
    blocks = -(-measured.replicates // block)
    flat = [values.reshape(measured.replicates, -1).T for values in measured.cells.values()]
    values: Array = np.full((sum(map(len, flat)), blocks * block), np.nan)
    if flat:
        np.concatenate(flat, out=values[:, : measured.replicates])
    values = values.reshape(-1, blocks, block)
    missing = np.isnan(values)
    count = block - missing.sum(axis=-1)
    # Sums are taken about one of the values, so a value that never varies keeps all its digits.
    origin = np.nan_to_num(np.fmax.reduce(values, axis=-1))
    values -= origin[..., None]
    values[missing] = 0
    offset = values.sum(axis=-1) / np.maximum(count, 1)
    squares = np.maximum(np.vecdot(values, values) - count * offset**2, 0)
    return np.stack([count, origin + offset, squares]).transpose(2, 0, 1)


def merged(one: Array, other: Array) -> Array:
    """The (3, entries) moments of two sets of values together (Chan, Golub and LeVeque, 1983)."""
    count = one[0] + other[0]
    share = other[0] / np.maximum(count, 1)
    gap = other[1] - one[1]
    return np.stack([count, one[1] + gap * share, one[2] + other[2] + gap**2 * one[0] * share])


class RunningMoments:
    """Running moments by cell. Blocks are added in the replicates' order, one at a time, so the
    sums do not depend on which job computed which."""

    def __init__(self) -> None:
        self.places: dict[Cell, range] = {}
        self.moments = np.zeros((3, 0))

    def add(self, layout: Layout, blocks: Array) -> None:
        size = self.moments.shape[1]
        for cell in layout:
            if cell not in self.places:
                self.places[cell] = range(size, size := size + math.prod(cell[2]))
        self.moments = np.pad(self.moments, ((0, 0), (0, size - self.moments.shape[1])))
        at = np.array([place for cell in layout for place in self.places[cell]], int)
        running = self.moments[:, at]
        for block in blocks:
            running = merged(running, block)
        self.moments[:, at] = running

    def cells(self) -> Iterator[tuple[Cell, Array]]:
        for cell, places in self.places.items():
            yield cell, self.moments[:, places.start : places.stop]
