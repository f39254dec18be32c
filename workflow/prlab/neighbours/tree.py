"""The search for few features: a block of queries descends a k-d tree together."""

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
    measure,
    needed,
    start_block,
    with_ties,
)
from prlab.neighbours.partition import CHILD, START, STOP, partition
from prlab.neighbours.simd import (
    any_lane,
    inlined,
    kernel,
    load,
    maximum,
    min_of_lanes,
    splat,
    store,
    where,
)
from prlab.neighbours.vote import NeighbourCounts
from prlab.numerics.arrays import Array

LEAF = 32  # the most points in a leaf, unless they are all equal
MIXED = -1


class Nodes(NamedTuple):
    table: Array  # as `partition` gives it
    low: Array  # (nodes, d): the corners of the box around each node's points
    high: Array
    labels: Array  # (nodes,): the class of all its points, or MIXED


class KdTrees:
    """A k-d tree for each set of (sets, n, d) samples. `labels` has a class for each row."""

    def __init__(self, samples: Array, labels: Array) -> None:
        _, self.n, features = samples.shape
        order, coordinates, table = partition(samples, LEAF)
        self.points = Points(coordinates, labels.take(order), np.ones(len(order)))
        low, high = np.empty((2, len(table), features))
        self.nodes = Nodes(table, low, high, np.empty(len(table), labels.dtype))
        _describe_nodes(self.points, self.nodes, np.zeros(labels.max() + 1))

    def tally(self, chunk: QueryChunk) -> NeighbourCounts:
        return self.walk(chunk)[0]

    def walk(self, chunk: QueryChunk) -> tuple[NeighbourCounts, int]:
        """The tally, and how many points were measured for it."""
        space = Shortlist.empty(chunk, self.n), np.empty(self.n + 1, np.intp)
        return fill_tally(_walk, chunk, self.points, self.nodes, *space)


@kernel
def _describe_nodes(points: Points, nodes: Nodes, copies: Array) -> None:
    """Fills in each node's bounding box and class.

    It also merges equal rows, because their ties would otherwise take quadratic time.
    """
    table, low, high, labels = nodes
    for node in range(len(table) - 1, -1, -1):
        start, stop, child = table[node, START], table[node, STOP], table[node, CHILD]
        if child:
            start, stop = child, child + 2
        elif stop - start > LEAF:
            for point in range(start, stop):
                copies[points.labels[point]] += 1
            stop = start
            for c in range(len(copies)):
                if copies[c]:
                    points.labels[stop], points.copies[stop], copies[c] = c, copies[c], 0
                    stop += 1
            table[node, STOP] = stop
        lows, highs, classes = (
            (low, high, labels)
            if child
            else (points.coordinates, points.coordinates, points.labels)
        )
        labels[node] = classes[start]
        for part in range(start, stop):
            if classes[part] != classes[start]:
                labels[node] = MIXED
        for feature in range(low.shape[1]):
            lowest, highest = np.inf, -np.inf
            for part in range(start, stop):
                lowest = lows[part, feature] if lows[part, feature] < lowest else lowest
                highest = highs[part, feature] if highs[part, feature] > highest else highest
            low[node, feature], high[node, feature] = lowest, highest


@kernel
def _walk(
    chunk: QueryChunk,
    tally: NeighbourCounts,
    points: Points,
    nodes: Nodes,
    shortlist: Shortlist,
    stack: Array,
) -> np.intp:
    start = measured = np.intp(0)
    while start < len(chunk.queries):
        root, stop = block_from(chunk, start)
        start_block(shortlist, chunk.queries, start, stop)
        winner = _unanimous(points, nodes, root, shortlist, stack)
        if winner != MIXED:
            for c in range(len(tally.counts)):
                for i in range(len(chunk.ks)):
                    store(tally.counts, (c, i, start), splat(1.0 if c == winner else 0.0))
                store(tally.nearest, (c, start), splat(0.0))
        else:
            stack[0], depth, size = root, 1, np.intp(0)
            while depth:
                depth -= 1
                node = stack[depth]
                if not any_lane(_box_distance(nodes, node, shortlist.queries) <= needed(shortlist)):
                    continue
                child = nodes.table[node, CHILD]
                if child:
                    nearer = _nearer(nodes, child, shortlist)
                    stack[depth], stack[depth + 1] = 2 * child + 1 - nearer, nearer
                    depth += 2
                else:
                    first, last = nodes.table[node, START], nodes.table[node, STOP]
                    size = add_candidates(shortlist, size, points, first, last)
                    measured += last - first
            count_votes(shortlist, size, points, chunk, tally, start)
        start = stop
    return measured


@inlined
def _unanimous(points: Points, nodes: Nodes, root: int, shortlist: Shortlist, stack: Array) -> int:
    """The class of all the block's neighbours if a quick check proves it is one, or else MIXED."""
    table, queries = nodes.table, shortlist.queries
    node = root
    while table[node, CHILD]:
        nearer = _nearer(nodes, table[node, CHILD], shortlist)
        if table[nearer, STOP] - table[nearer, START] < shortlist.radii.k:
            break
        node = nearer
    winner = nodes.labels[node]
    if winner == MIXED:
        return MIXED
    # No neighbour is farther than the farthest of any k points.
    bound = splat(0.0)
    for point in range(table[node, START], table[node, START] + shortlist.radii.k):
        bound = maximum(bound, measure(shortlist, points, point))
    bound = with_ties(shortlist, bound)
    stack[0], depth = root, 1
    while depth:
        depth -= 1
        node = stack[depth]
        if nodes.labels[node] == winner or not any_lane(
            _box_distance(nodes, node, queries) <= bound
        ):
            continue
        child = table[node, CHILD]
        if child:
            stack[depth], stack[depth + 1] = child, child + 1
            depth += 2
            continue
        for point in range(table[node, START], table[node, STOP]):
            if points.labels[point] != winner and any_lane(
                measure(shortlist, points, point) <= bound
            ):
                return MIXED
    return winner


@inlined
def _nearer(nodes: Nodes, child: int, shortlist: Shortlist) -> int:
    """Of two sibling nodes, the one that is nearer to a query that may have neighbours in it."""
    left, right = (
        _box_distance(nodes, child, shortlist.queries),
        _box_distance(nodes, child + 1, shortlist.queries),
    )
    left = where(left <= needed(shortlist), left, splat(np.inf))
    right = where(right <= needed(shortlist), right, splat(np.inf))
    return child + (min_of_lanes(right) < min_of_lanes(left))


@inlined
def _box_distance(nodes: Nodes, node: int, queries: Array) -> Any:
    """The squared distance from each query to a node's box.

    Rounding is monotone, so this never exceeds the computed distance to a point in the box.
    """
    distance = splat(0.0)
    for feature in range(len(queries)):
        query = load(queries, (feature, 0))
        outside = maximum(
            splat(nodes.low[node, feature]) - query, query - splat(nodes.high[node, feature])
        )
        gap = maximum(outside, splat(0.0))
        distance = distance + gap * gap
    return distance
