import os

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from tests.folder import LAB_CLASSES, Folder, gaussian

from prlab.config.loading import load
from prlab.jobs import cost
from prlab.jobs.parts import Cutting, cover

pytestmark = pytest.mark.slow

BOTH = {"fisher": {}, "bayes": {}}
SIZES = {"gaussian.train": [10, 30]}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    experiments = {
        "swept": gaussian(classifiers=BOTH, replicates=250, sweep=SIZES),
        "alone": gaussian(classifiers=BOTH, replicates=250),
        "one": gaussian(classifiers=BOTH, replicate=137),
        "seeds": gaussian(classifiers=BOTH, sweep={"seed": {"from": 0, "to": 69}}),
        "seed 5": gaussian(classifiers=BOTH, seed=5),
        "pulses": {"pulses": {"amplitude": 2, "samples": 200}, "replicates": 400},
        "pulse": {"pulses": {"amplitude": 2, "samples": 200}, "replicate": 321},
        "rare": {
            "pulses": {"samples": 10, "p0": 0.9},
            "classifiers": {"threshold": {"at": 5}},
            "replicates": 2000,
        },
        # Two samples of a class lie on a line.
        "failing": gaussian(classifiers=BOTH, replicates=50, sweep={"gaussian.train": [2, 9]}),
        "fisher": gaussian(
            LAB_CLASSES, test=0, replicates=4000, sweep={"gaussian.train": [50, 500]}
        ),
        "knn": gaussian(
            LAB_CLASSES,
            50,
            100,
            classifiers={"knn": {}},
            replicates=4000,
            sweep={"classifiers.knn.k": [1, 5, 10, 25, 49, 99]},
        ),
    }
    folder = Folder(tmp_path_factory.mktemp("studies")).configure(experiments=experiments)
    folder.run(*(f"{n}/{table}.csv" for n in experiments for table in ("estimates", "auc")))
    return folder


def replicates(run, name):
    return pd.read_parquet(run.results / name / "replicates")


def without(frame, key, value):
    return frame[frame[key] == value].drop(columns=key).reset_index(drop=True)


def test_the_labs_simulated_values_are_met(run):
    """The references come from far longer simulations, whose own errors are added."""
    fisher, knn = run.overall("fisher", "train"), run.overall("knn")
    assert all(abs(fisher.exact - [0.010380, 0.009606]) < 3.5 * (fisher.exact_se + 2e-6))
    assert all(abs(fisher.error - [0.00878, 0.00947]) < 3.5 * (fisher.se + 2e-5))
    expected = [0.01401, 0.01121, 0.01128, 0.01446, 0.02071, 0.0837]
    assert all(abs(knn.error - expected) < 3.5 * (knn.se + 4e-5))


def test_tables_sum_up_the_stored_replicates(run):
    each = replicates(run, "alone").query("split == 'test'")
    fisher, bayes = (each[each.classifier == name].set_index("replicate") for name in BOTH)
    assert list(fisher.index) == list(range(1, 251))
    row = run.overall("alone").iloc[0]
    expected = [fisher.error.mean(), fisher.error.std(), fisher.error.sem(), fisher.exact.mean()]
    assert_allclose(row[["error", "sd", "se", "exact"]].astype(float), expected, rtol=1e-12)
    gap = run.table("alone/differences").query("quantity == 'error' and split == 'test'").iloc[0]
    paired = fisher.error - bayes.error
    assert_allclose([gap.difference, gap.se], [paired.mean(), paired.sem()], rtol=1e-10)
    area = run.table("alone/auc").query("classifier == 'bayes' and split == 'test'").iloc[0]
    assert_allclose([area.auc, area.se], [bayes.auc.mean(), bayes.auc.sem()], rtol=1e-10)


def test_estimators_have_their_known_bias_and_error(run):
    rows = without(run.table("fisher/estimates"), "gaussian.train", 50)
    second = rows[(rows["class"] == "b") & (rows.row == 2) & (rows.column != 1)].set_index(
        "quantity"
    )
    assert second.bias["cov"] == pytest.approx(-4 / 50, abs=3.5 * second.se["cov"])
    assert second.bias["cov_unbiased"] == pytest.approx(0, abs=3.5 * second.se["cov"])
    assert second.rmse["mean"] == pytest.approx(np.sqrt(4 / 50), rel=0.04)


@pytest.mark.parametrize("table", ["errors", "auc", "estimates", "rules", "theory"])
def test_a_point_is_the_same_alone_and_in_a_sweep(run, table):
    for sweep, key, value, alone in [
        ("swept", "gaussian.train", 30, "alone"),
        ("seeds", "seed", 5, "seed 5"),
    ]:
        inside = without(run.table(f"{sweep}/{table}"), key, value)
        assert_frame_equal(
            inside, run.table(f"{alone}/{table}"), check_exact=True, check_dtype=False
        )


@pytest.mark.parametrize(
    ("study", "chain", "number"), [("alone", "one", 137), ("pulses", "pulse", 321)]
)
def test_any_replicate_runs_through_the_chain_with_the_same_result(run, study, chain, number):
    kept = replicates(run, study).query(f"replicate == {number} and split == 'test'")
    assert list(kept.error) == list(run.overall(chain).error)
    assert list(kept.exact) == list(run.overall(chain).exact)
    assert list(kept.auc) == list(run.table(f"{chain}/auc").query("split == 'test'").auc)


