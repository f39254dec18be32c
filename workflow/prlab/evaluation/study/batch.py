"""The estimate, classify and roc stages on one batch of replicates, in memory."""

from collections.abc import Iterator

import numpy as np

from prlab.errors import FitError
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.areas import auc, with_exact
from prlab.evaluation.measures.errors import errors, failure
from prlab.evaluation.measures.estimates import estimate
from prlab.evaluation.measures.rules import predictions, rules
from prlab.evaluation.measures.simulated import simulated
from prlab.evaluation.measures.theory import theory
from prlab.evaluation.study.pairs import Pairs
from prlab.evaluation.study.values import ReplicateValues
from prlab.evaluation.trials import Setup, Trial, setups_of, split_names, trials
from prlab.numerics.arrays import Array
from prlab.settings.point import Point
from prlab.settings.problem import make_problem
from prlab.sources.base import Samples

ONE_CLASS = "the draw holds only one class: raise `pulses.samples`"
# Measures, and the places of their replicates.
Placed = tuple[Array, list[Measure]]


def measure(
    points: list[Point], replicates: range
) -> tuple[ReplicateValues, list[ReplicateValues], list[str]]:
    """For points that share their samples: the estimates, each point's figures, and the classes."""
    draw, repeated = points[0].draw, points[0].replicates > 1
    estimates, *by_point = (
        ReplicateValues(len(replicates), repeated) for _ in range(len(points) + 1)
    )
    setups = setups_of(points)
    for places, samples in draw.batches(replicates):
        estimates.put(places, estimate(samples, draw.source))
        found: dict[str, list[Placed]] = {}
        pairs = Pairs([] if repeated else points)
        for key, at, trial in attempts(samples, places, setups):
            if isinstance(trial, FitError):
                measures = failure(trial, split_names(samples, setups[key].point))
            else:
                measures = _measures(trial, samples)
                pairs.add(key, trial)
            found.setdefault(key, []).append((at, measures))
        for point, measured in zip(points, by_point, strict=True):
            for name in point.classifiers:
                for at, measures in found[Setup(point, name).key]:
                    measured.put(at, (each.of(name) for each in measures))
            measured.put(places, [] if repeated else pairs.at(point))
            measured.put(places, theory(make_problem(point, samples.classes, samples.features)))
    if repeated:
        for measured in by_point:
            measured.put(np.arange(len(replicates)), list(measured.differences()))
    return estimates, by_point, samples.classes


def attempts(
    samples: Samples, places: Array, setups: dict[str, Setup]
) -> Iterator[tuple[str, Array, Trial | FitError]]:
    """Trials and faults, each with the places of its replicates. Where some replicates give no
    rule, or none in some fold, the others are tried again."""
    for key, trial in trials(samples, setups):
        if isinstance(trial, FitError):
            failed = np.broadcast_to(trial.failed, places.shape)
            if not failed.all():
                yield from attempts(samples.only(~failed), places[~failed], {key: setups[key]})
            yield key, places[failed], trial
        elif trial.cv_failure and not np.all(trial.cv_failure.failed):
            for some in (~trial.cv_failure.failed, trial.cv_failure.failed):
                yield from attempts(samples.only(some), places[some], {key: setups[key]})
        else:
            yield key, places, trial


def _measures(trial: Trial, samples: Samples) -> list[Measure]:
    single = trial.point.replicates == 1
    areas = with_exact(auc(trial.splits, trial.problem, single), trial.exact_rule, trial.problem)
    if samples.sequence is not None and not all(trial.splits["test"].counts):
        areas.append(Measure("failures", {"cause": ONE_CLASS}, {"failed": 1}))
    rates = errors(trial, simulated(trial) if single else None)
    return [*rates, *areas, *rules(trial), *predictions(trial)]
