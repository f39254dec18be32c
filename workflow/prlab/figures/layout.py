"""A figure at its size on paper: panels in columns, and one legend under them.

The margins come from the widths of the texts. Matplotlib's constrained layout needs its own ticks
and a trial drawing, which together make drawing two thirds slower.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from prlab.figures import tickers
from prlab.figures.panel import Panel
from prlab.figures.style import FONT_SIZE, MM, Style, shortened, text_width, use_report_style
from prlab.text.document import TEXT_WIDTH_MM

# In millimetres.
HALF_WIDTH = 78
GUTTER, LEGEND_ROW = 3.5, 4.1
HANDLE, SPACING = 2.6 * FONT_SIZE * MM, 1.1 * FONT_SIZE * MM  # as in figures.mplstyle
MAX_LEGEND_ENTRIES = 40
SHEET_WIDTH = 152


class ReportFigure(Figure):
    """`widths` are the columns' shares, and `height` is that of a panel, in millimetres.

    `caption`, `values` and `notes` make up its caption: a key of figures.yaml, the values for
    the templates, and the keys of further sentences.
    """

    def __init__(
        self, caption: str, widths: Sequence[float] = (1,), height: float = 52, half: bool = False
    ) -> None:
        use_report_style()
        super().__init__(dpi=72)
        self.caption, self.widths, self.height, self.half = caption, widths, height, half
        self.width = HALF_WIDTH if half else TEXT_WIDTH_MM - 1
        self.max_panel_width = math.inf  # panels that leave room to spare are centred
        self.values: dict[str, Any] = {}
        self.notes: list[str] = []
        self.panels: list[Panel] = []
        self.legend_entries: dict[tuple[str, str], Style] = {}
        self._cells: list[tuple[int, int, int | None]] = []

    def panel(self, cell: int | tuple[int, int, int] = 0, **settings: Any) -> Panel:
        """A cell is counted in reading order, or is (column, row, rows in that column)."""
        axes = Axes(self, (0, 0, 1, 1))
        for unused in (axes.xaxis, axes.yaxis, axes.patch):
            unused.set_visible(False)
        self.panels.append(Panel(self.add_axes(axes), **settings))
        columns = len(self.widths)
        self._cells.append(
            cell if isinstance(cell, tuple) else (cell % columns, cell // columns, None)
        )
        return self.panels[-1]

    def add_to_legend(self, label: str, style: Style) -> None:
        """A second entry with the same label and colour is ignored."""
        self.legend_entries.setdefault((label, str(style.get("color"))), style)

    def note(self, key: str, **values: Any) -> None:
        """A further sentence for the caption."""
        if key not in self.notes:
            self.notes.append(key)
        self.values |= values

    def finish(self) -> None:
        """Place the panels, label their axes and add the legend."""
        row_count = max(row for _, row, _ in self._cells) + 1
        cells = [(column, row, rows or row_count) for column, row, rows in self._cells]
        left, right = np.zeros((2, len(self.widths)))
        ends = {rows: np.zeros((rows, 2)) for _, _, rows in cells}  # below and above each row
        for panel, (column, row, rows) in zip(self.panels, cells, strict=True):
            beside, *others = panel.margins()
            left[column] = max(left[column], beside + 0.5)
            right[column] = max(right[column], panel.right_margin())
            ends[rows][row] = np.maximum(ends[rows][row], others)
        spare = left + right + GUTTER
        across = np.divide(self.widths, sum(self.widths)) * (self.width - spare.sum())
        across = across.clip(max=self.max_panel_width)
        rights = np.cumsum(left + across + right + GUTTER) - GUTTER
        rights += (self.width - GUTTER - rights[-1]) / 2 - right
        body = row_count * (self.height + 1) + ends[row_count].sum()
        total = body + self._add_legend()
        self.set_size_inches(self.width / 25.4, total / 25.4)

        for panel, (column, row, rows) in zip(self.panels, cells, strict=True):
            up = (body - ends[rows].sum()) / rows - 1
            below = ends[rows][row, 0]
            bottom = total - (row + 1) * (up + 1) + 1 - ends[rows][: row + 1].sum() + below
            box = np.array([rights[column] - across[column], bottom, across[column], up])
            panel.axes.set_position(tuple(box / np.tile([self.width, total], 2)))
            panel.add_labels((across[column], up), left[column] - 0.5, below)

    def _add_legend(self) -> float:
        """Add the legend in as few rows as will hold it, and return its height."""
        if not self.legend_entries:
            return 0
        entries = [
            (shortened(label, 58), style) for (label, _), style in self.legend_entries.items()
        ]
        if len(entries) > MAX_LEGEND_ENTRIES:  # keep the end, which names the classifiers
            entries[MAX_LEGEND_ENTRIES - 13 : -12] = [("…", {"linestyle": ""})]
        labels = [label for label, _ in entries]
        needs = np.array([text_width(label) + HANDLE + SPACING for label in labels])
        for rows in range(1, len(labels) + 1):
            columns = math.ceil(len(labels) / rows)
            if sum(map(max, np.array_split(needs, columns))) - SPACING < self.width - 2:
                break
        handles = [Line2D([], [], **style) for _, style in entries]
        legend = self.legend(handles, [" "] * len(labels), loc="lower center", ncols=columns)
        # Set afterwards, since some versions leave out a label that starts with an underscore.
        for text, label in zip(legend.get_texts(), labels, strict=True):
            text.set_text(label)
        legend.borderaxespad = 0.2
        return rows * LEGEND_ROW + 1.5


def tiled(caption: str, count: int, max_columns: int = 3, height: float = 52) -> ReportFigure:
    """A figure for `count` panels of one size."""
    rows = math.ceil(count / max_columns)
    columns = math.ceil(count / rows)
    return ReportFigure(caption, [1] * columns, min(height, 125 / columns, 150 / rows))


def for_panels(caption: str, count: int, height: float, max_columns: int = 2) -> ReportFigure:
    """As `tiled`, but a single panel takes half the width."""
    if count == 1:
        return ReportFigure(caption, height=max(height, 42), half=True)
    return tiled(caption, count, max_columns, height)


def sheet(caption: str, height: float) -> tuple[ReportFigure, Panel]:
    """A figure without axes. Its one panel counts millimetres from its upper left corner."""
    figure = ReportFigure(caption, height=height)
    figure.max_panel_width = SHEET_WIDTH
    panel = figure.panel(x_ticker=tickers.names([]), y_ticker=tickers.names([]))
    panel.axes.spines[:].set_visible(False)
    panel.limit((0, SHEET_WIDTH), (height, 0))
    return figure, panel
