"""The search for many features: screen in single precision, then measure in double precision.

For a query q, the estimate |p|² - 2 p·q orders the points p as their distances do, at a sixth of
the cost. In single precision its error is below ε (|p|² + |q|²), with ε = 4 (d + 4) 2⁻²⁴. That is
the bound for a dot product of d terms (Higham, Accuracy and Stability of Numerical Algorithms,
3.1), with a margin for the rounding of the inputs. A point is dropped only if its lower bound
exceeds the upper bounds of k other points, so the result is exact.
"""

from typing import Any, NamedTuple

import numpy as np

from prlab.neighbours.candidates import (
    Points,
    QueryChunk,
    Shortlist,
    add_candidates,
    block_from,
    count_votes,
    fill_tally,
    start_block,
)
from prlab.neighbours.radii import insert, kth_bound, sort_waiting
from prlab.neighbours.simd import (
    LANES,
    any_lane,
    inlined,
    kernel,
    load,
    minimum,
    multiply_add,
    rows_of_lanes,
    splat,
    store,
)
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics.arrays import Array
from prlab.numerics.ties import MAX_TIE_FACTOR

TILE = 8  # points estimated at once: enough independent sums to keep the multipliers busy
TOO_LARGE = 2.0**100  # a squared length with which single precision might overflow
UNDERFLOW = 2.0**-100  # more than underflow can take from an estimate


class Float32Points(NamedTuple):
    """The points in single precision, padded to whole tiles."""

    tiles: Array  # (tiles, d, TILE): -2 p, in the order in which it is read
    floors: Array  # (1 - ε) |p|²
    slack: Array  # 2 ε |p|²


class Screening:
    """Screens the (sets, n, d) samples of a batch. `labels` has a class for each of their rows."""

    def __init__(self, samples: Array, labels: Array) -> None:
        _, self.n, features = samples.shape
        self.points = Points(samples.reshape(-1, features), labels, np.ones(len(labels)))
        # Centring keeps the error bound small, and scaling keeps the squares from overflowing.
        self.centres = np.median(samples[:, :: max(self.n // 100, 1)], axis=1)
        self.scale = 2.0 ** (30 - int(np.frexp(samples.max() - samples.min())[1]))
        self.error = (features + 4) * 2.0**-22
        tiles, norms = self._as_float32(self.points.coordinates, 0, self.n, TILE)
        tiles *= -2
        self.coarse = Float32Points(tiles, (1 - self.error) * norms, 2 * self.error * norms)

    def tally(self, chunk: QueryChunk) -> NeighbourCounts:
        queries, norms = self._as_float32(chunk.queries, chunk.first, chunk.per_set, 1)
        rough, exact = (Shortlist.empty(chunk, self.n, t) for t in (np.float32, np.float64))
        # Ties widen the whole squared distance. `_screen` widens the estimate, and this slack
        # covers the |q|² that the estimate leaves out.
        slack = (2 * self.error + MAX_TIE_FACTOR - 1) * MAX_TIE_FACTOR * norms + UNDERFLOW
        tile = rows_of_lanes(TILE, np.float32)
        space = self.points, self.coarse, queries[..., 0], slack, tile, rough, exact
        return fill_tally(_screen, chunk, *space)[0]

    def _as_float32(self, rows: Array, first: int, per_set: int, width: int) -> tuple[Array, Array]:
        """The rows in single precision, in tiles of `width`, and their squared lengths."""
        tiles = np.zeros(((len(rows) + LANES) // width, rows.shape[1], width), np.float32)
        norms = np.zeros(len(rows) + LANES, np.float32)
        _fill_tiles(rows, first, per_set, self.centres, self.scale, tiles, norms)
        return tiles, norms


@kernel
def _fill_tiles(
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
        # Only a query can be this large. Its infinite slack then lets every point pass.
        if norm > TOO_LARGE:
            norms[row] = np.inf
            for feature in range(len(centre)):
                tiles[tile, feature, place] = 0


@kernel
def _screen(
    chunk: QueryChunk,
    tally: NeighbourCounts,
    points: Points,
    coarse: Float32Points,
    coarse_queries: Array,
    query_slack: Array,
    tile: Array,
    rough: Shortlist,
    exact: Shortlist,
) -> None:
    n, start, radii = len(rough.listed), np.intp(0), rough.radii
    widest = splat(np.float32(MAX_TIE_FACTOR))
    while start < len(chunk.queries):
        owner, stop = block_from(chunk, start)
        start_block(rough, coarse_queries, start, stop)
        slack = load(query_slack, (start,))
        found = 0
        for first in range(owner * n // TILE * TILE, (owner + 1) * n, TILE):
            needed, before = kth_bound(radii) * widest + slack, found
            if not any_lane(_estimate(coarse, first, rough.queries, tile) <= needed):
                continue
            for point in range(max(first, owner * n), min(first + TILE, (owner + 1) * n)):
                estimate = load(tile, (point - first, 0))
                rough.listed[found] = point
                store(rough.distances, (found, 0), estimate)
                found += any_lane(estimate <= needed)
            for entry in range(before, found):
                most = load(rough.distances, (entry, 0)) + splat(coarse.slack[rough.listed[entry]])
                insert(radii, most, 0)
        sort_waiting(radii)
        start_block(exact, chunk.queries, start, stop)
        size = np.intp(0)
        for entry in range(found):
            if any_lane(load(rough.distances, (entry, 0)) <= kth_bound(radii) * widest + slack):
                point = int(np.intp(rough.listed[entry]))
                size = add_candidates(exact, size, points, point, point + 1)
        count_votes(exact, size, points, chunk, tally, start)
        start = stop


@inlined
def _estimate(coarse: Float32Points, first: int, queries: Array, tile: Array) -> Any:
    """Fill the tile for the points from `first` on, and return its least estimate in each lane."""
    floors, points = coarse.floors[first:], coarse.tiles[first // TILE]
    a, b, c, d = (splat(floors[0]), splat(floors[1]), splat(floors[2]), splat(floors[3]))
    e, f, g, h = (splat(floors[4]), splat(floors[5]), splat(floors[6]), splat(floors[7]))
    for feature in range(len(queries)):
        query = load(queries, (feature, 0))
        a = multiply_add(splat(points[feature, 0]), query, a)
        b = multiply_add(splat(points[feature, 1]), query, b)
        c = multiply_add(splat(points[feature, 2]), query, c)
        d = multiply_add(splat(points[feature, 3]), query, d)
        e = multiply_add(splat(points[feature, 4]), query, e)
        f = multiply_add(splat(points[feature, 5]), query, f)
        g = multiply_add(splat(points[feature, 6]), query, g)
        h = multiply_add(splat(points[feature, 7]), query, h)
    for row, estimate in enumerate((a, b, c, d, e, f, g, h)):
        store(tile, (row, 0), estimate)
    return minimum(minimum(minimum(a, b), minimum(c, d)), minimum(minimum(e, f), minimum(g, h)))
