"""A batch of training sets and their queries, in the array layouts that the searches need."""

from functools import cached_property
from math import prod

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups

SMALLEST_SCALE = 1e-140  # below this, squared distances round to 0


class TrainingSets:
    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        self.sizes = np.array([group.shape[-2] for group in groups])

    @cached_property
    def points(self) -> Array:
        """(sets, n, d): the training samples, sorted by class."""
        points = _in_rows(self.groups)
        parts = points.flat[:100], points  # checking the first few is nearly always enough
        if all(np.abs(part).max() < SMALLEST_SCALE for part in parts) and points.any():
            raise InputError(
                f"all the training samples lie within ±{SMALLEST_SCALE:g}, too close together to "
                "measure: multiply the features by a large number"
            )
        return points.reshape(-1, *points.shape[-2:])

    @cached_property
    def columns(self) -> Array:
        """(sets, d, n): the training samples with a row for each feature."""
        return np.ascontiguousarray(self.points.swapaxes(1, 2))

    @cached_property
    def labels(self) -> Array:
        """(sets × n,): the class of each point."""
        labels = np.repeat(np.arange(len(self.sizes), dtype=np.int16), self.sizes)
        return np.tile(labels, len(self.points))

    def sizes_without(self, own: int) -> Array:
        """The sizes of the classes once a sample of class `own` is left out; -1 leaves out none."""
        return self.sizes - (np.arange(len(self.sizes)) == own)

    def queries(self, samples: Array) -> tuple[Array, tuple[int, ...]]:
        """The samples as (sets, m, d), and the shape of a result with one value per sample."""
        if sets := self.groups[0].shape[:-2]:
            shape = sets + samples.shape[-2:]
            samples = samples if samples.shape == shape else np.broadcast_to(samples, shape)
        m = prod(samples.shape[len(sets) : -1])
        return _in_rows([samples]).reshape(prod(sets), m, samples.shape[-1]), samples.shape[:-1]


def _in_rows(parts: Groups) -> Array:
    """Joins the samples into one contiguous, writable float array.

    Numba would compile the searches again for any other kind of array.
    """
    if len(parts) == 1 and parts[0].flags.carray and parts[0].dtype == np.float64:
        return parts[0]
    *sets, _, features = parts[0].shape
    rows = np.empty((*sets, sum(part.shape[-2] for part in parts), features))
    if features > 4 or parts[0].strides[-1] == rows.strides[-1]:
        return np.concatenate(parts, axis=-2, out=rows)
    # Copy one feature at a time, because numpy is slow to copy many short rows.
    for feature in range(features):
        np.concatenate([part[..., feature] for part in parts], axis=-1, out=rows[..., feature])
    return rows
