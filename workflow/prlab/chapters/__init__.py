"""The written chapters. Each is a module here with a class `Chapter`, and one line below.

Its words are in workflow/report/LANGUAGE/NAME.yaml. The audit tests its conclusions, and the report
has it write its pages. The planner imports this file, which must therefore not import pandas.
"""

from collections.abc import Iterable

# Each chapter, with the studies that it draws on.
CHAPTERS = {
    "lab1": ("learning",),
    "lab2": ("learning",),
    "lab3": ("learning", "neighbours"),
    "lab4": (),
}


def known_names() -> list[str]:
    """What an experiment's `chapter` may be: a chapter, or a study that chapters draw on."""
    studies = (study for own in CHAPTERS.values() for study in own)
    return list(dict.fromkeys([*CHAPTERS, *studies]))


def chapter_modules(names: Iterable[str | None]) -> frozenset[str]:
    return frozenset(f"{__name__}.{name}" for name in names if name in CHAPTERS)
