"""Reads any supported file as a table. The format is detected from the file's content."""

import re
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa

from prlab.errors import InputError
from prlab.sources.files import SHIPPED
from prlab.sources.files.cell_values import is_number, tidy
from prlab.sources.files.contents import (
    NPY,
    WORKBOOK,
    ZIP,
    as_utf8,
    plain_read_errors,
    read_bytes,
    read_sheets,
)
from prlab.sources.files.delimited import parse_grid, parse_text
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, listed, note, position
from prlab.sources.files.separators import usual_rows
from prlab.sources.files.shipped import shipped_table

ARFF_START = re.compile(rb"(?:\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
# Comments and samples that are all 0 may come before the first label with an index:value.
LIBSVM_START = re.compile(
    rb"(?:\s*+(?:#.*+|[-+.\d]++ *+\n))*+\s*+[^\s,;|]++(?:[ \t]++(?:\d++|qid):[^\s,;|:]++)++"
    rb"[ \t]*+(?:[#\n]|$)"
)


def read_table(path: str, options: ReadOptions) -> RawTable:
    """The file's table. It is cached, because a sweep may read the same file many times."""
    status = Path(path).stat() if Path(path).is_file() else None
    version = status and (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    return parse_file(path, options, version)


@lru_cache(maxsize=64)
def parse_file(path: str, options: ReadOptions, version: object) -> RawTable:
    """`version` is only part of the cache's key, so that an edited file is read again."""
    is_shipped = path.startswith(SHIPPED)
    table = shipped_table(path) if is_shipped else _parse(path, read_bytes(path), options)
    table.missing = options.missing
    return table


def format_of(path: str, data: bytes) -> str:
    # The name of a zip file's first member begins at byte 30, and its length is at byte 26.
    member = data[30 : 30 + int.from_bytes(data[26:28], "little")] if data.startswith(ZIP) else b""
    if data.startswith(NPY) or member.endswith(b".npy"):
        return "numpy"
    if data.startswith(WORKBOOK):
        return "workbook"
    if data.startswith(b"PAR1"):
        return "parquet"
    # MATLAB's format 4 has no signature, and `save -ascii` writes plain text to .mat files.
    if b"\0" in data[:256] and (data.startswith(b"MATLAB") or path.lower().endswith(".mat")):
        return "matlab"
    return "text"


def _parse(path: str, data: bytes, options: ReadOptions) -> RawTable:
    kind = format_of(path, data)
    if kind == "workbook":
        return _workbook(path, data, options)
    if kind == "parquet":
        return _parquet(path, data)
    if kind == "numpy":
        from prlab.sources.files.numpy_file import parse_numpy

        return parse_numpy(path, data, options)
    if kind == "matlab":
        from prlab.sources.files.matfile import parse_mat

        return parse_mat(path, data, options)
    data, encoding = as_utf8(path, data, options.encoding)
    if ARFF_START.match(data):
        from prlab.sources.files.weka import parse_arff

        return parse_arff(path, data.decode(), encoding)
    if LIBSVM_START.match(data):
        from prlab.sources.files.libsvm import parse_libsvm

        return parse_libsvm(path, data, options)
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
        if not any(counts.values()):  # then the data are words
            counts = {name: len(usual_rows(rows[:100])) for name, rows in sheets.items()}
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
    nominal = [c for c, kind in enumerate(table.schema.types) if pa.types.is_dictionary(kind)]
    numbers = np.arange(1, rows + 1)
    return RawTable(path, header, columns, numbers, notes, index=places, nominal=nominal)
