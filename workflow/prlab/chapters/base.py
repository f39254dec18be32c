"""What every written chapter gives, and how the chapters of a run are found."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

from prlab.chapters import CHAPTERS
from prlab.chapters.effects import Effect
from prlab.chapters.page import Page
from prlab.results.reader import ExperimentResults
from prlab.results.rows import Missing

# `with if_known:` skips the rest of its block at the first result that this run does not have.
if_known = suppress(Missing)


class Test(NamedTuple):
    """The effect must lie `above` its bound, or be `at_most` that. It may also have no bound."""

    measure: Callable[[], Effect]
    spec: str = ""  # the effect's format
    above: float | None = None
    at_most: float | None = None


class Conclusion(NamedTuple):
    tests: dict[str, Test]
    explain: Callable[[Page, str], None]  # says the reasons for the verdict that it is given


class WrittenChapter(ABC):
    def __init__(self, lab: ExperimentResults, studies: dict[str, ExperimentResults]) -> None:
        self.lab, self.base, self.name = lab, lab.base, lab.info.chapter or ""
        self.studies = {name: studies[name] for name in CHAPTERS[self.name] if name in studies}

    def study(self, name: str) -> ExperimentResults:
        if name in CHAPTERS[self.name] and name not in self.studies:
            raise Missing(f"the study {name}")
        return self.studies[name]

    @property
    def applies(self) -> bool:
        """If not, the lab gets the general chapter, and its conclusions stay untested."""
        return not self.lab.replicated and _keeps_features(self.lab) and self.fits()

    @abstractmethod
    def fits(self) -> bool:
        """Whether the lab, which a user may have edited, is still what the words describe."""

    @abstractmethod
    def summarize(self, page: Page) -> None:
        """Say the sentences for the report's first page."""

    @abstractmethod
    def write(self, page: Page) -> None:
        """All but the verdicts on the conclusions, which follow."""

    @abstractmethod
    def conclusions(self) -> dict[str, Conclusion]: ...


def written_chapters(experiments: Sequence[ExperimentResults]) -> dict[str, WrittenChapter]:
    """By the experiment's name. If several studies have one `chapter`, the first is used."""
    usable = [each for each in experiments if each.replicated and _keeps_features(each)]
    studies = {each.info.chapter: each for each in reversed(usable)}
    return {
        each.name: import_module(f"prlab.chapters.{each.info.chapter}").Chapter(each, studies)
        for each in experiments
        if each.info.chapter in CHAPTERS
    }


def _keeps_features(experiment: ExperimentResults) -> bool:
    """The chapters speak of rules on the features as drawn, so no step may do more than scale."""
    points = experiment.info.points
    steps = [p.steps for p in points] + [p.steps_before(c) for p in points for c in p.classifiers]
    return all(step.method == "standardize" for own in steps for step in own.values())


def at_least[Item](count: int, items: list[Item]) -> list[Item]:
    """The items, if the run has enough of them. A trend, for example, needs two points."""
    if len(items) < count:
        raise Missing(f"{count} or more items")
    return items
