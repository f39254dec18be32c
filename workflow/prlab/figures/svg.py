"""A figure as a small SVG file, the same in every run."""

import io
import re

from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

_SHAPE = re.compile(r' (?:d|x|y)="[^"]*"')
_SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")
_MARKERS = re.compile(r'<g( [^>]*)?>(<use [^>]*?( style="[^"]*")/>(?:<use [^>]*?\3/>)+)</g>')


def svg(figure: Figure) -> str:
    """Places are cut to a hundredth of a point, and a run of markers states its style once."""
    file = io.StringIO()
    FigureCanvasSVG(figure)
    figure.set_dpi(200)  # for heat maps
    nothing = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure.canvas.print_svg(file, metadata=nothing)  # type: ignore[attr-defined]
    text = file.getvalue()
    text = re.sub(r"\s*\n\s*", " ", text[text.index("<svg") :]).replace("> <", "><")
    text = _SHAPE.sub(lambda shape: _SPARE_DIGITS.sub("", shape[0]), text)
    return _MARKERS.sub(lambda g: f"<g{g[1] or ''}{g[3]}>{g[2].replace(g[3], '')}</g>", text) + "\n"
