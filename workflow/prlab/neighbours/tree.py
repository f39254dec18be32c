"""The search for few features: a block of queries walks a k-d tree together."""

from typing import Any, NamedTuple

import numpy as np

from prlab.neighbours.lanes import every, greater, kernel, least, load, some, step, store, where
from prlab.neighbours.partition import CHILD, START, STOP, partition
from prlab.neighbours.shortlist import (
    Points,
    Request,
    Shortlist,
    begin,
    block_from,
    consider,
    count,
    fill_tally,
    measure,
    needed,
    with_ties,
)
from prlab.neighbours.vote import Tally
from prlab.numerics.arrays import Array

LEAF = 32  # the most points in a leaf, unless they are all equal
MIXED = -1


class Nodes(NamedTuple):
    table: Array  # as `partition` gives it
    low: Array  # (nodes, d): the corners of the box around each node's points
    high: Array
    labels: Array  # (nodes,): the class of all its points, or MIXED


class Forest:
    """A tree for each set of (sets, n, d) samples, which are labelled row by row."""

    def __init__(self, samples: Array, labels: Array) -> None:
        _, self.n, features = samples.shape
        order, places, table = partition(samples, LEAF)
        self.points = Points(places, labels.take(order), np.ones(len(order)))
        low, high = np.empty((2, len(table), features))
        self.nodes = Nodes(table, low, high, np.empty(len(table), labels.dtype))
        _enclose(self.points, self.nodes, np.zeros(labels.max() + 1))

    def tally(self, request: Request) -> Tally:
        return self.walk(request)[0]

    def walk(self, request: Request) -> tuple[Tally, int]:
        """The tally, and how many points were measured for it."""
        space = Shortlist.empty(request, self.n), np.empty(self.n + 1, np.intp)
        return fill_tally(_walk, request, self.points, self.nodes, *space)


@kernel
def _enclose(points: Points, nodes: Nodes, copies: Array) -> None:
    """Describe the nodes, and merge equal rows, whose ties would otherwise take quadratic time."""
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
            (low, high, labels) if child else (points.places, points.places, points.labels)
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
    request: Request, tally: Tally, points: Points, nodes: Nodes, shortlist: Shortlist, stack: Array
) -> np.intp:
    start = measured = np.intp(0)
    while start < len(request.queries):
        root, stop = block_from(request, start)
        begin(shortlist, request.queries, start, stop)
        winner = _unanimous(points, nodes, root, shortlist, stack)
        if winner != MIXED:
            for c in range(len(tally.counts)):
                for i in range(len(request.ks)):
                    store(tally.counts, (c, i, start), every(1.0 if c == winner else 0.0))
                store(tally.nearest, (c, start), every(0.0))
        else:
            stack[0], depth, size = root, 1, np.intp(0)
            while depth:
                depth -= 1
                node = stack[depth]
                if not some(_gap(nodes, node, shortlist.queries) <= needed(shortlist)):
                    continue
                child = nodes.table[node, CHILD]
                if child:
                    nearer = _nearer(nodes, child, shortlist)
                    stack[depth], stack[depth + 1] = 2 * child + 1 - nearer, nearer
                    depth += 2
                else:
                    first, last = nodes.table[node, START], nodes.table[node, STOP]
                    size = consider(shortlist, size, points, first, last)
                    measured += last - first
            count(shortlist, size, points, request, tally, start)
        start = stop
    return measured


@step
def _unanimous(points: Points, nodes: Nodes, root: int, shortlist: Shortlist, stack: Array) -> int:
    """The class of all the block's neighbours, where a quick look proves that there is just one."""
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
    bound = every(0.0)
    for point in range(table[node, START], table[node, START] + shortlist.radii.k):
        bound = greater(bound, measure(shortlist, points, point))
    bound = with_ties(shortlist, bound)
    stack[0], depth = root, 1
    while depth:
        depth -= 1
        node = stack[depth]
        if nodes.labels[node] == winner or not some(_gap(nodes, node, queries) <= bound):
            continue
        child = table[node, CHILD]
        if child:
            stack[depth], stack[depth + 1] = child, child + 1
            depth += 2
            continue
        for point in range(table[node, START], table[node, STOP]):
            if points.labels[point] != winner and some(measure(shortlist, points, point) <= bound):
                return MIXED
    return winner


@step
def _nearer(nodes: Nodes, child: int, shortlist: Shortlist) -> int:
    """Of a node and its sibling, the one that is nearer to a query which still needs it."""
    left, right = _gap(nodes, child, shortlist.queries), _gap(nodes, child + 1, shortlist.queries)
    left = where(left <= needed(shortlist), left, every(np.inf))
    right = where(right <= needed(shortlist), right, every(np.inf))
    return child + (least(right) < least(left))


@step
def _gap(nodes: Nodes, node: int, queries: Array) -> Any:
    """Squared distances to a box. Rounding is monotone, so none passes that of a point in it."""
    distance = every(0.0)
    for feature in range(len(queries)):
        query = load(queries, (feature, 0))
        outside = greater(
            every(nodes.low[node, feature]) - query, query - every(nodes.high[node, feature])
        )
        gap = greater(outside, every(0.0))
        distance = distance + gap * gap
    return distance
