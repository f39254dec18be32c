"""What a user passes to a method, checked and turned into arrays."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.wording import either

MAX_VALUE = 1e140  # sums of squares stay finite below this
MAX_CLASSES = 10_000


def as_numbers(values: Any, name: str) -> Array:
    """An array of finite floats."""
    try:
        given = np.asarray(values)
        numbers = given.astype(
            float, casting="same_kind" if given.dtype.kind == "c" else "unsafe", copy=False
        )
    except (TypeError, ValueError):
        raise InputError(f"{name} must be real numbers, in rows of equal length") from None
    if numbers.size and not -MAX_VALUE < numbers.min() <= numbers.max() < MAX_VALUE:
        place = tuple(np.argwhere(~(np.abs(numbers) < MAX_VALUE))[0])
        raise InputError(
            f"{name}{[int(i) for i in place] or ''} is {numbers[place]}: remove or replace values "
            f"that are NaN, infinite or beyond ±{MAX_VALUE:g}"
        )
    return numbers


def group_by_class(points: Array, labels: ArrayLike) -> tuple[Array, list[Array]]:
    """The sorted classes, and the rows of each."""
    names = np.asarray(labels)
    try:
        classes, counts = np.unique(names, return_counts=True)
    except TypeError:
        raise InputError("labels must be all numbers or all text, with none missing") from None
    if len(classes) < 2:
        raise InputError("training needs samples of two classes or more, not of one class")
    if names.dtype.kind == "f" and len(classes) > max(len(names) / 2, 2) and np.any(classes % 1):
        raise InputError("the labels are continuous measurements, and should name classes")
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"the labels name {len(classes):,} classes, past the limit of {MAX_CLASSES:,}: "
            "are they measurements?"
        )
    codes = np.searchsorted(classes, names).astype(np.int16)  # which numpy sorts in linear time
    rows = points.take(np.argsort(codes, kind="stable"), axis=0)
    return classes, np.split(rows, np.cumsum(counts)[:-1])


def as_priors(priors: ArrayLike | Mapping[Any, float], classes: Array) -> Array:
    """(classes,) probabilities, from a list in class order or a mapping by label."""
    labels = np.asarray(classes).tolist()
    if isinstance(priors, Mapping):
        if set(priors) != set(labels):
            raise InputError(f"`priors` names {list(priors)}, but the classes are {labels}")
        priors = [priors[label] for label in labels]
    weights = as_numbers(priors, "`priors`")
    if weights.shape != (len(labels),):
        raise InputError(f"`priors` needs one number for each of the {len(labels)} classes")
    # The slack admits thirds written as 0.33.
    if weights.min() <= 0 or abs(weights.sum() - 1) > 0.0101:
        raise InputError(f"`priors` must be above 0 and add up to 1, unlike {weights.tolist()}")
    return weights / weights.sum()


def as_regrets(loss: ArrayLike, classes: int) -> Array:
    """What each decision (column) costs more than the right one, for each true class (row)."""
    matrix = as_numbers(loss, "`loss`")
    if matrix.shape != (classes, classes):
        raise InputError(f"`loss` needs a row and a column for each of the {classes} classes")
    regrets = matrix - np.diag(matrix)[:, None]
    if regrets.min() < 0 or regrets.max(axis=1).min() == 0:
        raise InputError(
            "in each row of `loss`, no wrong decision may cost less than the right one "
            "(on the diagonal), and one must cost more"
        )
    return regrets


def check_count(option: str, value: Any) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < 1:
        raise InputError(f"`{option}` must be a whole number from 1 up, not {value!r}")


def check_number(option: str, value: Any, may_be_zero: bool = False) -> None:
    if isinstance(value, bool) or not is_finite(value) or value < 0 or not (value or may_be_zero):
        least = "from 0 up" if may_be_zero else "above 0"
        raise InputError(f"`{option}` must be a number {least}, not {value!r}")


def check_share(option: str, value: Any) -> None:
    if not (is_finite(value) and 0 <= value <= 1):
        raise InputError(f"`{option}` must be a number from 0 to 1, not {value!r}")


def check_choice(option: str, value: Any, choices: Any) -> None:
    """`choices` is a `Literal`."""
    if not isinstance(value, str) or value not in get_args(choices):
        raise InputError(f"`{option}` must be {either(get_args(choices))}, not {value!r}")


def is_finite(value: Any) -> bool:
    return isinstance(value, Real) and bool(np.isfinite(float(value)))
