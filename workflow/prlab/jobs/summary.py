"""The lines that end a run: the main numbers, what is out of date, and where the report is."""

from collections.abc import Collection
from pathlib import Path

from prlab.config.model import FORMATS
from prlab.jobs import records
from prlab.jobs.plan import Plan
from prlab.jobs.records import RECORDS
from prlab.wording import some_of

MAX_LINES = 24


def findings(plan: Plan, needed: Collection[Path]) -> list[str]:
    """The jobs' summary lines. `needed` are the records of the jobs that the targets depend on."""
    lines = []
    for name in [*plan.experiments, ""]:
        # The errors come first, and then the notes on how the data file was read.
        for stage in ("classify", "tables", "data", "audit"):
            path = plan.record(name, stage)
            if path in needed and (record := records.read(path)):
                lines += [f"{name or stage}: {line}" for line in record.summary]
    if more := lines[MAX_LINES:]:
        return [*lines[:MAX_LINES], f"… and {len(more)} more lines: see the report"]
    return lines


def out_of_date(plan: Plan) -> list[str]:
    """A line that names the existing results which do not match the present config, if any."""
    folders = plan.folders
    paths = [path for folder in folders for path in sorted(folder.glob(f"{RECORDS}/*.json"))]
    current: dict[Path, records.Record] = {}
    stale: set[Path] = set()
    for path in paths:
        if record := records.read(path):
            place = plan.locate(path)
            if place and plan.job(*place).is_current():
                current[path] = record
            else:
                stale |= record.outputs.keys()
    # What was made from a stale file is stale too.
    while spoilt := [path for path, record in current.items() if stale & record.inputs.keys()]:
        stale.update(*(current.pop(path).outputs for path in spoilt))
    stale |= {
        plan.results / f"report.{format}"
        for format in FORMATS
        if plan.record("", f"report-{format}") not in current
    }

    names = [f"{folder.as_posix()}/" for folder in _other_experiments(plan.results, folders)]
    for folder in reversed(folders):
        inside = (path.relative_to(folder) for path in stale if folder in path.parents)
        tops = sorted({p.parts[0] for p in inside if (folder / p).exists()} - {".work"})
        if folder == plan.results:
            names += [(folder / top).as_posix() for top in tops if top not in plan.experiments]
        elif tops:
            names.append(f"{folder.as_posix()}/ ({some_of(tops, 4)})")
    return [f"Out of date: {some_of(names, 12)}"] if names else []


def _other_experiments(results: Path, folders: list[Path]) -> list[Path]:
    """The folders of experiments that the config does not have."""
    found = {path.parent for own in (RECORDS, ".work") for path in results.glob(f"*/{own}")}
    there = list(filter(Path.exists, folders))
    return sorted(folder for folder in found if not any(map(folder.samefile, there)))


def where(plan: Plan, needed: Collection[Path]) -> list[str]:
    """Lines with the paths of the reports, or of the results folder if no report was asked for."""
    formats = [format for format in plan.formats if plan.record("", f"report-{format}") in needed]
    reports = [f"Report: {(plan.results / f'report.{format}').absolute()}" for format in formats]
    return reports or [f"Results: {plan.results.absolute()}"]
