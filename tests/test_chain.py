"""A real run's tables, against numpy, scipy and scikit-learn on the samples that it stored."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix, roc_auc_score, roc_curve
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from tests.folder import CLOSE_CLASSES, Folder, gaussian

THREE = {"=1+1": {"mean": [0, 0, 0]}, "NA": {"mean": [2, 0, 0]}, "-1": {"mean": [4, 0, 0]}}
LDA = {"method": "bayes", "covariance": "shared"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("chain"))
    rng = np.random.default_rng(1)
    labels = np.repeat(["m", "f"], [40, 25])
    people = pd.DataFrame(rng.normal(size=(65, 2)) + (labels == "m")[:, None], columns=["h", "w"])
    people.assign(sex=labels).to_csv(folder.path / "people.csv", index=False)
    experiments = {
        "two": gaussian(
            train={"a": 60, "b": 30},
            test={"a": 100, "b": 300},
            priors={"a": 0.7, "b": 0.3},
            positive="a",
            predict=[[1, 0.5]],
            classifiers={"lda": LDA, "nearest_mean": {}},
        ),
        "risky": gaussian(loss=[[0, 1], [5, 0]], classifiers={"optimal": {}}),
        "three": gaussian(THREE, classifiers={"optimal": {}}),
        "detect": {"pulses": {"amplitude": 2, "noise_mean": 1, "samples": 5000}},
        "people": {
            "files": {"train": "people.csv"},
            "validation": "loo",
            "classifiers": {"knn": {"k": 5}},
        },
        "folds": {"files": {"train": "people.csv"}, "sweep": {"files.features": [["h"], [1, 2]]}},
    }
    folder.configure(experiments=experiments)
    folder.run(*(f"{name}/{table}.csv" for name in experiments for table in ("estimates", "auc")))
    return folder


def samples(run, name, split):
    frame = pd.read_parquet(run.results / name / "data/samples.parquet")
    frame = frame[frame.split == split]
    return frame.iloc[:, 2:].to_numpy(), frame.label.to_numpy(str)


def fitted_lda(run):
    """scikit-learn pools the covariances by the priors, so those are applied afterwards."""
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(*samples(run, "two", "train"))
    model.intercept_ += np.log(0.3 / 0.7) - np.log(30 / 60)
    return model


def test_estimates(run):
    x, y = samples(run, "two", "train")
    a, b = x[y == "a"], x[y == "b"]
    gap = a.mean(0) - b.mean(0)
    about_true = b - CLOSE_CLASSES["b"]["mean"]
    expected = {
        ("count", "a"): 60,
        ("mean", "b"): b.mean(0),
        ("cov", "a"): np.cov(a.T, ddof=0),
        ("cov_unbiased", "a"): np.cov(a.T),
        ("cov_known_mean", "b"): about_true.T @ about_true / 30,
        ("scatter", "b"): 29 * np.cov(b.T),
        ("sw", ""): 59 * np.cov(a.T) + 29 * np.cov(b.T),
        ("sb", ""): np.outer(gap, gap),
    }
    found = run.table("two/estimates").groupby(["quantity", "class"]).value
    for key, value in expected.items():
        assert_allclose(found.get_group(key), np.ravel(value), rtol=1e-12)


def test_errors_are_weighted_by_the_priors_and_exact_ones_follow_the_rule(run):
    model, (x, y) = fitted_lda(run), samples(run, "two", "test")
    table = confusion_matrix(y, model.predict(x))
    rates = 1 - table.diagonal() / [100, 300]
    (w,), (w0,) = model.coef_, model.intercept_
    a, b = (
        stats.norm(w @ c["mean"] + w0, np.sqrt(w @ c["cov"] @ w)) for c in CLOSE_CLASSES.values()
    )
    exact = np.array([a.sf(0), b.cdf(0)])

    rows = run.table("two/errors").query("classifier == 'lda' and split == 'test'")
    assert list(rows["class"]) == ["", "a", "b"]
    assert_allclose(rows.error, [rates @ [0.7, 0.3], *rates])
    assert_allclose(rows.se[1:], np.sqrt(rates * (1 - rates) / [100, 300]))
    assert_allclose(rows.exact, [exact @ [0.7, 0.3], *exact], rtol=1e-9)
    assert rows.bayes.iloc[0] < rows.exact.iloc[0]
    wilson = stats.binomtest(table[0, 1], 100).proportion_ci(method="wilson")
    assert_allclose(rows.iloc[1][["low", "high"]].astype(float), wilson)
    counts = run.table("two/confusion").query("classifier == 'lda' and split == 'test'")["count"]
    assert list(counts) == list(table.ravel())
    rule = run.table("two/rules").query("classifier == 'lda'").groupby("quantity").value
    assert_allclose([*rule.get_group("weights"), *rule.get_group("bias")], [*-w, -w0])


def test_roc_is_that_of_the_positive_class(run):
    x, y = samples(run, "two", "test")
    scores = -fitted_lda(run).decision_function(x)
    area = run.table("two/auc").query("classifier == 'lda' and split == 'test'").iloc[0]
    assert (area["class"], area.auc) == ("a", pytest.approx(roc_auc_score(y == "a", scores)))
    (w,), (a, b) = fitted_lda(run).coef_, CLOSE_CLASSES.values()
    gap = stats.norm(
        w @ np.subtract(b["mean"], a["mean"]), np.sqrt(w @ np.add(a["cov"], b["cov"]) @ w)
    )
    assert area.exact == pytest.approx(gap.sf(0), rel=1e-9)
    fpr, tpr, _ = roc_curve(y == "a", scores, drop_intermediate=False)
    kinds = run.table("two/roc").query("classifier == 'lda' and split == 'test'").groupby("kind")
    best = kinds.get_group("least_risk").iloc[0]
    assert 0.7 * (1 - best.tpr) + 0.3 * best.fpr == pytest.approx(min(0.7 * (1 - tpr) + 0.3 * fpr))
    assert kinds.get_group("neyman_pearson").tpr.item() == pytest.approx(max(tpr[fpr <= 0.05]))
    areas = run.table("two/auc").query("split == 'test'").auc
    paired = run.table("two/differences").query("quantity == 'auc' and split == 'test'")
    assert paired.difference.item() == pytest.approx(areas.iloc[0] - areas.iloc[1])


def test_predictions(run):
    rows = run.table("two/predictions").query("classifier == 'lda'")
    assert_allclose(rows.posterior, fitted_lda(run).predict_proba([[1, 0.5]])[0])
    assert list(rows.decided) == list(rows.posterior > 0.5)


def test_a_loss_gives_the_least_risk_and_not_the_least_error(run):
    rows = run.table("risky/errors").query("split == 'test'")
    overall, a, b = (row for _, row in rows.iterrows())
    assert overall.risk == pytest.approx((a.error + 5 * b.error) / 2)
    assert overall.exact_risk == pytest.approx(overall.bayes_risk, rel=1e-9)
    assert overall.exact > overall.bayes + 0.01


def test_three_classes_get_an_estimate_that_is_not_called_exact(run):
    row = run.overall("three").iloc[0]
    assert np.isnan(row.exact) and np.isnan(row.bayes)
    assert abs(row.simulated - 4 / 3 * stats.norm.sf(1)) < 4 * row.simulated_se < 0.006
    assert list(run.table("three/auc").query("split == 'test'")["class"]) == ["'=1+1", "NA", "-1"]


def test_pulses(run):
    s, labels = samples(run, "detect", "test")
    s, f = s[:, 0], labels == "1"
    found = run.table("detect/estimates").set_index("quantity").value
    for name, values in {"noise": s - 2 * f, "pulses": f, "signal": s}.items():
        assert found[f"{name}_mean"] == pytest.approx(values.mean(), rel=1e-10)
        assert found[f"{name}_var"] == pytest.approx(values.var(ddof=1), rel=1e-10)
    t = 1 + 1 + np.log(0.4 / 0.6) / 2
    assert run.table("detect/rules").query("quantity == 'threshold'").value.item() == pytest.approx(
        t
    )
    expected = 0.4 * np.mean(s[~f] > t) + 0.6 * np.mean(s[f] <= t)
    assert run.overall("detect").error.item() == pytest.approx(expected)


def test_a_files_error_is_its_share_of_wrong_samples(run):
    x, y = samples(run, "people", "train")
    decided = cross_val_predict(KNeighborsClassifier(5), x, y, cv=LeaveOneOut())
    assert run.overall("people", "cv").error.item() == pytest.approx(np.mean(decided != y))


def test_a_file_is_cross_validated_by_default_for_each_feature_subset(run):
    rows = run.overall("folds", "cv")
    assert list(rows["files.features"]) == ['["h"]'] * 2 + ["[1,2]"] * 2
    assert rows.sd.notna().all() and rows.exact.isna().all()
