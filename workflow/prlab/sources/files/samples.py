"""Turns the tables of the training and test files into samples grouped by class."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.base import Categories
from prlab.sources.files import Given, LabelledSamples, Points, ReadingNote
from prlab.sources.files.categories import check_label_place, find_categories
from prlab.sources.files.classes import class_key, find_classes, match_labels, merged_notes
from prlab.sources.files.formats import read_table
from prlab.sources.files.image import find_image
from prlab.sources.files.label_file import read_with_labels
from prlab.sources.files.labels import Labels, read_labels, wrong_column
from prlab.sources.files.levels import recode, spelling_codes, spellings_in
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, abridged, listed, note
from prlab.sources.files.selection import (
    DataFile,
    chosen_features,
    default_features,
    label_column,
    matching_columns,
)
from prlab.sources.files.summary import summary_notes
from prlab.sources.files.typed import typed_table
from prlab.sources.files.usable_rows import complete_rows, other_classes, rare_classes


class Wanted(NamedTuple):
    """What the config says of the features and the classes."""

    features: list[str | int] | None
    categories: list[str | int]
    kept: dict[str, str]  # maps each label in files.classes to its class; empty if all are kept
    image: Sequence[int] | None
    image_order: str | None


class Selection(NamedTuple):
    """The columns and the classes that are taken from every file."""

    first: DataFile  # the first training file; the others' columns are matched to its columns
    columns: list[int]
    chosen: bool  # whether the user listed these columns
    kept: dict[str, str]


def load(
    train: Given,
    test: Given | None,
    wanted: Wanted,
    options: ReadOptions,
    test_options: ReadOptions,
) -> LabelledSamples:
    features, kept = wanted.features, wanted.kept
    files = _open(train, options, None, kept)
    first = files[0]
    if first.label is None and options.label is not None and not isinstance(test, str):
        raise InputError("files.label has no use with a file per class. Take it out.")
    # Read the labels first, because a wrong label column would cause confusing errors later.
    labels = [_labels(file, kept, features) for file in files]
    selection, categories, left_out = _select(files, labels[0], wanted)
    names = [first.table.names[column] for column in selection.columns]
    given = dict.fromkeys(kept.values() or (p.name for p in files if p.name is not None))
    classes, training, categories, notes = _read_split(
        files, labels, selection, list(given), categories
    )
    _check_classes(files, labels, selection, classes, training)
    notes += [
        *left_out,
        note("features", first.table.path, count=len(names), names=abridged(names)),
    ]
    testing = image = None
    if wanted.image:
        image, stored = find_image(first.table, training, wanted.image, wanted.image_order)
        notes.append(stored)
    if test is not None:
        files = _open_test(test, test_options, selection)
        labels = [_labels(file, kept or classes, features) for file in files]
        _, testing, _, test_notes = _read_split(files, labels, selection, classes, categories)
        notes += test_notes
    notes += summary_notes(first.table.path, classes, training, testing)
    return LabelledSamples(names, classes, training, testing, notes, categories or None, image)


def _select(
    files: list[DataFile], labels: Labels, wanted: Wanted
) -> tuple[Selection, Categories, list[ReadingNote]]:
    """The columns to use, the categories among them with no levels yet, and notes."""
    first, chosen = files[0], wanted.features is not None
    if wanted.features is None:
        columns, left_out = default_features(files)
    else:
        columns, left_out = chosen_features(first, wanted.features), []
    columns, categories, notes = find_categories(files, columns, wanted.categories, chosen)
    if not (chosen or wanted.categories or wanted.kept):
        check_label_place(first, labels, categories)
    levels: Categories = {columns.index(column): [] for column in categories}
    return Selection(first, columns, chosen, wanted.kept), levels, left_out + notes


def _open(
    files: Given, options: ReadOptions, label_name: str | None, kept: Collection[str]
) -> list[DataFile]:
    if not isinstance(files, Mapping):
        path, labels = str(files), options.labels
        table = (
            read_with_labels(path, str(labels), options) if labels else read_table(path, options)
        )
        return [DataFile(table, options, None, label_column(table, options, label_name))]
    key = "files.test" if options.testing else "files.train"
    given = {str(name): each for name, each in files.items()}
    names = [name for name in given if not kept or match_labels([name], kept, cased=True)]
    if not names:
        raise InputError(f"{key} names no file{' for any of files.classes' if kept else ''}.")
    check_limits(key, classes=len(names))
    options = replace(options, labelled=False)
    return [DataFile(_table(f"{key}.{n}", given[n], options), options, n, None) for n in names]


def _table(key: str, given: str | Points, options: ReadOptions) -> RawTable:
    if isinstance(given, str | PathLike):
        return read_table(str(given), options)
    return typed_table(key, given, options)


def _open_test(test: Given, options: ReadOptions, selection: Selection) -> list[DataFile]:
    first = selection.first
    named = first.label is not None and first.table.header and options.label == first.options.label
    label_name = first.table.names[first.label or 0] if named else None
    names = tuple(first.table.names[column] for column in first.others)
    files = _open(test, replace(options, training_names=names), label_name, selection.kept)
    for file in files:
        matching_columns(file, first, selection.columns)
    return files


def _labels(file: DataFile, known: Collection[str], features: list[str | int] | None) -> Labels:
    if file.label is None:
        return Labels([str(file.name)], np.zeros(len(file.table.rows), np.int32))
    return read_labels(file.table, file.label, file.options, known, features)


def _read_split(
    files: list[DataFile],
    labels: list[Labels],
    selection: Selection,
    classes: list[str],
    categories: Categories,
) -> tuple[list[str], list[Array], Categories, list[ReadingNote]]:
    """The classes, samples, categories and notes of one split.

    Where `classes` or a category's levels are empty, they are found from the files.
    """
    pieces, notes = [], []
    matches = [matching_columns(file, selection.first, selection.columns) for file in files]
    tables = [(file.table, places) for file, (places, _) in zip(files, matches, strict=True)]
    spellings = {
        j: spellings_in(((table, places[j]) for table, places in tables), levels)
        for j, levels in categories.items()
    }
    for file, own, (places, matched) in zip(files, labels, matches, strict=True):
        path, values = file.table.path, _values(file.table, places, spellings)
        unwanted, others = other_classes(file, own, selection.kept)
        rows, dropped = complete_rows(file, values, own.codes >= 0, unwanted, selection.chosen)
        notes += [*file.table.notes, *matched]
        if file.label is not None and file.table.label is None:
            notes.append(note("label", path, column=file.table.names[file.label]))
        notes += [*own.notes, *others, *dropped]
        used = own.counts(rows)
        if not classes:
            _check_first_row(file, own, used)
            classes, apart = find_classes(path, used)
            notes += apart + rare_classes(file, own, rows, classes)
        found = _matched(file, used, selection.kept or classes, cased=bool(selection.kept))
        notes += merged_notes(path, found) if file.label is not None else []
        place = {name: index for index, name in enumerate(classes)}
        index = {label: place[selection.kept.get(name, name)] for label, name in found.items()}
        of_rows = np.array([index.get(label, 0) for label in own.spellings], np.int16)[own.codes]
        pieces.append(_by_class(list(values.values()), rows, of_rows, len(classes)))
    groups = [np.concatenate(p) if len(p) > 1 else p[0] for p in zip(*pieces, strict=True)]
    names = [selection.first.table.names[column] for column in selection.columns]
    categories, coded = recode(files[0].table.path, names, groups, spellings, categories)
    return classes, groups, categories, notes + coded


def _values(table: RawTable, columns: list[int], spellings: Categories) -> dict[int, Array]:
    """The numbers of each column. A category's are positions among its spellings."""
    table.convert(columns)
    return {
        column: spelling_codes(table, column, spellings[j])
        if j in spellings
        else table.numbers(column)
        for j, column in enumerate(columns)
    }


