"""The registry of the result tables, and their writer.

Tables are tidy CSV at full precision, and safe to open in a spreadsheet. Writing needs no pandas,
which takes longer to import than most jobs take to run.
"""

import csv
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Literal, TextIO

from prlab.text.canonical import canonical
from prlab.text.spreadsheet import guarded

Row = dict[str, Any]
Stage = Literal["estimate", "classify", "roc", "audit"]
MAX_DENSE_CLASSES = 100  # with more, confusion.csv leaves out the counts of 0


@dataclass(frozen=True)
class TableSchema:
    name: str
    stage: Stage  # writes it in a single run
    keys: tuple[str, ...]  # the columns that name a row
    values: tuple[str, ...]  # the other columns, with the main one first
    texts: tuple[str, ...] = ()  # those of the values that are not numbers
    quotable: bool = False  # a claim may quote it
    testable: bool = False  # the tests of a chapter's conclusions may read it

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return self.keys + self.values

    @cached_property
    def numbers(self) -> tuple[str, ...]:
        return tuple(name for name in self.values if name not in self.texts)


_SPREAD = ("sd", "runs", "failed")  # over the replicates
_STUDENT = ("student", "name", "entry")
_ANSWERS = ("differing_answers", "blank_answers", "unchecked_answers")
_SCHEMAS = (
    TableSchema(
        "estimates",
        "estimate",
        keys=("quantity", "class", "row", "column"),
        values=("value", "exact", "se", "bias", "rmse", *_SPREAD),
        quotable=True,
        testable=True,
    ),
    TableSchema("points", "estimate", keys=(), values=("point", "data"), texts=("data",)),
    TableSchema(
        "steps",
        "classify",
        keys=("classifier", "step", "quantity", "row", "column"),
        values=("value", "se", *_SPREAD),
        quotable=True,
    ),
    TableSchema(
        "rules",
        "classify",
        keys=("classifier", "quantity", "row", "column"),
        values=("value", "exact", "se", *_SPREAD),
        quotable=True,
        testable=True,
    ),
    TableSchema(
        "errors",
        "classify",
        keys=("classifier", "split", "class"),
        values=(
            *("error", "se", "exact", "bayes", "low", "high", "wrong", "count", "effective_count"),
            *("exact_se", "simulated", "simulated_se", "bayes_simulated", "bayes_simulated_se"),
            *("risk", "exact_risk", "bayes_risk", *_SPREAD),
            *("accuracy", "risk_se", "risk_low", "risk_high", "grouped_error"),
            *("rejected", "decided_error", "bias", "bias_se", "rmse"),
            *("bayes_simulated_risk", "bayes_simulated_risk_se"),
        ),
        quotable=True,
        testable=True,
    ),
    TableSchema(
        "confusion",
        "classify",
        keys=("classifier", "split", "class", "decision"),
        values=("count", "se", *_SPREAD),
        quotable=True,
    ),
    TableSchema(
        "predictions",
        "classify",
        keys=("classifier", "sample", "class"),
        values=("posterior", "decided", "distance"),
        quotable=True,
    ),
    TableSchema(
        "metrics",
        "classify",
        keys=("classifier", "split", "class"),
        values=("sensitivity", "specificity", "precision", "f1"),
        quotable=True,
    ),
    TableSchema(
        "rejection",
        "classify",
        keys=("classifier", "split", "row"),
        values=("rejected", "decided_error", "threshold"),
    ),
    TableSchema(
        "distances",
        "classify",
        keys=("first", "second", "quantity"),
        values=("value", "exact"),
        quotable=True,
    ),
    TableSchema(
        "times",
        "classify",
        keys=("classifier",),
        values=("train_seconds", "classify_seconds", "count"),
    ),
    TableSchema(
        "theory",
        "classify",
        keys=("quantity", "class"),
        values=("value",),
        quotable=True,
        testable=True,
    ),
    TableSchema(
        "failures",
        "classify",
        keys=("classifier", "cause"),
        values=("failed", "details"),
        texts=("details",),
    ),
    TableSchema(
        "auc",
        "roc",
        keys=("classifier", "split", "class"),
        values=(
            *("auc", "se", "low", "high", "exact", "exact_se", *_SPREAD),
            *("plain_low", "plain_high"),
        ),
        quotable=True,
    ),
    TableSchema(
        "differences",
        "roc",
        keys=("quantity", "first", "second", "split", "class"),
        values=("difference", "se", "z", "p"),
        quotable=True,
    ),
    TableSchema(
        "roc",
        "roc",
        keys=("classifier", "split", "class", "kind"),
        values=("fpr", "tpr", "threshold"),
    ),
    TableSchema(
        "audit",
        "audit",
        keys=("id", "printed"),
        values=(
            *("regenerated", "exact", "verdict", "note", "low", "high", "meant"),
            *("experiment", "quantity", "replay", *_STUDENT),
        ),
        texts=("verdict", "note", "experiment", "quantity", "replay", *_STUDENT),
    ),
    TableSchema(
        "students",
        "audit",
        keys=_STUDENT,
        values=("right", "differing", "blank", "unchecked", *_ANSWERS),
        texts=_ANSWERS,
    ),
    TableSchema(
        "conclusions",
        "audit",
        keys=("experiment", "id", "claim", "verdict", "test", "quantity", "outcome"),
        values=("effect", "se", "above", "at_most"),
    ),
)
TABLES = {schema.name: schema for schema in _SCHEMAS}


