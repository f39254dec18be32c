"""The jobs of a study. Parts that earlier runs have finished are kept where they still fit."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from prlab.jobs import records
from prlab.jobs.parts import Part, cover
from prlab.jobs.records import PlannedJob
from prlab.settings.point import Point


class Study:
    def __init__(self, points: list[Point], files: dict[str, str], code: str, folder: Path) -> None:
        """`folder` holds the experiment's records."""
        self.points, self.files, self.folder = points, files, folder
        self.shared = {"numeric": _numeric(points), "code": code}
        finished = dict(self._finished())
        # An interrupted study goes on as it was cut. Only one that has changed is cut anew.
        parts = {self.job(part).record.stem: part for part in cover(points, [])}
        if not finished.keys() <= parts.keys():
            parts = {self.job(part).record.stem: part for part in cover(points, finished.values())}
        self.parts = dict(sorted(parts.items()))

    def job(self, part: Part) -> PlannedJob:
        """Its settings are the same for any number of replicates above one, so that it can grow."""
        points = [point.for_training() for point in part.points]
        span = {"start": part.start, "stop": part.stop}
        held: dict[str, Any] = span | {"points": [point.name for point in part.points]}
        job = PlannedJob(Path(), self.shared | span | {"points": points}, self.files, held)
        job.record = self.folder / f"part-{job.key}.json"
        return job

    def _finished(self) -> Iterator[tuple[str, Part]]:
        wanted = {point.name: point for point in self.points}
        for path in sorted(self.folder.glob("part-*.json")):
            if (record := records.read(path)) and (held := record.part):
                points = [wanted[name] for name in held["points"] if name in wanted]
                part = Part(points, held["start"], held["stop"])
                if self.job(part).record == path:
                    yield path.stem, part


def _numeric(points: list[Point]) -> dict[str, bool]:
    """For each swept key, whether all its values are numbers."""
    return {
        key: all(type(point.swept[key]) in (int, float, type(None)) for point in points)
        for key in points[0].swept
    }
