"""A figure at its size on paper: panels in columns, and one legend under them."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from prlab.figures import style
from prlab.figures.panel import Panel
from prlab.figures.style import FONT_SIZE, MM, Look, fitted, width
from prlab.text.document import TEXT_WIDTH_MM

# In millimetres.
HALF_WIDTH = 78
GUTTER, LEGEND_ROW = 3.5, 4.1
HANDLE, SPACING = 2.6 * FONT_SIZE * MM, 1.1 * FONT_SIZE * MM  # as in figures.mplstyle
MAX_KEYS = 40


class Sheet:
    """`widths` are the columns' shares, and `height` is that of a panel, in millimetres.

    `caption`, `values` and `notes` say what the sheet shows, in the words of figures.yaml.
    """

    def __init__(
        self, caption: str, widths: Sequence[float] = (1,), height: float = 52, half: bool = False
    ) -> None:
        style.install()
        self.caption, self.widths, self.height, self.half = caption, widths, height, half
        self.width = HALF_WIDTH if half else TEXT_WIDTH_MM - 1
        self.widest = math.inf  # a panel; with room to spare, the panels stand in the middle
        self.values: dict[str, Any] = {}
        self.notes: list[str] = []
        self.figure = Figure(dpi=72)
        self.panels: list[Panel] = []
        self.keys: dict[tuple[str, str], Look] = {}
        self._cells: list[tuple[int, int, int | None]] = []

    def panel(self, cell: int | tuple[int, int, int] = 0, **settings: Any) -> Panel:
        """A cell is counted in reading order, or is (column, row, rows in that column)."""
        axes = Axes(self.figure, (0, 0, 1, 1))
        for unused in (axes.xaxis, axes.yaxis, axes.patch):
            unused.set_visible(False)
        self.panels.append(Panel(self.figure.add_axes(axes), **settings))
        columns = len(self.widths)
        self._cells.append(
            cell if isinstance(cell, tuple) else (cell % columns, cell // columns, None)
        )
        return self.panels[-1]

    def key(self, label: str, look: Look) -> None:
        """An entry of the legend, unless it is there already."""
        self.keys.setdefault((label, str(look.get("color"))), look)

    def note(self, key: str, **values: Any) -> None:
        """A further sentence for the caption."""
        self.notes += [key] * (key not in self.notes)
        self.values |= values

    def finish(self) -> Figure:
        """Give each panel the room that its texts leave."""
        most = max(row for _, row, _ in self._cells) + 1
        cells = [(column, row, rows or most) for column, row, rows in self._cells]
        left = np.zeros(len(self.widths))
        ends = {rows: np.zeros((rows, 2)) for _, _, rows in cells}  # below and above each row
        for panel, (column, row, rows) in zip(self.panels, cells, strict=True):
            beside, *others = panel.margins()
            left[column] = max(left[column], beside + 0.5)
            ends[rows][row] = np.maximum(ends[rows][row], others)
        across = np.divide(self.widths, sum(self.widths)) * (self.width - (left + GUTTER).sum())
        across = across.clip(max=self.widest)
        rights = np.cumsum(left + across + GUTTER) - GUTTER
        rights += (self.width - GUTTER - rights[-1]) / 2
        body = most * (self.height + 1) + ends[most].sum()
        total = body + self._legend()
        self.figure.set_size_inches(self.width / 25.4, total / 25.4)

        for panel, (column, row, rows) in zip(self.panels, cells, strict=True):
            up = (body - ends[rows].sum()) / rows - 1
            below = ends[rows][row, 0]
            bottom = total - (row + 1) * (up + 1) + 1 - ends[rows][: row + 1].sum() + below
            box = np.array([rights[column] - across[column], bottom, across[column], up])
            panel.axes.set_position(tuple(box / np.tile([self.width, total], 2)))
            panel.dress((across[column], up), left[column] - 0.5, below)
        return self.figure

    def _legend(self) -> float:
        """Add it in as few rows as will hold it, and return its height."""
        if not self.keys:
            return 0
        entries = [(fitted(label, 58), look) for (label, _), look in self.keys.items()]
        if len(entries) > MAX_KEYS:  # classes give way, since the classifiers come last
            entries[MAX_KEYS - 13 : -12] = [("…", {"linestyle": ""})]
        labels = [label for label, _ in entries]
        needs = np.array([width(label) + HANDLE + SPACING for label in labels])
        for rows in range(1, len(labels) + 1):
            columns = math.ceil(len(labels) / rows)
            if sum(map(max, np.array_split(needs, columns))) - SPACING < self.width - 2:
                break
        handles = [Line2D([], [], **look) for _, look in entries]
        legend = self.figure.legend(handles, [" "] * len(labels), loc="lower center", ncols=columns)
        # Set afterwards, since some versions leave out a label that starts with an underscore.
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        legend.borderaxespad = 0.2
        return rows * LEGEND_ROW + 1.5


def tiled(caption: str, count: int, most: int = 3, height: float = 52) -> Sheet:
    """A sheet for panels that are alike, in rows of at most `most`."""
    rows = math.ceil(count / most)
    columns = math.ceil(count / rows)
    return Sheet(caption, [1] * columns, min(height, 125 / columns, 150 / rows))
