"""Whatever stops a run, running again gives the bytes of an undisturbed one."""

import os
import resource
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest
from tests.folder import PRLAB, Folder, gaussian, jobs_of

pytestmark = pytest.mark.slow

EXPERIMENTS = {
    "quick": gaussian(train=2000),
    "long": gaussian(replicates=40_000, sweep={"seed": [1, 2]}),
}
TARGETS = ("quick/auc.csv", "long/errors.csv")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("calm")).configure(experiments=EXPERIMENTS)
    folder.run(*TARGETS)
    return folder.contents()


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path).configure(experiments=EXPERIMENTS)


@contextmanager
def in_the_middle(folder):
    """A run that has finished one part of its study, and is writing the next."""

    def is_there():
        done = {path.name for path in folder.results.glob("long/replicates/*")}
        with suppress(FileNotFoundError):
            drafts = {path.name for path in folder.results.glob(".work/drafts-*/*/part-*.parquet")}
            return done and drafts - done

    with folder.running(*TARGETS, "--cores=1", until=is_there) as process:
        assert process.poll() is None, "the run ended before it could be disturbed"
        yield process


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_run_goes_on_from_its_finished_jobs(folder, undisturbed, blow):
    with in_the_middle(folder) as process:
        os.killpg(process.pid, blow)
    parts = [job for job in folder.rerun(*TARGETS) if "part-" in job]
    assert 0 < len(parts) < len(list(folder.results.glob("long/replicates/*")))
    assert folder.contents() == undisturbed
    assert not list(folder.results.rglob("drafts-*")) and not folder.kept()
    assert ("Stopped." in folder.output.read_text()) == (blow == signal.SIGINT)


def test_a_killed_run_whose_records_are_deleted_too(folder, undisturbed):
    with in_the_middle(folder) as process:
        os.killpg(process.pid, signal.SIGKILL)
    shutil.rmtree(folder.path / ".snakemake")
    folder.run(*TARGETS)
    assert folder.contents() == undisturbed


def test_a_job_that_outlives_its_run_leaves_the_next_runs_results_alone(folder):
    with in_the_middle(folder) as process:
        os.killpg(process.pid, signal.SIGSTOP)
        (orphan,) = jobs_of(process)
        orphan.suspend()
        process.kill()
        process.wait()
        folder.configure(experiments={"long": gaussian(replicates=5)}).run("long/errors.csv")
        finished = folder.contents()
        orphan.resume()
        while orphan.is_running() and orphan.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.05)
    assert folder.contents() == finished


def test_a_second_run_is_refused(folder, undisturbed):
    with in_the_middle(folder) as process:
        os.killpg(process.pid, signal.SIGSTOP)
        assert "another run is at work" in folder.refused(*TARGETS)
        assert "another run is at work" in folder.refused("--delete-all-output")
        assert "This was a dry-run" in folder.run(*TARGETS, "--dry-run")
        os.killpg(process.pid, signal.SIGCONT)
    assert process.returncode == 0
    assert folder.contents() == undisturbed


def test_a_full_disk(folder, undisturbed):
    """A limit on the size of files makes writes fail half-way, as a full disk does."""

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    assert "File too large" in folder.refused(*TARGETS, preexec_fn=limit)
    assert not list(folder.results.rglob("*.parquet"))
    folder.run(*TARGETS)
    assert folder.contents() == undisturbed


def test_a_failing_job_shows_its_cause_on_the_terminal(tmp_path):
    folder = Folder(tmp_path).configure(experiments={"x": gaussian(train=2, classifiers=["bayes"])})
    output = folder.refused("x/errors.csv", "--workflow-profile=none", "--cores=1")
    assert output.count("class 'a' is singular") == 1 and "shrinkage" in output


def test_a_faulty_config_stops_the_run_before_it_writes_anything(tmp_path):
    folder = Folder(tmp_path).configure(experiments={"x": gaussian(replicats=5)})
    assert "experiments.x: unknown key 'replicats'. Did you mean 'replicates'?" in folder.refused()
    folder.configure(experiments={"x": {"files": {"train": "gone.csv"}}})
    assert "there is no file gone.csv" in folder.refused()
    (tmp_path / "config.yaml").write_text("seed: 010")
    assert "config.yaml, line 1: YAML reads 010 as the octal number 8" in folder.refused()
    (tmp_path / "config").mkdir()
    (tmp_path / "config.yaml").rename(tmp_path / "config/config.yaml")
    assert "octal" in folder.refused()
    assert not folder.results.exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "a0: &a0 [1]\n"
            + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i},' * 10}]\n" for i in range(9)),
            "its aliases repeat more than 10,000,000 values",
        ),
        ("experiments: &all {x: *all}", "an alias is used inside its own anchor"),
        ("seed: " + "7" * 5000, "line 1: a number has 5,000 digits"),
    ],
    ids=["a billion values", "an endless alias", "a huge seed"],
)
def test_a_config_past_the_limits_gets_one_message(tmp_path, text, message):
    (tmp_path / "config.yaml").write_text(text)
    done = subprocess.run([PRLAB, "run"], cwd=tmp_path, capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and message in line


def test_twin_experiments_can_fill_the_cache_at_once(tmp_path):
    (tmp_path / "cache").mkdir()
    env = os.environ | {"SNAKEMAKE_OUTPUT_CACHE": str(tmp_path / "cache")}
    twins = {"x": gaussian(), "y": gaussian(classifiers=["bayes"])}
    folder = Folder(tmp_path / os.fsdecode("作业".encode("gbk"))).configure(experiments=twins)
    command = [PRLAB, "run", "results/x/errors.csv", "results/y/errors.csv", "--cache", "--cores=2"]
    subprocess.run(command, cwd=folder.path, env=env, check=True)
    found = folder.contents()
    assert found["x/data/samples.parquet"] == found["y/data/samples.parquet"]
