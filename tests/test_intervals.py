import numpy as np
import pytest
from scipy import stats

from prlab.errors import InputError
from prlab.numerics.intervals import weighted_interval, wilson


@pytest.mark.parametrize(("errors", "count"), [(0, 1), (0, 200), (3, 50), (50, 50), (7, 10**9)])
def test_wilson_equals_scipy(errors, count):
    expected = stats.binomtest(errors, count).proportion_ci(method="wilson")
    assert wilson(errors, count) == pytest.approx(tuple(expected), rel=1e-7, abs=0)


def test_wilson_ends_exactly_at_0_and_1():
    low, high = wilson([0, 9, 0], [9, 9, 0])
    assert (low[0], high[1], low[2], high[2]) == (0, 1, 0, 1)


@pytest.mark.parametrize("errors", [-1, 11])
def test_impossible_counts_are_refused(errors):
    with pytest.raises(InputError, match="between 0 and"):
        wilson(errors, 10)


def test_all_the_weight_on_one_class_gives_its_own_interval():
    assert weighted_interval([3, 8], [40, 20], [1, 0]) == pytest.approx(wilson(3, 40))


def test_no_errors_leave_an_interval_from_0():
    low, high = weighted_interval([0, 0], [100, 100], [0.5, 0.5])
    assert low == 0
    assert wilson(0, 200)[1] < high < wilson(0, 100)[1]


@pytest.mark.parametrize("rates", [(0.007, 0.009), (0.1, 0.3), (0.5, 0.02)])
def test_the_weighted_interval_covers_the_true_error(rates):
    counts, weights = np.array([100, 250]), np.array([0.7, 0.3])
    errors = np.random.default_rng(0).binomial(counts, rates, (20_000, 2))
    low, high = weighted_interval(errors, counts, weights)
    truth = weights @ rates
    assert 0.93 < np.mean((low <= truth) & (truth <= high)) < 0.98
