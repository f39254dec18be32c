"""What the terminal shows of a run: a progress bar, each error once, and the summary.

This replaces Snakemake's own output, which still goes to Snakemake's log in full.
"""

import logging
import re
import sys
import threading
from pathlib import Path
from typing import Any

from snakemake.logging import get_event, logger
from snakemake.settings.enums import Quietness
from snakemake_interface_logger_plugins.common import LogEvent

from prlab.jobs import summary
from prlab.jobs.plan import Plan
from prlab.jobs.run import Run, is_real, record_of

SECONDS_PER_TICK = 0.25
SECONDS_PER_LINE = 30  # used if the output goes to a file, which cannot show a bar
BAR = "{percentage:3.0f}% |{bar:24}| {elapsed} {desc}"
SHARE_DONE = re.compile(rb"(\d+)% done\s*\Z")  # a long job ends its log with its progress
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# These messages of Snakemake's have no event type, so they are recognised by their text.
STOPPED = ("Terminating processes on user request", "Will exit after finishing")
REPEATED_ERRORS = (
    "CalledProcessError",
    "Exiting because a job",
    "At least one job did not complete",
)
NO_RULE = re.compile(r"No rule to produce (.*?) \(if you use")
PREAMBLE = "Assuming unrestricted shared filesystem"


def follow(workflow: Any, plan: Plan, with_terminal: bool) -> None:
    """Attaches prlab's log handlers. As a module of another workflow, prlab has no `Terminal`."""
    if with_terminal:
        terminal = Terminal(workflow, plan)
        for handler in logger.handlers:
            if isinstance(handler, logging.FileHandler) and handler.stream:
                # Windows' default encoding may lack Chinese.
                handler.stream.reconfigure(encoding="utf-8", errors="backslashreplace")
            elif isinstance(handler, logging.StreamHandler):
                handler.addFilter(terminal.lets_through)
        logger.addHandler(terminal)
    logger.addHandler(Run(workflow, plan))


class Terminal(logging.Handler):
    def __init__(self, workflow: Any, plan: Plan) -> None:
        super().__init__()
        self.workflow, self.plan = workflow, plan
        wanted = workflow.output_settings
        self.is_verbose = wanted.verbose or wanted.printshellcmds
        self.progress: Progress | None = None
        self.errors: list[str] = []  # Snakemake's errors, shown only if prlab gave no reason
        self.is_explained = self.is_closed = False

    @property
    def hides_snakemake(self) -> bool:
        """Whether Snakemake's own output is hidden. On a cluster it is shown, for the job ids."""
        return is_real(self.workflow) and self.workflow.local_exec and not self.is_verbose

    def lets_through(self, record: Any) -> bool:
        """A filter for Snakemake's own output."""
        is_banner = get_event(record) == LogEvent.WORKFLOW_STARTED or PREAMBLE in str(record.msg)
        return self.is_verbose or not (self.hides_snakemake or is_banner)

    def emit(self, record: Any) -> None:
        if not self.hides_snakemake:
            return
        event, message = get_event(record), str(record.msg)
        if event == LogEvent.JOB_INFO and self._may_show(Quietness.PROGRESS):
            self.progress = self.progress or Progress(len(self.workflow.dag))
            self.progress.running[record.jobid] = Path(record.log[0]) if record.log else None
        elif event == LogEvent.JOB_FINISHED and self.progress:
            self.progress.finish(record.job_id)
        elif hasattr(record, "is_fault"):
            self.is_explained = True
            self.show(message)
        elif message.startswith(STOPPED):
            self.is_explained = True
            self._end_progress()
            self.show("\nStopped. Run the same command again to go on from here.")
        elif record.levelno >= logging.ERROR:
            self.errors += _in_plain_words(record)
        elif record.levelno == logging.WARNING:
            self.show(message)

    def close(self) -> None:
        """Prints the summary. Snakemake calls this however the run has ended."""
        self._end_progress()
        if is_real(self.workflow) and not self.is_closed:
            self.is_closed = True
            for line in self._last_lines():
                self.show(line)
        super().close()

    def _end_progress(self) -> None:
        if self.progress:
            self.progress.close()
            self.progress = None

    def _last_lines(self) -> list[str]:
        dag, errors = self.workflow.dag, [] if self.is_explained else self.errors
        if self.workflow.scheduler is None:  # no job could be started
            return errors
        stale = summary.out_of_date(self.plan)
        if any(dag.needrun_jobs()) or not self._may_show(Quietness.ALL):
            return [*errors, *stale]
        needed = set(filter(None, map(record_of, dag.jobs)))
        idle = ["Nothing to be done."] if self.hides_snakemake and not len(dag) else []
        found = summary.findings(self.plan, needed)
        return [*idle, *found, *stale, *summary.where(self.plan, needed)]

    def _may_show(self, kind: Quietness) -> bool:
        return not {kind, Quietness.ALL} & set(self.workflow.output_settings.quiet or ())

    def show(self, line: str) -> None:
        """Prints a line, escaping any control characters that came from a user's file."""
        line = CONTROL.sub(lambda match: repr(match[0])[1:-1], line)
        if self.progress:
            self.progress.bar.write(line, file=sys.stderr)
        else:
            print(line, file=sys.stderr)


def _in_plain_words(record: Any) -> list[str]:
    """Rewords one of Snakemake's errors, and drops those that only repeat a job's failure."""
    message = str(record.msg)
    if get_event(record) == LogEvent.JOB_ERROR and record.output:
        return [
            f"Error: the job for {record.output[0]} ended early, perhaps for lack of memory. "
            "Snakemake's log in .snakemake/log/ has more."
        ]
    if target := NO_RULE.search(message):
        return [f"Error: no rule makes {target[1]}. A target is a file such as results/report.pdf"]
    return [] if any(text in message for text in REPEATED_ERRORS) else [message]


class Progress:
    """A bar for the share of jobs done. A running job counts by the progress in its log."""

    def __init__(self, jobs: int) -> None:
        from tqdm import tqdm  # imported late, as a run with nothing to do shows no bar

        self.running: dict[int, Path | None] = {}  # each job's log
        self.done = 0
        self.bar = tqdm(total=jobs, bar_format=BAR, leave=False, disable=None, dynamic_ncols=True)
        self.jobs, self.ended = jobs, threading.Event()
        self.clock = threading.Thread(target=self._tick, daemon=True)
        self.clock.start()

    def finish(self, jobid: int) -> None:
        self.running.pop(jobid, None)
        self.done += 1

    def close(self) -> None:
        self.ended.set()
        self.clock.join()
        self.bar.close()

    def _tick(self) -> None:
        while not self.ended.wait(SECONDS_PER_LINE if self.bar.disable else SECONDS_PER_TICK):
            logs = list(filter(None, self.running.copy().values()))
            done = min(self.done + sum(map(_share_done, logs)), self.jobs)
            if self.bar.disable:
                print(f"{done / self.jobs:.0%} done", file=sys.stderr)
            else:
                self.bar.n = max(self.bar.n, done)  # a finished job's log no longer gives a share
                self.bar.set_description_str(", ".join(dict.fromkeys(map(_label, logs))))


def _share_done(log: Path) -> float:
    try:
        found = SHARE_DONE.search(log.read_bytes()[-20:])
    except OSError:  # the job has not created its log yet
        return 0
    return int(found[1]) / 100 if found else 0


def _label(log: Path) -> str:
    stage = log.stem.partition("-")[0].replace("part", "replicates")
    return stage if len(log.parts) == 3 else f"{log.parts[-3]}: {stage}"
