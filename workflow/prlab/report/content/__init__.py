"""What the report says, written once for every format and language.

context    one chapter's experiment, words and pictures, and how tables are put together
inline     rates, intervals, matrices and sweep points as inline content
generic    the chapter that any experiment gets, from the parts in:
           setting, steps, methods, performance, sweeps, findings
causes     why a fit failed, in the report's language
written    the pages of a chapter of prlab.chapters
verdicts   the chapters' tested conclusions, and the audit
appendix   seeds, versions, the config and the code
"""

from pathlib import Path
from typing import Any

from prlab.chapters import CHAPTERS
from prlab.chapters.base import written_chapters
from prlab.report.content import appendix, findings, generic, setting, verdicts
from prlab.report.content.context import ChapterContext
from prlab.report.content.written import ReportPage
from prlab.results.frames import read_table, rows_of
from prlab.results.reader import ExperimentResults
from prlab.results.tables import Row
from prlab.text.document import Block, Bullets, Content, Document, Heading, Paragraph, Strong
from prlab.text.phrases import Phrases

MAX_FINDINGS = 8


def compose(settings: dict[str, Any], audit: Path, conclusions: Path) -> Document:
    """`settings` are those of `prlab.jobs.reporting.report_settings`."""
    language = settings["language"]
    say = Phrases(language, "report")
    claims: list[Row] = list(rows_of(read_table(audit)))
    tests: list[Row] = list(rows_of(read_table(conclusions)))
    experiments = [ExperimentResults(info) for info in settings["experiments"]]
    contexts = {each.name: ChapterContext(each, settings) for each in experiments}
    written = {name: each for name, each in written_chapters(experiments).items() if each.applies}
    # A study that a written chapter draws on needs no chapter of its own.
    drawn_on = {study.name for each in written.values() for study in each.studies.values()}

    blocks: list[Block] = []
    found: list[Content] = []
    titles: dict[str, str] = {}
    for name, context in contexts.items():
        if name in drawn_on:
            continue
        title = titles[name] = settings["titles"][name] or _default_title(context)
        if name in written:
            for study in written[name].studies.values():
                titles.setdefault(study.name, title)
            own = [row for row in tests if row["experiment"] == name]
            page = ReportPage(written[name], contexts)
            body, finding = page.blocks(own), page.summary()
        else:
            finding = findings.summary(context)
            body = generic.chapter(context, finding)
        blocks += [Heading(title), *body]
        found.append(say("finding", title=Strong(title), text=finding))

    if len(found) > MAX_FINDINGS:
        found[MAX_FINDINGS - 1 :] = [say("more", count=len(found) - MAX_FINDINGS + 1)]
    found += verdicts.summary(say, claims, [row for row in tests if row["experiment"] in written])
    blocks += verdicts.audit_chapter(say, claims, titles, drawn_on)
    blocks += appendix.chapters(say, experiments, settings)
    opening = [Paragraph(say("originals"))] if written else []
    # The alerts come before the findings, which may fill more than a page.
    alerts = setting.reading_alerts(experiments, language)
    return Document(
        title=settings["title"] or say.plain("title.labs" if written else "title.other"),
        language=language,
        cover=[(name, value or "") for name, value in settings["cover"].items()],
        summary=[Heading(say("findings"), 2), *alerts, *opening, Bullets(found)],
        blocks=_without_empty_sections(blocks),
    )


def _default_title(context: ChapterContext) -> str:
    chapter = context.experiment.info.chapter
    if chapter in CHAPTERS:
        return Phrases(context.language, chapter).plain("title")
    return context.experiment.name


def _without_empty_sections(blocks: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in reversed(blocks):
        following = kept[-1] if kept else Heading("")
        if not (
            isinstance(block, Heading)
            and isinstance(following, Heading)
            and following.level <= block.level
        ):
            kept.append(block)
    return kept[::-1]
