"""The audit of a table with a row for each student."""

import re

from prlab.audit.students import ENTRIES, OUTCOMES, Marks
from prlab.report.content.context import Line
from prlab.results.tables import Row
from prlab.text.document import Block, Content, Heading, Note, Paragraph, Strong, Table
from prlab.text.phrases import Phrases, number

MAX_STUDENTS = 1_000
MAX_NAMED = 40


def tally(say: Phrases, students: list[Marks]) -> Content:
    marked = [each for each in students if each.is_marked]
    right = sum(each.is_all_right for each in marked)
    return say("audit.students.tally", count=len(marked), right=right)


def chapter(say: Phrases, students: list[Marks]) -> list[Block]:
    marked = [each for each in students if each.is_marked]
    lines = [_line(say, each) for each in marked[:MAX_STUDENTS]]
    always = ("student", "right", "differing", "blank")
    names = [
        name for name in (*lines, {})[0] if name in always or any(_tells(n[name]) for n in lines)
    ]
    header = [say(f"audit.students.columns.{name}") for name in names]
    rows = [[line[name] for name in names] for line in lines]
    consistent = any(row["verdict"] == "consistent" for s in marked for row in s.answers["right"])
    rules = say("audit.students.opening"), say("audit.students.consistent") if consistent else ()
    cut = say("audit.students.first", count=MAX_STUDENTS) if marked[MAX_STUDENTS:] else ()
    caption = say.sentences([say("audit.students.caption"), cut])
    return [
        Heading(say("audit.students.title")),
        Paragraph(say.sentences(rules)),
        Note(tally(say, students)),
        *(block for entry in ENTRIES for block in _entries(say, entry, students)),
        Paragraph(say("audit.students.files")),
        *([Table("/audit/students", caption, header, rows)] if rows else []),
    ]


def _tells(cell: Content) -> bool:
    return bool(cell) and cell != number(0)


def _line(say: Phrases, each: Marks) -> Line:
    wrong = [
        say(f"audit.students.{outcome}", **_shown(row))
        for outcome in OUTCOMES[1:]
        for row in each.answers[outcome]
    ]
    counts: Line = {outcome: number(len(rows)) for outcome, rows in each.answers.items()}
    if each.answers["differing"]:
        counts["differing"] = Strong(counts["differing"])
    return {"student": each.student, "name": each.name} | counts | {"which": say.sentences(wrong)}


def _shown(row: Row) -> Row:
    """The right value is a percentage if the student's is."""
    value = number(row["regenerated"], ".2%" if "%" in row["printed"] else ".5s")
    return row | {"regenerated": value, "printed": re.sub("^-", "−", row["printed"])}


def _entries(say: Phrases, entry: str, students: list[Marks]) -> list[Block]:
    """The students whom the table and the sweep do not agree on."""
    named: list[Content] = [f"{s.student} {s.name}".strip() for s in students if s.entry == entry]
    listed = [*named[:MAX_NAMED], "…"] if named[MAX_NAMED:] else named
    return [Paragraph(say(f"audit.students.{entry}", students=listed))] if named else []