def test_failed_fits_are_counted(run):
    rows = run.overall("failing").query("classifier == 'bayes'")
    assert (list(rows.failed), list(rows.runs)) == ([50, 0], [0, 50])
    failure = run.table("failing/failures").iloc[0]
    assert (failure.classifier, failure.failed) == ("bayes", 50) and "shrinkage" in failure.cause


def test_draws_that_lack_a_class_are_counted_and_bias_nothing(run):
    row = run.overall("rare").iloc[0]
    assert row.error == pytest.approx(0.05, abs=4 * row.se)
    assert (
        row.failed
        == run.table("rare/failures").failed.item()
        == pytest.approx(2000 * 0.9**10, rel=0.1)
    )


def test_some_failed_fits_leave_the_others_as_they_were(monkeypatch):
    from prlab.classifiers.fisher import Fisher
    from prlab.errors import FitError
    from prlab.evaluation.study.batch import measure

    points = load({"experiments": {"x": gaussian(replicates=40)}}).sweeps["x"].points
    keys = {"classifier": "fisher", "split": "test", "class": ""}
    whole = measure(points, range(40))[1][0].get("errors", "error", keys)
    train = Fisher.train

    def fussy(self, groups):
        if (failed := groups[0][:, 0, 0] > 0.5).any():
            raise FitError("too far out", failed)
        return train(self, groups)

    monkeypatch.setattr(Fisher, "train", fussy)
    (sheet,) = measure(points, range(40))[1]
    errors = sheet.get("errors", "error", keys)
    cause = {"cause": "too far out", "details": '{"kind":"too far out"}'}
    failed = sheet.get("failures", "failed", {"classifier": "fisher"} | cause) == 1
    assert 0 < failed.sum() < 40 and np.isnan(errors[failed]).all()
    assert list(errors[~failed]) == list(whole[~failed])


def test_finished_work_is_kept_and_gives_the_bytes_of_a_fresh_run(tmp_path):
    def study(count, sizes):
        return {"x": gaussian(replicates=count, sweep={"gaussian.train": sizes})}

    folder = Folder(tmp_path / "grown").configure(experiments=study(150, [10, 30]))
    first = folder.rerun("x/errors.csv")
    half = replicates(folder, "x")
    again = folder.configure(experiments=study(300, [10, 20, 30])).rerun("x/errors.csv")
    assert first & again == {"x/tables"}
    whole = replicates(folder, "x")
    assert len(whole) == 3 * 300 * 2
    assert len(half.merge(whole, on=["gaussian.train", "split", "replicate", "error"])) == len(half)

    fresh = Folder(tmp_path / "fresh").configure(experiments=study(300, [10, 20, 30]))
    fresh.run("x/errors.csv", "--cores=1")
    tables = {name: data for name, data in fresh.contents().items() if name.endswith(".csv")}
    assert tables.items() <= folder.contents().items()

    folder.configure(experiments=study(100, [10])).run("x/errors.csv")
    assert len(replicates(folder, "x")) == 100 * 2


def planned(count, sizes, ks, earlier=()):
    sweep = {"gaussian.train": sizes, "classifiers.knn.k": ks}
    experiment = gaussian(classifiers={"knn": {}}, replicates=count, sweep=sweep)
    points = load({"experiments": {"x": experiment}}).sweeps["x"].points
    known = {point.name: point for point in points}
    kept = [part._replace(points=[known[p.name] for p in part.points]) for part in earlier]
    return points, cover(points, kept, Cutting(cost.classifying))


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(2, 10**6), st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 6))
def test_parts_hold_every_replicate_once(count, more, sizes, ks):
    _, earlier = planned(count, list(range(20, 20 + sizes)), list(range(1, 1 + ks)))
    points, parts = planned(
        count + more, list(range(19, 20 + sizes)), list(range(1, 1 + ks)), earlier
    )
    for point in points:
        spans = sorted((part.start, part.stop) for part in parts if point in part.points)
        assert [0] + [stop for _, stop in spans] == [start for start, _ in spans] + [count + more]


def test_one_more_value_on_any_axis_computes_only_its_own_points():
    sizes, ks = list(range(20, 40)), list(range(1, 11))
    _, earlier = planned(20_000, sizes, ks)
    seconds = [part.seconds for part in earlier]
    assert 2 <= len(earlier) <= 40 and max(seconds) < 3 * min(seconds)
    _, parts = planned(20_000, sizes, [15, *ks], earlier)
    new = [part for part in parts if part not in earlier]
    assert sum(len(part.points) * (part.stop - part.start) for part in new) == 20 * 20_000


def test_the_cache_serves_another_folder_but_never_another_seed(tmp_path):
    (tmp_path / "cache").mkdir()
    env = os.environ | {"SNAKEMAKE_OUTPUT_CACHE": str(tmp_path / "cache")}
    experiments = {"single": gaussian(), "study": gaussian(replicates=20)}

    def run(name, seed):
        folder = Folder(tmp_path / name).configure(seed=seed, experiments=experiments)
        folder.run("--cache", "single/auc.csv", "study/errors.csv", env=env)
        return folder.contents(), {
            log.stem for log in folder.results.rglob("*.log") if log.read_text()
        }

    (first, _), (second, computed), (other, _) = run("a", 1), run("b", 1), run("c", 2)
    assert first == second and computed == {"tables"}
    for name in ("single/data/samples.parquet", "single/auc.csv", "study/errors.csv"):
        assert other[name] != first[name]
