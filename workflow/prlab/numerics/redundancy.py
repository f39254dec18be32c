"""Features that add nothing to the earlier ones, and training sets that give no covariance."""

import numpy as np

from prlab.errors import FitError, InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.covariance import NEGLIGIBLE, FactoredCovariance, decorrelate
from prlab.numerics.statistics import Moments, blocks, deviations, diagonal, moments

# Where leaving a row out keeps less than this share of a scatter, a downdate has too few digits.
UNRELIABLE = 1e-5
MAX_FEATURES = 4_000  # for a rule that keeps a matrix of all their pairs


def refuse_empty(groups: Groups, classes: Array) -> None:
    for group, label in zip(groups, classes, strict=True):
        if group.shape[-2] == 0:
            failed = np.ones(group.shape[:-2], dtype=bool)
            raise FitError("empty", failed, name=str(label))


def refuse_wide(groups: Groups) -> None:
    if groups[0].shape[-1] > MAX_FEATURES:
        raise InputError(
            f"{groups[0].shape[-1]:,} features are past the limit of {MAX_FEATURES:,} for a whole "
            "covariance matrix: use fewer, or `bayes` with `covariance: diagonal`"
        )


def listed(idle: Array) -> list[int]:
    """The features that are idle anywhere in the batch."""
    return np.flatnonzero(idle.reshape(-1, idle.shape[-1]).any(axis=0)).tolist()


def within_class_scatter(found: Moments) -> tuple[FactoredCovariance, Array]:
    """Sw = Σ Sᵢ, less the features that are linear functions of the earlier ones.

    Also gives the (...) training sets whose Sw is singular even so: along some direction no
    class varies, yet the classes differ.
    """
    sw = decorrelate(np.asarray(sum(found.scatters)))
    flat = np.isinf(sw.variances)
    if not flat.any():
        return sw, flat[..., 0]
    assert sw.axes is not None
    gaps = np.sum((sw.axes @ found.offsets) ** 2, axis=-1)
    differs = gaps > NEGLIGIBLE * np.matvec(sw.axes**2, found.total_squares)
    return sw, (flat & differs).any(axis=-1) | flat.all(axis=-1)


def constants_and_copies(groups: Groups, found: Moments) -> Array:
    """(..., d): the features that never vary, or that equal an earlier one in every sample."""
    idle = found.total_squares == 0
    # Copies have the very same means, so few features need a closer look.
    marks = np.where(idle, np.nan, sum(m * np.sqrt(c + 2) for c, m in enumerate(found.means)))
    ranked = np.sort(marks, axis=-1)
    tied = ranked[..., 1:] == ranked[..., :-1]
    for place in map(tuple, np.argwhere(tied.any(axis=-1))):
        seen = set()
        for j in np.flatnonzero(np.isin(marks[place], ranked[place][1:][tied[place]])):
            column = np.concatenate([group[place][:, j] for group in groups]) + 0.0  # no −0
            idle[place][j] = column.tobytes() in seen
            seen.add(column.tobytes())
    return idle


def lone_rows(groups: Groups, idle: Array) -> list[Array]:
    """For each class, the (..., n) rows without which a feature would be a constant or a copy."""
    found = moments(groups)
    total, centre = found.counts.sum(), found.grand_mean
    # Leaving x out takes n/(n − 1)·(x − m)² from a scatter.
    reach = np.where(idle, np.inf, (1 - UNRELIABLE) * found.total_squares * (total - 1) / total)
    lone = [np.zeros(group.shape[:-1], dtype=bool) for group in groups]
    for group, marks in zip(groups, lone, strict=True):
        for rows in blocks(group):
            squares = deviations(group[..., rows, :], centre) ** 2
            marks[..., rows] = (squares >= reach[..., None]).any(axis=-2)
    for *batch, i, j in np.argwhere(np.tril(near_copies(found), -1) & ~idle[..., None]):
        differs = [group[*batch, :, i] != group[*batch, :, j] for group in groups]
        if sum(map(np.count_nonzero, differs)) == 1:
            for marks, row in zip(lone, differs, strict=True):
                marks[*batch] |= row
    return lone


def near_copies(found: Moments) -> Array:
    """(..., d, d): the pairs of features that may differ in one row alone.

    The square of the sum of their differences is then the sum of the squares.
    """
    sw = np.asarray(sum(found.scatters))
    sizes = diagonal(sw)[..., :, None] + diagonal(sw)[..., None, :]
    sums, squares = np.zeros_like(sw), sizes - 2 * sw
    for n, mean in zip(found.counts, found.means, strict=True):
        gap = mean[..., :, None] - mean[..., None, :]
        sums += n * gap
        squares += n * gap**2
    return np.abs(sums**2 - squares) <= 1e-3 * squares + NEGLIGIBLE * sizes
