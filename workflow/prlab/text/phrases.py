"""The report's words and numbers: templates filled with data, in the report's language.

workflow/report/LANGUAGE/TOPIC.yaml maps keys to templates; nested keys are joined by dots.

    say = Phrases("en", "errors")
    say("summary", rule="Fisher", error=0.05)     # inline content
    say.plain("axis")                             # a str, for a figure or a log
    say.formula("weights", w=[1.5, -2.0])         # a Formula, from a template "$w = {w}$"

A template may hold `$math$` in Typst's syntax, `*strong*`, `**emphasis**`, code in backticks, and
placeholders `{name}` or `{name:spec}` with a spec of `number`. Outside math and code, a backslash
makes the next character an ordinary one. Write a brace in math with a blank after it: `{ x }`.

What fills a placeholder is data, and is never parsed:

    value            in text                 in math
    str              as typed                an upright name
    int, float       a number                a number
    None, NaN        a dash                  a dash
    list, 1-D array  "a, b and c"            a column vector
    2-D array        a matrix                a matrix (nested lists too)
    tuple, Ref, ...  inline content, as is   a Number, Matrix or Math, as is
"""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from numbers import Integral, Real
from typing import Any

import yaml

from prlab.paths import REPORT
from prlab.text.document import (
    Code,
    Content,
    Emphasis,
    Formula,
    Math,
    Matrix,
    Name,
    Number,
    Ref,
    Strong,
)

MISSING = Number("–")
PLACEHOLDER = re.compile(r"\{(?P<name>[A-Za-z_]\w*)(?::(?P<spec>[^{}]*))?\}")
_MARKUP = re.compile(
    r"\\(?P<escaped>.)|\$(?P<math>[^$]+)\$|`(?P<code>[^`]+)`|\*\*(?P<emphasis>.+?)\*\*"
    r"|\*(?P<strong>(?:\$[^$]+\$|`[^`]+`|[^*])+)\*|" + PLACEHOLDER.pattern,
    re.DOTALL,
)
_HAN = "[\u4e00-\u9fff“”（）]"  # with the marks that are as wide
_SPEC = re.compile(r"(\+?)(?:d|\.(\d+)([fgse%]))")
_SMALLEST, _LARGEST = -4, 6  # Powers of ten that are still written out in full.


def number(value: float | None, spec: str = "") -> Number:
    """Format a number, with a true minus sign, grouped thousands and a dash for None or NaN.

    (none)  a whole number as it is, any other to 4 significant digits: 5, 0.4, 0.1235
    d       a count: 1,000,000
    .3g     3 significant digits, zeros kept: 0.500, 3.10 × 10⁻⁵
    .3s     3 significant digits, zeros dropped: 0.5, 3.1 × 10⁻⁵
    .3f     3 decimals: 0.500
    .2e     always with a power of ten: 5.00 × 10⁻¹
    .1%     a percentage: 50.0%. One that is not 0 never shows as 0.0%, but as 0.0031%
    +.3f    any of these with a plus sign
    """
    if value is None or math.isnan(value):
        return MISSING
    if math.isinf(value):
        return Number("∞" if value > 0 else "−∞")
    if not spec:
        if isinstance(value, Integral) or (value == round(value) and abs(value) < 1e9):
            return number(value, "d")
        spec = ".4s"
    sign, places, kind = _parse(spec)
    if kind == "s":
        full = number(value, f"{sign}.{places}g")
        return Number(re.sub(r"\.0*$|(\.\d*?[1-9])0+$", r"\1", full.digits), full.exponent)
    if kind == "d":
        return _signed(f"{round(value):{sign},d}")
    if kind == "%":
        vanishes = value != 0 and round(100 * value, places) == 0
        share = number(100 * value, f"{sign}.2g" if vanishes else f"{sign}.{places}f")
        return Number(share.digits, share.exponent, "%")
    if kind == "f":
        huge = abs(value) >= 1e12
        return number(value, f"{sign}.3e") if huge else _signed(f"{value:{sign}z,.{places}f}")
    decimals = places - (kind == "g")
    mantissa, power = f"{value:{sign}z.{decimals}e}".split("e")
    if kind == "g" and _SMALLEST <= int(power) <= _LARGEST:
        return number(value, f"{sign}.{max(decimals - int(power), 0)}f")
    return _signed(mantissa, int(power) if value else None)


