"""Whole runs: settings that do not fit a file, wide samples, and repeated splits."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from tests.calibration import repeated_splits
from tests.folder import Folder, gaussian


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


def test_the_intervals_of_repeated_splits_allow_for_their_shared_samples():

    found = repeated_splits.rates("fisher", size=30, gap=1.5, splits=30, draws=100)
    assert min(found["error"], found["auc"]) >= 0.9 and found["level"] <= 0.1