def _check_first_row(file: DataFile, labels: Labels, counts: dict[str, int]) -> None:
    """Refuses a first row that is the only sample of its class, as it may be a header.

    A header of numbers, such as wavelengths, looks just like a sample.
    """
    spelling = labels.spellings[labels.codes[0]]
    alike = [count for other, count in counts.items() if class_key(other) == class_key(spelling)]
    guessed = file.options.header is None and note("no_header", file.table.path) in file.table.notes
    guessed = guessed and file.table.label is None
    if guessed and labels.codes[0] >= 0 and alike == [1] and sum(counts.values()) > 3 * len(counts):
        raise InputError(
            f"{file.table.path}, row {file.table.rows[0]} could be column names, or the only "
            f"sample of a class {spelling!r}. Set files.header to true or false, or pass over "
            "the row with files.skip."
        )


def _matched(
    file: DataFile, labels: Collection[str], names: Collection[str], cased: bool
) -> dict[str, str]:
    found = match_labels(labels, names, cased)
    if unknown := [label for label in labels if label not in found]:
        where = "" if file.label is None else f", {file.table.describe(file.label)}"
        raise InputError(
            f"{file.table.path}{where} has the class {listed(map(repr, unknown), 4)}, which is "
            f"not among the training classes {listed(names)}. Mend the labels, list those to keep "
            "in files.classes, or check files.test and files.test_label."
        )
    return found


def _by_class(values: list[Array], rows: Array, index: Array, count: int) -> list[Array]:
    index = index[rows]
    rows = rows[np.argsort(index, kind="stable")]
    samples = np.empty((len(rows), len(values)))
    for start in range(0, len(rows), 8192):  # in blocks that stay in the processor's cache
        block = rows[start : start + 8192]
        np.stack([column[block] for column in values], axis=1, out=samples[start : start + 8192])
    return np.split(samples, np.cumsum(np.bincount(index, minlength=count))[:-1])


def _check_classes(
    files: list[DataFile],
    labels: list[Labels],
    selection: Selection,
    classes: list[str],
    groups: list[Array],
) -> None:
    if empty := [name for name, group in zip(classes, groups, strict=True) if not len(group)]:
        typed = (repr(label) for own in labels for label in own.counts())
        raise InputError(
            f"files.classes: {_paths(files)} has no complete row of the class {listed(empty)}. "
            f"The labels there are {listed(typed, 20)}."
        )
    table, options, _, label = selection.first
    # One class alone is meant only where the config names it.
    if len(classes) > 1 or label is None or selection.kept:
        return
    problem = (
        f"has too few samples: all {len(groups[0])} usable rows are of the class {classes[0]!r}, "
        "and two classes are needed."
    )
    raise wrong_column(table, label, options, problem)


def _paths(files: list[DataFile]) -> str:
    return listed((file.table.path for file in files), 4) if files[1:] else files[0].table.path
