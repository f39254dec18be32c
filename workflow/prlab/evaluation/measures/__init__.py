"""The values of the result tables, for every replicate of a batch.

A single run and a study call the same functions. A single run is a batch of one.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from prlab.numerics.arrays import BLOCK, MAX_WHOLE, Array
from prlab.results.tables import Row


class Measure(NamedTuple):
    """One row of a table, or a vector or matrix of rows."""

    table: str
    keys: dict[str, str]  # the columns that name it
    values: dict[str, Any]  # by column: (replicates or 1, *shape), or one number for all
    shape: tuple[int, ...] = ()  # runs along the columns `row` and `column`

    def of(self, classifier: str) -> "Measure":
        return self._replace(keys={"classifier": classifier} | self.keys)

    def only(self, chosen: Array) -> "Measure":
        """For the replicates that are marked."""

        def of_chosen(value: Any) -> Any:
            has_each = np.ndim(value) > len(self.shape) and len(value) == len(chosen)
            return value[chosen] if has_each else value

        return self._replace(values={name: of_chosen(v) for name, v in self.values.items()})

    def among(self, marked: Array) -> "Measure":
        """For a larger batch, in which its replicates are those marked. The others get NaN."""
        values = {name: np.full((len(marked), *self.shape), np.nan) for name in self.values}
        for name, whole in values.items():
            whole[marked] = self.values[name]
        return self._replace(values=values)

    @property
    def is_cut(self) -> bool:
        """Whether its table gets only a block of it: so it is with a wide step's directions."""
        is_directions = self.table == "steps" and self.keys["quantity"] == "direction"
        return is_directions and len(self.shape) == 2 and self.shape[0] > MAX_WHOLE

    def as_written(self) -> "Measure":
        if not self.is_cut:
            return self
        values = {name: value[..., :BLOCK, :BLOCK] for name, value in self.values.items()}
        return self._replace(values=values, shape=(BLOCK, min(self.shape[1], BLOCK)))

    def between(self, first: str, second: str) -> "Measure":
        return self._replace(keys={"first": first, "second": second} | self.keys)


def rows(measures: Iterable[Measure]) -> Iterator[tuple[str, Row]]:
    """The rows of measures that have one replicate, each with the name of its table."""
    for table, keys, values, shape in map(Measure.as_written, measures):
        if not shape:
            yield table, keys | {name: float(np.ravel(value)[0]) for name, value in values.items()}
            continue
        flat = [
            np.broadcast_to(each, (1, *shape)).astype(float).ravel() for each in values.values()
        ]
        for index, *entries in zip(
            np.ndindex(shape), *(each.tolist() for each in flat), strict=True
        ):
            place = {axis: i + 1.0 for axis, i in zip(("row", "column"), index, strict=False)}
            yield table, keys | place | dict(zip(values, entries, strict=True))
