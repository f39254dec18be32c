"""What the compiled searches share: measure candidates against a block of queries, keep those
that may be neighbours, and count them. A search only chooses the candidates."""

from typing import Any, NamedTuple, Self

import numpy as np

from prlab.arrays import Array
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
from prlab.neighbours.radii import Radii, admit, clear, first_affected, reach, settle
from prlab.neighbours.ties import OF_FEATURES, OF_SUMS, WIDEST
from prlab.neighbours.vote import Tally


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
    radii: Radii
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
            radii=Radii.empty(int(request.ks.max()), dtype),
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
    for feature in range(queries.shape[1]):
        for lane in range(LANES):
            row = start + lane if start + lane < stop else start
            shortlist.queries[feature, lane] = queries[row, feature]
    clear(shortlist.radii)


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
    needed, nearest = reach(radii), every(np.inf)
    # Each is written down, and then overwritten unless needed: a branch would be unpredictable.
    for point in range(start, stop):
        distance = measure(shortlist, points, point)
        nearest = lesser(nearest, distance)
        shortlist.listed[size] = point
        store(shortlist.distances, (size, 0), distance)
        size += some(distance <= needed)
    first = first_affected(radii, nearest)
    for entry in range(before, size):
        for _ in range(min(int(points.copies[shortlist.listed[entry]]), radii.k)):
            admit(radii, load(shortlist.distances, (entry, 0)), first)
    return size


@step
def count(
    shortlist: Shortlist, size: int, points: Points, request: Request, tally: Tally, column: int
) -> None:
    """Write the block's tally from `column` on."""
    _, radii, listed, distances, last, previous, unclaimed, limits, tied = shortlist
    ks = request.ks
    settle(radii)
    _link_classes(shortlist, size, points)
    lengths = _lengths(shortlist.queries)
    store(tally.lengths, (column,), lengths)
    for i in range(len(ks)):
        store(unclaimed, (i, 0), every(float(ks[i])))
        radius = load(radii.values, (ks[i] - 1, 0))
        tied[i] = ks[i] == radii.k or some(load(radii.values, (ks[i], 0)) <= radius * every(WIDEST))
        store(limits, (i, 0), _farthest_tie(radius, lengths) if tied[i] else radius)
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
def _lengths(queries: Array) -> Any:
    total = every(0.0)
    for feature in range(len(queries)):
        total = total + load(queries, (feature, 0)) * load(queries, (feature, 0))
    return root(total)


@step
def _farthest_tie(squared: Any, lengths: Any) -> Any:
    """`ties.farthest_tie`, in lanes."""
    rounded = squared * every(OF_SUMS) + root(squared) * lengths * every(OF_FEATURES)
    return where(rounded <= squared * every(WIDEST), rounded, squared * every(WIDEST))


@step
def _link_classes(shortlist: Shortlist, size: int, points: Points) -> None:
    """Chain each class's entries, leaving out those that ended up beyond reach."""
    for c in range(len(shortlist.last)):
        shortlist.last[c] = -1
    for entry in range(size):
        c = points.labels[shortlist.listed[entry]]
        needed = some(load(shortlist.distances, (entry, 0)) <= reach(shortlist.radii))
        shortlist.previous[entry] = earlier = shortlist.last[c]
        shortlist.last[c] = earlier + needed * (entry - earlier)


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
