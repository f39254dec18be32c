"""The results of a point that belong to no classifier: its theory, and its trained steps."""

from collections.abc import Iterator

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.errors import CodeError, FitError, InputError
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.rules import step_numbers
from prlab.evaluation.measures.theory import theory
from prlab.external.loading import is_external
from prlab.settings.point import Point, at_point
from prlab.settings.problem import make_problem
from prlab.sources.base import Samples
from prlab.text.canonical import canonical
from prlab.validation.build import build_steps
from prlab.validation.shared_steps import SharedSteps


def point_measures(samples: Samples, points: list[Point]) -> Iterator[list[Measure]]:
    """For each of the points, which share their samples and often their steps."""
    problems = [
        make_problem(point, samples.classes, samples.features, None, samples.categories)
        for point in points
    ]
    keys = [canonical([point.steps, point.replicates > 1]) for point in points]
    distinct = dict(zip(keys, zip(points, problems, strict=True), strict=True))
    # Only prlab's own steps have numbers to show.
    models = {
        key: build_steps(point, problem)
        for key, (point, problem) in distinct.items()
        if "train" in samples.splits
        and not all(is_external(s.method) for s in point.steps.values())
    }
    shared = SharedSteps(models.values(), samples.splits.get("train", []))
    described: dict[str, list[Measure]] = {}
    for key, point, problem in zip(keys, points, problems, strict=True):
        if key not in described:
            described[key] = _steps(models[key], shared, point) if key in models else []
        yield described[key] + theory(problem)


def _steps(model: Classifier, shared: SharedSteps, point: Point) -> list[Measure]:
    try:
        trained = shared.train(model)
    except FitError as error:
        if isinstance(error, CodeError) or not point.classifiers:
            raise InputError(f"steps: {error}{at_point(point.swept)}") from None
        failed = np.broadcast_to(error.failed, len(shared.groups[0]))  # the classifiers report it
        if failed.all():
            return []
        others = SharedSteps([model], [group[~failed] for group in shared.groups])
        return [measure.among(~failed) for measure in _steps(model, others, point)]
    return [measure.of("") for measure in step_numbers(trained, point)]
