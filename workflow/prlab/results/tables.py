"""The result tables: tidy CSV at full precision, safe to open in a spreadsheet."""

import csv
import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from prlab.text.canonical import canonical

Row = dict[str, Any]

_SPREAD = "sd runs failed"
# Each table's columns: those that name a row, then its figures, the main one first.
_LAYOUT = {
    "points": ("", "point data"),
    "estimates": ("quantity class row column", f"value exact se bias rmse {_SPREAD}"),
    "rules": ("classifier quantity row column", f"value exact se {_SPREAD}"),
    "errors": (
        "classifier split class",
        "error se exact bayes low high wrong count effective_count exact_se simulated "
        f"simulated_se bayes_simulated bayes_simulated_se risk exact_risk bayes_risk {_SPREAD} "
        "accuracy risk_se risk_low risk_high grouped_error",
    ),
    "confusion": ("classifier split class decision", f"count se {_SPREAD}"),
    "predictions": ("classifier sample class", "posterior decided"),
    "theory": ("quantity class", "value"),
    "auc": (
        "classifier split class",
        f"auc se low high exact exact_se {_SPREAD} plain_low plain_high",
    ),
    "differences": ("quantity first second split class", "difference se z p"),
    "roc": ("classifier split class kind", "fpr tpr threshold"),
    "failures": ("classifier cause details", "failed"),
    "steps": ("classifier step quantity row column", f"value se {_SPREAD}"),
    "audit": (
        "id printed",
        "regenerated exact verdict note low high meant experiment quantity replay",
    ),
    "conclusions": (
        "experiment id claim verdict test quantity outcome",
        "effect se above at_most",
    ),
}
KEYS = {table: keys.split() for table, (keys, _) in _LAYOUT.items()}
VALUES = {table: figures.split() for table, (_, figures) in _LAYOUT.items()}

# Text that a spreadsheet would run. A signed number or a lone sign is harmless.
_FORMULA = re.compile(r"'*(?![-+](\d+\.?\d*|\.\d+)?([eE][-+]?\d+)?\Z)(\s*[-+=@]|[\t\r])")


def is_weighted(rows: Iterable[Row]) -> bool:
    """Whether an overall error differs from the plain share of mistakes, because of the priors."""
    return any(abs(row["error"] + row["accuracy"] - 1) > 1e-9 for row in rows)


def cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(float(value) + 0.0).removesuffix(".0")
    if isinstance(value, str):
        return _guarded(value)
    return "" if value is None else canonical(value)


@lru_cache(maxsize=4096)
def _guarded(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


class Tables:
    """Open tables by name, each with a first column for every swept key."""

    def __init__(self, writers: dict[str, Any]) -> None:
        self.writers = writers

    def add(self, swept: dict[str, Any], rows: Iterable[tuple[str, Row]]) -> None:
        """Write one point's rows, each given with the name of its table."""
        where = [cell(value) for value in swept.values()]
        for table, row in rows:
            names = KEYS[table] + VALUES[table]
            self.writers[table].writerow(where + [cell(row[n]) if n in row else "" for n in names])


@contextmanager
def writing(paths: Mapping[str, Path], swept: Iterable[str] = ()) -> Iterator[Tables]:
    """Open the paths that go by a table's name. The byte-order mark makes Excel show Chinese."""
    with ExitStack() as stack:
        writers = {}
        for table in paths.keys() & KEYS.keys():
            file = stack.enter_context(paths[table].open("w", encoding="utf-8-sig", newline=""))
            writers[table] = csv.writer(file)
            writers[table].writerow([*swept, *KEYS[table], *VALUES[table]])
        yield Tables(writers)


def read(path: Path, texts: Sequence[str] = ()) -> list[Row]:
    """A table's rows. Figures are floats, NaN where empty, but for the columns named in `texts`;
    the swept keys and the columns that name a row are text."""
    return list(stream(path, texts))


def stream(
    path: Path, texts: Sequence[str] = (), only: Mapping[str, Container[str]] | None = None
) -> Iterator[Row]:
    """The rows one by one. `only` lists the texts to keep in some columns, which saves parsing."""
    csv.field_size_limit(2**31 - 1)  # a swept covariance matrix is one cell
    with path.open(encoding="utf-8-sig", newline="") as file:
        lines: Iterator[list[str]] = csv.reader(file)
        header = next(lines, [])
        kinds = [_number if n in VALUES[path.stem] and n not in texts else _text for n in header]
        for name, kept in (only or {}).items():
            lines = _having(lines, header.index(name), kept)
        for line in lines:
            yield {name: kind(value) for name, kind, value in zip(header, kinds, line, strict=True)}


def _having(lines: Iterator[list[str]], column: int, kept: Container[str]) -> Iterator[list[str]]:
    return (line for line in lines if line[column] in kept)


def _number(text: str) -> float:
    return float(text) if text else math.nan


def _text(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text[1:]) else text
