"""The verdicts: on the conclusions that a written chapter tests, and on the printed values."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby
from operator import itemgetter

from prlab.audit.conclusions import STANDARD_ERRORS
from prlab.audit.students import marks
from prlab.chapters.base import Conclusion
from prlab.report.content import students
from prlab.report.content.context import Line, table
from prlab.report.content.inline import with_error
from prlab.results.tables import Row
from prlab.text.document import (
    Block,
    Bullets,
    Code,
    Content,
    Heading,
    Note,
    Number,
    Paragraph,
    Ref,
    Strong,
)
from prlab.text.phrases import MISSING, Phrases, number

VERDICTS = ("identical", "consistent", "differs", "unchecked")
MAX_CLAIMS = 300
MAX_FLAGS = 12
MAX_UNCHECKED = 4  # the claims that are named for each reason


def summary(say: Phrases, claims: list[Row], tests: list[Row]) -> list[Content]:
    """The first page's findings on conclusions and printed values."""
    found: list[Content] = []
    verdicts = Counter({(row["experiment"], row["id"]): row["verdict"] for row in tests}.values())
    if set(verdicts) - {"untested", "remark"}:
        order = ("supported", "partly", "refuted", "undecided", "measured", "remark", "untested")
        counts = [say(f"conclusions.counts.{v}", count=verdicts[v]) for v in order if verdicts[v]]
        refuted = dict.fromkeys(row["claim"] for row in tests if row["verdict"] == "refuted")
        quoted = say.sentences(say("conclusions.quoted", claim=claim) for claim in refuted)
        tally = say("conclusions.summary", count=verdicts.total(), counts=_clauses(say, counts))
        found.append(say.sentences([tally, quoted and say("conclusions.refuted", claims=quoted)]))
    if marked := marks(claims):
        title = Strong(say("audit.students.title"))
        found.append(say("finding", title=title, text=students.tally(say, marked)))
    elif claims:
        found.append(say("finding", title=Strong(say("audit.title")), text=_tally(say, claims)))
    return found


def conclusions(
    say: Phrases,
    tests: list[Row],
    tested: Mapping[str, Conclusion],
    reasons: Callable[[str, str], list[Content]],
) -> list[Block]:
    """A table of one chapter's tests, then each conclusion with its verdict and the reasons."""
    lines: list[Line] = []
    items: list[Content] = []
    for i, (key, group) in enumerate(groupby(tests, itemgetter("id")), 1):
        rows = list(group)
        verdict = rows[0]["verdict"]
        name = say(f"conclusions.verdicts.{verdict}")
        head = say("conclusions.item", number=i, claim=rows[0]["claim"], verdict=name)
        items.append(
            say.sentences([head, *([] if verdict == "untested" else reasons(key, verdict))])
        )
        for row in (row for row in rows if row["test"] and row["outcome"] != "untested"):
            spec = tested[key].tests[row["test"]].spec
            lines.append(
                {
                    "number": number(i),
                    "tested": row["quantity"],
                    "effect": with_error(row["effect"], row["se"], spec),
                    "bound": _bound(row, "%" in spec),
                    "outcome": say(f"conclusions.outcomes.{row['outcome']}"),
                }
            )
    key = f"{tests[0]['experiment']}/conclusions"
    blocks = table(key, say("conclusions.caption", errors=STANDARD_ERRORS), lines, say, 2)
    opening = say("conclusions.opening"), say("conclusions.see", table=Ref(key)) if blocks else ()
    return [Paragraph(say.sentences(opening)), *map(Paragraph, items), *blocks]


def _bound(row: Row, percent: bool) -> Content:
    for column, sign in (("above", "> "), ("at_most", "≤ ")):
        if not math.isnan(row[column]):
            return sign + str(number(row[column], ".0%" if percent and row[column] else ""))
    return MISSING


def _tally(say: Phrases, claims: list[Row]) -> Content:
    counts = Counter(row["verdict"] for row in claims)
    listed = [say(f"audit.counts.{name}", count=counts[name]) for name in VERDICTS if counts[name]]
    flagged = len(_misnamed(claims))
    return say.sentences(
        [
            say("audit.tally", count=len(claims), counts=_clauses(say, listed)),
            say("audit.flagged", count=flagged) if flagged else (),
        ]
    )


def _misnamed(claims: list[Row]) -> list[Row]:
    return [row for row in claims if not math.isnan(row["meant"]) and row["verdict"] != "differs"]