def column(values: Iterable[float | None], spec: str = "") -> list[Number]:
    """Format the numbers of a table's column alike.

    With a spec, each is formatted by `number`. Without one, all get enough decimals to show the
    largest with 4 digits, minus any final decimals that are zero in all of them. A value too small
    to show 2 digits that way is formatted on its own.
    """
    values = list(values)
    finite = [float(value) for value in values if value is not None and math.isfinite(value)]
    largest = max(map(abs, finite), default=0.0)
    if spec or not 10.0**_SMALLEST <= largest < 1e9:
        return [number(value, spec or (".4g" if value else "")) for value in values]
    most = max(3 - math.floor(math.log10(largest)), 0)
    small = 10.0 ** (1 - most)
    kept = [value for value in finite if abs(value) >= small]
    decimals = next(d for d in range(most + 1) if all(round(v, d) == round(v, most) for v in kept))
    return [
        number(value, ".2g")
        if value and abs(value) < small and value != round(value, decimals)
        else number(value, f".{decimals}f")
        for value in values
    ]


def matrix(values: Any, spec: str = "") -> Matrix:
    """A matrix from rows of numbers, formatted alike; a flat sequence gives a column vector."""
    rows = [list(row) if isinstance(row, Iterable) else [row] for row in values]
    entries = iter(column((value for row in rows for value in row), spec))
    return Matrix(tuple(tuple(next(entries) for _ in row) for row in rows))


def plain(content: Content) -> str:
    """Content as a string without styles. Math shows its source, so keep it out of labels."""
    match content:
        case str() | Number():
            return str(content)
        case Strong(inner) | Emphasis(inner):
            return plain(inner)
        case Code(text) | Ref(text):
            return text
        case Math(parts):
            return "".join(part.text if isinstance(part, Name) else plain(part) for part in parts)
        case Matrix(rows):
            return "[" + "; ".join(", ".join(map(str, row)) for row in rows) + "]"
    return "".join(map(plain, content))


@cache
def templates(language: str, topic: str) -> dict[str, str]:
    """The templates of one file, by dotted key. Every scalar is read as text, even `no`."""
    text = (REPORT / language / f"{topic}.yaml").read_text(encoding="utf-8")
    return dict(_flatten(yaml.load(text, yaml.CBaseLoader)))


