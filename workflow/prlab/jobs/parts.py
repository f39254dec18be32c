"""A study cut into a few jobs of similar cost, around the work that is already done."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from prlab.evaluation.study.sizes import block_size
from prlab.jobs import cost
from prlab.settings.point import Point, by_draw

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
        return (self.stop - self.start) * sum(map(_seconds, by_draw(self.points)))


def cover(points: list[Point], earlier: Iterable[Part]) -> list[Part]:
    """Parts that hold each replicate of each point once.

    `earlier` are parts of earlier plans that hold only such points, best first. Those that fit are
    kept as they are, so Snakemake finds their files up to date, and only the rest is cut anew.
    """
    done = {point.name: 0 for point in points}
    parts = []
    for part in sorted(earlier, key=lambda part: part.start):
        if all(done[point.name] == part.start and _fits(point, part) for point in part.points):
            parts.append(part)
            done |= {point.name: part.stop for point in part.points}
    missing: dict[tuple[int, int], list[Point]] = {}
    for point in points:
        if done[point.name] < point.replicates:
            missing.setdefault((done[point.name], point.replicates), []).append(point)
    return parts + [part for span, some in missing.items() for part in _cut(Part(some, *span))]


def _fits(point: Point, part: Part) -> bool:
    """Figures are summed by blocks, so only the last part may end inside one."""
    whole_blocks = part.stop % block_size(point.draw) == 0
    return part.stop == point.replicates or (part.stop < point.replicates and whole_blocks)


def _seconds(group: list[Point]) -> float:
    return cost.drawing(group[0].draw) + sum(map(cost.classifying, group))


def _cut(whole: Part) -> Iterator[Part]:
    """Points that share their samples stay together where they can, and so share their work."""
    groups = by_draw(whole.points)
    costs = [(whole.stop - whole.start) * _seconds(group) for group in groups]
    total = sum(costs)
    jobs = 1 if total < SHORTEST_TO_CUT else min(2 * math.ceil(total / SECONDS_A_JOB / 2), MAX_JOBS)
    share = total / jobs
    small = [(group, each) for group, each in zip(groups, costs, strict=True) if each < 1.5 * share]
    for group, each in zip(groups, costs, strict=True):
        if each >= 1.5 * share:
            yield from _divided(whole._replace(points=group), round(each / share))

    rest = sum(each for _, each in small)
    count, so_far = max(round(rest / share), 1), 0.0
    packs: dict[int, list[Point]] = {}
    for group, each in small:
        packs.setdefault(int((so_far + each / 2) / rest * count), []).extend(group)
        so_far += each
    yield from (whole._replace(points=pack) for pack in packs.values())


def _divided(part: Part, jobs: int) -> Iterator[Part]:
    """One draw's work in several jobs: by replicates, or if they are too few, by points."""
    draw = part.points[0].draw
    block = block_size(draw)
    blocks = math.ceil((part.stop - part.start) / block)
    if draw.stream.script:  # each job must draw all the replicates before its own
        blocks = min(blocks, 4)
        block *= math.ceil((part.stop - part.start) / block / blocks)
    spans = min(jobs, blocks)
    ends = [min(part.start + block * (blocks * i // spans), part.stop) for i in range(spans + 1)]
    shares = min(math.ceil(jobs / spans), len(part.points))
    cuts = [len(part.points) * i // shares for i in range(shares + 1)]
    for first, last in pairwise(cuts):
        for start, stop in pairwise(ends):
            if start < stop:
                yield Part(part.points[first:last], start, stop)
