"""A change reruns what depends on it, and nothing else."""

import os
import re
import shutil
import signal
import time

import pytest
from tests.folder import CLOSE_CLASSES, Folder, copy_checkout, gaussian

pytestmark = pytest.mark.slow

TARGETS = ("x/estimates.csv", "x/auc.csv", "y/errors.csv")


def experiments(**changes):
    return {"x": gaussian(**changes), "y": gaussian(classifiers={"nearest_mean": {}})}


@pytest.fixture
def folder(tmp_path):
    folder = Folder(tmp_path / "work", copy_checkout(tmp_path / "checkout"))
    folder.configure(experiments=experiments()).run(*TARGETS)
    return folder


def test_settings(folder):
    def rerun(**changes):
        return folder.configure(experiments=experiments(**changes)).rerun(*TARGETS)

    assert rerun(title="Another", train="3e1", seed=0) == set()
    assert rerun(false_alarm=0.2) == {"x/roc"}
    assert rerun(classifiers={"bayes": {}}) == {"x/classify", "x/roc"}
    assert rerun(seed=1) == {"x/data", "x/estimate", "x/classify", "x/roc"}


def test_code(folder, tmp_path):
    def edit(module):
        with (folder.checkout / "workflow/prlab" / module).open("a") as file:
            file.write("EDITED = True\n")
        return folder.rerun(*TARGETS)

    for path in folder.checkout.rglob("*.py"):
        path.touch()
    folder.checkout = folder.checkout.rename(tmp_path / "moved")
    assert edit("text/document.py") == set()
    assert edit("ranking/points.py") == {"x/roc"}
    assert edit("classifiers/nearest_mean.py") == {"y/classify"}
    assert edit("sources/streams.py") >= {"x/data", "y/data"}


def test_a_change_is_noticed_without_snakemakes_records(folder):
    def rerun(seed):
        shutil.rmtree(folder.path / ".snakemake")
        return folder.configure(experiments=experiments(seed=seed)).rerun("x/estimates.csv")

    first = folder.contents()
    assert rerun(0) == set()
    assert rerun(1) == {"x/data", "x/estimate"}
    assert rerun(0) == {"x/data", "x/estimate"}
    assert folder.contents() == first

    folder.configure(experiments=experiments(replicates=5)).run("x/estimates.csv")
    assert "x/estimate" in rerun(0)

    folder.configure(experiments=experiments(seed=2)).run("x/estimates.csv", "--dry-run")
    assert folder.configure(experiments=experiments()).rerun("x/estimates.csv") == set()


def test_a_data_file_counts_by_its_contents_not_its_date(tmp_path):
    file = tmp_path / "data.csv"
    file.write_text("1,a\n2,a\n4,b\n7,b\n")
    folder = Folder(tmp_path).configure(experiments={"x": {"files": {"train": "data.csv"}}})
    folder.run("x/estimates.csv")
    file.touch()
    assert folder.rerun("x/estimates.csv") == set()
    file.write_text("1,a\n3,a\n4,b\n7,b\n")
    os.utime(file, (0, 0))
    folder.run("x/estimates.csv")
    assert list(folder.table("x/estimates").query("quantity == 'mean'").value) == [2, 5.5]


def test_files_of_earlier_settings_do_not_linger(tmp_path):
    folder = Folder(tmp_path).configure(experiments={"x": gaussian(sweep={"seed": [1, 2]})})
    folder.run("x/auc.csv")
    folder.configure(experiments={"x": gaussian(replicates=5)}).run(
        "x/auc.csv", "x/data/samples.parquet"
    )
    assert [name for name in folder.contents() if "roc" in name or "samples_" in name] == []
    folder.configure(experiments={"x": gaussian()}).run("x/auc.csv")
    assert [name for name in folder.contents() if "part" in name] == []


def test_results_dated_ahead_are_rerun_for_a_change(folder):
    def eight_hours_ahead():
        shutil.rmtree(folder.path / ".snakemake")
        for path in folder.results.rglob("*"):
            os.utime(path, (time.time() + 8 * 3600,) * 2)

    eight_hours_ahead()
    assert folder.rerun(*TARGETS) == set()
    eight_hours_ahead()
    moved = CLOSE_CLASSES | {"a": {"mean": [-9, -9]}}
    changed = experiments(classes=moved) | {"y": gaussian(classifiers={"bayes": {}})}
    jobs = folder.configure(experiments=changed).rerun(*TARGETS)
    assert jobs == {"x/data", "x/estimate", "x/classify", "x/roc", "y/classify"}
    assert folder.overall("x").error.item() == 0


def test_a_clone_of_half_updated_results(folder, tmp_path):
    changed = experiments(priors=[0.9, 0.1], classifiers=["bayes"], positive="a")
    output = folder.configure(experiments=changed).run("x/errors.csv")
    assert "Out of date: results/x/ (auc.csv, differences.csv, roc.csv)\n" in output
    clone, fresh = (Folder(tmp_path / name).configure(experiments=changed) for name in "cf")
    shutil.copytree(folder.results, clone.results)
    for path in clone.results.rglob("*"):
        os.utime(path, (1e9, 1e9))
    assert clone.rerun(*TARGETS) == {"x/roc"}
    fresh.run(*TARGETS)
    assert clone.contents() == fresh.contents()


