"""A point's whole experiment repeated on fresh draws, the training of its classifiers included."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from prlab.audit.ranges import MIN_DRAWS, Range, range_of_draws
from prlab.evaluation.study.sizes import batch_size
from prlab.evaluation.study.values import Cell
from prlab.numerics.arrays import Array
from prlab.results.address import Address
from prlab.results.tables import TABLES, Row
from prlab.settings.point import Point
from prlab.sources.base import Draw, Stream
from prlab.text.canonical import canonical

MAX_DRAWS = 4000
MAX_SECONDS = 5  # for one simulation. It is a forecast: timing it would make verdicts vary
SEED = 2**40  # no experiment's, so that the draws are independent of any student's

# A table, a column, and the texts in the columns that name the row.
CellName = tuple[str, ...]


def without_seeds(point: Point) -> Point:
    """The point without its seeds, so that points which differ only in those share a simulation."""
    draw = Draw(point.draw.source, Stream(SEED))
    steps, classifiers = _unseeded(point.steps), _unseeded(point.classifiers)
    point = replace(point, swept={}, draw=draw, seed=0, steps=steps, classifiers=classifiers)
    return replace(point, replicate=0, replicates=MAX_DRAWS)


def _unseeded(methods: dict[str, Any]) -> dict[str, Any]:
    def unseeded(settings: Any) -> Any:
        own = {"steps": _unseeded(settings.steps)} if getattr(settings, "steps", None) else {}
        return replace(settings, seed=0, **own)

    return {name: unseeded(settings) for name, settings in methods.items()}


def needed_for(point: Point, cell: Address, row: Row) -> Point:
    """A point to simulate, without the work that a cell does not depend on."""
    named = [row.get(key) for key in ("classifier", "first", "second")]
    return replace(
        without_seeds(point),
        classifiers={name: own for name, own in point.classifiers.items() if name in named},
        validations={} if row.get("split") in (None, "train", "test") else point.validations,
        exact=cell.column.startswith("exact") or row.get("quantity") == "exact",
    )


class Simulator:
    """Runs each simulation once, however many claims ask for it."""

    def __init__(self, seconds_a_draw: Callable[[Point], float]) -> None:
        self.seconds_a_draw = seconds_a_draw
        self._ranges: dict[str, dict[CellName, Range | None]] = {}

    def affordable(self, point: Point) -> int:
        """The number of draws that fit the time limit, or 0 if they are too few to be of use."""
        draws = min(int(MAX_SECONDS / self.seconds_a_draw(point)), MAX_DRAWS)
        return draws if draws >= MIN_DRAWS else 0

    def range(self, point: Point, cell: Address, row: Row) -> Range | None:
        key = canonical(point)
        if key not in self._ranges:
            draws = simulate(point, self.affordable(point))
            self._ranges[key] = {name: range_of_draws(each) for name, each in draws}
        return self._ranges[key].get(_name(cell.table, cell.column, row))


def simulate(point: Point, draws: int) -> Iterator[tuple[CellName, Array]]:
    """Each cell's value in each draw. With classifiers, the samples' estimates are left out."""
    from prlab.evaluation.study.batch import measure  # the labs need none, and it is slow to import

    parts: dict[Cell, list[Array]] = {}
    size = batch_size(point.draw)
    for start in range(0, draws, size):
        estimates, (measured,), _ = measure([point], range(start, min(start + size, draws)))
        for cell, values in (measured if point.classifiers else estimates).cells.items():
            parts.setdefault(cell, []).append(values.reshape(len(values), -1))
    for (table, keys, shape, column), batches in parts.items():
        for place, values in zip(np.ndindex(shape), np.concatenate(batches).T, strict=True):
            axes = {axis: str(i + 1) for axis, i in zip(("row", "column"), place, strict=False)}
            yield _name(table, column, dict(keys) | axes), values


def _name(table: str, column: str, row: Row) -> CellName:
    return (table, column, *(row.get(key, "") for key in TABLES[table].keys))
