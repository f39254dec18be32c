"""The settings of the two jobs that span all experiments: the audit and the report."""

import platform
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from prlab import __version__
from prlab.chapters import chapter_modules
from prlab.classifiers import classifier_class
from prlab.config.model import Config, Report
from prlab.config.pipelines import within
from prlab.errors import InputError
from prlab.external.loading import IN_FILE, is_external, summary
from prlab.jobs import inputs
from prlab.jobs.dependencies import dependencies, version_of
from prlab.jobs.experiment import ExperimentPlan
from prlab.jobs.fingerprint import Code, code, method_code, source_code
from prlab.method import is_native
from prlab.report.content.references import OwnText, own_text
from prlab.settings.methods import MethodInfo
from prlab.settings.point import Point
from prlab.steps import step_class
from prlab.text import markdown
from prlab.text.decoding import decode
from prlab.validation.build import chooses_by_leave_one_out

SOFTWARE = ("snakemake", "numpy", "scipy", "numba", "pyarrow", "matplotlib", "typst")
MAX_LISTED_LINES = 1000


def audit_settings(
    experiments: list[ExperimentPlan], claimed: list[str], changes: dict[str, str], language: str
) -> dict[str, Any]:
    """`claimed` are the experiments' names in the claims file, and `changes` tells which of them
    are no longer as the claims assume."""
    judged = [each for each in experiments if each.name in claimed]
    # A simulation imports its source and its methods by name, and so does the audit its chapters.
    points = [point for each in judged for point in each.points]
    chapters = [each.config.chapter for each in experiments if each.config.chapter]
    modules = source_code(points) | method_code(points) | chapter_modules(chapters)
    texts = tuple(f"{language}/{topic}.yaml" for topic in ("layout", "verdicts", *chapters))
    return {
        "names": claimed,
        "language": language,
        "experiments": [each.info for each in experiments],
        "points": {each.name: each.points for each in judged},
        "changes": changes,
        "parts": {each.name: list(each.study.jobs) for each in experiments if each.is_study},
        "code": code("audit", modules, texts),
    }


def own_texts(config: Config) -> dict[str, OwnText]:
    """The user's texts by experiment. That of the whole report has an empty name."""
    paths = {name: each.text for name, each in config.experiments.items()} | {
        "": config.report.text
    }
    texts = {}
    for name, path in paths.items():
        if path:
            with within(f"experiments.{name}.text" if name else "report.text"):
                inputs.checked_hash(path)
            texts[name] = own_text(markdown.read(path), list(config.experiments), name)
    return texts


def listings(files: Iterable[str]) -> dict[str, str]:
    """The beginning of each of the user's programs."""
    found = {}
    for file in files:
        inputs.checked_hash(file)
        try:
            lines = decode(Path(file).read_bytes()).splitlines()
        except UnicodeError:
            raise InputError(f"{file} is not plain text") from None
        found[file] = "\n".join(lines[:MAX_LISTED_LINES] + ["…"] * bool(lines[MAX_LISTED_LINES:]))
    return found


def report_settings(
    experiments: list[ExperimentPlan], report: Report, config: dict[str, Any], format: str
) -> dict[str, Any]:
    """What the report shows beside results, figures and the user's own texts and programs.
    `config` is as it was written."""
    points = [point for each in experiments for point in each.shown]
    external = Code("report", source_code(points) | method_code(points)).classes
    libraries = (name for method in external for name in dependencies(method).libraries)
    # Only the files that the config names. One that they import may not be meant for others.
    own_files = [found["file"] for method in external if (found := IN_FILE.fullmatch(method))]
    chapters = chapter_modules(each.config.chapter for each in experiments)
    return report.model_dump(exclude={"formats"}) | {
        "format": format,
        "config": config,
        "chapters": {
            e.name: e.config.model_dump(include={"title", "sections"}) for e in experiments
        },
        "experiments": [each.info for each in experiments],
        "methods": {method: _info(method, target) for method, target in _classes(points)},
        "chosen_by_leave_one_out": [
            point.keys[name]
            for point in points
            for name, own in point.classifiers.items()
            if own.choose and chooses_by_leave_one_out(point, name)
        ],
        "own_code": listings(own_files if report.program is None else []),
        "versions": {"prlab": __version__, "Python": platform.python_version()}
        | {name: version(name) for name in SOFTWARE}
        | {name: v for library in libraries for name, v in version_of(library).items()},
        "code": code("report", chapters | {f"prlab.report.writers.{format}"}, texts=("**/*",)),
    }


def _classes(points: list[Point]) -> Iterator[tuple[str, type]]:
    """Each method's class: the steps, and then the classifiers."""
    steps = [point.steps for point in points]
    steps += [own.steps or {} for point in points for own in point.classifiers.values()]
    for method in (step.method for own in steps for step in own.values()):
        # A step may have a classifier's name.
        yield method if is_external(method) else f"{method}_step", step_class(method)
    used = dict.fromkeys(own.method for point in points for own in point.classifiers.values())
    yield from ((name, classifier_class(name)) for name in used)


def _info(method: str, target: Any) -> MethodInfo:
    takes = target.from_problem if is_native(target) else ()
    return MethodInfo(summary(target), is_external(method), getattr(target, "learns", True), takes)
