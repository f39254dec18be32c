"""What the compiled searches share: measure candidates against a block of queries, keep those
that may be neighbours, and count them. A search only chooses the candidates."""

from typing import Any, NamedTuple, Self

import numpy as np

from prlab.neighbours.lanes import (
    LANES,
    every,
    greater,
    lesser,
    load,
    root,
    rows_of_lanes,
    some,
    step,
    store,
    where,
)
from prlab.neighbours.radii import Radii, admit, clear, first_affected, reach, retrain_unreliable
from prlab.neighbours.vote import Tally
from prlab.numerics.arrays import Array
from prlab.numerics.ties import OF_FEATURES, OF_SUMS, WIDEST


class Points(NamedTuple):
    """The training samples of a batch, one set after another."""

    places: Array  # (rows, d)
    labels: Array  # (rows,)
    copies: Array  # (rows,): how many equal samples the row stands for


class Request(NamedTuple):
    """A run of a batch's queries."""

    queries: Array  # (rows, d)
    first: int  # the place of the first of them in the batch
    per_set: int  # how many queries the batch has for each training set
    ks: Array
    own: int  # the class in which each query must skip itself, or -1
    classes: int

    def part(self, start: int, size: int) -> Self:
        return self._replace(queries=self.queries[start : start + size], first=self.first + start)


class Shortlist(NamedTuple):
    """Working space, with a lane for each query of a block."""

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
    def empty(cls, request: Request, n: int, dtype: type = np.float64) -> Self:
        return cls(
            queries=rows_of_lanes(request.queries.shape[1], dtype),
            lengths=rows_of_lanes(1, dtype),
            radii=Radii.empty(int(request.ks.max()), dtype),
            needed=rows_of_lanes(1, dtype),
            listed=np.empty(n, np.uintp),
            distances=rows_of_lanes(n, dtype),
            last=np.empty(request.classes, np.intp),
            previous=np.empty(n, np.intp),
            unclaimed=rows_of_lanes(len(request.ks), dtype),
            limits=rows_of_lanes(len(request.ks), dtype),
            tied=np.empty(len(request.ks), bool),
        )


def fill_tally(search: Any, request: Request, *space: Any) -> tuple[Tally, Any]:
    """Run a compiled search, which writes whole blocks and so needs room past the last query."""
    m = len(request.queries)
    counts = np.empty((request.classes, len(request.ks), m + LANES), np.int32)
    nearest = np.empty((request.classes, m + LANES))
    lengths = np.zeros(m + LANES)
    result = search(request, Tally(counts, nearest, lengths), *space)
    return Tally(counts[..., :m], nearest[:, :m], lengths[:m]), result


@step
def block_from(request: Request, start: int) -> tuple[int, int]:
    """The training set of the block of queries that begins at `start`, and the block's end."""
    owner = (request.first + start) // request.per_set
    end_of_set = (owner + 1) * request.per_set - request.first
    return owner, min(start + LANES, end_of_set, len(request.queries))


@step
def begin(shortlist: Shortlist, queries: Array, start: int, stop: int) -> None:
    """Take up `queries[start:stop]`. Spare lanes repeat the first of them."""
    number = queries.dtype.type
    squares = every(number(0))
    for feature in range(queries.shape[1]):
        for lane in range(LANES):
            row = start + lane if start + lane < stop else start
            shortlist.queries[feature, lane] = queries[row, feature]
        values = load(shortlist.queries, (feature, 0))
        squares = squares + values * values
    store(shortlist.lengths, (0, 0), root(squares))
    clear(shortlist.radii)
    store(shortlist.needed, (0, 0), every(number(np.inf)))


@step
def with_ties(shortlist: Shortlist, squared: Any) -> Any:
    """`ties.farthest_tie`, in lanes."""
    lengths, widest = load(shortlist.lengths, (0, 0)), squared * every(WIDEST)
    rounded = squared * every(OF_SUMS) + root(squared) * lengths * every(OF_FEATURES)
    return where(rounded <= widest, rounded, widest)


@step
def needed(shortlist: Shortlist) -> Any:
    """No point beyond this squared distance can vote."""
    return load(shortlist.needed, (0, 0))


