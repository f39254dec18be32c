"""Error rates, risks and confusion matrices, beside the true errors."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from prlab.errors import FitError
from prlab.evaluation.measures import Measure, bootstrap, rejection
from prlab.evaluation.measures.losses import class_weights, uncertainty, zero_one
from prlab.evaluation.measures.metrics import metrics
from prlab.evaluation.measures.theory import bayes_values, class_costs
from prlab.evaluation.setups import Trial
from prlab.numerics.arrays import Array
from prlab.results.tables import MAX_DENSE_CLASSES
from prlab.settings.problem import Problem, in_proportion
from prlab.text.canonical import canonical
from prlab.theory import rule_errors
from prlab.validation.splits import SplitResult, confusion

# By column: its (..., classes) values for the classes, and its value overall.
Known = dict[str, tuple[Any, Any]]


def errors(trial: Trial, simulated: Known | None = None) -> Iterator[Measure]:
    """For each split: the errors overall and of each class, its confusions and its metrics."""
    problem = trial.problem
    known = _theory(trial) | (simulated or {})
    by_split: dict[str, Known] = {}
    for split, result in trial.splits.items():
        table = confusion(result.decisions, result.counts)
        columns = by_split[split] = _measured(result, table, problem)
        if trial.point.replicates == 1:  # or else their spread gives the intervals
            columns |= _intervals(result, table, problem, np.isnan(columns["error"][1]))
        if trial.reject is not None:
            weights = class_weights(problem, result.counts)
            columns |= _refused(result, trial.reject, weights)
            yield rejection.curve(result, split, weights)
        means = table.mean(axis=1)
        keeps_zeros = len(problem.classes) <= MAX_DENSE_CLASSES or trial.point.replicates > 1
        for c, d in np.argwhere((means[0] > 0) | keeps_zeros).tolist():
            keys = {"split": split, "class": problem.classes[c], "decision": problem.classes[d]}
            yield Measure("confusion", keys, {"count": means[:, c, d]})
        yield from metrics(means, split, problem.classes)
    if trial.left_out_shares is not None:
        by_split |= _bootstrapped(trial.splits["train"], trial.left_out_shares, problem)

    for split, columns in by_split.items():
        columns |= known
        if trial.point.replicates > 1 and trial.point.validations and split != "test":
            columns |= _misses(columns, by_split.get("test"), problem)
        overall = {name: value for name, (_, value) in columns.items()}
        yield Measure("errors", {"split": split, "class": ""}, overall)
        for c, label in enumerate(problem.classes):
            own = {name: each[..., c] for name, (each, _) in columns.items() if each is not None}
            yield Measure("errors", {"split": split, "class": label}, own)
    missing = [split for split in trial.point.validation_splits if split not in by_split]
    for number, error in enumerate(trial.failures):
        yield from failure(error, [] if number else missing)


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


def _refused(result: SplitResult, threshold: float, weights: Array) -> Known:
    found = rejection.refusals(result, np.array([threshold]))
    pairs = zip(found.by_class(), found.overall(weights), strict=True)
    names = ("rejected", "decided_error")
    return {name: (own[0], overall[0]) for name, (own, overall) in zip(names, pairs, strict=True)}


def _bootstrapped(trained: SplitResult, left_out: Array, problem: Problem) -> dict[str, Known]:
    counts, weights = np.array(trained.counts), class_weights(problem, trained.counts)
    shares = confusion(trained.decisions, trained.counts)[:, 0] / counts[:, None]
    found: dict[str, Known] = {}
    for split, own in bootstrap.estimates(shares, left_out, zero_one(len(counts)), weights).items():
        found[split] = {
            "error": (own, own @ weights),
            "accuracy": (1 - own, 1 - own @ counts / counts.sum()),
            "count": (counts, counts.sum()),
        }
    if problem.loss is not None:
        for split, own in bootstrap.estimates(shares, left_out, problem.loss, weights).items():
            found[split]["risk"] = own, own @ weights
    return found


def _misses(columns: Known, test: Known | None, problem: Problem) -> Known:
    """By how much an estimate misses its rule's true error, and the square of that. Their means
    over the replicates are the bias and the mean squared error.

    Without theory the test error stands in for the true one, and its own variance is taken off.
    """
    if "exact" in columns:
        true, variance = columns["exact"][1], 0
    elif test and problem.is_generated and problem.priors is not None:
        (rates, true), counts = test["error"], test["count"][0]
        variance = rates * (1 - rates) / np.maximum(counts - 1, 1) @ problem.priors**2
    else:
        return {}
    miss = columns["error"][1] - true
    return {"bias": (None, miss), "rmse": (None, miss**2 - variance)}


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
