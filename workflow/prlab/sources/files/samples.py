"""Tables to samples by class."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import LabelledSamples, Note
from prlab.sources.files.classes import class_key, find_classes, matches, merged_notes
from prlab.sources.files.columns import count_shared
from prlab.sources.files.formats import read_table
from prlab.sources.files.labels import Labels, read_labels, wrong_column
from prlab.sources.files.limits import check_limits
from prlab.sources.files.selection import (
    Part,
    chosen_features,
    default_features,
    label_column,
    matching_columns,
)
from prlab.sources.files.table import Options, few, listed, note
from prlab.sources.files.usable import complete_rows, other_classes, rare_classes

Files = str | dict[str, str]


class Request(NamedTuple):
    """What is taken from every file."""

    first: Part  # the first training file, by whose columns the others go
    columns: list[int]
    chosen: bool  # whether the user listed these columns
    kept: dict[str, str]  # files.classes: the class of each label. Empty if all are kept


def load(
    train: Files,
    test: Files | None,
    features: list[str | int] | None,
    options: Options,
    test_options: Options,
    kept: dict[str, str],
) -> LabelledSamples:
    parts = _open(train, options, None, kept)
    first = parts[0]
    if first.label is None and options.label is not None and not isinstance(test, str):
        raise InputError("files.label has no use with a file per class. Take it out.")
    # First, as a wrong label column misleads the rest.
    labels = [_labels(part, kept, features) for part in parts]
    if features is None:
        columns, left_out = default_features(parts)
    else:
        columns, left_out = chosen_features(first, features), []
    request = Request(first, columns, features is not None, kept)
    names = [first.table.names[column] for column in columns]
    given = dict.fromkeys(kept.values() or (p.name for p in parts if p.name is not None))
    classes, training, notes = _split(parts, labels, request, list(given))
    _check_classes(parts, labels, request, classes, training)
    notes += [*left_out, note("features", first.table.path, count=len(names), names=few(names))]
    notes.append(_summary("train", parts, classes, training))
    if test is None:
        return LabelledSamples(names, classes, training, None, notes)

    named = first.label is not None and first.table.header and test_options.label == options.label
    parts = _open(test, test_options, first.table.names[first.label or 0] if named else None, kept)
    for part in parts:
        matching_columns(part, first, columns)
    labels = [_labels(part, kept or classes, features) for part in parts]
    _, testing, test_notes = _split(parts, labels, request, classes)
    notes += [*test_notes, _summary("test", parts, classes, testing)]
    if shared := sum(map(count_shared, testing, training)):
        notes.append(note("overlap", _paths(parts), count=shared, rows=sum(map(len, testing))))
    return LabelledSamples(names, classes, training, testing, notes)


def _open(
    files: Files, options: Options, label_name: str | None, kept: Collection[str]
) -> list[Part]:
    if not isinstance(files, dict):
        table = read_table(str(files), options)
        return [Part(table, options, None, label_column(table, options, label_name))]
    key = "files.test" if options.testing else "files.train"
    paths = {str(name): str(path) for name, path in files.items()}
    names = [name for name in paths if not kept or matches([name], kept, cased=True)]
    if not names:
        raise InputError(f"{key} names no file{' for any of files.classes' if kept else ''}.")
    check_limits(key, classes=len(names))
    options = replace(options, labelled=False)
    return [Part(read_table(paths[name], options), options, name, None) for name in names]


def _labels(part: Part, known: Collection[str], features: list[str | int] | None) -> Labels:
    if part.label is None:
        return Labels([str(part.name)], np.zeros(len(part.table.rows), np.int32))
    return read_labels(part.table, part.label, part.options, known, features)


def _split(
    parts: list[Part], labels: list[Labels], request: Request, classes: list[str]
) -> tuple[list[str], list[Array], list[Note]]:
    """The samples of one split. The training split, given no classes, defines them."""
    pieces, notes = [], []
    for part, own in zip(parts, labels, strict=True):
        path = part.table.path
        places, matched = matching_columns(part, request.first, request.columns)
        unwanted, others = other_classes(part, own, request.kept)
        rows, dropped = complete_rows(part, places, own.codes >= 0, unwanted, request.chosen)
        notes += [*part.table.notes, *matched]
        if part.label is not None and part.table.label is None:
            notes.append(note("label", path, column=part.table.names[part.label]))
        notes += [*own.notes, *others, *dropped]
        used = own.counts(rows)
        if not classes:
            _check_first_row(part, own, used)
            classes, apart = find_classes(path, used)
            notes += apart + rare_classes(part, own, rows, classes)
        found = _matched(part, used, request.kept or classes, cased=bool(request.kept))
        notes += merged_notes(path, found) if part.label is not None else []
        place = {name: index for index, name in enumerate(classes)}
        index = {label: place[request.kept.get(name, name)] for label, name in found.items()}
        of_rows = np.array([index.get(label, 0) for label in own.spellings], np.int16)[own.codes]
        pieces.append(_by_class(part, places, rows, of_rows, len(classes)))
    groups = [np.concatenate(p) if len(p) > 1 else p[0] for p in zip(*pieces, strict=True)]
    return classes, groups, notes


def _check_first_row(part: Part, labels: Labels, counts: dict[str, int]) -> None:
    """A header of numbers, such as wavelengths, would pass for a sample with a class of its own."""
    spelling = labels.spellings[labels.codes[0]]
    alike = [count for other, count in counts.items() if class_key(other) == class_key(spelling)]
    guessed = part.options.header is None and note("no_header", part.table.path) in part.table.notes
    if guessed and labels.codes[0] >= 0 and alike == [1] and sum(counts.values()) > 3 * len(counts):
        raise InputError(
            f"{part.table.path}, row {part.table.rows[0]} could be column names, or the only "
            f"sample of a class {spelling!r}. Set files.header to true or false, or pass over "
            "the row with files.skip."
        )


def _matched(
    part: Part, labels: Collection[str], names: Collection[str], cased: bool
) -> dict[str, str]:
    found = matches(labels, names, cased)
    if unknown := [label for label in labels if label not in found]:
        where = "" if part.label is None else f", {part.table.describe(part.label)}"
        raise InputError(
            f"{part.table.path}{where} has the class {listed(map(repr, unknown), 4)}, which is "
            f"not among the training classes {listed(names)}. Mend the labels, list those to keep "
            "in files.classes, or check files.test and files.test_label."
        )
    return found


def _by_class(part: Part, columns: list[int], rows: Array, index: Array, count: int) -> list[Array]:
    index = index[rows]
    rows = rows[np.argsort(index, kind="stable")]
    samples = np.empty((len(rows), len(columns)))
    values = [part.table.numbers(column) for column in columns]
    for start in range(0, len(rows), 8192):  # in blocks that stay in the processor's cache
        block = rows[start : start + 8192]
        np.stack([column[block] for column in values], axis=1, out=samples[start : start + 8192])
    return np.split(samples, np.cumsum(np.bincount(index, minlength=count))[:-1])


def _check_classes(
    parts: list[Part],
    labels: list[Labels],
    request: Request,
    classes: list[str],
    groups: list[Array],
) -> None:
    if empty := [name for name, group in zip(classes, groups, strict=True) if not len(group)]:
        typed = (repr(label) for own in labels for label in own.counts())
        raise InputError(
            f"files.classes: {_paths(parts)} has no complete row of the class {listed(empty)}. "
            f"The labels there are {listed(typed, 20)}."
        )
    if len(classes) > 1:
        return
    problem = (
        f"has too few samples: all {len(groups[0])} usable rows are of the class {classes[0]!r}, "
        "and two classes are needed."
    )
    table, options, _, label = request.first
    if label is None or request.kept:
        raise InputError(f"{_paths(parts)} {problem} Check files.train and files.classes.")
    raise wrong_column(table, label, options, problem)


def _paths(parts: list[Part]) -> str:
    return listed((part.table.path for part in parts), 4) if parts[1:] else parts[0].table.path


def _summary(kind: str, parts: list[Part], classes: list[str], groups: list[Array]) -> Note:
    counts = few((f"{name}: {len(group)}" for name, group in zip(classes, groups, strict=True)), 26)
    return note(kind, _paths(parts), rows=sum(map(len, groups)), count=len(classes), classes=counts)
