"""Metrics, the bootstrap, several validations at once, refusals, distances and times."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats
from scipy.special import logsumexp
from sklearn import metrics
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from tests.evaluating import decided, points_of, run, split_of, table
from tests.folder import gaussian

from prlab import InputError
from prlab.evaluation.evaluator import classify_measures
from prlab.evaluation.measures.distances import between
from prlab.numerics.decisions import best_of_others, log_sum_of_others
from prlab.validation.bootstrap import resamples

THREE = {"a": {"mean": [0, 0]}, "b": {"mean": [1.5, 0]}, "c": {"mean": [0, 1.5]}}
NOISE = {"a": {"mean": [0] * 5}, "b": {"mean": [0] * 5}}
LDA = {"method": "bayes", "covariance": "shared"}


def overall(trial):
    return table(trial, "errors").query("`class` == ''").set_index("split")


def of_replicates(trial, split, column):
    keys = {"split": split, "class": ""}
    return next(m.values[column] for m in classify_measures(trial) if m[:2] == ("errors", keys))


def test_metrics_are_scikit_learns():
    sizes = {"a": 30, "b": 50, "c": 20}
    samples, trials = run(gaussian(THREE, test=sizes, classifiers=["knn"]))
    y, decisions = split_of(samples, "test")[1], decided(trials["knn"])
    found = table(trials["knn"], "metrics").query("split == 'test'")
    expected = metrics.precision_recall_fscore_support(y, decisions)[:3]
    assert_allclose(found[["precision", "sensitivity", "f1"]].T, expected)
    specificities = [metrics.recall_score(y != c, decisions != c) for c in "abc"]
    assert_allclose(found.specificity, specificities)


def test_a_class_that_is_never_decided_has_no_precision():
    trial = run(gaussian(classifiers={"threshold": {"at": 1e9}}))[1]["threshold"]
    row = table(trial, "metrics").iloc[-1]
    assert np.isnan(row.precision) and (row.sensitivity, row.specificity, row.f1) == (0, 1, 0)


@pytest.mark.parametrize(
    ("rule", "theirs"),
    [(LDA, LinearDiscriminantAnalysis()), ({"method": "knn"}, KNeighborsClassifier(1))],
)
def test_the_bootstrap_by_efron_and_tibshiranis_equations(rule, theirs):
    experiment = gaussian(THREE, 12, classifiers={"x": rule}, validation={"bootstrap": 40})
    samples, trials = run(experiment)
    x, y = split_of(samples, "train")
    drawn = resamples([group[0] for group in samples.splits["train"]], 40, 0)
    wrong, left_out = np.zeros((2, len(y)))
    for rows in np.hstack([own + 12 * c for c, own in enumerate(drawn)]):
        out = ~np.isin(np.arange(len(y)), rows)
        wrong += out & (theirs.fit(x[rows], y[rows]).predict(x) != y)
        left_out += out
    decisions = theirs.fit(x, y).predict(x)
    apparent, outside = np.mean(decisions != y), np.mean(wrong / left_out)
    gamma = np.mean(y[:, None] != decisions)
    b632, capped = 0.368 * apparent + 0.632 * outside, min(outside, gamma)
    rate = (capped - apparent) / (gamma - apparent)
    plus = b632 + (capped - apparent) * 0.368 * 0.632 * rate / (1 - 0.368 * rate)
    assert_allclose(overall(trials["x"]).error[["b632", "b632plus"]], [b632, plus])
    by_class = table(trials["x"], "errors").query("split == 'b632plus' and `class` != ''")
    assert by_class.error.mean() == pytest.approx(plus)


def test_on_noise_the_632_rule_flatters_the_nearest_neighbour_and_632_plus_hardly_does():
    experiment = gaussian(NOISE, 20, classifiers=["knn"], validation="bootstrap", replicates=60)
    trial = run(experiment)[1]["knn"]
    assert of_replicates(trial, "b632", "error").mean() == pytest.approx(0.316, abs=0.02)
    assert of_replicates(trial, "b632plus", "error").mean() == pytest.approx(0.48, abs=0.03)


def test_a_list_of_validations_gives_what_each_gives_alone():
    def errors(validation):
        return overall(
            run(gaussian(classifiers=["bayes"], validation=validation))[1]["bayes"]
        ).error

    together = errors([{"bootstrap": 20}, "loo", {"folds": 3}])
    assert list(together.index) == ["train", "test", "loo", "cv", "b632", "b632plus"]
    assert together.loo == errors("loo").cv and together.cv == errors({"folds": 3}).cv
    assert together.b632 == errors({"bootstrap": 20}).b632


def test_one_validation_may_fail_and_leave_the_others():
    experiment = gaussian(NOISE, 7, classifiers=["bayes"], validation=["loo", "bootstrap"])
    trial = run(experiment)[1]["bayes"]
    assert overall(trial).error.isna().tolist() == [False, False, False, True, True]
    assert table(trial, "failures").cause[0].startswith("in most bootstrap samples, the covariance")


@pytest.mark.parametrize("validation", [["loo", "loo"], [{"folds": 5}, {"folds": 10}], "boot", []])
def test_a_wrong_list_of_validations_is_refused(validation):
    with pytest.raises(InputError, match="validation"):
        points_of(gaussian(validation=validation))


def test_a_small_test_set_gives_the_bias_and_the_rmse_that_the_exact_error_gives():
    def misses(exact):
        settings = {"validation": ["loo"], "replicates": 4000, "exact": exact}
        trial = run(gaussian(train=15, test=10, classifiers=["fisher"], **settings))[1]["fisher"]
        return [of_replicates(trial, "loo", column).mean() for column in ("bias", "rmse")]

    (bias, square), (rough_bias, rough_square) = misses(True), misses(False)
    assert rough_bias == pytest.approx(bias, abs=0.006)
    assert rough_square == pytest.approx(square, rel=0.15)


@pytest.mark.parametrize(
    ("rule", "theirs"),
    [
        ({"method": "knn", "k": 5}, KNeighborsClassifier(5)),
        ({"method": "sklearn.linear_model.LogisticRegression"}, LogisticRegression()),
    ],
)
def test_refusals_by_scikit_learns_posteriors(rule, theirs):
    experiment = gaussian(classifiers={"x": rule | {"reject": 0.8}}, validation="loo")
    samples, trials = run(experiment | {"predict": [[0.5, 0.5], [9, 9]]})
    (x, y), (test_x, test_y) = split_of(samples, "train"), split_of(samples, "test")
    left_out = cross_val_predict(theirs, x, y, cv=LeaveOneOut(), method="predict_proba")
    cases = {"cv": (left_out, y), "test": (theirs.fit(x, y).predict_proba(test_x), test_y)}
    curves = table(trials["x"], "rejection").set_index(["split", "threshold"])
    for split, (posteriors, labels) in cases.items():
        wrong, sure = theirs.classes_[posteriors.argmax(axis=1)] != labels, posteriors.max(axis=1)
        for threshold, row in [
            (0.8, overall(trials["x"]).loc[split]),
            (0.7, curves.loc[split, 0.7]),
        ]:
            expected = [np.mean(sure < threshold), wrong[sure >= threshold].mean()]
            assert_allclose([row.rejected, row.decided_error], expected)
    is_sure = theirs.predict_proba([[0.5, 0.5], [9, 9]]).max(axis=1) >= 0.8
    found = table(trials["x"], "predictions").groupby("sample").decided.sum()
    assert found.tolist() == is_sure.tolist()


def test_the_optimal_rule_refuses_as_chows_theory_says():
    classes = {"a": {"mean": -1}, "b": {"mean": 1}}
    experiment = gaussian(classes, test=200_000, classifiers={"optimal": {"reject": 0.8}})
    row, cut = overall(run(experiment)[1]["optimal"]).loc["test"], np.log(4) / 2
    refused, wrong = np.diff(stats.norm(1).cdf([-cut, cut]))[0], stats.norm(1).cdf(-cut)
    assert_allclose([row.rejected, row.decided_error], [refused, wrong / (1 - refused)], atol=2e-3)


@pytest.mark.parametrize("method", ["fisher", "svm", "sklearn.svm.LinearSVC"])
def test_only_a_method_with_posteriors_can_refuse(method):
    with pytest.raises(InputError, match="reject: needs a method with posteriors"):
        points_of(gaussian(classifiers={"x": {"method": method, "reject": 0.8}}))


def test_distances_and_bounds_by_quadrature():
    p, q, priors = stats.norm(0, 1), stats.norm(2, 1.5), np.array([0.3, 0.7])
    covs = np.array([[[1]], [[2.25]]])
    found = between(np.array([[0.0], [2.0]]), covs, np.array([0.2, 0.8]), priors)
    overlap = integrate.quad(lambda x: np.sqrt(p.pdf(x) * q.pdf(x)), -20, 20)[0]
    divergence = integrate.quad(
        lambda x: (p.pdf(x) - q.pdf(x)) * (p.logpdf(x) - q.logpdf(x)), -20, 20
    )
    assert found["mahalanobis"] == pytest.approx(2 / np.sqrt(0.2 + 0.8 * 2.25))
    assert found["bhattacharyya_distance"] == pytest.approx(-np.log(overlap))
    assert found["bhattacharyya"] == pytest.approx(np.sqrt(0.21) * overlap)
    assert found["divergence"] == pytest.approx(divergence[0])


def test_times_are_measured_only_on_request():
    assert table(run(gaussian(classifiers=["knn"]))[1]["knn"], "times").empty
    (row,) = table(run(gaussian(classifiers=["knn"], times=True))[1]["knn"], "times").to_dict(
        "records"
    )
    assert row["count"] == 80 and row["train_seconds"] > 0 and row["classify_seconds"] > 0


def test_each_class_is_scored_against_the_rest():
    logs = np.random.default_rng(0).normal(size=(5, 200)) * np.geomspace(0.01, 1e4, 200)
    logs[1, :20], logs[2, 20:30] = logs[0, :20], -np.inf
    others = [np.delete(logs, c, axis=0) for c in range(5)]
    np.testing.assert_allclose(log_sum_of_others(logs), logsumexp(others, axis=1), atol=1e-12)
    np.testing.assert_array_equal(best_of_others(logs), np.max(others, axis=1))


def test_the_confusions_of_many_classes_leave_out_only_zeros():
    classes = {f"c{i:03}": {"mean": i} for i in range(101)}
    source = {"classes": classes, "train": 2, "test": 5}
    samples, found = run({"gaussian": source, "classifiers": ["nearest_mean"], "exact": False})
    rows = table(found["nearest_mean"], "confusion").query("split == 'test'")
    expected = Counter(
        zip(split_of(samples, "test")[1], decided(found["nearest_mean"]), strict=True)
    )
    assert rows.set_index(["class", "decision"])["count"].to_dict() == expected
