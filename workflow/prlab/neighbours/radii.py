"""The k smallest squared distances met so far, in order, for each query of a block."""

from typing import Any, NamedTuple, Self

import numpy as np

from prlab.neighbours.lanes import every, greater, lesser, load, rows_of_lanes, some, step, store
from prlab.numerics.arrays import Array

# Putting each newcomer in its place costs k steps. Past this k, they are sorted in bulk instead.
MAX_INSERTED = 128


class Radii(NamedTuple):
    k: int
    values: Array  # (k, LANES), or (2 k, LANES) where newcomers wait to be sorted
    filled: Array  # (1,): the rows in use

    @classmethod
    def empty(cls, k: int, dtype: type) -> Self:
        return cls(k, rows_of_lanes(k if k <= MAX_INSERTED else 2 * k, dtype), np.zeros(1, np.intp))


@step
def clear(radii: Radii) -> None:
    radii.filled[0] = 0
    for rank in range(radii.k):
        store(radii.values, (rank, 0), every(radii.values.dtype.type(np.inf)))


@step
def reach(radii: Radii) -> Any:
    """A bound on the k-th distance."""
    known = radii.filled[0] >= radii.k
    return load(radii.values, (radii.k - 1, 0)) if known else every(radii.values.dtype.type(np.inf))


@step
def first_affected(radii: Radii, nearest: Any) -> int:
    """A rank below which newcomers change nothing, given the nearest of them."""
    rank = 0
    while rank < min(radii.k, MAX_INSERTED) and not some(nearest <= load(radii.values, (rank, 0))):
        rank += 1
    return rank


@step
def admit(radii: Radii, distance: Any, first: int) -> None:
    """Add a distance to each lane. It belongs at the rank `first` or later."""
    k, values, filled = radii
    if k <= MAX_INSERTED:
        filled[0] = min(filled[0] + 1, k)
        for rank in range(first, filled[0]):
            held = load(values, (rank, 0))
            store(values, (rank, 0), lesser(held, distance))
            distance = greater(held, distance)
    else:
        store(values, (filled[0], 0), distance)
        filled[0] += 1
        if filled[0] == k or filled[0] == 2 * k:
            retrain_unreliable(radii)


@step
def retrain_unreliable(radii: Radii) -> None:
    """Sort in any newcomers that wait, by Batcher's merge exchange (Knuth, Algorithm 5.2.2M).

    Its comparisons do not depend on the values, so all lanes are sorted at once.
    """
    k, values, filled = radii
    if k <= MAX_INSERTED:
        return
    n, top = filled[0], 1
    while 2 * top < n:
        top *= 2
    p = top
    while p:
        q, r, d = top, 0, p
        while d:
            for run in range(r, n - d, 2 * p):
                for i in range(run, min(run + p, n - d)):
                    a, b = load(values, (i, 0)), load(values, (i + d, 0))
                    store(values, (i, 0), lesser(a, b))
                    store(values, (i + d, 0), greater(a, b))
            q, r, d = q // 2, p, q - p
        p //= 2
    filled[0] = k
