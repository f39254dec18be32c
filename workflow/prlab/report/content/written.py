"""The pages of a written chapter. `prlab.chapters.page.Page` describes the methods."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from prlab.chapters.base import WrittenChapter, if_known
from prlab.chapters.page import Cell, Column, GroupedColumn, Interval, Page, Part, Value, WithError
from prlab.figures.gallery import KINDS
from prlab.report.content import generic, inline, verdicts
from prlab.report.content.context import ChapterContext, Line, table
from prlab.results.reader import PointResults
from prlab.results.tables import Row
from prlab.text.document import (
    Block,
    Bullets,
    Content,
    Formula,
    Heading,
    Math,
    Note,
    Paragraph,
    Ref,
)
from prlab.text.phrases import MISSING, PLACEHOLDER, Phrases


class Passage(NamedTuple):
    """A paragraph that is filled in last, when the tables and figures after it are known."""

    style: str
    sentences: list[tuple[str, dict[str, Any]]]  # each one's key and values


class ReportPage:
    def __init__(self, chapter: WrittenChapter, contexts: Mapping[str, ChapterContext]) -> None:
        self.chapter, self.contexts, self.name = chapter, contexts, chapter.lab.name
        self.language = contexts[self.name].language
        self.words = Phrases(self.language, chapter.name)
        self.shared = Phrases(self.language, "report")
        self.items: list[Block | Passage] = []
        tables = [key.split(".")[1] for key in self.words.templates if key.startswith("tables.")]
        names = [*(f"table_{key}" for key in tables), *(f"figure_{kind}" for kind in KINDS)]
        self.refs: dict[str, list[Ref]] = {name: [] for name in names}

    def summary(self) -> Content:
        return self.words.sentences(self._said_by(self.chapter.summarize))

    def blocks(self, tests: list[Row]) -> list[Block]:
        """The whole chapter. `tests` are its rows of conclusions.csv."""
        info = self.chapter.lab.info
        if len(info.points) < info.size:
            counts = {"points": info.size, "shown": len(info.points)}
            self.items.append(Note(Phrases(self.language, "figures")("first_points", **counts)))
        self.chapter.write(self)
        conclusions = self.chapter.conclusions()

        def reasons(key: str, verdict: str) -> list[Content]:
            return self._said_by(lambda page: conclusions[key].explain(page, verdict))

        blocks = [self._block(item) if isinstance(item, Passage) else item for item in self.items]
        return [
            *filter(None, blocks),
            *verdicts.conclusions(self.shared, tests, conclusions, reasons),
        ]

    def section(self, key: str) -> None:
        self.items.append(Heading(self.shared(f"sections.{key}"), 2))

    def subsection(self, key: str) -> None:
        self.items.append(Heading(self.words(f"headings.{key}"), 3))

    def paragraph(self, *keys: str, style: str = "text") -> None:
        self.items.append(Passage(style, [(key, {}) for key in keys]))

    def say(self, key: str, /, **values: Any) -> None:
        assert isinstance(self.items[-1], Passage), f"{key} needs a paragraph"
        self.items[-1].sentences.append((key, values))

    def formula(self, source: str) -> None:
        self.items.append(Formula(Math((source,))))

    def table(self, key: str, points: Iterable[PointResults], /, **columns: Column) -> None:
        self._table(key, [(point,) for point in points], columns, {}, stub=1)

    def grouped_table(
        self,
        key: str,
        rows: Iterable[tuple[PointResults, str]],
        in_headings: Mapping[str, str] = {},
        /,
        **columns: GroupedColumn,
    ) -> None:
        self._table(key, rows, {"case": lambda point, _: point, **columns}, in_headings, stub=2)

    def figures(
        self, kind: str, *, of: str = "", every_point: bool = False, over: str = "", name: str = ""
    ) -> None:
        if kind not in KINDS:
            raise KeyError(f"there is no figure of the kind {kind!r}")
        found = self._context(of).figures([kind], every_point, over or None)
        # A study's figure may serve several chapters, so its key names this one.
        figures = [replace(each, key=f"{self.name}/{each.key}", floating=True) for each in found]
        self.refs[f"figure_{name or kind}"] = [Ref(each.key) for each in figures]
        self.items += figures

    def part(self, name: Part, *, of: str = "") -> None:
        with if_known:
            self.items += generic.PARTS[name](self._context(of))

    def _context(self, study: str) -> ChapterContext:
        return self.contexts[self.chapter.study(study).name if study else self.name]

    def _said_by(self, write: Callable[[Page], None]) -> list[Content]:
        page, passage = ReportPage(self.chapter, self.contexts), Passage("text", [])
        page.items.append(passage)
        with if_known:
            write(page)
        return self._sentences(passage)

    def _block(self, passage: Passage) -> Block | None:
        if not (sentences := self._sentences(passage)):
            return None
        if passage.style == "bullets":
            return Bullets(sentences)
        return (Note if passage.style == "note" else Paragraph)(self.words.sentences(sentences))

    def _sentences(self, passage: Passage) -> list[Content]:
        found: list[Content] = []
        for key, values in passage.sentences:
            quoted = {match["name"] for match in PLACEHOLDER.finditer(self.words.templates[key])}
            if unknown := quoted - values.keys() - self.refs.keys():
                raise KeyError(f"{self.chapter.name} gives {key} no value for {sorted(unknown)}")
            refs = {name: self.refs[name] for name in quoted - values.keys()}
            if all(refs.values()):
                found.append(self.words(key, **values, **refs))
        return found

    def _table(
        self,
        key: str,
        rows: Iterable[tuple[Any, ...]],
        columns: Mapping[str, Callable[..., Cell]],
        in_headings: Mapping[str, str],
        stub: int,
    ) -> None:
        headed = {self.words(f"columns.{name}", **in_headings): of for name, of in columns.items()}
        lines: list[Line] = [{h: self._cell(of, row) for h, of in headed.items()} for row in rows]
        name = f"{self.name}/written/{key}"
        blocks = table(name, self.words(f"tables.{key}"), lines, self.words, stub)
        self.refs[f"table_{key}"] = [Ref(name)] if blocks else []
        self.items += blocks

    def _cell(self, column: Callable[..., Cell], row: tuple[Any, ...]) -> Content:
        with if_known:
            match column(*row):
                case Value(value, spec):
                    return inline.leading(value, spec)
                case WithError(value, se, spec):
                    return inline.with_error(value, se, spec)
                case Interval(low, high, spec):
                    return inline.interval(low, high, spec)
                case PointResults() as point:
                    return self._case(point) if point.swept else MISSING
                case str() as name if name in self.chapter.lab.base.settings.classifiers:
                    return self.contexts[self.name].names.classifier(name)
                case text:
                    return text
        return MISSING

    def _case(self, point: PointResults) -> Content:
        """Name a point by its swept values. With several grids, only by those off the base."""
        experiment = point.experiment
        changed = [key for key, value in point.swept.items() if value != experiment.base.swept[key]]
        keys = changed if len(experiment.info.grids) > 1 else None
        named = inline.place(point, self.contexts[experiment.name].names, keys)
        return named or self.shared("base_case")
