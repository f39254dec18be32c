"""Decides which features are categories."""

import re
from collections import Counter

import numpy as np

from prlab.errors import InputError
from prlab.sources.files import LabelError, ReadingNote
from prlab.sources.files.cell_values import is_number, is_text
from prlab.sources.files.classes import class_key
from prlab.sources.files.labels import Labels, holds_classes, is_named_label
from prlab.sources.files.levels import count_values
from prlab.sources.files.raw_table import note
from prlab.sources.files.selection import DataFile, matching_columns

# A number with a unit, such as 60 kg, 45% or $12. It is a measurement, written wrongly.
QUANTITY = re.compile(r"\s*([$€£¥￥]?)\s*[+-]?\d[\d.,]*\s*([^\W\d_][\w/]*|[%°]\w?|)\s*")
# Numbers that were not cut apart, such as "1.5 3" or "2;4".
RUN_OF_NUMBERS = re.compile(r"\s*[+-]?\d[\d.eE+-]*([\s,;|]+[+-]?\d[\d.eE+-]*)+\s*")
NAMES_SHARE = 0.8  # With a greater share of different values, a column holds names.


def find_categories(
    files: list[DataFile], columns: list[int], listed: list[str | int], chosen: bool
) -> tuple[list[int], list[int], list[ReadingNote]]:
    """The columns without those of names, the categories among them, and notes.

    `listed` is files.categories, and `chosen` says that the user listed the columns too.
    """
    first = files[0].table
    declared = [first.find(each, "files.categories") for each in listed]
    if unused := [column for column in declared if column not in columns]:
        raise InputError(
            f"files.categories: {first.describe(unused[0])} of {first.path} is not among the "
            "features. Take it out, or list it in files.features too."
        )
    places = [matching_columns(file, files[0], columns)[0] for file in files]
    for file, own in zip(files, places, strict=True):
        file.table.convert(own)
    kept, categories, notes = [], [], []
    for column, *everywhere in zip(columns, *places, strict=True):
        found = [(file.table, place) for file, place in zip(files, everywhere, strict=True)]
        values = [table.numbers(place) for table, place in found]
        has_text = any(np.isinf(each).any() for each in values)
        if column in declared or (has_text and column in first.nominal):
            categories.append(column)
        elif column in first.nominal:
            notes.append(note("coded_category", first.path, column=first.names[column]))
        elif has_text and not any(np.isfinite(each).any() for each in values):
            counts = sum((count_values(*each) for each in found), Counter[str]())
            if not _are_words(counts):
                pass  # This is refused when the column is read as numbers.
            elif first.only_features or len(counts) <= max(1, NAMES_SHARE * counts.total()):
                categories.append(column)
            elif not chosen and len(columns) > 1:
                notes.append(note("names", first.path, column=first.names[column]))
                continue
        kept.append(column)
    return (kept, categories, notes) if kept else (columns, [], [])


def _are_words(counts: Counter[str]) -> bool:
    """Whether the cells are more than numbers that could not be read, or that have a unit."""
    if any(is_number(cell) or cell.strip("+- ").lower() == "inf" for cell in counts):
        return False
    if 2 * sum(bool(RUN_OF_NUMBERS.fullmatch(cell)) for cell in counts) > len(counts):
        return False
    found = [QUANTITY.fullmatch(cell) for cell in counts if is_text(cell)]
    units = Counter(match.groups() for match in found if match)
    commonest = max(units.values(), default=0)
    return commonest < len(found) and (commonest < 3 or 2 * commonest <= len(found))


def check_label_place(file: DataFile, labels: Labels, categories: list[int]) -> None:
    """Refuses to guess between one column of words in front and whole numbers at the end.

    The words may be the classes, as in UCI's letters, and the numbers a feature.
    """
    table, options, _, label = file
    if label is None or options.label is not None or table.label is not None:
        return
    if is_named_label(table, label) or len(categories) != 1 or categories[0] > 1:
        return
    keys = set(map(class_key, labels.counts()))
    many = len(keys) > (5 if table.header else 2) and all(map(is_number, labels.counts()))
    if many and holds_classes(table, column := categories[0]):
        raise LabelError(
            f"{table.path}: the classes could be the words in {table.describe(column)}, or the "
            f"numbers in {table.describe(label)}. To choose, set files.label to {column + 1} or "
            f"to {label + 1}.",
            column,
        )
