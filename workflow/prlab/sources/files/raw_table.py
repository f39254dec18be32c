"""The table that every file format is read into, and the options that control the reading."""

from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any

import pyarrow as pa

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import ReadingNote
from prlab.sources.files.cell_values import normalized
from prlab.sources.files.columns import numbers


@dataclass(frozen=True)
class ReadOptions:
    label: str | int | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | int | None = None
    variable: str | None = None
    samples_in: str | None = None
    missing: tuple[str, ...] = ()
    skip: int = 0
    labelled: bool = True  # False for a file that holds one class
    testing: bool = False
    labels: str | None = None  # the file of the labels, if they have one of their own
    label_count: int | None = None  # how many it holds
    training_names: tuple[str, ...] | None = None  # for a test file: the columns but the label

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise InputError(f'files.decimal is "." or ",", not {self.decimal!r}.')
        if self.samples_in not in (None, "rows", "columns"):
            raise InputError(f"files.samples_in is rows or columns, not {self.samples_in!r}.")
        if self.skip < 0:
            raise InputError(f"files.skip is a number of lines, not {self.skip}.")

    def for_test(self, own: dict[str, Any]) -> "ReadOptions":
        given = {key: value for key, value in own.items() if value is not None}
        return replace(replace(self, testing=True, labels=None), **given)

    def key(self, name: str) -> str:
        """The config key that sets an option such as `label` or `sheet` for this split."""
        return f"files.test_{name}" if self.testing else f"files.{name}"


@dataclass(eq=False)
class RawTable:
    path: str
    header: list[str] | None
    columns: list[pa.ChunkedArray]  # text as typed, or numbers
    rows: Array  # each row's number as the user sees it in the file
    notes: list[ReadingNote]
    decimal: str | None = None
    label: int | None = None  # the label's column, where the format itself marks one
    label_file: str | None = None  # where that column comes from, if from another file
    index: list[int] = field(default_factory=list)  # the columns that name the rows
    nominal: list[int] = field(default_factory=list)  # those that the file calls categories
    missing: tuple[str, ...] = ()  # the user's own marks of a missing value
    only_features: bool = False  # whether it is certain that no column is an identifier
    _numbers: dict[int, Array] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.names: list[str] = []
        taken = set()
        for position, name in enumerate(self.header or [""] * len(self.columns), 1):
            name = name or f"x{position}"
            while name in taken:
                name = f"{name} ({position})"
            taken.add(name)
            self.names.append(name)
        # In a look-up an exact name wins over a similar one. Of similar names, the first wins.
        alike = {normalized(name): column for column, name in reversed(list(enumerate(self.names)))}
        self._places = alike | {name: column for column, name in enumerate(self.names)}

    def with_label(
        self, name: str, labels: pa.ChunkedArray, notes: list[ReadingNote]
    ) -> "RawTable":
        """This table with the labels as a further, last column."""
        table = replace(
            self,
            header=self.header and [*self.header, name],
            columns=[*self.columns, labels],
            notes=[*self.notes, *notes],
            label=len(self.columns),
        )
        table.names[-1] = name
        return table

    def numbers(self, column: int) -> Array:
        if column not in self._numbers:
            self._numbers[column] = numbers(self.columns[column], self.decimal, self.missing)
        return self._numbers[column]

    def convert(self, columns: list[int]) -> None:
        """Converts these columns to numbers in parallel, and caches the results."""
        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            list(pool.map(self.numbers, set(columns) - self._numbers.keys()))

    def named(self, name: str) -> int | None:
        return self._places.get(name, self._places.get(normalized(name)))

    def find(self, wanted: str | int, key: str) -> int:
        """The index of the column with this name, or at this position counted from 1."""
        column = self.named(wanted) if isinstance(wanted, str) else None
        if column is None:
            column = position(wanted, self.names)
        if column is None:
            hint = "" if self.header else " It was read as having no header; see files.header."
            raise InputError(
                f"{key}: {self.path} has no column {wanted!r}. Give a position from 1 to "
                f"{len(self.names)}, or one of {listed(self.names, 20)}.{hint}"
            )
        return column

    def describe(self, column: int) -> str:
        if self.label_file and column == self.label:
            return f"the column of labels from {self.label_file}"
        return f"column {column + 1}" + (f" ({self.names[column]})" if self.header else "")


def position(wanted: str | int, among: Sequence[str]) -> int | None:
    """The index for a position counted from 1, or None. The position may be given as text."""
    return int(wanted) - 1 if str(wanted).isdecimal() and 1 <= int(wanted) <= len(among) else None


def abridged(items: Iterable[object], most: int = 8) -> list[str]:
    """The first items as short strings, followed by "…" if there are more."""
    shown: list[str] = []
    for item in items:
        if len(shown) == most:
            return [*shown, "…"]
        shown.append(str(item) if len(str(item)) <= 60 else f"{str(item)[:60]}…")
    return shown


def listed(items: Iterable[object], most: int = 8) -> str:
    return ", ".join(abridged(items, most))


def note(kind: str, file: str, **values: Any) -> ReadingNote:
    return {"kind": kind, "file": file, **values}
