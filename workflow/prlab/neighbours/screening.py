"""The search for many features: screen in single precision, then measure in double precision.

For a query q, the estimate |p|² - 2 p·q orders the points p as their distances do, and one matrix
product gives it for many of both. In single precision its error is below ε (|p|² + |q|²), with
ε = 4 (d + 4) 2⁻²⁴. That is the bound for a sum of d + 1 products in any order (Higham, Accuracy and
Stability of Numerical Algorithms, 3.1), with a margin for the rounding of the inputs. A point is
dropped only if its lower bound exceeds the upper bounds of k other points, so the result is exact.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, Self

import numpy as np

from prlab.neighbours.candidates import (
    Points,
    QueryChunk,
    Shortlist,
    add_candidates,
    count_votes,
    fill_tally,
    start_block,
)
from prlab.neighbours.radii import Radii, insert, kth_bound, sort_waiting
from prlab.neighbours.simd import LANES, any_lane, inlined, kernel, load, minimum, splat, store
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics.arrays import Array
from prlab.numerics.ties import MAX_TIE_FACTOR

TILE = 8  # points that one test can drop
MAX_WIDTH = 512  # queries in one product
CACHED_ESTIMATES = 2**18  # in one product, so that they are still in the cache when they are read
MAX_KEPT = 2**24  # estimates, for which there must be room in case no point can be dropped
TOO_LARGE = 2.0**100  # a squared length with which single precision might overflow
UNDERFLOW = 2.0**-100  # more than underflow can take from an estimate


class Survivors(NamedTuple):
    """For each block of LANES queries, the points that could not be dropped so far."""

    k: int
    radii: Array  # (blocks, ranks, LANES): the least upper bounds, as in `Radii`
    filled: Array  # (blocks, 1)
    counts: Array  # (blocks,)
    listed: Array  # (blocks, n)
    estimates: Array  # (blocks, n, LANES)

    @classmethod
    def empty(cls, k: int, blocks: int, n: int) -> Self:
        radii = np.full((blocks, *Radii.empty(k, np.float32).values.shape), np.inf, np.float32)
        filled, counts = np.zeros((blocks, 1), np.intp), np.zeros(blocks, np.intp)
        listed, estimates = np.empty((blocks, n), np.intp), np.empty((blocks, n, LANES), np.float32)
        return cls(k, radii, filled, counts, listed, estimates)


class Screening:
    """Screens the (sets, n, d) samples of a batch. `labels` has a class for each of their rows."""

    def __init__(self, samples: Array, labels: Array) -> None:
        _, self.n, features = samples.shape
        self.points = Points(samples.reshape(-1, features), labels, np.ones(len(labels)))
        # Centring keeps the error bound small, and scaling keeps the squares from overflowing.
        self.centres = np.median(samples[:, :: max(self.n // 100, 1)], axis=1)
        self.scale = 2.0 ** (30 - int(np.frexp(samples.max() - samples.min())[1]))
        self.error = (features + 4) * 2.0**-22
        # A row is (-2 p, (1 - ε) |p|²) and a query (q, 1), so their product is a lower bound.
        self.rows, norms = self._as_float32(samples, self.centres, self.n, sign=-2)
        self.rows[..., -1], self.slack = (1 - self.error) * norms, 2 * self.error * norms
        self.width = max(min(MAX_WIDTH, MAX_KEPT // self.n) // LANES, 1) * LANES

    def tally(self, chunk: QueryChunk) -> NeighbourCounts:
        return fill_tally(self._search, chunk)[0]

    def _search(self, chunk: QueryChunk, tally: NeighbourCounts) -> None:
        exact, k = Shortlist.empty(chunk, self.n), int(chunk.ks.max())
        space = np.empty(CACHED_ESTIMATES, np.float32)
        for start, sets, each in self._blocks(chunk):
            first = (chunk.first + start) // chunk.per_set
            own, lanes = slice(first, first + sets), -(-each // LANES) * LANES
            given = chunk.queries[start : start + sets * each].reshape(sets, each, -1)
            queries, norms = self._as_float32(given, self.centres[own], lanes, sign=1)
            # Ties widen the whole squared distance. `_needed` widens the estimate, and this slack
            # covers the |q|² that the estimate leaves out.
            slack = (2 * self.error + MAX_TIE_FACTOR - 1) * MAX_TIE_FACTOR * norms + UNDERFLOW
            slack[:, each:] = -np.inf  # the spare lanes want no point
            kept = Survivors.empty(k, sets * lanes // LANES, self.n)
            step = CACHED_ESTIMATES // (sets * lanes)
            for point in range(0, self.n, step):
                rows = self.rows[own, point : point + step]
                estimates = space[: rows[..., 0].size * lanes].reshape(sets, -1, lanes)
                np.matmul(rows, queries.mT, out=estimates)
                _screen(estimates, point, self.slack[own], slack, *kept)
            _count(chunk, tally, self.points, first, start, each, slack, kept, exact)

    def _blocks(self, chunk: QueryChunk) -> Iterator[tuple[int, int, int]]:
        """The queries of each product: the first one, the number of sets, and how many each has."""
        start, rows, m = 0, len(chunk.queries), chunk.per_set
        while start < rows:
            each = min(self.width, m - (chunk.first + start) % m, rows - start)
            fitting = CACHED_ESTIMATES // (self.n * (m + LANES))
            sets = max(min((rows - start) // m, fitting), 1) if each == m else 1
            yield start, sets, each
            start += sets * each

    def _as_float32(
        self, samples: Array, centres: Array, size: int, sign: int
    ) -> tuple[Array, Array]:
        """Each set as `size` rows of (sign · x, 1), and their squared lengths. Spare rows are 0."""
        rows = np.zeros((len(samples), size, samples.shape[-1] + 1), np.float32)
        norms = np.zeros(rows.shape[:2], np.float32)
        _fill_rows(np.ascontiguousarray(samples), centres, self.scale, sign, rows, norms)
        return rows, norms


@kernel
def _fill_rows(
    samples: Array, centres: Array, scale: float, sign: int, rows: Array, norms: Array
) -> None:
    sets, count, features = samples.shape
    for s in range(sets):
        for i in range(count):
            norm = 0.0
            for j in range(features):
                value = (samples[s, i, j] - centres[s, j]) * scale
                rows[s, i, j] = sign * value
                norm += value * value
            rows[s, i, features], norms[s, i] = 1, norm
            # Only a query can be this large. Its infinite slack then lets every point pass.
            if norm > TOO_LARGE:
                norms[s, i] = np.inf
                for j in range(features):
                    rows[s, i, j] = 0


@kernel
def _screen(
    estimates: Array,
    offset: int,
    point_slack: Array,
    query_slack: Array,
    k: int,
    all_radii: Array,
    filled: Array,
    counts: Array,
    listed: Array,
    kept: Array,
) -> None:
    """Adds survivors from the (sets, points, queries) estimates of the points from `offset` on.
    It takes their fields one by one, since numba is slow to accept a named tuple."""
    sets, n, lanes = estimates.shape
    for block in range(sets * lanes // LANES):
        s, lane = divmod(block * LANES, lanes)
        radii, slack = Radii(k, all_radii[block], filled[block]), load(query_slack, (s, lane))
        found, needed = counts[block], _needed(radii, slack)
        for first in range(0, n, TILE):
            least = load(estimates, (s, first, lane))
            for point in range(first + 1, first + TILE):
                least = minimum(least, load(estimates, (s, min(point, n - 1), lane)))
            if not any_lane(least <= needed):
                continue
            before = found
            for point in range(first, min(first + TILE, n)):
                estimate = load(estimates, (s, point, lane))
                listed[block, found] = offset + point
                store(kept, (block, found, 0), estimate)
                found += any_lane(estimate <= needed)
            for entry in range(before, found):
                most = load(kept, (block, entry, 0)) + splat(point_slack[s, listed[block, entry]])
                insert(radii, most, 0)
            needed = _needed(radii, slack)
        counts[block] = found


@kernel
def _count(
    chunk: QueryChunk,
    tally: NeighbourCounts,
    points: Points,
    first_set: int,
    first_query: int,
    each: int,
    query_slack: Array,
    kept: Survivors,
    exact: Shortlist,
) -> None:
    """Measures the survivors exactly, and counts the votes of `each` queries of every set."""
    n = kept.listed.shape[1]
    for block in range(len(kept.counts)):
        s, lane = divmod(block * LANES, query_slack.shape[1])
        radii = Radii(kept.k, kept.radii[block], kept.filled[block])
        sort_waiting(radii)
        needed, size = _needed(radii, load(query_slack, (s, lane))), np.intp(0)
        start = first_query + s * each + lane
        start_block(exact, chunk.queries, start, start + min(LANES, each - lane))
        for entry in range(kept.counts[block]):
            if any_lane(load(kept.estimates, (block, entry, 0)) <= needed):
                point = (first_set + s) * n + kept.listed[block, entry]
                size = add_candidates(exact, size, points, point, point + 1)
        count_votes(exact, size, points, chunk, tally, start)


@inlined
def _needed(radii: Radii, slack: Any) -> Any:
    """No point with a larger estimate can vote."""
    return kth_bound(radii) * splat(np.float32(MAX_TIE_FACTOR)) + slack
