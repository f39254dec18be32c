"""The audit of one experiment by library calls, which spares a test the start of a workflow."""

from contextlib import chdir
from pathlib import Path
from runpy import run_path

from prlab.audit.claims import Claim
from prlab.audit.simulation import Simulator
from prlab.audit.verdicts import Auditor
from prlab.jobs.job import Job
from prlab.jobs.parts import Part
from prlab.jobs.plan import Plan
from prlab.paths import SCRIPTS
from prlab.results.address import address
from prlab.results.reader import ExperimentResults
from prlab.results.tables import tables_of


def auditor_of(experiment, folder, seconds_a_draw=lambda point: Part([point], 0, 1).seconds):
    """Runs the scripts of an experiment `x` with a single draw, and returns its auditor."""
    with chdir(folder):
        planned = Plan({"experiments": {"x": experiment}}, [], Path(folder, "results"))
        own = planned.experiments["x"]
        own.folder.mkdir(parents=True, exist_ok=True)
        samples, scores = own.folder / "samples.parquet", own.folder / "scores.bundle"
        for stage, outputs in {
            "data": {"samples": samples},
            "estimate": _tables(own, "estimate"),
            "classify": _tables(own, "classify")
            | {"scores": scores, "regions": own.folder / "regions.bundle"},
            "roc": _tables(own, "roc"),
        }.items():
            inputs = {"samples": [samples], "scores": [scores], "trained": []}
            inputs |= {path.stem: [path] for path in own.folder.glob("*.csv")}
            job = Job(own.job(stage).settings, inputs, outputs, own.folder / "log")
            run_path(str(SCRIPTS / f"{stage}.py"))["main"](job)
    results = ExperimentResults(own.info.with_files(own.folder.iterdir()), own.points)
    return Auditor({"x": results}, {}, Simulator(seconds_a_draw), "en")


def _tables(experiment, stage):
    return {name: experiment.folder / f"{name}.csv" for name in tables_of(stage)}


def judged(auditor, cell, printed, sd=None):
    """The row of audit.csv for a value whose draw is not known."""
    words = {"quantity": "", "note": ""}
    return auditor.audit(Claim("id", printed, "x", address(cell), False, sd, 1, None, words))
