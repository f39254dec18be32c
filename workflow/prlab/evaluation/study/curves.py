"""The ROC curves and decision regions of a study's drawn points, from their samples drawn again.

A point without replicates gets the curves of a single run. With replicates, the detection rates
are averaged at fixed false-alarm rates (vertical averaging: Fawcett, 2006).
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from prlab.evaluation.measures.areas import ranked, sides
from prlab.evaluation.measures.curves import costs_of, curves, exact_curve
from prlab.evaluation.regions import bayes_regions, plane_of, regions
from prlab.evaluation.study.batch import attempts
from prlab.evaluation.study.sizes import batch_size
from prlab.evaluation.trials import Setup, Trial, setups_of
from prlab.numerics.arrays import Array
from prlab.ranking import least_risk_point
from prlab.results.tables import Row
from prlab.settings.point import Point
from prlab.settings.problem import make_problem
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


def replicate_curves(trial: Trial, false_alarms: Array) -> Iterator[tuple[str, int, Array]]:
    """For each split and positive class, the detection rates of one replicate after another."""
    for split, result in trial.splits.items():
        for c in ranked(result, trial.problem):
            for negatives, positives in zip(*sides(result, trial.problem, c), strict=True):
                yield split, c, detection_rates(negatives.ravel(), positives.ravel(), false_alarms)


@dataclass
class Traced:
    """What points that share their samples have to show."""

    rows: dict[tuple[str, str], list[Row]] = field(default_factory=dict)  # by point and classifier
    regions: dict[str, dict[str, Any]] = field(default_factory=dict)  # by point

    def add(self, points: list[Point], drawn: list[str]) -> None:
        """A point's `replicates` are those that enter its curves."""
        for count in dict.fromkeys(point.replicates for point in points):
            alike = [point for point in points if point.replicates == count]
            if count > 1:
                self._add_means(alike)
            else:
                self._add_single(alike, [point for point in alike if point.name in drawn])

    def _add_single(self, points: list[Point], drawn: list[Point]) -> None:
        ((places, samples),) = _batches(points[0])
        plane = plane_of(samples) if drawn else None
        for point in drawn:
            assert plane is not None
            bayes = bayes_regions(
                samples, make_problem(point, samples.classes, samples.features), plane
            )
            self.regions[point.name] = plane._asdict() | {"classifiers": {}, "bayes": bayes}
        maps = {}
        for trial, users in _sound_trials(samples, places, points):
            exact = list(exact_curve(rule, trial.problem)) if (rule := trial.exact_rule) else []
            for point, name in users:
                measured = curves(trial.splits, trial.problem, point.false_alarm)
                self.rows[point.name, name] = [*measured, *exact]
                if plane and point in drawn:
                    maps[point.name, name] = regions(trial.model, plane)
        for point in drawn:  # in the config's order, which that of the trials is not
            own = {name: maps.get((point.name, name)) for name in point.classifiers}
            self.regions[point.name]["classifiers"] = {n: m for n, m in own.items() if m}

    def _add_means(self, points: list[Point]) -> None:
        means: dict[tuple[str, str], Mean] = {}
        for places, samples in _batches(points[0]):
            for trial, users in _sound_trials(samples, places, points):
                for point, name in users:
                    if (point.name, name) not in means:
                        means[point.name, name] = Mean(trial, point.false_alarm)
                    means[point.name, name].add(trial)
        self.rows |= {place: list(mean.rows()) for place, mean in means.items()}


class Mean:
    """One classifier's curves, averaged over the replicates that are added."""

    def __init__(self, first: Trial, false_alarm: float) -> None:
        self.problem, self.false_alarm = first.problem, false_alarm
        self.rates = np.union1d(FALSE_ALARMS, false_alarm)
        self.curves: dict[tuple[str, int], list[Array]] = {}
        # A rule that learns has another exact curve in every replicate.
        self.rule = None if first.model.learns else first.exact_rule

    def add(self, trial: Trial) -> None:
        for split, c, rates in replicate_curves(trial, self.rates):
            self.curves.setdefault((split, c), []).append(rates)

    def rows(self) -> Iterator[Row]:
        """The marked points are those of the mean curve, which has no thresholds."""
        for (split, c), each in self.curves.items():
            curve = ExactRoc(np.r_[0, self.rates], np.r_[0, np.mean(each, axis=0)])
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
    first, size = point.replicate, batch_size(point.draw)
    replicates = range(first, first + point.replicates)
    for start in range(0, len(replicates), size):
        yield from point.draw.batches(replicates[start : start + size])


def _sound_trials(
    samples: Samples, places: Array, points: list[Point]
) -> Iterator[tuple[Trial, list[Setup]]]:
    """Each trial with the setups that share it. Failed fits have no curve."""
    users: dict[str, list[Setup]] = {}
    for setup in (Setup(point, name) for point in points for name in point.classifiers):
        users.setdefault(setup.key, []).append(setup)
    for key, _, trial in attempts(samples, places, setups_of(points)):
        if isinstance(trial, Trial):
            yield trial, users[key]
