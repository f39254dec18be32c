"""The perceptron, least squares and logistic regression."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special
from sklearn import linear_model
from sklearn.datasets import load_iris, load_wine
from tests.evaluating import run, split_of, table
from tests.folder import gaussian
from tests.problems import labelled, random_groups

from prlab import HoKashyap, InputError, LeastSquares, Logistic, Perceptron

FIRST = [[1, 1], [2, 0], [2, 1], [0, 2], [1, 3]]
SECOND = [[-1, 2], [0, 0], [-1, 0], [-1, -1], [0, -2]]
X, Y = np.array(FIRST + SECOND, float), np.repeat([0, 1], 5)
NORMALIZED = np.c_[X, np.ones(10)] * np.where(Y, -1, 1)[:, None]


def augmented(model):
    numbers = model.describe()
    return np.r_[numbers["weights"], numbers["bias"]]


def test_the_batch_perceptron_of_the_exercise():
    model = Perceptron(mode="batch").fit(X, Y)
    assert model.describe_fit()["steps"] == 4
    assert_allclose(augmented(model), [2.4, 1.3, -1])


@pytest.mark.parametrize(("rate", "margin", "start"), [(1, 0, None), (0.5, 2, [-1, 3, 0.5])])
def test_sample_by_sample_it_takes_the_textbooks_steps(rate, margin, start):
    path = [np.array(start or [0, 0, 0], float)]
    while (NORMALIZED @ path[-1] <= margin).any():
        for y in NORMALIZED:
            if y @ path[-1] <= margin:
                path.append(path[-1] + rate * y)
    model = Perceptron(rate=rate, margin=margin, start=start).fit(X, Y)
    found = model.describe_fit()
    assert found["steps"] == len(path) - 1 and found["converged"]
    assert_allclose(found["path"], path[:31])
    assert_allclose(augmented(model), path[-1])
    criteria = (margin - NORMALIZED @ np.transpose(path)).clip(0).sum(axis=0)
    assert_allclose(found["criterion_curve"], criteria)


@pytest.mark.parametrize("mode", ["single", "batch"])
@pytest.mark.parametrize("rate", [0.1, 0.7, 1 / 3])
def test_rounding_never_puts_a_sample_on_the_right_side(mode, rate):
    """From zero, the rate only scales the weights."""
    scaled, plain = (Perceptron(mode, each).fit(X, Y).describe_fit() for each in (rate, 1))
    assert_allclose(scaled["path"], rate * plain["path"])


def test_the_batch_sum():
    weights, steps = np.zeros(3), 0
    while (wrong := NORMALIZED @ weights <= 0).any():
        weights, steps = weights + NORMALIZED[wrong].sum(axis=0), steps + 1
    model = Perceptron(mode="batch_sum").fit(X, Y)
    assert model.describe_fit()["steps"] == steps
    assert_allclose(augmented(model), weights)


@pytest.mark.parametrize("mode", ["single", "batch"])
def test_on_overlapping_classes_it_ends_with_its_best_weights(mode):
    x, y = labelled(random_groups(1, [60, 40], 2))
    model = Perceptron(mode=mode, max_steps=300).fit(x, y)
    found = model.describe_fit()
    assert found["steps"] == 300 and not found["converged"]
    assert np.sum(model.predict(x) != y) == found["wrong_curve"].min() < 40


@pytest.mark.parametrize("mode", ["single", "batch"])
def test_a_linear_machine_parts_three_separable_classes(mode):
    x, y = load_wine(return_X_y=True)
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    assert_array_equal(Perceptron(mode=mode).fit(x, y).predict(x), y)


def test_a_start_must_fit_the_features():
    with pytest.raises(InputError, match="`start` needs 3 numbers"):
        Perceptron(start=[0, 0]).fit(X, Y)


@pytest.mark.parametrize("seed", range(12))
def test_ho_and_kashyap_tell_what_a_linear_program_tells(seed):
    x, y = labelled([g + 1.2 * c for c, g in enumerate(random_groups(seed, [8, 8], 2))])
    rows = np.c_[x, np.ones(16)] * (1 - 2 * y)[:, None]
    separable = optimize.linprog(np.zeros(3), -rows, -np.ones(16), bounds=(None, None)).success
    model = HoKashyap().fit(x, y)
    found = model.describe_fit()
    assert (found["converged"], found["inseparable"]) == (separable, not separable)
    assert np.sum(model.predict(x) != y) == found["wrong_curve"][-1]
    assert (np.diff(found["criterion_curve"]) <= 1e-12).all()


def test_least_squares_is_the_pseudoinverse_solution():
    assert_allclose(augmented(LeastSquares().fit(X, Y)), np.linalg.pinv(NORMALIZED) @ np.ones(10))


@pytest.mark.parametrize("penalty", [0, 30])
def test_least_squares_for_several_classes(penalty):
    x, y = load_iris(return_X_y=True)
    x, y = x[20:], y[20:]
    theirs = linear_model.Ridge(alpha=penalty).fit(x, np.eye(3)[y])
    ours = LeastSquares(penalty).fit(x, y)
    assert_allclose(ours.describe()["weights"], theirs.coef_, atol=1e-10)
    assert_allclose(ours.describe()["bias"], theirs.intercept_, atol=1e-10)
    assert_array_equal(ours.predict(x), theirs.predict(x).argmax(axis=1))


@pytest.mark.parametrize("method", [LeastSquares, Logistic])
def test_units_copies_and_constants_change_nothing(method):
    x, y = labelled(random_groups(2, [50, 70], 3))
    odd = np.c_[x * [1e-6, 1, 1e5] + [0, 1e4, 0], x[:, 1], np.full(len(x), 0.1)]
    model = method().fit(odd, y)
    assert_allclose(
        model.decision_function(odd), method().fit(x, y).decision_function(x), atol=1e-7
    )
    assert model.left_out() == [3, 4]


def test_logistic_regression_is_plain_maximum_likelihood_with_walds_errors():
    x, y = labelled(random_groups(3, [80, 50], 3))
    z = np.c_[np.ones(len(x)), x + 5]
    best = optimize.root(lambda w: z.T @ (y - special.expit(z @ w)), np.zeros(4), tol=1e-12).x
    p = special.expit(z @ best)
    model = Logistic().fit(x + 5, y)
    found = model.describe_fit()
    assert_allclose(found["coefficients"], best, rtol=1e-7)
    errors = np.sqrt(np.diag(np.linalg.inv(z.T * (p * (1 - p)) @ z)))
    assert_allclose(found["coefficients_se"], errors, rtol=1e-6)
    assert_allclose(model.predict_proba(x + 5)[:, 1], p, rtol=1e-6)


@pytest.mark.parametrize("rows", [slice(None), slice(50, None)])
def test_a_penalty_is_scikit_learns_alpha(rows):
    x, y = (each[rows] for each in load_iris(return_X_y=True))
    theirs = linear_model.LogisticRegression(alpha=4, tol=1e-12, max_iter=10_000).fit(x, y)
    assert_allclose(
        Logistic(penalty=4).fit(x, y).predict_proba(x), theirs.predict_proba(x), atol=1e-5
    )


def test_separated_classes_are_said_to_have_no_maximum():
    model = Logistic().fit(X, Y)
    assert_array_equal(model.predict(X), Y)
    assert model.describe_fit()["separated"] and "coefficients_se" not in model.describe_fit()


def test_other_priors_shift_the_log_odds():
    x, y = labelled(random_groups(4, [30, 90], 2))
    plain, even = (Logistic(priors=p).fit(x, y).decision_function(x) for p in (None, [0.5, 0.5]))
    assert_allclose(plain - even, np.log(3))


def test_each_linear_rule_has_the_exact_error_that_a_large_test_set_shows():
    rules = {name: {} for name in ("perceptron", "least_squares", "ho_kashyap", "logistic")}
    rules["svm"] = {"kernel": "linear"}
    samples, trials = run(gaussian(test=40_000, classifiers=rules, loss=[[0, 1], [3, 0]]))
    x, y = split_of(samples, "test")
    for trial in trials.values():
        row = table(trial, "errors").set_index(["split", "class"]).loc["test", ""]
        assert abs(row.error - row.exact) < 4 * row.se
        numbers = trial.model.describe()
        is_first = x @ numbers["weights"][0] + numbers["bias"][0] > 0
        assert np.mean(is_first != (y == "a")) == pytest.approx(row.error)
