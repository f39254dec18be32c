"""Operations on whole Arrow columns, so that a million rows need no Python loop.

Arrow's own conversions from lists and to numpy import pandas, which takes longer than reading a
small file. These functions pass the memory buffers directly instead.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from prlab.numerics import arrow
from prlab.numerics.arrays import Array
from prlab.sources.files.cell_values import PLAIN, is_marked, is_missing, number
from prlab.sources.files.contents import as_text

UNREADABLE = np.inf


def from_cells(cells: Iterable[object]) -> pa.ChunkedArray:
    """A column of text, in which None is an empty cell."""
    return pa.chunked_array([arrow.texts(_texts(cells))])


def from_array(values: Array) -> pa.ChunkedArray:
    if values.dtype.kind in "biuf":
        return pa.chunked_array([arrow.numbers(np.asarray(values, float))])
    return from_cells(values)


def _texts(cells: Iterable[object]) -> list[str]:
    return as_text([("" if cell is None else cell for cell in cells)])[0]


def from_rows(rows: Array) -> pa.Array:
    """Packs each row of a matrix into one binary value, so that whole rows can be compared."""
    buffer = pa.py_buffer(np.ascontiguousarray(rows + 0.0))  # the sum turns -0.0 into 0.0
    return pa.Array.from_buffers(pa.binary(8 * rows.shape[1]), len(rows), [None, buffer])


def bytes_where(codes: Array, keep: Array) -> Array:
    """`codes[keep]`, three times as fast."""
    values = arrow.numbers(codes)
    bits = pa.py_buffer(np.packbits(keep, bitorder="little"))
    return np.from_dlpack(values.filter(pa.Array.from_buffers(pa.bool_(), len(keep), [None, bits])))


def count_shared(rows: Array, others: Array) -> int:
    """How many of `rows` are among `others`."""
    return pc.is_in(from_rows(rows), from_rows(others)).true_count


def count_distinct(rows: Array) -> int:
    return len(pc.unique(from_rows(rows)))


def cell_at(column: pa.ChunkedArray, row: int) -> str:
    return as_text([[column[row].as_py()]])[0][0]


def distinct(column: pa.ChunkedArray) -> tuple[list[str], Array]:
    """The different cells, and for each row the index of its cell among them."""
    coded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    return _texts(coded.dictionary.to_pylist()), np.from_dlpack(coded.indices)


def is_empty(column: pa.ChunkedArray) -> bool:
    if column.type != pa.string():
        return False
    parts = (column.slice(0, 1), column)  # checking the first cell is nearly always enough
    return not any(_matches(part, r"\S") for part in parts)


def has_cell(column: pa.ChunkedArray, cell: str) -> bool:
    return column.type == pa.string() and _matches(column, rf"(?i)^\s*{re.escape(cell)}\s*$")


def _matches(column: pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(column, pattern)).as_py())


def filled_rows(columns: list[pa.ChunkedArray], rows: Array) -> Array:
    """Which of these rows have anything in them."""
    filled = np.zeros(len(rows), bool)
    for column in columns:
        if filled.all():
            break
        cells = _take(column, rows).cast(pa.string())
        lengths = pc.binary_length(pc.utf8_trim_whitespace(cells)).cast(pa.float64())
        filled |= _to_numpy(lengths) > 0
    return filled


def _to_numpy(values: pa.ChunkedArray) -> Array:
    return np.from_dlpack(values.fill_null(_NAN).combine_chunks())


def numbers(column: pa.ChunkedArray, decimal: str | None, marks: tuple[str, ...] = ()) -> Array:
    """The column as floats: NaN for a missing value, and UNREADABLE for any other text."""
    values = _numbers(column, decimal)
    if not marks:
        return values
    marked = np.isin(values, [_value(mark, decimal) for mark in marks]) & np.isfinite(values)
    if len(odd := np.flatnonzero(np.isinf(values))):
        spellings, codes = distinct(_take(column, odd))
        marked[odd] = np.array([is_marked(cell, marks) for cell in spellings])[codes]
    return np.where(marked, np.nan, values)


def _numbers(column: pa.ChunkedArray, decimal: str | None) -> Array:
    cells = column
    if decimal == "," and column.type == pa.string():
        # Here a point groups thousands. Writing it as "_" makes the fast cast fail, so that such
        # cells are parsed one by one below.
        cells = pc.replace_substring(pc.replace_substring(cells, ".", "_"), ",", ".")
    with suppress(pa.ArrowInvalid):
        return _to_numpy(cells.cast(pa.float64(), safe=False))
    # Only the cells that are not plain numbers are looked at in Python, each spelling once.
    cells = pc.utf8_trim_whitespace(cells)
    plain = pc.match_substring_regex(cells, f"^{PLAIN.pattern}$")
    values = _to_numpy(pc.if_else(plain, cells, _NULL).cast(pa.float64())).copy()
    if len(odd := np.flatnonzero(np.isnan(values))):
        spellings, codes = distinct(_take(column, odd))
        values[odd] = np.array([_value(cell, decimal) for cell in spellings])[codes]
    return values


def _take(column: pa.ChunkedArray, rows: Array) -> pa.ChunkedArray:
    return column.take(arrow.numbers(np.asarray(rows, np.int64)))


def _value(cell: str, decimal: str | None) -> float:
    value = number(cell, decimal)
    if value is None:
        return np.nan if is_missing(cell) else UNREADABLE
    return value


_NAN = arrow.numbers(np.array([np.nan]))[0]
_NULL = pa.nulls(1, pa.string())[0]
