"""A user's LaTeX formulas as Typst's math, from which every format sets its formulas."""

import re

from prlab.report.writers import omml, typeset
from prlab.text.document import Math
from prlab.text.markdown import as_typst

# What pandoc cannot read, or would write as code, and what takes its place.
BEFORE = {
    r"\\(?:[Bb]igg?[lr]?|boxed|nonumber|notag)(?![A-Za-z])|\\label\{[^{}]*\}": "",
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(argm(?:ax|in))(?![A-Za-z])": r"\\operatorname*{\1}",
}
# Pandoc writes for an older Typst.
AFTER = {
    r"\bsect\b": "inter",
    r"\b(times|dot|plus|minus)\.circle\b": r"\1.o",
    r'delim: "\|\|"': 'delim: "|"',
    r"#h\(-[\d.]+em\)": "",
}
_STRING = r'"(?:[^"\\]|\\.)*"'
_HARMLESS = re.compile(rf"\\.|{_STRING}|#h\([\d.]+em\)|#none\b", re.DOTALL)


def formulas(sources: list[str]) -> list[Math | None]:
    """None stands for one that cannot be set."""
    found = as_typst([_replaced(source, BEFORE) for source in sources])
    typst = (None if each is None else _replaced(each, AFTER) for each in found)
    # In Typst, code begins with #.
    maths = [
        None if each is None or {"#", "$"} & set(_HARMLESS.sub("", each)) else Math((each,))
        for each in typst
    ]
    return maths if _can_be_set(maths) else [m if _can_be_set([m]) else None for m in maths]


def _replaced(text: str, replacements: dict[str, str]) -> str:
    for pattern, replacement in replacements.items():
        text = re.sub(pattern, replacement, text)
    return text


def _can_be_set(maths: list[Math | None]) -> bool:
    collected = typeset.Formulas()
    for math in filter(None, maths):
        collected.placeholder(math, room=40)
    try:
        return all(map(omml.inline, collected.compiled()))
    except (RuntimeError, ValueError, SyntaxError):  # Typst's, omml's and the XML parser's
        return False
