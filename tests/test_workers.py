"""Slow folds in several processes give what one process gives."""

import os

import psutil
import pytest
from tests.folder import Folder, gaussian

pytestmark = pytest.mark.skipif(os.cpu_count() < 2, reason="needs two cores")

SLOW = """
import os, time, warnings
import numpy as np
import prlab

rng = np.random.default_rng()


class Slow:
    def __init__(self, fault=None):
        self.fault, self.lock = fault, __import__("threading").Lock()

    def fit(self, X, y):
        time.sleep(0.03 if len(X) > 2000 else 0)
        with open(f"pids/{os.getpid()}", "w"):
            warnings.warn(f"fitted by {os.getpid()}")
        self.classes_ = np.unique(y)
        self.weights_ = np.ones(2) + rng.normal(size=2) + np.random.normal(size=2)
        is_half = len(X) < 1200  # those come after the folds
        if is_half and self.fault == "code":
            self.weights_.missing
        if is_half and self.fault == "fit" and rng.random() < 0.02:
            raise prlab.FitError("no luck")
        if is_half and self.fault == "death" and os.getppid() == int(open("job").read()):
            os._exit(1)
        if len(X) == 2400:  # the final rule, which the job itself trains
            open("job", "w").write(str(os.getpid()))
        assert os.environ["OMP_NUM_THREADS"] == "1" and "PYTHONSAFEPATH" not in os.environ
        return self

    def decision_function(self, X):
        return (X - 0.6) @ self.weights_

    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
"""


def prepared(path, **options):
    rules = {"slow": {"method": "slow.py:Slow", **options}}
    settings = {"classifiers": rules, "validation": {"folds": 10, "repeats": 9}, "exact": False}
    folder = Folder(path).configure(experiments={"x": gaussian(train=1200, **settings)})
    (path / "slow.py").write_text(SLOW)
    (path / "pids").mkdir()
    return folder


def pids(folder):
    return [int(path.name) for path in (folder.path / "pids").iterdir()]


def test_the_results_are_those_of_one_core_and_no_process_stays(tmp_path):
    alone, spread = (prepared(tmp_path / name, fault="fit") for name in ("alone", "spread"))
    (spread.path / "joblib.py").write_text("raise SystemExit('a file of the same name')")
    alone.run("x/auc.csv", "--cores=1")
    output = spread.run("x/auc.csv", "--cores=2")
    assert spread.contents() == alone.contents()
    assert len(pids(alone)) == 1 and len(pids(spread)) > 1
    assert not any(map(psutil.pid_exists, pids(spread)))
    (log,) = spread.results.glob("x/logs/train-*.log")
    assert all(f"fitted by {pid}" in log.read_text() for pid in pids(spread))
    assert "Warning" not in output


def test_the_job_goes_on_alone_if_a_process_dies(tmp_path):
    folder = prepared(tmp_path, fault="death")
    assert "Traceback" not in folder.run("x/errors.csv", "--cores=2")
    assert len(pids(folder)) > 1 and len(folder.overall("x", "cv")) == 1


def test_the_processes_end_when_their_job_is_killed(tmp_path):
    folder = prepared(tmp_path)
    with folder.running("x/errors.csv", "--cores=2", until=lambda: len(pids(folder)) > 1):
        job = psutil.Process(int((tmp_path / "job").read_text()))
        helpers = job.children(recursive=True)
        job.kill()
        _, left = psutil.wait_procs(helpers, timeout=30)
        assert helpers and all(each.status() == psutil.STATUS_ZOMBIE for each in left)


def test_a_fault_in_another_process_shows_the_users_line(tmp_path):
    folder = prepared(tmp_path, fault="code")
    output = folder.refused("x/errors.csv", "--cores=2")
    assert len(pids(folder)) > 1
    assert "classifier 'slow'" in output and "Slow raised AttributeError" in output
    assert "slow.py, line 21: self.weights_.missing" in output
