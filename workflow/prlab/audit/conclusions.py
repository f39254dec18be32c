"""The conclusions of the written chapters, put to the test: the rows of conclusions.csv.

A conclusion has tests. Each measures an `effect` with its standard error `se`, and names the bound
that the effect must lie `above`, or be `at_most`. A test without a bound only gives the size.
"""

import math
from collections.abc import Iterator, Sequence

from prlab.audit.chapters import Scope, scope_of, studies_among, written
from prlab.results.reader import ExperimentResults
from prlab.results.rows import Missing
from prlab.results.tables import Row
from prlab.text.phrases import Phrases

STANDARD_ERRORS = 3
VALUES = ("effect", "se", "above", "at_most")


def conclusions(experiments: Sequence[ExperimentResults], language: str) -> Iterator[Row]:
    """A row for each test, and one for a conclusion that has none."""
    studies = studies_among(experiments)
    for experiment in experiments:
        name = experiment.info.chapter or ""
        if name not in written():
            continue
        say, scope = Phrases(language, name), scope_of(experiment, studies)
        for key, conclusion in written()[name]["conclusions"].items():
            rows = [
                {"test": test, "quantity": say.plain(f"{key}.tests.{test}")}
                | _run_test(parts, scope)
                for test, parts in conclusion.get("tests", {}).items()
            ]
            named = {"experiment": experiment.name, "id": key, "claim": say.plain(f"{key}.claim")}
            named["verdict"] = verdict([row["outcome"] for row in rows])
            yield from (named | row for row in rows or [{}])


def _run_test(test: dict[str, str], scope: Scope | None) -> Row:
    try:
        if scope is None or not scope.holds(test.get("if", "True")):
            raise Missing("an experiment that can put this to the test")
        row: Row = {name: float(scope.value(test[name])) for name in VALUES if name in test}
    except Missing:
        return {"outcome": "untested"}
    return row | {"outcome": outcome(**row)}


def outcome(
    effect: float, se: float = 0.0, above: float | None = None, at_most: float | None = None
) -> str:
    """An effect within three standard errors of its bound decides nothing."""
    bound = at_most if above is None else above
    if math.isnan(effect + se):
        return "untested"
    if bound is None:
        return "measured"
    if effect - STANDARD_ERRORS * se > bound:
        return "refuted" if above is None else "supported"
    if effect + STANDARD_ERRORS * se <= bound:
        return "supported" if above is None else "refuted"
    return "undecided"


def verdict(outcomes: Sequence[str]) -> str:
    """The verdict on a conclusion, from the outcomes of its tests."""
    found = set(outcomes)
    if len(found) <= 1:
        return found.pop() if found else "remark"
    if {"supported", "refuted"} <= found:
        return "partly"
    return "untested" if "untested" in found else "undecided"
