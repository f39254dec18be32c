"""A rough forecast of time and memory, for cutting a study evenly and for asking a cluster."""

import math
from pathlib import Path

from prlab.classifiers import method_class
from prlab.evaluation.study.sizes import batch_size
from prlab.settings.point import ClassifierSettings, Folds, Point
from prlab.sources.base import Draw

# Seconds on one core of a current machine.
PER_VALUE_DRAWN = 1e-8
PER_SAMPLE_TRIED = 2e-8
PER_DISTANCE = 1e-10
PER_EXACT_ERROR = 3e-5
PER_BATCH = 1e-3
PER_FOLD = 1e-4
PER_KERNEL = 5e-9
SIMULATED_ROWS = 100_000


def size(draw: Draw) -> tuple[int, int]:
    """The rows and features of one replicate. A file's are guessed from its bytes."""
    if design := draw.source.design:
        return design.rows, len(design.features)
    there = filter(Path.exists, map(Path, draw.source.paths()))  # a job may be yet to make one
    return sum(path.stat().st_size for path in there) // 60 + 1, 10


def drawing(draw: Draw) -> float:
    """Seconds a replicate, which the points of one draw share."""
    return math.prod(size(draw)) * PER_VALUE_DRAWN * (3 if draw.stream.script else 1)


def classifying(point: Point) -> float:
    """Seconds a replicate."""
    draw, plan = point.draw, point.validation
    rows, width = size(draw)
    together = min(batch_size(draw), point.replicates)
    # Leave-one-out has folds too, for its AUC.
    folds = plan.repeats * plan.folds if isinstance(plan, Folds) else 50 if plan else 0
    design = draw.source.design
    training = sum(design.train) if design else rows
    rounds = 1 + folds / 3

    def one(settings: ClassifierSettings) -> float:
        seconds = rows * PER_SAMPLE_TRIED * (1 + width / 4) + PER_BATCH / together
        if method_class(settings.method).tunable:  # it compares samples with one another
            compared = training
            few_features = settings.method == "knn" and width <= 4
            each = (min(compared, 500) if few_features else compared) * width * PER_DISTANCE
            seconds += rows * each
            if design and point.exact and point.replicates == 1:
                seconds += SIMULATED_ROWS * (each + 5 * PER_SAMPLE_TRIED) / rounds
            if settings.choose:
                seconds *= 2 + (rows / rounds if plan == "loo" else 0)  # each fit makes a choice
        elif point.exact:
            seconds += PER_EXACT_ERROR
        if settings.method == "parzen":
            seconds += rows * training * PER_KERNEL
        return seconds * rounds + folds * PER_FOLD

    return sum(map(one, point.classifiers.values()), PER_BATCH / together)


def resources(points: list[Point], seconds: float) -> dict[str, int]:
    """Generous, since a cluster ends a job that asked for too little."""

    def megabytes(point: Point) -> float:
        rows, width = size(point.draw)
        plan, design = point.validation, point.draw.source.design
        classes = len(design.classes) if design else 10
        repeats = plan.repeats if isinstance(plan, Folds) else 0
        return rows * 8 * (8 * width + (6 + repeats) * classes * len(point.classifiers)) / 1e6

    return {"mem_mb": 1000 + round(max(map(megabytes, points))), "runtime": 15 + round(seconds / 6)}
