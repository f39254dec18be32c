"""One pair of axes with its titles and ticks.

The ticks are plain lines and texts, because matplotlib's own make drawing about a fifth slower.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.text import Text

from prlab.figures import tickers
from prlab.figures.style import FONT_SIZE, SMALL, Style, shortened, text_width
from prlab.figures.tickers import Ticker, Ticks
from prlab.numerics.arrays import Array

# In millimetres.
TICK, GAP, LINE = 0.9, 0.7, 3.6
MAX_LABEL_LENGTH = 24


@dataclass
class Panel:
    axes: Axes
    title: str = ""
    x: str = ""
    y: str = ""
    x_ticker: Ticker = tickers.linear
    y_ticker: Ticker = tickers.linear
    grid: str = ""  # "x", "y" or "xy"
    equal: bool = False  # a unit is as long on both axes
    vertical_labels: bool = False  # the x axis's tick labels are turned by 90°
    complement: str = ""  # the title of an axis on the right, which reads 100% − y
    texts: list[Text] = field(default_factory=list)

    def line(self, x: Any, y: Any, style: Style, **more: Any) -> Line2D:
        return self.axes.add_line(Line2D(x, y, **style | more))

    def vertical(self, places: Any, style: Style) -> Line2D:
        """Lines over the whole height."""
        x, y = np.repeat(places, 3), np.tile([0, 1, np.nan], np.size(places))
        return self.line(x, y, style, transform=self.axes.get_xaxis_transform())

    def limit(self, x: Any = None, y: Any = None) -> None:
        """Fix the limits. One that is None follows what has been drawn."""
        self.axes.autoscale_view()
        for limits, setter in ((x, self.axes.set_xlim), (y, self.axes.set_ylim)):
            if limits is not None:
                setter(*limits)

    def margins(self) -> tuple[float, float, float]:
        """The room that the texts need on the left, below and above."""
        left = max(map(_label_width, self._ticks(1).labels), default=0)
        below = max(map(_label_width, self._ticks(0).labels), default=0)
        if below and not self.vertical_labels:
            below = LINE - GAP
        if self.y:
            left += LINE + GAP
        if self.x:
            below += LINE + GAP
        return TICK + GAP + left, TICK + GAP + below, LINE + 1.6 if self.title else 1.5

    def right_margin(self) -> float:
        if not self.complement:
            return 0
        return TICK + GAP + max(map(_label_width, self._complements()), default=0) + LINE

    def add_labels(self, size: tuple[float, float], left: float, below: float) -> None:
        """Add the texts and the ticks to axes of this size, with these margins."""
        if self.equal:
            self._equalise(size)
        across, up = size
        x_ticks, y_ticks = self._draw_ticks(0, size), self._draw_ticks(1, size)
        x_title, y_title = x_ticks.title.format(self.x), y_ticks.title.format(self.y)
        self._write(size, 0, up + 2, shortened(self.title, across), ha="left")
        if self.x:
            self._write(size, across / 2, 1 - below, shortened(x_title, across + 4), ha="center")
        if self.y:
            self._write(
                size, 2.8 - left, up / 2, shortened(y_title, up + 6), ha="center", rotation=90
            )
        if self.complement:
            self.axes.spines["right"].set_visible(True)
            title = shortened(self.complement, up + 6)
            self._write(size, across + self.right_margin(), up / 2, title, ha="center", rotation=90)

    def _complements(self) -> list[str]:
        """With as many decimals as any of them needs."""
        shares = [100 * (1 - place) for place in self._ticks(1).places]
        exact = (n for n in range(9) if np.allclose(np.round(shares, n), shares, 0, 1e-9))
        decimals = next(exact, 9)
        return [f"{share:.{decimals}f}%" for share in shares]

    @cached_property
    def limits(self) -> Array:
        """The final limits of x and y. They are cached, so ask only after drawing the data."""
        self.axes.autoscale_view()
        return np.array([self.axes.get_xlim(), self.axes.get_ylim()])

    def _ticks(self, axis: int) -> Ticks:
        return (self.x_ticker, self.y_ticker)[axis](*sorted(self.limits[axis].tolist()))

    def _equalise(self, size: tuple[float, float]) -> None:
        unit = (np.ptp(self.limits, axis=1) / size).max()
        self.limits[:] = self.limits.mean(axis=1)[:, None] + np.outer(size, [-0.5, 0.5]) * unit
        self.limit(*self.limits)

    def _draw_ticks(self, axis: int, size: tuple[float, float]) -> Ticks:
        """Draw as many of an axis's ticks as have room for their labels."""
        ticks, length = self._ticks(axis), size[axis]
        values = np.r_[self.limits[axis], ticks.places]
        if (self.axes.get_xscale(), self.axes.get_yscale())[axis] == "log":
            values = np.log(values)
        places = (values[2:] - values[0]) / (values[1] - values[0]) * length
        labels = [shortened(label, MAX_LABEL_LENGTH, SMALL) for label in ticks.labels]
        side_by_side = axis == 0 and not self.vertical_labels
        room = np.array(
            [1.15 * text_width(label, SMALL) + 0.3 if side_by_side else 2.5 for label in labels]
        )
        kept = _labels_that_fit(places, room)
        places, labels = places[kept], [labels[i] for i in kept]

        for place, label in zip(places, labels, strict=True):
            if side_by_side:
                self._write(size, place, -TICK - GAP - 2, label, SMALL, ha="center")
            elif axis == 0:
                self._write(size, place + 0.9, -TICK - GAP, label, SMALL, ha="right", rotation=90)
            else:
                self._write(size, -TICK - GAP, place - 0.9, label, SMALL, ha="right")
        strokes = [(0, -TICK / size[1 - axis], "axes.edgecolor", "axes.linewidth")]
        if axis == 1 and self.complement:
            strokes.append((1, 1 + TICK / size[0], "axes.edgecolor", "axes.linewidth"))
            for place, label in zip(places, np.take(self._complements(), kept), strict=True):
                self._write(size, size[0] + TICK + GAP, place - 0.9, label, SMALL, ha="left")
        if "xy"[axis] in self.grid:
            strokes.append((0, 1, "grid.color", "grid.linewidth"))
        for start, end, colour, thickness in strokes:
            along, across = (
                np.repeat(places / length, 3),
                np.tile([start, end, np.nan], len(places)),
            )
            x, y = (along, across) if axis == 0 else (across, along)
            style = {"color": rcParams[colour], "linewidth": rcParams[thickness], "zorder": 0}  # type: ignore[index]
            line = Line2D(x, y, transform=self.axes.transAxes, **style)
            self.axes.add_artist(line).set_clip_on(False)
        return ticks

    def _write(
        self, size: Any, x: float, y: float, text: str, points: float = FONT_SIZE, **style: Any
    ) -> None:
        """Text with its baseline at a place in millimetres from the axes' corner."""
        if text:
            style |= {"size": points, "rotation_mode": "anchor", "transform": self.axes.transAxes}
            self.texts.append(Text(x / size[0], y / size[1], text, **style))
            self.axes.add_artist(self.texts[-1]).set_clip_on(False)


def _label_width(label: str) -> float:
    return min(text_width(label, SMALL), MAX_LABEL_LENGTH)


def _labels_that_fit(places: Array, room: Array) -> list[int]:
    """The indices of labels that do not touch. Evenly spaced labels are thinned evenly."""
    gaps = np.diff(places)
    if len(gaps) and np.allclose(gaps, gaps[0]):
        room = np.full_like(room, np.convolve(room, [0.5, 0.5], "valid").max())
    kept: list[int] = []
    for i, place in enumerate(places):
        if not kept or abs(place - places[kept[-1]]) >= (room[i] + room[kept[-1]]) / 2:
            kept.append(i)
    return kept
