"""A trained rule written out as in a textbook: g(x) = xᵀ·quadratic·x + weightsᵀ·x + bias."""

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic


def terms(rule: Quadratic) -> dict[str, Array]:
    """Multiply out the brackets of u = x − centre."""
    centre, weights, constant, matrix = rule
    bias = constant - np.sum(weights * centre, axis=-1)
    if matrix is None:
        return {"weights": weights, "bias": bias}
    pull = np.sum(matrix * centre[..., None, :], axis=-1)
    bias = bias + np.sum(pull * centre, axis=-1)
    return {"quadratic": matrix, "weights": weights - 2 * pull, "bias": bias}


def crossings(rule: Quadratic) -> Array:
    """Where g = 0 on a single feature's axis: (...) for a linear rule, else (..., 2) in rising
    order. NaN stands for a point that does not exist."""
    centre, b, c = rule.centre[..., 0], rule.weights[..., 0], rule.constant
    with np.errstate(divide="ignore", invalid="ignore"):
        if rule.matrix is None:
            point = centre - c / b
            return np.where(np.isfinite(point), point, np.nan)
        a = rule.matrix[..., 0, 0]
        # This form of the roots has no cancellation when a is small.
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        points = np.stack([centre + q / a, centre + c / q], axis=-1)
    return np.sort(np.where(np.isfinite(points), points, np.nan), axis=-1)


def boundary_equation(rule: Quadratic) -> dict[str, Array]:
    """For two classes: the first is decided where g(x) > 0."""
    numbers = terms(rule)
    if rule.weights.shape[-1] == 1:
        numbers["threshold"] = crossings(rule)
    elif rule.matrix is None:
        numbers["threshold"] = -numbers["bias"]
    return numbers


def class_equations(rules: Quadratic) -> dict[str, Array]:
    """For a gᵢ of each class, along the first axis: the largest gᵢ(x) marks the likeliest class."""
    numbers = terms(rules)
    matrices = numbers.get("quadratic", np.empty(0))
    return {
        **{f"quadratic_{c}": matrix for c, matrix in enumerate(matrices, start=1)},
        "weights": np.moveaxis(numbers["weights"], 0, -2),
        "bias": np.moveaxis(numbers["bias"], 0, -1),
    }
