"""Reads a column of labels, and checks that it really holds classes."""

import re
from collections import Counter
from collections.abc import Collection
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import LabelError, ReadingNote
from prlab.sources.files.cell_values import (
    is_marked,
    is_missing,
    is_number,
    is_text,
    normalized,
    tidy,
)
from prlab.sources.files.classes import Key, class_key, match_labels
from prlab.sources.files.columns import cell_at, distinct, has_cell
from prlab.sources.files.limits import LIMITS, check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, abridged, listed, note

# These always mean that the label is missing. Other marks, such as none, may name a class.
NO_LABEL = ("", "?", "#n/a")
# These may be missing labels or class names. The rest of the file decides which.
NOT_AVAILABLE = ("na", "n/a", "nan")
LABEL_NAME = re.compile(r"class(es)?|labels?|target|category|species|diagnosis|类别|标签|分类")


class Labels(NamedTuple):
    spellings: list[str]
    codes: Array  # for each row, an index into the spellings, or -1 if it has no label
    notes: tuple[ReadingNote, ...] = ()

    def counts(self, rows: Array | slice = slice(None)) -> dict[str, int]:
        """The number of these rows that have each spelling. Unused spellings are omitted."""
        counts = np.bincount(self.codes[rows] + 1, minlength=len(self.spellings) + 1)[1:]
        return {s: n for s, n in zip(self.spellings, counts.tolist(), strict=True) if n}

    def among(self, spellings: Collection[str]) -> Array:
        """Which rows have one of these spellings."""
        return np.array([*(s in spellings for s in self.spellings), False])[self.codes]


def read_labels(
    table: RawTable,
    column: int,
    options: ReadOptions,
    known: Collection[str],
    features: list[str | int] | None,
) -> Labels:
    """The labels in a column. `known` lists the classes from training or files.classes, if any."""
    spellings, codes = distinct(table.columns[column])
    if len(spellings) > 10 * LIMITS["classes"]:
        most = LIMITS["classes"]
        problem = f"has {len(spellings):,} different values, and the limit is {most:,} classes."
        raise wrong_column(table, column, options, problem)
    marks = [s for s in spellings if is_missing(s) or is_marked(s, options.missing)]
    possible = [
        s for s in marks if normalized(s) not in NO_LABEL and not is_marked(s, options.missing)
    ]
    others = [s for s in spellings if s not in marks]
    gaps = (
        [] if known else [s for s in possible if _means_missing(s, others, table, column, features)]
    )
    names = (
        match_labels(marks, known, cased=True) if known else [s for s in possible if s not in gaps]
    )
    present = np.array([s not in marks or s in names for s in spellings])
    labels = Labels(spellings, np.where(present[codes], codes, -1))
    if not present.any():
        raise wrong_column(table, column, options, "has no labels.")
    if known:
        return labels
    chosen = options.label is not None or table.label is not None
    _check_stray_labels(table, column, labels, chosen)
    counts = _by_key(labels.counts())
    if _too_varied(counts, chosen):
        words = any(isinstance(key, str) for key in counts)
        kind = "names of samples" if words else "a continuous quantity"
        raise wrong_column(
            table,
            column,
            options,
            f"looks like {kind}, not classes: it has {len(counts):,} different values in "
            f"{counts.total():,} rows ({listed(filter(None, spellings), 4)}).",
        )
    check_limits(table.path, classes=len(counts))
    signs = not any(map(str.isalnum, "".join(spellings)))  # as with + and -
    meanings = {"mark_as_class": [] if signs else names, "mark_as_missing": gaps}
    notes = [
        note(kind, table.path, classes=abridged(map(tidy, s))) for kind, s in meanings.items() if s
    ]
    if options.label is None and (rival := _better_label_column(table, column, labels)) is not None:
        said = note("rival_label", table.path, column=table.names[column], rival=rival + 1)
        notes.append(said | {"is_named": is_named_label(table, rival)})
    return labels._replace(notes=tuple(notes))


def _means_missing(
    mark: str, others: list[str], table: RawTable, label: int, features: list[str | int] | None
) -> bool:
    """Whether a mark such as NA means a missing label, and is not the name of a class.

    It does if the other labels are numbers, or if the features use the same mark. Otherwise NA may
    well stand for North America.
    """
    if normalized(mark) not in NOT_AVAILABLE:
        return False
    if all(map(is_number, others)):
        return True
    used = [table.find(f, "files.features") for f in features or ()] or range(len(table.names))
    in_features = any(has_cell(table.columns[c], mark.strip()) for c in used if c != label)
    return in_features and len(set(map(class_key, others))) > 1


def _by_key(counts: dict[str, int]) -> Counter[Key]:
    merged: Counter[Key] = Counter()
    for spelling, count in counts.items():
        merged[class_key(spelling)] += count
    return merged


