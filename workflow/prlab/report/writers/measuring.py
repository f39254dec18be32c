"""Estimates the width of text, and shortens what does not fit on a line.

Widths are in ems of the font Times. The PDF's font is no wider than that.
"""

import re
from functools import cache
from pathlib import Path

from prlab.text.document import (
    TEXT_WIDTH_MM,
    Code,
    Content,
    Emphasis,
    Figure,
    Math,
    Matrix,
    Name,
    Number,
    Ref,
    Strong,
)
from prlab.text.fonts import drawable

TEXT_WIDTH_PT = TEXT_WIDTH_MM * 72 / 25.4
TEXT_SIZE_PT, TABLE_SIZE_PT = 10.5, 9
LINE = TEXT_WIDTH_PT / TEXT_SIZE_PT
MATRIX_ROWS = 10
MATRIX_GAP = 1.0

WIDEST_WORD = 12.0  # A longer word is broken, so that it cannot force a table to be split.
WIDEST_CELL = 26.0  # The limit for content that cannot wrap, such as a matrix.
_TALLEST_PICTURE_PT = 560
_CLASSES = {" ,.": 0.25, "':;|!ijlt/\\": 0.31, "()[]-frIJ": 0.37, "−+×±=<>": 0.565, "mw%": 0.83}
_WIDTHS = (
    dict.fromkeys(map(chr, range(0x21, 0x7F)), 0.53)
    | dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZ&", 0.73)
    | dict.fromkeys("0123456789", 0.5)
    | dict.fromkeys("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", 0.36)
    | dict.fromkeys("MW@", 0.96)
    | {character: width for group, width in _CLASSES.items() for character in group}
)
BOLD, _MONO = 1.1, 0.52
# Lines break at blanks, and between Chinese characters.
WORD = re.compile("[^ \u3400-\u9fff]+")
_MATH_TOKEN = re.compile(r'"([^"]*)"|([A-Za-z]{2,}[\w.]*)(\()?|([=<>+-])|[^\s_^]')


@cache
def text_width(text: str) -> float:
    """The width of a string. A character that is not listed counts as a full square."""
    return sum(_WIDTHS.get(character, 1.0) for character in drawable(text))


def width(content: Content, room: float = WIDEST_CELL) -> float:
    """The width of content on one line, with its matrices cut down to `room`."""
    match content:
        case str() | Number():
            return text_width(str(content))
        case Strong(inner):
            return BOLD * width(inner, room)
        case Emphasis(inner):
            return width(inner, room)
        case Code(text):
            return max(_MONO * len(text), text_width(text))
        case Ref():
            return 4.5
        case Matrix() | Math():
            return sum(map(_math_width, fitted(content, room)))
    return sum(width(item, room) for item in content)


def long_words(text: str, room: float) -> list[str]:
    """Splits text so that the pieces at odd indices are the words too long for `room`."""
    cuts = [
        cut
        for word in WORD.finditer(text)
        if len(word[0]) > room / 2 and text_width(word[0]) > min(room + 0.01, 2 * WIDEST_WORD)
        for cut in word.span()
    ]
    return [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def shortened(text: str, room: float) -> str:
    """As much of a title as fits in a running header."""
    while text_width(text) > room:
        text = text[: int(4 * room)].removesuffix("…")[:-1] + "…"
    return text


def fitted(formula: Math | Matrix, room: float) -> list[str | Number | Matrix | Name]:
    """A formula's parts, with its matrices abridged so that the whole fits into `room`."""
    parts = list((formula if isinstance(formula, Math) else Math([formula])).parts)
    matrices = [at for at, part in enumerate(parts) if isinstance(part, Matrix)]
    if matrices:
        rest = sum(_math_width(part) for part in parts if not isinstance(part, Matrix))
        left = max(room - rest, room / 2)
        for done, at in enumerate(sorted(matrices, key=lambda at: _math_width(parts[at]))):
            parts[at] = _corners(parts[at], left / (len(matrices) - done))  # type: ignore[arg-type]
            left -= _math_width(parts[at])
    return parts


def name_lines(name: Name) -> list[str]:
    """Breaks a long name into lines, because text inside a formula cannot wrap by itself."""
    lines = [""]
    for character in name.text:
        if text_width(lines[-1] + character) > WIDEST_WORD:
            lines.append("")
        lines[-1] += character
    return lines


def picture_sizes(figure: Figure) -> list[tuple[float, float]]:
    """The width and height in points of each picture, shrunk alike until they fit side by side."""
    sizes = [_svg_size(Path(file)) for file in figure.files]
    across, down = sum(size[0] for size in sizes), max(size[1] for size in sizes)
    scale = min(1.0, (TEXT_WIDTH_PT - 1) / across, _TALLEST_PICTURE_PT / down)
    return [(scale * across, scale * down) for across, down in sizes]


def _svg_size(file: Path) -> tuple[float, float]:
    with file.open("rb") as svg:
        box = re.search(rb'viewBox="\S+ \S+ (\S+) (\S+)"', svg.read(2000))
    if not box:
        raise ValueError(f"{file} is not an SVG file with a viewBox in points")
    return float(box[1]), float(box[2])


def _math_width(part: str | Number | Matrix | Name) -> float:
    match part:
        case Number():
            return _entry_width(part)
        case Name(text):
            return min(text_width(text), WIDEST_WORD) * BOLD
        case Matrix(rows):
            columns = zip(*rows, strict=True)
            return 1.0 + sum(max(map(_entry_width, column)) + MATRIX_GAP for column in columns)
    # A call such as bold(x) draws only x. Its -0.5 cancels the width of the closing bracket.
    return sum(
        text_width(quoted) if quoted else -0.5 if call else 0.9 if name else 1.3 if sign else 0.55
        for quoted, name, call, sign in _MATH_TOKEN.findall(part)
    )


def _entry_width(entry: Number) -> float:
    """The signs of a math font are wider than those of text."""
    return text_width(str(entry)) + 0.25 * entry.digits.startswith("−") + 0.5 * bool(entry.exponent)


def _corners(matrix: Matrix, room: float) -> Matrix:
    """Abridges a matrix to its first and last rows and columns, with dots for those between."""
    rows = [list(row) for row in matrix.rows]
    if len(rows) > MATRIX_ROWS:
        rows[MATRIX_ROWS // 2 : -2] = [[Number("⋮")] * len(rows[0])]
    shown = Matrix(rows)
    for keep in range(min(len(rows[0]) - 2, MATRIX_ROWS), 0, -1) if rows else ():
        if _math_width(shown) <= room:
            break
        dots = (Number("⋱" if row[0].digits == "⋮" else "⋯") for row in rows)
        shown = Matrix([[*row[:keep], dot, row[-1]] for row, dot in zip(rows, dots, strict=True)])
    return shown
