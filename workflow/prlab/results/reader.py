"""An experiment's results as the report and the tests of conclusions see them: point by point.

    study = Experiment(outline)
    study.base.error("fisher", "test").se
    [at.error("knn").error for at in study.along("classifiers.knn.k")]

A table is read only as far as the last point asked for, so a long sweep costs no more than a short
one. Whatever this run does not have raises `Missing`.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from prlab.results import tables
from prlab.results.address import meaning, point_key
from prlab.results.tables import Row
from prlab.settings.outline import Outline
from prlab.settings.point import Point
from prlab.sources.base import Design, Source

MAX_COLUMNS = 20  # of a matrix: no report shows more, and a study keeps no more
_LEADING = {"column": {"", *map(str, range(1, MAX_COLUMNS + 1))}}
_WANTED: dict[str, Any] = {
    "estimates": _LEADING,
    "rules": _LEADING,
    "roc": {"kind": {"least_risk", "neyman_pearson"}},
}


class Missing(LookupError):
    """A point, a row or a cell that this run does not have."""


class Cells(dict[str, Any]):
    """A row. `row["se"]` may be NaN, where `row.se` is a number or raises `Missing`."""

    def __getattr__(self, column: str) -> Any:
        return _filled(self[column])

    def has(self, column: str) -> bool:
        return not math.isnan(self[column])


class Experiment:
    def __init__(self, outline: Outline) -> None:
        self.outline, self.name = outline, outline["name"]
        self.keys = list(outline["points"][0].swept)
        self.points = [At(self, point.swept) for point in outline["points"]]
        self.settings = {
            at.key: point for at, point in zip(self.points, outline["points"], strict=True)
        }
        self._readers: dict[str, tuple[dict[Any, list[Cells]], Iterator[Any]]] = {}

    @cached_property
    def base(self) -> "At":
        """The experiment as it stands without its sweep. If the sweep passes that by, the first
        point at which every classifier could be trained."""
        samples = self.outline["samples"]
        known = [at for at in self.points if at.source.design or at.name in samples]
        unswept = (at for at in known if at.swept == self.outline["base"])
        sound = (at for at in known if all(r.has("error") for r in at.rows("errors", label="")))
        return next(chain(unswept, sound, known))

    @property
    def replicated(self) -> bool:
        return any(at.point.replicates > 1 for at in self.points)

    def along(self, key: str) -> list["At"]:
        """The points that differ from the base in this number alone, in rising order."""
        listed = [
            [self.base.swept.get(key)],
            *(grid.get(key, []) for grid in self.outline["grids"]),
        ]
        values: set[Any] = {v for each in listed for v in each if type(v) in (int, float)}
        found = (At(self, self.base.swept | {key: value}) for value in sorted(values))
        return [at for at in found if at.key in self.settings or at.rows("errors")]

    @cached_property
    def overall(self) -> dict[tuple[str, ...], list[Cells]]:
        """The overall errors of every point, however long the sweep, by the point's key."""
        rows = self.stream("errors", **{"class": {""}})
        return {key: list(own) for key, own in groupby(rows, self.key_of)}

    def at(self, key: tuple[str, ...]) -> "At":
        return At(self, dict(zip(self.keys, map(_swept_value, key), strict=True)))

    def file(self, name: str) -> Path:
        return Path(self.outline["files"][name])

    def stream(self, table: str, **only: Any) -> Iterator[Cells]:
        if table in self.outline["tables"]:
            yield from map(Cells, tables.stream(self.file(f"{table}.csv"), only=only))

    def key_of(self, row: Row) -> tuple[str, ...]:
        return tuple(row[key] for key in self.keys)

    def rows_at(self, table: str, key: tuple[str, ...]) -> list[Cells]:
        if table not in self._readers:
            groups = groupby(self.stream(table, **_WANTED.get(table, {})), self.key_of)
            self._readers[table] = {}, groups
        read, unread = self._readers[table]
        while key not in read and (group := next(unread, None)):
            read[group[0]] = list(group[1])
        return read.get(key, [])


