"""The mean loss of a rule's decisions, with its interval. An error rate is that of the 0–1 loss."""

from typing import Any, NamedTuple

import numpy as np

from prlab.evaluation.measures.dependence import design_effect, effect_on
from prlab.numerics.arrays import Array
from prlab.numerics.intervals import weighted_interval, wilson
from prlab.settings.problem import Problem
from prlab.validation.splits import SplitResult, confusion


class Uncertainty(NamedTuple):
    """Each is a pair: for the classes as (replicates, classes), and overall as (replicates,)."""

    se: tuple[Array, Array]
    low: tuple[Array, Array]
    high: tuple[Array, Array]
    effect: tuple[Any, Any]  # the design effect, which is 1 for independent test samples


def zero_one(classes: int) -> Array:
    return 1 - np.eye(classes)


def class_weights(problem: Problem, counts: list[int]) -> Array:
    """The priors, or else the classes' shares. A class that a test file lacks has no say."""
    sizes = np.array(counts)
    weights = sizes if problem.priors is None else problem.priors * (sizes > 0)
    return weights / weights.sum()


def class_means(table: Array, loss: Array) -> tuple[Array, Array]:
    """From (replicates, repeats, class, decision) counts: each class's mean loss, and the variance
    that it would have on independent samples. Both are 0 for a class without samples."""
    sizes = np.maximum(table.sum(axis=-1)[:, 0], 1)
    shares = table.mean(axis=1) / sizes[..., None]
    means = (shares * loss).sum(axis=-1)
    return means, (shares * (loss - means[..., None]) ** 2).sum(axis=-1) / sizes


def uncertainty(
    result: SplitResult, table: Array, loss: Array, weights: Array, pooled: bool
) -> Uncertainty:
    """Wilson's intervals, for as many independent samples as the decisions are worth.

    `pooled` is for an error rate on rows whose classes are as much a matter of chance as the rest.
    """
    counts = np.array(result.counts)
    means, variances = class_means(table, loss)
    own, overall = _design_effects(result, means, loss, weights)

    # A mean loss is a rate on the scale from the class's least loss to its greatest.
    least, reach = loss.min(axis=1), np.ptp(loss, axis=1)
    rates = ((means - least) / reach).clip(0, 1)
    sizes = _worth(counts, own)
    low, high = (least + reach * end for end in wilson(rates * sizes, sizes))
    if pooled:
        rate, size = (rates @ weights).clip(0, 1), _worth(counts.sum(), overall)
        variance, limits = rate * (1 - rate) / counts.sum(), wilson(rate * size, size)
    else:
        sizes, variance = _worth(counts, overall[..., None]), variances @ weights**2
        scaled = weighted_interval(rates * sizes, sizes, weights * reach)
        limits = least @ weights + scaled[0], least @ weights + scaled[1]
    se = np.sqrt(own * variances), np.sqrt(overall * variance)
    return Uncertainty(se, (low, limits[0]), (high, limits[1]), (own, overall))


def _worth(count: Any, effect: Array) -> Array:
    return np.maximum(count / effect, np.minimum(count, 1))


def _design_effects(
    result: SplitResult, means: Array, loss: Array, weights: Array
) -> tuple[Array, Array]:
    if not result.is_dependent:
        return np.array(1.0), np.array(1.0)
    samples = sum(result.counts)
    if result.halves is None:
        return design_effect(samples), design_effect(samples)
    halves, fitted = result.halves
    values, variances = class_means(confusion(halves.decisions, halves.counts), loss)
    steps = np.ptp(loss, axis=1) / halves.counts
    overall = means @ weights, values @ weights, variances @ weights**2
    return (
        effect_on(means, values, variances, fitted, samples, steps),
        effect_on(*overall, fitted, samples, np.mean(steps * weights)),
    )
