"""No file is lost: prlab deletes only what it wrote, and moves anything else aside."""

import json
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from tests.folder import CHECKOUT, Folder, gaussian, jobs_of

from prlab import InputError
from prlab.jobs import ownership, records
from prlab.jobs.plan import Plan

pytestmark = pytest.mark.slow


def config(formats=("docx",), **changes):
    return {"report": {"formats": list(formats)}, "experiments": {"e": gaussian(**changes)}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("built")).configure(**config())
    folder.run()
    return folder


@pytest.fixture
def folder(built, tmp_path):
    return Folder(Path(shutil.copytree(built.path, tmp_path / "copy")))


def plant(folder, *names):
    for name in names:
        (folder.results / name).parent.mkdir(parents=True, exist_ok=True)
        (folder.results / name).write_bytes(f"my {name}".encode())


def assert_kept(folder, output, *names):
    kept = folder.kept()
    assert sorted(kept.values()) == sorted(f"my {name}".encode() for name in names)
    assert all(f"was moved to {path}\n" in output for path in kept)


def test_an_edited_report_is_kept(folder, built):
    plant(folder, "report.docx")
    assert_kept(folder, folder.run(), "report.docx")
    assert folder.contents() == built.contents()


@pytest.mark.parametrize("is_edited", [True, False])
def test_a_report_in_a_format_that_is_no_longer_listed(folder, built, is_edited):
    plant(folder, *["report.docx"][:is_edited])
    output = folder.configure(**config(formats=["pdf"])).run()
    found = folder.contents()["report.docx"]
    assert (
        (found == b"my report.docx") == ("Out of date: results/report.docx" in output) == is_edited
    )
    assert found != built.contents()["report.docx"] and not folder.kept()


def test_files_and_folders_in_the_way_of_a_first_run_are_kept(tmp_path):
    folder = Folder(tmp_path).configure(**config())
    names = "report.docx", "e/data", "e/errors.csv/notes.txt", "e/figures"
    plant(folder, *names)
    assert_kept(folder, folder.run(), *names)


def test_files_among_the_results_are_kept(folder):
    beside = "e/essay/part-1.docx", "e/data/samples_backup.parquet", "e/replicates/mine.csv"
    plant(folder, "e/figures/photo.png", "e/figures/roc.svg", *beside)
    output = folder.configure(**config(seed=1)).run()
    assert_kept(folder, output, "e/figures/photo.png", "e/figures/roc.svg")
    assert all(folder.contents()[name] == f"my {name}".encode() for name in beside)


def test_a_changed_number_is_kept_and_made_again_whatever_its_date(folder, built):
    file = folder.results / "e/errors.csv"
    edited, date = file.read_bytes().replace(b",0.", b",9.", 1), file.stat().st_mtime_ns
    file.write_bytes(edited)
    os.utime(file, ns=(date, date))
    folder.run()
    assert list(folder.kept().values()) == [edited] and folder.contents() == built.contents()


def test_a_report_that_is_saved_during_a_run_is_kept(folder):
    log = folder.results / "e/logs/figures.log"
    log.unlink()
    with folder.configure(**config(seed=1)).running(until=log.exists) as process:
        plant(folder, "report.docx")
    assert process.returncode == 0
    assert_kept(folder, folder.output.read_text(), "report.docx")


def test_deleting_all_output_deletes_only_prlabs(folder):
    plant(folder, "report.docx", "e/figures/photo.png")
    assert_kept(folder, folder.run("--delete-all-output"), "report.docx", "e/figures/photo.png")
    assert folder.contents() == {}


@pytest.mark.parametrize("option", ["--touch", "--executor=dryrun"])
def test_a_pretended_run_changes_no_file_and_makes_none_current(folder, built, option):
    assert "Report:" not in folder.configure(**config(seed=1)).run(option)
    assert folder.contents() == built.contents()
    assert "e/data" in folder.rerun("e/data/samples.parquet")


def test_a_report_that_is_saved_while_its_job_is_killed(folder):
    def is_drafted():
        return any(folder.results.glob(".work/drafts-*/*/record"))

    with folder.running("report.docx", "--force", until=is_drafted) as process:
        (job,) = jobs_of(process)
        job.suspend()
        plant(folder, "report.docx")
        job.kill()
    output = folder.output.read_text()
    assert_kept(folder, output, "report.docx")
    assert "ended early" in output and len(output.splitlines()) == 3


def test_no_edit_is_served_from_the_cache(tmp_path, built):
    (tmp_path / "cache").mkdir()
    env = os.environ | {"SNAKEMAKE_OUTPUT_CACHE": str(tmp_path / "cache")}
    first, second = (Folder(tmp_path / name).configure(**config()) for name in "ab")
    first.run("--cache", "e/errors.csv", env=env)
    plant(first, "e/errors.csv", "e/data/samples.parquet")  # only the second is a link
    assert "samples.parquet was changed" in second.refused("--cache", env=env)
    assert_kept(second, second.run("--cache", env=env), "e/data/samples.parquet")
    assert second.contents() == built.contents()

    shutil.rmtree(tmp_path / "cache")
    second.run("e/errors.csv")
    assert second.contents()["e/errors.csv"] == built.contents()["e/errors.csv"]


@pytest.mark.parametrize(
    "path",
    [
        "results/e/points.csv",
        "results/e/data/samples.parquet",
        "./results/e/../e/figures/mine.csv",
        "results/other/data/samples_9.parquet",
        "results/audit.csv",
        "link.csv",
    ],
)
def test_an_input_that_a_job_would_replace_is_refused(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    plant(Folder(tmp_path), "e/points.csv", "e/mine.csv")
    Path("link.csv").symlink_to("results/e/points.csv")

    def plan(train, **more):
        experiments = {"e": {"files": {"train": train}}, "other": gaussian()}
        return Plan({"experiments": experiments} | more, [], Path("results"))

    assert list(plan("results/e/mine.csv").experiments["e"].files) == ["results/e/mine.csv"]
    with pytest.raises(InputError, match=r"experiments.e.files: .* would be replaced"):
        plan(path)
    with pytest.raises(InputError, match=r"claims: .* would be replaced"):
        plan("results/e/mine.csv", claims=path)


def test_a_record_owns_nothing_outside_its_folder(folder):
    record = folder.results / "e/.records/roc.json"
    assert ownership.written_by([record])
    claim = {"../../config.yaml": records.file_hash(folder.path / "config.yaml")}
    record.write_text(json.dumps(json.loads(record.read_bytes()) | {"outputs": claim}))
    assert ownership.written_by([record]) == {}


def test_a_folder_of_format_1_opens_and_loses_nothing(tmp_path):
    folder = Folder(Path(shutil.copytree(CHECKOUT / "tests/format-1", tmp_path / "old")))
    before = folder.contents()
    tables = {name: folder.table(name) for name in ("fish/estimates", "study/errors", "audit")}
    output = folder.run()
    assert "results/report.docx is in no record" in output and len(output.splitlines()) < 20
    assert set(before.values()) <= set(folder.kept().values())
    assert len(pd.read_parquet(folder.results / "study/replicates")) == 10 * 2
    for name, table in tables.items():
        assert_frame_equal(folder.table(name)[table.columns], table)
    assert "Nothing to be done" in folder.run()
