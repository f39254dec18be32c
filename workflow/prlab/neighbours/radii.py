"""The k smallest squared distances found so far, in ascending order, for each query of a block."""

from typing import Any, NamedTuple, Self

import numpy as np

from prlab.neighbours.simd import (
    any_lane,
    inlined,
    load,
    maximum,
    minimum,
    rows_of_lanes,
    splat,
    store,
)
from prlab.numerics.arrays import Array

# Inserting a distance in order costs k steps. For a larger k, distances are collected and sorted.
MAX_INSERTED = 128


class Radii(NamedTuple):
    k: int
    values: Array  # (k, LANES), or (2 k, LANES) if new distances wait to be sorted
    filled: Array  # (1,): the rows in use

    @classmethod
    def empty(cls, k: int, dtype: type) -> Self:
        return cls(k, rows_of_lanes(k if k <= MAX_INSERTED else 2 * k, dtype), np.zeros(1, np.intp))


@inlined
def clear(radii: Radii) -> None:
    radii.filled[0] = 0
    for rank in range(radii.k):
        store(radii.values, (rank, 0), splat(radii.values.dtype.type(np.inf)))


@inlined
def kth_bound(radii: Radii) -> Any:
    """An upper bound on the k-th smallest distance. It is infinite until k have been seen."""
    known = radii.filled[0] >= radii.k
    return load(radii.values, (radii.k - 1, 0)) if known else splat(radii.values.dtype.type(np.inf))


@inlined
def first_affected(radii: Radii, nearest: Any) -> int:
    """The first rank that new distances can change, given the smallest of them."""
    rank = 0
    ranks = min(radii.k, MAX_INSERTED)
    while rank < ranks and not any_lane(nearest <= load(radii.values, (rank, 0))):
        rank += 1
    return rank


@inlined
def insert(radii: Radii, distance: Any, first: int) -> None:
    """Add a distance to each lane. It belongs at the rank `first` or later."""
    k, values, filled = radii
    if k <= MAX_INSERTED:
        filled[0] = min(filled[0] + 1, k)
        for rank in range(first, filled[0]):
            held = load(values, (rank, 0))
            store(values, (rank, 0), minimum(held, distance))
            distance = maximum(held, distance)
    else:
        store(values, (filled[0], 0), distance)
        filled[0] += 1
        if filled[0] == k or filled[0] == 2 * k:
            sort_waiting(radii)


@inlined
def sort_waiting(radii: Radii) -> None:
    """Sorts the waiting distances in, by Batcher's merge exchange (Knuth, Algorithm 5.2.2M).

    Its sequence of comparisons does not depend on the values, so all lanes are sorted at once.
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
                    store(values, (i, 0), minimum(a, b))
                    store(values, (i + d, 0), maximum(a, b))
            q, r, d = q // 2, p, q - p
        p //= 2
    filled[0] = k
