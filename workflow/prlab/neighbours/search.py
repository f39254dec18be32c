"""Chooses the fastest neighbour search for a job, and divides the queries among threads.

All the searches give the same vote shares. The compiled ones are imported only when chosen, because
loading them takes longer than a small job does.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from prlab.neighbours.batch import TrainingSets
from prlab.neighbours.brute_force import (
    Tile,
    squared_distances,
    squared_distances_by,
    tally_distances,
    tiles,
)
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics import progress
from prlab.numerics.arrays import Array
from prlab.numerics.threads import in_threads, one_blas_thread, thread_count

if TYPE_CHECKING:
    from prlab.neighbours.candidates import QueryChunk
    from prlab.neighbours.screening import Screening
    from prlab.neighbours.tree import KdTrees

MAX_BRUTE_FORCE = 200_000  # queries × samples × features that numpy does in about a millisecond
# With more features than this a tree seldom prunes, so it is tried only if there are enough rows to
# pay for the trial.
FEW_FEATURES, FEW_ROWS, ROWS_PER_FEATURE = 15, 1000, 50
SCREENING_GAIN = 6  # how many points can be screened in the time that the tree measures one
MAX_QUERIES = 32_768  # in a piece
MAX_COUNTS = 1_000_000  # in one piece's tally, so that it stays in the processor's cache

# A piece of work: the indices of some queries, and a function that computes their tally.
Piece = tuple[Array, Callable[[], NeighbourCounts]]


class Neighbours(TrainingSets):
    _trees: "KdTrees | None" = None  # built when first needed

    def count_neighbours(
        self,
        samples: Array,
        ks: Array,
        read: Callable[[NeighbourCounts], Sequence[Array]],
        own: int = -1,
        metric: str = "euclidean",
    ) -> list[Array]:
        """Counts the neighbours of (..., m, d) samples, and applies `read` to the counts.

        `read` is called for each piece of the queries, and its results are joined. If the samples
        are the training samples of class `own`, none counts itself as a neighbour. `metric` is
        named as in scipy.
        """
        queries, shape = self.queries(samples)
        ks = ks + (own >= 0)
        classes, n = len(self.sizes), int(self.sizes.sum())
        no_counts = np.ones((classes, len(ks), 0), np.int32)
        empty = read(NeighbourCounts(no_counts, np.ones((classes, 0)), np.ones(0)))
        results = [np.empty((*part.shape[:-1], queries[..., 0].size), part.dtype) for part in empty]

        def work(piece: Piece) -> None:
            places, tally = piece
            for result, part in zip(results, read(tally()), strict=True):
                _put(part, result, places)

        if metric == "euclidean" and queries.size * n > MAX_BRUTE_FORCE:
            with one_blas_thread():  # each of our threads has a product of its own
                in_threads(work, self._compiled_pieces(queries, ks, own))
        else:
            in_threads(work, self._brute_force_pieces(queries, ks, own, metric))
        return [result.reshape(result.shape[:-1] + shape) for result in results]

    def _brute_force_pieces(
        self, queries: Array, ks: Array, own: int, metric: str
    ) -> Iterator[Piece]:
        n = int(self.sizes.sum())
        places = np.arange(queries[..., 0].size).reshape(queries.shape[:2])

        def tally(tile: Tile) -> NeighbourCounts:
            if metric == "euclidean":
                distances = squared_distances(queries[tile], self.columns[tile[0]])
            else:
                distances = squared_distances_by(metric, queries[tile], self.points[tile[0]])
            lengths = np.linalg.norm(queries[tile], axis=-1).ravel()
            return tally_distances(distances.reshape(-1, n), lengths, self.sizes, ks, own)

        return ((places[tile].ravel(), partial(tally, tile)) for tile in tiles(queries, n))

    def _compiled_pieces(self, queries: Array, ks: Array, own: int) -> Iterator[Piece]:
        from prlab.neighbours.candidates import QueryChunk
        from prlab.neighbours.partition import partition
        from prlab.neighbours.simd import LANES
        from prlab.neighbours.tree import KdTrees

        sets, m, features = queries.shape
        n, classes, rows = int(self.sizes.sum()), len(self.sizes), sets * m
        chunk = QueryChunk(queries.reshape(rows, features), 0, m, ks, own, classes)

        search: KdTrees | Screening
        if features > FEW_FEATURES and min(n, m) < max(FEW_ROWS, ROWS_PER_FEATURE * features):
            search, order = self._screening, np.arange(rows)
        else:
            # Sort the queries into a tree too, since nearby queries share most of their neighbours.
            tasks: list[Callable[[], Any]] = [
                lambda: self._trees or KdTrees(self.points, self.labels),
                lambda: partition(queries, LANES),
            ]
            with progress.part(0.1):
                trees, (order, arranged, _) = in_threads(lambda task: task(), tasks)
            self._trees, chunk = trees, chunk._replace(queries=arranged)
            search = trees if _tree_is_faster(trees, chunk) else self._screening

        # Several pieces per thread balance the load, but each must be worth its start-up cost.
        size = max(rows // (16 * thread_count()), 2**24 // (n * features))
        if not isinstance(search, KdTrees):
            size = max(size, min(search.width, rows // thread_count()))
        size = min(size, MAX_QUERIES, MAX_COUNTS // (classes * len(ks)))
        unit = m if m <= size else LANES  # whole sets, or else whole blocks
        size = max(size // unit, 1) * unit
        for start in range(0, rows, size):
            yield order[start : start + size], partial(search.tally, chunk.part(start, size))

    @cached_property
    def _screening(self) -> "Screening":
        from prlab.neighbours.screening import Screening

        return Screening(self.points, self.labels)


def _tree_is_faster(trees: "KdTrees", chunk: "QueryChunk") -> bool:
    """Whether the tree is faster than screening, judged by trying it on a few queries.

    That depends on the data's intrinsic dimension, which the number of features does not tell.
    """
    rows, features = chunk.queries.shape
    if features <= 3 or trees.n < 500 or chunk.per_set < 64:
        return True
    trials = (chunk.part(rows * eighths // 8, 16) for eighths in (3, 1, 5))
    # Screening must also measure the true neighbours of these 16 queries.
    affordable = trees.n / SCREENING_GAIN + 16 * chunk.ks.max()
    return all(trees.walk(trial)[1] <= affordable for trial in trials)


def _put(part: Array, result: Array, places: Array) -> None:
    """`result[..., places] = part`, in the two ways that numpy does several times faster."""
    start, stop = places.min(), places.max() + 1
    if stop - start == len(places):
        sources = np.empty_like(places)
        sources[places - start] = np.arange(len(places))
        result[..., start:stop] = part.take(sources, axis=-1, mode="wrap")
    else:
        rows = result.reshape(-1, result.shape[-1]), part.reshape(-1, len(places))
        for whole, row in zip(*rows, strict=True):
            whole[places] = row
