"""Reads any supported file as a table. The format is detected from the file's content."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from prlab.errors import InputError
from prlab.sources.files.cell_values import is_number, tidy
from prlab.sources.files.contents import (
    WORKBOOK,
    as_utf8,
    plain_read_errors,
    read_bytes,
    read_sheets,
)
from prlab.sources.files.delimited import parse_grid, parse_text
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, listed, note, position

ARFF_START = re.compile(rb"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)


def read_table(path: str, options: ReadOptions) -> RawTable:
    """The file's table. It is cached, because a sweep may read the same file many times."""
    status = Path(path).stat() if Path(path).is_file() else None
    version = status and (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return parse_file(path, options, version)


@lru_cache(maxsize=64)
def parse_file(path: str, options: ReadOptions, version: object) -> RawTable:
    """`version` is only part of the cache's key, so that an edited file is read again."""
    table = _parse(path, read_bytes(path), options)
    table.missing = options.missing
    return table


def _parse(path: str, data: bytes, options: ReadOptions) -> RawTable:
    if data.startswith(WORKBOOK):
        return _workbook(path, data, options)
    if data.startswith(b"PAR1"):
        return _parquet(path, data)
    # MATLAB's format 4 has no signature, and `save -ascii` writes plain text to .mat files.
    if b"\0" in data[:256] and (data.startswith(b"MATLAB") or path.lower().endswith(".mat")):
        from prlab.sources.files.matfile import parse_mat

        return parse_mat(path, data, options)
    data, encoding = as_utf8(path, data, options.encoding)
    if ARFF_START.match(data):
        from prlab.sources.files.weka import parse_arff

        return parse_arff(path, data.decode(), encoding)
    return parse_text(path, data, encoding, options)


def _workbook(path: str, data: bytes, options: ReadOptions) -> RawTable:
    sheets = read_sheets(path, data)
    names, key = list(sheets), options.key("sheet")
    if options.sheet is None:
        # A sheet with at most two rows of numbers is taken for notes or a cover page.
        counts = {
            name: sum(any(map(is_number, row)) for row in rows[:100])
            for name, rows in sheets.items()
        }
        tables = [name for name in names if counts[name] > 2]
        if len(tables) > 1:
            raise InputError(f"{path} has data in the sheets {listed(tables)}. Set {key} to one.")
        name = max(names, key=counts.__getitem__, default="")
    elif isinstance(options.sheet, str) and options.sheet in sheets:
        name = options.sheet
    elif (index := position(options.sheet, names)) is not None:
        name = names[index]
    else:
        raise InputError(f"{key}: {path} has no sheet {options.sheet!r}, only {listed(names)}.")
    table = parse_grid(path, sheets.get(name, []), options)
    table.notes.insert(0, note("workbook", path, sheet=name))
    return table


def _parquet(path: str, data: bytes) -> RawTable:
    from pyarrow.parquet import ParquetFile

    with plain_read_errors(path, "parquet"):
        file = ParquetFile(pa.BufferReader(data))
        rows, width = file.metadata.num_rows, file.metadata.num_columns
        check_limits(path, rows=rows, columns=width, cells=rows * width)
        # pandas stores its index as the last columns. An index without a name is dropped.
        index = (file.schema_arrow.pandas_metadata or {}).get("index_columns", [])
        names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        table = file.read(list(dict.fromkeys(names)), use_threads=False)
        columns = [
            column
            if pa.types.is_floating(column.type) or pa.types.is_integer(column.type)
            else column.cast(pa.string())
            for column in table.columns
        ]
    if not rows or not columns:
        raise InputError(f"{path} is empty.")
    header = [tidy(name) for name in table.column_names]
    places = [column for column, name in enumerate(table.column_names) if name in index]
    notes = [note("parquet", path)]
    return RawTable(path, header, columns, np.arange(1, rows + 1), notes, index=places)
