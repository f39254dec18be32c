"""One job of a study: some points, over a range of replicates."""

from collections.abc import Iterator
from typing import Any

from prlab.evaluation.evaluator import Evaluation
from prlab.evaluation.study.batch import measure
from prlab.evaluation.study.moments import Layout, block_moments
from prlab.evaluation.study.replicates import Writer
from prlab.evaluation.study.sizes import batch_size, block_size
from prlab.numerics import progress
from prlab.settings.point import Point, by_draw

POINTS_AT_ONCE = 64


def compute(
    points: list[Point],
    span: range,
    stored: dict[str, list[Evaluation]],
    kept: Writer,
) -> Iterator[tuple[str, Any]]:
    """The items of the part's bundle: arrays of block moments as they come, then their index."""
    layouts: dict[Layout, int] = {}
    records: list[tuple[str, int, list[str]]] = []
    left = len(points) * len(span)
    for some, replicates in _batches(points, span):
        with progress.part(len(some) * len(replicates) / left):
            estimates, by_point, classes = measure(some, replicates, stored)
        left -= len(some) * len(replicates)
        names = [point.name for point in some]
        for measured, owners in zip(
            [estimates, *by_point], [names, *([n] for n in names)], strict=True
        ):
            key = str(len(records))
            records.append((key, layouts.setdefault(tuple(measured.cells), len(layouts)), owners))
            yield key, block_moments(measured, block_size(some[0].draw))
        for point, measured in zip(some, by_point, strict=True):
            kept.add(point, replicates, measured, classes)
    yield "index", {"start": span.start, "layouts": list(layouts), "records": records}


def _batches(points: list[Point], span: range) -> Iterator[tuple[list[Point], range]]:
    """Points that share their samples, with the numbers of a batch of their replicates.

    Draws take turns batch by batch, so that those with the same standard draws make them once.
    """
    by_size: dict[int, list[list[Point]]] = {}
    for group in by_draw(points):
        by_size.setdefault(batch_size(group[0].draw), []).append(group)
    for size, groups in by_size.items():
        for start in range(span.start, span.stop, size):
            for group in groups:
                first = group[0].replicate
                replicates = range(first + start, first + min(start + size, span.stop))
                for at in range(0, len(group), POINTS_AT_ONCE):
                    yield group[at : at + POINTS_AT_ONCE], replicates
