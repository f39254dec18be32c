"""The perceptron's loop. It is compiled, since each step needs the one before it."""

from contextlib import suppress

import numba
import numpy as np

from prlab.numerics.arrays import Array

ROUNDING = 1e-12  # of the terms of g. A sample that near the boundary is on it, and so is wrong


@numba.njit(nogil=True)
def correct(
    samples: Array,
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

    `samples` end in a 1, for the bias. A wrong sample is added to its own class's weights and
    taken from its strongest rival's. With two classes the second's stay 0, which gives the usual
    single weight vector. Each step fills a row of `curves` with the criterion and the number of
    mistakes, and one of `path` with the first class's weights.
    """
    (rows, width), classes = samples.shape, len(weights)
    wrong, rivals = np.empty(rows, np.int64), np.empty(rows, np.int64)
    sizes = np.abs(samples).sum(axis=0) / rows
    best, fewest, last = weights.copy(), rows + 1, -1
    for step in range(len(curves)):
        g, count, criterion = samples @ weights.T, 0, 0.0
        slack = ROUNDING * (np.abs(weights) * sizes).sum()
        for i in range(rows):
            own, rival = labels[i], 0 if labels[i] else 1
            for c in range(classes):
                if c != own and g[i, c] > g[i, rival]:
                    rival = c
            lead = g[i, own] - g[i, rival]
            if lead <= margin + slack:
                wrong[count], rivals[i] = i, rival
                count, criterion = count + 1, criterion + max(margin - lead, 0)
        curves[step, 0], curves[step, 1] = criterion, count
        for j in range(width if step < len(path) else 0):
            path[step, j] = weights[0, j]
        if count < fewest:
            best, fewest = weights.copy(), count
        if count == 0:
            break

        first, end = 0, count
        if one_at_a_time:  # the next wrong sample after the last one, or else from the top again
            while first < count and wrong[first] <= last:
                first += 1
            first %= count
            last, end = wrong[first], first + 1
        size = rate / (end - first) if average else rate
        for i in wrong[first:end]:
            for c, sign in ((labels[i], 1), (rivals[i], -1)):
                for j in range(width if c == 0 or classes > 2 else 0):
                    weights[c, j] += sign * size * samples[i, j]
    return best, step


with suppress(RuntimeError):  # a read-only install without a home folder has nowhere to put it
    correct.enable_caching()
