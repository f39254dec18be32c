"""Merges the sorted scores of two classes, as the curve, the AUC and its variance all need."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.threads import in_threads

BLOCK = 2**16  # scores handled at once, so that the work stays in the processor's cache


class Merged(NamedTuple):
    """Rows of sorted negatives and sorted positives, and the order that interleaves them."""

    scores: Array  # (rows, n + m): the negatives ascending, then the positives ascending
    n: int
    order: Array  # (rows, n + m): among equal scores the negatives come first
    is_positive: Array  # (rows, n + m), along that order


def as_scores(values: ArrayLike) -> Array:
    """The values as an array. Integers stay integers, since large ones could tie as floats."""
    try:
        scores = np.atleast_1d(values)
        if scores.dtype.kind in "fiu":
            return scores
        if scores.dtype.kind in "bO":
            return scores.astype(float)
    except (TypeError, ValueError):
        pass
    raise InputError("Scores must be real numbers, one for each sample.")


def is_ascending(scores: Array) -> bool:
    parts = scores[..., :8], scores  # checking the first few is nearly always enough
    return all((part[..., :-1] <= part[..., 1:]).all() for part in parts)


def in_order(scores: Array) -> Array:
    return scores if is_ascending(scores) else np.sort(scores)


def ascending(sort: Callable[[Array], Array], sources: Sequence[Array]) -> list[Array]:
    """Applies `sort` to the source of each class, in parallel if large, and checks the result."""
    run = in_threads if sources[0].size > BLOCK else map
    classes = list(run(sort, sources))
    require_rankable(*classes)
    return classes


def require_rankable(negatives: Array, positives: Array) -> None:
    """Refuses an empty class or NaN. The scores are sorted, so any NaN is last."""
    n, m = negatives.shape[-1], positives.shape[-1]
    if not (n and m):
        raise InputError(
            f"An ROC curve needs samples of both classes, but there are {m} positives and "
            f"{n} negatives."
        )
    if np.isnan(negatives[..., -1]).any() or np.isnan(positives[..., -1]).any():
        raise InputError("Some scores are NaN, which cannot be ranked. Leave those samples out.")


def blocks(negatives: Array, positives: Array) -> list[tuple[slice, slice]]:
    """Cuts the sorted scores into ranges, and gives each range's slice of both classes.

    Equal scores stay in one block. A batch of several rows is never cut.
    """
    n, m = negatives.shape[1], positives.shape[1]
    if len(negatives) > 1 or n + m <= BLOCK:
        return [(slice(0, n), slice(0, m))]
    marks = np.union1d(negatives[0, BLOCK::BLOCK], positives[0, BLOCK::BLOCK])
    cuts = ([0, *row.searchsorted(marks).tolist(), len(row)] for row in (*negatives, *positives))
    of_negatives, of_positives = (map(slice, edges, edges[1:]) for edges in cuts)
    pairs = zip(of_negatives, of_positives, strict=True)
    return [pair for pair in pairs if any(part.stop > part.start for part in pair)]


def merge(negatives: Array, positives: Array) -> Merged:
    """Merge each row of ascending negatives with its row of ascending positives."""
    scores, n = np.concatenate([negatives, positives], axis=1), negatives.shape[1]
    # The stable sort is a timsort, which merges two sorted runs in linear time.
    order = scores.argsort(kind="stable")
    return Merged(scores, n, order, order >= n)


def placements(merged: Merged) -> tuple[Array, Array]:
    """For each negative and each positive, the other class's scores below it, ties counting half.

    The counts are doubled, which keeps them whole.
    """
    scores, n, _, is_positive = merged
    negatives, positives = scores[:, :n], scores[:, n:]
    of_negatives, of_positives = _others_before(~is_positive), _others_before(is_positive)
    # A positive can only tie with the last negative before it.
    before_rows = np.arange(-1, scores.size - 1, scores.shape[1])[:, None]
    tied = scores.take(of_positives + before_rows, mode="wrap") == positives
    if tied.any() and of_positives[tied].any():  # Break the ties the other way too.
        is_negative = merge(positives, negatives).is_positive
        of_negatives += _others_before(is_negative)
        of_positives += _others_before(~is_negative)
    else:
        of_negatives *= 2
        of_positives *= 2
    return of_negatives, of_positives


def _others_before(is_member: Array) -> Array:
    """For each member of a row, the number of non-members to its left."""
    rows, width = is_member.shape
    places = np.flatnonzero(is_member).reshape(rows, -1)
    places[1:] -= np.arange(width, is_member.size, width)[:, None]
    places -= np.arange(places.shape[1])
    return places
