"""The conclusions of the written chapters, put to the test: the rows of conclusions.csv."""

import math
from collections.abc import Iterator, Sequence

from prlab.chapters.base import Test, if_known, written_chapters
from prlab.results.reader import ExperimentResults
from prlab.results.tables import Row
from prlab.text.phrases import Phrases

STANDARD_ERRORS = 3


def conclusions(experiments: Sequence[ExperimentResults], language: str) -> Iterator[Row]:
    """A row for each test, and one for a conclusion that has none."""
    for name, chapter in written_chapters(experiments).items():
        say, applies = Phrases(language, chapter.name), chapter.applies
        for key, conclusion in chapter.conclusions().items():
            rows = [
                {"test": label, "quantity": say.plain(f"{key}.tests.{label}")}
                | (_run_test(test) if applies else {"outcome": "untested"})
                for label, test in conclusion.tests.items()
            ]
            named = {"experiment": name, "id": key, "claim": say.plain(f"{key}.claim")}
            named["verdict"] = verdict([row["outcome"] for row in rows])
            yield from (named | row for row in rows or [{}])


def _run_test(test: Test) -> Row:
    with if_known:
        effect, se = test.measure()
        row = {"effect": effect, "se": se, "above": test.above, "at_most": test.at_most}
        return row | {"outcome": outcome(effect, se or 0.0, test.above, test.at_most)}
    return {"outcome": "untested"}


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
