import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from tests.folder import CLOSE_CLASSES, gaussian

from prlab import MatlabStream
from prlab.config.loading import load
from prlab.results import samples as parquet
from prlab.sources.base import Samples


def draw_of(experiment):
    return load({"experiments": {"x": experiment}}).sweeps["x"].points[0].draw


def sample(experiment, start=0, stop=1):
    ((_, samples),) = draw_of(experiment).batches(range(start, stop))
    return samples


def test_gaussian_samples_have_the_distribution_asked_for():
    samples = sample(gaussian(train=3000), 0, 20)
    for group, true in zip(samples.splits["train"], CLOSE_CLASSES.values(), strict=True):
        white = np.linalg.solve(np.linalg.cholesky(true["cov"]), (group - true["mean"]).mT)
        assert stats.kstest(white.ravel(), "norm").pvalue > 0.001
        assert_allclose(np.cov(np.concatenate(group).T), true["cov"], atol=0.05)
    everything = np.concatenate([g.ravel() for groups in samples.splits.values() for g in groups])
    assert len(np.unique(everything)) == len(everything)


def test_a_covariance_reshapes_the_same_draws():
    def first(cov, name):
        classes = {name: {"mean": [0, 0], "cov": cov}, "b": {"mean": [1, 1]}}
        return sample(gaussian(classes)).splits["train"][0]

    assert_array_equal(first([1, 4], "a"), first(1, "renamed") * [1, 2])


@settings(derandomize=True, max_examples=15, deadline=None)
@given(st.sampled_from(["numpy", "matlab"]), st.integers(0, 250), st.integers(1, 1200))
def test_a_replicate_is_the_same_in_any_range(rng, replicate, rows):
    experiment = gaussian(train=rows, rng=rng)
    alone = sample(experiment, replicate, replicate + 1)
    among = sample(experiment, max(replicate - 7, 0), replicate + 120)
    for split in ("train", "test"):
        assert_array_equal(alone.splits[split][1][0], among.splits[split][1][min(replicate, 7)])


def test_fewer_samples_are_the_first_of_more():
    few, many = sample(gaussian(train=150), 3, 5), sample(gaussian(train=2000), 3, 5)
    assert_array_equal(few.splits["train"][1], many.splits["train"][1][:, :150])
    assert_array_equal(few.splits["test"][1], many.splits["test"][1])


@pytest.mark.parametrize("skipped", [7, 2_000_000])
def test_matlab_draws_classes_and_replicates_in_turn(skipped):
    draws = [{"rand": 3}, {"test": "b"}, {"randn": skipped}]
    samples = sample(gaussian(train=4, test=5, rng="matlab", seed=9, draws=draws), 0, 2)
    stream = MatlabStream(9)
    stream.rand(3)
    for replicate in range(2):
        for split, c, rows in [("test", 1, 5), ("train", 0, 4), ("train", 1, 4), ("test", 0, 5)]:
            true = CLOSE_CLASSES["ab"[c]]
            mvnrnd = stream.randn(rows, 2) @ np.linalg.cholesky(true["cov"]).T + true["mean"]
            assert_allclose(samples.splits[split][c][replicate], mvnrnd, rtol=1e-14)
            stream.randn(skipped if (split, c) == ("test", 1) else 0)


def test_pulses_are_stored_in_time_order(tmp_path):
    source = {"amplitude": 3, "p0": 0.3, "noise_mean": 1, "noise_sd": 2, "samples": 500}
    samples = sample({"pulses": source, "rng": "matlab"})
    parquet.write(tmp_path / "s.parquet", samples, {})
    stream = MatlabStream()
    noise = 1 + 2 * stream.randn(500)
    pulses = np.ceil(10_000 * stream.rand(500)) > 3000
    frame = pd.read_parquet(tmp_path / "s.parquet")
    assert set(frame.split) == {"test"}
    assert_array_equal(frame.label == "1", pulses)
    assert_allclose(frame.s, 3 * pulses + noise, atol=1e-14)
    assert_array_equal(
        parquet.read(tmp_path / "s.parquet").splits["test"][1], samples.splits["test"][1]
    )


def test_parquet_keeps_everything_and_renames_a_clashing_feature(tmp_path):
    rng = np.random.default_rng(0)
    splits = {
        s: [rng.random((1, n, 2)) for n in ns] for s, ns in [("train", (3, 2)), ("test", (0, 1))]
    }
    parquet.write(tmp_path / "s.parquet", Samples(["NA", "男"], ["label", "x"], splits), {})
    frame = pd.read_parquet(tmp_path / "s.parquet")
    assert list(frame) == ["split", "label", "label_", "x"]
    assert list(frame.label) == ["NA"] * 3 + ["男"] * 3
    back = parquet.read(tmp_path / "s.parquet")
    assert back.features == ["label", "x"]
    assert back.splits["test"][1] == pytest.approx(splits["test"][1], abs=0)
