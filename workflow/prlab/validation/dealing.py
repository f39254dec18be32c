"""Which samples go into which fold or half. It follows from the seed and the samples' values."""

from collections.abc import Iterator

import numpy as np

from prlab.numerics.arrays import Array, Groups
from prlab.numerics.statistics import canonical_key


def deal(groups: Groups, folds: int, repeats: int, seed: int) -> Iterator[list[Array]]:
    """For each repeat, the fold of every sample of every class.

    Shuffled samples are dealt round like cards, class after class.
    """
    orders, turns = own_order(groups)
    for repeat in range(repeats):
        rng = np.random.default_rng([seed, repeat])
        dealt, start = [np.empty(len(order), np.min_scalar_type(folds)) for order in orders], 0
        for c in turns:
            dealt[c][orders[c]] = (start + rng.permutation(len(orders[c]))) % folds
            start += len(orders[c])
        yield dealt


def deal_each(groups: Groups, folds: int, repeats: int, seed: int) -> list[Array]:
    """For each class, its samples' folds as (replicates, repeats, samples)."""
    each = [list(deal(list(one), folds, repeats, seed)) for one in zip(*groups, strict=True)]
    return [np.array([[dealt[c] for dealt in one] for one in each]) for c in range(len(groups))]


def disjoint_halves(groups: Groups, sizes: list[int], pairs: int, seed: int) -> list[Array]:
    """For each class, (2 × pairs, its size) random rows. The two halves of a pair share none."""
    orders, turns = own_order(groups)
    rng = np.random.default_rng([seed, 0, 1])  # a stream that no repeat of the folds has
    drawn = {
        c: [rng.choice(orders[c], 2 * sizes[c], replace=False) for _ in range(pairs)] for c in turns
    }
    return [np.reshape(drawn[c], (2 * pairs, size)) for c, size in enumerate(sizes)]


def own_order(groups: Groups) -> tuple[list[Array], list[int]]:
    """An order of each class's samples, and one of the classes, that follow from their values. So
    the order in which rows and classes were given plays no part in what is drawn."""
    samples = [group.reshape(group.shape[-2:]) for group in groups]
    corner = np.min([each.min(axis=0) for each in samples], axis=0)
    keys = [canonical_key(each, corner) for each in samples]
    orders = [np.argsort(key) for key in keys]
    return orders, sorted(range(len(keys)), key=lambda c: (len(keys[c]), keys[c][orders[c]].sum()))


def distinct_rows(samples: Array) -> tuple[Array, Array]:
    """One row of each kind, and every row's kind. Copies are of one kind."""
    key = canonical_key(samples, samples.min(axis=0))
    return np.unique(key, return_index=True, return_inverse=True)[1:]
