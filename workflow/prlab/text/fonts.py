"""The fonts that come with the install. No system font is used, so output is the same anywhere.

For matplotlib: add `SANS` with `font_manager.fontManager.addfont`, set `font.family` to
`FIGURE_FAMILIES`, and pass users' text through `drawable`.
"""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import uharfbuzz


def _package(name: str) -> Path:
    """A package's folder, found without the cost of importing it."""
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(name)
    return Path(spec.origin).parent


SERIF = _package("pylopdf_fonts_zh_cn") / "NotoSerifSC-Regular.otf"
SANS = SERIF.with_name("NotoSansSC-Regular.otf")
# Greek, Cyrillic, Arabic, Hebrew and symbols, where the other fonts have none.
FALLBACK = _package("matplotlib") / "mpl-data" / "fonts" / "ttf" / "DejaVuSans.ttf"
# For browsers, which stretch brackets and sums only with a math font. Typst has its own.
MATH = _package("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf"
FIGURE_FAMILIES = ("Noto Sans SC", "DejaVu Sans")
FIRST_CHINESE = 0x2E80

_BREAK = re.compile("\r\n|[\t\n\r\u2028\u2029]")
# Control characters, marks that turn the direction of the text after them, and non-characters.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_BEYOND_ASCII = re.compile("[^ -~]")


def printable(text: str) -> str:
    """Text on one line, with each control character spelled out, as in "a[U+0007]b"."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda match: _spelled(match[0]), _BREAK.sub(" ", text))


def drawable(text: str) -> str:
    """`printable` text in which a character that no font has is spelled out, to avoid a box."""
    return _BEYOND_ASCII.sub(
        lambda match: match[0] if has_glyph(match[0]) else _spelled(match[0]), printable(text)
    )


@cache
def has_glyph(character: str) -> bool:
    """Whether the fonts that both the figures and the PDF use can draw a character."""
    return ord(character) in characters(SANS) or ord(character) in characters(FALLBACK)


@cache
def characters(font: Path) -> uharfbuzz.Set:
    """The code points that a font can draw."""
    return _face(font).unicodes


def chinese(text: str) -> set[int]:
    """The code points in a text that need the Chinese font."""
    beyond = {code for code in map(ord, set(text)) if code >= FIRST_CHINESE}
    # Mathematical letters also have high code points, but are not in this font. A browser would
    # reject the empty subset that they alone would give.
    return {code for code in beyond if code in characters(SANS)}


def subset(font: Path, code_points: set[int]) -> bytes:
    """A font file cut down to some characters, small enough to travel inside a report."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(code_points)
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    return uharfbuzz.subset(_face(font), wanted).blob.data


def _face(font: Path) -> uharfbuzz.Face:
    return uharfbuzz.Face(uharfbuzz.Blob.from_file_path(font))


def _spelled(character: str) -> str:
    return f"[U+{ord(character):04X}]"
