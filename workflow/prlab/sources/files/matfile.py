"""Reads MATLAB's .mat files: finds the samples, their labels, and the matrix's orientation."""

import io
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.util import find_spec
from math import prod
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse

from prlab.errors import InputError
from prlab.numerics import arrow
from prlab.numerics.arrays import Array
from prlab.sources.files.cell_values import tidy
from prlab.sources.files.columns import from_cells
from prlab.sources.files.contents import as_text, plain_read_errors
from prlab.sources.files.delimited import parse_grid
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, abridged, listed, note

# A MATLAB table: its columns by name.
Columns = dict[str, Array]


def parse_mat(path: str, data: bytes, options: ReadOptions) -> RawTable:
    with plain_read_errors(path, "a MATLAB file"):
        loaded = dict(_variables(_load(path, data).items()))
    tables = {name: value for name, value in loaded.items() if isinstance(value, dict)}
    arrays = {name: value for name, value in loaded.items() if not isinstance(value, dict)}
    name = _samples_variable(path, arrays, list(tables), options)
    if name in tables:
        table = _from_table(path, name, tables.pop(name), arrays, options)
    else:
        table = _from_matrix(path, name, arrays.pop(name), arrays, options)
    if tables and options.variable is None:
        table.notes.append(note("matlab_unused", path, variable=name, tables=abridged(tables)))
    return table


def _from_matrix(
    path: str, name: str, matrix: Array, others: dict[str, Array], options: ReadOptions
) -> RawTable:
    if matrix.dtype == object:  # a cell array, as readcell returns it
        table = parse_grid(path, as_text(matrix.reshape(len(matrix), -1)), options)
        return replace(table, notes=[note("matlab_cells", path, variable=name), *table.notes])
    label = _label_variable(path, others, matrix.shape, options) if options.labelled else None
    labels = None if label is None else _as_vector(others[label])
    transposed = matrix.ndim > 1 and _samples_in_columns(path, name, matrix, labels, options)
    matrix = matrix.T if transposed else matrix.reshape(len(matrix), -1)
    check_limits(path, rows=len(matrix), columns=matrix.shape[1])
    notes = [note("matlab_columns" if transposed else "matlab_rows", path, variable=name)]
    table = RawTable(path, None, list(map(_column, matrix.T)), np.arange(1, len(matrix) + 1), notes)
    return table if label is None else _with_labels(table, name, label, others[label], options)


def _from_table(
    path: str, name: str, columns: Columns, others: dict[str, Array], options: ReadOptions
) -> RawTable:
    rows = max(map(len, columns.values()))
    check_limits(path, rows=rows, columns=len(columns))
    notes = [note("matlab_table", path, variable=name)]
    cells = list(map(_column, columns.values()))
    table = RawTable(path, list(map(tidy, columns)), cells, np.arange(1, rows + 1), notes)
    # A table usually holds its own labels, so another variable is used only if the user names it.
    label = str(options.label)
    if options.labelled and label in others and table.named(label) is None:
        return _with_labels(table, name, label, others[label], options)
    return table


def _with_labels(
    table: RawTable, name: str, label: str, labels: Array, options: ReadOptions
) -> RawTable:
    """The table of the variable `name`, with the variable `label` as its last column."""
    labels = _as_vector(labels)
    if len(labels) != len(table.rows):
        raise InputError(
            f"{table.path}: {label} has {len(labels)} labels for the {len(table.rows)} samples of "
            f"{name}. Check {options.key('label')} and files.samples_in."
        )
    labelled = replace(
        table,
        header=table.header and [*table.header, label],
        columns=[*table.columns, _column(labels)],
        notes=[*table.notes, note("label_variable", table.path, variable=label)],
        label=len(table.columns),
    )
    labelled.names[-1] = label
    return labelled


def _column(values: Array) -> pa.ChunkedArray:
    if _is_numeric(values):
        return pa.chunked_array([arrow.numbers(np.asarray(values, float))])
    return from_cells(values)


def _load(path: str, data: bytes) -> dict[str, Any]:
    """The file's variables, read by scipy where it can and otherwise by mat-io.

    Only mat-io reads format 7.3, strings, tables and categoricals. It is not used for every file,
    because it fails on the non-ASCII text that scipy writes.
    """
    # The header's last bytes give the offset of any such objects, and then the format's version.
    has_objects, is_hdf5 = data[116:124].strip(b"\0 "), b"\2" in data[124:126]
    if not (data.startswith(b"MATLAB") and (has_objects or is_hdf5)):
        with np.errstate(all="ignore"):
            check_limits(path, cells=sum(prod(shape) for _, shape, _ in whosmat(io.BytesIO(data))))
        return loadmat(io.BytesIO(data))
    if not find_spec("matio"):  # it has no wheels for Intel Macs
        raise InputError(
            f"{path} is in MATLAB's format 7.3, or holds a string, table or categorical. To read "
            "it, run `pip install mat-io`, which may need a C compiler. Or save the samples in "
            "MATLAB with writetable or writematrix."
        )
    # The warnings are about dates and other objects that are not used.
    with warnings.catch_warnings(action="ignore"):
        import matio

        check_limits(path, cells=sum(prod(shape) for shape, _ in matio.whosmat(path).values()))
        return matio.load_from_mat(path)


