"""What the figures, the audit and the report are told of an experiment."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from prlab.point import Point


class Outline(TypedDict):
    name: str
    folder: str  # of its results
    chapter: str | None  # a written chapter to use
    study: bool  # run in parts, so without roc.csv, regions or more than its first samples
    tables: list[str]  # the result tables that it has
    grids: list[dict[str, list[Any]]]  # each swept key's values; one empty grid without a sweep
    base: dict[str, Any]  # each swept key's value where the sweep leaves it alone
    size: int  # the number of points
    points: list[Point]  # the first 64
    samples: dict[str, str]  # the name of each point's parquet file, by `name_of(point)`
    drawn: list[str]  # the points, by name, that have regions and get pictures of their own
    files: dict[str, str]  # the paths of those of its results that the job may read, by file name


def with_files(outline: Outline, *inputs: Iterable[Path]) -> Outline:
    """The outline with those of a job's inputs that are this experiment's."""
    folder = Path(outline["folder"])
    own = (path for paths in inputs for path in paths if path.is_relative_to(folder))
    return outline | {"files": {path.name: str(path) for path in own}}
