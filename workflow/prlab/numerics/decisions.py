"""Decisions and probabilities from each class's support, which runs along the first axis."""

import numpy as np

from prlab.numerics.arrays import Array

# Log-odds this close to 0 are a tie. Otherwise rounding would decide, and so the features' unit.
TIE = 1e-9


def largest(support: Array, slack: Array | float = 0.0) -> Array:
    """The class of most support: a quick `argmax(axis=0)`. A lead of up to `slack` is a tie, which
    goes to the earlier class."""
    kind = np.int8 if len(support) < 128 else np.int16
    decisions = (support[1] > support[0] + slack).view(np.int8).astype(kind, copy=False)
    best = support[0]
    for c in range(2, len(support)):
        best = np.maximum(best, support[c - 1])
        np.maximum(decisions, (support[c] > best + slack) * kind(c), out=decisions)
    return decisions


def log_sum_exp(logs: Array) -> Array:
    """log Σ exp along the first axis, without overflow."""
    top = np.maximum(logs.max(axis=0), np.finfo(float).min)
    with np.errstate(divide="ignore"):
        return top + np.log(sum(np.exp(row - top) for row in logs))


def best_of_others(values: Array) -> Array:
    """For each row along the first axis, the maximum of all the other rows."""
    is_top = _is_top(values)
    return np.where(is_top, np.where(is_top, -np.inf, values).max(axis=0), values.max(axis=0))


def log_sum_of_others(logs: Array) -> Array:
    """For each row along the first axis, `log_sum_exp` of all the other rows.

    A row's term is taken off the whole sum. For the largest that would leave mere rounding, so the
    others are summed afresh.
    """
    is_top, top = _is_top(logs), np.maximum(logs.max(axis=0), np.finfo(float).min)
    terms = np.exp(logs - top)
    rest = np.log(np.maximum(terms.sum(axis=0) - terms, 1))
    return np.where(is_top, log_sum_exp(np.where(is_top, -np.inf, logs)), top + rest)


def _is_top(values: Array) -> Array:
    return np.equal.outer(np.arange(len(values)), values.argmax(axis=0))


def softmax(support: Array) -> Array:
    """Probabilities along the first axis, from their logarithms up to a shared term."""
    odds = np.exp(support - support.max(axis=0))
    odds /= odds.sum(axis=0)
    return odds
