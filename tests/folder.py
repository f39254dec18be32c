"""A working folder in which tests run the real workflow, as a user would."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import chdir, contextmanager, suppress
from pathlib import Path

import pandas as pd
import psutil
import yaml

from prlab.jobs.plan import Plan

CHECKOUT = Path(__file__).parents[1]
PRLAB = Path(sys.executable).with_name("prlab")
TARGETS = (".csv", ".pdf", ".docx", ".parquet", ".npz")
LAB_CLASSES = {
    "a": {"mean": [-2, -2], "cov": [[1, 0], [0, 1]]},
    "b": {"mean": [2, 2], "cov": [[1, 0], [0, 4]]},
}
CLOSE_CLASSES = {
    "a": {"mean": [0, 0], "cov": [[1, 0.3], [0.3, 1]]},
    "b": {"mean": [1.5, 1], "cov": [[1, 0], [0, 3]]},
}


def gaussian(classes=CLOSE_CLASSES, train=30, test=40, **settings):
    source = {"classes": classes, "train": train, "test": test}
    return {"gaussian": source, "classifiers": {"fisher": {}}} | settings


def copy_checkout(target):
    for name in ("workflow", "config", "profiles"):
        shutil.copytree(CHECKOUT / name, target / name)
    for name in ("Snakefile", "environment.yml"):
        shutil.copy(CHECKOUT / name, target)
    return target


def jobs_of(process):
    """Beside its jobs, Snakemake may have a process that tracks its locks."""
    children = psutil.Process(process.pid).children()
    return [child for child in children if "multiprocessing" not in " ".join(child.cmdline())]


class Folder:
    def __init__(self, path, checkout=CHECKOUT):
        self.path, self.checkout, self.results = path, checkout, path / "results"
        path.mkdir(parents=True, exist_ok=True)

    def configure(self, **config):
        text = yaml.safe_dump(config, sort_keys=False, allow_unicode=True)
        (self.path / "config.yaml").write_text(text, "utf-8")
        return self

    def command(self, *words):
        """Words that end in a file's suffix are targets in results/."""
        targets = [f"results/{w}" for w in words if Path(w).suffix in TARGETS]
        options = [w for w in words if f"results/{w}" not in targets]
        if (self.path / "config.yaml").exists():
            options.append("--configfile=config.yaml")
        snakefile = f"--snakefile={self.checkout / 'Snakefile'}"
        return [sys.executable, "-m", "snakemake", snakefile, *options, "--", *targets]

    def attempt(self, *words, **kwargs):
        done = subprocess.run(
            self.command(*words), cwd=self.path, capture_output=True, text=True, **kwargs
        )
        return done.returncode, done.stdout + done.stderr

    def run(self, *words, **kwargs):
        code, output = self.attempt(*words, **kwargs)
        assert code == 0, output
        return output

    def refused(self, *words, **kwargs):
        code, output = self.attempt(*words, **kwargs)
        assert code != 0 and "Traceback" not in output, output
        return output

    @contextmanager
    def running(self, *words, until):
        """A run in the background, from the moment when `until()` holds or the run has ended.
        Its output goes to `self.output`."""
        self.output = self.path / ".output"
        with self.output.open("w") as file:
            process = subprocess.Popen(
                self.command(*words),
                cwd=self.path,
                stderr=file,
                start_new_session=True,
                # If pytest runs in a shell's background it ignores Ctrl-C, and so would this run.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        try:
            while process.poll() is None and not until():
                time.sleep(0.005)
            yield process
            process.wait(120)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def settings(self, name, stage):
        """A job's settings as its script has them, with the paths of the experiments' results."""
        with chdir(self.path):
            file = Path("config.yaml")
            config = yaml.safe_load(file.read_bytes()) if file.exists() else {}
            settings = Plan(config, [], Path("results")).job(name, stage).settings
            paths = list(Path("results").rglob("*"))
        if name:
            return settings | {"experiment": settings["experiment"].with_files(paths)}
        return settings | {"experiments": [e.with_files(paths) for e in settings["experiments"]]}

    def rerun(self, *words):
        """The logs of the jobs that a run executes, as experiment/stage."""
        before = self._logs()
        self.run(*words)
        return {name for name, time in self._logs().items() if before.get(name) != time}

    def _logs(self):
        logs = self.results.glob("**/logs/*.log")
        return {f"{log.parents[1].name}/{log.stem}": log.stat().st_mtime_ns for log in logs}

    def table(self, name):
        text = dict.fromkeys(["class", "split", "printed", "note", "decision"], str)
        frame = pd.read_csv(
            self.results / f"{name}.csv",
            dtype=text,
            keep_default_na=False,
            na_values=[""],
        )
        return frame.fillna({column: "" for column in text if column in frame})

    def overall(self, name, split="test"):
        errors = self.table(f"{name}/errors")
        return errors[(errors["class"] == "") & (errors.split == split)].reset_index(drop=True)

    def contents(self):
        """The bytes of every result, without logs, working files and files moved aside."""
        files = (p for p in self.results.rglob("*") if p.is_file() and p.suffix != ".log")
        named = {p.relative_to(self.results).as_posix(): p for p in files}
        shown = (name for name in named if "/." not in f"/{name}" and not name.startswith("kept/"))
        return {name: named[name].read_bytes() for name in shown}

    def kept(self):
        """The bytes of the files that were moved aside, by their paths."""
        files = (path for path in self.results.glob("kept/**/*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): path.read_bytes() for path in files}
