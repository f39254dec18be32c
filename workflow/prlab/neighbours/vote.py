"""The k-NN vote and its rule for ties."""

from typing import NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.ties import farthest_tie

# Weighted votes within this relative distance are tied, since a prior such as 1/3 is rounded.
ROUNDING = 1e-13


class NeighbourCounts(NamedTuple):
    """The number of neighbours in each class, for m queries and several values of k.

    If all of a query's neighbours are of one class, a search may count just one of them.
    """

    counts: Array  # (classes, ks, m): the k nearest points, and those tied with the k-th
    nearest: Array  # (classes, m): the squared distance to the class's nearest voter, if any
    lengths: Array  # (m,): each query's distance from 0, on which rounding depends


def weighted(counts: Array, weights: Array | None) -> Array:
    return counts if weights is None else counts * weights[:, None, None]


def shares(tally: NeighbourCounts, weights: Array | None) -> Array:
    """(classes, ks, m): the shares of the votes, if a vote of class c weighs `weights[c]`."""
    votes = weighted(tally.counts, weights)
    return votes / votes.sum(axis=0, dtype=votes.dtype)


def decide(tally: NeighbourCounts, weights: Array | None, regrets: Array | None) -> Array:
    """(ks, m): the class with the most votes, or with the least risk if `regrets` are given.

    A tie goes to the tied class with the nearest voter, and then to the earlier class.
    """
    votes = weighted(tally.counts, weights)
    scores = votes if regrets is None else np.einsum("cd,ckm->dkm", -regrets, votes)
    best = scores.max(axis=0)
    leading = scores >= (best if scores.dtype.kind == "i" else best - ROUNDING * np.abs(best))

    kind: type[np.signedinteger] = np.int8 if len(votes) < 128 else np.int16
    ones = leading.view(np.int8)
    decisions = (ones * np.arange(len(votes), dtype=kind)[:, None, None]).max(axis=0)

    # So far each tie has gone to its last class. Break the ties from a list of (class, tie) pairs,
    # which is short even when there are many classes.
    ties = np.flatnonzero(ones.sum(axis=0, dtype=kind) > 1)
    contenders = leading.reshape(len(votes), -1).take(ties, axis=1, mode="wrap")
    c, tie = np.divmod(np.flatnonzero(contenders), len(ties))
    k, query = np.divmod(ties[tie], best.shape[1])
    distance = np.where(tally.counts[c, k, query] > 0, tally.nearest[c, query], np.inf)
    least = np.full(len(ties), np.inf)
    np.minimum.at(least, tie, distance)
    wins = distance <= farthest_tie(least[tie], tally.lengths[query])
    np.minimum.at(decisions, (k[wins], query[wins]), c[wins].astype(kind))
    return decisions
