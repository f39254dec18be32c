"""A small seeded part of `python -m tests.calibration`. The bounds allow for the few draws."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm
from tests.calibration.inference import (
    Case,
    coverage,
    intervals,
    noise_pairs,
    rejections,
    run,
    unbalanced_pairs,
)

from prlab import roc


@pytest.mark.parametrize(
    "case", [Case(40, 1, 0), Case(200, 1, 0), Case(30, 2, 1.5, "loo")], ids=str
)
def test_intervals_cover_and_are_not_too_wide(case):
    found = pd.DataFrame(coverage(case, 200))
    assert len(found) == 18
    assert found.coverage.min() >= 0.9 and found.query("split == 'cv'").coverage.mean() >= 0.94
    assert found[~found.near_edge].width.max() <= 1.7


def test_equally_good_classifiers_are_seldom_told_apart():
    equal = pd.DataFrame(rejections(Case(40, 2, 1), 200))
    noise = pd.DataFrame(rejections(Case(60, 1, 0), 200, pairs=noise_pairs))
    both = pd.concat([equal, noise])
    assert both.query("split == 'cv'").rejected.max() <= 0.05
    assert both.query("split == 'test'").rejected.mean() <= 0.06


def test_a_rare_class_that_weighs_much_does_not_fool_the_test():
    found = pd.DataFrame(rejections(Case(200, 1, 1.5), 400, pairs=unbalanced_pairs))
    assert found.query("quantity == 'error'").rejected.item() <= 0.06


def test_a_better_classifier_is_mostly_told_apart():
    def unequal(case, draws, seed):
        rules = {"fisher": {}, "worse": {"method": "threshold", "at": 0.3}}
        for _, batch in run(case, draws, seed, rules):
            yield "", batch["fisher"].splits, batch["worse"].splits, batch["fisher"].problem

    found = pd.DataFrame(rejections(Case(200, 9, 2), 100, pairs=unequal))
    assert found.query("quantity != 'risk'").rejected.min() >= 0.9 and found.rejected.min() >= 0.5


@pytest.mark.parametrize("validation", ["folds", "loo"])
def test_the_cross_validated_auc_of_noise_is_a_half(validation):
    """One seed deals the same ranks together in every draw, so the seeds must vary too."""
    case = Case(30, 3, 0, validation)
    batches = (batch for seed in range(40) for batch in run(case, 25, seed, {"fisher": {}}))
    areas = np.hstack([dict(intervals(batch["fisher"]))["cv", "auc"][0] for _, batch in batches])
    assert areas.mean() == pytest.approx(0.5, abs=3 * areas.std() / 1000**0.5)


def test_the_interval_of_a_high_auc():
    rng, labels = np.random.default_rng(0), np.repeat([False, True], 50)
    curves = [roc(labels, rng.normal(labels * 2**0.5 * norm.ppf(0.98))) for _ in range(1000)]
    assert np.mean([curve.low <= 0.98 <= curve.high for curve in curves]) >= 0.94
    assert np.mean([low <= 0.98 <= high for low, high in (c.plain_interval for c in curves)]) < 0.9
