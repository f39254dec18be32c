"""Fisher's directions and feature selection."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.feature_selection import SequentialFeatureSelector, f_classif
from sklearn.model_selection import LeaveOneOut
from sklearn.neighbors import KNeighborsClassifier
from tests.evaluating import points_of, run, table
from tests.folder import gaussian
from tests.problems import labelled, random_groups, trained

from prlab import FisherDirections, InputError, Select

X, Y = load_wine(return_X_y=True)


def scatters(x):
    within = sum(np.cov(x[c == Y].T, bias=True) * np.sum(c == Y) for c in range(3))
    return np.atleast_2d(within), np.atleast_2d(np.cov(x.T, bias=True) * len(x) - within)


def merit(features):
    return np.trace(np.linalg.solve(*scatters(X[:, list(features)])))


def kept(**options):
    return (Select(**options).fit(X, Y).describe()["feature"] - 1).tolist()


def test_fishers_directions_are_scikit_learns():
    step = FisherDirections().fit(X, Y)
    ours, theirs = step.transform(X), LinearDiscriminantAnalysis().fit_transform(X, Y)
    assert_allclose(np.abs(ours / theirs), np.abs(ours / theirs)[0, 0])
    assert_allclose(scatters(ours)[0] / (len(X) - 3), np.eye(2), atol=1e-9)
    assert_allclose(step.describe()["ratio"], linalg.eigvalsh(*scatters(X)[::-1])[:-3:-1])


def test_the_ranking_by_fishers_ratio_is_that_of_the_f_test():
    f = f_classif(X, Y)[0]
    assert kept(keep=13) == np.argsort(-f).tolist()
    assert_allclose(Select().fit(X, Y).describe()["score"], f * 2 / 175)


def test_the_first_features():
    assert_array_equal(Select(3, "first").fit_transform(X, Y), X[:, :3])


def test_the_information_of_features_with_two_values_is_counted():
    x = np.c_[[5, 5, 5, 5, 5, 5, 5, 7], [0.1, 0.1, 0.1, 0.1, 0.2, 0.2, 0.2, 0.2], [0, 1] * 4]
    found = Select(1, "information").fit(x, [0] * 4 + [1] * 4).describe()
    three_of_seven = -(3 * np.log2(3 / 7) + 4 * np.log2(4 / 7)) / 7
    assert_allclose(found["score"], [1 - 7 / 8 * three_of_seven, 1, 0], atol=1e-12)


def test_the_searches_by_scatter():
    assert kept(keep=3, by="exhaustive") == list(max(combinations(range(13), 3), key=merit))
    forward, backward = [], list(range(13))
    while len(forward) < 5:
        forward.append(max(set(range(13)) - {*forward}, key=lambda j: merit([*forward, j])))
    while len(backward) > 5:
        backward = list(max(combinations(backward, len(backward) - 1), key=merit))
    assert kept(keep=5, by="forward") == forward and kept(keep=5, by="backward") == backward
    found = Select(5, "forward").fit(X, Y).describe()
    assert_allclose(found["criterion_curve"], [merit(forward[:n]) for n in range(1, 6)])


def test_a_search_passes_over_a_copy_that_a_ranking_takes():
    x = np.c_[X, X[:, 6], np.ones(len(X))]
    assert Select(2).fit(x, Y).describe()["feature"].tolist() == [7, 14]
    assert 14 not in Select(2, "forward").fit(x, Y).describe()["feature"]


@pytest.mark.parametrize(
    ("criterion", "rule"), [("knn", KNeighborsClassifier(1)), ("lda", LinearDiscriminantAnalysis())]
)
def test_a_search_by_leave_one_out_is_scikit_learns(criterion, rule):
    x, y = labelled(random_groups(5, [14, 16], 5))
    theirs = SequentialFeatureSelector(rule, n_features_to_select=2, cv=LeaveOneOut()).fit(x, y)
    ours = Select(2, "forward", criterion).fit(x, y).describe()["feature"] - 1
    assert sorted(ours) == theirs.get_support(indices=True).tolist()


@pytest.mark.parametrize("step", [Select(2), FisherDirections(1)], ids=repr)
def test_a_batch_gives_what_each_training_set_gives(step):
    groups = random_groups(1, [9, 12, 7], 4, (5,))
    alone = trained(step, [group[3] for group in groups]).apply(groups[0][3])
    assert_allclose(trained(step, groups).apply(groups[0])[3], alone)


@pytest.mark.parametrize("step", ["fisher", {"select": {"keep": 2, "by": "forward"}}])
def test_a_rule_behind_the_step_keeps_its_exact_error(step):
    classes = {"a": {"mean": [0, 0, 0, 0]}, "b": {"mean": [0.2, 1, 0, 1], "cov": [1, 2, 1, 1]}}
    trial = run(gaussian(classes, test=40_000, steps=[step], classifiers=["bayes"]))[1]["bayes"]
    row = table(trial, "errors").set_index(["split", "class"]).loc["test", ""]
    assert abs(row.error - row.exact) < 4 * row.se


def test_selecting_among_noise_flatters_only_the_training_error():
    """Ambroise and McLachlan (2002): inside the folds, the error is that of guessing."""
    noise = {name: {"mean": [0] * 500} for name in "ab"}
    settings = {"steps": {"select": {"keep": 10}}, "classifiers": ["nearest_mean"]}
    experiment = gaussian(noise, 20, 0, validation={"repeats": 1}, replicates=60, **settings)
    splits = run(experiment)[1]["nearest_mean"].splits
    errors = {name: np.mean(s.decisions != np.repeat([0, 1], 20)) for name, s in splits.items()}
    assert errors["train"] < 0.1 and errors["cv"] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ({"select": {"keep": 41}}, "only 40 feature"),
        ({"select": {"keep": 20, "by": "exhaustive"}}, r"1.38e\+11 subsets"),
        ({"select": {"criterion": "knn"}}, "is for a search"),
        ({"fisher": {"components": 2}}, "at most 1 of"),
    ],
)
def test_impossible_settings_are_refused_with_the_config(step, message):
    with pytest.raises(InputError, match=message):
        points_of(gaussian({name: {"mean": [0] * 40} for name in "ab"}, steps=step))
