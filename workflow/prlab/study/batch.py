"""The estimate, classify and roc stages on one batch of replicates, in memory."""

from collections.abc import Iterator

import numpy as np

from prlab.arrays import Array
from prlab.errors import FitError
from prlab.measures import Measure
from prlab.measures.areas import auc, with_exact
from prlab.measures.errors import errors
from prlab.measures.estimates import estimate
from prlab.measures.rules import predictions, rules
from prlab.measures.simulated import simulated
from prlab.measures.theory import theory
from prlab.point import Point
from prlab.problem import pose
from prlab.sources import Samples, batches
from prlab.study.sheet import Sheet
from prlab.trials import Setup, Trial, setups_of, trials

ONE_CLASS = "the draw holds only one class: raise `pulses.samples`"
# Measures, and the places of their replicates.
Placed = tuple[Array, list[Measure]]


def measure(points: list[Point], replicates: range) -> tuple[Sheet, list[Sheet], list[str]]:
    """For points that share their samples: the estimates, each point's figures, and the classes."""
    draw, repeated = points[0]["draw"], points[0]["replicates"] > 1
    estimates, *sheets = (Sheet(len(replicates), repeated) for _ in range(len(points) + 1))
    setups = setups_of(points)
    for places, samples in batches(draw, replicates):
        estimates.put(places, estimate(samples, draw))
        found: dict[str, list[Placed]] = {}
        for key, placed in _assess(samples, places, setups):
            found.setdefault(key, []).append(placed)
        for point, sheet in zip(points, sheets, strict=True):
            for name in point["classifiers"]:
                for at, measures in found[Setup(point, name).key]:
                    sheet.put(at, (each.of(name) for each in measures))
            sheet.put(places, theory(pose(point, samples.classes, samples.features)))
    if repeated:
        for sheet in sheets:
            sheet.put(np.arange(len(replicates)), list(sheet.differences()))
    return estimates, sheets, samples.classes


def attempts(
    samples: Samples, places: Array, setups: dict[str, Setup]
) -> Iterator[tuple[str, Array, Trial | FitError]]:
    """Trials and faults, each with the places of its replicates. Where some replicates give no
    rule, the others are tried again."""
    for key, trial in trials(samples, setups):
        if isinstance(trial, FitError):
            failed = np.broadcast_to(trial.failed, places.shape)
            if not failed.all():
                yield from attempts(samples.only(~failed), places[~failed], {key: setups[key]})
            yield key, places[failed], trial
        else:
            yield key, places, trial


def _assess(
    samples: Samples, places: Array, setups: dict[str, Setup]
) -> Iterator[tuple[str, Placed]]:
    for key, at, trial in attempts(samples, places, setups):
        if isinstance(trial, FitError):
            splits = [*samples.splits, *["cv"] * bool(setups[key].point["validation"])]
            blanks = [
                Measure("errors", {"split": s, "class": ""}, {"error": np.nan}) for s in splits
            ]
            count = Measure("failures", {"cause": str(trial)}, {"failed": 1})
            yield key, (at, [*blanks, count])
        else:
            single = trial.point["replicates"] == 1
            measured = auc(trial.scored, trial.problem, single)
            areas = with_exact(measured, trial.exact_rule, trial.problem)
            if samples.sequence is not None and not all(trial.splits["test"].counts):
                areas.append(Measure("failures", {"cause": ONE_CLASS}, {"failed": 1}))
            rates = errors(trial, simulated(trial) if single else None)
            yield key, (at, [*rates, *areas, *rules(trial), *predictions(trial)])
