"""What a job asks of a cluster, as Snakemake prints it."""

import os
import re
from contextlib import chdir
from pathlib import Path

import numpy as np
from tests.folder import Folder, gaussian

from prlab.jobs.plan import Plan


def megabytes(folder, rule, *options):
    output = folder.run("-n", "x/errors.csv", *options)
    return int(re.search(rf"rule {rule}\w*:.*?mem_mb=(\d+)", output, re.DOTALL)[1])


def with_file(path, samples, labels, rules):
    folder = Folder(path)
    np.savez_compressed(path / "data.npz", X=samples, y=labels)
    files = {"train": "data.npz", "split": {"test": 0.5}}
    return folder.configure(experiments={"x": {"files": files, "classifiers": rules}})


def pixels(rows, features):
    """Mostly blank, so that the file is far smaller than its numbers."""
    return (np.random.default_rng(0).random((rows, features)) < 0.03).astype(np.uint8)


def test_memory_follows_what_a_compressed_file_holds(tmp_path):
    folder = with_file(tmp_path, pixels(20_000, 500), np.arange(20_000) % 2, ["nearest_mean"])
    assert megabytes(folder, "data") >= 1000 + 6 * 20_000 * 500 * 8 / 1e6


def test_memory_counts_each_class(tmp_path):
    folder = with_file(tmp_path, pixels(20_000, 100), np.arange(20_000) % 1000, ["nearest_mean"])
    assert megabytes(folder, "classify") >= 1000 + 6 * 20_000 * 1000 * 8 / 1e6


def test_memory_counts_covariances_only_where_a_method_keeps_them(tmp_path):
    data, asked = (pixels(1000, 3000), np.arange(1000) % 5), {}
    for kind in ("full", "diagonal"):
        rules = {"bayes": {"covariance": kind, "shrinkage": 0.5}}
        asked[kind] = megabytes(with_file(tmp_path / kind, *data, rules), "classify")
    matrices = 5 * 3000**2 * 8 / 1e6
    assert asked["full"] > 1000 + 4 * matrices > 1000 + matrices > asked["diagonal"]


def test_a_second_attempt_asks_for_twice_as_much(tmp_path):
    folder = with_file(tmp_path, pixels(40, 5), np.arange(40) % 2, ["nearest_mean"])
    assert megabytes(folder, "data", "--attempt=2") == 2 * megabytes(folder, "data")


def test_memory_counts_the_processes_that_share_slow_folds(tmp_path):
    experiment = gaussian(train=2000, classifiers=["svm"], validation="folds")
    with chdir(tmp_path):
        plan = Plan({"experiments": {"x": experiment}}, [], Path("results")).experiments["x"]
    asked = plan.demands(*plan.training.jobs.values())
    assert asked.cores.workers == asked.cores.threads == min(os.cpu_count(), 4)
    assert asked.mem_mb >= 1000 + 200 * (asked.cores.workers - 1)
