"""One draw's samples as files to hand out: CSV, Excel and MATLAB."""

from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.results.samples import in_rows
from prlab.results.tables import write_csv
from prlab.sources.base import Categories, Samples
from prlab.sources.files import EXPORTED_MAT
from prlab.wording import distinct_names


class Sheet(NamedTuple):
    """The samples of one split, with one in each row."""

    values: Array  # a category's value is its position among the `categories`
    labels: Array | None  # positions among the `classes`
    classes: list[str]
    features: list[str]
    categories: Categories

    @property
    def header(self) -> list[str]:
        return self.features if self.labels is None else distinct_names([*self.features, "label"])

    def rows(self) -> Iterator[list[float | str]]:
        for i, values in enumerate(self.values):
            row = values.tolist()
            for j, words in self.categories.items():
                row[j] = words[int(row[j])]
            yield row if self.labels is None else [*row, self.classes[self.labels[i]]]

    def without_labels(self, rng: np.random.Generator) -> tuple["Sheet", list[str]]:
        """The rows are shuffled, since their order tells their classes. Also gives those."""
        assert self.labels is not None
        order = rng.permutation(len(self.labels))
        hidden = self._replace(values=self.values[order], labels=None)
        return hidden, [self.classes[label] for label in self.labels[order]]


def sheets(samples: Samples) -> dict[str, Sheet]:
    """By the split's name, in the order of the parquet file."""
    columns, labels, splits = in_rows(samples)
    categories = dict(samples.categories or {})
    for j, words in categories.items():
        if (unseen := columns[j] < 0).any():  # a test sample's value that no training sample has
            columns[j, unseen] = len(words)
            categories[j] = distinct_names([*words, "unseen"])
    names = samples.classes, samples.features, categories
    return {
        split: Sheet(columns.T[rows], labels[rows], *names)
        for i, split in enumerate(samples.splits)
        if (rows := splits == i).any()
    }


def _csv(path: Path, sheet: Sheet) -> None:
    write_csv(path, sheet.header, sheet.rows())


class _EveryDigit(float):
    """XlsxWriter would format a number to 16 digits, where a float may need 17."""

    def __format__(self, spec: str) -> str:
        return repr(self)


def _xlsx(path: Path, sheet: Sheet) -> None:
    from xlsxwriter import Workbook

    with Workbook(path, {"constant_memory": True, "use_zip64": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # so that the bytes repeat
        page = workbook.add_worksheet(path.stem)
        page.freeze_panes(1, 0)
        for j, name in enumerate(sheet.header):
            page.write_string(0, j, name)
        for i, row in enumerate(sheet.rows(), 1):
            for j, value in enumerate(row):
                if isinstance(value, str):
                    page.write_string(i, j, value)
                else:
                    page.write_number(i, j, _EveryDigit(value))


def _mat(path: Path, sheet: Sheet) -> None:
    """Classes and categories are numbered from 1, so that `class_names(y)` gives the words."""
    from scipy.io import savemat

    def cells(words: list[str]) -> Array:
        return np.array(words, object)

    places = range(len(sheet.features))
    variables = {"X": sheet.values.copy()}
    if sheet.labels is not None:
        variables["y"] = sheet.labels[:, None] + 1.0
    variables |= {"class_names": cells(sheet.classes), "feature_names": cells(sheet.features)}
    if sheet.categories:
        variables["X"][:, list(sheet.categories)] += 1
        words = (cells(sheet.categories.get(j, [])) for j in places)
        variables["category_names"] = np.fromiter(words, object)
    with path.open("wb") as file:
        savemat(file, variables)
        file.seek(0)
        file.write(EXPORTED_MAT)  # over scipy's opening words, which hold the time


WRITERS: dict[str, Callable[[Path, Sheet], None]] = {"csv": _csv, "xlsx": _xlsx, "mat": _mat}
