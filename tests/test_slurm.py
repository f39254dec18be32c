"""The same workflow on a real SLURM. Run these through .ci/with-slurm, which starts one."""

import os

import pytest
from tests.folder import CHECKOUT, Folder, gaussian

pytestmark = pytest.mark.skipif("PRLAB_TEST_SLURM" not in os.environ, reason="needs a SLURM")


def test_a_cluster_gives_the_bytes_of_a_local_run(tmp_path):
    mine = {"method": f"{CHECKOUT / 'config/examples/nearest_median.py'}:NearestMedian"}
    forest = {"method": "sklearn.ensemble.RandomForestClassifier", "n_estimators": 3}
    experiments = {
        "单次 & run": gaussian(classifiers={"knn": {"k": 3}}),
        "own": gaussian(classifiers={"mine": mine, "forest": forest}, replicates=2),
        "study": gaussian(replicates=40_000, sweep={"gaussian.train": [10, 30]}),
    }
    targets = ("单次 & run/errors.csv", "study/errors.csv", "own/errors.csv")
    local, cluster = (Folder(tmp_path / n).configure(experiments=experiments) for n in "ab")
    local.run(*targets)
    output = cluster.run(
        *targets,
        "--workflow-profile=slurm",
        "--slurm-status-command=squeue",  # the test's cluster keeps no accounts for sacct
        "--slurm-init-seconds-before-status-checks=2",
        "--seconds-between-status-checks=2",
        timeout=600,
    )
    assert output.count("has been submitted with SLURM jobid") >= 5
    assert cluster.contents() == local.contents()
