"""Checks the means, covariances, priors and losses of a two-class Gaussian problem."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array


class Classes(NamedTuple):
    """If the features are uncorrelated in both classes, only the matrices' diagonals are kept.
    That spares all the work that grows as d³."""

    means: Array  # (2, d)
    covs: Array  # (2, d, d), or (2, d)
    factors: Array  # the covariances' lower Cholesky factors, in the same shape

    @property
    def are_diagonal(self) -> bool:
        return self.covs.ndim == 2

    @property
    def share_covariance(self) -> bool:
        return np.array_equal(self.covs[0], self.covs[1])


def is_diagonal(matrices: Array) -> bool:
    """Whether all (..., d, d) matrices are 0 off their diagonals."""
    d = matrices.shape[-1]
    # Read as one row, a matrix has d entries between one of its diagonal and the next.
    return (
        not matrices.reshape(-1, d * d)[:, 1:]
        .reshape(matrices.size // d**2, d - 1, d + 1)[..., :d]
        .any()
    )


def solved(matrix: Array, vector: Array) -> Array:
    """matrix⁻¹·vector, for one matrix or for its diagonal."""
    return vector / matrix if matrix.ndim == 1 else np.linalg.solve(matrix, vector)


def two_classes(means: ArrayLike, covs: ArrayLike) -> Classes:
    """With one feature, each mean and each variance may be a plain number."""
    centres, spreads = _numbers(means, "means"), _numbers(covs, "covariances", finite=False)
    if centres.ndim not in (1, 2) or len(centres) != 2 or not centres.size:
        raise InputError(
            "Exact theory needs two classes, each with a mean vector, but the means have the "
            f"shape {centres.shape}."
        )
    d = centres.size // 2
    if spreads.shape != (2, d, d) and not (d == 1 and spreads.shape in ((2,), (2, 1))):
        raise InputError(
            f"Each of the two classes needs a {d} × {d} covariance matrix, but the covariances "
            f"have the shape {spreads.shape}."
        )
    spreads = spreads.reshape(2, d, d)
    variances = spreads.diagonal(axis1=1, axis2=2)
    if is_diagonal(spreads) and np.all(np.isfinite(variances) & (variances > 0)):
        return Classes(centres.reshape(2, d), variances, np.sqrt(variances))
    _check_finite(spreads, "covariances")
    if (spreads != spreads.mT).any():
        sds = np.sqrt(np.abs(variances))
        if (np.abs(spreads - spreads.mT) > 1e-8 * sds[:, None] * sds[..., None]).any():
            raise InputError("A covariance matrix is not symmetric.")
        spreads = (spreads + spreads.mT) / 2
    try:
        return Classes(centres.reshape(2, d), spreads, np.linalg.cholesky(spreads))
    except np.linalg.LinAlgError:
        raise InputError(
            "A covariance matrix is not positive definite: every direction needs a variance "
            "above 0."
        ) from None


def two_priors(priors: ArrayLike | None) -> Array:
    if priors is None:
        return np.array([0.5, 0.5])
    shares = _numbers(priors, "priors")
    # The tolerance accepts thirds written with two decimals, such as 0.33 and 0.66.
    if shares.shape != (2,) or shares.min() < 0 or abs(shares.sum() - 1) > 0.0101:
        raise InputError(
            f"The priors must be two probabilities that add up to 1, not {shares.tolist()}."
        )
    return shares / shares.sum()


def loss_matrix(loss: ArrayLike | None) -> Array:
    if loss is None:
        return np.array([[0.0, 1.0], [1.0, 0.0]])
    matrix = _numbers(loss, "losses")
    if matrix.shape != (2, 2):
        raise InputError(
            "The loss matrix must be 2 × 2, with a row for each true class, but it has the shape "
            f"{matrix.shape}."
        )
    return matrix


def _numbers(values: ArrayLike, name: str, finite: bool = True) -> Array:
    try:
        numbers = np.asarray(values, float)
    except (TypeError, ValueError):
        raise InputError(f"The {name} must be numbers, in lists of equal length.") from None
    if finite:
        _check_finite(numbers, name)
    return numbers


def _check_finite(numbers: Array, name: str) -> None:
    if not np.isfinite(numbers).all():
        raise InputError(f"The {name} must be finite numbers, with none missing.")