def _is_whole(key: Key) -> bool:
    return isinstance(key, Decimal) and key == int(key)


def _too_varied(counts: Counter[Key], chosen: bool) -> bool:
    """Whether the values repeat too seldom to be classes.

    The test is more lenient if the column was `chosen` by the user.
    """
    single = sum(count == 1 for count in counts.values())
    fractions = any(isinstance(key, Decimal) and not _is_whole(key) for key in counts)
    if single > counts.total() / 2 and (fractions or len(counts) > 5):
        return True
    if fractions:
        return len(counts) > 20 or (single > 0 and not chosen)
    numeric = all(isinstance(key, Decimal) for key in counts)
    return numeric and not chosen and len(counts) > 10 and single > 1


def _check_stray_labels(table: RawTable, column: int, labels: Labels, chosen: bool) -> None:
    """Refuses a few one-off labels such as 0.5 among classes that are whole numbers."""
    counts = _by_key(labels.counts())
    strays = {key for key in counts if not _is_whole(key)}
    classes = Counter({key: count for key, count in counts.items() if key not in strays})
    rare = all(counts[key] == 1 for key in strays) and 0 < 3 * len(strays) <= classes.total()
    if not rare or len(classes) < 2 or _too_varied(classes, chosen=False):
        return
    # Large whole numbers, such as shoe sizes from 35 to 41, are more likely a measurement.
    if chosen or min(map(int, classes)) < 10:
        rows = np.flatnonzero(labels.among([s for s in labels.spellings if class_key(s) in strays]))
        found = (f"{labels.spellings[labels.codes[i]]!r} in row {table.rows[i]}" for i in rows)
        names = listed(map(int, sorted(classes)), 20)
        raise InputError(
            f"{table.path}, {table.describe(column)} has stray labels: {listed(found)}. Mend them, "
            f"or list the classes to keep, as in files.classes: [{names}]."
        )


def holds_classes(table: RawTable, column: int) -> bool:
    """Whether a column has a few words or whole numbers, each several times."""
    spellings, codes = distinct(table.columns[column])
    if not 2 <= len(spellings) <= min(len(codes) / 2, LIMITS["classes"]):
        return False
    counts = _by_key(Labels(spellings, codes).counts())
    fractions = any(isinstance(key, Decimal) and not _is_whole(key) for key in counts)
    return not fractions and not _too_varied(counts, chosen=False)


def is_named_label(table: RawTable, column: int) -> bool:
    return bool(LABEL_NAME.fullmatch(normalized(table.names[column])))


def likely_label(table: RawTable, besides: int) -> int | None:
    """Another column that seems to hold classes, or None.

    The candidates are columns with a name such as "class", the index, and the first two columns.
    """
    if table.label_file:
        return None
    columns = range(len(table.names))
    candidates = [*(c for c in columns if is_named_label(table, c)), *table.index, *columns[:2]]
    return next((c for c in candidates if c != besides and holds_classes(table, c)), None)


def _better_label_column(table: RawTable, column: int, labels: Labels) -> int | None:
    """A column that looks more like the labels than the default, last column does.

    It either has a name such as "class", or is the first column and the file is sorted by it.
    """
    if table.label is not None or is_named_label(table, column):
        return None
    named = [c for c in range(len(table.names)) if is_named_label(table, c)]
    if named:
        return next((c for c in named if holds_classes(table, c)), None)
    # A table of categories often lists their combinations in order.
    if sum(is_text(cell_at(each, 0)) for each in table.columns[:2]) > 1:
        return None
    # A few rows are enough to rule out a measurement, and spare a large file the work.
    if (
        column == 0
        or len(distinct(table.columns[0].slice(0, 20))[0]) > 5
        or _is_grouped(labels.codes)
    ):
        return None
    return 0 if holds_classes(table, 0) and _is_grouped(distinct(table.columns[0])[1]) else None


def _is_grouped(codes: Array) -> bool:
    """Whether all the rows with the same value are next to each other."""
    return bool(np.count_nonzero(np.diff(codes)) < np.count_nonzero(np.bincount(codes + 1)))


def wrong_column(table: RawTable, column: int, options: ReadOptions, problem: str) -> LabelError:
    """The error for a column that holds no classes. It suggests a better column if it can."""
    key, likely = options.key("label"), likely_label(table, column)
    if likely is None:
        advice = (
            f"Set {key} to the column with the classes, or {options.key('labels')} to a file of "
            "them. If the file holds one class, give a file per class: {a: a.txt, b: b.txt}."
        )
    else:
        where = table.describe(likely) + (", the table's index" if likely in table.index else "")
        advice = f"The classes seem to be in {where}: set {key} to {likely + 1}."
    return LabelError(f"{table.path}, {table.describe(column)} {problem} {advice}", likely)
