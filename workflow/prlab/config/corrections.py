"""Writes a line of a config again without a beginner's slips, and says what they were.

It sees only text, and would also change a name that is right. `slips` decides which lines it gets.
"""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from prlab.config import matlab_syntax as matlab

WIDE_BLANKS = "\u3000\xa0"  # from a Chinese keyboard, and from a web page
WIDE_ASCII = "\uff01-\uff5e。−"
AS_ASCII = str.maketrans("【】、。−“”‘’", "[],.-\"\"''")
# Quoted text, a comment and a title are the user's own. A title ends where the next key begins.
KEPT = (
    r"""(?<![^\s\[{,:：=])(?:"(?:\\.|[^"\\])*"|'[^']*')|(?<!\S)#.*"""
    r"""|(?<=title[:：=])(?! *["']| *“[^”]*”$)(?:(?![,，]\s*[a-z_]+[:：=]|\s#)[^}｝])+"""
)
# A key at the start of an entry. In sklearn:iris, mine.py:Rule and C:\data the colon ends no key.
KEY = (
    r"(?P<key>(?:^\s*(?:- )?|(?<=[{,])\s*)(?!sklearn:|[A-Za-z]:[\\/]|[\d.]+:[-\d.]+:)"
    r"""(?:"[^"]*"|[\w+-][\w .+-]*?))(?<!\.py)(?![^:：{}\[\],，]*: )"""
)


class Correction(NamedTuple):
    pattern: str
    replacement: str | Callable[[re.Match[str]], str]
    cause: str


def _as_ascii(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", found[0]).translate(AS_ASCII)


def _with_slashes(found: re.Match[str]) -> str:
    is_escaped = "\\" not in re.sub(r"\\\\|\\u[\dA-Fa-f]{4}", "", found[0])
    return found[0] if is_escaped else re.sub(r"\\+", "/", found[0])


FULL_WIDTH = "'{}' is a Chinese (full-width) character: switch the keyboard to English"
LISTS = "a list has commas between its numbers, and a matrix is a list of its rows"
CORRECTIONS = [
    Correction(r"^ *\t\s*", "", "the line is indented with a tab: use two blanks for each level"),
    Correction(
        rf"^ *[{WIDE_BLANKS}]\s*",
        "",
        "the line is indented with full-width or no-break blanks: use ordinary blanks",
    ),
    Correction(rf"[{WIDE_BLANKS}]+", " ", "the line has a full-width or no-break blank"),
    Correction(
        r"(?<![^\s\[{,:：，【｛［=])[“”‘’][^“”‘’]*[“”‘’]",
        lambda found: f'"{found[0][1:-1]}"',
        "quotes must be straight, not curly",
    ),
    Correction(
        r'"(?:[A-Za-z]:\\[^"]*|[^"]*\.\w+(?::\w+)?)"',
        _with_slashes,
        "between double quotes a backslash has a special meaning, so write a path with /",
    ),
    Correction(
        r"(?:(?<![^\s;\]}])%+|(?<!\S)＃) *(?P<note>.*)", r" # \g<note>", "a comment begins with #"
    ),
    Correction(r"[【】［］｛｝]", _as_ascii, FULL_WIDTH),
    Correction(r"[，、] *(?=.*[\]}]|[ -~]*(?:#|$))", ", ", FULL_WIDTH),
    Correction(rf"{KEY} *： *", r"\g<key>: ", FULL_WIDTH),
    Correction(rf"(?<![^\s\[{{,])[!-~{WIDE_ASCII}]+(?![^\s\]}},])", _as_ascii, FULL_WIDTH),
    Correction(rf"{KEY}:(?=\S)", r"\g<key>: ", "a colon needs a blank after it"),
    Correction(rf"{KEY} *= *", r"\g<key>: ", "a key is followed by a colon and a blank, not by ="),
    Correction(r"[;；]+(?=\s*(?:#|$))|;(?= *[,}])", "", "a value does not end with a semicolon"),
    Correction(r"; *(?=[a-z_]+: .*})", ", ", "keys are separated by commas, not by semicolons"),
    Correction(
        r"""^(?P<key> *title: )(?P<title>[^"'#]*: [^"#]*?)(?= +#|$)""",
        r'\g<key>"\g<title>"',
        "text that has a colon and a blank needs quotes",
    ),
    Correction(r"\[(?P<matrix>\[[^][]*;[^][]*\])\]", r"\g<matrix>", LISTS),
    Correction(matlab.CALL, matlab.call, "a config cannot call MATLAB's functions"),
    Correction(matlab.MATRIX, matlab.matrix, LISTS),
    Correction(r"\] *;? *\[", "], [", LISTS),
    Correction(
        rf"(?<=[:-] ){matlab.RANGE}",
        matlab.number_range,
        "MATLAB's ranges are not read: list the values, or under `sweep` and `choose` give a range",
    ),
]


def advice(line: str) -> str | None:
    """What is wrong with the line, and how to write it. None if it shows no slip."""
    causes: dict[str, str] = {}  # each with the first full-width character that it concerns
    fixed = line
    for correction in CORRECTIONS:
        before, fixed = fixed, _corrected(fixed, correction)
        if fixed != before:
            gone = (char for char in before if before.count(char) > fixed.count(char))
            causes.setdefault(correction.cause, next((c for c in gone if not c.isascii()), ""))
    said = ". Also, ".join(cause.format(character) for cause, character in causes.items())
    if fixed.strip() == line.strip():  # only the indentation is wrong
        return said or None
    return f"{said}. Write: " + re.sub(r"\s*\n\s*| +(?=#)", " ", fixed.strip())


def _corrected(line: str, correction: Correction) -> str:
    def replace(found: re.Match[str]) -> str:
        if found["kept"] is not None:
            return found[0]
        new = correction.replacement
        return found.expand(new) if isinstance(new, str) else new(found)

    return re.sub(f"{correction.pattern}|(?P<kept>{KEPT})", replace, line)
