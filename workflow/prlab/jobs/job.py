"""What every script shares: its settings, its files by name, its log, and how it ends."""

import gc
import logging
import pickle
import shutil
import sys
import traceback
from dataclasses import dataclass, field
from pathlib import Path
from runpy import run_path
from typing import Any, TypedDict
from uuid import uuid4

from prlab import workers
from prlab.errors import InputError
from prlab.jobs import ownership, records
from prlab.numerics import progress
from prlab.paths import SCRIPTS
from prlab.text.canonical import text_hash

FAULT = "Error: "  # begins the line of a log that says why the job failed


class Instructions(TypedDict):
    """What the run hands to a job. It goes in a file, since Windows limits a command's length.
    The run writes that file just before the job starts, so no stranger's is ever unpickled."""

    key: str
    settings: dict[str, Any]
    part: dict[str, Any] | None
    inputs: dict[str, list[str]]  # by their names in the rule
    outputs: dict[str, str]
    log: str
    files: dict[str, str]  # the user's files, each with the hash that it had when the run began
    upstream: list[str]  # the records of the jobs that make the other inputs
    drafts: str  # a folder that lasts as long as the run
    kept: str
    workers: int  # the processes among which it may spread its folds


def instructions_path(record: Path) -> Path:
    return Path(".snakemake/prlab", f"{text_hash(record.as_posix())}.pickle")


def instructions_for(record: Path) -> Instructions:
    return pickle.loads(instructions_path(record).read_bytes())


def handed_over(record: Path) -> records.PlannedJob:
    given = instructions_for(record)
    return records.PlannedJob(record, given["settings"], given["files"], given["part"])


def new_folder(parent: Path, prefix: str = "") -> Path:
    """Unlike a temporary folder it is not private, which on Windows its files would inherit."""
    folder = parent / f"{prefix}{uuid4().hex[:8]}"
    folder.mkdir()
    return folder


@dataclass
class Job:
    settings: Any
    inputs: dict[str, list[Path]]
    outputs: dict[str, Path]  # drafts, which take the real names only when the job has succeeded
    log_file: Path
    summary: list[str] = field(default_factory=list)  # lines for the terminal

    def input(self, name: str) -> Path:
        (path,) = self.inputs[name]
        return path

    def log(self, message: str) -> None:
        with self.log_file.open("a", encoding="utf-8") as file:
            print(message, file=file)


def main(script: str, record: str) -> None:
    """Run the function `main` of a script. No half-written file ever has an output's name."""
    given = instructions_for(Path(record))
    drafts = new_folder(Path(given["drafts"]))
    job = Job(
        given["settings"],
        {name: list(map(Path, paths)) for name, paths in given["inputs"].items()},
        {name: drafts / Path(path).name for name, path in given["outputs"].items()},
        Path(given["log"]),
    )
    logging.basicConfig(filename=job.log_file, encoding="utf-8")
    logging.captureWarnings(True)
    workers.allow(given["workers"], job.log_file)
    try:
        _run(script, job, given, Path(record), drafts)
    except Exception as error:
        can_be_mended = isinstance(error, InputError | OSError | MemoryError)
        fault = FAULT + (str(error) or repr(error) if can_be_mended else traceback.format_exc())
        try:
            job.log(fault)
        except OSError:  # the fault may be that the disk is full
            print(fault, file=sys.stderr)
        sys.exit(1)
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def _run(script: str, job: Job, given: Instructions, record: Path, drafts: Path) -> None:
    inputs = {path for paths in job.inputs.values() for path in paths}
    made = ownership.written_by(map(Path, given["upstream"]))
    read = {path: made[path] for path in made if path in inputs or path.parent in inputs}
    files = {Path(path): planned for path, planned in given["files"].items()}
    stamps = {path: records.stamp(path) for path in files}  # an edit may be undone before the end
    _refuse_changes(records.changed(read | files))

    draft_record = drafts / "record"
    draft_record.touch()
    # Imports make many objects that last. Searching them for garbage would only waste time.
    gc.disable()
    names = run_path(str(SCRIPTS / f"{script}.py"))
    gc.freeze()
    gc.enable()
    progress.follow(lambda share: job.log(f"{share:.0%} done"))  # the terminal's bar reads it
    names["main"](job)
    saved = [path for path in files if records.stamp(path) != stamps[path]]
    _refuse_changes(saved + records.changed(read))
    if not draft_record.exists():
        sys.exit(1)  # this job has outlived its run, and a later run has taken over

    for line in job.summary:
        job.log(line)
    written = {}
    for name, draft in job.outputs.items():
        for file in sorted(filter(Path.is_file, draft.rglob("*"))) if draft.is_dir() else [draft]:
            path = Path(given["outputs"][name], file.relative_to(draft))
            written[path] = str(records.file_hash(file))
    finished = records.Record(given["key"], read, written, job.summary, given["part"])
    draft_record.write_bytes(records.as_bytes(finished, record))

    # A file may have been saved under an output's name while the job was at work.
    outputs = map(Path, given["outputs"].values())
    for _, line in ownership.clear(outputs, written, Path(given["kept"])):
        print(line, file=sys.stderr)
    # The record goes first, so that even after a kill every output is known to be prlab's.
    shutil.move(draft_record, record)
    for name, draft in job.outputs.items():
        shutil.move(draft, given["outputs"][name])
        job.log(f"Wrote {given['outputs'][name]}")


def _refuse_changes(changed: list[Path]) -> None:
    if changed:
        raise InputError(f"{changed[0]} was changed during the run. Run again")
