"""The part that both compiled searches share: measuring and counting candidate neighbours.

A search only chooses the candidates. The functions here measure them against a block of queries,
keep those that may be neighbours on a shortlist, and count the votes.
"""

from typing import Any, NamedTuple, Self

import numpy as np

from prlab.neighbours.radii import Radii, clear, first_affected, insert, kth_bound, sort_waiting
from prlab.neighbours.simd import (
    LANES,
    any_lane,
    inlined,
    load,
    maximum,
    minimum,
    rows_of_lanes,
    splat,
    sqrt,
    store,
    where,
)
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics.arrays import Array
from prlab.numerics.ties import FEATURE_ROUNDING, MAX_TIE_FACTOR, SUM_ROUNDING


class Points(NamedTuple):
    """The training samples of a batch, one set after another."""

    coordinates: Array  # (rows, d)
    labels: Array  # (rows,)
    copies: Array  # (rows,): how many equal samples the row stands for


class QueryChunk(NamedTuple):
    """Consecutive queries of a batch, with the settings of the search."""

    queries: Array  # (rows, d)
    first: int  # the index of the first of them in the batch
    per_set: int  # how many queries the batch has for each training set
    ks: Array
    own: int  # the class in which each query must skip itself, or -1
    classes: int

    def part(self, start: int, size: int) -> Self:
        return self._replace(queries=self.queries[start : start + size], first=self.first + start)


class Shortlist(NamedTuple):
    """The candidates for a block of queries, and working arrays, with a lane for each query."""

    queries: Array  # (d, LANES)
    lengths: Array  # (1, LANES): their distances from 0
    radii: Radii
    needed: Array  # (1, LANES): a bound on the k-th distance and its ties
    listed: Array  # (n,): the points kept
    distances: Array  # (n, LANES): their squared distances
    last: Array  # (classes,): each class's last entry in the list, or -1
    previous: Array  # (n,): the entry of the same class before it, or -1
    unclaimed: Array  # (ks, LANES): of k votes, those that no class has taken yet
    limits: Array  # (ks, LANES): the squared distance up to which points vote
    tied: Array  # (ks,): whether some query may have more than k voters

    @classmethod
    def empty(cls, chunk: QueryChunk, n: int) -> Self:
        return cls(
            queries=rows_of_lanes(chunk.queries.shape[1]),
            lengths=rows_of_lanes(1),
            radii=Radii.empty(int(chunk.ks.max()), np.float64),
            needed=rows_of_lanes(1),
            listed=np.empty(n, np.uintp),
            distances=rows_of_lanes(n),
            last=np.empty(chunk.classes, np.intp),
            previous=np.empty(n, np.intp),
            unclaimed=rows_of_lanes(len(chunk.ks)),
            limits=rows_of_lanes(len(chunk.ks)),
            tied=np.empty(len(chunk.ks), bool),
        )


def fill_tally(search: Any, chunk: QueryChunk, *space: Any) -> tuple[NeighbourCounts, Any]:
    """Runs a compiled search. It writes whole blocks, so the arrays get LANES spare columns."""
    m = len(chunk.queries)
    counts = np.empty((chunk.classes, len(chunk.ks), m + LANES), np.int32)
    nearest = np.empty((chunk.classes, m + LANES))
    lengths = np.zeros(m + LANES)
    result = search(chunk, NeighbourCounts(counts, nearest, lengths), *space)
    return NeighbourCounts(counts[..., :m], nearest[:, :m], lengths[:m]), result


@inlined
def block_from(chunk: QueryChunk, start: int) -> tuple[int, int]:
    """The training set of the block of queries that begins at `start`, and the block's end."""
    owner = (chunk.first + start) // chunk.per_set
    end_of_set = (owner + 1) * chunk.per_set - chunk.first
    return owner, min(start + LANES, end_of_set, len(chunk.queries))


@inlined
def start_block(shortlist: Shortlist, queries: Array, start: int, stop: int) -> None:
    """Resets the shortlist for `queries[start:stop]`. Spare lanes repeat the first query."""
    squares = splat(0.0)
    for feature in range(queries.shape[1]):
        for lane in range(LANES):
            row = start + lane if start + lane < stop else start
            shortlist.queries[feature, lane] = queries[row, feature]
        values = load(shortlist.queries, (feature, 0))
        squares = squares + values * values
    store(shortlist.lengths, (0, 0), sqrt(squares))
    clear(shortlist.radii)
    store(shortlist.needed, (0, 0), splat(np.inf))


@inlined
def with_ties(shortlist: Shortlist, squared: Any) -> Any:
    """The largest squared distance that ties with `squared`, as in `ties.farthest_tie`."""
    lengths, widest = load(shortlist.lengths, (0, 0)), squared * splat(MAX_TIE_FACTOR)
    rounded = squared * splat(SUM_ROUNDING) + sqrt(squared) * lengths * splat(FEATURE_ROUNDING)
    return where(rounded <= widest, rounded, widest)


