"""A cell of a result table, named as in `errors.exact: classifier=knn; split=test`."""

import json
import re
from typing import Any, NamedTuple

from prlab.errors import InputError
from prlab.results.tables import TABLES
from prlab.wording import unknown

QUOTABLE = [name for name, schema in TABLES.items() if schema.quotable]


class NoSuchCell(InputError):
    """The name is well formed, but this run's tables do not have the cell."""


class Address(NamedTuple):
    table: str
    column: str
    where: dict[str, str]

    def at(self, place: dict[str, Any]) -> "Address":
        """The cell at a point of the sweep, unless it names one itself."""
        return self._replace(where=place | self.where)


def address(text: str) -> Address:
    """The column is the table's main one unless it is given."""
    head, _, tail = text.partition(":")
    table, _, column = head.strip().lower().replace(".csv", "").partition(".")
    if table not in QUOTABLE:
        raise InputError(unknown("table", table, QUOTABLE))
    values = TABLES[table].values
    if column and column not in values:
        raise InputError(unknown(f"column of {table}", column, values))
    return Address(table, column or values[0], conditions(tail))


def conditions(text: str) -> dict[str, str]:
    where = {}
    for condition in filter(str.strip, re.split("[;；]", text)):
        key, equals, value = condition.partition("=")
        if not equals:
            raise InputError(f"'{condition.strip()}' should read column=value")
        where[key.strip()] = value.strip()
    return where


def meaning(text: str) -> Any:
    """The number, list or mapping that a text spells in JSON, or else the text itself."""
    try:
        return json.loads(text)
    except ValueError:
        return text
