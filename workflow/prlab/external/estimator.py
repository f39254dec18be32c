"""An object with scikit-learn's `fit`, called on prlab's samples."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from prlab.errors import CodeError, FitError
from prlab.external.faults import calling
from prlab.external.seeds import global_seed, seed_of_fit
from prlab.numerics.arrays import Array, Groups

Factory = Callable[[int], Any]  # from a seed to an unfitted object
# Plain numpy code often holds the differences between all the samples that it is given and all
# its training samples. So a user's class gets its samples in parts.
MAX_DIFFERENCES, MIN_ROWS = 20_000_000, 1000


def as_labels(classes: Array) -> Array:
    """The labels as pandas would read them from a file: whole numbers if they all are."""
    try:
        numbers = np.array([int(str(name)) for name in classes])
    except ValueError:
        return classes
    return numbers if len(set(numbers.tolist())) == len(classes) else classes


class Estimator:
    """The object for one training set. Every call of it is seeded, and gets samples of its own."""

    def __init__(self, make: Factory, seed: int, groups: Groups, classes: Array) -> None:
        self.labels = as_labels(classes)
        self.samples = np.concatenate(groups)
        self.targets = np.repeat(self.labels, [len(group) for group in groups])
        self.seed = seed_of_fit(seed, self.samples)
        with global_seed(self.seed):
            self.object = make(self.seed)
        self.name = type(self.object).__name__

    def has(self, function: str) -> bool:
        return hasattr(self.object, function)

    def call(self, function: str, *arrays: Array, turn: int = 0) -> Any:
        copies = [np.array(each, order="C") for each in arrays]  # it may change them in place
        with calling(self.name), global_seed(self.seed + turn):
            return getattr(self.object, function)(*copies)

    def numbers(self, function: str, samples: Array) -> Array:
        """What a function gives for m samples, as (m, columns)."""
        return self.for_each_row(
            function, samples, partial(as_rows, name=self.name, function=function)
        )

    def for_each_row(
        self, function: str, samples: Array, read: Callable[[Any, int], Array]
    ) -> Array:
        """`read` checks what the function gave for so many rows, and makes an array of it.

        Each part takes every n-th row, and so has the classes in the same proportions as the whole.
        """
        count = -(-len(samples) // max(MAX_DIFFERENCES // self.samples.size, MIN_ROWS))
        if count <= 1 or type(self.object).__module__.startswith("sklearn."):
            return read(self.call(function, samples), len(samples))
        parts = [samples[i::count] for i in range(count)]
        found = [read(self.call(function, own, turn=i), len(own)) for i, own in enumerate(parts)]
        if len({own.shape[1:] for own in found}) > 1:
            raise CodeError(f"{self.name}.{function} should give as many columns for all samples")
        whole = np.empty((len(samples), *found[0].shape[1:]), found[0].dtype)
        for i, own in enumerate(found):
            whole[i::count] = own
        return whole


def as_rows(given: Any, rows: int, name: str, function: str) -> Array:
    """What a function of the class `name` gave, as (rows, columns) numbers without NaN."""
    try:
        numbers = np.asarray(given.toarray() if hasattr(given, "toarray") else given, float)
    except (TypeError, ValueError):
        raise CodeError(f"{name}.{function} should give numbers, not {given!r:.60}") from None
    if numbers.ndim not in (1, 2) or len(numbers) != rows or not numbers.size:
        found = "None" if given is None else f"the shape {numbers.shape}"
        raise CodeError(f"{name}.{function} should give {rows} rows, one a sample, not {found}")
    if np.isnan(numbers).any():
        raise FitError("not_finite", name=f"{name}.{function}")
    return numbers.reshape(rows, -1)
