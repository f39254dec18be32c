"""The statistics of the samples, beside the true values that they estimate."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import BLOCK, MAX_WHOLE, Array, Groups
from prlab.numerics.statistics import diagonal, estimates, moments, outer
from prlab.sources.base import Categories, Gaussians, Samples, Source

POOLED = ("sw", "sb")


def estimate(samples: Samples, source: Source) -> Iterator[Measure]:
    """Of the training split, where there is one. A category has frequencies, and no mean."""
    groups, truth = next(iter(samples.splits.values())), source.gaussians()
    if samples.categories:
        yield from _frequencies(groups, samples.categories, samples.classes)
        groups = without_categories(groups, samples.categories)
    is_wide = len(samples.features) > MAX_WHOLE
    shown = slice(BLOCK if is_wide else None)
    statistics = moments([group[..., shown] for group in groups])
    block = truth and Gaussians(truth.means[:, shown], truth.covs[:, shown, shown])
    found = estimates(statistics, block.means if block else None)
    counts, design = statistics.counts, source.design
    is_binomial = design and (design.test is None or next(iter(samples.splits)) in design.random)
    true = _true_values(block, counts) if block else {}
    variances = diagonal(truth.covs if truth else found["cov_unbiased"])
    if is_wide:
        _, found["mean"], squares = whole = moments(groups, matrix=False)
        divisors = whole.per_class(np.where(counts > 1, counts - 1, np.nan))[..., None]
        variances = variances if truth else squares / divisors
        true |= {"mean": truth.means} if truth else {}
    for quantity, value in (found | {"count": counts[:, None]}).items():
        for c, name in [(slice(None), "")] if quantity in POOLED else enumerate(samples.classes):
            values: dict[str, Any] = {"value": value[c]}
            if quantity in true:
                values["exact"] = true[quantity][c]
            if quantity == "mean" and counts[c]:
                values["se"] = np.sqrt(variances[c] / counts[c])
            if quantity == "count" and design and is_binomial:
                n, p = counts.sum(), design.priors[samples.classes.index(name)]
                values |= {"exact": n * p, "se": np.sqrt(n * p * (1 - p))}
            keys = {"quantity": quantity, "class": name}
            yield Measure("estimates", keys, values, value[c].shape[1:])
    for quantity, own in source.further_estimates(statistics).items():
        yield Measure("estimates", {"quantity": quantity, "class": ""}, own._asdict())


def whole_matrices(samples: Samples) -> Iterator[tuple[str, Array]]:
    """Of one replicate. A name ends in the class's number, from 1."""
    groups = [group[0] for group in next(iter(samples.splits.values()))]
    sw, means = np.zeros((len(samples.features),) * 2), []
    for c, group in enumerate(without_categories(groups, samples.categories or {}), 1):
        found = estimates(moments([group]))
        yield from ((f"{name}_{c}", found[name][0]) for name in ("cov", "cov_unbiased", "scatter"))
        sw += found["sw"]
        means.append(found["mean"][0])
    gaps = means - np.mean(means, axis=0)
    yield from {"sw": sw, "sb": len(gaps) * gaps.T @ gaps}.items()  # the sum over all pairs


def without_categories(groups: Groups, categories: Categories) -> list[Array]:
    """With NaN in their place, so that the other features keep their numbers."""
    is_category = np.isin(np.arange(groups[0].shape[-1]), list(categories))
    return [np.where(is_category, np.nan, group) for group in groups]


def _frequencies(groups: Groups, categories: Categories, classes: list[str]) -> Iterator[Measure]:
    """How many of a class's samples have each value of the category in place j."""
    for j, values in categories.items():
        for group, name in zip(groups, classes, strict=True):
            counts = (group[..., j, None] == np.arange(len(values))).sum(axis=-2)
            keys = {"quantity": f"frequency_{j + 1}", "class": name}
            yield Measure("estimates", keys, {"value": counts}, (len(values),))


def _true_values(truth: Gaussians, counts: Array) -> dict[str, Array]:
    means, covs = truth
    scatters = np.maximum(counts - 1, 0)[:, None, None] * covs  # their expectation
    return {
        "mean": means,
        **dict.fromkeys(("cov", "cov_unbiased", "cov_known_mean"), covs),
        "scatter": scatters,
        "sw": scatters.sum(axis=0),
        "sb": sum((outer(a - b, a - b) for a, b in combinations(means, 2)), 0 * covs[0]),
    }
