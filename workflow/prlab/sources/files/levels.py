"""Turns the cells of a category into codes. Its different values are called its levels."""

from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.base import Categories
from prlab.sources.files import ReadingNote
from prlab.sources.files.cell_values import is_marked, is_missing, normalized, tidy
from prlab.sources.files.classes import find_classes, match_labels, merged_notes
from prlab.sources.files.columns import distinct
from prlab.sources.files.raw_table import RawTable, abridged, listed, note

MAX_LEVELS = 100


def count_values(table: RawTable, column: int, levels: Collection[str] = ()) -> Counter[str]:
    """The rows with each spelling, without the marks of a missing value.

    In a category, "none" is a value, and so is "-" beside "+". `levels` are those of training.
    """
    cells, codes = distinct(table.columns[column])
    values = ("none", "-") if "+" in map(normalized, [*cells, *levels]) else ("none",)
    return Counter(
        {
            cell: count
            for cell, count in zip(cells, np.bincount(codes).tolist(), strict=True)
            if (normalized(cell) in values or not is_missing(cell))
            and not (table.missing and is_marked(cell, table.missing))
        }
    )


def spellings_in(found: Iterable[tuple[RawTable, int]], levels: Collection[str]) -> list[str]:
    """The spellings of one category in all the files of a split."""
    return sorted({cell for table, column in found for cell in count_values(table, column, levels)})


def spelling_codes(table: RawTable, column: int, spellings: list[str]) -> Array:
    """Each row's position among the spellings, or NaN for a missing value."""
    cells, codes = distinct(table.columns[column])
    positions = {spelling: float(i) for i, spelling in enumerate(spellings)}
    return np.array([positions.get(cell, np.nan) for cell in cells])[codes]


def recode(
    path: str, names: list[str], groups: list[Array], spellings: Categories, known: Categories
) -> tuple[Categories, list[ReadingNote]]:
    """Gives every category its codes, in place, and returns the levels."""
    categories, notes = {}, []
    ends = np.cumsum([len(group) for group in groups])[:-1]
    for j, levels in known.items():
        values = np.concatenate([group[:, j] for group in groups])
        codes, categories[j], own = _to_levels(path, names[j], values, spellings[j], levels)
        for group, part in zip(groups, np.split(codes, ends), strict=True):
            group[:, j] = part
        notes += own
    if categories and not any(known.values()):
        shown = (f"{names[j]} ({listed(levels, 4)})" for j, levels in categories.items())
        notes.insert(0, note("categories", path, count=len(categories), names=abridged(shown)))
    return categories, notes


def _to_levels(
    path: str, name: str, values: Array, spellings: list[str], levels: list[str]
) -> tuple[Array, list[str], list[ReadingNote]]:
    """Turns positions among the spellings into positions among the levels, or −1 where none fits.

    Empty `levels` are found from the values. They are spelled and sorted as classes are.
    """
    positions = values.astype(int)
    rows = np.bincount(positions, minlength=len(spellings)).tolist()
    counts = {spelling: count for spelling, count in zip(spellings, rows, strict=True) if count}
    if not levels:
        levels = find_classes(path, counts)[0]
        _check_count(path, name, levels)
    matched = match_labels(counts, levels, cased=False)
    notes = [n | {"kind": "merged_values", "column": name} for n in merged_notes(path, matched)]
    if unseen := [spelling for spelling in counts if spelling not in matched]:
        count, shown = sum(counts[each] for each in unseen), abridged(map(tidy, unseen))
        notes.append(note("unseen_values", path, column=name, count=count, values=shown))
    codes = np.array([levels.index(matched[s]) if s in matched else -1 for s in spellings])
    return codes[positions], levels, notes


def _check_count(path: str, name: str, levels: list[str]) -> None:
    if len(levels) > MAX_LEVELS:
        raise InputError(
            f"{path}: the category {name} has {len(levels):,} different values "
            f"({listed(levels, 4)}), and the limit is {MAX_LEVELS}. Merge some of them, or leave "
            "the column out with files.features."
        )
