"""One point's values for a batch of replicates."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array

# A measure's table, keys and shape, and one of its columns.
Cell = tuple[str, tuple[tuple[str, str], ...], tuple[int, ...], str]
# Replicates follow a matrix's first rows and columns only, or 200 features would swamp a study.
MAX_ROWS = 20


class ReplicateValues:
    """Each cell's (replicates, *shape) values, NaN for a replicate that has none."""

    def __init__(self, replicates: int, trim: bool) -> None:
        self.replicates, self.trim = replicates, trim
        self.cells: dict[Cell, Array] = {}

    def put(self, places: Array, measures: Iterable[Measure]) -> None:
        at = slice(None) if len(places) == self.replicates else places
        for table, keys, values, shape in map(Measure.as_written, measures):
            corner: Any = (...,)
            if self.trim and len(shape) == 2 and max(shape) > MAX_ROWS:
                corner = (..., slice(MAX_ROWS), slice(MAX_ROWS))
                shape = (min(shape[0], MAX_ROWS), min(shape[1], MAX_ROWS))
            for column, value in values.items():
                cell = (table, tuple(keys.items()), shape, column)
                if cell not in self.cells:
                    self.cells[cell] = np.full((self.replicates, *shape), np.nan)
                self.cells[cell][at] = np.asarray(value)[corner]

    def get(self, table: str, column: str, keys: dict[str, str]) -> Array | None:
        return self.cells.get((table, tuple(keys.items()), (), column))

    def differences(self) -> Iterator[Measure]:
        """Between every two classifiers, replicate by replicate, which takes out shared luck."""
        compared: dict[tuple[str, str, str], dict[str, Array]] = {}
        for (table, named, _, column), values in self.cells.items():
            if table not in ("errors", "auc"):
                continue
            keys = dict(named)
            if column == "auc" or (column in ("error", "exact", "risk") and not keys["class"]):
                split = "" if column == "exact" else keys["split"]
                compared.setdefault((column, split, keys["class"]), {})[keys["classifier"]] = values
        for (quantity, split, label), by_classifier in compared.items():
            for (first, a), (second, b) in combinations(by_classifier.items(), 2):
                keys = {"quantity": quantity, "first": first, "second": second}
                keys |= {"split": split, "class": label}
                yield Measure("differences", keys, {"difference": a - b})
