"""A job of one slow classifier: it is trained and applied, and later jobs read its results."""

from collections.abc import Callable, Iterator

import numpy as np

from prlab.evaluation.evaluator import Evaluation, Evaluator
from prlab.evaluation.regions import plane_of
from prlab.evaluation.study.sizes import block_size, max_curve_replicates
from prlab.numerics.progress import tracked
from prlab.settings.point import Point, by_draw
from prlab.sources.base import Batch

MAX_AT_ONCE = 10  # replicates, since each holds a trained model that may be large


def train(
    points: list[Point],
    span: range,
    evaluator: Evaluator,
    batches: Callable[[Point, range], Iterator[Batch]],
) -> Iterator[tuple[str, Evaluation]]:
    """Each result with its setup's key. `span` counts from each point's first replicate."""
    for group in tracked(by_draw(points)):
        first, size = group[0], min(block_size(group[0].draw), MAX_AT_ONCE)
        is_drawn = any(key in evaluator.drawn for point in group for key in point.keys.values())
        for start in tracked(range(span.start, span.stop, size)):
            numbers = range(first.replicate + start, first.replicate + min(start + size, span.stop))
            # Only paired tests and ROC curves need the decisions and the scores.
            has_curves = start < max_curve_replicates(first.draw)
            for places, samples in batches(first, numbers):
                plane = plane_of(samples) if is_drawn else None
                found = evaluator.evaluate(samples, np.array(numbers)[places], group, plane)
                for setups, result in found:
                    yield setups[0].key, result if has_curves else result._replace(splits={})
