"""The distances that k-NN can measure by, and the density estimate that follows from each."""

import math
from typing import Literal

import numpy as np

from prlab.neighbours.batch import TrainingSets
from prlab.numerics.arrays import Array

Distance = Literal["euclidean", "manhattan", "chebyshev", "cosine"]
# scipy's name for the metric that is applied to the samples `as_measured`.
METRICS = {
    "euclidean": "euclidean",
    "manhattan": "cityblock",
    "chebyshev": "chebyshev",
    "cosine": "euclidean",
}
POWERS = {"euclidean": 2, "manhattan": 1, "chebyshev": math.inf}  # Minkowski's p


def as_measured(samples: Array, distance: Distance) -> Array:
    """Between vectors of length 1, the squared Euclidean distance is 2·(1 − cos).

    A sample of zeros has no direction. It gets a further axis, at right angles to all others.
    """
    if distance != "cosine":
        return samples
    lengths = np.linalg.norm(samples, axis=-1, keepdims=True)
    return np.concatenate([samples / np.where(lengths > 0, lengths, 1), lengths == 0], axis=-1)


def log_densities(sets: TrainingSets, samples: Array, k: int, distance: Distance) -> Array:
    """(classes, ..., m) logarithms of kᵢ / (nᵢ·V), where V is the volume of the smallest ball about
    the sample that holds k training samples, and kᵢ of these are of class i."""
    from scipy.spatial import KDTree  # it takes longer to import than a small job takes

    queries, shape = sets.queries(samples)
    p, d = POWERS[distance], queries.shape[-1]
    log_unit_ball = d * math.log(2 * math.gamma(1 + 1 / p)) - math.lgamma(1 + d / p)
    found = np.empty((len(sets.sizes), *queries.shape[:2]))
    for i, (points, own) in enumerate(zip(sets.points, queries, strict=True)):
        radii, rows = KDTree(points).query(own, range(1, k + 1), p=p)
        counts = [np.count_nonzero(sets.labels[rows] == c, axis=1) for c in range(len(sets.sizes))]
        with np.errstate(divide="ignore"):
            log_volumes = log_unit_ball + d * np.log(radii[:, -1].clip(np.finfo(float).tiny))
            found[:, i] = np.log(counts / np.maximum(sets.sizes, 1)[:, None]) - log_volumes
    return found.reshape(len(found), *shape)
