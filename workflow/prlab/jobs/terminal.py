"""What a person sees of a run: a progress bar, each fault once, and the summary.

It takes the place of Snakemake's own output, which still goes to Snakemake's log in full.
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
from prlab.jobs.run import Run, record_of

SECONDS_A_TICK = 0.25
SECONDS_A_LINE = 30  # where the output goes to a file, which cannot show a bar
BAR = "{percentage:3.0f}% |{bar:24}| {elapsed} {desc}"
SHARE_DONE = re.compile(rb"\((\d+)%\)\s*\Z")  # how a long job's log ends while it works
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f]")
# Snakemake's messages that have no event.
STOPPED = ("Terminating processes on user request", "Will exit after finishing")
PREAMBLE = "Assuming unrestricted shared filesystem"


def follow(workflow: Any, plan: Plan, with_terminal: bool) -> None:
    """Have a `Run` listen to Snakemake. Inside another workflow, the terminal is that one's."""
    if with_terminal:
        terminal = Terminal(workflow, plan)
        for handler in logger.handlers:
            if isinstance(handler, logging.FileHandler) and handler.stream:
                # Windows' default encoding may lack Chinese.
                handler.stream.reconfigure(encoding="utf-8", errors="backslashreplace")
            elif isinstance(handler, logging.StreamHandler):
                handler.addFilter(terminal.lets_through)
        logger.handlers.insert(0, terminal)  # so that it sees each event before its filter does
    logger.addHandler(Run(workflow, plan))


class Terminal(logging.Handler):
    def __init__(self, workflow: Any, plan: Plan) -> None:
        super().__init__()
        self.workflow, self.plan = workflow, plan
        self.is_run = False  # as against a command that only looks
        self.is_plain = False  # whether Snakemake's own output is hidden
        self.progress: Progress | None = None
        self.errors: list[str] = []  # Snakemake's, for a failure that prlab has not explained
        self.is_explained = False

    def lets_through(self, record: Any) -> bool:
        """A filter for Snakemake's own output."""
        return not (self.is_plain or str(record.msg).startswith(PREAMBLE))

    def emit(self, record: Any) -> None:
        event, message = get_event(record), str(record.msg)
        if event == LogEvent.WORKFLOW_STARTED:
            wanted = self.workflow.output_settings
            self.is_run = not (wanted.dryrun or self.workflow.touch)
            # On a cluster, people need the ids of their jobs.
            is_own = wanted.verbose or wanted.printshellcmds or not self.workflow.local_exec
            self.is_plain = self.is_run and not is_own
        elif not self.is_plain:
            return
        elif event == LogEvent.JOB_INFO and self._may_show(Quietness.PROGRESS):
            self.progress = self.progress or Progress(len(self.workflow.dag))
            self.progress.running[record.jobid] = Path(record.log[0]) if record.log else None
        elif event == LogEvent.JOB_FINISHED and self.progress:
            self.progress.finish(record.job_id)
        elif hasattr(record, "is_fault") or message.startswith(STOPPED):
            self.is_explained = True
            stopped = "Stopped. Run the same command again to go on from here."
            self.show(message if hasattr(record, "is_fault") else stopped)
        elif record.levelno >= logging.ERROR:
            self.errors.append(message)
        elif record.levelno == logging.WARNING:
            self.show(message)

    def close(self) -> None:
        """Snakemake closes its handlers however the run has ended."""
        if self.progress:
            self.progress.close()
            self.progress = None
        if self.is_run:
            self.is_run = False
            for line in self._last_lines():
                self.show(line)
        super().close()

    def _last_lines(self) -> list[str]:
        dag = self.workflow.dag
        if self.workflow.scheduler is None:  # no job could be started
            return [] if self.is_explained else self.errors
        stale = summary.out_of_date(self.plan)
        if any(dag.needrun_jobs()):
            logs = [f"Snakemake's log: {log}" for log in self.workflow.logger_manager.get_logfile()]
            return stale if self.is_explained else [*self.errors, *logs, *stale]
        if not self._may_show(Quietness.ALL):
            return stale
        needed = set(filter(None, map(record_of, dag.jobs)))
        idle = ["Nothing to be done."] if self.is_plain and not len(dag) else []
        found = summary.findings(self.plan, needed)
        return [*idle, *found, *stale, *summary.where(self.plan, needed)]

    def _may_show(self, kind: Quietness) -> bool:
        return not {kind, Quietness.ALL} & set(self.workflow.output_settings.quiet or ())

    def show(self, line: str) -> None:
        """Text from a user's file must not steer the terminal."""
        line = CONTROL.sub(lambda match: repr(match[0])[1:-1], line)
        if self.progress:
            self.progress.bar.write(line, file=sys.stderr)
        else:
            print(line, file=sys.stderr)


class Progress:
    """The share of the jobs that is done. A long job counts by the share that its log gives."""

    def __init__(self, jobs: int) -> None:
        from tqdm import tqdm  # a run with nothing to do has no need of it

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
        while not self.ended.wait(SECONDS_A_LINE if self.bar.disable else SECONDS_A_TICK):
            logs = list(filter(None, self.running.copy().values()))
            done = min(self.done + sum(map(_share_done, logs)), self.jobs)
            if self.bar.disable:
                print(f"{done / self.jobs:.0%} done", file=sys.stderr)
            else:
                self.bar.n = done
                self.bar.set_description_str(", ".join(dict.fromkeys(map(_label, logs))))


def _share_done(log: Path) -> float:
    try:
        found = SHARE_DONE.search(log.read_bytes()[-20:])
    except OSError:  # the job has not begun it yet
        return 0
    return int(found[1]) / 100 if found else 0


def _label(log: Path) -> str:
    stage = "replicates" if log.stem.startswith("part-") else log.stem
    return stage if len(log.parts) == 3 else f"{log.parts[-3]}: {stage}"
