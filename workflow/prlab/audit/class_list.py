"""Claims as a teacher collects them: a row for each student, and a column for each answer."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from prlab.audit.claims import MAX_CLAIMS, REQUIRED, Claim, Student, is_blank, read_claims
from prlab.errors import InputError
from prlab.results.address import QUOTABLE, Address, address
from prlab.results.tables import as_text
from prlab.settings.point import Point
from prlab.sources.files.cell_values import is_text, normalized, number, tidy
from prlab.sources.files.contents import Grid, read_cells
from prlab.wording import either, some_of

CELL = re.compile(rf"({'|'.join(QUOTABLE)})[.\w]*\s*:.*=", re.IGNORECASE)
IN_PERCENT = re.compile(r"(\(%\)|\[%\]|/?%)$")
SEED = re.compile("seed|种子")
STUDENT_NUMBER = re.compile(r"学号|student|^id$")
NAME = re.compile("姓名|名字|name")


class AnswerKey(NamedTuple):
    """What a table of students may ask of an experiment."""

    answers: Mapping[str, Address]
    points: list[Point]


class Question(NamedTuple):
    name: str
    experiment: str
    cell: Address
    unit: str = ""  # "%" if the column's heading has it


def read_any_claims(
    path: str, names: Collection[str], keys: Mapping[str, AnswerKey]
) -> list[Claim]:
    """From a table with a row for each claim, or with one for each student."""
    rows = [list(map(tidy, row)) for row in read_cells(path)]
    if any("printed" in map(str.lower, row) for row in rows):
        return read_claims(path, names)
    try:
        return _of_students(rows, keys)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def unasked(claims: list[Claim], keys: Mapping[str, AnswerKey]) -> list[str]:
    """A line on the answers that the table lacks: their headings may be mistyped."""
    asked = {claim.words["quantity"] for claim in claims}
    answers = ((each, name) for each, key in keys.items() for name in key.answers)
    names = [name for each, name in answers if not {name, f"{each}/{name}"} & asked]
    return [f"the table has no column for {some_of(names, 8)}"] if names else []


def _of_students(rows: Grid, keys: Mapping[str, AnswerKey]) -> list[Claim]:
    header, rows = _under_header(rows, keys)
    questions = _questions(header, keys)
    points = [
        p for name in {q.experiment: 0 for q in questions.values()} for p in keys[name].points
    ]
    others = {c: [row[c] for row in rows] for c in range(len(header)) if c not in questions}
    swept = _swept_columns(header, others, points)
    named = _name_column(header, {c: own for c, own in others.items() if c not in swept.values()})
    known = {_spelled(as_text(p.swept.get(key)) for key in swept): 0 for p in points}

    def place_of(row: list[str]) -> tuple[str, ...]:
        return _spelled(row[c] for c in swept.values())

    # A note under the table is no student.
    rows = [r for r in rows if place_of(r) in known or not all(is_blank(r[c]) for c in questions)]
    counts, seen = Counter(map(place_of, rows)), Counter[str]()
    listed = [(place_of(row), row) for row in rows]
    listed += [(place, [""] * len(header)) for place in known if place not in counts]
    if len(listed) * len(questions) > MAX_CLAIMS:
        raise InputError(f"it has more than {MAX_CLAIMS:,} answers, which is the limit")

    claims = []
    for position, (place, row) in enumerate(listed, 1):
        label = ", ".join(place).strip(", ") or f"#{position}"
        seen[label] += 1
        label += f" ({seen[label]})" if seen[label] > 1 else ""
        entry = {0: "missing", 1: ""}.get(counts[place], "repeated" if swept else "")
        name = "" if named is None else row[named]
        student = Student(label, name, entry if place in known else "unknown")
        at = dict(zip(swept, place, strict=True))
        claims += [_claim(student, q, row[c], at, keys[q.experiment]) for c, q in questions.items()]
    return claims


def _claim(
    student: Student, question: Question, typed: str, at: dict[str, str], key: AnswerKey
) -> Claim:
    lacks_unit = question.unit not in normalized(typed) and not is_blank(typed)
    return Claim(
        id=f"{student.student}: {question.name}",
        printed=typed + question.unit if lacks_unit else typed,
        experiment=question.experiment,
        cell=question.cell.at({k: value for k, value in at.items() if k in key.points[0].swept}),
        replay=True,
        sd=None,
        factor=1.0,
        meant=None,
        words={"quantity": question.name, "note": ""},
        optional=is_blank(typed),
        student=student,
    )


def _under_header(rows: Grid, keys: Mapping[str, AnswerKey]) -> tuple[list[str], Grid]:
    """The header is the row that names most answers. It may recur on each page."""
    counts = [sum(bool(_meanings(cell, keys)) for cell in row) for row in rows[:30]]
    if not any(counts):
        answers = [name for key in keys.values() for name in key.answers]
        example = some_of(answers, 8) or "those of an experiment's `answers`"
        raise InputError(
            f"it needs a header with the columns {', '.join(REQUIRED)}. A table with a row for "
            f"each student needs columns that are named like the answers: {example}"
        )
    start = counts.index(max(counts))
    return rows[start], [row for row in rows[start + 1 :] if row != rows[start]]


def _meanings(heading: str, keys: Mapping[str, AnswerKey]) -> list[Question]:
    """The answers that a heading may name, alone or as EXPERIMENT/ANSWER. Or it spells a cell."""
    whole = _bare(heading)
    readings = (whole, ""), (IN_PERCENT.sub("", whole), "%")
    for text, unit in readings:
        found = [
            Question(name if text == _bare(name) else f"{each}/{name}", each, cell, unit)
            for each, key in keys.items()
            for name, cell in key.answers.items()
            if text in (_bare(name), _bare(f"{each}/{name}"))
        ]
        if found:
            return [question for question in found if question.name == heading] or found
    each, _, text = heading.partition("/")
    each, text = (each, text) if each in keys else ("", heading)
    if not CELL.match(normalize("NFKC", text)):
        return []
    with_seeds = [name for name, key in keys.items() if "seed" in key.points[0].swept]
    cell = address(text.replace("：", ":"))
    return [Question(heading, name, cell) for name in ([each] if each else with_seeds or keys)]


def _bare(name: str) -> str:
    """Fisher error, fisher_error and FISHER-ERROR are one name."""
    return re.sub("[-_]", "", normalized(name)) or name


def _questions(header: list[str], keys: Mapping[str, AnswerKey]) -> dict[int, Question]:
    """By their columns. A name that several experiments have is of the one that fits best."""
    meanings = {c: found for c, heading in enumerate(header) if (found := _meanings(heading, keys))}
    fits = Counter(question.experiment for found in meanings.values() for question in found)
    fits.update(name for name in keys for key in keys[name].points[0].swept if key in header)
    questions: dict[int, Question] = {}
    for c, found in meanings.items():
        best, *rivals = sorted(found, key=lambda question: -fits[question.experiment])
        if rivals and fits[rivals[0].experiment] == fits[best.experiment]:
            headings = either(f"'{question.experiment}/{question.name}'" for question in found)
            raise InputError(f"the column '{header[c]}' fits several answers. Call it {headings}")
        if best.name in (question.name for question in questions.values()):
            raise InputError(f"two columns hold the answer '{best.name}'")
        questions[c] = best
    return questions


def _swept_columns(
    header: list[str], columns: dict[int, list[str]], points: list[Point]
) -> dict[str, int]:
    """The columns that tell a student's point of the sweep, by their swept keys."""
    keys = dict.fromkeys(key for point in points for key in point.swept)
    found = {key: c for key in keys for c in columns if normalized(header[c]) == normalized(key)}
    if "seed" in keys and "seed" not in found:
        seeds = {as_text(point.swept["seed"]) for point in points if "seed" in point.swept}
        return {"seed": _seed_column(header, columns, seeds)} | found
    return found