class At:
    """One point of an experiment."""

    def __init__(self, experiment: Experiment, swept: dict[str, Any]) -> None:
        self.experiment, self.swept = experiment, swept
        self.key = point_key(swept)
        self._indexes: dict[Any, dict[tuple[str, ...], list[Cells]]] = {}

    @property
    def point(self) -> Point:
        if self.key not in self.experiment.settings:
            raise Missing("the settings of a point so far into the sweep")
        return self.experiment.settings[self.key]

    @property
    def name(self) -> str:
        return self.point.name

    @property
    def source(self) -> Source:
        return self.point.draw.source

    @property
    def design(self) -> Design:
        if self.source.design is None:
            raise Missing("generated samples")
        return self.source.design

    @cached_property
    def about(self) -> dict[str, Any]:
        """The classes and features; of a file also the counts and the notes on how it was read."""
        if design := self.source.design:
            return design._asdict()
        from prlab.results.samples import about

        return about(self.experiment.file(self.experiment.outline["samples"][self.name]))

    @property
    def classes(self) -> list[str]:
        return self.about["classes"]

    @property
    def features(self) -> list[str]:
        return self.about["features"]

    def size(self, split: str) -> int | list[int]:
        """The generated samples of each class: one number if they all have as many."""
        counts = getattr(self.design, split)
        return counts if len(set(counts)) > 1 else counts[0]

    def named(self, method: str) -> list[str]:
        """The classifiers that use a method."""
        return [name for name, own in self.point.classifiers.items() if own.method == method]

    def trained(self, classifier: str) -> bool:
        """False where every fit failed."""
        return any(row.has("error") for row in self.rows("errors", classifier=classifier))

    def is_like(self, other: "At") -> bool:
        """Whether two points have the same true classes, priors and losses."""
        one, another = (
            [each.tolist() for each in at.source.gaussians() or ()] for at in (self, other)
        )
        same_classes = one == another
        weighing = [(at.point.priors, at.point.loss) for at in (self, other)]
        return same_classes and weighing[0] == weighing[1]

    def method(self, classifier: str) -> str:
        return self.point.classifiers[classifier].method

    def option(self, classifier: str, name: str) -> Any:
        """Its value, or the list of values to choose from."""
        settings = self.point.classifiers[classifier]
        return (settings.options | settings.choose)[name]

    @cached_property
    def split(self) -> str:
        """The split that gives the most honest error."""
        rows = [row for row in self.rows("errors") if row.has("error")]
        every = rows or chain.from_iterable(self.experiment.overall.values())
        found = {row["split"] for row in every if row.has("error")}
        return next((split for split in ("test", "cv") if split in found), "train")

    def rows(self, table: str, **where: str) -> list[Cells]:
        """`label` stands for the column `class`, which Python does not allow as a keyword."""
        columns = tuple("class" if key == "label" else key for key in where)
        if (table, columns) not in self._indexes:
            index = self._indexes[table, columns] = {}
            for row in self.experiment.rows_at(table, self.key):
                index.setdefault(tuple(row[column] for column in columns), []).append(row)
        return self._indexes[table, columns].get(tuple(where.values()), [])

    def row(self, table: str, **where: str) -> Cells:
        return self._some(table, where)[0]

    def array(self, table: str, column: str = "value", **where: str) -> Any:
        """A number, a vector as a list, or a matrix's first `MAX_COLUMNS` columns as rows."""
        rows = self._some(table, where)
        if not rows[0]["row"]:
            return _filled(rows[0][column])
        if not rows[0]["column"]:
            return [row[column] for row in rows]
        return [[row[column] for row in line] for _, line in groupby(rows, lambda row: row["row"])]

    def error(self, classifier: str, split: str = "", label: str = "") -> Cells:
        return self.row("errors", classifier=classifier, split=split or self.split, label=label)

    def errors(self, classifier: str, split: str, column: str = "error") -> Any:
        """The overall error in each replicate of a study."""
        from prlab.results import replicates

        where = self.swept | {"classifier": classifier, "split": split}
        return replicates.read(self.experiment.outline, where, column)

    def estimate(self, quantity: str, label: str = "", column: str = "value") -> Any:
        return self.array("estimates", column, quantity=quantity, label=label)

    def rule(self, classifier: str, quantity: str) -> Any:
        return self.array("rules", classifier=classifier, quantity=quantity)

    def theory(self, quantity: str, label: str = "") -> float:
        return self.row("theory", quantity=quantity, label=label).value

    def _some(self, table: str, where: dict[str, str]) -> list[Cells]:
        if found := self.rows(table, **where):
            return found
        raise Missing(f"a row of {self.experiment.name}/{table}.csv with {where}")


def _swept_value(text: str) -> Any:
    return meaning(text) if text else None


def _filled(value: Any) -> Any:
    if isinstance(value, float) and math.isnan(value):
        raise Missing("a figure in an empty cell")
    return value
