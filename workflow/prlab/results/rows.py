"""Rows of the result tables, as the figures, the audit and the report use them."""

import math
from collections.abc import Iterable
from typing import Any

from prlab.results.tables import Row

HONEST_FIRST = ("test", "cv", "train")


class Missing(LookupError):
    """A point, a row or a value that this run does not have."""


class ResultRow(dict[str, Any]):
    """For an empty cell, `row["se"]` gives NaN and `row.se` raises `Missing`."""

    def __getattr__(self, column: str) -> Any:
        if isinstance(self[column], float) and not self.has(column):
            raise Missing(f"a value in the column {column}")
        return self[column]

    def has(self, column: str) -> bool:
        return not math.isnan(self[column])


def honest_split(splits: Iterable[str]) -> str:
    """The split whose error is the best guide to the true error."""
    return min(set(splits), key=HONEST_FIRST.index, default="train")


def is_weighted(rows: Iterable[Row]) -> bool:
    """Whether the priors make an overall error differ from the plain share of mistakes."""
    return any(abs(row["error"] + row["accuracy"] - 1) > 1e-9 for row in rows)
