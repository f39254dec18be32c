"""Training samples ready for queries: the choice of a search, and its work cut into pieces.

All the searches give the same shares of the vote, so the choice is one of speed alone. The
compiled ones are imported only when chosen: loading them takes longer than a small job.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from prlab.neighbours.batch import Batch
from prlab.neighbours.table import Tile, squared_distances, tally_table, tiles
from prlab.neighbours.vote import Tally
from prlab.numerics.arrays import Array
from prlab.numerics.threads import in_threads, thread_count

if TYPE_CHECKING:
    from prlab.neighbours.shortlist import Request
    from prlab.neighbours.sieve import Sieve
    from prlab.neighbours.tree import Forest

SMALL_TABLE = 200_000  # the differences that numpy gets through in about a millisecond
# With more features a tree seldom prunes, and with fewer rows trying one costs too much of the job.
FEW_FEATURES, FEW_ROWS = 15, 1000
SIEVE_GAIN = 6  # how many points the sieve passes over while the tree measures one
MAX_QUERIES = 32_768  # in a piece
MAX_COUNTS = 1_000_000  # in a piece's tally, which should stay in the cache

# Where some of the queries stand among all, and how to get their tally.
Piece = tuple[Array, Callable[[], Tally]]


class Neighbours(Batch):
    _forest: "Forest | None" = None  # planted for the first queries that need it

    def poll(
        self, samples: Array, ks: Array, read: Callable[[Tally], Sequence[Array]], own: int = -1
    ) -> list[Array]:
        """Tally the neighbours of (..., m, d) samples, and join what `read` makes of each piece.

        Samples that are the training samples of class `own` each skip themselves.
        """
        queries, shape = self.queries(samples)
        ks = ks + (own >= 0)
        classes, n = len(self.sizes), int(self.sizes.sum())
        no_counts = np.ones((classes, len(ks), 0), np.int32)
        empty = read(Tally(no_counts, np.ones((classes, 0)), np.ones(0)))
        results = [np.empty((*part.shape[:-1], queries[..., 0].size), part.dtype) for part in empty]

        def work(piece: Piece) -> None:
            places, tally = piece
            for result, part in zip(results, read(tally()), strict=True):
                _put(part, result, places)

        pieces = self._table_pieces if queries.size * n <= SMALL_TABLE else self._compiled_pieces
        in_threads(work, pieces(queries, ks, own))
        return [result.reshape(result.shape[:-1] + shape) for result in results]

    def _table_pieces(self, queries: Array, ks: Array, own: int) -> Iterator[Piece]:
        columns, n = self.columns, int(self.sizes.sum())
        places = np.arange(queries[..., 0].size).reshape(queries.shape[:2])

        def tally(tile: Tile) -> Tally:
            distances = squared_distances(queries[tile], columns[tile[0]])
            lengths = np.linalg.norm(queries[tile], axis=-1).ravel()
            return tally_table(distances.reshape(-1, n), lengths, self.sizes, ks, own)

        return ((places[tile].ravel(), partial(tally, tile)) for tile in tiles(queries, n))

    def _compiled_pieces(self, queries: Array, ks: Array, own: int) -> Iterator[Piece]:
        from prlab.neighbours.lanes import LANES
        from prlab.neighbours.partition import partition
        from prlab.neighbours.shortlist import Request
        from prlab.neighbours.tree import Forest

        sets, m, features = queries.shape
        n, classes, rows = int(self.sizes.sum()), len(self.sizes), sets * m
        request = Request(queries.reshape(rows, features), 0, m, ks, own, classes)

        search: Forest | Sieve
        if features > FEW_FEATURES and min(n, m) < FEW_ROWS:
            search, order = self._sieve, np.arange(rows)
        else:
            # Queries that lie together share most of their neighbours.
            tasks: list[Callable[[], Any]] = [
                lambda: self._forest or Forest(self.points, self.labels),
                lambda: partition(queries, LANES),
            ]
            forest, (order, arranged, _) = in_threads(lambda task: task(), tasks)
            self._forest, request = forest, request._replace(queries=arranged)
            search = forest if _prunes(forest, request) else self._sieve

        # Several pieces for each thread even out the work, as long as each is worth starting.
        size = max(rows // (16 * thread_count()), 2**24 // (n * features))
        size = min(size, MAX_QUERIES, MAX_COUNTS // (classes * len(ks)))
        unit = m if m <= size else LANES  # whole sets, or else whole blocks
        size = max(size // unit, 1) * unit
        for start in range(0, rows, size):
            yield order[start : start + size], partial(search.tally, request.part(start, size))

    @cached_property
    def _sieve(self) -> "Sieve":
        from prlab.neighbours.sieve import Sieve

        return Sieve(self.points, self.labels)


def _prunes(forest: "Forest", request: "Request") -> bool:
    """Whether a tree beats the sieve. That depends on the data's true dimension, so try it."""
    rows, features = request.queries.shape
    if features <= 3 or forest.n < 500 or request.per_set < 64:
        return True
    trials = (request.part(rows * eighths // 8, 16) for eighths in (3, 1, 5))
    # The sieve too must measure the neighbours of these 16 queries.
    affordable = forest.n / SIEVE_GAIN + 16 * request.ks.max()
    return all(forest.walk(trial)[1] <= affordable for trial in trials)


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
