"""Chooses the label and feature columns of the first file, and finds them in the other files."""

import re
from typing import NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import ReadingNote
from prlab.sources.files.cell_values import is_missing, normalized
from prlab.sources.files.columns import distinct, is_empty, numbers
from prlab.sources.files.raw_table import RawTable, ReadOptions, abridged, listed, note

# The names of identifiers, in lower case and with a blank between their words.
_THING = "(sample|serial|case|patient|subject|student|record|row|line|item|customer|user|passenger)"
_NUMBER = "(id|no|nr|num|number|index|code)"
ID_NAME = re.compile(
    rf"|#|no|nr|num|number|index|idx|row|row ?names|unnamed 0|(.* )?(u?id|identifier)( {_NUMBER})?"
    rf"|id .*|{_THING}( ?{_NUMBER})+|.*(编号|序号|学号|工号|样本号)"
)
VAGUE_NAMES = ("no", "num", "number", "index")  # they may name a measurement too


class DataFile(NamedTuple):
    """One of the files that make up the training set or the test set."""

    table: RawTable
    options: ReadOptions
    name: str | None  # its class, if it holds only one
    label: int | None  # otherwise the column of its labels

    @property
    def others(self) -> list[int]:
        """All the columns except the label."""
        return [column for column in range(len(self.table.names)) if column != self.label]


def label_column(table: RawTable, options: ReadOptions, name_in_training: str | None) -> int:
    if table.label is not None:
        return table.label
    if table.header and name_in_training and (column := table.named(name_in_training)) is not None:
        return column
    if options.label is None:
        return max((c for c in range(len(table.names)) if c not in table.index), default=0)
    return table.find(options.label, options.key("label"))


def chosen_features(file: DataFile, features: list[str | int]) -> list[int]:
    columns = [file.table.find(feature, "files.features") for feature in features]
    if file.label in columns:
        raise InputError(
            f"files.features includes {file.table.describe(file.label)} of {file.table.path}, "
            "which is the label. Take it out, or set files.label to another column."
        )
    if not columns or len(set(columns)) < len(columns):
        raise InputError("files.features must list at least one column, and each only once.")
    return columns


def default_features(files: list[DataFile]) -> tuple[list[int], list[ReadingNote]]:
    """All columns but the label, identifiers and those without any value."""
    first = files[0].table
    columns, notes = files[0].others, []
    if first.only_features:
        return columns, []
    places = [matching_columns(file, files[0], files[0].others)[0] for file in files]
    for column, *everywhere in zip(files[0].others, *places, strict=True):
        found = [(file.table, place) for file, place in zip(files, everywhere, strict=True)]
        if all(is_empty(table.columns[place]) for table, place in found):
            kind = "empty_feature"
        elif column in first.index:
            kind = "row_names"
        elif len(columns) > 1 and all(_is_running_number(*place) for place in found):
            kind = "running_number"
        elif len(columns) > 1 and all(_is_identifier(*place) for place in found):
            kind = "identifier"
        else:
            if first.header and first.header[column] and _has_id_name(first, column):
                notes.append(note("id_feature", first.path, column=first.names[column]))
            continue
        columns.remove(column)
        notes.append(note(kind, first.path, column=first.names[column]))
    if not columns:
        raise InputError(
            f"{first.path} has no column of features besides the label. Check files.separator; "
            "if the file holds one class, give a file per class: {a: a.txt, b: b.txt}."
        )
    return columns, notes


def _has_id_name(table: RawTable, column: int) -> bool:
    if table.header is None:
        return False
    # Split the name into words, so that PassengerId ends in "id" and lipid does not.
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W_A-Za-z]+|#", table.header[column])
    return bool(ID_NAME.fullmatch(" ".join(words).lower()))


def _first_numbers(table: RawTable, column: int) -> Array:
    values = numbers(table.columns[column].slice(0, 1000), table.decimal)
    return values[np.isfinite(values)]


def _is_running_number(table: RawTable, column: int) -> bool:
    """Whether a column counts the rows. In a file sorted by class, it would reveal the class."""
    values = _first_numbers(table, column)
    if len(values) < 2 or (values % 1).any():
        return False
    steps = np.diff(values)
    if _has_id_name(table, column):  # With such a name, the count may start again for each class.
        return bool(np.mean(steps == 1) > 0.5)
    if column > 0 and values[0] not in (0, 1):
        return False
    if len(values) < 20:
        return len(values) >= 5 and bool((steps == 1).all())
    return bool(np.mean(steps == 1) >= 0.9)  # a few rows may have been deleted


def _is_identifier(table: RawTable, column: int) -> bool:
    """Whether a column is named like an identifier, and holds mostly distinct codes or integers."""
    if not _has_id_name(table, column) or (_first_numbers(table, column) % 1).any():
        return False
    cells, codes = distinct(table.columns[column].slice(0, 1000))
    present = np.array([not is_missing(cell) for cell in cells])
    share = 0.9 if normalized(table.names[column]) in VAGUE_NAMES else 0.5
    return bool(present.sum() > max(1, share * present[codes].sum()))


def matching_columns(
    file: DataFile, first: DataFile, columns: list[int]
) -> tuple[list[int], list[ReadingNote]]:
    """Finds the first file's columns in another: by name if both have headers, else by order."""
    table, model = file.table, first.table
    if file is first:
        return columns, []
    notes = []
    if table.header and model.header:
        found = {column: table.named(model.names[column]) for column in first.others}
        places = [place for column in columns if (place := found[column]) in file.others]
        if len(set(places)) == len(columns):
            return places, [note("reordered", table.path)] if places != columns else []
        if any(place is not None for place in found.values()):
            absent = [model.names[c] for c in columns if found[c] not in file.others]
            raise InputError(
                f"{table.path} has no feature {listed(absent or model.names)}, which {model.path} "
                f"has. Its columns are {listed(table.names, 20)}{_label_of(file)}. Give the "
                "columns the same names, or choose the common ones with files.features."
            )
        notes = [note("by_position", table.path, columns=abridged(table.names))]
    if len(file.others) != len(first.others):
        if table.only_features and len(file.others) == len(columns):
            return file.others, notes
        raise InputError(
            f"{table.path} has {len(file.others)} columns of features{_label_of(file)}, but "
            f"{model.path} has {len(first.others)}. All files need the same columns. To classify "
            "points that have no label, use predict."
        )
    in_order = dict(zip(first.others, file.others, strict=True))
    return [in_order[column] for column in columns], notes


def _label_of(file: DataFile) -> str:
    return "" if file.label is None else f", with the label in {file.table.describe(file.label)}"
