"""Cross-validation, and the pipeline of steps, choices and a classifier that each fold fits.

`k_fold` and `leave_one_out` take any unfitted estimator: prlab's, scikit-learn's, or an object with
`fit` and `predict`. `groups` holds a (samples, features) array for each class. The result has an
`Outcome` for each class, with the samples in their given order. The estimator is left as it is.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.external import ExternalClassifier
from prlab.errors import InputError
from prlab.method import is_native
from prlab.numerics import checks
from prlab.numerics.arrays import Array, Groups
from prlab.validation.dealing import deal
from prlab.validation.folds import apply_given, check_folds, cross_validate, leave_each_out
from prlab.validation.pipeline import for_batches


def by_class(samples: ArrayLike, labels: ArrayLike) -> tuple[Array, list[Array]]:
    """The sorted labels, and the `groups` of a table that has a row for each sample."""
    rows, names = checks.as_numbers(samples, "samples"), np.ravel(labels)
    if rows.ndim != 2 or len(rows) != len(names):
        raise InputError(f"{len(names)} labels need a row each, not the shape {rows.shape}")
    return checks.group_by_class(rows, names)


def leave_one_out(model: Any, groups: Groups, classes: ArrayLike | None = None) -> list[Outcome]:
    """`classes` are the groups' labels, for a model whose options name them; default 0, 1, …"""
    groups = _checked(groups)
    return leave_each_out([_as_classifier(model, groups, classes, seed=0)], groups)[0]


def k_fold(
    model: Any,
    groups: Groups,
    folds: int,
    repeats: int = 1,
    seed: int = 0,
    classes: ArrayLike | None = None,
) -> Iterator[list[Outcome]]:
    """Stratified folds, dealt afresh for each repeat. They are those of a run with this seed."""
    groups = [np.ascontiguousarray(group.mT).mT for group in _checked(groups)]
    model = _as_classifier(model, groups, classes, seed)
    check_folds(model, groups, folds, repeats)
    if not model.learns:
        return (apply_given(model, groups) for _ in range(repeats))
    rounds = deal(groups, folds, repeats, seed)
    return (cross_validate([model], groups, dealt)[0] for dealt in rounds)


def _checked(groups: Groups) -> Groups:
    arrays = [checks.as_numbers(group, "samples") for group in groups]
    if len(arrays) < 2 or min(a.ndim for a in arrays) < 2 or len({a.shape[-1] for a in arrays}) > 1:
        raise InputError(
            "`groups` should hold a (samples, features) array for each of two classes or more. "
            "prlab.validation.by_class(X, y) makes them"
        )
    return arrays


def _as_classifier(model: Any, groups: Groups, classes: ArrayLike | None, seed: int) -> Classifier:
    if classes is None:
        classes = getattr(model, "classes_", range(len(groups)))
    # A subclass of prlab.KNN or the like may have changed `fit`, and so needs the adapter too.
    is_ours = is_native(type(model)) or type(model).__module__ == "prlab"
    if not (is_ours and isinstance(model, Classifier)):
        if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise InputError(f"{model!r:.60} is not an object with `fit` and `predict`")
        model = ExternalClassifier(partial(_unfitted_copy, model), seed)
    return for_batches(model).untrained(np.asarray(classes))


def _unfitted_copy(model: Any, seed: int) -> Any:
    from sklearn.base import clone  # only a caller from Python comes here

    copy = clone(model, safe=False)
    if getattr(copy, "random_state", 0) is None:
        copy.random_state = seed
    return copy
