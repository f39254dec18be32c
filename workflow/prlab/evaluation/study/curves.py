"""The ROC curves and decision regions of a study's drawn points, from their samples drawn again.

A point without replicates gets the curves of a single run. With replicates, the detection rates
are averaged at fixed false-alarm rates (vertical averaging: Fawcett, 2006).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from prlab.evaluation.classification import Classification
from prlab.evaluation.evaluator import Evaluation
from prlab.evaluation.measures.areas import ranked, sides
from prlab.evaluation.measures.curves import costs_of, curves, exact_curve
from prlab.evaluation.study.sizes import batch_size
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.ranking import least_risk_point
from prlab.results.tables import Row
from prlab.settings.point import Point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.theory.rules import ExactRoc

# Each hundredth, and eight rates to a decade in both tails.
_TAIL = 10.0 ** (np.arange(-48, -8) / 8)
FALSE_ALARMS = np.unique(np.r_[np.arange(101) / 100, _TAIL, 1 - _TAIL])


def detection_rates(negatives: Array, positives: Array, false_alarms: Array) -> Array:
    """The height of one ROC curve at these rates: the top of a step, or a point on a diagonal."""
    negatives, positives = np.sort(negatives), np.sort(positives)
    n = len(negatives)
    allowed = np.round(false_alarms * n, 6)  # 0.29 × 100 falls short of 29
    cuts = negatives[np.maximum(n - 1 - allowed.astype(int), 0)]

    def above_and_tied(scores: Array) -> tuple[Array, Array]:
        below, up_to = scores.searchsorted(cuts), scores.searchsorted(cuts, "right")
        return len(scores) - up_to, up_to - below

    (alarms, tied_alarms), (hits, tied_hits) = above_and_tied(negatives), above_and_tied(positives)
    rates = (hits + tied_hits * (allowed - alarms) / tied_alarms) / len(positives)
    return np.where(allowed < n, rates, 1.0)


@dataclass
class Curves:
    """The rows of roc.csv by point and classifier, and the decision regions of single draws."""

    single: Classification
    rows: dict[tuple[str, str], list[Row]] = field(default_factory=dict)

    def add(self, points: list[Point]) -> None:
        """For points that share their samples. Their `replicates` are those that get curves."""
        for count in dict.fromkeys(point.replicates for point in points):
            alike = [point for point in points if point.replicates == count]
            (self._add_means if count > 1 else self._add_single)(alike)

    def _add_single(self, points: list[Point]) -> None:
        ((_, samples),) = _batches(points[0])
        for setups, found in self.single.add(samples, points):
            problem = make_problem(setups[0].point, samples.classes, samples.features)
            exact = list(exact_curve(found.rule, problem)) if found.rule else []
            for point, name in setups:
                measured = curves(found.splits, problem, point.false_alarm)
                self.rows[point.name, name] = [*measured, *exact]
        # For the whole directions of their steps.
        self.single.add_points(samples, [point for point in points if point.has_steps])

    def _add_means(self, points: list[Point]) -> None:
        means: dict[tuple[str, str], MeanCurves] = {}
        for replicates, samples in _batches(points[0]):
            for setups, found in self.single.evaluator.evaluate(samples, replicates, points):
                for point, name in [] if found.failure else setups:
                    if (point.name, name) not in means:
                        problem = make_problem(point, samples.classes, samples.features)
                        means[point.name, name] = MeanCurves(problem, point.false_alarm)
                    means[point.name, name].add(found)
        self.rows |= {place: list(mean.rows()) for place, mean in means.items()}


class MeanCurves:
    """One classifier's curves, averaged over the replicates that are added."""

    def __init__(self, problem: Problem, false_alarm: float) -> None:
        self.problem, self.false_alarm = problem, false_alarm
        self.rates = np.union1d(FALSE_ALARMS, false_alarm)
        self.curves: dict[tuple[str, int], dict[int, Array]] = {}  # each by the replicate's number
        self.rule: Quadratic | None = None

    def add(self, found: Evaluation) -> None:
        # A rule that learns has another exact curve in every replicate.
        self.rule = None if found.learns else found.rule
        for split, result in found.splits.items():
            for c in ranked(result, self.problem):
                each = zip(found.replicates, *sides(result, self.problem, c), strict=True)
                for number, negatives, positives in each:
                    rates = detection_rates(negatives.ravel(), positives.ravel(), self.rates)
                    self.curves.setdefault((split, c), {})[number] = rates

    def rows(self) -> Iterator[Row]:
        """The marked points are those of the mean curve, which has no thresholds."""
        for (split, c), each in self.curves.items():
            mean = np.mean([each[number] for number in sorted(each)], axis=0)
            curve = ExactRoc(np.r_[0, self.rates], np.r_[0, mean])
            costs = costs_of(self.problem, [1] * len(self.problem.classes), c)
            points = {
                "measured": range(len(curve.fpr)),
                "least_risk": [least_risk_point(curve, *costs)],
                "neyman_pearson": [1 + int(self.rates.searchsorted(self.false_alarm))],
            }
            for kind, places in points.items():
                keys = {"split": split, "class": self.problem.classes[c], "kind": kind}
                yield from (keys | {"fpr": curve.fpr[i], "tpr": curve.tpr[i]} for i in places)
        if self.rule:
            yield from exact_curve(self.rule, self.problem)


def _batches(point: Point) -> Iterator[tuple[Array, Samples]]:
    """The samples of the point's replicates, with their numbers."""
    size, end = batch_size(point.draw), point.replicate + point.replicates
    for start in range(point.replicate, end, size):
        for places, samples in point.draw.batches(range(start, min(start + size, end))):
            yield start + places, samples
