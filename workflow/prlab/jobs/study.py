"""Work that is cut into parts. Parts that earlier runs have finished are kept where they fit."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from prlab.jobs import records
from prlab.jobs.parts import Cutting, Part, cover
from prlab.jobs.records import PlannedJob
from prlab.settings.point import Point


@dataclass
class Study:
    kind: str  # `part` or `train`: how the names of its stages begin
    points: list[Point]
    folder: Path  # of the experiment's records
    cutting: Cutting
    code: str
    files: dict[str, str]
    further_settings: Callable[[Part], dict[str, Any]]
    name_of: Callable[[Point], str] = attrgetter("name")

    @cached_property
    def jobs(self) -> dict[str, PlannedJob]:
        """By their stages. Interrupted work goes on as it was cut. Changed work is cut anew."""
        finished = dict(self._finished())
        jobs = self._jobs_around([])
        return jobs if finished.keys() <= jobs.keys() else self._jobs_around(finished.values())

    def _jobs_around(self, finished: Iterable[Part]) -> dict[str, PlannedJob]:
        jobs = map(self._job, cover(self.points, finished, self.cutting))
        return {job.record.stem: job for job in sorted(jobs, key=attrgetter("record"))}

    def _job(self, part: Part) -> PlannedJob:
        span = {"start": part.start, "stop": part.stop}
        settings = {"points": [point.for_training() for point in part.points], "code": self.code}
        held = {**span, "points": list(map(self.name_of, part.points))}
        job = PlannedJob(Path(), settings | span | self.further_settings(part), self.files, held)
        job.record = self.folder / f"{self.kind}-{job.key}.json"
        return job

    def _finished(self) -> Iterator[tuple[str, Part]]:
        wanted = {self.name_of(point): point for point in self.points}
        for path in sorted(self.folder.glob(f"{self.kind}-*.json")):
            if (record := records.read(path)) and (held := record.part):
                points = [wanted[name] for name in held["points"] if name in wanted]
                part = Part(points, held["start"], held["stop"])
                if points and self._job(part).record == path:
                    yield path.stem, part
