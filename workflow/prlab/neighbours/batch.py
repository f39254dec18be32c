"""A batch of training sets and its queries, laid out as the searches want them."""

from functools import cached_property
from math import prod

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups

SMALLEST_SCALE = 1e-140  # below this, squared distances round to 0


class Batch:
    def __init__(self, groups: Groups) -> None:
        self.groups = groups
        self.sizes = np.array([group.shape[-2] for group in groups])

    @cached_property
    def points(self) -> Array:
        """(sets, n, d), class by class."""
        points = _in_rows(self.groups)
        parts = points.flat[:100], points  # the first few nearly always settle it
        if all(np.abs(part).max() < SMALLEST_SCALE for part in parts) and points.any():
            raise InputError(
                f"all the training samples lie within ±{SMALLEST_SCALE:g}, too close together to "
                "measure: multiply the features by a large number"
            )
        return points.reshape(-1, *points.shape[-2:])

    @cached_property
    def columns(self) -> Array:
        """The same as (sets, d, n)."""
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
        """The samples as (sets, m, d), and the shape that holds one number for each."""
        if sets := self.groups[0].shape[:-2]:
            shape = sets + samples.shape[-2:]
            samples = samples if samples.shape == shape else np.broadcast_to(samples, shape)
        m = prod(samples.shape[len(sets) : -1])
        return _in_rows([samples]).reshape(prod(sets), m, samples.shape[-1]), samples.shape[:-1]


def _in_rows(parts: Groups) -> Array:
    """The parts' samples in contiguous, writable rows: any other kind would be compiled anew."""
    if len(parts) == 1 and parts[0].flags.carray and parts[0].dtype == np.float64:
        return parts[0]
    *sets, _, features = parts[0].shape
    rows = np.empty((*sets, sum(part.shape[-2] for part in parts), features))
    if features > 4 or parts[0].strides[-1] == rows.strides[-1]:
        return np.concatenate(parts, axis=-2, out=rows)
    # Numpy would transpose by copying each short row on its own.
    for feature in range(features):
        np.concatenate([part[..., feature] for part in parts], axis=-1, out=rows[..., feature])
    return rows
