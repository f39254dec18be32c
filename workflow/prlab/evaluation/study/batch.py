"""The estimate, classify and roc stages on one batch of replicates, in memory."""

from collections.abc import Iterable, Iterator

import numpy as np

from prlab.errors import FitError
from prlab.evaluation.evaluator import Evaluation, Evaluator, classify_measures
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.areas import auc, with_exact
from prlab.evaluation.measures.errors import failure
from prlab.evaluation.measures.estimates import estimate
from prlab.evaluation.measures.points import point_measures
from prlab.evaluation.setups import Trial
from prlab.evaluation.study.pairs import Pairs
from prlab.evaluation.study.values import ReplicateValues
from prlab.numerics import progress
from prlab.settings.point import Point
from prlab.sources.base import Batch


def study_measures(trial: Trial) -> list[Measure]:
    """A study has no roc stage, and so takes the areas too."""
    areas = auc(trial.splits, trial.problem, with_spread=trial.point.replicates == 1)
    found = classify_measures(trial) + with_exact(areas, trial.exact_rule, trial.problem)
    design = trial.point.draw.source.design
    if design and design.test is None and not all(trial.splits["test"].counts):
        found += failure(FitError("one_class"), [])
    elif design and "test" in design.random and 0 in (counts := list(trial.splits["test"].counts)):
        found += failure(FitError("untested", name=design.classes[counts.index(0)]), [])
    return found


def measure(
    points: list[Point], replicates: range, stored: dict[str, list[Evaluation]] | None = None
) -> tuple[ReplicateValues, list[ReplicateValues], list[str]]:
    """For points that share their samples: the estimates, each point's values, and the classes.

    `stored` has the results of the classifiers that other jobs have trained.
    """
    draw, repeated = points[0].draw, points[0].replicates > 1
    evaluator = Evaluator(study_measures, stored=stored or {})
    estimates = ReplicateValues(len(replicates), repeated)
    by_point = [ReplicateValues(len(replicates), repeated) for _ in points]
    for places, samples in _tracked(draw.batches(replicates), len(replicates)):
        estimates.put(places, estimate(samples, draw.source))
        found: dict[str, list[Evaluation]] = {}
        pairs = Pairs([] if repeated else points, samples)
        for setups, result in evaluator.evaluate(samples, replicates.start + places, points):
            pairs.add(setups[0], result.splits)
            found.setdefault(setups[0].key, []).append(result._replace(splits={}))
        for point, values, own in zip(
            points, by_point, point_measures(samples, points), strict=True
        ):
            for name, key in point.keys.items():
                for result in found[key]:
                    at = result.replicates - replicates.start
                    values.put(at, (each.of(name) for each in result.measures))
            values.put(places, own if repeated else pairs.at(point) + own)
    if repeated:
        for values in by_point:
            values.put(np.arange(len(replicates)), list(values.differences()))
    return estimates, by_point, samples.classes


def _tracked(batches: Iterable[Batch], left: int) -> Iterator[Batch]:
    for places, samples in batches:
        with progress.part(len(places) / left):
            yield places, samples
        left -= len(places)
