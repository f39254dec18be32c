"""Error rates, risks and confusion matrices, beside the true errors."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from prlab.errors import FitError
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.losses import class_weights, uncertainty, zero_one
from prlab.evaluation.measures.theory import bayes_values, class_costs
from prlab.evaluation.trials import Trial
from prlab.numerics.arrays import Array
from prlab.settings.problem import Problem, in_proportion
from prlab.text.canonical import canonical
from prlab.theory import rule_errors
from prlab.validation.splits import SplitResult, confusion

# By column: its (..., classes) values for the classes, and its value overall.
Known = dict[str, tuple[Any, Any]]


def errors(trial: Trial, simulated: Known | None = None) -> Iterator[Measure]:
    """For each split, the overall row and a row for each class."""
    problem = trial.problem
    known = _theory(trial) | (simulated or {})
    for split, result in trial.splits.items():
        table = confusion(result.decisions, result.counts)
        columns = _measured(result, table, problem)
        if trial.point.replicates == 1:  # or else their spread gives the intervals
            columns |= _intervals(result, table, problem, np.isnan(columns["error"][1]))
        columns |= known
        overall = {name: value for name, (_, value) in columns.items()}
        yield Measure("errors", {"split": split, "class": ""}, overall)
        for c, label in enumerate(problem.classes):
            own = {name: each[..., c] for name, (each, _) in columns.items() if each is not None}
            yield Measure("errors", {"split": split, "class": label}, own)
        means = table.mean(axis=1)
        for c, label in enumerate(problem.classes):
            for d, decision in enumerate(problem.classes):
                keys = {"split": split, "class": label, "decision": decision}
                yield Measure("confusion", keys, {"count": means[:, c, d]})
    if trial.cv_failure:
        yield from failure(trial.cv_failure, {"cv"} - trial.splits.keys())


def failure(error: FitError, splits: Iterable[str]) -> list[Measure]:
    """The splits that a failed fit leaves without values keep their rows, with empty cells."""
    blanks = [Measure("errors", {"split": s, "class": ""}, {"error": np.nan}) for s in splits]
    cause = {"cause": str(error), "details": canonical(error.details)}
    return [*blanks, Measure("failures", cause, {"failed": 1})]


def _measured(result: SplitResult, table: Array, problem: Problem) -> Known:
    counts, weights = np.array(result.counts), class_weights(problem, result.counts)
    present = counts > 0
    sizes = np.where(present, counts, np.nan)

    def rates(per_class: Array) -> tuple[Array, Any]:
        if problem.priors is None:
            overall = per_class.sum(axis=-1) / counts.sum()
        elif problem.is_generated and not present.all():  # leaving it out would bias a study
            overall = np.full(per_class.shape[:-1], np.nan)
        else:
            classes = np.flatnonzero(present)
            overall = sum(weights[c] * (per_class[..., c] / counts[c]) for c in classes)
        return per_class / sizes, overall

    def mistakes(table: Array) -> Array:
        return counts - table.diagonal(axis1=-2, axis2=-1)

    wrong = mistakes(table).mean(axis=1)
    columns: Known = {
        "error": rates(wrong),
        "accuracy": (1 - wrong / sizes, 1 - wrong.sum(axis=-1) / counts.sum()),
        "wrong": (wrong, wrong.sum(axis=-1)),
        "count": (counts, counts.sum()),
        "effective_count": (counts, round(_plain_size(counts, weights))),
    }
    if problem.loss is not None:
        columns["risk"] = rates((table * problem.loss).sum(axis=-1).mean(axis=1))
    if result.grouped is not None:
        columns["grouped_error"] = rates(mistakes(confusion(result.grouped, result.counts)).mean(1))
    if result.is_dependent and table.shape[1] > 1:
        own, overall = rates(mistakes(table))
        columns["sd"] = (own.std(axis=1, ddof=1), overall.std(axis=1, ddof=1))
    return columns


def _plain_size(counts: Array, weights: Array) -> float:
    """The size of a plain sample whose share of errors is as precise (Kish, 1965)."""
    return 1 / np.sum(weights**2 / np.maximum(counts, 1))


def _intervals(result: SplitResult, table: Array, problem: Problem, is_blank: Array) -> Known:
    counts, weights = np.array(result.counts), class_weights(problem, result.counts)
    is_plain_share = not problem.is_generated and in_proportion(weights, counts)
    found = {"": uncertainty(result, table, zero_one(len(counts)), weights, is_plain_share)}
    if problem.loss is not None:
        found["risk_"] = uncertainty(result, table, problem.loss, weights, False)
    columns: Known = {
        prefix + name: (np.where(counts > 0, own, np.nan), np.where(is_blank, np.nan, overall))
        for prefix, each in found.items()
        for name, (own, overall) in zip(("se", "low", "high"), each, strict=False)
    }
    own, overall = found[""].effect
    worth = np.ceil(counts / own), np.maximum(np.round(_plain_size(counts, weights) / overall), 1)
    return columns | {"effective_count": worth}


def _theory(trial: Trial) -> Known:
    problem = trial.problem
    if not problem.has_theory:
        return {}
    assert problem.priors is not None
    columns = {}
    class_errors, class_risks = bayes_values(problem)
    columns["bayes"] = class_errors
    if problem.loss is not None:
        columns["bayes_risk"] = class_risks
    if rule := trial.exact_rule:
        columns["exact"] = rule_errors(rule, *problem.truth)
        if problem.loss is not None:
            columns["exact_risk"] = class_costs(columns["exact"], problem.loss)
    return {name: (each, (each * problem.priors).sum(axis=-1)) for name, each in columns.items()}
