"""What happens around the jobs of a real run: the lock, and clearing the way for each job.

It follows the events that Snakemake logs. Unlike `onstart`, they also come inside another
workflow, and they come just before Snakemake deletes a job's outputs. Commands that only look
start no job, so for them nothing here is done.
"""

import logging
import pickle
import shutil
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from snakemake.logging import get_event, logger
from snakemake_interface_common.exceptions import WorkflowError
from snakemake_interface_logger_plugins.common import LogEvent

from prlab.errors import InputError
from prlab.jobs import ownership, repair
from prlab.jobs.job import FAULT, Instructions, instructions_path, new_folder
from prlab.jobs.plan import Plan
from prlab.jobs.records import RECORDS

# What --delete-all-output logs before each file. It has no event.
DELETING = "Deleting "
MAX_STRANGERS_NAMED = 8


class Run(logging.Handler):
    def __init__(self, workflow: Any, plan: Plan) -> None:
        super().__init__()
        self.workflow, self.plan = workflow, plan
        self.kept = ownership.kept_folder(plan.results)
        self.at_end = ExitStack()
        self.has_begun = False
        self.strangers = 0  # the files moved aside that no record lists
        self.started: dict[int, Any] = {}  # Snakemake's jobs, by their ids
        self.faults: set[str] = set()

    def emit(self, record: Any) -> None:
        is_deleting = str(record.msg).startswith(DELETING)
        if not (is_real(self.workflow) or is_deleting):
            return
        try:
            if not self.has_begun:
                self.begin()
            match get_event(record):
                case LogEvent.JOB_INFO:
                    self.prepare(record.jobid)
                case LogEvent.JOB_ERROR if record.jobid in self.started:
                    self.after_failure(self.started[record.jobid])
                case None if is_deleting:
                    self.keep_if_edited(Path(record.msg.removeprefix(DELETING)))
        except (InputError, OSError) as error:
            self.tell_fault(f"Error: {error}", str(error))
            raise WorkflowError("The run cannot go on.") from None

    def close(self) -> None:
        self.at_end.close()
        super().close()

    def begin(self) -> None:
        """Refuse a second run. The system frees this lock however a run ends, even on kill -9."""
        self.has_begun = True
        work = self.plan.results / ".work"
        work.mkdir(parents=True, exist_ok=True)
        try:
            self.at_end.enter_context(FileLock((work / "lock").resolve(), timeout=0))
        except Timeout:
            raise InputError(
                f"another run is at work in {Path.cwd()}. Wait for it to end, or stop it"
            ) from None
        # Without its drafts, a job that has outlived a killed run can publish nothing.
        for abandoned in work.glob("drafts-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        self.drafts = new_folder(work, "drafts-")
        self.at_end.callback(shutil.rmtree, self.drafts, ignore_errors=True)
        if self.workflow.workflow_settings.cache is not None and not _can_link(self.drafts):
            raise InputError(
                "--cache needs symbolic links, which cannot be made here. Run without it, "
                "or on Windows turn on Developer Mode"
            )
        scheduling = self.workflow.scheduling_settings
        if (limit := scheduling and scheduling.max_jobs_per_timespan) and limit.timespan == 0:
            # The profile means no limit. Snakemake would check it without a pause, on a full core.
            scheduling.max_jobs_per_timespan = None
        repair.drop_broken_links(self.plan.folders, self.plan.outputs)
        repair.align_dates(self.plan.folders)

    def prepare(self, jobid: int) -> None:
        job = next(job for job in self.workflow.dag.jobs if job.jobid == jobid)
        record = record_of(job)
        if record is None or (place := self.plan.locate(record)) is None:
            return  # another workflow's job
        self.started[jobid] = job
        outputs = {name: _paths(path)[0] for name, path in job.output.items() if name != "record"}
        self.clear_way(record, list(map(Path, outputs.values())), self.plan.obsolete(*place))

        planned = self.plan.job(*place)
        upstream = filter(None, map(record_of, self.workflow.dag.dependencies[job]))
        instructions = Instructions(
            key=planned.key,
            settings=planned.settings,
            part=planned.part,
            inputs={name: _paths(given) for name, given in job.input.items()},
            outputs=outputs,
            log=_paths(job.log)[0],
            files=planned.files,
            upstream=[str(path) for path in upstream if self.plan.locate(path)],
            drafts=str(self.drafts),
            kept=str(self.kept),
            workers=self.workers(job, place),
        )
        self.at_end.callback(ownership.unlink_from_cache, list(map(Path, outputs.values())))
        path = instructions_path(record)
        path.parent.mkdir(parents=True, exist_ok=True)
        self.at_end.callback(path.unlink, missing_ok=True)
        path.write_bytes(pickle.dumps(instructions))

    def workers(self, job: Any, place: tuple[str, str]) -> int:
        if job.threads == 1:
            return 1
        wanted = self.plan.experiments[place[0]].demands(self.plan.job(*place)).cores.workers
        return int(min(job.threads, wanted))

    def clear_way(self, record: Path, outputs: list[Path], obsolete: list[Path]) -> None:
        """Remove what the job wrote last time, what it supersedes, and all that is in its way."""
        old_records = [record, *(path for path in obsolete if path.parent.name == RECORDS)]
        own = ownership.written_by(old_records)
        others = [path for path in obsolete if path not in old_records]
        self.clear([*outputs, *own, *others], own)
        for path in old_records:
            path.unlink(missing_ok=True)
            (path.parents[1] / "logs" / f"{path.stem}.log").unlink(missing_ok=True)

    def keep_if_edited(self, path: Path) -> None:
        if self.plan.results in path.parents and path.parent.name != RECORDS:
            folder = next((up for up in path.parents if (up / RECORDS).is_dir()), path.parent)
            self.clear([path], ownership.written_by(folder.glob(f"{RECORDS}/*.json")))

    def clear(self, paths: list[Path], own: dict[Path, str]) -> None:
        """Where the records are lost, every result is moved aside. The log then names them all."""
        for path, line in ownership.clear(paths, own, self.kept):
            is_stranger = path not in own and path.stem != "report"
            self.strangers += is_stranger
            if is_stranger and self.strangers == MAX_STRANGERS_NAMED + 1:
                logger.warning(f"Further files that prlab has no record of go to {self.kept} too")
            is_named = not is_stranger or self.strangers <= MAX_STRANGERS_NAMED
            logger.log(logging.WARNING if is_named else logging.INFO, line)

    def after_failure(self, job: Any) -> None:
        """Snakemake is about to delete whatever has the name of one of the job's outputs."""
        outputs = [Path(path) for path in job.output if path != job.output.record]
        self.clear(outputs, ownership.written_by([Path(job.output.record)]))
        log = Path(job.log[0])
        text = log.read_text("utf-8", "replace") if log.exists() else ""
        if cause := f"\n{text}".partition(f"\n{FAULT}")[2].strip():
            self.tell_fault(f"Error while making {job.output[0]}: {cause}", cause)

    def tell_fault(self, message: str, cause: str) -> None:
        """Many jobs may fail for one cause."""
        if cause not in self.faults:
            self.faults.add(cause)
            logger.error(message, extra={"is_fault": True})


def is_real(workflow: Any) -> bool:
    """Whether jobs are to be run. Snakemake knows that just before it builds its graph."""
    return workflow.executor_plugin is not None and not (workflow.dryrun or workflow.touch)


def record_of(job: Any) -> Path | None:
    return Path(path) if (path := job.output.get("record")) else None


def _paths(given: Any) -> list[str]:
    """As plain text. Snakemake's own paths carry their whole rule with them."""
    return [Path(path).as_posix() for path in ([given] if isinstance(given, str) else given)]


def _can_link(folder: Path) -> bool:
    try:
        (folder / "link").symlink_to("target")
    except OSError:
        return False
    return (folder / "link").is_symlink()
