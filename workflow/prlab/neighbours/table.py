"""The table of all distances, a tile at a time, and the search that sorts it.

It needs no compiler, so it serves small jobs.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from prlab.errors import InputError
from prlab.neighbours.vote import Tally
from prlab.numerics.arrays import Array
from prlab.numerics.ties import farthest_tie

TILE = 2**16  # distances, which stay in the cache
MAX_DIFFERENCES = 2 * 10**11  # queries × training samples × features: minutes of work

Tile = tuple[slice, slice]


def tiles(queries: Array, n: int) -> Iterator[Tile]:
    """The parts of (sets, m, d) queries whose distances to n points make a tile."""
    sets, m, features = queries.shape
    if queries.size * n > MAX_DIFFERENCES:
        raise InputError(
            f"{sets * m:,} samples × {n:,} training samples × {features:,} features is past the "
            f"limit of {MAX_DIFFERENCES:,} for a method that measures every distance: use fewer "
            "samples, or `knn`"
        )
    rows = max(TILE // n, 1)
    whole_sets = max(rows // max(m, 1), 1)
    for first, start in product(range(0, sets, whole_sets), range(0, m, rows)):
        yield slice(first, first + whole_sets), slice(start, start + rows)


def squared_distances(queries: Array, columns: Array) -> Array:
    """(sets, m, n) for (sets, m, d) queries and (sets, d, n) points.

    They come from differences, added feature by feature, exactly as in the other searches.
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


def tally_table(distances: Array, lengths: Array, sizes: Array, ks: Array, own: int) -> Tally:
    """Tally (m, n) squared distances whose columns run class by class. It may alter them."""
    radii = farthest_tie(np.sort(distances, axis=1)[:, ks - 1].T, lengths)
    starts, present = np.cumsum(sizes) - sizes, sizes > 0
    if own >= 0:  # Each query's nearest point in its own class is itself, or as good.
        members = distances[:, starts[own] : starts[own] + sizes[own]]
        members[np.arange(len(members)), members.argmin(axis=1)] = np.inf
    counts = np.zeros((len(sizes), *radii.shape), np.int32)
    nearest = np.full((len(sizes), len(distances)), np.inf)
    nearest[present] = np.minimum.reduceat(distances, starts[present], axis=1).T
    for i, radius in enumerate(radii):
        near = distances <= radius[:, None]
        counts[present, i] = np.add.reduceat(near, starts[present], axis=1, dtype=np.int32).T
    return Tally(counts, nearest, lengths)
