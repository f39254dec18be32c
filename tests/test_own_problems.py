"""Whole runs: settings that do not fit a file, wide samples, and repeated splits."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from tests.calibration import repeated_splits
from tests.folder import Folder, gaussian

from prlab import Logistic, Parzen
from prlab.sources.files.summary import summary_notes


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"steps": {"select": {"keep": 5}}}, "x.steps: `keep` is 5, but there are only 2"),
        ({"priors": {"a": 0.5, "c": 0.5}}, "x.priors: unknown class 'c'"),
        ({"classifiers": {"fisher": {"reject": 0.9}}}, "needs a method with posteriors"),
        ({"classifiers": {"bayes": {"prior_mean": [1, 2, 3], "prior_cov": 1}}}, "fit the 2"),
    ],
)
def test_a_setting_that_does_not_fit_a_file_is_refused_before_a_long_job(
    tmp_path, settings, message
):
    (tmp_path / "points.csv").write_text("1,2,a\n2,1,a\n0,0,a\n5,5,b\n6,4,b\n7,7,b\n")
    experiments = {
        "long": gaussian(replicates=10**7),
        "x": {"files": {"train": "points.csv"}} | settings,
    }
    folder = Folder(tmp_path).configure(experiments=experiments)
    assert message in folder.refused() and not folder.results.exists()


def test_wide_samples_keep_a_block_of_each_matrix_and_the_whole_on_request(tmp_path):
    classes = {name: {"mean": [shift] * 120} for shift, name in enumerate("abc")}
    folder = Folder(tmp_path).configure(experiments={"x": gaussian(classes, classifiers={})})
    folder.run("x/estimates.csv", "x/matrices.npz")
    samples = pd.read_parquet(folder.results / "x/data/samples.parquet").query("split == 'train'")
    groups = [samples[samples.label == name].iloc[:, 2:].to_numpy() for name in "abc"]
    rows = folder.table("x/estimates").query("`class` == 'b'").set_index("quantity")
    assert_allclose(rows.value["mean"], groups[1].mean(axis=0))
    assert_allclose(rows.value["cov_unbiased"], np.cov(groups[1].T)[:20, :20].ravel())
    whole = np.load(folder.results / "x/matrices.npz")
    assert_allclose(whole["samples/cov_unbiased_2"], np.cov(groups[1].T))
    assert_allclose(whole["samples/sw"], sum(29 * np.cov(group.T) for group in groups))
    gaps = [groups[i].mean(axis=0) - groups[j].mean(axis=0) for i, j in ((0, 1), (0, 2), (1, 2))]
    assert_allclose(whole["samples/sb"], sum(np.outer(gap, gap) for gap in gaps))


@pytest.mark.parametrize("counts", [[3, 25], list(range(25, 95))], ids=["run", "study"])
def test_a_wide_step_keeps_a_block_of_its_directions_and_the_whole_on_request(tmp_path, counts):
    classes = {name: {"mean": [shift] * 120} for shift, name in enumerate("ab")}
    rules = {"knn": {}, "own": {"method": "knn", "steps": {"pca": {"components": 2}}}}
    settings = {"steps": ["pca"], "sweep": {"steps.pca.components": counts}, "exact": False}
    experiment = gaussian(classes, 50, classifiers=rules, **settings)
    folder = Folder(tmp_path).configure(experiments={"x": experiment})
    folder.run("x/steps.csv", "x/matrices.npz")
    samples = pd.read_parquet(folder.results / "x/data/samples.parquet").query("split == 'train'")
    expected = PCA(25, svd_solver="full").fit(samples.iloc[:, 2:].to_numpy()).components_.T
    whole = np.load(folder.results / "x/matrices.npz")
    assert_allclose(whole[f"point_{counts.index(25) + 1}/pca"], expected, atol=1e-9)
    assert_allclose(whole["point_1/own/pca"], expected[:, :2], atol=1e-9)
    rows = folder.table("x/steps").query("quantity == 'direction' and `steps.pca.components` == 25")
    assert_allclose(rows.value[rows.classifier.isna()], expected[:20, :20].ravel(), atol=1e-9)


def test_the_intervals_of_repeated_splits_allow_for_their_shared_samples():

    found = repeated_splits.rates("fisher", size=30, gap=1.5, splits=30, draws=100)
    assert min(found["error"], found["auc"]) >= 0.9 and found["level"] <= 0.1


IRIS = {"train": "sklearn:iris", "classes": ["versicolor", "virginica"]}


@pytest.fixture(scope="module")
def combined(tmp_path_factory):
    """Features that meet in one experiment, with a claim on every table."""
    tuned = {"method": "svm", "kernel": "linear", "choose": {"C": [1]}, "steps": ["standardize"]}
    fixed = {"method": "svm", "kernel": "linear", "steps": ["standardize"]}
    rare = {
        "classes": {"a": {"mean": 0}, "b": {"mean": 2}},
        "train_total": 12,
        "priors": [0.9, 0.1],
    }
    experiments = {
        "tuned": {
            "files": IRIS | {"split": {"test": 0.3}},
            "classifiers": {"tuned": tuned, "fixed": fixed, "bayes": {}},
            "validation": {"bootstrap": 10},
            "predict": [[6, 3, 5, 2]],
        },
        "splits": {
            "files": IRIS | {"split": {"test": 0.3}},
            "classifiers": ["fisher"],
            "replicates": 3,
            "sweep": {"files.split.test": [0.2, 0.5]},
        },
        "rare": {"gaussian": rare, "replicates": 12, "validation": {"bootstrap": 10}},
        "unsure": gaussian(
            {"a": {"mean": [0, 0]}, "b": {"mean": [2, 2]}},
            train=6,
            replicates=20,
            steps={"pca": {"variance": 0.8}},
            predict=[[1, 1]],
            classifiers={"optimal": {"reject": 0.7}},
        ),
        "plain": gaussian(),
        "alone": {"files": IRIS | {"classes": ["setosa"]}},
    }
    cells = [
        "errors.accuracy: classifier=bayes; split=b632",
        "distances: quantity=euclidean",
        "metrics: classifier=bayes; split=test; class=virginica",
        "predictions: classifier=bayes; class=virginica",
    ]
    claims = [f"{i},0.97,tuned,{cell}" for i, cell in enumerate(cells)]
    claims.append("generated,2.5,plain,distances: quantity=euclidean")
    folder = Folder(tmp_path_factory.mktemp("combined"))
    (folder.path / "claims.csv").write_text("\n".join(["id,printed,experiment,cell", *claims]))
    folder.configure(experiments=experiments, claims="claims.csv", report={"formats": "html"}).run()
    return folder


def test_a_chosen_rule_behind_a_step_is_written_like_a_fixed_one(combined):
    rules = combined.table("tuned/rules").query("quantity in ('weights', 'bias', 'standardized')")
    tuned, fixed = (rules[rules.classifier == name].iloc[:, 1:5] for name in ("tuned", "fixed"))
    pd.testing.assert_frame_equal(tuned.reset_index(drop=True), fixed.reset_index(drop=True))
    assert len(fixed) == 6
    assert "for the standardized features" in (combined.results / "report.html").read_text()


def test_a_value_without_a_known_spread_is_unchecked(combined):
    assert list(combined.table("audit").verdict[:4]) == ["unchecked"] * 4


def test_a_point_that_every_replicate_refuses(combined):
    text = re.sub("<[^>]+>", " ", (combined.results / "report.html").read_text())
    assert re.search(r"refused\s+100\.0%", text)


@pytest.mark.parametrize(
    ("samples", "labels", "is_separated"),
    [
        ([0, 1, 2, 3, 3, 4, 5], "aaaabbb", True),  # the classes only touch
        ([0, 1, 5, 6, 7, 6.5, 8], "aabbbcc", True),  # one class lies apart
        ([-90, 1, 2, 3.1, 3, 4, 90], "aaaabbb", False),
    ],
)
def test_logistic_regression_tells_where_the_likelihood_has_no_maximum(
    samples, labels, is_separated
):
    assert Logistic().fit(samples, list(labels)).describe_fit()["separated"] == is_separated


def test_where_all_boxes_are_empty_the_priors_decide():
    rule = Parzen(window="box", narrowing=True, priors=[0.3, 0.7])
    rule.fit(np.linspace(0, 1, 110), ["a"] * 100 + ["b"] * 10)
    assert_allclose(rule.predict_proba([50]), [[0.3, 0.7]])


@pytest.mark.parametrize(("decimals", "is_copy"), [(0, False), (0, True), (9, True)])
def test_rows_that_are_equal_by_chance_are_not_called_copies(decimals, is_copy):
    rng = np.random.default_rng(0)
    train, test = ([rng.normal(m, 6, (150, 2)).round(decimals) for m in (0, 5)] for _ in range(2))
    notes = summary_notes("file", ["a", "b"], train, train if is_copy else test)
    assert any(note["kind"] == "overlap" for note in notes) == is_copy
