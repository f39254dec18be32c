"""Typst source for text and formulas, and the calls to the compiler."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import typst

from prlab.paths import REPORT
from prlab.report.writers import measuring
from prlab.text import fonts
from prlab.text.document import Math, Matrix, Name, Number

_DOTS = {"⋮": "dots.v", "⋯": "dots.h.c", "⋱": "dots.down", "∞": "oo"}
_PLACEHOLDER = re.compile("\0([0-9]+)\0")


def run(source: str, files: Mapping[str, Path], **options: Any) -> Any:
    """Compile Typst source that can read `files`, by their keys, and no other file."""
    inputs = {name: file.read_bytes() for name, file in files.items()}
    project: Any = {"main.typ": source.encode(), **inputs}
    return typst.compile(project, font_paths=_fonts(), **options)


def string(text: str) -> str:
    """A string literal. In Typst, this is the form in which text is never read as markup."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def equation(formula: Math | Matrix, room: float, display: bool = False) -> str:
    """The Typst source of a formula.

    Each inserted value is wrapped as one unit, so that `x^{n}` raises all of n.
    """
    source = "".join(
        part if isinstance(part, str) else f"#${_value(part)}$;"
        for part in measuring.fitted(formula, room)
    )
    return f"$ {source} $" if display else f"${source.strip()}$"


class Formulas:
    """Collects formulas, so that Typst turns them all into MathML in one compilation.

    `placeholder` returns a marker to put in the text, and `fill` later replaces the markers. A
    marker holds a control character, so no text of the user's can be mistaken for one.
    """

    def __init__(self) -> None:
        self._indices: dict[str, int] = {}

    def placeholder(self, formula: Math | Matrix, room: float, display: bool = False) -> str:
        source = equation(formula, room, display)
        return f"\0{self._indices.setdefault(source, len(self._indices))}\0"

    def compiled(self) -> list[str]:
        """The <math> element of each formula."""
        body = "".join(f"#html.div[{source}]\n" for source in self._indices)
        source = '#import "mathml.typ": mathml\n#show: mathml\n' + body
        page = run(source, {"mathml.typ": REPORT / "mathml.typ"}, format="html").decode()
        return re.findall("<div>(?:<p>)?(.*?)(?:</p>)?</div>", page, re.DOTALL)

    @staticmethod
    def fill(text: str, formulas: Sequence[str]) -> str:
        return _PLACEHOLDER.sub(lambda placeholder: formulas[int(placeholder[1])], text)


@cache
def _fonts() -> typst.Fonts:
    folders = [fonts.SERIF.parent, fonts.FALLBACK.parent]
    return typst.Fonts(include_system_fonts=False, font_paths=folders)


def _value(value: Number | Matrix | Name) -> str:
    if isinstance(value, Number):
        return _number(value)
    if isinstance(value, Matrix):
        rows = "; ".join(", ".join(map(_number, row)) for row in value.rows)
        return f'display(mat(delim: "[", align: #right, {rows}))'
    lines = [string(fonts.drawable(line)) for line in measuring.name_lines(value)]
    return lines[0] if len(lines) == 1 else f"mat(delim: #none, align: #left, {'; '.join(lines)})"


def _number(number: Number) -> str:
    digits = number.digits.lstrip("−+")
    sign = number.digits.removesuffix(digits)
    power = "" if number.exponent is None else f" times 10^({number.exponent})"
    unit = string(number.unit) if number.unit else ""
    return sign + (_DOTS.get(digits) or string(fonts.drawable(digits))) + power + unit