def _variables(named: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Array | Columns]]:
    """The vectors, matrices and tables, with a struct's fields named as in MATLAB: s.x."""
    for name, value in named:
        if name.startswith("__"):
            continue
        if hasattr(value, "columns"):  # pandas' DataFrame
            if value.size:
                yield name, {str(title): _unwrapped(cells) for title, cells in value.items()}
        elif isinstance(value, np.ndarray) and value.dtype.names:
            fields = value.dtype.names if value.size == 1 else ()
            yield from _variables((f"{name}.{field}", value[field].item()) for field in fields)
        elif hasattr(value, "shape"):
            array = np.squeeze(value.toarray() if issparse(value) else _unwrapped(value))
            nested = array.dtype == object and any(np.ndim(cell) for cell in array.flat)
            if array.ndim <= 2 and array.size > 1 and array.dtype.kind in "biufUO" and not nested:
                yield name, array


def _unwrapped(value: Any) -> Array:
    """Converts strings and categoricals to text, and unwraps the values of a cell array."""
    array = np.asarray(value)
    if array.dtype.kind not in "OT":
        return array
    cells = np.frompyfunc(_content, 1, 1)(array.astype(object))
    is_cell_array = isinstance(value, np.ndarray) and array.dtype == object
    return cells if is_cell_array else np.frompyfunc(str, 1, 1)(cells).astype(str)


def _content(cell: Any) -> Any:
    """A cell's value. An empty array, and the NaN of a missing string or category, become ""."""
    if isinstance(cell, np.ndarray) and cell.size < 2:
        cell = cell.item() if cell.size else ""
    return "" if isinstance(cell, float) and np.isnan(cell) else cell


def _is_numeric(array: Array) -> bool:
    return array.dtype.kind in "biuf"


def _samples_variable(
    path: str, arrays: dict[str, Array], tables: list[str], options: ReadOptions
) -> str:
    key = options.key("variable")
    others = {n: v for n, v in arrays.items() if n != options.label and v.dtype.kind != "U"}
    matrices = [name for name, value in others.items() if value.ndim > 1]
    vectors = [name for name, value in others.items() if value.ndim == 1 and _is_numeric(value)]
    if not (usable := [*matrices, *tables, *vectors]):
        raise InputError(f"{path} holds no matrix of real numbers, and no table.")
    if options.variable is not None:
        if options.variable not in usable:
            raise InputError(
                f"{key}: {path} has no matrix {options.variable!r}, only {listed(usable)}."
            )
        return options.variable
    if len(likely := matrices or tables or vectors) > 1:
        raise InputError(f"{path} holds {listed(likely)}. Set {key} to the one with the samples.")
    return likely[0]


def _label_variable(
    path: str, variables: dict[str, Array], shape: tuple[int, ...], options: ReadOptions
) -> str | None:
    """The variable with the labels, or None if they are among the samples' own columns."""
    key, label = options.key("label"), options.label
    if label in variables:
        return str(label)
    if label is not None:
        if str(label).removeprefix("x").isdecimal():
            return None
        others = f" Its other variables are {listed(variables)}." if variables else ""
        raise InputError(f"{key}: {path} has no variable {label!r}.{others}")
    # A vector with no repeated value is not labels: it may hold the names of the features.
    vectors = [n for n, v in variables.items() if v.ndim == 1 and len(set(v.tolist())) < len(v)]
    fitting = [name for name in vectors if len(variables[name]) in shape]
    if len(fitting) == 1:
        return fitting[0]
    if vectors:
        raise InputError(
            f"{path}: it is unclear whether the labels are in {listed(vectors)}. "
            f"Set {key} to a variable, or to a column's position."
        )
    return None


def _as_vector(labels: Array) -> Array:
    """The labels as a vector. One-hot targets become the classes 1, 2, 3 and so on."""
    if labels.ndim == 1:
        return labels
    for axis in (0, 1):
        if _is_numeric(labels) and np.isin(labels, (0, 1)).all() and (labels.sum(axis) == 1).all():
            return labels.argmax(axis) + 1
    return labels.ravel()


def _samples_in_columns(
    path: str, name: str, matrix: Array, labels: Array | None, options: ReadOptions
) -> bool:
    if options.samples_in:
        return options.samples_in == "columns"
    rows, columns = matrix.shape
    if labels is not None:
        if rows != columns:
            return len(labels) == columns
    elif rows > columns:
        return False
    elif options.labelled:
        label = str(options.label or 0).removeprefix("x")
        down, across = (_has_labels(m, int(label) - 1) for m in (matrix, matrix.T))
        if down != across:
            return across
    raise InputError(
        f"{path}: {name} is {rows} × {columns}, and its samples could be the rows or the columns. "
        "Set files.samples_in to rows or columns."
    )


def _has_labels(matrix: Array, column: int) -> bool:
    """Whether this column has a few whole numbers, each many times."""
    if column >= matrix.shape[1]:
        return False
    values = np.unique(matrix[:, column])
    values = values[np.isfinite(values)]
    return 2 <= len(values) <= len(matrix) / 2 and bool((values % 1 == 0).all())
