"""The settings of the two jobs that span all experiments: the audit and the report."""

import platform
import tokenize
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

from prlab import __version__
from prlab.chapters import chapter_modules
from prlab.classifiers import METHODS, classifier_class
from prlab.config.model import Report
from prlab.external.loading import IN_FILE, is_external, summary
from prlab.jobs.dependencies import dependencies, version_of
from prlab.jobs.experiment import ExperimentPlan
from prlab.jobs.fingerprint import Code, code, method_code, source_code
from prlab.method import is_native
from prlab.paths import PACKAGE
from prlab.settings.methods import MethodInfo
from prlab.settings.point import Point
from prlab.steps import step_class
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


def report_settings(
    experiments: list[ExperimentPlan], report: Report, config: dict[str, Any], format: str
) -> dict[str, Any]:
    """All that the report shows beside results and figures. `config` is as it was written."""
    points = [point for each in experiments for point in each.shown]
    classes = dict(_classes(points))
    external = Code("report", source_code(points) | method_code(points)).classes
    libraries = (name for method in external for name in dependencies(method).libraries)
    own_files = (found["file"] for method in external if (found := IN_FILE.fullmatch(method)))
    built_in = (target for method, target in classes.items() if not is_external(method))
    modules = ["prlab.numerics.statistics", *(m for each in built_in for m in _modules(each))]
    chapters = chapter_modules(each.config.chapter for each in experiments)
    return report.model_dump(exclude={"formats"}) | {
        "format": format,
        "config": config,
        "titles": {each.name: each.config.title for each in experiments},
        "experiments": [each.info for each in experiments],
        "methods": {method: _info(method, target) for method, target in classes.items()},
        "chosen_by_leave_one_out": [
            point.keys[name]
            for point in points
            for name, own in point.classifiers.items()
            if own.choose and chooses_by_leave_one_out(point, name)
        ],
        # Only the files that the config names. One that they import may not be meant for others.
        "own_listings": {file: _listing(Path(file)) for file in own_files},
        "listings": {
            file: _listing(PACKAGE / file.removeprefix("prlab/"))
            for file in (module.replace(".", "/") + ".py" for module in modules)
        },
        "versions": {"prlab": __version__, "Python": platform.python_version()}
        | {name: version(name) for name in SOFTWARE}
        | {name: v for library in libraries for name, v in version_of(library).items()},
        "code": code("report", chapters | {f"prlab.report.writers.{format}"}, texts=("**/*",)),
    }


def _classes(points: list[Point]) -> Iterator[tuple[str, type]]:
    """Each method's class: the steps, then prlab's classifiers in their order, then others."""
    steps = [point.steps for point in points]
    steps += [own.steps or {} for point in points for own in point.classifiers.values()]
    for method in (step.method for own in steps for step in own.values()):
        # A step may have a classifier's name.
        yield method if is_external(method) else f"{method}_step", step_class(method)
    used = [own.method for point in points for own in point.classifiers.values()]
    yield from ((name, classifier_class(name)) for name in (*METHODS, *used) if name in used)


def _info(method: str, target: Any) -> MethodInfo:
    takes = target.from_problem if is_native(target) else ()
    return MethodInfo(summary(target), is_external(method), getattr(target, "learns", True), takes)


def _modules(target: Any) -> list[str]:
    """A method's module, after those of any methods that it builds on."""
    modules = (each.__module__ for each in reversed(target.__mro__))
    own = [name for name in modules if name.count(".") == 2 and not name.endswith(".base")]
    return [name for name in own if name.startswith("prlab.")] + [
        *getattr(target, "further_modules", ())
    ]


def _listing(path: Path) -> str:
    with tokenize.open(path) as file:  # in the encoding that Python reads it in
        lines = file.readlines()
    return "".join(lines[:MAX_LISTED_LINES]) + ("…" if lines[MAX_LISTED_LINES:] else "")
