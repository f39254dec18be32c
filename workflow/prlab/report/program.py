"""The text of an experiment's program.py: its settings, and the lines of a template that it needs.

A line of the template that ends in `#if NAME` is kept only where NAME holds.
"""

import re
from pprint import pformat
from textwrap import indent
from typing import Any

from prlab.external.loading import IN_FILE
from prlab.paths import REPORT
from prlab.settings.point import Point
from prlab.text.canonical import canonical
from prlab.text.phrases import Phrases

WIDTH = 96
# These change no number that the program prints.
LEFT_OUT = {"title", "chapter", "text", "sections", "detail", "names", "times", "exact", "predict"}
LEFT_OUT |= {"export", "answers"}
MAX_POINTS = 64  # that are looked at, to tell what the program needs


def program_text(name: str, settings: dict[str, Any], points: list[Point], language: str) -> str:
    kept = {k: v for k, v in settings.items() if k not in LEFT_OUT or k in points[0].swept}
    needs = _needs(kept, points[:MAX_POINTS])
    lines = []
    for line in (REPORT / "program.txt").read_text("utf-8").splitlines():
        code, _, conditions = line.partition("#if ")
        if all(needs[each.lstrip("!")] != each.startswith("!") for each in conditions.split()):
            lines.append(code.rstrip())
    words = {
        key: text.format(name=name) for key, text in Phrases(language, "program").templates.items()
    }
    words["settings"] = "\n".join(_entry(f"{key}=", value, 1) for key, value in kept.items())
    return re.sub(r"\$(\w+)", lambda found: words[found[1]], "\n".join(lines)) + "\n"


def _needs(settings: dict[str, Any], points: list[Point]) -> dict[str, bool]:
    first, validations = points[0], {name for point in points for name in point.validations}
    design, is_study = first.draw.source.design, any(point.replicates > 1 for point in points)
    files = settings.get("files") or {}
    by_class = files.get("train") if isinstance(files.get("train"), dict) else None
    classes = design.classes if design else files.get("classes") or by_class
    is_alone = isinstance(classes, list | dict) and len(classes) == 1
    decides = any(point.classifiers for point in points) and not is_alone
    words = re.findall(r'"([^"]*)"', canonical(settings))
    return {
        "paths": bool(first.draw.source.paths() or any(map(IN_FILE.fullmatch, words))),
        "sweep": bool(first.swept),
        "decides": decides,
        "study": is_study,
        "estimates": not (is_study and decides)
        and not (first.steps or "image" in canonical(settings)),
        "steps": bool(first.steps) and not is_study,
        "folds": decides and bool(validations - {"bootstrap"}),
        "bootstrap": decides and "bootstrap" in validations,
        "loss": any(point.loss is not None for point in points),
        "rule": decides and not is_study and not first.steps,
    }


def _entry(opening: str, value: Any, depth: int) -> str:
    """A keyword or a key with its value, on one line if that fits. `repr` keeps text as text."""
    margin = "    " * depth
    if len(line := f"{margin}{opening}{value!r},") <= WIDTH:
        return line
    if isinstance(value, dict):
        entries = (_entry(f"{key!r}: ", each, depth + 1) for key, each in value.items())
        return "\n".join([f"{margin}{opening}{{", *entries, f"{margin}}},"])
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        entries = (_entry("", each, depth + 1) for each in value)
        return "\n".join([f"{margin}{opening}[", *entries, f"{margin}],"])
    hanging = " " * len(margin + opening)
    text = pformat(value, width=max(WIDTH - len(hanging), 40), compact=True, sort_dicts=False)
    return margin + opening + indent(text, hanging).lstrip() + ","
