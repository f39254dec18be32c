"""A cell of a result table, named as in `errors.exact: classifier=knn; split=test`."""

import json
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from prlab.errors import InputError
from prlab.results import tables
from prlab.results.tables import KEYS, VALUES, Row
from prlab.settings.outline import Outline
from prlab.settings.point import Point
from prlab.wording import unknown

TABLES = (
    "estimates",
    "rules",
    "errors",
    "auc",
    "confusion",
    "predictions",
    "theory",
    "differences",
)


class NoSuchCell(InputError):
    """The name is well formed, but this run's tables do not have the cell."""


class Address(NamedTuple):
    table: str
    column: str
    where: dict[str, str]


def address(text: str) -> Address:
    """The column is the table's main one unless it is given."""
    head, _, tail = text.partition(":")
    table, _, column = head.strip().lower().replace(".csv", "").partition(".")
    if table not in TABLES:
        raise InputError(unknown("table", table, TABLES))
    if column and column not in VALUES[table]:
        raise InputError(unknown(f"column of {table}", column, VALUES[table]))
    return Address(table, column or VALUES[table][0], conditions(tail))


def conditions(text: str) -> dict[str, str]:
    where = {}
    for condition in filter(str.strip, re.split("[;；]", text)):
        key, equals, value = condition.partition("=")
        if not equals:
            raise InputError(f"'{condition.strip()}' should read column=value")
        where[key.strip()] = value.strip()
    return where


class Results:
    """One experiment's tables, each read when it is first needed."""

    def __init__(self, outline: Outline, points: Iterable[Point] = ()) -> None:
        """`point` needs all the points, of which the outline has only the first."""
        self.outline = outline
        self._points = {point_key(point.swept): point for point in points}
        self._tables: dict[str, list[Row]] = {}

    def table(self, name: str) -> list[Row]:
        """Empty for a table that the experiment does not have."""
        if name not in self._tables:
            files, has_it = self.outline["files"], name in self.outline["tables"]
            self._tables[name] = tables.read(Path(files[f"{name}.csv"])) if has_it else []
        return self._tables[name]

    def point(self, row: Row) -> Point:
        return self._points[tuple(row[key] for key in self.swept)]

    @cached_property
    def swept(self) -> list[str]:
        return list(dict.fromkeys(key for grid in self.outline["grids"] for key in grid))

    def rows(self, table: str, where: dict[str, Any]) -> list[Row]:
        """The rows that meet the conditions. 2.0 equals 2, and [1, 2] equals [1,2]."""
        found = self.table(table)
        for key, value in where.items():
            if key not in (*self.swept, *KEYS[table]):
                raise NoSuchCell(unknown(f"column of {table}", key, [*self.swept, *KEYS[table]]))
            wanted = meaning(value) if isinstance(value, str) else "" if value is None else value
            texts = {row[key] for row in found}
            equal = {value} & texts if isinstance(value, str) else set()
            equal = equal or {text for text in texts if meaning(text) == wanted}
            found = [row for row in found if row[key] in equal]
        return found

    def row(self, cell: Address) -> Row:
        """Where several rows would do, the overall one is meant, and the experiment's own value of
        a swept key."""
        where = dict(cell.where)
        found = self.rows(cell.table, where)
        is_single = self.outline["points"][0].replicates == 1
        usual = {"quantity": "auc"} if cell.table == "differences" and is_single else {}
        for key, value in (usual | {"class": ""} | self.outline["base"]).items():
            is_open = len(found) > 1 and key not in where and key in found[0]
            if is_open and (narrowed := self.rows(cell.table, where | {key: value})):
                found, where = narrowed, where | {key: value}
        named = "; ".join(f"{key}={value}" for key, value in cell.where.items())
        table = f"{self.outline['name']}/{cell.table}.csv"
        if not found:
            raise NoSuchCell(f"no row of {table} has {named}")
        if len(found) > 1:
            keys = [k for k in (*self.swept, *KEYS[cell.table]) if len({r[k] for r in found}) > 1]
            raise NoSuchCell(f"{len(found)} rows of {table} have {named}: add {' and '.join(keys)}")
        return found[0]


def point_key(swept: dict[str, Any]) -> tuple[str, ...]:
    """A point's swept values as they are read from a table."""
    return tuple(v if isinstance(v, str) else tables.cell(v) for v in swept.values())


def meaning(text: str) -> Any:
    """The number, list or mapping that a text spells in JSON, or else the text itself."""
    try:
        return json.loads(text)
    except ValueError:
        return text
