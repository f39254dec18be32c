"""The classify stage of a single run: one draw's samples through every classifier of its points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from prlab.evaluation.evaluator import Evaluation, Evaluator
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.distances import distances
from prlab.evaluation.measures.points import point_measures
from prlab.evaluation.regions import bayes_regions, plane_of
from prlab.evaluation.setups import Setup
from prlab.settings.point import Point, at_point
from prlab.settings.problem import make_problem
from prlab.sources.base import Samples
from prlab.text.canonical import canonical


@dataclass
class Classification:
    """It keeps the small results, while `add` hands on the scores, which may be large."""

    evaluator: Evaluator
    drawn: list[str]  # the names of the points that get figures
    found: dict[str, Evaluation] = field(default_factory=dict)  # by the setup's key
    regions: dict[str, dict[str, Any]] = field(default_factory=dict)  # by point
    of_points: dict[str, list[Measure]] = field(default_factory=dict)

    def add(
        self, samples: Samples, points: list[Point]
    ) -> Iterator[tuple[list[Setup], Evaluation]]:
        """The results of the classifiers that could be trained."""
        drawn = [point for point in points if point.name in self.drawn]
        self.evaluator.drawn = {key for point in drawn for key in point.keys.values()}
        plane, replicate = plane_of(samples) if drawn else None, np.array([points[0].replicate])
        for setups, result in self.evaluator.evaluate(samples, replicate, points, plane):
            self.found[setups[0].key] = result._replace(splits={})
            if not result.failure:
                yield setups, result
        for point in drawn:
            assert plane is not None
            maps = {name: self.found[key].regions for name, key in point.keys.items()}
            problem = make_problem(point, samples.classes, samples.features)
            self.regions[point.name] = plane._asdict() | {
                "classifiers": {name: own for name, own in maps.items() if own},
                "bayes": bayes_regions(samples, problem, plane),
            }

    def add_points(self, samples: Samples, points: list[Point]) -> None:
        """The results that belong to no classifier."""
        apart: dict[str, list[Measure]] = {}  # by the priors, which the bounds depend on
        for point, own in zip(points, point_measures(samples, points), strict=True):
            if (key := canonical(point.priors)) not in apart:
                problem = make_problem(point, samples.classes, samples.features)
                apart[key] = list(distances(samples, problem))
            self.of_points[point.name] = own + apart[key]
            self._keep_directions(point)

    def _keep_directions(self, point: Point) -> None:
        """Those that steps.csv holds only a block of, by the classifier and the step."""
        for _, keys, values, _ in (each for each in self.measures(point) if each.is_cut):
            kept = self.regions.setdefault(point.name, {}).setdefault("directions", {})
            kept.setdefault(keys["classifier"], {})[keys["step"]] = values["value"][0]

    def measures(self, point: Point) -> list[Measure]:
        own = (
            each.of(name) for name, key in point.keys.items() for each in self.found[key].measures
        )
        return [*own, *self.of_points[point.name]]

    def why_none_is_trained(self, points: list[Point]) -> str | None:
        """None if any classifier has a rule, or if there is no classifier."""
        setups = [Setup(point, name) for point in points for name in point.classifiers]
        if not setups or not all(self.found[setup.key].failure for setup in setups):
            return None
        point, name = first = setups[0]
        return f"classifier '{name}': {self.found[first.key].failure}{at_point(point.swept)}"
