"""The perceptron (Duda, Hart and Stork, sections 5.5 and 5.12)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from prlab.classifiers.linear_machine import LinearMachine, training_curves
from prlab.classifiers.one_set import OneSetClassifier
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_numbers, check_choice, check_count, check_number
from prlab.numerics.quadratic import Quadratic

Mode = Literal["single", "batch", "batch_sum"]
MAX_STEPS = 1_000_000
RECORDED_STEPS = 30  # whose weights are written out


@dataclass
class Perceptron(OneSetClassifier, LinearMachine):
    """Add misclassified samples to the weights until none is left. If `max_steps` do not get
    there, it keeps the weights that had the fewest mistakes (the pocket algorithm)."""

    mode: Mode = "single"  # a step adds the next wrong sample, the mean of all, or their sum
    rate: float = 1.0
    margin: float = 0.0  # a sample is right only where its class leads by more than this
    start: list[float] | None = None  # for two classes: the first weights, then the bias
    max_steps: int = 10_000

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_choice("mode", options["mode"], Mode)
        check_number("rate", options["rate"])
        check_number("margin", options["margin"], may_be_zero=True)
        check_count("max_steps", options["max_steps"])
        if options["max_steps"] > MAX_STEPS:
            raise InputError(f"`max_steps` is past its limit of {MAX_STEPS:,}")

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if self.start is not None and len(sizes) != 2:
            raise InputError(f"`start` is for two classes, but there are {len(sizes)}")
        if self.start is not None and features and np.shape(self.start) != (features + 1,):
            raise InputError(f"`start` needs {features + 1} numbers: the weights, then the bias")

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 0.002 + training * (1 + features / 20) * 3e-5  # where the classes overlap

    def train(self, groups: Groups) -> Self:
        from prlab.numerics.corrections import ROUNDING, correct  # numba is slow to import

        samples, labels = self.rows_and_labels(groups)
        self.check_sizes([len(group) for group in groups], samples.shape[1])
        augmented = np.c_[samples, np.ones(len(samples))]
        weights = np.zeros((len(groups), augmented.shape[1]))
        if self.start is not None:
            weights[0] = as_numbers(self.start, "`start`")
        curves = np.empty((self.max_steps + 1, 2))
        path = np.empty((RECORDED_STEPS + 1, augmented.shape[1]))
        options = float(self.rate), float(self.margin), self.mode == "single", self.mode == "batch"
        columns = np.ascontiguousarray(augmented.T)
        best, steps = correct(columns, labels, weights, curves, path, *options)
        self.curves_, self.path_ = curves[: steps + 1].copy(), path[: steps + 1]
        for each in (best, self.path_):  # what is left of 0.1 + 0.2 − 0.3 is 0
            each[np.abs(each) < ROUNDING * self.rate * np.abs(augmented).mean(axis=0)] = 0
        self.rules_ = Quadratic(np.zeros(samples.shape[1]), best[:, :-1], best[:, -1])
        return self

    def describe_fit(self) -> dict[str, Array]:
        """Row 1 of `path` is the start."""
        found = training_curves(*self.curves_.T)
        return found | ({"path": self.path_} if len(self.classes_) == 2 else {})
