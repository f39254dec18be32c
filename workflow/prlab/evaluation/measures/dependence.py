"""How much more a cross-validated value varies than it would on independent test samples.

Every sample is tested once and helps to train the other folds' rules, so the decisions depend on
one another. Two disjoint halves of the data are independent, and the difference between their own
cross-validations shows the whole variance (Nadeau and Bengio, 2003). The constants come from the
calibration in docs/methods.md.

A value of the whole data is (replicates, ...), and one of the halves (replicates × pairs × 2, ...).
`fitted` marks the (replicates, pairs) in which both halves gave a rule.
"""

import numpy as np

from prlab.numerics.arrays import Array

MIN_PAIRS = 3
WITHOUT_HALVES = 2.5  # the design effect where the halves are too small to be fitted
# Halves that differ by more have learned different rules, and the interval is for one rule.
MAX_DESIGN_EFFECT = 6


def mean_of_halves(halves: Array, fitted: Array) -> Array:
    """NaN for a replicate with too few fitted pairs."""
    pairs = halves.reshape(*fitted.shape, 2, *halves.shape[1:]).mean(axis=2)
    marks = fitted.reshape(*fitted.shape, *[1] * (pairs.ndim - 2))
    count = marks.sum(axis=1)
    return np.where(marks, pairs, 0).sum(axis=1) / np.where(count >= MIN_PAIRS, count, np.nan)


def excess(whole: Array, halves: Array, fitted: Array) -> Array:
    """By how much an error is greater on the whole data than on its halves, or 0.

    More samples should not make a rule worse. Where they seem to, the draw is one on which
    held-out samples push the rule away from themselves, and the error is that much less sure.
    """
    return np.maximum(whole - mean_of_halves(halves, fitted), 0)


def variance_of_halves(halves: Array, fitted: Array) -> Array:
    gaps = halves[0::2] - halves[1::2]
    return mean_of_halves(np.repeat(gaps**2 / 2, 2, axis=0), fitted)


def design_effect(
    samples: int,
    seen: Array | float = np.nan,
    independent: Array | float = 1,
    step: Array | float = 0,
) -> Array:
    """The factor on the variance: that `seen` in the halves, over that of `independent` decisions.

    `step` is what one decision adds to a half's value. It keeps the ratio near 1 where there are
    hardly any mistakes to go by.
    """
    ratio = np.nan_to_num((seen + step**2) / (independent + step**2), nan=WITHOUT_HALVES)
    # Ten pairs measure the ratio only roughly, and few samples more roughly still.
    return np.maximum(ratio, 1.5 + 15 / samples)


def effect_on(
    whole: Array,
    halves: Array,
    independent: Array,
    fitted: Array,
    samples: int,
    step: Array | float,
) -> Array:
    """The design effect of an error, or of any value of which less is better."""
    seen = variance_of_halves(halves, fitted) + excess(whole, halves, fitted) ** 2
    effect = design_effect(samples, seen, mean_of_halves(independent, fitted), step)
    return np.minimum(effect, MAX_DESIGN_EFFECT)
