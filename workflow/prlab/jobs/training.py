"""The jobs that train an experiment's slow classifiers, each apart from all the others."""

import math
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from prlab.classifiers import method_class
from prlab.jobs import cost
from prlab.jobs.fingerprint import Code, method_code, source_code
from prlab.jobs.parts import MAX_JOBS, Cutting, Part
from prlab.jobs.records import PlannedJob
from prlab.jobs.study import Study
from prlab.settings.point import Point, by_draw

# One of prlab's own classifiers is slow if it needs so many seconds for a replicate, and in all.
SLOW_REPLICATE, SLOW_IN_ALL = 0.05, 5
POINTS_JUDGED = 64
SECONDS_A_JOB = 120  # each has to import its library, so there are few


def slow_classifiers(points: list[Point]) -> list[str]:
    """Their names. Other people's code counts as slow, since nothing tells what it costs.
    Where the steps take most of the time, one job that fits them for all is the quickest."""
    slow = {name for point in points for name in point.classifiers if cost.is_unknown(point, name)}
    totals: dict[str, dict[str, float]] = {}
    for point in points[:POINTS_JUDGED]:
        for name in point.classifiers.keys() - slow:
            seconds = cost.training(point, name)
            if seconds > SLOW_REPLICATE and not cost.is_mostly_steps(point, name):
                totals.setdefault(name, {})[point.keys[name]] = seconds * point.replicates
    return sorted(slow | {name for name, own in totals.items() if sum(own.values()) > SLOW_IN_ALL})


def _shares_search(points: list[Point], name: str) -> bool:
    """Whether the points gain by one job, in which one neighbour search serves several."""
    return all(
        method_class(point.classifiers[name].method).uses_threads
        and not cost.is_unknown(point, name)
        for point in points[:POINTS_JUDGED]
    )


def _jobs(seconds: float) -> int:
    """At least one for each core, whatever the forecast. The cut does not show in the results."""
    cores = os.cpu_count() or 1
    return min(cores * math.ceil(seconds / cores / SECONDS_A_JOB), MAX_JOBS)


def _key(alone: Point) -> str:
    (key,) = alone.keys.values()
    return key


class Training:
    def __init__(
        self,
        points: list[Point],
        drawn: Iterable[Point],
        files: dict[str, str],
        folder: Path,
        stem_of: Callable[[Point], str] | None,
    ) -> None:
        """`stem_of` names a point's parquet file. A study has none: its jobs draw the samples
        themselves, or read the user's `files`."""
        self.names, self.stem_of = slow_classifiers(points), stem_of
        self.drawn = {
            key for p in drawn if self.names and p.replicates == 1 for key in p.keys.values()
        }
        longest: dict[str, Point] = {}
        for point in points:
            for name in filter(point.classifiers.__contains__, self.names):
                known = longest.get(point.keys[name])
                if known is None or known.replicates < point.replicates:
                    longest[point.keys[name]] = point.alone(name)

        self.jobs: dict[str, PlannedJob] = {}
        self._spans: dict[str, list[tuple[str, range]]] = {}  # by the setup's key
        for name in self.names:
            own = [point for point in longest.values() if name in point.classifiers]
            cutting = Cutting(
                cost.classifying, _jobs, lambda draw: 1, not _shares_search(own, name)
            )
            code = Code("train", source_code(own) | method_code(own), ("en/causes.yaml",))
            read = code.files | ({} if stem_of else files)
            study = Study("train", own, folder, cutting, code.hash, read, self._settings, _key)
            self.jobs |= study.jobs
        for stage, job in self.jobs.items():
            span = range(job.settings["start"], job.settings["stop"])
            for point in job.settings["points"]:
                self._spans.setdefault(_key(point), []).append((stage, span))

    def _settings(self, part: Part) -> dict[str, Any]:
        stems = [self.stem_of(group[0]) for group in by_draw(part.points)] if self.stem_of else []
        return {"samples": stems, "drawn": sorted(self.drawn & set(map(_key, part.points)))}

    def needed_by(self, part: Part) -> list[str]:
        """The stages that hold the slow classifiers' results for these points and replicates."""
        keys = (p.keys[name] for p in part.points for name in self.names if name in p.classifiers)
        spans = (each for key in keys for each in self._spans[key])
        return sorted({s for s, span in spans if span.start < part.stop and part.start < span.stop})
