"""Rows of the result tables, as the figures, the audit and the report use them."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from prlab.results.tables import TABLES, Row
from prlab.wording import unknown

HONEST_FIRST = ("test", "cv", "loo", "b632plus", "b632", "train")
# The quantities that a table may lack. A source or a method may write further ones of its own.
QUANTITIES = {
    "estimates": ("count", "mean", "cov", "cov_unbiased", "cov_known_mean", "scatter", "sw", "sb"),
    "rules": (
        *("weights", "bias", "quadratic", "threshold", "criterion", "midpoint", "directions"),
        *("prototypes", "left_out", "k", "width", "categories", "density_rmse"),
    ),
    "theory": (
        *("bayes_error", "bayes_risk", "bayes_auc", "bhattacharyya", "chernoff", "chernoff_s"),
        *("fisher_limit", "fisher_limit_auc", "nearest_mean_limit", "nearest_neighbour_limit"),
    ),
    "differences": ("error", "risk", "auc"),
}


class Missing(Exception):
    """A point, a row or a value that this run does not have, though another run might."""


def check_name(kind: str, name: str, known: Collection[str]) -> None:
    """A name that no run could have is a mistake in the code, so it must not pass as `Missing`."""
    if name not in known:
        raise KeyError(unknown(kind, name, known))


def check_search(table: str, where: Mapping[str, str]) -> None:
    """Check the names in a search for rows."""
    for column in where:
        check_name("column", column, TABLES[table].keys)
    if where.get("split"):
        check_name("split", where["split"], HONEST_FIRST)
    if "quantity" in where and table in QUANTITIES:
        check_name("quantity", where["quantity"], QUANTITIES[table])


class ResultRow(dict[str, Any]):
    """For an empty cell, `row["se"]` gives NaN and `row.se` raises `Missing`."""

    def __getattr__(self, column: str) -> Any:
        if column not in self:
            raise AttributeError(unknown("column", column, self))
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