def test_a_deleted_figure_is_drawn_again(tmp_path):
    folder = Folder(tmp_path).configure(experiments={"x": gaussian()})
    folder.run("report.pdf")
    (folder.results / "x/figures/roc.svg").unlink()
    folder.configure(report={"title": "New"}, experiments={"x": gaussian()})
    assert folder.rerun("report.pdf") == {"x/figures", "results/report-pdf"}
    assert (folder.results / "x/figures/roc.svg").exists()


def test_replicates_are_those_of_the_study_returned_to(tmp_path):
    small = {"x": gaussian(replicates=50)}
    folder = Folder(tmp_path).configure(experiments=small)
    folder.run("x/errors.csv")
    first = folder.contents()

    def has_another_part():
        return len(list(folder.results.glob("x/replicates/*"))) > 1

    folder.configure(experiments={"x": gaussian(replicates=50_000, seed=1)})
    with folder.running("x/errors.csv", "--cores=1", until=has_another_part) as process:
        os.killpg(process.pid, signal.SIGKILL)
    assert has_another_part()
    assert folder.configure(experiments=small).rerun("x/errors.csv") == {"x/tables"}
    assert folder.contents() == first

    folder.configure(experiments={"x": gaussian()}).run("--until", "data_x", "--cores=1")
    assert first.items() < folder.contents().items()


def test_another_experiments_samples_are_a_real_dependency(tmp_path):
    files = {"train": "./results/gen/data/samples.parquet", "label": "label", "features": ["x1"]}
    folder = Folder(tmp_path)
    for mean in (0, 100):
        classes = {"a": {"mean": mean}, "b": {"mean": mean}}
        folder.configure(experiments={"use": {"files": files}, "gen": gaussian(classes)})
        folder.run("use/estimates.csv")
        means = folder.table("use/estimates").query("quantity == 'mean'").value
        assert list(means) == pytest.approx([mean] * 2, abs=0.5)
    assert folder.rerun("use/estimates.csv") == set()

    back = files | {"train": "results/use/data/samples.parquet"}
    folder.configure(experiments={"use": {"files": files}, "gen": {"files": back}})
    assert "gen and use read each other's results" in folder.refused()


def test_a_data_file_that_is_saved_during_a_run_and_then_restored(tmp_path):
    file, rows = tmp_path / "data.csv", "1,a\n2,a\n4,b\n7,b\n"
    file.write_text(rows)
    # With one core, the study comes first and leaves time for the edit.
    both = {"x": {"files": {"train": "data.csv"}}, "slow": gaussian(replicates=2000)}
    folder = Folder(tmp_path).configure(experiments=both)

    def has_begun():
        return any(folder.results.glob("slow/logs/part-*"))

    with folder.running("x/estimates.csv", "slow/errors.csv", "--cores=1", until=has_begun):
        file.write_text(rows.replace("2,a", "3,a"))
    assert "data.csv was changed during the run" in folder.output.read_text()
    file.write_text(rows)
    folder.run("x/estimates.csv")
    assert list(folder.table("x/estimates").query("quantity == 'mean'").value) == [1.5, 5.5]


@pytest.mark.parametrize(("name", "hours_ahead"), [("data.csv", 8), ("{a} <b>.csv", 0)])
def test_data_files_that_snakemake_cannot_take_as_inputs(tmp_path, name, hours_ahead):
    folder = Folder(tmp_path).configure(experiments={"x": {"files": {"train": name}}})
    for value in (3, 5):
        (tmp_path / name).write_text(f"1,a\n{value},a\n4,b\n7,b\n")
        os.utime(tmp_path / name, (time.time() + hours_ahead * 3600,) * 2)
        folder.run("x/estimates.csv")
        assert (
            folder.table("x/estimates").query("quantity == 'mean'").value.iloc[0] * 2 == 1 + value
        )


def test_old_results_are_named_after_a_failure_or_a_removal(folder):
    failing = {"x": gaussian(train=2, classifiers=["bayes"])}
    lines = folder.configure(experiments=failing).refused("x/auc.csv").splitlines()
    assert lines[-1] == (
        "Out of date: results/y/, "
        "results/x/ (auc.csv, differences.csv, estimates.csv, points.csv, …)"
    )
    assert "may be out of date" in folder.configure(seed="many").refused()


@pytest.mark.parametrize("option", ["--dry-run", "--lint", "--dag", "--summary"])
def test_commands_that_only_look_write_nothing(tmp_path, option):
    Folder(tmp_path).run(option)
    assert {path.name for path in tmp_path.iterdir()} <= {".snakemake"}
    assert not list(tmp_path.glob(".snakemake/prlab/*")) + list(tmp_path.glob(".snakemake/locks/*"))


def test_a_dry_run_tells_what_would_run(folder):
    shutil.rmtree(folder.path / ".snakemake")
    output = folder.configure(experiments=experiments(false_alarm=0.2)).run(*TARGETS, "--dry-run")
    assert re.findall(r"(?m)^rule (\w+):", output) == ["roc"]
