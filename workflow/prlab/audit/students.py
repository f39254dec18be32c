"""How each student has done, from the verdicts on their answers."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from prlab.audit.claims import is_blank
from prlab.results.tables import Row
from prlab.wording import some_of

OUTCOMES = ("right", "differing", "blank", "unchecked")
ENTRIES = {
    "missing": "not in the table",
    "unknown": "not in the sweep",
    "repeated": "listed more than once",
}


class Marks(NamedTuple):
    student: str
    name: str
    entry: str  # one of `ENTRIES`, or empty
    answers: dict[str, list[Row]]  # the rows of audit.csv, by their outcome

    @property
    def is_marked(self) -> bool:
        return self.entry not in ("missing", "unknown")

    @property
    def is_all_right(self) -> bool:
        return not any(self.answers[outcome] for outcome in OUTCOMES[1:])

    def as_row(self) -> Row:
        """For students.csv."""
        counts = {outcome: len(rows) for outcome, rows in self.answers.items()}
        names = {
            f"{outcome}_answers": "; ".join(row["quantity"] for row in rows)
            for outcome, rows in self.answers.items()
        }
        return self._asdict() | counts | names


def marks(claims: Iterable[Row]) -> list[Marks]:
    """`claims` are the rows of audit.csv. Those of no student are passed over."""
    found = []
    of_students = (row for row in claims if row.get("student"))
    for (student, name, entry), rows in groupby(
        of_students, itemgetter("student", "name", "entry")
    ):
        found.append(Marks(student, name, entry, {outcome: [] for outcome in OUTCOMES}))
        for row in rows:
            found[-1].answers[_outcome(row)].append(row)
    return found


def _outcome(row: Row) -> str:
    if row["verdict"] == "unchecked":
        return "blank" if is_blank(row["printed"]) else "unchecked"
    return "differing" if row["verdict"] == "differs" else "right"


def headlines(students: list[Marks]) -> list[str]:
    """Lines for the terminal."""
    marked = [each for each in students if each.is_marked]
    groups = {f"with {o} answers": [s for s in marked if s.answers[o]] for o in OUTCOMES[1:]}
    groups |= {words: [s for s in students if s.entry == e] for e, words in ENTRIES.items()}
    right = sum(each.is_all_right for each in marked)
    return [
        f"{right} of {len(marked)} students have every answer right: see students.csv",
        *(
            f"{len(own)} {words}: {some_of([f'{s.student} {s.name}'.strip() for s in own], 8)}"
            for words, own in groups.items()
            if own
        ),
    ]
