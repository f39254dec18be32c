"""Divides the rows of each class into a training part and a test part."""

from dataclasses import dataclass

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.statistics import canonical_key
from prlab.options import Natural, Probability, option


@dataclass(frozen=True)
class Split:
    """How the rows of each class are divided between training and testing."""

    test: Probability | None = option("The share that is tested on, drawn at random.", None)
    first: Natural | None = option("How many rows train, from the top of the file.", None)

    def __post_init__(self) -> None:
        if (self.test is None) == (self.first is None):
            raise InputError("give either test or first, as in {test: 0.3} or {first: 8}")
        if self.test is not None and not 0 < self.test < 1:
            raise InputError(f"test: should be a share between 0 and 1, not {self.test}")
        if self.first is not None and self.first < 1:
            raise InputError(f"first: should be at least 1, not {self.first}")

    def training_size(self, name: str, rows: int) -> int:
        """A share is rounded to whole rows, but leaves at least one row in each part."""
        if self.test is not None and rows > 1:
            tested = int(round(self.test * rows, 9) + 0.5)
            return min(max(rows - tested, 1), rows - 1)
        if self.first is not None and rows > self.first:
            return self.first
        advice = "Lower files.split.first, or leave" if rows > 1 else "Leave"
        raise InputError(
            f"files.split: the class {name!r} has only {rows} usable row{'s' if rows > 1 else ''}, "
            f"so none is left to test on. {advice} the class out with files.classes."
        )

    def divide(
        self, classes: list[str], groups: list[Array], seed: int, replicates: range
    ) -> tuple[list[Array], list[Array]]:
        """Both parts as (replicates, samples, features) by class, with rows in file order."""
        seeds = (np.random.SeedSequence(seed, spawn_key=(number,)) for number in replicates)
        generators = list(map(np.random.default_rng, seeds))
        train, test = [], []
        for name, group in zip(classes, groups, strict=True):
            size = self.training_size(name, len(group))
            if self.test is None:
                rows = np.tile(np.arange(len(group)), (len(replicates), 1))
            else:
                rows = _shuffles(group, generators)
            train.append(_take(group, rows[:, :size]))
            test.append(_take(group, rows[:, size:]))
        return train, test


def _shuffles(group: Array, generators: list[np.random.Generator]) -> Array:
    """The rows are first sorted by their values, so their order in the file plays no part."""
    order = np.argsort(canonical_key(group, group.min(axis=0)))
    return np.array([generator.permutation(order) for generator in generators])


def _take(group: Array, rows: Array) -> Array:
    """As in generated samples, the values of one feature lie next to each other in memory."""
    return np.ascontiguousarray(group[np.sort(rows)].mT).mT
