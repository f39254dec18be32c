"""What the figures, the audit and the report are told of an experiment."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from prlab.settings.point import Point
from prlab.sources import SOURCES

MAX_VARIED = 4  # the values of one key whose signals are shown side by side
MAX_DETAILED = 8
# The parts of the general chapter, in their usual order.
Section = Literal[
    "summary", "samples", "estimates", "distances", "steps", "classifiers", "sweep", "errors",
    "confusion", "metrics", "comparison", "times", "refusals", "roc", "operating_points",
    "predictions", "answers",
]  # fmt: skip


class GridKeys(dict[str, list[Any]]):
    """One grid of a sweep: each key's values. Those of the `zipped` keys go place by place."""

    zipped: tuple[str, ...] = ()

    @property
    def axes(self) -> list[tuple[str, ...]]:
        """The keys of each axis."""
        return list(dict.fromkeys(self.zipped if key in self.zipped else (key,) for key in self))


@dataclass(frozen=True, kw_only=True)
class ExperimentInfo:
    name: str
    folder: str  # of its results
    chapter: str | None  # a written chapter to use
    study: bool  # a study runs in parts, and has samples and ROC curves for some points only
    tables: list[str]  # the result tables that it has
    grids: list[GridKeys]  # one empty grid without a sweep
    base: dict[str, Any]  # each swept key's value where the sweep leaves it alone
    size: int  # the number of points
    points: list[Point]  # the first 64
    samples: dict[str, str]  # the name of each point's parquet file, by the point's name
    drawn: list[str]  # the names of the points that may get figures of their own
    detailed: list[str]  # the names of the points that `detail` asks for
    names: dict[str, str]  # what to call classes, features, classifiers and swept keys
    traced: int  # the number of points that have ROC curves
    files: dict[str, str]  # the paths of the results that the job may read, by file name
    answers: dict[str, Any] = field(default_factory=dict)  # the address of each one's cell

    def values(self, key: str) -> list[Any]:
        """The values that the sweep gives a key, and then the one that it has elsewhere."""
        elsewhere = key in self.base and not all(key in grid for grid in self.grids)
        swept = [value for grid in self.grids for value in grid.get(key, [])]
        return [*swept, self.base[key]] if elsewhere else swept

    def with_files(self, *inputs: Iterable[Path]) -> Self:
        """A copy that knows the paths of those of a job's inputs that belong to this experiment."""
        own = (path for paths in inputs for path in paths if path.is_relative_to(self.folder))
        return replace(self, files={path.name: str(path) for path in own})


def changes_samples(key: str) -> bool:
    """Whether a swept key may change the samples."""
    return key.partition(".")[0] in (*SOURCES, "seed", "rng", "draws", "replicate")


def varied(grid: dict[str, list[Any]], base: dict[str, Any], points: list[Point]) -> list[Point]:
    """Some of the points, evenly spread along a grid in which just one key varies."""
    keys = [key for key, values in grid.items() if len(values) > 1]
    if len(keys) != 1:
        return []
    values = grid[keys[0]]
    if all(type(value) in (int, float) for value in values):
        values = sorted(values)
    fixed = base | {key: own[0] for key, own in grid.items()}
    wanted = [fixed | {keys[0]: value} for value in values]
    found = [point for swept in wanted for point in points if point.swept == swept]
    if len(found) <= MAX_VARIED:
        return found
    return [found[round(i * (len(found) - 1) / (MAX_VARIED - 1))] for i in range(MAX_VARIED)]
