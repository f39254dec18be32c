"""Tables to samples by class."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from prlab.arrays import Array
from prlab.errors import InputError
from prlab.sources.files import LabelError, Loaded, Note
from prlab.sources.files.classes import class_key, find_classes, matches, merged_notes
from prlab.sources.files.columns import cell_at, count_shared, filled_rows
from prlab.sources.files.formats import read_table
from prlab.sources.files.labels import (
    Labels,
    holds_classes,
    is_named_label,
    read_labels,
    wrong_column,
)
from prlab.sources.files.limits import check_limits
from prlab.sources.files.selection import (
    Part,
    chosen_features,
    default_features,
    label_column,
    matching_columns,
)
from prlab.sources.files.spelling import readings, tidy
from prlab.sources.files.table import Options, few, listed, note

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
) -> Loaded:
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
        return Loaded(names, classes, training, None, notes)

    named = first.label is not None and first.table.header and test_options.label == options.label
    parts = _open(test, test_options, first.table.names[first.label or 0] if named else None, kept)
    for part in parts:
        matching_columns(part, first, columns)
    labels = [_labels(part, kept or classes, features) for part in parts]
    _, testing, test_notes = _split(parts, labels, request, classes)
    notes += [*test_notes, _summary("test", parts, classes, testing)]
    if shared := sum(map(count_shared, testing, training)):
        notes.append(note("overlap", _paths(parts), count=shared, rows=sum(map(len, testing))))
    return Loaded(names, classes, training, testing, notes)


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
        unwanted, others = _other_classes(part, own, request.kept)
        rows, dropped = _complete_rows(part, places, own.codes >= 0, unwanted, request.chosen)
        notes += [*part.table.notes, *matched]
        if part.label is not None and part.table.label is None:
            notes.append(note("label", path, column=part.table.names[part.label]))
        notes += [*own.notes, *others, *dropped]
        used = own.counts(rows)
        if not classes:
            _check_first_row(part, own, used)
            classes, apart = find_classes(path, used)
            notes += apart + _rare_classes(part, own, rows, classes)
        found = _matched(part, used, request.kept or classes, cased=bool(request.kept))
        notes += merged_notes(path, found) if part.label is not None else []
        place = {name: index for index, name in enumerate(classes)}
        index = {label: place[request.kept.get(name, name)] for label, name in found.items()}
        of_rows = np.array([index.get(label, 0) for label in own.spellings], np.int16)[own.codes]
        pieces.append(_by_class(part, places, rows, of_rows, len(classes)))
    groups = [np.concatenate(p) if len(p) > 1 else p[0] for p in zip(*pieces, strict=True)]
    return classes, groups, notes


def _other_classes(part: Part, labels: Labels, kept: Collection[str]) -> tuple[Array, list[Note]]:
    """Which rows files.classes leaves out."""
    if not kept:
        return np.zeros(len(labels.codes), bool), []
    counts = labels.counts()
    if not (wanted := matches(counts, kept, cased=True)):
        raise InputError(
            f"files.classes: {part.table.path} has none of these classes. Its labels are "
            f"{listed(map(repr, counts), 20)}. Check the spelling, and {part.options.key('label')}."
        )
    others = {label: count for label, count in counts.items() if label not in wanted}
    shown = few(f"{tidy(label)}: {count}" for label, count in others.items())
    notes = [note("other_classes", part.table.path, count=sum(others.values()), classes=shown)]
    return labels.among(others), notes if others else []


def _complete_rows(
    part: Part, columns: list[int], labelled: Array, unwanted: Array, chosen: bool
) -> tuple[Array, list[Note]]:
    """The indices of the wanted rows that have a label and every feature."""
    table, wanted = part.table, labelled & ~unwanted
    complete = wanted.copy()
    table.convert(columns)
    for column in columns:
        values = table.numbers(column)
        if (unreadable := np.isinf(values) & wanted).any():
            raise _not_a_number(part, column, unreadable)
        complete &= ~np.isnan(values)
    left, total = np.count_nonzero(complete), np.count_nonzero(wanted)
    if not left or (2 * left < total and not chosen):
        gaps = Counter({c: np.count_nonzero(np.isnan(table.numbers(c)[wanted])) for c in columns})
        worst = listed(f"{table.describe(c)} lacks {n:,}" for c, n in gaps.most_common(3) if n)
        share = f"only {left:,} of {total:,} rows" if left else "no row"
        raise InputError(
            f"{table.path} has {share} without a missing value: {worst}. List the columns to use "
            "in files.features; a row is then left out if it lacks one of those."
        )
    dropped = np.flatnonzero(~complete & ~unwanted)
    dropped = table.rows[dropped[filled_rows(table.columns, dropped)]]
    missing = note("missing_rows", table.path, count=len(dropped), rows=few(dropped))
    return np.flatnonzero(complete), [missing] if len(dropped) else []


def _rare_classes(part: Part, labels: Labels, rows: Array, classes: list[str]) -> list[Note]:
    """Notes on the classes that are left with one sample, or with none."""
    path, typed = part.table.path, labels.counts()
    found = matches(typed, classes, cased=False)
    sizes: Counter[str] = Counter()
    for label, count in labels.counts(rows).items():
        sizes[found[label]] += count
    notes = []
    if lone := [name for name in classes if sizes[name] == 1]:
        at = rows[labels.among([label for label in found if sizes[found[label]] == 1])[rows]]
        notes.append(note("lone_classes", path, classes=few(lone), rows=few(part.table.rows[at])))
    if lost := [tidy(label) for label in typed if label not in found]:
        notes.append(note("lost_classes", path, classes=few(lost)))
    return notes


def _not_a_number(part: Part, column: int, unreadable: Array) -> InputError:
    table, row = part.table, int(unreadable.argmax())
    cell = cell_at(table.columns[column], row)
    where = f"{table.path}, row {table.rows[row]}, {table.describe(column)}: {cell[:60]!r}"
    if len(set(readings(cell).values())) > 1:
        return InputError(
            f'{where} has a comma for decimals or for thousands. Set files.decimal to "," or ".".'
        )
    if row == 0 and not table.header and unreadable.sum() == 1:
        return InputError(
            f"{where} is not a number. Mend the cell, list it in files.missing if it marks a "
            "missing value, or set files.header: true if it is a name."
        )
    if unreadable.sum() < np.isfinite(table.numbers(column)).sum():
        return InputError(
            f"{where} is not a finite number. Mend the cell, list it in files.missing if it marks "
            "a missing value, or leave the column out with files.features."
        )
    open_choice = part.label is not None and not is_named_label(table, part.label)
    return LabelError(
        f"{where} is text, and features must be numbers. If this column holds the classes, set "
        f"{part.options.key('label')} to {column + 1}; otherwise list the columns to use in "
        "files.features.",
        column if open_choice and column < 2 and holds_classes(table, column) else None,
    )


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
