"""The perceptron's loop. It is compiled, since each step needs the one before it."""

from contextlib import suppress

import numba
import numpy as np

from prlab.numerics.arrays import Array

ROUNDING = 1e-12  # of the terms of g. A sample that near the boundary is on it, and so is wrong


@numba.njit(nogil=True)
def correct(
    columns: Array,
    labels: Array,
    weights: Array,
    curves: Array,
    path: Array,
    rate: float,
    margin: float,
    one_at_a_time: bool,
    average: bool,
) -> tuple[Array, int]:
    """The (classes, d + 1) weights that had the fewest mistakes, and the number of steps.

    Each column is a sample that ends in a 1, for the bias. They lie class by class. A wrong sample
    is added to its own class's weights and taken from its strongest rival's. With two classes the
    second's stay 0, which gives the usual single weight vector. Each step fills a row of `curves`
    with the criterion and the number of mistakes, and one of `path` with the first class's weights.
    """
    (width, rows), classes = columns.shape, len(weights)
    g, leads, has_changed = np.empty((classes, rows)), np.empty(rows), np.ones(classes, np.bool_)
    sizes = np.abs(columns).sum(axis=1) / rows
    best, fewest, last = weights.copy(), rows + 1, -1
    for step in range(len(curves)):
        slack = 0.0
        for c in range(classes):
            if has_changed[c]:
                np.dot(weights[c], columns, g[c])
            has_changed[c] = False
            for j in range(width):
                slack += ROUNDING * abs(weights[c, j]) * sizes[j]
        least_lead = margin + slack
        criterion, count = _judge(g, labels, margin, least_lead, leads)
        curves[step, 0], curves[step, 1] = criterion, count
        for j in range(width if step < len(path) else 0):
            path[step, j] = weights[0, j]
        if count < fewest:
            best, fewest = weights.copy(), count
        if count == 0:
            break

        size = rate / count if average else rate
        last = last if one_at_a_time else -1
        for _ in range(1 if one_at_a_time else count):
            last = (last + 1) % rows
            while leads[last] > least_lead:  # to the next wrong sample, round and round
                last = last + 1 if last + 1 < rows else 0
            own, rival = labels[last], 0 if labels[last] else 1
            for c in range(classes):
                if c != own and g[c, last] > g[rival, last] + slack:  # a tie goes to the earlier
                    rival = c
            for c, sign in ((own, 1), (rival, -1)):
                if c == 0 or classes > 2:
                    has_changed[c] = True
                    for j in range(width):
                        weights[c, j] += sign * size * columns[j, last]
    return best, step


# These loops have no branches and may sum in any order, so they work on several samples at once.
@numba.njit(nogil=True, fastmath={"reassoc"})
def _judge(
    g: Array, labels: Array, margin: float, least_lead: float, leads: Array
) -> tuple[float, int]:
    """The criterion, and the number of wrong samples. Those have a lead of at most `least_lead`:
    their own class's g less the strongest rival's."""
    leads[:] = np.inf
    start = 0
    for own in range(len(g)):
        stop = int(np.searchsorted(labels, own + 1))
        for rival in range(len(g)):
            least, ours, theirs = leads[start:stop], g[own, start:stop], g[rival, start:stop]
            for i in range(len(least) if rival != own else 0):
                least[i] = min(least[i], ours[i] - theirs[i])
        start = stop
    criterion, count = 0.0, 0
    for i in range(len(leads)):
        criterion += max(margin - leads[i], 0.0)
        count += not leads[i] > least_lead
    return criterion, count


with suppress(RuntimeError):  # a read-only install without a home folder has nowhere to put it
    correct.enable_caching()
