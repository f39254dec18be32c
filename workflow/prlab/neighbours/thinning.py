"""Fewer training samples for k-NN: Wilson's editing and Hart's condensing.

`groups` is one training set. The results mark, class by class, the samples that are kept.
"""

import numpy as np

from prlab.neighbours.brute_force import squared_distances_by
from prlab.neighbours.search import Neighbours
from prlab.neighbours.vote import NeighbourCounts, decide
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.statistics import canonical_key
from prlab.numerics.ties import farthest_tie

Marks = list[Array]


def thinned(groups: Groups, metric: str, edit: int, condense: bool) -> tuple[Marks, Marks]:
    """The samples that editing keeps, and those of them that condensing keeps."""
    first = edited(groups, metric, edit) if edit else [np.ones(len(g), bool) for g in groups]
    second = [marks.copy() for marks in first]
    if condense and any(marks.any() for marks in first):
        rest = [group[marks] for group, marks in zip(groups, first, strict=True)]
        for marks, kept in zip(second, condensed(rest, metric), strict=True):
            marks[np.flatnonzero(marks)] = kept
    return first, second


def edited(groups: Groups, metric: str, k: int) -> Marks:
    """The samples that the plain vote of their k nearest others gets right."""

    def vote(tally: NeighbourCounts) -> list[Array]:
        return [decide(tally, None, None)]

    search, ks = Neighbours(groups), np.array([k], np.intp)
    return [
        search.count_neighbours(g, ks, vote, c, metric)[0][0] == c for c, g in enumerate(groups)
    ]


def condensed(groups: Groups, metric: str) -> Marks:
    """Go through the samples, and keep each whose nearest kept sample is of another class. Repeat
    that until 1-NN gets all of them right.

    The order is shuffled, and follows from the samples' values and not from their rows.
    """
    samples, sizes = np.concatenate(groups), [len(group) for group in groups]
    order = np.argsort(canonical_key(samples, samples.min(axis=0)), kind="stable")
    order = np.random.default_rng(0).permutation(order)
    samples, labels = samples[order], np.repeat(np.arange(len(groups)), sizes)[order]
    lengths = np.linalg.norm(samples, axis=1)

    kept, last = np.zeros(len(samples), bool), -1
    # Each sample's squared distance to the nearest kept one of its own class, and of any other.
    own, other = np.full((2, len(samples)), np.inf)
    while (wrong := np.flatnonzero((other <= farthest_tie(own, lengths)) & ~kept)).size:
        last = wrong[wrong.searchsorted(last) % len(wrong)]  # the next, or the first of a new pass
        kept[last] = True
        distances = squared_distances_by(metric, samples[None, [last]], samples[None])[0, 0]
        np.minimum(own, distances, out=own, where=labels == labels[last])
        np.minimum(other, distances, out=other, where=labels != labels[last])
    return np.split(kept[np.argsort(order)], np.cumsum(sizes)[:-1])
