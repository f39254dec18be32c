"""A chapter that follows an outline in workflow/report/chapters/.

Each entry of the outline is one of

    section: KEY, subsection: KEY    a heading
    text: [KEY, KEY if CONDITION]    a paragraph; `bullets` and `note` alike
    formula: SOURCE                  Typst math, with placeholders
    table: KEY                       with `rows`, a loop, and `columns`: KEY: EXPRESSION | FORMAT
    figures: [KIND]                  of the base, or `points: all`, or `over: KEY`; `of: STUDY`
    part: NAME                       one of `generic.PARTS`, or `conclusions`

and may have `if: CONDITION` and `for: LOOP`. A pair in a column is a value with its standard error,
or with a format such as `.2% range` an interval. The placeholder {table_KEY} refers to a table, and
{figure_KIND} to figures, unless they have a `name`. Whatever quotes a missing value is left out.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from prlab.audit.chapters import Scope
from prlab.report.content import generic, inline, verdicts
from prlab.report.content.context import ChapterContext, Line, table
from prlab.results.reader import PointResults
from prlab.results.rows import Missing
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

Entry = dict[str, Any]


class WrittenChapter:
    def __init__(
        self,
        context: ChapterContext,
        scope: Scope,
        contexts: Mapping[str, ChapterContext],
        tests: list[Row],
    ) -> None:
        self.context, self.scope, self.contexts, self.tests = context, scope, contexts, tests
        self.say = Phrases(context.language, context.experiment.info.chapter or "")
        self.shared = Phrases(context.language, "report")
        self.refs: dict[str, list[Ref]] = {}

    def blocks(self) -> list[Block]:
        """Tables and figures are made first, so that the text knows which it can refer to."""
        outline = self.scope.chapter["outline"]
        floats = {i: self._entry(e) for i, e in enumerate(outline) if {"table", "figures"} & set(e)}
        made = (floats[i] if i in floats else self._entry(e) for i, e in enumerate(outline))
        return self._limits() + [block for blocks in made for block in blocks]

    def _limits(self) -> list[Block]:
        info = self.context.experiment.info
        counts = {"points": info.size, "shown": len(info.points)}
        if counts["shown"] == counts["points"]:
            return []
        return [Note(Phrases(self.context.language, "figures")("first_points", **counts))]

    def summary(self) -> Content:
        return self.say.sentences(self._passages(self.scope.chapter["summary"], self.scope))

    def _entry(self, entry: Entry) -> list[Block]:
        blocks = []
        with suppress(Missing):
            for scope in self.scope.each(entry.get("for")):
                with suppress(Missing):
                    blocks += self._made(entry, scope) if scope.holds(entry.get("if", "1")) else []
        return blocks

    def _made(self, entry: Entry, scope: Scope) -> list[Block]:
        kind, given = next(iter(entry.items()))
        match kind:
            case "section":
                return [Heading(self.shared(f"sections.{given}"), 2)]
            case "subsection":
                return [Heading(self.say(f"headings.{given}"), 3)]
            case "formula":
                (math,) = self._filled(f"${given}$", scope)
                assert isinstance(math, Math)
                return [Formula(math)]
            case "table":
                return self._table(entry, scope)
            case "figures":
                return self._figures(entry, scope)
            case "part" if given == "conclusions":
                return self._conclusions()
            case "part":
                return generic.PARTS[given](self._context_of(entry, scope))
        passages = self._passages(given, scope)
        if not passages:
            return []
        if kind == "bullets":
            return [Bullets(passages)]
        text = self.say.sentences(passages)
        return [Note(text) if kind == "note" else Paragraph(text)]

    def _context_of(self, entry: Entry, scope: Scope) -> ChapterContext:
        return self.contexts[scope[entry.get("of", "lab")].name]

    def _passages(self, keys: str | list[str], scope: Scope) -> list[Content]:
        found: list[Content] = []
        for line in [keys] if isinstance(keys, str) else keys:
            key, _, condition = line.partition(" if ")
            if scope.holds(condition or "1"):
                with suppress(Missing):
                    found.append(self._filled(self.say.templates[key], scope))
        return found

    def _filled(self, template: str, scope: Scope) -> tuple[Content, ...]:
        names = {match["name"] for match in PLACEHOLDER.finditer(template)}
        return self.say.fill(template, **{name: self._quoted(name, scope) for name in names})

    def _quoted(self, name: str, scope: Scope) -> Any:
        if name.startswith(("table_", "figure_")):
            if not self.refs.get(name):
                raise Missing(name)
            return self.refs[name]
        value = scope[name]
        if isinstance(value, PointResults):
            return self._case(value)
        if isinstance(value, list) and not value:
            raise Missing(name)
        return value

    def _case(self, point: PointResults) -> Content:
        """Name a point by its swept values. With several grids, only by those off the base."""
        experiment = point.experiment
        changed = [key for key, value in point.swept.items() if value != experiment.base.swept[key]]
        named = inline.place(point, changed if len(experiment.info.grids) > 1 else None)
        return named or self.shared("base_case")

    def _table(self, entry: Entry, scope: Scope) -> list[Block]:
        key = entry["table"]
        columns = {
            self._filled(self.say.templates[f"columns.{name}"], scope): source
            for name, source in entry["columns"].items()
        }
        lines: list[Line] = [
            {heading: self._cell(source, row) for heading, source in columns.items()}
            for row in scope.each(entry["rows"])
        ]
        caption = self._filled(self.say.templates[f"tables.{key}"], scope)
        name = f"{self.context.experiment.name}/written/{key}"
        blocks = table(name, caption, lines, self.say, int(entry.get("stub", 1)))
        self.refs[f"table_{key}"] = [Ref(name)] * len(blocks)
        return blocks

    def _cell(self, source: str, scope: Scope) -> Content:
        expression, _, spec = source.partition(" | ")
        try:
            value = scope.value(expression)
        except Missing:
            return MISSING
        if isinstance(value, PointResults):
            return self._case(value) if value.swept else MISSING
        if isinstance(value, tuple):
            spec, _, ranged = spec.partition(" ")
            return (inline.interval if ranged else inline.with_error)(value[0], value[1], spec)
        return value if isinstance(value, str) else inline.leading(value, spec)

    def _figures(self, entry: Entry, scope: Scope) -> list[Block]:
        """A study's figure may serve several chapters, so its key names this one."""
        kinds = entry["figures"]
        found = self._context_of(entry, scope).figures(
            kinds, entry.get("points") == "all", entry.get("over")
        )
        name = self.context.experiment.name
        figures = [replace(each, key=f"{name}/{each.key}", floating=True) for each in found]
        self.refs[f"figure_{entry.get('name', kinds[0])}"] = [Ref(each.key) for each in figures]
        return list(figures)

    def _conclusions(self) -> list[Block]:
        def reasons(key: str, verdict: str) -> list[Content]:
            scope = Scope(self.scope.chapter, self.scope.given | {"verdict": verdict})
            return self._passages(scope.chapter["conclusions"][key]["text"], scope)

        return verdicts.conclusions(self.shared, self.tests, self.scope.chapter, reasons)
