"""A single run's ROC curves with their marked points, and the paired tests."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any

import numpy as np

from prlab.evaluation.measures import rows
from prlab.evaluation.measures.areas import auc, ranked, sides, with_exact
from prlab.evaluation.measures.paired import paired_areas, paired_losses
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.ranking import least_risk_point, neyman_pearson_point, roc_of, thin
from prlab.results.scores import Ranked
from prlab.results.tables import Row
from prlab.settings.point import Point
from prlab.settings.problem import Problem, make_problem
from prlab.text.canonical import canonical
from prlab.theory import rule_roc
from prlab.validation.splits import SplitResult, class_parts


class Ranking:
    """The roc stage. Points that differ only in a threshold have the same scores to rank."""

    def __init__(self) -> None:
        self.known: dict[str, list[Any]] = {}

    def rows(self, point: Point, classifiers: dict[str, Ranked]) -> Iterator[tuple[str, Row]]:
        """One point's rows, each with the name of its table."""
        design = point.draw.source.design
        costs = [design and design.priors, point.priors, point.loss, point.false_alarm]

        def once(kind: str, found: Iterator[Any], *compared: Ranked) -> list[Any]:
            scores = [(each.scores_id, each.classes) for each in compared]
            key = canonical([kind, scores, point.positive, costs])
            if key not in self.known:
                self.known[key] = list(found)
            return self.known[key]

        for name, own in classifiers.items():
            problem = make_problem(point, own.classes, own.features)
            areas, measured = once("own", _traced(own.splits, problem, point.false_alarm), own)
            yield from rows(area.of(name) for area in with_exact(areas, own.rule, problem))
            for row in chain(measured, exact_curve(own.rule, problem) if own.rule else []):
                yield "roc", {"classifier": name} | row
        for (first, one), (second, other) in combinations(classifiers.items(), 2):
            tests = list(paired_losses(one.splits, other.splits, problem))
            tests += once("pair", paired_areas(one.splits, other.splits, problem), one, other)
            yield from rows(test.between(first, second) for test in tests)


def _traced(
    splits: dict[str, SplitResult], problem: Problem, false_alarm: float
) -> Iterator[list[Any]]:
    """The areas, and then the curves. Both need the scores sorted, which is done once."""

    def in_order(result: SplitResult) -> SplitResult:
        if result.scores is None or result.folds is not None or len(result.counts) > 2:
            return result
        scores = np.array(result.scores)
        for own in class_parts(scores, result.counts):
            own.sort()
        return result._replace(scores=scores)

    ordered = {split: in_order(result) for split, result in splits.items()}
    yield list(auc(ordered, problem))
    yield list(curves(ordered, problem, false_alarm))


def curves(splits: dict[str, SplitResult], problem: Problem, false_alarm: float) -> Iterator[Row]:
    """In cross-validation, a point has the rates of one threshold over all folds and repeats."""
    for split, result in splits.items():
        for c in ranked(result, problem):
            curve = roc_of(*(side[0].ravel() for side in sides(result, problem, c)))
            points: dict[str, Array | list[int]] = {
                "measured": thin(curve),
                "least_risk": [least_risk_point(curve, *costs_of(problem, result.counts, c))],
                "neyman_pearson": [neyman_pearson_point(curve, false_alarm)],
            }
            for kind, at in points.items():
                keys = {"split": split, "class": problem.classes[c], "kind": kind}
                for fpr, tpr, cut in np.c_[
                    curve.fpr[at], curve.tpr[at], curve.thresholds[at]
                ].tolist():
                    yield keys | {"fpr": fpr, "tpr": tpr, "threshold": cut}


def exact_curve(rule: Quadratic, problem: Problem) -> Iterator[Row]:
    """The curve of a batch of one rule. It belongs to no split."""
    matrix = None if rule.matrix is None else rule.matrix[0]
    one = Quadratic(rule.centre[0], rule.weights[0], rule.constant[0], matrix)
    keys = {"class": problem.classes[problem.positive], "kind": "exact"}
    for fpr, tpr in zip(*rule_roc(one, *problem.truth, problem.positive), strict=True):
        yield keys | {"fpr": fpr, "tpr": tpr}


def costs_of(problem: Problem, counts: list[int], c: int) -> tuple[float, float]:
    """What a miss and a false alarm of class c add to the risk, the other classes pooled."""
    priors = np.array(counts) / sum(counts) if problem.priors is None else problem.priors
    if (loss := problem.loss) is None:
        return priors[c], np.delete(priors, c).sum()
    misses, false_alarms = loss[c] - loss[c, c], loss[:, c] - loss.diagonal()
    return priors[c] * misses.sum() / (len(counts) - 1), float(priors @ false_alarms)
