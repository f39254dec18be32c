"""Whether two classifiers differ, tested on the samples that both have classified."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import scipy  # it loads scipy.special on first use, which a study with replicates never makes

from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.areas import (
    area_by_repeat,
    cross_validated,
    ranked,
    side_sizes,
    sides,
)
from prlab.evaluation.measures.dependence import (
    design_effect,
    excess,
    mean_of_halves,
    variance_of_halves,
)
from prlab.evaluation.measures.losses import class_means, class_weights, zero_one
from prlab.numerics.arrays import Array
from prlab.ranking import paired_test
from prlab.settings.problem import Problem
from prlab.validation.splits import SplitResult, class_parts, confusion

MARGIN = 1.5  # on the variance that the halves show of a difference, which has heavy tails
# On noise, the risks of two training sets' rules differ however large the sets are.
RISK_MARGIN = 3
ENOUGH_FOR_NORMAL = 40  # samples in the smaller class, for DeLong's z
Splits = Mapping[str, SplitResult]


def paired_losses(first: Splits, second: Splits, problem: Problem) -> Iterator[Measure]:
    """McNemar's test of the errors, and with a loss matrix the like test of the risks."""
    losses = {"error": zero_one(len(problem.classes)), "risk": problem.loss}
    for split in (split for split in first if split in second):
        weights = class_weights(problem, first[split].counts)
        for quantity, loss in losses.items():
            if loss is not None:
                values = mcnemar(first[split], second[split], loss, weights)
                yield Measure(
                    "differences", {"quantity": quantity, "split": split, "class": ""}, values
                )


def mcnemar(one: SplitResult, other: SplitResult, loss: Array, weights: Array) -> dict[str, Any]:
    """The exact test: is either rule as likely as the other to win where they disagree?

    Weights, losses and dependence change how many independent disagreements there are in effect.
    """
    difference, size, variance = _disagreement(one, other, loss, weights)
    # Where some mistakes weigh far more than others, the heavy kind may be absent by chance.
    counts = np.array(one.counts)
    steps = (np.ptp(loss, axis=1) * weights)[counts > 0] / counts[counts > 0]
    variance = variance + np.ptp(steps) ** 2
    if one.is_dependent or other.is_dependent:
        variance = variance * _effect_on_difference(one, other, loss, weights)
    with np.errstate(divide="ignore", invalid="ignore"):
        trials = size**2 / variance
        fewer = trials * (1 - abs(difference) / size).clip(0) / 2
        p = np.minimum(2 * scipy.special.betainc(trials - fewer, fewer + 1, 0.5), 1)
        z = difference / np.sqrt(variance)
    agree = size == 0
    found = {"difference": difference, "se": np.sqrt(variance)}
    return found | {"z": np.where(agree, 0, z), "p": np.where(agree, 1, p)}


def _disagreement(one: SplitResult, other: SplitResult, loss: Array, weights: Array) -> list[Array]:
    """The sums of d, |d| and d² over the samples, as means over the repeats. d is the difference
    of a sample's two losses, times its weight."""
    sums = np.zeros((3, len(one.decisions)))
    both = zip(*(class_parts(each.decisions, one.counts) for each in (one, other)), strict=True)
    for c, (a, b) in enumerate(both):
        if one.counts[c]:
            d, weight = loss[c].take(a) - loss[c].take(b), weights[c] / one.counts[c]
            for row, (terms, power) in enumerate([(d, 1), (abs(d), 1), (d**2, 2)]):
                sums[row] += weight**power * terms.sum(axis=-1).mean(axis=1)
    return list(sums)


def _effect_on_difference(
    one: SplitResult, other: SplitResult, loss: Array, weights: Array
) -> Array:
    if one.halves is None or other.halves is None:
        return design_effect(sum(one.counts))
    (a, _), (b, _), fitted = one.halves, other.halves, one.halves.fitted & other.halves.fitted

    def mean_loss(result: SplitResult) -> Array:
        return class_means(confusion(result.decisions, result.counts), loss)[0] @ weights

    differences, _, variances = _disagreement(a, b, loss, weights)
    gap = excess(mean_loss(one), mean_loss(a), fitted) - excess(
        mean_loss(other), mean_loss(b), fitted
    )
    margin = MARGIN if np.array_equal(loss, zero_one(len(loss))) else RISK_MARGIN
    seen = margin * variance_of_halves(differences, fitted) + gap**2
    step = np.mean(np.ptp(loss, axis=1) * weights / a.counts)
    return design_effect(sum(one.counts), seen, mean_of_halves(variances, fitted), step)


def paired_areas(first: Splits, second: Splits, problem: Problem) -> Iterator[Measure]:
    """DeLong's test, or in cross-validation a t-test with the variance seen in the halves."""
    for split in (split for split in first if split in second):
        one, other = first[split], second[split]
        for c in sorted(set(ranked(one, problem)) & set(ranked(other, problem))):
            test = _in_folds if one.is_dependent or other.is_dependent else _delong
            keys = {"quantity": "auc", "split": split, "class": problem.classes[c]}
            yield Measure("differences", keys, test(one, other, problem, c))


def _delong(one: SplitResult, other: SplitResult, problem: Problem, c: int) -> dict[str, Any]:
    scores = (side[:, 0] for each in (one, other) for side in sides(each, problem, c))
    tests = [paired_test(*replicate) for replicate in zip(*scores, strict=True)]
    found = dict(zip(tests[0]._fields, np.transpose(tests), strict=True))
    smaller = min(side_sizes(one, c))
    if smaller < ENOUGH_FOR_NORMAL:
        found["p"] = 2 * scipy.special.stdtr(smaller - 1, -abs(found["z"]))
    return found


def _in_folds(one: SplitResult, other: SplitResult, problem: Problem, c: int) -> dict[str, Any]:
    a, b = (area_by_repeat(each, problem, c).mean(axis=1) for each in (one, other))
    se, freedom = np.full(len(a), np.nan), np.ones(len(a))
    if one.halves and other.halves:
        fitted = one.halves.fitted & other.halves.fitted
        x, y = (area_by_repeat(h.result, problem, c)[:, 0] for h in (one.halves, other.halves))
        gap = excess(-a, -x, fitted) - excess(-b, -y, fitted)
        half = sum(one.halves.result.counts)
        seen = MARGIN * variance_of_halves(x - y, fitted) + gap**2 + 1 / half**2
        se, freedom = np.sqrt(seen * half / sum(one.counts)), fitted.sum(axis=1, dtype=float)
    if (unpaired := np.isnan(se)).any():  # then the test forgoes the pairing, and is the weaker
        apart = np.hypot(*(cross_validated(each, problem, c)["se"] for each in (one, other)))
        se, freedom = np.where(unpaired, apart, se), np.where(unpaired, np.inf, freedom)
    z = np.divide(a - b, se, out=np.zeros_like(se), where=se > 0)
    return {"difference": a - b, "se": se, "z": z, "p": 2 * scipy.special.stdtr(freedom, -abs(z))}
