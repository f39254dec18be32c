"""The cores, memory and time that a job asks for.

Memory and time are generous, since a cluster ends a job that takes more.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from prlab.classifiers import method_class
from prlab.errors import InputError
from prlab.evaluation.setups import setups_of
from prlab.evaluation.trials import MAX_SUPPORTS
from prlab.jobs import cost
from prlab.jobs.cost import Size
from prlab.jobs.parts import Part
from prlab.settings.point import Folds, Point, by_draw
from prlab.sources.base import Draw, Samples
from prlab.validation.held_out import MAX_HALF_SIZE, PAIRS

BASE_MB, BASE_MINUTES = 1000, 15
MAX_THREADS = 4
LONG_SEARCH, LONG_REFITS = 1, 3  # forecast seconds, from which more cores pay
WORKER_MB = 300  # a further process takes this for its libraries
MAX_WORKER_MB = 700  # a job that holds more in arrays starts none
SLACK = 10  # times the forecast
# The most copies that a job holds of its samples, its classifiers' supports, and their covariances.
SAMPLES, SUPPORTS, COVARIANCES = 8, 6, 4
FEW_VALUES = 10_000  # so guessed, a file fits the base whatever it holds
MAX_READINGS = 8  # of one experiment's files. Its further draws count as the largest of those


class Sizes:
    """The true sizes of the users' files. A file is read at most once for each of its draws."""

    def __init__(self) -> None:
        self._known: dict[str, Size] = {}

    def note(self, draw: Draw, samples: Samples) -> None:
        rows = sum(group.shape[-2] for groups in samples.splits.values() for group in groups)
        self._known[draw.key] = Size(rows, len(samples.features), len(samples.classes))

    def of(self, draw: Draw) -> Size:
        guess = cost.size(draw)
        if draw.source.design or guess.values <= FEW_VALUES:
            return guess
        if draw.key not in self._known:
            if len(self._known) >= MAX_READINGS:
                return max(self._known.values(), key=lambda size: size.values)
            # A file may be yet to be made, or at fault. The job that reads it says so.
            with suppress(InputError, OSError):
                self.note(draw, next(draw.batches(range(1)))[1])
        return self._known.setdefault(draw.key, guess)


class Cores(NamedTuple):
    threads: int = 1
    workers: int = 1  # the processes among which its folds may be spread


class Demands(NamedTuple):
    mem_mb: int
    runtime: int  # minutes
    cores: Cores


def useful_cores(
    work: Part, sizes: list[Size], without: Collection[str] = (), rivals: int = 1
) -> Cores:
    """For a job of a single run. Only long neighbour searches and long series of fits gain by more
    than one. `rivals` counts the long jobs that will run at the same time."""
    searching = refitting = 0.0
    for points, size in zip(by_draw(work.points), sizes, strict=True):
        for point, name in setups_of(points).values():
            if name not in without:
                settings, seconds = point.classifiers[name], cost.training(point, name, size)
                searching += seconds if method_class(settings.method).uses_threads else 0
                refitting += seconds if point.validations or settings.choose else 0
    workers = 1
    if refitting > LONG_REFITS and _megabytes(work, sizes) <= MAX_WORKER_MB:
        workers = min(max((os.cpu_count() or 1) // rivals, 1), MAX_THREADS)
    return Cores(MAX_THREADS if searching > LONG_SEARCH else workers, workers)


def demands(work: Part, sizes: list[Size], cores: Cores, further_mb: int = 0) -> Demands:
    """`sizes` has one for each draw of the work."""
    draws = zip(by_draw(work.points), sizes, strict=True)
    seconds = (work.stop - work.start) * sum(_seconds(*each) for each in draws)
    is_unknown = any(cost.is_unknown(p, name) for p in work.points for name in p.classifiers)
    margin, own = 2 if is_unknown else 1, _megabytes(work, sizes)
    of_workers = cores.workers * (WORKER_MB + own) if cores.workers > 1 else 0
    minutes = BASE_MINUTES + round(SLACK * seconds / 60)
    return Demands(margin * (BASE_MB + own + of_workers) + further_mb, margin * minutes, cores)


def _megabytes(work: Part, sizes: list[Size]) -> int:
    return round(8 * max(map(_values, by_draw(work.points), sizes)) / 1e6)


def whole_matrices_mb(size: Size) -> int:
    """For the job that writes whole covariance matrices, one at a time."""
    return round(8 * COVARIANCES * size.features**2 / 1e6)


def _seconds(points: list[Point], size: Size) -> float:
    each = (cost.training(*setup, size) for setup in setups_of(points).values())
    return size.values * cost.PER_VALUE_DRAWN + sum(each)


def _values(points: list[Point], size: Size) -> int:
    """The numbers that are held at once for points that share their samples."""
    setups, one = setups_of(points).values(), size.rows * size.classes
    plans = (plan for point in points for plan in point.validations.values())
    repeats = max((plan.repeats for plan in plans if isinstance(plan, Folds)), default=0)
    # The roc stage compares all the classifiers of a point.
    supports = max(min(one * len(setups), MAX_SUPPORTS), one * len(points[0].classifiers))
    halves = 2 * PAIRS * min(size.rows // 2, MAX_HALF_SIZE) * (supports // size.rows)
    if points[0].replicates > 1 or not any(point.validations for point in points):
        halves = 0
    covariances = [cost.covariance_values(*setup, size) for setup in setups]
    held = 2 * sum(covariances) + COVARIANCES * max(covariances, default=0)
    read = max(size.values, cost.size(points[0].draw).values)  # a file has unused columns too
    return SAMPLES * read + (SUPPORTS + 2 * repeats) * supports + halves + held