def audit_chapter(
    say: Phrases, claims: list[Row], titles: Mapping[str, str], studies: Collection[str]
) -> list[Block]:
    """`titles` has each experiment's chapter title. The `studies` share that of their lab."""
    if not claims:
        return []
    if marked := marks(claims):
        return students.chapter(say, marked)
    claims = [row | {"title": titles.get(row["experiment"], row["experiment"])} for row in claims]
    met = [name for name in VERDICTS if any(row["verdict"] == name for row in claims)]
    differing = [row for row in claims if row["verdict"] == "differs"]
    flagged = _misnamed(claims)
    others = [row for row in claims if row["verdict"] in VERDICTS[:2] and math.isnan(row["meant"])]
    unchecked = [row for row in claims if row["verdict"] == "unchecked"]
    by_experiment: dict[str, list[Row]] = {}
    for row in claims[:MAX_CLAIMS]:
        by_experiment.setdefault(row["experiment"], []).append(row)
    return [
        Heading(say("audit.title")),
        Paragraph(say("audit.opening")),
        Bullets([say(f"audit.meanings.{name}") for name in met]),
        Note(_tally(say, claims)),
        Heading(say("audit.differences"), 2),
        *_listed([_difference(say, row) for row in differing[:MAX_CLAIMS]]),
        *([Paragraph(say("audit.edited"))] if differing else []),
        Heading(say("audit.misnamed"), 2),
        *(Note(say("audit.flag", **_shown(row)), warning=True) for row in flagged[:MAX_FLAGS]),
        Heading(say("audit.unchecked"), 2),
        *_listed(_notes(say, unchecked, MAX_UNCHECKED)[:MAX_CLAIMS]),
        Heading(say("audit.remarks"), 2),
        *_listed(_notes(say, others, MAX_FLAGS)[:MAX_FLAGS]),
        Heading(say("audit.all"), 2),
        Paragraph(say("audit.columns")),
        *(
            block
            for name, own in by_experiment.items()
            for block in _claims(say, own, name in studies)
        ),
        *([Paragraph(say("audit.first", count=MAX_CLAIMS))] if claims[MAX_CLAIMS:] else []),
    ]


def _notes(say: Phrases, claims: list[Row], most: int) -> list[Content]:
    """Each note once, with the first few claims that have it."""
    named: dict[tuple[str, str], list[Content]] = {}
    for row in (_shown(row) for row in claims if row["note"]):
        named.setdefault((row["title"], row["note"]), []).append(Strong(row["quantity"]))
    for quantities in named.values():
        if more := quantities[most:]:
            quantities[most:] = [say("audit.others", count=len(more))]
    return [
        say("audit.remark", quantities=quantities, title=title, note=note)
        for (title, note), quantities in named.items()
    ]


def _difference(say: Phrases, row: Row) -> Content:
    """A replay's note already gives the regenerated value, so its sentence does not."""
    return say("audit.replayed" if row["replay"] == "yes" else "audit.sampled", **_shown(row))


def _clauses(say: Phrases, items: Sequence[Content]) -> Content:
    """Chinese does not join clauses with the word that ends a list of names."""
    gaps = [*[say("clauses.between")] * (len(items) - 2), say("clauses.last")]
    return (items[0], *zip(gaps, items[1:], strict=False))


def _listed(items: Sequence[Content]) -> list[Block]:
    return [Bullets(items)] if items else []


def _shown(row: Row) -> Row:
    printed = row["printed"].lstrip("'")
    printed = "−" + printed[1:] if printed.startswith("-") else printed
    values = {name: _value(row[name]) for name in ("regenerated", "exact")}
    values["printed"] = Number(printed) if printed else MISSING
    return row | values | {"quantity": row["quantity"] or Code(row["id"])}


def _claims(say: Phrases, claims: list[Row], is_study: bool) -> list[Block]:
    experiment, title = claims[0]["experiment"], claims[0]["title"]
    if all(row["verdict"] == "unchecked" for row in claims):
        return [Paragraph(say("audit.none_checked", title=title))]
    lines: list[Line] = []
    for row in map(_shown, claims):
        verdict: Content = say(f"audit.verdicts.{row['verdict']}")
        if row["verdict"] == "differs":
            verdict = Strong(verdict)
        elif not math.isnan(row["meant"]):
            verdict = (verdict, " ", Strong("†"))
        shown = ("quantity", "printed", "regenerated", "exact")
        lines.append({name: row[name] for name in shown} | {"verdict": verdict})
    caption = (
        say("audit.caption", title=title),
        say("audit.study", name=experiment) if is_study else (),
        say("audit.dagger") if _misnamed(claims) else (),
    )
    return table(f"/audit/{experiment}", say.sentences(caption), lines, say, 1)


def _value(value: float) -> Number:
    """With a digit more than people usually print."""
    if value % 1 == 0:
        return number(value)
    return number(value, ".5f" if abs(value) >= 1e-3 else ".4e")
