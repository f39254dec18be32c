"""The true errors, AUC and ROC curve of linear and quadratic rules."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.theory.form import Form
from prlab.theory.problem import is_diagonal, two_classes
from prlab.theory.tail import above_zero

_ROC_POINTS = 200
_ROC_DEVIATES = 6.5  # how far the curve follows each tail


class ExactRoc(NamedTuple):
    fpr: Array
    tpr: Array


def rule_errors(rule: Quadratic, means: ArrayLike, covs: ArrayLike) -> Array:
    """The share of each class that each rule of a batch gets wrong, (..., 2)."""
    return class_errors(_scores(rule, means, covs))


def class_errors(scores: Form) -> Array:
    """P(g ≤ 0) in the first class and P(g > 0) in the second, from g's forms (..., 2)."""
    return above_zero(scores.times(np.array([-1.0, 1.0])), if_zero=(1, 0))


def rule_auc(rule: Quadratic, means: ArrayLike, covs: ArrayLike) -> Array:
    """P(g(x₁) > g(x₂)) for a sample of each class, with ties counting half, (...)."""
    # The constant cancels in the difference, so drop it before it can cause rounding errors.
    scores = _scores(rule._replace(constant=np.zeros_like(rule.constant)), means, covs)
    squares, linear, constant = scores.times(np.array([1.0, -1.0]))
    joined = (*constant.shape[:-1], 2 * squares.shape[-1])
    gap = Form(squares.reshape(joined), linear.reshape(joined), constant.sum(-1))
    return above_zero(gap, if_zero=0.5)


def rule_roc(rule: Quadratic, means: ArrayLike, covs: ArrayLike, positive: int) -> ExactRoc:
    """One rule's ROC curve as its threshold moves, with class 0 or 1 as the positive one."""
    if positive not in (0, 1):
        raise InputError(f"The positive class must be 0 or 1, not {positive}.")
    scores = _scores(rule._replace(constant=np.zeros(())), means, covs).times(1.0 - 2 * positive)
    if scores.constant.ndim > 1:
        raise InputError("An exact ROC curve is drawn for one rule at a time, not for a batch.")
    if not scores.sd().all():
        return ExactRoc(np.array([0.0, 1.0]), np.array([0.0, 1.0]))
    scores = scores.times(1 / scores.sd().max())
    classes = scores.pick(1 - positive), scores.pick(positive)
    marks = [side * _upper_thresholds(form.times(side)) for form in classes for side in (-1, 1)]
    thresholds = np.unique(marks)[::-1]
    rates = [above_zero(form.times(np.ones_like(thresholds)).plus(-thresholds)) for form in classes]
    return ExactRoc(*(np.maximum.accumulate(np.r_[0, rate, 1]) for rate in rates))


def _upper_thresholds(form: Form) -> Array:
    """Values of Q from its mean upwards, at about even steps on a normal-deviate axis."""
    # Tilting by s moves the mean to K′(s), whose deviate is about √(2(sK′ − K)).
    reach = np.geomspace(1e-3, 1e14, 200) / form.sd()
    tilts = reach / (1 + 2 * reach * form.squares.max(initial=0))
    divergence = tilts * form.tilted(tilts).mean() - form.cumulant(tilts)
    deviates = np.sqrt(2 * np.maximum.accumulate(divergence))
    # Put the points closer together near the mean, which takes up most of a linear axis.
    wanted = np.sinh(np.linspace(0, np.arcsinh(_ROC_DEVIATES), _ROC_POINTS // 4 + 1))
    return form.tilted(np.interp(wanted, np.r_[0, deviates], np.r_[0, tilts])).mean()


def _scores(rule: Quadratic, means: ArrayLike, covs: ArrayLike) -> Form:
    """g(x) with x = mean + factor·z from each class in turn: forms of shape (..., 2)."""
    classes = two_classes(means, covs)
    means, covs, factors = classes
    if np.shape(rule.weights)[-1:] != means.shape[1:]:
        raise InputError("The rule and the classes must have the same number of features.")
    offsets = means - np.asarray(rule.centre)[..., None, :]
    weights, constant = np.asarray(rule.weights)[..., None, :], np.asarray(rule.constant)[..., None]
    squares, slope = np.zeros(()), np.zeros(())
    if rule.matrix is not None:
        matrix = np.asarray(rule.matrix)[..., None, :, :]
        slope = np.matvec(matrix, offsets)
    gradient = weights + 2 * slope
    linear = gradient * factors if classes.are_diagonal else np.vecmat(gradient, factors)
    if rule.matrix is not None and classes.are_diagonal and is_diagonal(matrix):
        squares = matrix.diagonal(axis1=-2, axis2=-1) * covs
    elif rule.matrix is not None:
        if classes.are_diagonal:
            curvature = factors[:, :, None] * matrix * factors[:, None, :]
        else:
            curvature = factors.mT @ matrix @ factors
        # A rule whose fit failed may hold NaN, which LAPACK refuses. `slope` still carries the NaN
        # into the result.
        squares, axes = np.linalg.eigh(np.nan_to_num(curvature))
        linear = np.vecmat(linear, axes)
    constant = constant + ((weights + slope) * offsets).sum(-1)
    squares, linear, _ = np.broadcast_arrays(squares, linear, constant[..., None])
    return Form(squares, linear, np.broadcast_to(constant, linear.shape[:-1]))
