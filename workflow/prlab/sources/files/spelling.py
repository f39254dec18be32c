"""What one cell means, however it was typed."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# A feature's cell that says "no value", in lower case.
MISSING = ("", "?", "na", "n/a", "#n/a", "nan", "null", "none", "-", "--", "–", "—", ".")

PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,4})?", re.ASCII)
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?", re.ASCII)
# Joiners between two non-ASCII characters stay: they shape emoji and some scripts.
INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]"
    "|(?<![^\0-\x7f])[\u200c\u200d]|[\u200c\u200d](?![^\0-\x7f])"
)
SWAP_MARKS = str.maketrans(",.", ".,")


def tidy(cell: str) -> str:
    """The cell as it looks: no invisible characters, surplus blanks or quotes around it."""
    text = " ".join(INVISIBLE.sub("", cell).split())
    quoted = len(text) > 1 and text[0] == text[-1] and text[0] in "\"'"
    return text[1:-1].strip() if quoted and text[0] not in text[1:-1] else text


def folded(cell: str, cased: bool = False) -> str:
    """What is left to compare without blanks, full-width forms and, unless `cased`, case."""
    text = unicodedata.normalize("NFKC", tidy(cell))
    text = text if cased else text.casefold()
    return "".join(c for c in text if unicodedata.category(c) not in ("Zs", "Cf", "Cc"))


def is_missing(cell: str) -> bool:
    return folded(cell) in MISSING


def is_marked(cell: str, marks: Iterable[str]) -> bool:
    """Whether the cell is one of the user's marks of a missing value. -99 marks -99.0 too."""
    values = set(readings(cell).items())
    return any(folded(cell) == folded(mark) or values & readings(mark).items() for mark in marks)


@lru_cache(maxsize=1 << 16)
def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number. 1,234 has two."""
    text = unicodedata.normalize("NFKC", tidy(cell)).replace("−", "-").removeprefix("'")
    return {
        mark: float(re.sub("[, '’]", "", spelled))
        for mark, spelled in ((".", text), (",", text.translate(SWAP_MARKS)))
        if PLAIN.fullmatch(spelled) or GROUPED.fullmatch(spelled)
    }


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def is_text(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def number(cell: str, decimal: str | None) -> float | None:
    """The value, or None for text and for 1,234 when the decimal mark is unknown."""
    values = readings(cell)
    if len(values) == 1:
        return next(iter(values.values()))
    return values.get(decimal or ("" if "," in cell else "."))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark shown by the cells that can be read in one way only, if they agree."""
    marks = {mark for values in map(readings, cells) if len(values) == 1 for mark in values}
    return marks.pop() if len(marks) == 1 else None