def tables_of(*stages: Stage) -> tuple[str, ...]:
    """The names of the tables that these stages write in a single run."""
    return tuple(name for name, schema in TABLES.items() if schema.stage in stages)


EXPERIMENT_TABLES = tables_of("estimate", "classify", "roc")


def cell(value: Any) -> str:
    if isinstance(value, float):
        return "" if math.isnan(value) else repr(float(value) + 0.0).removesuffix(".0")
    if isinstance(value, str):
        return guarded(value)
    return "" if value is None else canonical(value)


def as_text(value: Any) -> str:
    """A swept value as it is read back from a table."""
    return value if isinstance(value, str) else cell(value)


class Tables:
    """Open tables by name, each with a first column for every swept key."""

    def __init__(self, writers: dict[str, Any]) -> None:
        self.writers = writers
        # The few rows that the terminal's summary needs, so that no job reads its tables back.
        self.headline_rows: dict[str, list[Row]] = defaultdict(list)

    def add(self, swept: dict[str, Any], rows: Iterable[tuple[str, Row]]) -> None:
        """Write one point's rows, each given with the name of its table."""
        self.add_written(swept, map(self.written, rows))

    def written(self, given: tuple[str, Row]) -> tuple[str, list[str]]:
        """A row's cells. Points that have the same rows can share this, the slower half."""
        table, row = given
        if _is_headline(table, row):
            self.headline_rows[table].append(row)
        return table, [cell(row[name]) if name in row else "" for name in TABLES[table].columns]

    def add_written(self, swept: dict[str, Any], rows: Iterable[tuple[str, list[str]]]) -> None:
        where = [cell(value) for value in swept.values()]
        for table, cells in rows:
            self.writers[table].writerow(where + cells)


def _is_headline(table: str, row: Row) -> bool:
    if table == "errors":
        return not row.get("class")
    return table == "failures" or (table == "rules" and row["quantity"] == "left_out")


@contextmanager
def writing(paths: Mapping[str, Path], swept: Iterable[str] = ()) -> Iterator[Tables]:
    """Open those of the paths whose key is a table's name."""
    with ExitStack() as stack:
        writers = {}
        for table in paths.keys() & TABLES.keys():
            writers[table] = csv.writer(stack.enter_context(_created(paths[table])))
            writers[table].writerow([*swept, *TABLES[table].columns])
        yield Tables(writers)


def write_csv(path: Path, header: list[str], rows: Iterable[Iterable[Any]]) -> None:
    """A table whose columns the user names."""
    with _created(path) as file:
        csv.writer(file).writerows(map(cell, row) for row in chain([header], rows))


def _created(path: Path) -> TextIO:
    # The byte-order mark makes Excel show Chinese text correctly.
    return path.open("w", encoding="utf-8-sig", newline="")
