"""What the true parameters alone imply, for two Gaussian classes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array
from prlab.numerics.statistics import diagonal
from prlab.settings.problem import Problem
from prlab.theory import (
    bayes_class_errors,
    bayes_rule,
    bhattacharyya_bound,
    chernoff_bound,
    rule_auc,
    rule_errors,
)
from prlab.theory.limits import fisher_limit, nearest_mean_limit, nearest_neighbour_limit
from prlab.theory.problem import is_diagonal


def _once[Result](function: Callable[[Problem], Result]) -> Callable[[Problem], Result]:
    """Every classifier and every batch of a point asks for the same values."""
    known: dict[Any, Result] = {}

    @wraps(function)
    def remembered(problem: Problem) -> Result:
        means, covs = problem.truth
        spreads = diagonal(covs) if is_diagonal(covs) else covs
        arrays = (means, spreads, problem.priors, problem.loss)
        key = (*problem.classes, *(None if each is None else each.tobytes() for each in arrays))
        if key not in known:
            known[key] = function(problem)
        return known[key]

    return remembered


def class_costs(class_errors: Array, loss: Array) -> Array:
    """Each of two classes' expected loss."""
    return loss.diagonal() * (1 - class_errors) + loss[:, ::-1].diagonal() * class_errors


@_once
def bayes_values(problem: Problem) -> tuple[Array, Array]:
    """Each class's error under the rule of least error, and its loss under that of least risk."""
    truth = _truth(problem)
    class_errors = bayes_class_errors(*truth)
    if problem.loss is None:
        return class_errors, class_errors
    return class_errors, class_costs(bayes_class_errors(*truth, problem.loss), problem.loss)


def theory(problem: Problem) -> list[Measure]:
    return _theory(problem) if problem.has_theory else []


@_once
def _theory(problem: Problem) -> list[Measure]:
    means, covs, priors = truth = _truth(problem)
    by_class = dict(zip(("bayes_error", "bayes_risk"), bayes_values(problem), strict=True))
    overall = {
        "bayes_auc": rule_auc(bayes_rule(*truth), means, covs),
        "bhattacharyya": bhattacharyya_bound(*truth),
        **dict(zip(("chernoff", "chernoff_s"), chernoff_bound(*truth), strict=True)),
    }
    if len(problem.features) > 1:
        fisher = fisher_limit(means, covs)
        by_class["fisher_limit"] = rule_errors(fisher, means, covs)
        by_class["nearest_mean_limit"] = rule_errors(nearest_mean_limit(means), means, covs)
        overall["fisher_limit_auc"] = rule_auc(fisher, means, covs)
    overall["nearest_neighbour_limit"] = nearest_neighbour_limit(*truth)

    numbers = [
        (quantity, label, value)
        for quantity, values in by_class.items()
        for label, value in zip(["", *problem.classes], [values @ priors, *values], strict=True)
    ] + [(quantity, "", value) for quantity, value in overall.items()]
    return [
        Measure("theory", {"quantity": quantity, "class": label}, {"value": np.float64(value)})
        for quantity, label, value in numbers
    ]


def _truth(problem: Problem) -> tuple[Array, Array, Array]:
    assert problem.priors is not None
    return *problem.truth, problem.priors
