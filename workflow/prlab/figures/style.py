"""How series and text look. No two series differ by colour alone, so figures print in grey."""

from functools import cache
from typing import Any

import matplotlib
import uharfbuzz
from matplotlib.font_manager import fontManager

from prlab.paths import REPORT
from prlab.text import fonts

Style = dict[str, Any]  # the keywords of a matplotlib line

# From the colour-blind-safe palettes of Okabe and Ito, and of Tol.
CLASS_COLOURS = ("#0072b2", "#e07b00", "#009e73", "#cc79a7", "#332288", "#56b4e9", "#882255")
CLASSIFIER_COLOURS = ("#332288", "#cc3311", "#009e73", "#e69f00", "#aa4499", "#0072b2", "#1a1a1a")
MARKERS = "o^sDvP<X>*hp"
DASHES = ("-", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.3, 1, 1.3)), (0, (2.2, 2.2)), (0, (8, 2)))
INK, GREY = "#1a1a1a", "#666666"
DASHED, DOTTED = DASHES[1:3]
# Theory is a broad pale line, which still shows under a curve that follows it.
THEORY: Style = {"color": "#bdbdbd", "linewidth": 3, "zorder": 1.5}
THRESHOLD: Style = {"color": INK, "linewidth": 0.9, "linestyle": DASHED, "zorder": 4}
SWATCH: Style = {"linewidth": 6, "marker": "", "linestyle": "-"}  # an area's entry in a legend

MM = 25.4 / 72  # one point
FONT_SIZE, SMALL = 8, 7


@cache
def use_report_style() -> None:
    """Replace the user's matplotlib settings and the system's fonts with ours."""
    matplotlib.rc_file(REPORT / "figures.mplstyle")
    matplotlib.rcParams["font.family"] = list(fonts.FIGURE_FAMILIES)
    fontManager.ttflist = []
    for font in (fonts.SANS, fonts.FALLBACK):
        fontManager.addfont(font)


def series_style(number: int, colours: tuple[str, ...] = CLASSIFIER_COLOURS) -> Style:
    """The cycles differ in length, so that a colour and a marker recur only after 84 series."""
    cycles = {"color": colours, "marker": MARKERS, "linestyle": DASHES}
    return {name: cycle[number % len(cycle)] for name, cycle in cycles.items()}


def as_line(style: Style) -> Style:
    return style | {"marker": ""}


def as_dots(style: Style) -> Style:
    return style | {"linestyle": ""}


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """In millimetres. Adding up the glyphs is much quicker than asking matplotlib."""
    return sum(map(_advance, text)) * size * MM


def shortened(text: str, room: float, size: float = FONT_SIZE) -> str:
    """A user's text, cut to `room` millimetres. The middle is left out, because similar names
    mostly differ at their ends."""
    text = fonts.drawable(text)
    shown, kept = text, min(len(text), 200)
    while kept > 2 and text_width(shown, size) > room:
        kept -= 1
        shown = text[: (kept + 1) // 2] + "…" + text[-(kept // 2) :]
    return shown


@cache
def _advance(character: str) -> float:
    for font in _fonts():
        if glyph := font.get_nominal_glyph(ord(character)):
            return font.get_glyph_h_advance(glyph) / font.face.upem
    return 1


@cache
def _fonts() -> list[uharfbuzz.Font]:
    blobs = map(uharfbuzz.Blob.from_file_path, (fonts.SANS, fonts.FALLBACK))
    return [uharfbuzz.Font(uharfbuzz.Face(blob)) for blob in blobs]
