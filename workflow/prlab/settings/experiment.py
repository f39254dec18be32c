"""What the figures, the audit and the report are told of an experiment."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from prlab.settings.point import Point

MAX_VARIED = 4  # the values of one key whose signals are shown side by side


@dataclass(frozen=True, kw_only=True)
class ExperimentInfo:
    name: str
    folder: str  # of its results
    chapter: str | None  # a written chapter to use
    study: bool  # a study runs in parts, and has samples and ROC curves for some points only
    tables: list[str]  # the result tables that it has
    grids: list[dict[str, list[Any]]]  # each swept key's values; one empty grid without a sweep
    base: dict[str, Any]  # each swept key's value where the sweep leaves it alone
    size: int  # the number of points
    points: list[Point]  # the first 64
    samples: dict[str, str]  # the name of each point's parquet file, by the point's name
    drawn: list[str]  # the names of the points that may get figures of their own
    traced: int  # the number of points that have ROC curves
    files: dict[str, str]  # the paths of the results that the job may read, by file name

    def with_files(self, *inputs: Iterable[Path]) -> Self:
        """A copy that knows the paths of those of a job's inputs that belong to this experiment."""
        own = (path for paths in inputs for path in paths if path.is_relative_to(self.folder))
        return replace(self, files={path.name: str(path) for path in own})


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
