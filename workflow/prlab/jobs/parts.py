"""A study cut into a few jobs of similar cost, around the work that is already done."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from prlab.evaluation.study.sizes import block_size
from prlab.jobs import cost
from prlab.settings.point import Point, by_draw
from prlab.sources.base import Draw

# A job takes about a second to start, so a study this short stays in one piece.
SHORTEST_TO_CUT = 1.5
SECONDS_A_JOB = 5
MAX_JOBS = 256


class Part(NamedTuple):
    points: list[Point]
    start: int  # the replicates, counted from each point's first
    stop: int

    @property
    def seconds(self) -> float:
        each = (_seconds(group, cost.classifying) for group in by_draw(self.points))
        return (self.stop - self.start) * sum(each)


def study_jobs(seconds: float) -> int:
    pairs = math.ceil(seconds / SECONDS_A_JOB / 2)
    return 1 if seconds < SHORTEST_TO_CUT else min(2 * pairs, MAX_JOBS)


class Cutting(NamedTuple):
    seconds: Callable[[Point], float]  # for one replicate, without drawing its samples
    jobs: Callable[[float], int] = study_jobs  # for so many seconds in all
    block: Callable[[Draw], int] = block_size  # the replicates that must stay together
    divides_points: bool = True  # whether the points of one draw may go to several jobs


def cover(points: list[Point], earlier: Iterable[Part], cutting: Cutting) -> list[Part]:
    """Parts that hold each replicate of each point once.

    `earlier` are parts of earlier plans that hold only such points, best first. Those that fit are
    kept as they are, so Snakemake finds their files up to date, and only the rest is cut anew.
    """
    done = {id(point): 0 for point in points}
    parts = []
    for part in sorted(earlier, key=lambda part: part.start):
        if all(
            done[id(point)] == part.start and _fits(point, part, cutting) for point in part.points
        ):
            parts.append(part)
            done |= {id(point): part.stop for point in part.points}
    missing: dict[tuple[int, int], list[Point]] = {}
    for point in points:
        if done[id(point)] < point.replicates:
            missing.setdefault((done[id(point)], point.replicates), []).append(point)
    wholes = (Part(some, *span) for span, some in missing.items())
    return parts + [part for whole in wholes for part in _cut(whole, cutting)]


def _fits(point: Point, part: Part, cutting: Cutting) -> bool:
    """Values are summed by blocks, so only the last part may end inside one."""
    whole_blocks = part.stop % cutting.block(point.draw) == 0
    return part.stop == point.replicates or (part.stop < point.replicates and whole_blocks)


def _seconds(group: list[Point], classifying: Callable[[Point], float]) -> float:
    return cost.drawing(group[0].draw) + sum(map(classifying, group))


def _cut(whole: Part, cutting: Cutting) -> Iterator[Part]:
    """Points that share their samples stay together where they can, and so share their work."""
    groups = by_draw(whole.points)
    costs = [(whole.stop - whole.start) * _seconds(group, cutting.seconds) for group in groups]
    share = sum(costs) / cutting.jobs(sum(costs))
    small = [(group, each) for group, each in zip(groups, costs, strict=True) if each < 1.5 * share]
    for group, each in zip(groups, costs, strict=True):
        if each >= 1.5 * share:
            yield from _divided(whole._replace(points=group), round(each / share), cutting)

    rest = sum(each for _, each in small)
    count, so_far = max(round(rest / share), 1), 0.0
    packs: dict[int, list[Point]] = {}
    for group, each in small:
        packs.setdefault(int((so_far + each / 2) / rest * count), []).extend(group)
        so_far += each
    yield from (whole._replace(points=pack) for pack in packs.values())


def _divided(part: Part, jobs: int, cutting: Cutting) -> Iterator[Part]:
    """One draw's work in several jobs: by replicates, or if they are too few, by points."""
    draw = part.points[0].draw
    block = cutting.block(draw)
    blocks = math.ceil((part.stop - part.start) / block)
    if draw.stream.script:  # each job must draw all the replicates before its own
        blocks = min(blocks, 4)
        block *= math.ceil((part.stop - part.start) / block / blocks)
    spans = min(jobs, blocks)
    ends = [min(part.start + block * (blocks * i // spans), part.stop) for i in range(spans + 1)]
    shares = min(math.ceil(jobs / spans), len(part.points)) if cutting.divides_points else 1
    cuts = [len(part.points) * i // shares for i in range(shares + 1)]
    for first, last in pairwise(cuts):
        for start, stop in pairwise(ends):
            if start < stop:
                yield Part(part.points[first:last], start, stop)