def _seed_column(header: list[str], columns: dict[int, list[str]], seeds: set[str]) -> int:
    """A running number or a mark may look like the seeds too. Then the heading must tell."""
    values = {c: _spelled(cell for cell in own if not is_blank(cell)) for c, own in columns.items()}
    fitting = [c for c, own in values.items() if 2 * len(seeds.intersection(own)) > len(own)]
    found = (
        [c for c in columns if SEED.search(normalized(header[c]))]
        or [c for c in fitting if STUDENT_NUMBER.search(normalized(header[c]))]
        or fitting
    )
    if len({values[c] for c in found}) == 1:
        return found[0]
    if found:
        names = either(f"'{header[c] or c + 1}'" for c in found)
        raise InputError(f"the seeds may be in the column {names}. Call the right one seed")
    examples = some_of(sorted(seeds, key=int), 4)
    raise InputError(f"no column holds the sweep's seeds ({examples}). Add one that is called seed")


def _name_column(header: list[str], columns: dict[int, list[str]]) -> int | None:
    """By its heading, or else the first column in which most rows have words of their own."""
    headed = [c for c in columns if NAME.search(normalized(header[c]))]
    worded = (c for c, own in columns.items() if 2 * len(set(filter(is_text, own))) > len(own))
    return next(iter(headed or worded), None)


def _spelled(cells: Iterable[str]) -> tuple[str, ...]:
    """Numbers as the tables spell them: 017, 17.0 and '17 are all 17."""

    def spelled(cell: str) -> str:
        if (digits := normalized(cell).lstrip("'")).isdecimal():  # a float would lose long ones
            return digits.lstrip("0") or "0"
        return cell if (value := number(cell, ".")) is None else as_text(value)

    return tuple(map(spelled, cells))
