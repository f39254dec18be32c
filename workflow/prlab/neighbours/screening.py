"""The search for many features: screen in single precision, then measure in double precision.

For a query q, the estimate |p|² - 2 p·q orders the points p as their distances do, and one matrix
product gives it for many of both. In single precision its error is below ε (|p|² + |q|²), with
ε = 4 (d + 4) 2⁻²⁴. That is the bound for a sum of d + 1 products in any order (Higham, Accuracy and
Stability of Numerical Algorithms, 3.1), with a margin for the rounding of the inputs. A point is
dropped only if its lower bound exceeds the upper bounds of k other points, so the result is exact.
"""

from collections.abc import Iterator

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
from prlab.neighbours.radii import Radii, clear, insert, kth_bound, sort_waiting
from prlab.neighbours.simd import LANES, any_lane, kernel, load, minimum, splat
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics.arrays import Array
from prlab.numerics.ties import MAX_TIE_FACTOR

TILE = 8  # points that one test can drop
CACHED_ESTIMATES = 2**19  # in one product, so that they are still in the cache when they are read
MAX_ESTIMATES = 2**24
TOO_LARGE = 2.0**100  # a squared length with which single precision might overflow
UNDERFLOW = 2.0**-100  # more than underflow can take from an estimate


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
        # BLAS rearranges the rows for each product, which pays only if the queries are many.
        wanted = min(max(CACHED_ESTIMATES // self.n, 4 * features), MAX_ESTIMATES // self.n)
        self.width = max(wanted // LANES, 1) * LANES

    def tally(self, chunk: QueryChunk) -> NeighbourCounts:
        return fill_tally(self._search, chunk)[0]

    def _search(self, chunk: QueryChunk, tally: NeighbourCounts) -> None:
        exact, radii = Shortlist.empty(chunk, self.n), Radii.empty(int(chunk.ks.max()), np.float32)
        listed, space = np.empty(self.n, np.intp), np.empty(0, np.float32)
        for start, sets, each in self._blocks(chunk):
            first = (chunk.first + start) // chunk.per_set
            own, lanes = slice(first, first + sets), -(-each // LANES) * LANES
            given = chunk.queries[start : start + sets * each].reshape(sets, each, -1)
            queries, norms = self._as_float32(given, self.centres[own], lanes, sign=1)
            # Ties widen the whole squared distance. `_screen` widens the estimate, and this slack
            # covers the |q|² that the estimate leaves out.
            slack = (2 * self.error + MAX_TIE_FACTOR - 1) * MAX_TIE_FACTOR * norms + UNDERFLOW
            slack[:, each:] = -np.inf  # the spare lanes want no point
            size = sets * self.n * lanes
            space = space if size <= len(space) else np.empty(size, np.float32)
            estimates = space[:size].reshape(sets, self.n, lanes)
            np.matmul(self.rows[own], queries.mT, out=estimates)
            bounds = estimates, self.slack[own], slack
            _screen(chunk, tally, self.points, first, start, each, *bounds, radii, listed, exact)

    def _blocks(self, chunk: QueryChunk) -> Iterator[tuple[int, int, int]]:
        """The queries of each product: the first one, the number of sets, and how many each has."""
        start, rows, m = 0, len(chunk.queries), chunk.per_set
        while start < rows:
            each = min(self.width, m - (chunk.first + start) % m, rows - start)
            sets = min(rows - start, max(CACHED_ESTIMATES // self.n, m)) // m if each == m else 1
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
    chunk: QueryChunk,
    tally: NeighbourCounts,
    points: Points,
    first_set: int,
    first_query: int,
    each: int,
    estimates: Array,
    point_slack: Array,
    query_slack: Array,
    radii: Radii,
    listed: Array,
    exact: Shortlist,
) -> None:
    """Counts the votes of `each` queries of every set, from (sets, points, queries) estimates."""
    sets, n, _ = estimates.shape
    widest = splat(np.float32(MAX_TIE_FACTOR))
    for s in range(sets):
        for lane in range(0, each, LANES):
            slack, found = load(query_slack, (s, lane)), 0
            clear(radii)
            for first in range(0, n, TILE):
                needed, last = kth_bound(radii) * widest + slack, min(first + TILE, n)
                least = load(estimates, (s, first, lane))
                for point in range(first + 1, last):
                    least = minimum(least, load(estimates, (s, point, lane)))
                if not any_lane(least <= needed):
                    continue
                before = found
                for point in range(first, last):
                    listed[found] = point
                    found += any_lane(load(estimates, (s, point, lane)) <= needed)
                for entry in range(before, found):
                    point = listed[entry]
                    most = load(estimates, (s, point, lane)) + splat(point_slack[s, point])
                    insert(radii, most, 0)
            sort_waiting(radii)
            start, size = first_query + s * each + lane, np.intp(0)
            start_block(exact, chunk.queries, start, start + min(LANES, each - lane))
            needed = kth_bound(radii) * widest + slack
            for entry in range(found):
                if any_lane(load(estimates, (s, listed[entry], lane)) <= needed):
                    point = (first_set + s) * n + listed[entry]
                    size = add_candidates(exact, size, points, point, point + 1)
            count_votes(exact, size, points, chunk, tally, start)
