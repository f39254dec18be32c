"""What the classify stage hands to the roc stage: every classifier's decisions, scores and rule."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from prlab.numerics.quadratic import Quadratic
from prlab.results import bundle
from prlab.validation.splits import SplitResult, restored


class Ranked(NamedTuple):
    classes: list[str]
    features: list[str]
    rule: Quadratic | None  # where it has exact figures
    splits: dict[str, SplitResult]
    scores_id: str = ""  # the same wherever the scores are the same


# A point's name and a classifier's.
Place = tuple[str, str]


def write(path: Path, entries: Iterable[tuple[list[Place], Ranked]]) -> None:
    """Equal scores are stored once: a swept threshold leaves a million of them unchanged."""

    def items() -> Iterator[tuple[str, Any]]:
        latest: dict[str, Ranked] = {}
        for number, (places, ranked) in enumerate(entries):
            classifier = places[0][1]
            if classifier not in latest or not _same(latest[classifier].splits, ranked.splits):
                latest[classifier] = ranked._replace(scores_id=f"scores {number}")
                yield f"scores {number}", {name: t.scores for name, t in ranked.splits.items()}
            rest = {name: result._replace(scores=None) for name, result in ranked.splits.items()}
            shared = latest[classifier].scores_id
            yield f"entry {number}", (places, ranked._replace(splits=rest, scores_id=shared))

    bundle.write(path, items())


def read(path: Path) -> dict[Place, Ranked]:
    stored = bundle.read(path)
    found: dict[Place, Ranked] = {}
    for key in (key for key in stored if key.startswith("entry")):
        places, (classes, features, rule, rest, shared) = stored[key]
        splits = {name: restored(rest[name])._replace(scores=stored[shared][name]) for name in rest}
        ranked = Ranked(classes, features, rule and Quadratic(*rule), splits, shared)
        found |= dict.fromkeys(map(tuple, places), ranked)
    return found


def _same(one: dict[str, SplitResult], other: dict[str, SplitResult]) -> bool:
    """Cross-validated areas depend on more than these scores, and so are never shared."""
    return (
        one.keys().isdisjoint(("cv", "loo"))
        and one.keys() == other.keys()
        and all(
            result.counts == other[name].counts
            and np.array_equal(result.scores, other[name].scores)  # type: ignore[arg-type]
            for name, result in one.items()
        )
    )
