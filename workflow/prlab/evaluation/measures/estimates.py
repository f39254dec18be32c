"""The statistics of the samples, beside the true values that they estimate."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array
from prlab.numerics.statistics import diagonal, estimates, outer
from prlab.settings.point import Draw
from prlab.sources import Samples, covariances

POOLED = ("sw", "sb")


def estimate(samples: Samples, draw: Draw) -> Iterator[Measure]:
    """Of the training split, where there is one."""
    groups = next(iter(samples.splits.values()))
    found = estimates(groups, draw.get("means"))
    counts = found["count"]
    true = _true_values(draw, counts) if "means" in draw else {}
    variances = diagonal(true.get("cov", found["cov_unbiased"]))
    for quantity, value in (found | {"count": counts[:, None]}).items():
        for c, name in [(slice(None), "")] if quantity in POOLED else enumerate(samples.classes):
            values = {"value": value[c]}
            if quantity in true:
                values["exact"] = true[quantity][c]
            if quantity == "mean" and counts[c]:
                values["se"] = np.sqrt(variances[c] / counts[c])
            if quantity == "count" and draw["source"] == "pulses":  # then it is binomial
                expected = draw["samples"] * draw["priors"][c]
                values |= {"exact": expected, "se": np.sqrt(expected * (1 - draw["priors"][c]))}
            keys = {"quantity": quantity, "class": name}
            yield Measure("estimates", keys, values, value[c].shape[1:])
    if draw["source"] == "pulses":
        yield from _signal(draw, counts, found["mean"][..., 0], found["scatter"][..., 0, 0])


def _true_values(draw: Draw, counts: Array) -> dict[str, Array]:
    means, covs = np.array(draw["means"], float), covariances(draw)
    scatters = np.maximum(counts - 1, 0)[:, None, None] * covs  # their expectation
    return {
        "mean": means,
        **dict.fromkeys(("cov", "cov_unbiased", "cov_known_mean"), covs),
        "scatter": scatters,
        "sw": scatters.sum(axis=0),
        "sb": np.asarray(sum(outer(a - b, a - b) for a, b in combinations(means, 2))),
    }


def _signal(draw: Draw, counts: Array, means: Array, scatters: Array) -> Iterator[Measure]:
    """The mean and the variance (÷(N − 1)) of the noise n, the pulses f and the signal s.

    Each is u·n + v·f, and n is s less a constant in each class, so the class statistics give them.
    """
    n, a, p1 = counts.sum(), draw["amplitude"], 1 - draw["p0"]
    noise_var, pulse_var = draw["noise_sd"] ** 2, p1 * (1 - p1)
    off, on = np.nan_to_num(means)
    for name, (u, v) in {"noise": (1, 0), "pulses": (0, 1), "signal": (1, a)}.items():
        low, high = u * off, u * (on - a) + v
        scatter = u * scatters.sum(axis=0) + counts.prod() / n * (high - low) ** 2
        true_var = u * noise_var + v**2 * pulse_var
        cumulant = v**4 * pulse_var * (1 - 6 * pulse_var)  # the fourth; the noise adds none
        figures = {
            "mean": ((counts[0] * low + counts[1] * high) / n, u * draw["noise_mean"] + v * p1),
            "var": (scatter / (n - 1 or np.nan), true_var),
        }
        variances = {
            "mean": true_var / n,
            "var": cumulant / n + 2 * true_var**2 / (n - 1 or np.nan),
        }
        for statistic, (value, exact) in figures.items():
            values = {"value": value, "exact": exact, "se": np.sqrt(variances[statistic])}
            yield Measure("estimates", {"quantity": f"{name}_{statistic}", "class": ""}, values)
