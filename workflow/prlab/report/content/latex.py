"""A user's LaTeX formulas as Typst's math, from which every format sets its formulas."""

import re

from prlab.report.writers import omml, typeset
from prlab.text.document import Math
from prlab.text.markdown import as_typst

# What pandoc cannot read, or would write as code, and what takes its place.
BEFORE = {
    r"\\(?:[Bb]igg?[lr]?|boxed|nonumber|notag)(?![A-Za-z])|\\(?:label|textcolor)\{[^{}]*\}": "",
    r"(?<!\\)%": r"\\%",  # nobody means a comment
    r"\\tag\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(argm(?:ax|in))(?![A-Za-z])": r"\\operatorname*{\1}",
    r"\\(rm|bf|it|cal)(?![A-Za-z])\s*([^{}\\]*)": r"\\math\1{\2}",
    r"\{([^{}]*)\\over(?![A-Za-z])([^{}]*)\}": r"{\\frac{\1}{\2}}",
    r"\\cfrac(?![A-Za-z])": r"\\frac",
    r"\\bold(?![A-Za-z])": r"\\mathbf",
    r"\\([RNZ])(?![A-Za-z])": r"\\mathbb{\1}",
    # It knows a matrix by its square brackets alone, so the others are marked and mended after.
    r"\\begin\{([vV]?matrix|array)\}((?<=array\})\{[^{}]*\})?": r"\\text{@\1}\\begin{bmatrix}",
    r"\\end\{([vV]?matrix|array)\}": r"\\end{bmatrix}",
    r"(?s)\A(?!.*\\begin)(.*\\\\.*)\Z": r"\\begin{gathered}\1\\end{gathered}",
}
_MARKED = r'upright\("@{}"\) mat\(delim: "\["'
AFTER = {
    _MARKED.format("vmatrix"): 'mat(delim: "|"',
    _MARKED.format("Vmatrix"): 'mat(delim: "‖"',
    _MARKED.format("(matrix|array)"): "mat(delim: #none",
    r"#h\(-[\d.]+em\)": "",
}
# Pandoc writes for an older Typst.
RENAMED = {"sect": "inter", "times.circle": "times.o", "dot.circle": "dot.o"}
_STRING = r'"(?:[^"\\]|\\.)*"'
_HARMLESS = re.compile(rf"\\.|{_STRING}|#h\([\d.]+em\)|#none\b", re.DOTALL)


def formulas(sources: list[str]) -> list[Math | None]:
    """None stands for one that cannot be set."""
    found = as_typst([_replaced(source, BEFORE) for source in sources])
    typst = (None if each is None else _renamed(_replaced(each, AFTER)) for each in found)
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


def _renamed(source: str) -> str:
    names = rf"{_STRING}|\b(sect|[a-z]+\.circle)\b"
    return re.sub(names, lambda found: RENAMED.get(found[0], found[0]), source)


def _can_be_set(maths: list[Math | None]) -> bool:
    collected = typeset.Formulas()
    for math in filter(None, maths):
        collected.placeholder(math, room=40)
    try:
        return all(map(omml.inline, collected.compiled()))
    except (RuntimeError, ValueError, SyntaxError):  # Typst's, omml's and the XML parser's
        return False
