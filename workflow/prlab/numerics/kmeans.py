"""k-means with no random start, so that equal samples always give equal prototypes."""

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.covariance import FactoredCovariance
from prlab.numerics.decisions import TIE, largest
from prlab.numerics.linear import linear_discriminants, linear_support
from prlab.numerics.statistics import blocks, canonical_key, deviations
from prlab.numerics.ties import FEATURE_ROUNDING, MAX_TIE_FACTOR

MAX_ROUNDS = 100
EUCLIDEAN = FactoredCovariance(None, np.ones(1))


def tie_tolerance(centre: Array, squares: Array) -> Array:
    """(..., 1): the lead of one prototype's discriminant that rounding alone can make.

    `squares` is (prototypes, ..., d): the squared distance of each prototype's samples from the
    centre. Their median is used, because one prototype may lie far from the rest.
    """
    reach = np.sqrt(np.sort(squares, axis=0)[len(squares) // 2])
    slack = 4 * FEATURE_ROUNDING * np.vecdot(reach, np.abs(centre) + reach)
    return np.minimum(slack, (MAX_TIE_FACTOR - 1) * np.vecdot(reach, reach))[..., None]


def k_means(group: Array, k: int) -> Array:
    """(k, ..., d) centres, by Lloyd's algorithm from the clusters of `initial_clusters`."""
    corner = group.min(axis=-2)
    order = np.argsort(canonical_key(group, corner), axis=-1)
    points = deviations(np.take_along_axis(group, order[..., None], axis=-2), corner).mT
    clusters, centres = initial_clusters(points, k)
    origin = centres[0]
    for _ in range(MAX_ROUNDS):
        rules = linear_discriminants(centres, EUCLIDEAN, origin)
        slack = tie_tolerance(corner + origin, (centres - origin) ** 2)
        supports = (linear_support(rules, points[..., rows, :]) for rows in blocks(points))
        nearest = np.concatenate([largest(each, slack) for each in supports], -1)
        if np.array_equal(nearest, clusters):
            break
        clusters = nearest
        centres = cluster_means(points, clusters, centres)
    return corner + centres


def cluster_sums(values: Array, clusters: Array, k: int) -> Array:
    """(k, ..., d) sums of the (..., n, d) values."""
    sums = np.zeros((*values.shape[:-2], k, values.shape[-1]))
    for rows in blocks(values):
        members = clusters[..., None, rows] == np.arange(k, dtype=clusters.dtype)[:, None]
        sums += members.astype(float) @ values[..., rows, :]
    return np.moveaxis(sums, -2, 0)


def cluster_means(points: Array, clusters: Array, centres: Array) -> Array:
    """The mean of each cluster. An empty cluster keeps the centre that it had."""
    counts = cluster_sums(np.ones((*clusters.shape, 1)), clusters, len(centres))
    sums = cluster_sums(points, clusters, len(centres))
    return np.where(counts > 0, sums / np.maximum(counts, 1), centres)


def initial_clusters(points: Array, k: int) -> tuple[Array, Array]:
    """The initial clusters: each point's cluster, and the centres.

    It starts from one cluster. Until there are k, it cuts the most scattered cluster in two at the
    mean of its widest feature.
    """
    clusters = np.zeros(points.shape[:-1], dtype=np.int16)
    centres = cluster_means(points, clusters, points[None, ..., 0, :])
    for new in range(1, k):
        u = points - np.take_along_axis(np.moveaxis(centres, 0, -2), clusters[..., None], axis=-2)
        scatters = cluster_sums(u * u, clusters, new)
        widest = _first_largest(scatters.sum(axis=-1), 0)[..., None]
        feature = _first_largest(np.take_along_axis(scatters, widest[None], axis=0)[0], -1)
        along = np.take_along_axis(u, feature[..., None, None], axis=-1)[..., 0] * (
            clusters == widest
        )
        clusters[along > TIE * np.abs(along).max(axis=-1, keepdims=True)] = new
        centres = cluster_means(points, clusters, np.concatenate([centres, centres[:1]]))
    return clusters, centres


def _first_largest(scatters: Array, axis: int) -> Array:
    return np.argmax(scatters >= (1 - TIE) * scatters.max(axis, keepdims=True), axis)
