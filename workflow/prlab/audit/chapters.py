"""The written chapters of workflow/report/chapters/, and the values that they quote.

A chapter's file holds `needs`, `studies`, `values`, `outline`, `summary` and `conclusions`; its
words are in LANGUAGE/NAME.yaml. Values and conditions are Python expressions over `lab`, the
chapter's `ExperimentResults`, over its `studies`, and over each other. They come from those files
alone: nothing that a user has typed is ever evaluated.
"""

from __future__ import annotations

import ast
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from types import CodeType
from typing import TYPE_CHECKING, Any

import numpy as np
import yaml

from prlab.paths import REPORT
from prlab.results.rows import Missing
from prlab.sources import source_key

if TYPE_CHECKING:  # the planner imports this module, and must start without pandas
    from prlab.results.reader import ExperimentResults, PointResults

FOLDER = REPORT / "chapters"
Chapter = dict[str, Any]


def change(before: float, after: float) -> float:
    """The difference of two exact values, which is 0 where only rounding tells them apart."""
    return 0.0 if math.isclose(before, after, rel_tol=1e-9) else after - before


def paired_se(first: Sequence[float], second: Sequence[float]) -> float:
    """The standard error of the difference of two means over the same replicates.

    A replicate's two values are correlated, which this allows for. A failed fit has the value NaN.
    """
    runs = [np.isfinite(each).sum() for each in (first, second)]
    if min(runs) < 2:
        raise Missing("a second replicate")
    shares = [
        np.nan_to_num(np.subtract(each, np.nanmean(each))) / math.sqrt(n * (n - 1))
        for each, n in zip((first, second), runs, strict=True)
    ]
    return float(np.linalg.norm(shares[0] - shares[1]))


def correlated_se(first: float, second: float, correlation: float) -> float:
    """The standard error of a difference, from those of its two terms."""
    return math.sqrt(first**2 + second**2 - 2 * correlation * first * second)


def several(points: list[PointResults]) -> list[PointResults]:
    """A trend needs two points or more."""
    if len(points) < 2:
        raise Missing("a second point")
    return points


def dot(u: Sequence[float], v: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(u, v, strict=True))


def form(matrix: Sequence[Sequence[float]], v: Sequence[float]) -> float:
    """vᵀ·matrix·v."""
    return dot(v, [dot(row, v) for row in matrix])


_CALLABLE: list[Callable[..., Any]] = [abs, all, any, int, isinstance, len, max, min, sum, zip]
_CALLABLE += [math.hypot, math.log, math.sqrt, change, paired_se, correlated_se, several, dot, form]
_CALLABLE += [source_key]
FUNCTIONS = {function.__name__: function for function in _CALLABLE}


@cache
def written() -> dict[str, Chapter]:
    """Every scalar is read as text, so that an expression needs no quotes."""
    paths = sorted(FOLDER.glob("*.yaml"))
    return {path.stem: yaml.load(path.read_bytes(), yaml.CBaseLoader) for path in paths}


def known_names() -> list[str]:
    """What an experiment's `chapter` may be: a chapter, or a study that chapters draw on."""
    studies = (study for chapter in written().values() for study in chapter.get("studies", []))
    return list(dict.fromkeys([*written(), *studies]))


class Scope:
    """A chapter's values, each worked out when it is first needed."""

    def __init__(self, chapter: Chapter, given: dict[str, Any]) -> None:
        self.chapter, self.given = chapter, given
        self._known = FUNCTIONS | given

    def __getitem__(self, name: str) -> Any:
        if name not in self._known:
            if name in self.chapter.get("studies", []):
                raise Missing(f"the study {name}")
            if name not in self.chapter["values"]:
                raise NameError(f"the chapter has no value '{name}'")
            self._known[name] = self.value(self.chapter["values"][name])
        return self._known[name]

    def value(self, expression: str) -> Any:
        code, names = _compiled(expression)
        try:
            return eval(code, {"__builtins__": {}} | {name: self[name] for name in names})
        except (LookupError, ArithmeticError, ValueError) as error:
            # Such as the least of no values: the run has nothing to say here.
            raise Missing(expression) from error

    def holds(self, condition: str) -> bool:
        """A condition on missing results is false."""
        try:
            return bool(self.value(condition))
        except Missing:
            return False

    def each(self, loops: str | None) -> Iterator[Scope]:
        """A scope for each turn of `x in xs for y in x.ys if y`; without loops, just this one."""
        if loops is None:
            yield self
            return
        pairs = ", ".join(f"'{name}': {name}" for name in _bound(ast.parse(f"[0 for {loops}]")))
        for turn in self.value(f"[{{{pairs}}} for {loops}]"):
            yield Scope(self.chapter, self.given | turn)


def scope_of(
    experiment: ExperimentResults, studies: Mapping[str, ExperimentResults]
) -> Scope | None:
    """None where the experiment has no written chapter, or no longer fits it."""
    chapter = written().get(experiment.info.chapter or "")
    if chapter is None:
        return None
    own = {name: studies[name] for name in chapter.get("studies", []) if name in studies}
    scope = Scope(chapter, {"lab": experiment} | own)
    return scope if all(map(scope.holds, chapter["needs"])) else None


def studies_among(experiments: Sequence[ExperimentResults]) -> dict[str, ExperimentResults]:
    """The first experiment with replicates that claims each study's name."""
    claimed = ((each.info.chapter, each) for each in reversed(experiments))
    return {name: each for name, each in claimed if name and each.replicated}


@cache
def _compiled(expression: str) -> tuple[CodeType, set[str]]:
    tree = ast.parse(expression, mode="eval")
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    return compile(tree, "<chapter>", "eval"), used - set(_bound(tree))


def _bound(tree: ast.AST) -> list[str]:
    """The variables of an expression's own loops."""
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]
