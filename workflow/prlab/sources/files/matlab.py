"""MATLAB's .mat files: which variable holds the samples, which the labels, and which way round."""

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
from prlab.sources.files.cells import as_text, reading
from prlab.sources.files.columns import from_cells
from prlab.sources.files.limits import check_limits
from prlab.sources.files.spelling import tidy
from prlab.sources.files.table import Options, RawTable, few, listed, note
from prlab.sources.files.text import parse_grid

# A MATLAB table: its columns by name.
Columns = dict[str, Array]


def parse_mat(path: str, data: bytes, options: Options) -> RawTable:
    with reading(path, "a MATLAB file"):
        loaded = dict(_variables(_load(path, data).items()))
    tables = {name: value for name, value in loaded.items() if isinstance(value, dict)}
    arrays = {name: value for name, value in loaded.items() if not isinstance(value, dict)}
    name = _samples_variable(path, arrays, list(tables), options)
    if name in tables:
        table = _from_table(path, name, tables.pop(name), arrays, options)
    else:
        table = _from_matrix(path, name, arrays.pop(name), arrays, options)
    if tables and options.variable is None:
        table.notes.append(note("matlab_unused", path, variable=name, tables=few(tables)))
    return table


def _from_matrix(
    path: str, name: str, matrix: Array, others: dict[str, Array], options: Options
) -> RawTable:
    if matrix.dtype == object:  # a cell array, as readcell returns it
        table = parse_grid(path, as_text(matrix.reshape(len(matrix), -1)), options)
        return replace(table, notes=[note("matlab_cells", path, variable=name), *table.notes])
    label = _label_variable(path, others, matrix.shape, options) if options.labelled else None
    labels = None if label is None else _as_vector(others[label])
    turned = matrix.ndim > 1 and _samples_in_columns(path, name, matrix, labels, options)
    matrix = matrix.T if turned else matrix.reshape(len(matrix), -1)
    check_limits(path, rows=len(matrix), columns=matrix.shape[1])
    notes = [note("matlab_columns" if turned else "matlab_rows", path, variable=name)]
    table = RawTable(path, None, list(map(_column, matrix.T)), np.arange(1, len(matrix) + 1), notes)
    return table if label is None else _with_labels(table, name, label, others[label], options)


def _from_table(
    path: str, name: str, columns: Columns, others: dict[str, Array], options: Options
) -> RawTable:
    rows = max(map(len, columns.values()))
    check_limits(path, rows=rows, columns=len(columns))
    notes = [note("matlab_table", path, variable=name)]
    cells = list(map(_column, columns.values()))
    table = RawTable(path, list(map(tidy, columns)), cells, np.arange(1, rows + 1), notes)
    # Labels beside a table are used only if they are asked for, as it usually holds its own.
    label = str(options.label)
    if options.labelled and label in others and table.named(label) is None:
        return _with_labels(table, name, label, others[label], options)
    return table


def _with_labels(
    table: RawTable, name: str, label: str, labels: Array, options: Options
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
    """Format 7.3 and the newer types need mat-io. The rest goes to scipy, since mat-io fails on
    the non-ASCII text that scipy writes."""
    # The header ends with the place of any strings, tables or categoricals, and the version.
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
    with warnings.catch_warnings(action="ignore"):  # they are about dates and other objects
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
                yield name, {str(title): _plain(cells) for title, cells in value.items()}
        elif isinstance(value, np.ndarray) and value.dtype.names:
            fields = value.dtype.names if value.size == 1 else ()
            yield from _variables((f"{name}.{field}", value[field].item()) for field in fields)
        elif hasattr(value, "shape"):
            array = np.squeeze(value.toarray() if issparse(value) else _plain(value))
            nested = array.dtype == object and any(np.ndim(cell) for cell in array.flat)
            if array.ndim <= 2 and array.size > 1 and array.dtype.kind in "biufUO" and not nested:
                yield name, array


def _plain(value: Any) -> Array:
    """Strings and categoricals as text, and a cell array with each single value unwrapped."""
    array = np.asarray(value)
    if array.dtype.kind not in "OT":
        return array
    cells = np.frompyfunc(_content, 1, 1)(array.astype(object))
    is_cell_array = isinstance(value, np.ndarray) and array.dtype == object
    return cells if is_cell_array else np.frompyfunc(str, 1, 1)(cells).astype(str)


def _content(cell: Any) -> Any:
    """An empty cell holds an empty array, and a missing string or category is NaN."""
    if isinstance(cell, np.ndarray) and cell.size < 2:
        cell = cell.item() if cell.size else ""
    return "" if isinstance(cell, float) and np.isnan(cell) else cell


def _is_numeric(array: Array) -> bool:
    return array.dtype.kind in "biuf"


def _samples_variable(
    path: str, arrays: dict[str, Array], tables: list[str], options: Options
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
    path: str, variables: dict[str, Array], shape: tuple[int, ...], options: Options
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
    # Names of the features are as many as the columns, but they are all different.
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
    """Targets for a neural network, with a single 1 for each sample, become 1, 2, 3..."""
    if labels.ndim == 1:
        return labels
    for axis in (0, 1):
        if _is_numeric(labels) and np.isin(labels, (0, 1)).all() and (labels.sum(axis) == 1).all():
            return labels.argmax(axis) + 1
    return labels.ravel()


def _samples_in_columns(
    path: str, name: str, matrix: Array, labels: Array | None, options: Options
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
