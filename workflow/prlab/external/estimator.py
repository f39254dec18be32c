"""An object with scikit-learn's `fit`, called on prlab's samples."""

from collections.abc import Callable
from typing import Any

import numpy as np

from prlab.errors import CodeError, FitError
from prlab.external.faults import calling
from prlab.external.seeds import global_seed, seed_of_fit
from prlab.numerics.arrays import Array, Groups

Factory = Callable[[int], Any]  # from a seed to an unfitted object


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

    def call(self, function: str, *arrays: Array) -> Any:
        copies = [np.array(each, order="C") for each in arrays]  # it may change them in place
        with calling(self.name), global_seed(self.seed):
            return getattr(self.object, function)(*copies)

    def numbers(self, function: str, samples: Array, *others: Array) -> Array:
        """What a function gives for m samples, as (m, columns)."""
        return as_rows(self.call(function, samples, *others), len(samples), self.name, function)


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
