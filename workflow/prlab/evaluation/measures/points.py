"""The results of a point that belong to no classifier: its theory, and its trained steps."""

from collections.abc import Iterator

import numpy as np

from prlab.errors import CodeError, FitError, InputError
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.rules import step_numbers
from prlab.evaluation.measures.theory import theory
from prlab.external.loading import is_external
from prlab.settings.point import Point, at_point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.text.canonical import canonical
from prlab.validation.build import build_steps


def point_measures(samples: Samples, points: list[Point]) -> Iterator[list[Measure]]:
    """For each of the points, which share their samples and often their steps."""
    described: dict[str, list[Measure]] = {}
    for point in points:
        problem = make_problem(point, samples.classes, samples.features, None, samples.categories)
        if (key := canonical([point.steps, point.replicates > 1])) not in described:
            described[key] = _steps(samples, point, problem)
        yield described[key] + theory(problem)


def _steps(samples: Samples, point: Point, problem: Problem) -> list[Measure]:
    """Only prlab's own steps have numbers to show."""
    if "train" not in samples.splits or all(is_external(s.method) for s in point.steps.values()):
        return []
    try:
        trained = build_steps(point, problem).train(samples.splits["train"])
    except FitError as error:
        if isinstance(error, CodeError) or not point.classifiers:
            raise InputError(f"steps: {error}{at_point(point.swept)}") from None
        failed = np.broadcast_to(error.failed, samples.replicates)  # the classifiers report it
        others = [] if failed.all() else _steps(samples.only(~failed), point, problem)
        return [measure.among(~failed) for measure in others]
    return [measure.of("") for measure in step_numbers(trained, point)]
