"""The whole report, from its first page to its appendices."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from prlab.chapters.base import written_chapters
from prlab.errors import InputError
from prlab.report.content import appendix, reading, verdicts
from prlab.report.content.arrangement import Arrangement
from prlab.report.content.chapter import Chapter
from prlab.report.content.context import ChapterContext
from prlab.report.content.headings import without_empty
from prlab.report.content.written import ReportPage
from prlab.results.frames import read_table, rows_of
from prlab.results.reader import ExperimentResults
from prlab.results.tables import Row
from prlab.text.document import Block, Bullets, Content, Document, Heading, Paragraph, Strong
from prlab.text.phrases import Phrases, plain
from prlab.wording import unknown

MAX_FINDINGS = 8


def compose(
    settings: dict[str, Any], audit: Path, conclusions: Path, folder: Path | None = None
) -> Document:
    """`settings` are those of `prlab.jobs.reporting.report_settings`. The user's pictures are
    copied into `folder`, which must last until the report is written."""
    language, texts, shown = settings["language"], settings["texts"], settings["chapters"]
    say = Phrases(language, "report")
    claims: list[Row] = list(rows_of(read_table(audit)))
    tests: list[Row] = list(rows_of(read_table(conclusions)))
    experiments = [ExperimentResults(info, renamed=True) for info in settings["experiments"]]
    _check_names(experiments)
    contexts = {each.name: ChapterContext(each, settings) for each in experiments}
    written = {
        name: each
        for name, each in written_chapters(experiments).items()
        if each.applies and shown[name]["sections"] is None and not each.lab.info.detailed
    }
    # A study that a written chapter draws on needs no chapter of its own.
    owners = {study.name: name for name, each in written.items() for study in each.studies.values()}
    drawn_on = {name for name in owners if name not in texts and shown[name]["sections"] is None}
    names = [name for name in contexts if name not in drawn_on]

    chapters = {}
    for name, context in contexts.items():
        page = ReportPage(written[name], contexts) if name in written else None
        own = [row for row in tests if row["experiment"] == name]
        chapters[name] = Chapter(context, shown[name], page, own)
    listed = names if len(names) <= MAX_FINDINGS else names[: MAX_FINDINGS - 1]
    arrangement = Arrangement(chapters, texts, folder)
    titles = {
        name: plain(arrangement.titles[owners[name] if name in drawn_on else name])
        for name in contexts
    }

    found: list[Content] = [
        say("finding", title=Strong(arrangement.titles[name]), text=chapters[name].finding)
        if names[1:]
        else chapters[name].finding
        for name in listed
    ]
    found += [say("more", count=len(names) - len(listed))] if listed != names else []
    found += verdicts.summary(say, claims, [row for row in tests if row["experiment"] in written])
    closing = [
        *verdicts.audit_chapter(say, claims, titles, drawn_on),
        *appendix.chapters(say, experiments, {name: titles[name] for name in names}, settings),
    ]
    opening = [Paragraph(say("originals"))] if written else []
    title = settings["title"] or plain(arrangement.title)
    return Document(
        title=title or say.plain("title.labs" if written else "title.other"),
        language=language,
        cover=[(name, value or "") for name, value in settings["cover"].items()],
        # The alerts come before the findings, which may fill more than a page.
        summary=[
            Heading(say("findings"), 2),
            *reading.alerts(experiments, language),
            *opening,
            Bullets(found) if found[1:] else Paragraph(found[0]),
        ],
        blocks=_on_a_new_page([*arrangement.blocks(names), *without_empty(closing)]),
    )


def _check_names(experiments: list[ExperimentResults]) -> None:
    """Experiments may share their `names`, so it is enough that each fits one of them."""
    known: dict[str, set[str]] = {}
    for each in (each for each in experiments if each.info.names):
        points = (p for p in each.points if p.source.design or p.name in each.info.samples)
        own = {n for p in points for n in (*p.about["classes"], *p.about["features"], *p.swept)}
        own |= {name for point in each.info.points for name in point.classifiers}
        for name in each.info.names:
            known.setdefault(name, set()).update(own)
    for name, own in known.items():
        if name not in own:
            raise InputError(
                f"names: {unknown('class, feature, classifier or swept key', name, sorted(own))}"
            )


def _on_a_new_page(blocks: list[Block]) -> list[Block]:
    first, *rest = blocks
    return [replace(first, new_page=True) if isinstance(first, Heading) else first, *rest]
