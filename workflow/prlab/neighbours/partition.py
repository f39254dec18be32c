"""Builds k-d trees by reordering the samples, so that nearby samples are adjacent in memory."""

import numpy as np

from prlab.neighbours.simd import inlined, kernel
from prlab.numerics.arrays import Array

# The columns of the table of nodes. A node holds the rows from START to STOP. Its children are
# CHILD and CHILD + 1; a leaf has the CHILD 0.
START, STOP, CHILD = range(3)


def partition(samples: Array, leaf: int) -> tuple[Array, Array, Array]:
    """Splits each set of (sets, n, d) samples until a node has at most `leaf` rows.

    A node whose rows are all equal is not split. Returns the new order of all the rows, the rows in
    that order, and the table of nodes, in which node r is the root of set r.
    """
    sets, n, features = samples.shape
    rows, order = samples.reshape(-1, features), np.arange(sets * n)
    nodes = np.empty((2 * sets * n, 3), np.intp)  # enough for the worst case
    count = _split(rows, sets, leaf, order, nodes, np.empty(n + 1, np.intp))
    return order, rows.take(order, axis=0), nodes[:count]


@kernel
def _split(samples: Array, sets: int, leaf: int, order: Array, nodes: Array, stack: Array) -> int:
    n, count = len(samples) // sets, sets
    for root in range(sets):
        nodes[root, START], nodes[root, STOP] = root * n, (root + 1) * n
        stack[0], depth = root, 1
        while depth:
            depth -= 1
            node = stack[depth]
            start, stop = nodes[node, START], nodes[node, STOP]
            nodes[node, CHILD] = 0
            if stop - start <= leaf:
                continue
            # Choose the cut from a few of the rows. If those are all equal, look at every row.
            axis, cut = _choose_cut(samples, order, start, stop, int((stop - start) ** 0.5) - 1)
            if axis < 0:
                axis, cut = _choose_cut(samples, order, start, stop, 1)
            if axis < 0:
                continue
            median_of_means = np.uintp(start)
            # With unsigned indices, numba skips its check for negative ones.
            for i in range(np.uintp(start), np.uintp(stop)):
                row = order[i]
                order[i], order[median_of_means] = order[median_of_means], row
                median_of_means += np.uintp(samples[np.uintp(row), np.uintp(axis)] < cut)
            nodes[node, CHILD] = count
            nodes[count, START], nodes[count, STOP] = start, median_of_means
            nodes[count + 1, START], nodes[count + 1, STOP] = median_of_means, stop
            stack[depth], stack[depth + 1] = count + 1, count
            depth += 2
            count += 2
    return count


@inlined
def _choose_cut(samples: Array, order: Array, start: int, stop: int, stride: int) -> tuple:
    """The feature with the widest range among every `stride`-th row, and where to cut it.

    The feature is -1 if those rows are all equal.
    """
    axis, cut, widest = -1, 0.0, 0.0
    for feature in range(samples.shape[1]):
        low, high, total, seen = np.inf, -np.inf, 0.0, 0
        while start + seen * stride < stop:
            value = samples[np.uintp(order[np.uintp(start + seen * stride)]), feature]
            low, high = value if value < low else low, value if value > high else high
            total += value
            seen += 1
        if high - low > widest:
            mean = total / seen
            axis, cut, widest = feature, mean if low < mean < high else high, high - low
    return axis, cut
