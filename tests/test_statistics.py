from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from tests.problems import random_groups

from prlab.numerics.statistics import estimates, moments


@pytest.mark.parametrize("size", [5, 20_001])
def test_estimates_follow_their_definitions(size):
    groups, true_means = random_groups(0, [size, 7, 9], 3, batch=(2,)), np.eye(3)
    found = estimates(moments(groups), true_means)
    assert found["count"].tolist() == [size, 7, 9]
    for r in range(2):
        samples = [group[r] for group in groups]
        for c, x in enumerate(samples):
            u = x - true_means[c]
            assert_allclose(found["mean"][c, r], x.mean(axis=0))
            assert_allclose(found["cov"][c, r], np.cov(x.T, bias=True))
            assert_allclose(found["cov_unbiased"][c, r], np.cov(x.T))
            assert_allclose(found["cov_known_mean"][c, r], u.T @ u / len(x))
            assert_allclose(found["scatter"][c, r], np.cov(x.T) * (len(x) - 1))
        assert_allclose(found["sw"][r], found["scatter"][:, r].sum(axis=0))
        # The sum over all pairs of c points is c times their scatter.
        assert_allclose(found["sb"][r], 3 * 2 * np.cov([x.mean(axis=0) for x in samples], rowvar=0))
    assert "cov_known_mean" not in estimates(moments(groups))


def test_an_offset_costs_no_digits():
    x = np.random.default_rng(0).normal(size=(1000, 1)) + 1e8
    exact = [Fraction(value) for value in x[:, 0]]
    mean = sum(exact) / 1000
    found = estimates(moments([x]))
    assert found["mean"].item() == float(mean)
    assert found["scatter"].item() == pytest.approx(sum((v - mean) ** 2 for v in exact), rel=1e-14)


@pytest.mark.parametrize("size", [3, 777, 100_003])
def test_a_constant_has_no_scatter_at_all(size):
    values = np.random.default_rng(0).normal(0, 100, 12)
    found = estimates(moments([np.tile(values, (size, 1))]))
    assert_array_equal(found["mean"][0], values)
    assert not found["scatter"].any()


@pytest.mark.filterwarnings("error")
def test_too_few_samples_give_nan():
    found = estimates(moments([np.empty((0, 1)), np.array([[3.0]])]), [[0], [1]])
    assert_array_equal(found["mean"].ravel(), [np.nan, 3])
    assert_array_equal(found["cov"].ravel(), [np.nan, 0])
    assert_array_equal(found["cov_unbiased"].ravel(), [np.nan, np.nan])
    assert_array_equal(found["cov_known_mean"].ravel(), [np.nan, 4])
    assert_array_equal(found["sb"], [[np.nan]])
