"""What prlab generates for one experiment, whether the report shows it or a text places it."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any

from prlab.chapters import CHAPTERS
from prlab.errors import InputError
from prlab.report.content import findings, generic
from prlab.report.content.context import ChapterContext
from prlab.report.content.written import ReportPage
from prlab.results.tables import Row
from prlab.text.document import Block, Content, Figure, Heading, Table
from prlab.text.phrases import Phrases
from prlab.wording import unknown


class Chapter:
    def __init__(
        self,
        context: ChapterContext,
        shown: dict[str, Any],
        page: ReportPage | None,
        tests: list[Row],
    ) -> None:
        """`shown` has the config's `title` and `sections`. A written chapter has a `page`, and the
        `tests` of its conclusions."""
        self.context, self.page, self.tests, self.is_written = context, page, tests, bool(page)
        info = context.experiment.info
        self.has_own_title = bool(shown["title"])
        self.title: Content = shown["title"] or info.name
        if info.chapter in CHAPTERS and not self.has_own_title:
            self.title = Phrases(context.language, info.chapter).plain("title")
        self.listed: list[str] | None = shown["sections"]

    @cached_property
    def finding(self) -> Content:
        return self.page.summary() if self.page else findings.summary(self.context)

    @cached_property
    def _written(self) -> list[Block]:
        return self.page.blocks(self.tests) if self.page else []

    def section(self, name: str) -> list[Block]:
        return generic.SECTIONS[name].write(self.context)

    def body(self, without: Collection[str] = ()) -> list[Block]:
        """The sections under their headings. Those that share one are joined."""
        if self.page:
            return self._written
        names = generic.usual_sections(self.context) if self.listed is None else self.listed
        blocks, last = generic.warnings(self.context), None
        for name in names:
            if name not in without and (own := self.section(name)):
                if (key := generic.SECTIONS[name].heading) not in ("", last):
                    is_density = key == "methods" and len(self.context.base.classes) == 1
                    title = self.context.say("headings." + ("densities" if is_density else key))
                    blocks.append(Heading(title, 2))
                blocks, last = blocks + own, key
        return blocks

    def find(self, kind: str, name: str) -> Table | Figure:
        """A figure by its file's name, or a table by its own."""
        found = self._figures if kind == "figure" else self._tables
        if (block := found.get(name.removesuffix(".svg"))) is None:
            raise InputError(unknown(kind, name, found))
        return block

    @cached_property
    def _tables(self) -> dict[str, Table | Figure]:
        blocks = [block for name in generic.SECTIONS for block in self.section(name)]
        blocks += [*generic.spare_tables(self.context), *self._written]
        tables = (block for block in blocks if isinstance(block, Table))
        return {table.key.partition("/")[2].removeprefix("written/"): table for table in tables}

    @cached_property
    def _figures(self) -> dict[str, Table | Figure]:
        own = {Path(each.file).stem: self.context.figure([each]) for each in self.context.pictures}
        written = (block for block in self._written if isinstance(block, Figure))
        folder = self.context.experiment.file("figures")
        return {
            **own,
            **{f.stem: each for each in written for f in each.files if f.parent == folder},
        }
