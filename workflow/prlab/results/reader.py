"""An experiment's results with its settings, for the figures, the audit and the report.

    study = ExperimentResults(info)
    study.overall_errors                       # a DataFrame over the whole sweep
    study.base.error("fisher", "test").se      # one value at one point
    [point.error("knn").error for point in study.along("classifiers.knn.k")]

Asking a point for something that this run does not have raises `Missing`. Asking by a wrong
name, such as that of a table, column, split or quantity, raises `KeyError` or `AttributeError`.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from prlab.classifiers import METHODS
from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.results.address import meaning
from prlab.results.frames import in_replicate_order, read_chunks, read_parquet, rows_of
from prlab.results.rows import (
    HONEST_FIRST,
    Missing,
    ResultRow,
    check_name,
    check_search,
    honest_split,
)
from prlab.results.tables import TABLES, Row, as_text
from prlab.settings.experiment import ExperimentInfo
from prlab.settings.point import Point
from prlab.sources.base import Design, Samples, Source
from prlab.text.canonical import canonical

MAX_COLUMNS = 20  # of a matrix: no report shows more, and a study keeps no more
_LEADING_COLUMNS = ["", *map(str, range(1, MAX_COLUMNS + 1))]

# A point's swept values as the tables spell them.
PointKey = tuple[str, ...]
RowIndex = dict[tuple[str, ...], list[ResultRow]]


class ExperimentResults:
    """Each table is read when it is first needed."""

    def __init__(
        self, info: ExperimentInfo, every_point: Iterable[Point] = (), renamed: bool = False
    ) -> None:
        """`info` has the settings of the first points only. `every_point` may add the others.
        If `renamed`, classes and features have the names that the config gives them for show."""
        self.info, self.name = info, info.name
        self.new_names = info.names if renamed else {}
        self.swept_keys = list(info.points[0].swept)
        self.settings = {point_key(point.swept): point for point in (*info.points, *every_point)}
        self.points = [PointResults(self, point.swept) for point in info.points]
        self._tables: dict[str, pd.DataFrame] = {}
        self._columns: dict[str, dict[str, Array]] = {}
        self._readers: dict[str, tuple[RowIndex, Iterator[tuple[PointKey, Iterator[Any]]]]] = {}

    def file(self, name: str) -> Path:
        return Path(self.info.files[name])

    def table(self, name: str) -> pd.DataFrame:
        """A whole table, with the swept values as text. It is empty if the experiment lacks it."""
        if name not in self._tables:
            self._tables[name] = pd.concat(self._chunks(name), ignore_index=True)
        return self._tables[name]

    def columns(self, table: str) -> dict[str, Array]:
        """A whole table as arrays, which are quicker than a DataFrame for many small searches."""
        if table not in self._columns:
            self._columns[table] = {str(n): c.to_numpy() for n, c in self.table(table).items()}
        return self._columns[table]

    @cached_property
    def overall_errors(self) -> pd.DataFrame:
        """The rows of errors.csv that are over all classes, for every point of the sweep."""
        chunks = (chunk[chunk["class"] == ""] for chunk in self._chunks("errors"))
        return pd.concat(chunks, ignore_index=True)

    @cached_property
    def base(self) -> "PointResults":
        """The first point of `detail`, or else that at which the sweep changes nothing, or else the
        first one at which every classifier could be trained."""
        known = [p for p in self.points if p.source.design or p.name in self.info.samples]
        asked = (point for point in known if [point.name] == self.info.detailed[:1])
        unswept = (point for point in known if point.swept == self.info.base)
        return next(chain(asked, unswept, (point for point in known if point.all_trained), known))

    @cached_property
    def replicated(self) -> bool:
        return any(point.replicates > 1 for point in self.info.points)

    def along(self, key: str) -> list["PointResults"]:
        """The points that differ from the base in this numeric key alone, in rising order."""
        listed = chain([self.base.swept.get(key)], *(grid.get(key, []) for grid in self.info.grids))
        values: set[Any] = {value for value in listed if type(value) in (int, float)}
        found = (PointResults(self, self.base.swept | {key: value}) for value in sorted(values))
        return [point for point in found if point.key in self.settings or point.rows("errors")]

    def point_of(self, row: Row) -> "PointResults":
        """The point that a row of any table belongs to."""
        key = self._key_of(row)
        if key in self.settings:
            return PointResults(self, self.settings[key].swept)
        swept = {name: meaning(row[name]) if row[name] else None for name in self.swept_keys}
        return PointResults(self, swept)

    def rows_at(self, table: str, key: PointKey) -> list[ResultRow]:
        """One point's rows, with only the first `MAX_COLUMNS` columns of each matrix.

        The file is read no further than that point, so a long sweep costs no more than a short one.
        """
        if table not in self._readers:
            chunks = map(_leading_columns, self._chunks(table))
            rows = chain.from_iterable(map(rows_of, chunks))
            self._readers[table] = {}, groupby(rows, self._key_of)
        read, unread = self._readers[table]
        while key not in read and (group := next(unread, None)):
            read[group[0]] = list(group[1])
        return read.get(key, [])

    def shown(self, names: list[str]) -> list[str]:
        """Of classes or of features."""
        shown = [self.new_names.get(name, name) for name in names]
        if len(set(shown)) < len(set(names)):
            twice = next(name for name in shown if shown.count(name) > 1)
            raise InputError(f"names: two classes or features would both be called '{twice}'")
        return shown

    def _key_of(self, row: Row) -> PointKey:
        return tuple(row[key] for key in self.swept_keys)

    def _chunks(self, table: str) -> Iterable[pd.DataFrame]:
        if table in self.info.tables:
            chunks = read_chunks(self.file(f"{table}.csv"))
            classes = ("first", "second") if table == "distances" else ("class", "decision")
            renaming = dict.fromkeys(classes, self.new_names)
            return (chunk.replace(renaming) for chunk in chunks) if self.new_names else chunks
        empty = pd.DataFrame(columns=[*self.swept_keys, *TABLES[table].columns])
        return [empty.astype(dict.fromkeys(TABLES[table].numbers, float))]


class PointResults:
    """The results at one point of an experiment's sweep."""

    def __init__(self, experiment: ExperimentResults, swept: dict[str, Any]) -> None:
        self.experiment, self.swept = experiment, swept
        self.key = point_key(swept)
        self._indexes: dict[tuple[str, tuple[str, ...]], RowIndex] = {}

    @property
    def settings(self) -> Point:
        if self.key not in self.experiment.settings:
            raise Missing("the settings of a point so far into the sweep")
        return self.experiment.settings[self.key]

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def source(self) -> Source:
        return self.settings.draw.source

    @property
    def design(self) -> Design:
        if self.source.design is None:
            raise Missing("generated samples")
        return self.source.design

    @property
    def samples_file(self) -> str:
        """The path of its parquet file. It is empty for the points of a study that keep none."""
        info = self.experiment.info
        return info.files.get(info.samples.get(self.name, ""), "")

    @property
    def samples(self) -> Samples:
        samples = _read_samples(Path(self.samples_file).absolute())
        return samples._replace(classes=self.classes, features=self.features)

    @cached_property
    def about(self) -> dict[str, Any]:
        """The classes and features. For a file, also the counts and notes on how it was read."""
        if design := self.source.design:
            return design._asdict()
        from prlab.results.samples import about  # generated data need no parquet reader

        return about(self.experiment.file(self.experiment.info.samples[self.name]))

    @cached_property
    def classes(self) -> list[str]:
        return self.experiment.shown(self.about["classes"])

    @cached_property
    def features(self) -> list[str]:
        return self.experiment.shown(self.about["features"])

    def size(self, split: str) -> int | list[int]:
        """The number of generated samples in each class, as one number if all are equal."""
        counts = getattr(self.design, split)
        return counts if len(set(counts)) > 1 else counts[0]

    def named(self, method: str) -> list[str]:
        """The names of the classifiers that use one of prlab's methods."""
        check_name("method", method, METHODS)
        return [name for name, own in self.settings.classifiers.items() if own.method == method]

    def method(self, classifier: str) -> str:
        return self.settings.classifiers[classifier].method

    def option(self, classifier: str, name: str) -> Any:
        """The option's value, or the list of values that it is chosen from."""
        own = self.settings.classifiers[classifier]
        return (own.options | own.choose)[name]

    def is_like(self, other: "PointResults") -> bool:
        """Whether two points have the same true classes, priors and losses."""

        def problem(point: PointResults) -> tuple[Any, ...]:
            classes = [each.tolist() for each in point.source.gaussians() or ()]
            return classes, point.settings.priors, point.settings.loss

        return problem(self) == problem(other)

    def trained(self, classifier: str) -> bool:
        """Whether at least one fit of the classifier succeeded."""
        return any(row.has("error") for row in self.rows("errors", classifier=classifier))

    @property
    def all_trained(self) -> bool:
        return all(row.has("error") for row in self.rows("errors", label=""))

    @cached_property
    def split(self) -> str:
        """The split whose error is the best guide to the true error. If every fit failed here,
        the other points decide."""
        splits = [row["split"] for row in self.rows("errors") if row.has("error")]
        return honest_split(splits or self.experiment.overall_errors.dropna(subset="error").split)

    def rows(self, table: str, **where: str) -> list[ResultRow]:
        """`label` stands for the column `class`, which Python does not allow as a keyword."""
        columns = tuple("class" if key == "label" else key for key in where)
        if (table, columns) not in self._indexes:
            index = self._indexes[table, columns] = {}
            for row in self.experiment.rows_at(table, self.key):
                index.setdefault(tuple(row[column] for column in columns), []).append(row)
        found = self._indexes[table, columns].get(tuple(where.values()), [])
        if not found:
            check_search(table, dict(zip(columns, where.values(), strict=True)))
        return found

    def row(self, table: str, **where: str) -> ResultRow:
        if found := self.rows(table, **where):
            return found[0]
        raise Missing(f"a row of {self.experiment.name}/{table}.csv with {where}")

    def array(self, table: str, column: str = "value", **where: str) -> Any:
        """A number, a vector as a list, or a matrix as a list of its rows."""
        check_name("column", column, TABLES[table].values)
        first, rows = self.row(table, **where), self.rows(table, **where)
        if not first["row"]:
            return getattr(first, column)
        if not first["column"]:
            return [row[column] for row in rows]
        return [[row[column] for row in line] for _, line in groupby(rows, itemgetter("row"))]

    def error(self, classifier: str, split: str = "", label: str = "") -> ResultRow:
        return self.row("errors", classifier=classifier, split=split or self.split, label=label)

    def estimate(self, quantity: str, label: str = "", column: str = "value") -> Any:
        return self.array("estimates", column, quantity=quantity, label=label)

    def rule(self, classifier: str, quantity: str) -> Any:
        return self.array("rules", classifier=classifier, quantity=quantity)

    def theory(self, quantity: str, label: str = "") -> float:
        return self.row("theory", quantity=quantity, label=label).value

    def replicates(self, classifier: str, split: str, column: str = "error") -> Array:
        """A value of each replicate of a study, in their order. A failed fit has NaN."""
        check_name("split", split, HONEST_FIRST)
        info = self.experiment.info
        folder, files = Path(info.folder, "replicates"), map(Path, info.files.values())
        parts = tuple(path.absolute() for path in files if path.parent == folder)
        where = self.swept | {"classifier": classifier, "split": split}
        return _read_replicates(parts, canonical(where), column) if parts else np.empty(0)


def point_key(swept: dict[str, Any]) -> PointKey:
    return tuple(map(as_text, swept.values()))


def _leading_columns(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[rows["column"].isin(_LEADING_COLUMNS)] if "column" in rows else rows


@lru_cache(maxsize=2)
def _read_samples(path: Path) -> Samples:
    from prlab.results import samples  # a sweep's curves need no parquet reader

    return samples.read(path)


@lru_cache(maxsize=64)  # the claims of a class of students ask for the same few
def _read_replicates(parts: tuple[Path, ...], conditions: str, column: str) -> Array:
    """`conditions` is JSON text, because the cache cannot take a dict."""
    where = meaning(conditions)

    def chosen(path: Path) -> pd.DataFrame:
        part = read_parquet(path, list({*where, "replicate", column}))
        return part[np.all([_equals(part[key], value) for key, value in where.items()], axis=0)]

    return in_replicate_order(map(chosen, parts))[column].to_numpy()


def _equals(column: pd.Series, value: Any) -> pd.Series:
    """In parquet a swept key's values are floats if all are numbers, and text otherwise."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column == (value if isinstance(value, str) else canonical(value))
    return column.isna() if value is None else column == float(value)