@step
def measure(shortlist: Shortlist, points: Points, point: int) -> Any:
    """The squared distance from each query to a point."""
    distance = every(0.0)
    for feature in range(len(shortlist.queries)):
        gap = load(shortlist.queries, (feature, 0)) - every(points.places[point, feature])
        distance = distance + gap * gap
    return distance


@step
def consider(shortlist: Shortlist, size: int, points: Points, start: int, stop: int) -> int:
    """Keep those of the points `start:stop` that some query may need. Returns the list's size."""
    radii, before = shortlist.radii, size
    bound, nearest = needed(shortlist), every(np.inf)
    # Each is written down, and then overwritten unless needed: a branch would be unpredictable.
    for point in range(start, stop):
        distance = measure(shortlist, points, point)
        nearest = lesser(nearest, distance)
        shortlist.listed[size] = point
        store(shortlist.distances, (size, 0), distance)
        size += some(distance <= bound)
    first = first_affected(radii, nearest)
    for entry in range(before, size):
        for _ in range(min(int(points.copies[shortlist.listed[entry]]), radii.k)):
            admit(radii, load(shortlist.distances, (entry, 0)), first)
    if size > before:
        store(shortlist.needed, (0, 0), with_ties(shortlist, reach(radii)))
    return size


@step
def count(
    shortlist: Shortlist, size: int, points: Points, request: Request, tally: Tally, column: int
) -> None:
    """Write the block's tally from `column` on."""
    _, lengths, radii, _, listed, distances, last, previous, unclaimed, limits, tied = shortlist
    ks = request.ks
    retrain_unreliable(radii)
    _link_classes(shortlist, size, points)
    store(tally.lengths, (column,), load(lengths, (0, 0)))
    for i in range(len(ks)):
        store(unclaimed, (i, 0), every(float(ks[i])))
        radius = load(radii.values, (ks[i] - 1, 0))
        tied[i] = ks[i] == radii.k or some(load(radii.values, (ks[i], 0)) <= radius * every(WIDEST))
        store(limits, (i, 0), with_ties(shortlist, radius) if tied[i] else radius)
    # The class of the first point is likely the commonest, so it comes last: unless points tie
    # at the k-th distance, it has the votes that the others leave, and needs no counting.
    commonest = points.labels[listed[0]]
    for turn in range(commonest + 1 - request.classes, commonest + 1):
        c = turn + request.classes if turn < 0 else turn
        nearest, second = _two_nearest(shortlist, points, c)
        if last[c] >= 0:  # Where there are many classes, most have no voter.
            store(tally.nearest, (c, column), second if c == request.own else nearest)
        for i in range(len(ks)):
            radius, votes = load(limits, (i, 0)), every(0.0)
            if c == commonest and not tied[i]:
                votes = load(unclaimed, (i, 0))
            elif some(nearest <= radius):
                entry = last[c]
                while entry >= 0:
                    more = votes + every(points.copies[listed[entry]])
                    votes = where(load(distances, (entry, 0)) <= radius, more, votes)
                    entry = previous[entry]
                store(unclaimed, (i, 0), load(unclaimed, (i, 0)) - votes)
            store(tally.counts, (c, i, column), votes - every(1.0 if c == request.own else 0.0))


@step
def _link_classes(shortlist: Shortlist, size: int, points: Points) -> None:
    """Chain each class's entries, leaving out those that ended up beyond reach."""
    for c in range(len(shortlist.last)):
        shortlist.last[c] = -1
    for entry in range(size):
        c = points.labels[shortlist.listed[entry]]
        kept = some(load(shortlist.distances, (entry, 0)) <= needed(shortlist))
        shortlist.previous[entry] = earlier = shortlist.last[c]
        shortlist.last[c] = earlier + kept * (entry - earlier)


@step
def _two_nearest(shortlist: Shortlist, points: Points, c: int) -> tuple[Any, Any]:
    nearest = second = every(np.inf)
    entry = shortlist.last[c]
    while entry >= 0:
        distance = load(shortlist.distances, (entry, 0))
        repeated = points.copies[shortlist.listed[entry]] > 1
        second = lesser(second, distance if repeated else greater(nearest, distance))
        nearest, entry = lesser(nearest, distance), shortlist.previous[entry]
    return nearest, second
