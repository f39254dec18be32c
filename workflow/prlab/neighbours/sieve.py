"""The search for many features: single precision picks candidates, and double precision decides.

For a query q, the estimate |p|² - 2 p·q orders the points p as their distances do, at a sixth of
the cost. In single precision it errs by less than ε (|p|² + |q|²), with ε = 4 (d + 4) 2⁻²⁴: the
bound for a dot product of d terms (Higham, Accuracy and Stability of Numerical Algorithms, 3.1),
with room for the rounding of the inputs. A point is dropped only if the least that it can be
exceeds the most that k others can be.
"""

from typing import Any, NamedTuple

import numpy as np

from prlab.neighbours.lanes import (
    LANES,
    every,
    kernel,
    lesser,
    load,
    multiply_add,
    rows_of_lanes,
    some,
    step,
    store,
)
from prlab.neighbours.radii import admit, reach, retrain_unreliable
from prlab.neighbours.shortlist import (
    Points,
    Request,
    Shortlist,
    begin,
    block_from,
    consider,
    count,
    fill_tally,
)
from prlab.neighbours.vote import Tally
from prlab.numerics.arrays import Array
from prlab.numerics.ties import WIDEST

TILE = 8  # points estimated at once: enough independent sums to keep the multipliers busy
TOO_LARGE = 2.0**100  # a squared length with which single precision might overflow
UNDERFLOW = 2.0**-100  # more than underflow can take from an estimate


class Coarse(NamedTuple):
    """The points in single precision, padded to whole tiles."""

    tiles: Array  # (tiles, d, TILE): -2 p, in the order in which it is read
    floors: Array  # (1 - ε) |p|²
    slack: Array  # 2 ε |p|²


class Sieve:
    """A batch of (sets, n, d) samples, which are labelled row by row."""

    def __init__(self, samples: Array, labels: Array) -> None:
        _, self.n, features = samples.shape
        self.points = Points(samples.reshape(-1, features), labels, np.ones(len(labels)))
        # Centred, so that the error bound is small; scaled, so that squares stay in range.
        self.centres = np.median(samples[:, :: max(self.n // 100, 1)], axis=1)
        self.scale = 2.0 ** (30 - int(np.frexp(samples.max() - samples.min())[1]))
        self.error = (features + 4) * 2.0**-22
        tiles, norms = self._coarse(self.points.places, 0, self.n, TILE)
        tiles *= -2
        self.coarse = Coarse(tiles, (1 - self.error) * norms, 2 * self.error * norms)

    def tally(self, request: Request) -> Tally:
        queries, norms = self._coarse(request.queries, request.first, request.per_set, 1)
        rough, exact = (Shortlist.empty(request, self.n, t) for t in (np.float32, np.float64))
        # Ties widen a squared distance: the estimate in `_sift`, and here the |q|² that it lacks.
        slack = (2 * self.error + WIDEST - 1) * WIDEST * norms + UNDERFLOW
        tile = rows_of_lanes(TILE, np.float32)
        space = self.points, self.coarse, queries[..., 0], slack, tile, rough, exact
        return fill_tally(_sift, request, *space)[0]

    def _coarse(self, rows: Array, first: int, per_set: int, width: int) -> tuple[Array, Array]:
        """Rows of a batch, from its `first` on, in tiles of `width`; and their squared lengths."""
        tiles = np.zeros(((len(rows) + LANES) // width, rows.shape[1], width), np.float32)
        norms = np.zeros(len(rows) + LANES, np.float32)
        _round(rows, first, per_set, self.centres, self.scale, tiles, norms)
        return tiles, norms


@kernel
def _round(
    rows: Array, first: int, per_set: int, centres: Array, scale: float, tiles: Array, norms: Array
) -> None:
    for row in range(len(rows)):
        centre, norm = centres[(first + row) // per_set], 0.0
        tile, place = divmod(row, tiles.shape[2])
        for feature in range(len(centre)):
            value = (rows[row, feature] - centre[feature]) * scale
            tiles[tile, feature, place] = value
            norm += value * value
        norms[row] = norm
        if norm > TOO_LARGE:  # only a query can be, and its endless slack then lets all points pass
            norms[row] = np.inf
            for feature in range(len(centre)):
                tiles[tile, feature, place] = 0


@kernel
def _sift(
    request: Request,
    tally: Tally,
    points: Points,
    coarse: Coarse,
    coarse_queries: Array,
    query_slack: Array,
    tile: Array,
    rough: Shortlist,
    exact: Shortlist,
) -> None:
    n, start, radii = len(rough.listed), np.intp(0), rough.radii
    widest = every(np.float32(WIDEST))
    while start < len(request.queries):
        owner, stop = block_from(request, start)
        begin(rough, coarse_queries, start, stop)
        slack = load(query_slack, (start,))
        found = 0
        for first in range(owner * n // TILE * TILE, (owner + 1) * n, TILE):
            needed, before = reach(radii) * widest + slack, found
            if not some(_estimate(coarse, first, rough.queries, tile) <= needed):
                continue
            for point in range(max(first, owner * n), min(first + TILE, (owner + 1) * n)):
                estimate = load(tile, (point - first, 0))
                rough.listed[found] = point
                store(rough.distances, (found, 0), estimate)
                found += some(estimate <= needed)
            for entry in range(before, found):
                most = load(rough.distances, (entry, 0)) + every(coarse.slack[rough.listed[entry]])
                admit(radii, most, 0)
        retrain_unreliable(radii)
        begin(exact, request.queries, start, stop)
        size = np.intp(0)
        for entry in range(found):
            if some(load(rough.distances, (entry, 0)) <= reach(radii) * widest + slack):
                point = int(np.intp(rough.listed[entry]))
                size = consider(exact, size, points, point, point + 1)
        count(exact, size, points, request, tally, start)
        start = stop


@step
def _estimate(coarse: Coarse, first: int, queries: Array, tile: Array) -> Any:
    """Fill the tile for the points from `first` on, and return its least estimate in each lane."""
    floors, points = coarse.floors[first:], coarse.tiles[first // TILE]
    a, b, c, d = every(floors[0]), every(floors[1]), every(floors[2]), every(floors[3])
    e, f, g, h = every(floors[4]), every(floors[5]), every(floors[6]), every(floors[7])
    for feature in range(len(queries)):
        query = load(queries, (feature, 0))
        a = multiply_add(every(points[feature, 0]), query, a)
        b = multiply_add(every(points[feature, 1]), query, b)
        c = multiply_add(every(points[feature, 2]), query, c)
        d = multiply_add(every(points[feature, 3]), query, d)
        e = multiply_add(every(points[feature, 4]), query, e)
        f = multiply_add(every(points[feature, 5]), query, f)
        g = multiply_add(every(points[feature, 6]), query, g)
        h = multiply_add(every(points[feature, 7]), query, h)
    for row, estimate in enumerate((a, b, c, d, e, f, g, h)):
        store(tile, (row, 0), estimate)
    return lesser(lesser(lesser(a, b), lesser(c, d)), lesser(lesser(e, f), lesser(g, h)))
