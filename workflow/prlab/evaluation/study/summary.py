"""A study's result rows, from the moments that its jobs have stored."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Any

from prlab.evaluation.study.moments import Layout, RunningMoments
from prlab.evaluation.study.repeated_splits import for_repeated_splits
from prlab.numerics.intervals import Z95, wilson
from prlab.results import bundle
from prlab.results.tables import TABLES, Row


def records(parts: Iterable[Path]) -> dict[str, list[tuple[Layout, bundle.Stored]]]:
    """Each point's blocks of moments, in the order of their replicates."""
    found: dict[str, list[tuple[Layout, bundle.Stored]]] = {}
    bundles = (bundle.read(part, mapped=False) for part in parts)
    for part in sorted(bundles, key=lambda part: part["index"]["start"]):
        layouts = [_frozen(layout) for layout in part["index"]["layouts"]]
        for key, layout, points in part["index"]["records"]:
            for point in points:
                found.setdefault(point, []).append((layouts[layout], part[key]))
    return found


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def summarise(
    blocks: list[tuple[Layout, bundle.Stored]], replicates: int, are_splits: bool = False
) -> Iterator[tuple[str, Row]]:
    """One point's rows, each with the name of its table. `are_splits` is for replicates that are
    random splits of one file."""
    tally = RunningMoments()
    for layout, stored in blocks:
        tally.add(layout, stored.load())
    measures: dict[Any, dict[str, list[list[float]]]] = {}
    for (*measure, column), moments in tally.cells():
        measures.setdefault(tuple(measure), {})[column] = moments.T.tolist()
    sizes = _split_sizes(measures) if are_splits and replicates > 1 else None
    for (table, keys, shape), columns in measures.items():
        places = product(*(range(1, size + 1) for size in shape))
        for place, *entries in zip(places, *columns.values(), strict=True):
            row = dict(keys) | dict(zip(("row", "column"), map(float, place), strict=False))
            row |= _figures(table, dict(zip(columns, entries, strict=True)), replicates)
            if sizes and table in ("errors", "auc", "differences") and "se" in row:
                row |= for_repeated_splits(table, row, *sizes)
            yield table, row


def _split_sizes(measures: dict[Any, dict[str, list[list[float]]]]) -> tuple[float, float] | None:
    """The numbers of training and test samples. None if no classifier has been trained."""
    counts = {
        dict(keys)["split"]: columns["count"][0][1]
        for (table, keys, _), columns in measures.items()
        if table == "errors" and "count" in columns and not dict(keys)["class"]
    }
    return (counts["train"], counts["test"]) if counts else None


def _figures(table: str, moments: dict[str, list[float]], replicates: int) -> Row:
    row = {column: mean if count else math.nan for column, (count, mean, _) in moments.items()}
    main = TABLES[table].values[0]
    if table == "failures":
        return {main: moments[main][0]}
    if main not in moments or (replicates == 1 and moments[main][0]):
        return row

    runs, mean, squares = moments[main]
    sd, se = _spread(moments[main])
    row |= {"sd": sd, "se": se, "runs": runs, "failed": replicates - runs}
    if table in ("errors", "auc"):
        row["low"], row["high"] = max(mean - Z95 * se, 0.0), min(mean + Z95 * se, 1.0)
        if "exact" in moments:
            row["exact_se"] = _spread(moments["exact"])[1]
        if "bias" in moments:  # `rmse` has held the squares so far
            rmse = max(row["rmse"], row["bias"] ** 2) ** 0.5  # noise may put it below its least
            row |= {"bias_se": _spread(moments["bias"])[1], "rmse": rmse}
        if "risk" in moments:
            reach = Z95 * (risk_se := _spread(moments["risk"])[1])
            row |= {
                "risk_se": risk_se,
                "risk_low": row["risk"] - reach,
                "risk_high": row["risk"] + reach,
            }
        if table == "errors" and se == 0:  # as with no error at all, which proves no rate of 0
            samples = runs * row["count"]
            row["low"], row["high"] = map(float, wilson(mean * samples, samples))
    elif table == "estimates" and "exact" in row and runs:
        row["bias"] = mean - row["exact"]
        row["rmse"] = math.sqrt(row["bias"] ** 2 + squares / runs)
    elif table == "differences" and se > 0:
        row["z"] = mean / se
        row["p"] = math.erfc(abs(row["z"]) / math.sqrt(2))
    return row


def _spread(moments: list[float]) -> tuple[float, float]:
    """The standard deviation over the replicates, and the Monte Carlo error of their mean."""
    count, _, squares = moments
    if count < 2:
        return math.nan, math.nan
    sd = math.sqrt(squares / (count - 1))
    return sd, sd / math.sqrt(count)
