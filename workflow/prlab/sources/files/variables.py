"""Finds the samples, their labels and the matrix's orientation among a file's named arrays."""

from dataclasses import replace

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files.cell_values import tidy
from prlab.sources.files.columns import from_array
from prlab.sources.files.contents import as_text
from prlab.sources.files.delimited import parse_grid
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, abridged, listed, note

Columns = dict[str, Array]  # a table: its columns by name
Variables = dict[str, Array | Columns]


def from_variables(path: str, kind: str, loaded: Variables, options: ReadOptions) -> RawTable:
    """`kind` is matlab or numpy."""
    tables = {name: value for name, value in loaded.items() if isinstance(value, dict)}
    arrays = {name: value for name, value in loaded.items() if not isinstance(value, dict)}
    name = _samples_variable(path, arrays, list(tables), options)
    if name in tables:
        table = _from_table(path, kind, name, tables.pop(name), arrays, options)
    else:
        table = _from_matrix(path, kind, name, arrays.pop(name), arrays, options)
    if tables and options.variable is None:
        table.notes.append(note("matlab_unused", path, variable=name, tables=abridged(tables)))
    return table


def _from_matrix(
    path: str, kind: str, name: str, matrix: Array, others: dict[str, Array], options: ReadOptions
) -> RawTable:
    if matrix.dtype == object:  # a cell array, as readcell returns it
        table = parse_grid(path, as_text(matrix.reshape(len(matrix), -1)), options)
        return replace(table, notes=[note(f"{kind}_cells", path, variable=name), *table.notes])
    label = _label_variable(path, others, matrix.shape, options) if options.labelled else None
    labels = None if label is None else as_vector(others[label])
    transposed = matrix.ndim > 1 and _samples_in_columns(path, kind, name, matrix, labels, options)
    matrix = matrix.T if transposed else matrix.reshape(len(matrix), -1)
    check_limits(path, rows=len(matrix), columns=matrix.shape[1])
    notes = [note(f"{kind}_columns" if transposed else f"{kind}_rows", path, variable=name)]
    table = RawTable(
        path, None, list(map(from_array, matrix.T)), np.arange(1, len(matrix) + 1), notes
    )
    return table if label is None else _with_labels(table, name, label, others[label], options)


def _from_table(
    path: str,
    kind: str,
    name: str,
    columns: Columns,
    others: dict[str, Array],
    options: ReadOptions,
) -> RawTable:
    rows = max(map(len, columns.values()))
    check_limits(path, rows=rows, columns=len(columns))
    notes = [note(f"{kind}_table", path, variable=name)]
    cells = list(map(from_array, columns.values()))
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
    labels = as_vector(labels)
    if len(labels) != len(table.rows):
        raise InputError(
            f"{table.path}: {label} has {len(labels)} labels for the {len(table.rows)} samples of "
            f"{name}. Check {options.key('label')} and files.samples_in."
        )
    notes = [note("label_variable", table.path, variable=label)]
    return table.with_label(label, from_array(labels), notes)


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


def as_vector(labels: Array) -> Array:
    """The labels as a vector. One-hot targets become the classes 1, 2, 3 and so on."""
    if labels.ndim == 1:
        return labels
    for axis in (0, 1):
        if _is_numeric(labels) and np.isin(labels, (0, 1)).all() and (labels.sum(axis) == 1).all():
            return labels.argmax(axis) + 1
    return labels.ravel()


def _samples_in_columns(
    path: str, kind: str, name: str, matrix: Array, labels: Array | None, options: ReadOptions
) -> bool:
    if options.samples_in:
        return options.samples_in == "columns"
    rows, columns = matrix.shape
    count = options.label_count if labels is None else len(labels)
    if count is not None and rows != columns:
        # A file of labels may begin with a header.
        return count == columns or (count - 1 == columns and count != rows)
    if kind == "numpy" or rows > columns:
        return False
    if options.labelled and count is None:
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
