"""Result files as pandas DataFrames, for the jobs and for notebooks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path

import pandas as pd

from prlab.errors import InputError
from prlab.results.address import meaning
from prlab.results.rows import ResultRow
from prlab.results.tables import TABLES, cell
from prlab.text.spreadsheet import unguarded
from prlab.wording import unknown

CHUNK_ROWS = 20_000


def read_chunks(path: Path) -> Iterator[pd.DataFrame]:
    """A table in chunks, so that the caller can filter a large one or stop early.

    Values are floats, which pandas 3.1 parses exactly, with NaN for an empty cell. Every other
    column is text, even for a class named NA or 001. Text has the dtype `object`, with which a
    chunk stores a repeated cell only once.
    """
    numbers = TABLES[path.stem].numbers
    with pd.read_csv(
        path,
        dtype=defaultdict(lambda: "object", dict.fromkeys(numbers, "float64")),
        keep_default_na=False,
        na_values={name: [""] for name in numbers},
        skip_blank_lines=False,  # with skipping, pandas may lose the spaces that begin a line
        chunksize=CHUNK_ROWS,
        low_memory=False,
    ) as chunks:
        for chunk in chunks:
            for name in set(chunk.columns) - set(numbers):
                texts = set(chunk[name].to_numpy())
                if any(text.startswith("'") for text in texts):
                    plain = chunk[name].map({text: unguarded(text) for text in texts})
                    chunk[name] = plain.astype(object)
            yield chunk


def rows_of(table: pd.DataFrame) -> Iterator[ResultRow]:
    """The rows as dicts, which are far quicker than pandas for looking up single values."""
    names = table.columns.tolist()
    for values in table.to_numpy(object):
        yield ResultRow(zip(names, values, strict=True))


def read_parquet(path: Path, columns: list[str] | None = None) -> pd.DataFrame:
    # Python opens the file, since Arrow assumes that every system spells paths in UTF-8.
    with path.open("rb") as file:
        return pd.read_parquet(file, columns=columns, use_threads=False)


def read_table(path: str | PathLike[str]) -> pd.DataFrame:
    """A result table, such as results/lab3/errors.csv.

    The columns that name a row are text, with "" for an empty cell. A swept key's column is
    numeric if all its values are numbers.
    """
    file = Path(path)
    if file.stem not in TABLES:
        raise InputError(f"{file}: {unknown('table', file.stem, TABLES)}")
    table = pd.concat(read_chunks(file), ignore_index=True)
    schema = TABLES[file.stem]
    for name in table.columns.difference(list(schema.numbers)):
        is_swept = name not in schema.columns
        table[name] = _swept_column(table[name]) if is_swept else table[name].astype(str)
    return table


def _swept_column(texts: pd.Series) -> pd.Series:
    """Only a text spelled as prlab writes numbers counts as a number, so 1.0 and 001 do not."""
    values = {text: meaning(text) for text in texts.unique() if text}
    is_numeric = all(type(v) in (int, float) and cell(v) == text for text, v in values.items())
    return texts.map(values) if values and is_numeric else texts.astype(str)


class Results:
    """The files of a results folder as DataFrames. Each is read anew whenever it is asked for.

    >>> results = Results("results/lab3")
    >>> errors = results["errors"]
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        if not self.folder.is_dir():
            raise InputError(f"there is no folder {self.folder}")

    def __repr__(self) -> str:
        return f"Results({self.folder.as_posix()!r})"

    @property
    def tables(self) -> list[str]:
        """The names of the tables that the folder has."""
        return [name for name in TABLES if (self.folder / f"{name}.csv").is_file()]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self.tables:
            raise InputError(f"{self.folder}: {unknown('table', name, self.tables)}")
        return read_table(self.folder / f"{name}.csv")

    def replicates(self) -> pd.DataFrame:
        """A study's values in each replicate, ordered by the replicates' numbers."""
        parts = sorted(self.folder.glob("replicates/*.parquet"))
        if not parts:
            raise InputError(f"{self.folder} has no replicates: only a study keeps them")
        return in_replicate_order(map(read_parquet, parts))

    def samples(self, point: int = 1) -> pd.DataFrame:
        """The samples of one point, which is numbered as in points.csv."""
        file = self["points"].set_index("point")["data"].get(point)
        if not file:
            raise InputError(f"{self.folder} has no samples of point {point}: see points.csv")
        return read_parquet(self.folder / file)


def in_replicate_order(parts: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(parts).sort_values("replicate", kind="stable", ignore_index=True)
