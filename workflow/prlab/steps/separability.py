"""How well features tell the classes apart, one by one or as subsets. More is better."""

from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.bayes import Bayes
from prlab.classifiers.knn import KNN
from prlab.classifiers.refit import refuse_lone_samples, retrain_for_each_row
from prlab.errors import FitError
from prlab.external.faults import calling
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.covariance import decorrelate
from prlab.numerics.statistics import Moments, moments

Criterion = Literal["scatter", "knn", "lda"]
MAX_VALUES = 2_000_000  # in the subsets that are judged at once
RIDGE = 1e-10  # of the total scatter, so that a feature that varies in no class has a large ratio


def fisher_ratios(found: Moments) -> Array:
    """(..., d): each feature's scatter between the classes over that within them."""
    between = np.vecdot(found.offsets, found.offsets)
    within = np.maximum(sum(found.squares), RIDGE * between)
    return np.divide(between, within, out=np.zeros_like(between), where=within > 0)


def information(groups: Groups, seed: int) -> Array:
    """(d,): each feature's mutual information with the class, in bits. It is counted for a feature
    with two values, and otherwise estimated from nearest neighbours."""
    from sklearn.feature_selection import mutual_info_classif

    samples = np.concatenate(groups)
    labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    is_top = samples == samples.max(axis=0)
    is_binary = (is_top | (samples == samples.min(axis=0))).all(axis=0)
    with calling("mutual_info_classif"):
        nats = mutual_info_classif(
            np.where(is_binary, is_top, samples),
            labels,
            discrete_features=is_binary,
            random_state=seed % 2**32,
        )
    return nats / np.log(2)


def judge_of(criterion: Criterion, groups: Groups) -> Callable[[Array], Array]:
    """For one training set: a function from (subsets, size) features to each subset's merit."""
    rows, judge = sum(map(len, groups)), partial(_scatter_ratio, _centred(groups))
    if criterion != "scatter":
        rule = KNN() if criterion == "knn" else Bayes(covariance="shared")
        rule = rule.untrained(np.arange(1, len(groups) + 1))
        refuse_lone_samples(groups, rule.classes_, FitError("leave_one_out"))
        judge = partial(_accuracy, rule, groups)

    def in_parts(subsets: Array) -> Array:
        parts = -(-subsets.size * rows // MAX_VALUES)
        return np.concatenate(
            [judge(each) for each in np.array_split(subsets, min(parts, len(subsets)))]
        )

    return in_parts


def _centred(groups: Groups) -> tuple[Array, Array]:
    """U and V, with a row for each feature: Sw = UUᵀ and Sb = VVᵀ."""
    found = moments(groups, matrix=False)
    within = np.concatenate([g - mean for g, mean in zip(groups, found.means, strict=True)]).T
    if within.shape[0] < within.shape[1]:  # a square U does as well, and is quicker to use
        within = np.linalg.qr(within.T).R.T
    return np.ascontiguousarray(within), found.offsets


def _scatter_ratio(factors: tuple[Array, Array], subsets: Array) -> Array:
    """tr(Sw⁻¹Sb). A copy of another feature adds nothing to it."""
    within, between = (each[subsets] for each in factors)
    sw = decorrelate(within @ within.mT + RIDGE * between @ between.mT)
    return np.sum(sw.transform(between) ** 2 / sw.variances[..., None], axis=(-2, -1))


def _accuracy(rule: Classifier, groups: Groups, subsets: Array) -> Array:
    """By leave-one-out, with the subsets as the batch. It is 0 where a subset gives no rule."""
    some = [group.T[subsets].mT for group in groups]
    try:
        trained = rule.untrained(rule.classes_).train(some)
        outcomes = trained.leave_one_out(some) or retrain_for_each_row([trained], some)[0]
    except FitError as error:
        merits = np.zeros(len(subsets))
        if (rest := ~np.broadcast_to(error.failed, len(subsets))).any():
            merits[rest] = _accuracy(rule, groups, subsets[rest])
        return merits
    right = sum(np.count_nonzero(each.decisions == c, axis=-1) for c, each in enumerate(outcomes))
    return np.asarray(right / sum(map(len, groups)))
