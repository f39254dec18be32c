"""The classify stage of a single run: one draw's samples through every classifier of its points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from prlab.errors import FitError
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.errors import errors, failure
from prlab.evaluation.measures.rules import predictions, rules
from prlab.evaluation.measures.simulated import simulated
from prlab.evaluation.measures.theory import theory
from prlab.evaluation.regions import bayes_regions, plane_of, regions
from prlab.evaluation.trials import Setup, setups_of, split_names, trials
from prlab.results.scores import Place, Ranked
from prlab.settings.point import Point, at_point
from prlab.settings.problem import make_problem
from prlab.sources.base import Samples


@dataclass
class Classification:
    """Gathers the small results, while `add` hands on the scores, which may be large."""

    drawn: set[str]  # the names of the points that get pictures
    measures: dict[str, list[Measure]] = field(default_factory=dict)  # by point
    regions: dict[str, dict[str, Any]] = field(default_factory=dict)  # by point
    untrained: list[str] = field(default_factory=list)  # why each failed fit failed
    has_a_rule: bool = False

    def add(self, samples: Samples, points: list[Point]) -> Iterator[tuple[list[Place], Ranked]]:
        users: dict[str, list[Place]] = {}
        for point in points:
            for name in point.classifiers:
                users.setdefault(Setup(point, name).key, []).append((point.name, name))
        pictured = [point for point in points if point.name in self.drawn]
        plane = plane_of(samples) if pictured else None

        setups, found, maps = setups_of(points), {}, {}
        for key, trial in trials(samples, setups):
            point, name = setups[key]
            if isinstance(trial, FitError):
                found[key] = failure(trial, split_names(samples, point))
                self.untrained.append(f"classifier '{name}': {trial}{at_point(point.swept)}")
                continue
            self.has_a_rule = True
            found[key] = [*errors(trial, simulated(trial)), *rules(trial), *predictions(trial)]
            if plane and any(point in self.drawn for point, _ in users[key]):
                maps[key] = regions(trial.model, plane)
            ranked = Ranked(samples.classes, samples.features, trial.exact_rule, trial.splits)
            yield users[key], ranked

        for point in points:
            keys = {name: Setup(point, name).key for name in point.classifiers}
            problem = make_problem(point, samples.classes, samples.features)
            own = [measure.of(name) for name, key in keys.items() for measure in found[key]]
            self.measures[point.name] = own + theory(problem)
            if plane and point.name in self.drawn:
                self.regions[point.name] = plane._asdict() | {
                    "classifiers": {name: maps[key] for name, key in keys.items() if key in maps},
                    "bayes": bayes_regions(samples, problem, plane),
                }
