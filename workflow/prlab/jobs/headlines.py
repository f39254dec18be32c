"""What a job has to say in the terminal's summary, from the tables that it has written."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import isnan
from pathlib import Path

from prlab.storage import tables
from prlab.wording import some_of

SPLITS = {"test": "test error", "cv": "cross-validated error", "train": "training error"}
MOST_NAMED = 6


def headlines(written: Mapping[str, Path], points: int) -> Iterator[str]:
    """`written` are an experiment's tables by name."""
    rows = list(tables.stream(written["errors"], only={"class": {""}}))
    split = next((split for split in SPLITS if any(row["split"] == split for row in rows)), None)
    errors: dict[str, list[float]] = {}
    for row in rows:
        if row["split"] == split and not isnan(row["error"]):
            errors.setdefault(row["classifier"], []).append(row["error"])
    if split and errors:
        each = some_of([f"{name} {_range(found)}" for name, found in errors.items()], MOST_NAMED)
        least = [row["bayes"] for row in rows if not isnan(row["bayes"])]
        over = f" over {points:,} points" if points > 1 else ""
        yield f"{SPLITS[split]}{over}: {each}" + (f"; Bayes error {_range(least)}" if least else "")

    left_out: dict[str, set[int]] = {}
    for row in tables.stream(written["rules"], only={"quantity": {"left_out"}}):
        left_out.setdefault(row["classifier"], set()).add(round(row["value"]))
    for name, features in left_out.items():
        numbers = some_of(list(map(str, sorted(features))), MOST_NAMED)
        yield f"Features that {name} left out as constant or redundant: number {numbers}."

    failed: Counter[str] = Counter()
    for row in tables.stream(written["failures"]) if "failures" in written else ():
        failed[row["classifier"]] += int(row["failed"])
    for name, count in (+failed).items():
        yield f"Fits of {name} that failed and were left out: {count:,}. See failures.csv."


def _range(rates: list[float]) -> str:
    ends = dict.fromkeys(f"{100 * rate:.3g}" for rate in (min(rates), max(rates)))
    return f"{' to '.join(ends)} %"
