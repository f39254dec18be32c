"""The statistics of the samples, beside the true values that they estimate."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array
from prlab.numerics.statistics import diagonal, estimates, moments, outer
from prlab.sources.base import Gaussians, Samples, Source

POOLED = ("sw", "sb")


def estimate(samples: Samples, source: Source) -> Iterator[Measure]:
    """Of the training split, where there is one."""
    statistics, truth = moments(next(iter(samples.splits.values()))), source.gaussians()
    found = estimates(statistics, truth.means if truth else None)
    counts, design = statistics.counts, source.design
    true = _true_values(truth, counts) if truth else {}
    variances = diagonal(true.get("cov", found["cov_unbiased"]))
    for quantity, value in (found | {"count": counts[:, None]}).items():
        for c, name in [(slice(None), "")] if quantity in POOLED else enumerate(samples.classes):
            values: dict[str, Any] = {"value": value[c]}
            if quantity in true:
                values["exact"] = true[quantity][c]
            if quantity == "mean" and counts[c]:
                values["se"] = np.sqrt(variances[c] / counts[c])
            if quantity == "count" and design and design.test is None:  # then it is binomial
                p = design.priors[samples.classes.index(name)]
                values |= {"exact": design.rows * p, "se": np.sqrt(design.rows * p * (1 - p))}
            keys = {"quantity": quantity, "class": name}
            yield Measure("estimates", keys, values, value[c].shape[1:])
    for quantity, own in source.further_estimates(statistics).items():
        yield Measure("estimates", {"quantity": quantity, "class": ""}, own._asdict())


def _true_values(truth: Gaussians, counts: Array) -> dict[str, Array]:
    means, covs = truth
    scatters = np.maximum(counts - 1, 0)[:, None, None] * covs  # their expectation
    return {
        "mean": means,
        **dict.fromkeys(("cov", "cov_unbiased", "cov_known_mean"), covs),
        "scatter": scatters,
        "sw": scatters.sum(axis=0),
        "sb": np.asarray(sum(outer(a - b, a - b) for a, b in combinations(means, 2))),
    }
