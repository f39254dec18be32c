"""The settings of the two jobs that span all experiments: the audit and the report."""

import platform
from dataclasses import fields
from importlib.metadata import version
from typing import Any

from prlab import __version__
from prlab.classifiers import METHODS, method_class
from prlab.config.model import Report
from prlab.jobs.experiment import ExperimentPlan
from prlab.jobs.fingerprint import code, method_code, source_code
from prlab.paths import PACKAGE

SOFTWARE = ("snakemake", "numpy", "scipy", "numba", "pyarrow", "matplotlib", "typst")
# Files that hold part of a method's rule, beside its own.
FURTHER_SOURCES = {"knn": ["neighbours/vote.py", "numerics/ties.py"]}


def audit_settings(
    experiments: list[ExperimentPlan], claimed: list[str], changes: dict[str, str], language: str
) -> dict[str, Any]:
    """`claimed` are the experiments' names in the claims file, and `changes` tells which of them
    are no longer as the claims assume."""
    judged = [each for each in experiments if each.name in claimed]
    # A simulation imports its source and its methods by name.
    points = [point for each in judged for point in each.points]
    modules = source_code(points) | method_code(points)
    chapters = filter(None, (each.config.chapter for each in experiments))
    topics = ("layout", "verdicts", *dict.fromkeys(chapters))
    texts = ("chapters/*.yaml", *(f"{language}/{topic}.yaml" for topic in topics))
    return {
        "names": claimed,
        "language": language,
        "experiments": [each.info for each in experiments],
        "points": {each.name: each.points for each in judged},
        "changes": changes,
        "parts": {each.name: list(each.study.parts) for each in experiments if each.is_study},
        "code": code("audit", modules, texts),
    }


def report_settings(
    experiments: list[ExperimentPlan], report: Report, config: dict[str, Any], format: str
) -> dict[str, Any]:
    """All that the report shows beside results and figures. `config` is as it was written."""
    used = method_code(point for each in experiments for point in each.points)
    methods = {name: _method(name) for name in METHODS if method_class(name).__module__ in used}
    return report.model_dump(exclude={"formats"}) | {
        "format": format,
        "config": config,
        "titles": {each.name: each.config.title for each in experiments},
        "experiments": [each.info for each in experiments],
        "methods": methods,
        "listings": _listings(
            ["numerics/statistics.py", *(f for m in methods for f in _sources(m))]
        ),
        "versions": {"prlab": __version__, "Python": platform.python_version()}
        | {name: version(name) for name in SOFTWARE},
        "code": code("report", frozenset({f"prlab.report.writers.{format}"}), texts=("**/*",)),
    }


def _method(name: str) -> dict[str, Any]:
    """What the report says of a method, so that it need not import one."""
    method = method_class(name)
    return {
        "doc": " ".join((method.__doc__ or "").split()),
        "fields": [field.name for field in fields(method)],
        "learns": method.learns,
        "tunable": method.tunable,
    }


def _sources(name: str) -> list[str]:
    """A method's file, after those of any methods that it builds on."""
    modules = [each.__module__.split(".") for each in reversed(method_class(name).__mro__)]
    own = (parts[1:] for parts in modules if parts[0] == "prlab" and parts[-1] != "base")
    return ["/".join(parts) + ".py" for parts in own] + FURTHER_SOURCES.get(name, [])


def _listings(files: list[str]) -> dict[str, str]:
    return {file: (PACKAGE / file).read_text(encoding="utf-8") for file in files}
