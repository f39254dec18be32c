"""Finds the row of a result table that an address names."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from prlab.numerics.arrays import Array
from prlab.results.address import Address, NoSuchCell, meaning
from prlab.results.reader import ExperimentResults
from prlab.results.rows import ResultRow
from prlab.results.tables import TABLES, as_text
from prlab.wording import unknown


def find_row(results: ExperimentResults, cell: Address) -> ResultRow:
    return find_entries(results, cell, whole=False)[0]


def find_entries(results: ExperimentResults, cell: Address, whole: bool = True) -> list[ResultRow]:
    """If several rows match, the overall row is meant, with each swept key at its base value.
    With `whole`, they may also be the entries of one vector or matrix."""
    columns, keys = results.columns(cell.table), [*results.swept_keys, *TABLES[cell.table].keys]
    place = tuple(
        as_text(cell.where[key]) if key in cell.where else None for key in results.swept_keys
    )
    own = _rows_by_point(results, cell.table).get(place)
    found = np.array(own) if own else np.arange(len(columns[cell.column]))
    for key, value in cell.where.items():
        if key not in keys:
            raise NoSuchCell(unknown(f"column of {cell.table}", key, keys))
        found = _matching(columns[key], found, value)
    for key, value in _defaults(results, cell.table).items():
        is_open = len(found) > 1 and key in keys and key not in cell.where
        if is_open and len(narrowed := _matching(columns[key], found, value)):
            found = narrowed

    named = "; ".join(f"{key}={value}" for key, value in cell.where.items())
    file = f"{results.name}/{cell.table}.csv"
    if len(found) == 0:
        raise NoSuchCell(f"no row of {file} has {named}")
    varied = [key for key in keys if len(set(columns[key][found])) > 1]
    if varied := [key for key in varied if not (whole and key in ("row", "column"))]:
        raise NoSuchCell(f"{len(found)} rows of {file} have {named}: add {' and '.join(varied)}")
    return [ResultRow({name: column.item(i) for name, column in columns.items()}) for i in found]


def filled_row(results: ExperimentResults, cell: Address) -> ResultRow:
    row = find_row(results, cell)
    if math.isnan(row[cell.column]):
        raise NoSuchCell(f"the cell in the column '{cell.column}' of {cell.table}.csv is empty")
    return row


def has_failed(results: ExperimentResults, cell: Address) -> bool:
    """Whether a failed fit of the cell's classifier may be why the cell is missing."""
    if cell.table in ("estimates", "theory"):
        return False
    failed = set(results.columns("failures")["classifier"])
    named = {cell.where.get(key) for key in ("classifier", "first", "second")} - {None}
    return bool(failed & named if named else failed)


@lru_cache(maxsize=16)
def _rows_by_point(results: ExperimentResults, table: str) -> dict[tuple[Any, ...], list[int]]:
    """With this, a search for each of many students does not go through the whole table."""
    found, columns = defaultdict(list), results.columns(table)
    for row, key in enumerate(zip(*(columns[k] for k in results.swept_keys), strict=True)):
        found[key].append(row)
    return found


def _defaults(results: ExperimentResults, table: str) -> Mapping[str, Any]:
    is_single_run = results.info.points[0].replicates == 1
    quantity = {"quantity": "auc"} if table == "differences" and is_single_run else {}
    return quantity | {"class": ""} | results.info.base


def _matching(column: Array, rows: Array, value: Any) -> Array:
    """Those of the row numbers at which the column has the value.

    If no cell is spelled like the value, its meaning counts: 2.0 equals 2, and [1, 2] equals [1,2].
    """
    texts = column[rows]
    distinct = set(texts)
    if isinstance(value, str) and value in distinct:
        equal = {value}
    else:
        wanted = meaning(value) if isinstance(value, str) else "" if value is None else value
        equal = {text for text in distinct if meaning(text) == wanted}
    return rows[[text in equal for text in texts]]