class Phrases:
    """The templates of one topic in one language. `key in phrases` tells whether one exists."""

    def __init__(self, language: str, topic: str) -> None:
        self.language = language
        self.templates = templates(language, topic)

    def __contains__(self, key: str) -> bool:
        return key in self.templates

    def __call__(self, key: str, /, **values: Any) -> tuple[Content, ...]:
        """The template `key` as inline content."""
        return self.fill(self.templates[key], **values)

    def plain(self, key: str, /, **values: Any) -> str:
        """The template `key` as a string."""
        return plain(self(key, **values))

    def formula(self, key: str, /, **values: Any) -> Formula:
        """The template `key`, which is all math, on a line of its own."""
        return Formula(_math(self.templates[key].strip("$ "), values))

    def fill(self, template: str, /, **values: Any) -> tuple[Content, ...]:
        """Any template of ours as inline content. Never pass a user's text as the template."""
        content: list[Content] = []
        literal_parts: list[int] = []
        for piece in _pieces(_MARKUP, template):
            if isinstance(piece, str):
                literal_parts.append(len(content))
                content.append(piece)
            elif piece["escaped"]:
                content.append(piece["escaped"])
            elif piece["math"]:
                content.append(_math(piece["math"], values))
            elif piece["code"]:
                code = PLACEHOLDER.sub(lambda at: plain(self.fill(at[0], **values)), piece["code"])
                content.append(Code(code))
            elif piece["emphasis"]:
                content.append(Emphasis(self.fill(piece["emphasis"], **values)))
            elif piece["strong"]:
                content.append(Strong(self.fill(piece["strong"], **values)))
            else:
                content.append(self._inline(values[piece["name"]], piece["spec"] or ""))
        for at in literal_parts if self.language == "zh" else ():
            content[at] = _unpadded(content[:at][-1:], plain(content[at]), content[at + 1 : at + 2])
        return tuple(content)

    def join(self, items: Iterable[Content]) -> tuple[Content, ...]:
        """Items as a list in running text: "a, b and c", or "a、b 和 c". No "and" precedes "…"."""
        items = list(items)
        return self._series(
            items, "list.comma", "list.comma" if items[-1:] == ["…"] else "list.and"
        )

    def sentences(self, items: Iterable[Content]) -> tuple[Content, ...]:
        """Sentences as one text: English puts a blank between them, Chinese does not."""
        return self._series(filter(None, items), "sentence_gap", "sentence_gap")

    def _series(self, items: Iterable[Content], between: str, last: str) -> tuple[Content, ...]:
        words = templates(self.language, "layout")
        content = [piece for item in items for piece in (words[between], item)][1:]
        if len(content) > 1:
            content[-2] = words[last]
            if self.language == "zh":
                content[-2] = _unpadded(content[-3], words[last], content[-1])
        return tuple(content)

    def _inline(self, value: Any, spec: str) -> Content:
        if getattr(value, "ndim", 0) == 2:
            return matrix(value, spec)
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, list):
            return self.join(self._inline(item, spec) for item in value)
        if value is None or isinstance(value, int | float):
            return number(value, spec)
        return value


def _unpadded(before: Content, words: str, after: Content) -> str:
    """Removes the blank that a Chinese template has beside a value, if that is Chinese too."""
    if re.match(f"{_HAN} {_HAN}", plain(before)[-1:] + words):
        words = words[1:]
    return words[:-1] if re.search(f"{_HAN} {_HAN}$", words + plain(after)[:1]) else words


def _math(source: str, values: Mapping[str, Any]) -> Math:
    parts: list[str | Number | Matrix | Name] = []
    for piece in _pieces(PLACEHOLDER, source):
        if isinstance(piece, str):
            parts.append(piece)
            continue
        value, spec = values[piece["name"]], piece["spec"] or ""
        if isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], Math):
            value = value[0]  # A phrase that is all math.
        if isinstance(value, Math):
            parts.extend(value.parts)
        elif isinstance(value, str):
            parts.append(Name(value))
        elif isinstance(value, Number | Matrix | Name):
            parts.append(value)
        elif value is None or isinstance(value, Real):
            parts.append(number(value, spec))  # type: ignore[arg-type]
        else:
            parts.append(matrix(value, spec))
    return Math(tuple(parts))


def _pieces(pattern: re.Pattern[str], text: str) -> Iterator[str | re.Match[str]]:
    """The matches of a pattern and the text between them, in order."""
    end = 0
    for match in pattern.finditer(text):
        if match.start() > end:
            yield text[end : match.start()]
        yield match
        end = match.end()
    if end < len(text):
        yield text[end:]


def _flatten(tree: Any, prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in tree.items() if isinstance(tree, dict) else enumerate(tree):
        if isinstance(value, str):
            yield f"{prefix}{key}", value.rstrip("\n")
        else:
            yield from _flatten(value, f"{prefix}{key}.")


def _parse(spec: str) -> tuple[str, int, str]:
    match = _SPEC.fullmatch(spec)
    if not match:
        raise ValueError(f"Unknown number format {spec!r}: use d, .3g, .3s, .3f, .3e or .1%")
    return match[1], int(match[2] or 0), match[3] or "d"


def _signed(digits: str, exponent: int | None = None) -> Number:
    return Number(digits.replace("-", "−"), exponent)
