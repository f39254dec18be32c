"""Labels in a file of their own. They belong to the samples by their order."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from prlab.errors import InputError
from prlab.sources.files.cell_values import is_number, is_text, normalized, tidy
from prlab.sources.files.columns import distinct, filled_rows, from_cells
from prlab.sources.files.contents import (
    Grid,
    as_text,
    as_utf8,
    padded,
    plain_read_errors,
    read_bytes,
    read_sheets,
)
from prlab.sources.files.formats import format_of, read_table
from prlab.sources.files.labels import LABEL_NAME
from prlab.sources.files.raw_table import RawTable, ReadOptions, listed, note
from prlab.sources.files.separators import BLANKS, SEPARATORS, is_comment, split
from prlab.sources.files.variables import as_vector


def read_with_labels(path: str, labels_path: str, options: ReadOptions) -> RawTable:
    """The table of the samples, with the labels as its last column."""
    labels = _read_labels(labels_path, options)
    unlabelled = replace(options, labelled=False, label=None, label_count=len(labels))
    table = read_table(path, unlabelled)
    filled = filled_rows(table.columns, np.arange(len(table.rows)))
    samples, notes = int(filled.sum()), [note("label_file", labels_path)]
    if options.header is not False and _has_header(labels, samples, options):
        notes.append(note("label_header", labels_path, name=tidy(labels.pop(0))))
    if len(labels) != samples:
        raise InputError(
            f"{options.key('labels')}: {labels_path} has {len(labels):,} labels, but {path} has "
            f"{samples:,} samples. Each sample needs one label, in the same order, with ? for an "
            "unknown one. Check both files' first rows, files.header and files.samples_in."
        )
    cells = np.full(len(filled), "", object)
    cells[filled] = labels
    labelled = table.with_label("label", from_cells(cells), notes)
    labelled.label_file = labels_path
    return labelled


def _has_header(labels: list[str], samples: int, options: ReadOptions) -> bool:
    """A first word that never recurs is a header even where the counts would agree without one,
    since it would shift every label by a row."""
    first, others = labels[0], set(labels[1:])
    if options.header and len(labels) == samples + 1:
        return True
    if not is_text(first) or normalized(first) in map(normalized, others):
        return False
    is_name = LABEL_NAME.fullmatch(normalized(first)) or not any(map(is_text, others))
    return bool(is_name) or len(labels) == samples + 1 or len(labels) > 3 * len(others)


def _read_labels(path: str, options: ReadOptions) -> list[str]:
    data = read_bytes(path)
    kind = format_of(path, data)
    if kind in ("matlab", "numpy"):
        return _from_variable(path, data, kind, options)
    if kind == "parquet":
        return _from_column(path, options)
    if kind == "workbook":
        grid = next(filter(None, read_sheets(path, data).values()), [])
    else:
        grid = _cells(path, as_utf8(path, data, options.encoding)[0].decode())
    rows = padded([row for row in grid if tidy("".join(row))])
    columns = [list(column) for column in zip(*rows, strict=True) if tidy("".join(column))]
    if not columns:
        raise InputError(f"{options.key('labels')}: {path} is empty.")
    if len(rows) == 1 or len(columns) == 1:
        return [cell.strip() for column in columns for cell in column]
    with suppress(ValueError):
        one_hot = as_vector(np.array(columns, float).T)
        if options.label is None and len(one_hot) < len(rows) * len(columns):
            return as_text([one_hot.tolist()])[0]
    return _from_column(path, options)


def _cells(path: str, text: str) -> Grid:
    """In a column of labels, a label such as "no lenses" may have blanks."""
    lines = [line for line in text.split("\n") if line.strip() and not is_comment([line])]
    marks = [m for m in SEPARATORS if m != BLANKS and all(m in line for line in lines)]
    if not marks and (len(lines) == 1 or all(is_number(line.split()[0]) for line in lines[1:])):
        marks = [BLANKS]
    with plain_read_errors(path, "a table"):
        return split(lines, marks[0])[0] if marks else [[line] for line in lines]


def _from_column(path: str, options: ReadOptions) -> list[str]:
    table = read_table(path, ReadOptions(header=options.header, encoding=options.encoding))
    if options.label is None and len(table.columns) > 1:
        raise InputError(
            f"{path} has the columns {listed(table.names)}. Set {options.key('label')} to the one "
            "with the labels. Its rows must be in the order of the samples."
        )
    spellings, codes = distinct(table.columns[table.find(options.label or 1, options.key("label"))])
    return [spellings[code] for code in codes[filled_rows(table.columns, np.arange(len(codes)))]]


def _from_variable(path: str, data: bytes, kind: str, options: ReadOptions) -> list[str]:
    from prlab.sources.files.matfile import mat_variables
    from prlab.sources.files.numpy_file import numpy_variables

    variables = (mat_variables if kind == "matlab" else numpy_variables)(path, data)
    vectors = {
        name: vector
        for name, value in variables.items()
        if not isinstance(value, dict)
        and ((vector := as_vector(value)).size < value.size or value.size in value.shape)
    }
    if not vectors:
        raise InputError(f"{options.key('labels')}: {path} holds no row or column of labels.")
    if len(vectors) > 1 and options.label not in vectors:
        key = options.key("label")
        raise InputError(f"{path} holds {listed(vectors)}. Set {key} to the one with the labels.")
    labels = vectors[str(options.label)] if len(vectors) > 1 else next(iter(vectors.values()))
    return as_text([labels.tolist()])[0]
