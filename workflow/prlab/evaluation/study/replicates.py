"""Every replicate's errors and areas as parquet, a row for each classifier and split."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from prlab.evaluation.study.values import ReplicateValues
from prlab.numerics import arrow
from prlab.numerics.arrays import Array
from prlab.settings.point import Point
from prlab.text.canonical import canonical

ROWS_AT_ONCE = 100_000
# Each column's table and its column there. With more than two classes, areas are averaged.
VALUES = {
    "error": ("errors", "error"),
    "exact": ("errors", "exact"),
    "risk": ("errors", "risk"),
    "auc": ("auc", "auc"),
    "exact_auc": ("auc", "exact"),
}


class ReplicateRows(NamedTuple):
    """The rows of one point, classifier and split."""

    labels: dict[str, Any]
    numbers: Array  # (replicates,), from 1
    by_column: Array  # (VALUES, replicates)
    class_errors: Array  # (replicates, classes)


class Writer:
    def __init__(self, path: Path, numeric: dict[str, bool]) -> None:
        """`numeric` tells for each swept key whether all its values are numbers."""
        self.numeric = numeric | {"classifier": False, "split": False}
        self.runs: list[ReplicateRows] = []
        self.rows = 0
        schema = self._table().schema
        self.sink = arrow.created(path)
        self.file = pq.ParquetWriter(
            self.sink, schema, use_dictionary=list(self.numeric), write_statistics=False
        )

    def add(
        self, point: Point, replicates: range, measured: ReplicateValues, classes: list[str]
    ) -> None:
        for run in _runs(point, replicates, measured, classes):
            self.runs.append(run)
            self.rows += len(replicates)
        if self.rows >= ROWS_AT_ONCE:
            self.file.write_table(self._table())
            self.runs, self.rows = [], 0

    def close(self) -> None:
        self.file.write_table(self._table())
        self.file.close()
        self.sink.close()

    def _table(self) -> pa.Table:
        runs = self.runs
        lengths = [len(run.numbers) for run in runs]
        columns = {
            key: _repeated([run.labels[key] for run in runs], lengths, numeric)
            for key, numeric in self.numeric.items()
        }
        columns["replicate"] = _joined([run.numbers for run in runs], np.int64)
        for i, name in enumerate(VALUES):
            columns[name] = _joined([run.by_column[i] for run in runs], np.float64)
        widths = np.repeat([run.class_errors.shape[1] for run in runs], lengths)
        columns["class_errors"] = pa.ListArray.from_arrays(
            arrow.numbers(np.r_[0, widths.cumsum()].astype(np.int32)),
            _joined([run.class_errors.ravel() for run in runs], np.float64),
        )
        return pa.Table.from_arrays(list(columns.values()), names=list(columns))


def _runs(
    point: Point, replicates: range, measured: ReplicateValues, classes: list[str]
) -> Iterator[ReplicateRows]:
    blank = np.full(len(replicates), np.nan)

    def found(keys: dict[str, str], table: str, column: str, labels: list[str]) -> list[Array]:
        every = (measured.get(table, column, keys | {"class": label}) for label in labels)
        return [values for values in every if values is not None]

    for name in point.classifiers:
        for split in ("train", "test", *point.validation_splits):
            keys = {"classifier": name, "split": split}
            if not found(keys, "errors", "error", [""]):
                continue
            by_column = [
                found(keys, table, column, [""] if table == "errors" else classes) or [blank]
                for table, column in VALUES.values()
            ]
            yield ReplicateRows(
                point.swept | keys,
                np.arange(replicates.start, replicates.stop) + 1,
                np.array([sum(each) / len(each) for each in by_column]),
                np.stack(found(keys, "errors", "error", classes) or [blank] * len(classes), axis=1),
            )


def _joined(parts: list[Array], dtype: type) -> pa.Array:
    return arrow.numbers(np.concatenate([np.zeros(0, dtype), *parts]))


def _repeated(values: list[Any], lengths: list[int], numeric: bool) -> pa.Array:
    if numeric:
        return arrow.numbers(np.repeat(np.array(values, float), lengths))
    texts = [value if isinstance(value, str) else canonical(value) for value in values]
    codes = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    return arrow.categories(np.repeat(np.array([codes[t] for t in texts], "i4"), lengths), [*codes])
