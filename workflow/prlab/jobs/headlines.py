"""What a job has to say in the terminal's summary, from the rows that it has written."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from math import isnan, nan
from operator import itemgetter

from prlab.results.rows import is_weighted
from prlab.results.tables import Row
from prlab.wording import some_of

SPLITS = {
    "test": "test error",
    "cv": "cross-validated error",
    "loo": "leave-one-out error",
    "b632plus": ".632+ bootstrap error",
    "train": "training error",
}
MAX_NAMED = 6


def headlines(written: Mapping[str, list[Row]], points: int) -> Iterator[str]:
    """`written` are the `headline_rows` that the writer of an experiment's tables has kept."""
    empty = dict.fromkeys(("error", "accuracy", "high", "bayes", "grouped_error"), nan)
    rows = [empty | row for row in written["errors"] if not isnan(row.get("error", nan))]
    for split in SPLITS:
        if own := [row for row in rows if row["split"] == split]:
            yield from _errors(
                own, f"{SPLITS[split]}{f' over {points:,} points' if points > 1 else ''}"
            )
            break

    left_out: dict[str, set[int]] = {}
    for row in written["rules"]:
        left_out.setdefault(row["classifier"], set()).add(round(row["value"]))
    for name, features in left_out.items():
        numbers = some_of(list(map(str, sorted(features))), MAX_NAMED)
        yield f"Features that {name} left out as constant or redundant: number {numbers}."

    failed: dict[str, Counter[str]] = {}
    for row in written["failures"]:
        failed.setdefault(row["classifier"], Counter())[row["cause"]] += int(row["failed"])
    for name, causes in failed.items():
        for cause, count in (+causes).most_common(1):
            which = "cause" if count == causes.total() else f"cause of {count:,}"
            opening = f"Fits of {name} that failed and were left out: {causes.total():,}."
            yield f"{opening} The {which}: {cause}."


def _errors(rows: list[Row], title: str) -> Iterator[str]:
    def listed(rate: Callable[[Row], float]) -> str:
        rates: dict[str, list[float]] = {}
        for row in rows:
            rates.setdefault(row["classifier"], []).append(rate(row))
        return some_of([f"{name} {_range(found)}" for name, found in rates.items()], MAX_NAMED)

    least = [row["bayes"] for row in rows if not isnan(row["bayes"])]
    bayes = f"; Bayes error {_range(least)}" if least else ""
    if is_weighted(rows) and least:
        yield f"prior-weighted {title}: {listed(itemgetter('error'))}{bayes}"
    elif is_weighted(rows):
        yield f"{title}: {listed(lambda row: 1 - row['accuracy'])}"
        yield f"weighted by the priors: {listed(itemgetter('error'))}"
    else:
        yield f"{title}: {listed(itemgetter('error'))}{bayes}"
    if rows := [row for row in rows if row["grouped_error"] > row["high"]]:
        yield f"Many rows are copies. With those in one fold: {listed(itemgetter('grouped_error'))}"


def _range(rates: list[float]) -> str:
    ends = dict.fromkeys(f"{100 * rate:.3g}" for rate in (min(rates), max(rates)))
    return f"{' to '.join(ends)} %"
