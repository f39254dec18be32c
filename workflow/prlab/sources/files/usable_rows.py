"""Which rows of a table can be used, with notes on those that are left out."""

from collections import Counter
from collections.abc import Collection

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import LabelError, MixedColumnError, ReadingNote
from prlab.sources.files.cell_values import is_text, possible_values, tidy
from prlab.sources.files.classes import match_labels
from prlab.sources.files.columns import cell_at, filled_rows
from prlab.sources.files.labels import Labels, holds_classes, is_named_label
from prlab.sources.files.levels import count_values
from prlab.sources.files.raw_table import abridged, listed, note
from prlab.sources.files.selection import DataFile


def other_classes(
    file: DataFile, labels: Labels, kept: Collection[str]
) -> tuple[Array, list[ReadingNote]]:
    """A mask of the rows whose class is not in files.classes, and a note on them."""
    if not kept:
        return np.zeros(len(labels.codes), bool), []
    counts = labels.counts()
    if not (wanted := match_labels(counts, kept, cased=True)):
        raise InputError(
            f"files.classes: {file.table.path} has none of these classes. Its labels are "
            f"{listed(map(repr, counts), 20)}. Check the spelling, and {file.options.key('label')}."
        )
    others = {label: count for label, count in counts.items() if label not in wanted}
    shown = abridged(f"{tidy(label)}: {count}" for label, count in others.items())
    notes = [note("other_classes", file.table.path, count=sum(others.values()), classes=shown)]
    return labels.among(others), notes if others else []


def complete_rows(
    file: DataFile, features: dict[int, Array], labelled: Array, unwanted: Array, chosen: bool
) -> tuple[Array, list[ReadingNote]]:
    """The indices of the wanted rows that have a label and every feature.

    `features` has the values of each column in use.
    """
    table, wanted = file.table, labelled & ~unwanted
    complete = wanted.copy()
    for column, values in features.items():
        if (unreadable := np.isinf(values) & wanted).any():
            raise _not_a_number(file, column, unreadable)
        complete &= ~np.isnan(values)
    left, total = np.count_nonzero(complete), np.count_nonzero(wanted)
    if not left or (2 * left < total and not chosen):
        gaps = Counter({c: np.count_nonzero(np.isnan(v[wanted])) for c, v in features.items()})
        worst = listed(f"{table.describe(c)} lacks {n:,}" for c, n in gaps.most_common(3) if n)
        share = f"only {left:,} of {total:,} rows" if left else "no row"
        raise InputError(
            f"{table.path} has {share} without a missing value: {worst}. List the columns to use "
            "in files.features; a row is then left out if it lacks one of those."
        )
    dropped = np.flatnonzero(~complete & ~unwanted)
    dropped = table.rows[dropped[filled_rows(table.columns, dropped)]]
    missing = note("missing_rows", table.path, count=len(dropped), rows=abridged(dropped))
    return np.flatnonzero(complete), [missing] if len(dropped) else []


def rare_classes(
    file: DataFile, labels: Labels, rows: Array, classes: list[str]
) -> list[ReadingNote]:
    """Notes on the classes that are left with one sample, or with none."""
    path, typed = file.table.path, labels.counts()
    found = match_labels(typed, classes, cased=False)
    sizes: Counter[str] = Counter()
    for label, count in labels.counts(rows).items():
        sizes[found[label]] += count
    notes = []
    if lone := [name for name in classes if sizes[name] == 1]:
        at = rows[labels.among([label for label in found if sizes[found[label]] == 1])[rows]]
        notes.append(
            note("lone_classes", path, classes=abridged(lone), rows=abridged(file.table.rows[at]))
        )
    if lost := [tidy(label) for label in typed if label not in found]:
        notes.append(note("lost_classes", path, classes=abridged(lost)))
    return notes


def _seems_a_category(counts: Counter[str]) -> bool:
    """Whether a few numbers and words each occur often. A typing mistake occurs once or twice."""
    words = [cell for cell in counts if is_text(cell) and any(map(str.isalnum, cell))]
    return 0 < len(words) < len(counts) <= 10 and min(counts.values()) > 2


def _not_a_number(file: DataFile, column: int, unreadable: Array) -> InputError:
    table, row = file.table, int(unreadable.argmax())
    cell = cell_at(table.columns[column], row)
    where = f"{table.path}, row {table.rows[row]}, {table.describe(column)}: {cell[:60]!r}"
    if len(set(possible_values(cell).values())) > 1:
        return InputError(
            f'{where} has a comma for decimals or for thousands. Set files.decimal to "," or ".".'
        )
    if row == 0 and not table.header and unreadable.sum() == 1:
        return InputError(
            f"{where} is not a number. Mend the cell, list it in files.missing if it marks a "
            "missing value, or set files.header: true if it is a name."
        )
    category = f"If the column is a category, add {column + 1} to files.categories."
    if _seems_a_category(count_values(table, column)) and not file.options.testing:
        return MixedColumnError(
            f"{where} is text, but other cells are numbers. {category} If the text marks a missing "
            "value, list it in files.missing.",
            column,
        )
    if file.options.testing or unreadable.sum() < np.isfinite(table.numbers(column)).sum():
        return InputError(
            f"{where} is not a finite number. Mend the cell, list it in files.missing if it marks "
            "a missing value, or leave the column out with files.features."
        )
    open_choice = file.label is not None and not is_named_label(table, file.label)
    return LabelError(
        f"{where} is text, in a column that looks like names or like measurements. Write numbers "
        f"without units, or list the columns to use in files.features. {category} If it holds the "
        f"classes, set files.label to {column + 1}.",
        column if open_choice and column < 2 and holds_classes(table, column) else None,
    )
