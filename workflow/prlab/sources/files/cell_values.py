"""Interprets one cell as a number, a missing value or text, however it was typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from prlab.text.spreadsheet import unguarded

# A feature's cell that says "no value", in lower case.
MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", ".")

PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?", re.ASCII)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?", re.ASCII)
# Zero-width joiners between non-ASCII characters are kept: emoji and some scripts need them.
INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
    "|(?<![^\0-\x7f])[\u200c\u200d]|[\u200c\u200d](?![^\0-\x7f])"
)
SWAP_MARKS = str.maketrans(",.", ".,")


def tidy(cell: str) -> str:
    """The cell as it looks: no invisible characters, surplus blanks or quotes around it."""
    text = " ".join(INVISIBLE.sub("", cell).split())
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    return text[1:-1].strip() if quoted and text[0] not in text[1:-1] else unguarded(text)


def normalized(cell: str, cased: bool = False) -> str:
    """The cell in a form for comparing: no blanks or full-width forms, nor case unless `cased`."""
    text = unicodedata.normalize("NFKC", tidy(cell))
    text = text if cased else text.casefold()
    return "".join(c for c in text if unicodedata.category(c) not in ("Zs", "Cf", "Cc"))


def is_missing(cell: str) -> bool:
    return normalized(cell) in MISSING


def is_marked(cell: str, marks: Iterable[str]) -> bool:
    """Whether the cell is one of the user's marks of a missing value. -99 marks -99.0 too."""
    values = set(possible_values(cell).items())
    return any(
        normalized(cell) == normalized(mark) or values & possible_values(mark).items()
        for mark in marks
    )


@lru_cache(maxsize=1 << 16)
def possible_values(cell: str) -> dict[str, float]:
    """The cell's value for each decimal mark under which it is a number. "1,234" has two."""
    text = unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-").removeprefix("'")
    return {
        mark: float(re.sub("[, '’]", "", spelled))
        for mark, spelled in ((".", text), (",", text.translate(SWAP_MARKS)))
        if PLAIN.fullmatch(spelled) or GROUPED.fullmatch(spelled)
    }


def is_number(cell: str) -> bool:
    return bool(possible_values(cell))


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def number(cell: str, decimal: str | None) -> float | None:
    """The value, or None for text and for 1,234 when the decimal mark is unknown."""
    values = possible_values(cell)
    if len(values) == 1:
        return next(iter(values.values()))
    return values.get(decimal or ("" if "," in cell else "."))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that all the unambiguous numbers use, or None if there is no such mark."""
    marks = {mark for values in map(possible_values, cells) if len(values) == 1 for mark in values}
    return marks.pop() if len(marks) == 1 else None
