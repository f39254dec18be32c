"""How far apart two classes lie, and the bounds on their error, by the normals fitted to them."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.losses import class_weights
from prlab.numerics.arrays import Array
from prlab.numerics.covariance import decorrelate
from prlab.numerics.statistics import moments
from prlab.settings.problem import Problem
from prlab.sources.base import Samples
from prlab.theory import bhattacharyya_bound, chernoff_bound

MAX_CLASSES, MAX_FEATURES = 10, 100


def distances(samples: Samples, problem: Problem) -> Iterator[Measure]:
    """For each pair of classes of one training set, by the estimates of maximum likelihood."""
    groups = [group[0] for group in samples.splits.get("train", [])]
    is_small = len(groups) <= MAX_CLASSES and len(samples.features) <= MAX_FEATURES
    if not (groups and all(map(len, groups)) and is_small) or samples.categories:
        return
    counts, means, scatters = moments(groups)
    covs, priors = scatters / counts[:, None, None], class_weights(problem, counts.tolist())
    for pair in map(list, combinations(range(len(groups)), 2)):
        shares = counts[pair] / counts[pair].sum(), priors[pair] / priors[pair].sum()
        found = between(means[pair], covs[pair], *shares)
        truth = problem.gaussians
        true = between(truth.means[pair], truth.covs[pair], *shares) if truth else {}
        for quantity, value in found.items():
            values = {"value": value, "exact": true.get(quantity, np.nan)}
            names = (problem.classes[c] for c in pair)
            yield Measure("distances", {"quantity": quantity}, values).between(*names)


def between(means: Array, covs: Array, shares: Array, priors: Array) -> dict[str, float]:
    """`shares` weigh the two covariances in the shared one. A singular one leaves values out."""
    gap = means[0] - means[1]
    found = {"euclidean": float(np.linalg.norm(gap))}
    shared, own = decorrelate(np.tensordot(shares, covs, 1)), decorrelate(covs)
    if np.isfinite(shared.variances).all():
        found["mahalanobis"] = float(np.sqrt(gap @ shared.solve(gap)))
    if np.isinf(own.variances).any():
        return found
    middle = decorrelate(covs.mean(axis=0))
    volumes = middle.log_determinant() - own.log_determinant().mean()
    traces = np.sum(own.precision() * covs[::-1]) - 2 * len(gap)
    return found | {
        "bhattacharyya_distance": float(gap @ middle.solve(gap) / 8 + volumes / 2),
        "divergence": float(traces + np.sum(own.solve(gap) @ gap)) / 2,
        "bhattacharyya": bhattacharyya_bound(means, covs, priors),
        "chernoff": chernoff_bound(means, covs, priors)[0],
    }