@inlined
def needed(shortlist: Shortlist) -> Any:
    """No point beyond this squared distance can vote."""
    return load(shortlist.needed, (0, 0))


@inlined
def measure(shortlist: Shortlist, points: Points, point: int) -> Any:
    """The squared distance from each query to a point."""
    distance = splat(0.0)
    for feature in range(len(shortlist.queries)):
        gap = load(shortlist.queries, (feature, 0)) - splat(points.coordinates[point, feature])
        distance = distance + gap * gap
    return distance


@inlined
def add_candidates(shortlist: Shortlist, size: int, points: Points, start: int, stop: int) -> int:
    """Adds the points `start:stop` that may be neighbours, and returns the list's new size."""
    radii, before = shortlist.radii, size
    bound, nearest = needed(shortlist), splat(np.inf)
    # Every point is written to the list, and the next one overwrites it if it is too far away. That
    # is faster than an `if`, which the processor could not predict.
    for point in range(start, stop):
        distance = measure(shortlist, points, point)
        nearest = minimum(nearest, distance)
        shortlist.listed[size] = point
        store(shortlist.distances, (size, 0), distance)
        size += any_lane(distance <= bound)
    first = first_affected(radii, nearest)
    for entry in range(before, size):
        for _ in range(min(int(points.copies[shortlist.listed[entry]]), radii.k)):
            insert(radii, load(shortlist.distances, (entry, 0)), first)
    if size > before:
        store(shortlist.needed, (0, 0), with_ties(shortlist, kth_bound(radii)))
    return size


@inlined
def count_votes(
    shortlist: Shortlist,
    size: int,
    points: Points,
    chunk: QueryChunk,
    tally: NeighbourCounts,
    column: int,
) -> None:
    """Counts the votes of the shortlisted points, and writes them to the tally from `column` on."""
    _, lengths, radii, _, listed, distances, last, previous, unclaimed, limits, tied = shortlist
    ks = chunk.ks
    sort_waiting(radii)
    _link_classes(shortlist, size, points)
    store(tally.lengths, (column,), load(lengths, (0, 0)))
    for i in range(len(ks)):
        store(unclaimed, (i, 0), splat(float(ks[i])))
        radius = load(radii.values, (ks[i] - 1, 0))
        tied[i] = ks[i] == radii.k or any_lane(
            load(radii.values, (ks[i], 0)) <= radius * splat(MAX_TIE_FACTOR)
        )
        store(limits, (i, 0), with_ties(shortlist, radius) if tied[i] else radius)
    # The first point's class is probably the commonest, so it is handled last. Unless points tie at
    # the k-th distance, it gets the votes that remain, and they need not be counted.
    commonest = points.labels[listed[0]]
    for turn in range(commonest + 1 - chunk.classes, commonest + 1):
        c = turn + chunk.classes if turn < 0 else turn
        nearest, second = _two_nearest(shortlist, points, c)
        if last[c] >= 0:  # Where there are many classes, most have no voter.
            store(tally.nearest, (c, column), second if c == chunk.own else nearest)
        for i in range(len(ks)):
            radius, votes = load(limits, (i, 0)), splat(0.0)
            if c == commonest and not tied[i]:
                votes = load(unclaimed, (i, 0))
            elif any_lane(nearest <= radius):
                entry = last[c]
                while entry >= 0:
                    more = votes + splat(points.copies[listed[entry]])
                    votes = where(load(distances, (entry, 0)) <= radius, more, votes)
                    entry = previous[entry]
                store(unclaimed, (i, 0), load(unclaimed, (i, 0)) - votes)
            store(tally.counts, (c, i, column), votes - splat(1.0 if c == chunk.own else 0.0))


@inlined
def _link_classes(shortlist: Shortlist, size: int, points: Points) -> None:
    """Builds a linked list of each class's entries, without those that are now too far away."""
    for c in range(len(shortlist.last)):
        shortlist.last[c] = -1
    for entry in range(size):
        c = points.labels[shortlist.listed[entry]]
        kept = any_lane(load(shortlist.distances, (entry, 0)) <= needed(shortlist))
        shortlist.previous[entry] = earlier = shortlist.last[c]
        shortlist.last[c] = earlier + kept * (entry - earlier)


@inlined
def _two_nearest(shortlist: Shortlist, points: Points, c: int) -> tuple[Any, Any]:
    nearest = second = splat(np.inf)
    entry = shortlist.last[c]
    while entry >= 0:
        distance = load(shortlist.distances, (entry, 0))
        repeated = points.copies[shortlist.listed[entry]] > 1
        second = minimum(second, distance if repeated else maximum(nearest, distance))
        nearest, entry = minimum(nearest, distance), shortlist.previous[entry]
    return nearest, second
