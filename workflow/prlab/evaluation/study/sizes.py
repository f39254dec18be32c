"""How many replicates are handled at once. It follows from the source alone, so a point's results
do not depend on its sweep or on how the work was cut."""

import math

from prlab.settings.point import Point
from prlab.sources.base import Draw

BATCH_VALUES = 600_000
# Each divides 1,000, and so the round numbers that people ask for.
BATCHES = (1000, 500, 200, 100, 50, 20, 10, 5, 2, 1)
# A mean ROC curve takes this many replicates, or fewer where they hold more values than this.
CURVE_REPLICATES, MIN_CURVE_REPLICATES, CURVE_VALUES = 200, 10, 10**6


def batch_size(draw: Draw) -> int:
    """The replicates that are computed together."""
    if (design := draw.source.design) is None:
        return 1
    width = len(design.features)
    values = width * (design.rows + 4 * width * len(design.classes))
    size = next((size for size in BATCHES if size * values <= BATCH_VALUES), 1)
    # Only replicates of equal class sizes go together. Among more, each finds more of its kind.
    return 10 * size if design.random and size >= 50 else size


def block_size(draw: Draw) -> int:
    """The replicates whose values are summed together. Jobs begin and end at whole blocks."""
    return math.gcd(batch_size(draw), 50)


def max_curve_replicates(draw: Draw) -> int:
    design = draw.source.design
    affordable = CURVE_VALUES // (design.rows * len(design.features) if design else 1)
    return min(max(affordable, MIN_CURVE_REPLICATES), CURVE_REPLICATES)


def curve_replicates(point: Point) -> int:
    """How many of a point's first replicates enter its ROC curves."""
    return min(point.replicates, max_curve_replicates(point.draw))
