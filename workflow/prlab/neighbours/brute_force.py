"""Brute-force search: computes every distance, one tile at a time, and sorts them.

It needs no compiler, so it is the fastest search for small jobs.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from prlab.errors import InputError
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics.arrays import Array
from prlab.numerics.ties import farthest_tie

TILE = 2**16  # this many distances fit the processor's cache
MAX_DIFFERENCES = 2 * 10**11  # queries × training samples × features: minutes of work

Tile = tuple[slice, slice]


def tiles(queries: Array, n: int) -> Iterator[Tile]:
    """Slices of the (sets, m, d) queries, each with about TILE distances to the n points."""
    sets, m, features = queries.shape
    if queries.size * n > MAX_DIFFERENCES:
        raise InputError(
            f"{sets * m:,} samples × {n:,} training samples × {features:,} features is past the "
            f"limit of {MAX_DIFFERENCES:,} for a method that measures every distance: use fewer "
            "samples, or `knn` with Euclidean distances"
        )
    rows = max(TILE // n, 1)
    whole_sets = max(rows // max(m, 1), 1)
    for first, start in product(range(0, sets, whole_sets), range(0, m, rows)):
        yield slice(first, first + whole_sets), slice(start, start + rows)


def squared_distances(queries: Array, columns: Array) -> Array:
    """The (sets, m, n) squared distances from (sets, m, d) queries to (sets, d, n) points.

    The squares are added feature by feature, so that they round exactly as in the other searches.
    """
    total = np.zeros((*queries.shape[:2], columns.shape[2]))
    queries, columns = queries.transpose(2, 0, 1)[..., None], columns.swapaxes(0, 1)[:, :, None]
    step = max(TILE // max(total.size, 1), 1)  # a small table takes several features at once
    room = np.empty((min(step, len(queries)), *total.shape))
    for start in range(0, len(queries), step):
        some = slice(start, start + step)
        gaps = np.subtract(queries[some], columns[some], out=room[: len(queries) - start])
        for square in np.square(gaps, out=gaps):
            total += square
    return total


def squared_distances_by(metric: str, queries: Array, points: Array) -> Array:
    """The same from (sets, n, d) points, by one of scipy's metrics."""
    from scipy.spatial.distance import cdist  # it takes longer to import than a small job takes

    if metric == "euclidean":
        return np.stack([cdist(q, p, "sqeuclidean") for q, p in zip(queries, points, strict=True)])
    return np.stack([cdist(q, p, metric) ** 2 for q, p in zip(queries, points, strict=True)])


def tally_distances(
    distances: Array, lengths: Array, sizes: Array, ks: Array, own: int
) -> NeighbourCounts:
    """Counts neighbours from (m, n) squared distances, whose columns are sorted by class.

    It may overwrite some of the distances.
    """
    radii = farthest_tie(np.sort(distances, axis=1)[:, ks - 1].T, lengths)
    starts, present = np.cumsum(sizes) - sizes, sizes > 0
    # A query's nearest point in its own class is itself or a copy, so ignore that one.
    if own >= 0:
        members = distances[:, starts[own] : starts[own] + sizes[own]]
        members[np.arange(len(members)), members.argmin(axis=1)] = np.inf
    counts = np.zeros((len(sizes), *radii.shape), np.int32)
    nearest = np.full((len(sizes), len(distances)), np.inf)
    nearest[present] = np.minimum.reduceat(distances, starts[present], axis=1).T
    for i, radius in enumerate(radii):
        near = distances <= radius[:, None]
        counts[present, i] = np.add.reduceat(near, starts[present], axis=1, dtype=np.int32).T
    return NeighbourCounts(counts, nearest, lengths)
