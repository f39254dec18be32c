"""Confusion matrices, shaded by each decision's share of its true class."""

import math

import numpy as np
from matplotlib import colormaps
from matplotlib.collections import PolyCollection

from prlab.figures import tickers
from prlab.figures.context import PlottedPoint, column, distinct
from prlab.figures.layout import ReportFigure
from prlab.figures.style import INK, SMALL, shortened, text_width
from prlab.results.rows import honest_split
from prlab.results.tables import MAX_DENSE_CLASSES
from prlab.text.phrases import number

SQUARE = np.array([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]])
MAX_CELLS = 3000  # a figure with more shows its first classifiers only


def confusion(point: PlottedPoint) -> ReportFigure | None:
    if len(point.classes) > MAX_DENSE_CLASSES:
        return None
    split = honest_split(distinct(point.rows("confusion"), "split"))
    rows = point.rows("confusion", split=split)
    everyone, classes = distinct(rows, "classifier"), distinct(rows, "class")
    n = len(classes)
    names = everyone[: max(1, min(12, MAX_CELLS // n**2))]
    row_count = math.ceil(len(names) / (5 if n == 2 else 4 if n == 3 else 3 if n <= 6 else 2))
    columns = math.ceil(len(names) / row_count)
    half = len(names) * n <= 4 or (len(names) == 1 and n <= 6)
    labels = [shortened(name, 16, SMALL) for name in classes]
    longest = max(text_width(label, SMALL) for label in labels)
    across = ((78 if half else 159) - longest - 5) / columns - 6
    figure = ReportFigure(
        "confusion", [1] * columns, min(across, 13 * n, 170 / row_count - 10, 120), half
    )
    figure.max_panel_width = 1.25 * figure.height
    across = min(across, figure.max_panel_width)
    figure.values["split"] = point.say(f"on.{split}")
    if len(names) < len(everyone):
        figure.note("notes.first_classifiers", shown=len(names))

    for cell, name in enumerate(names):
        counts = column((row for row in rows if row["classifier"] == name), "count").reshape(n, n)
        shares = counts / counts.sum(axis=1, keepdims=True).clip(1e-9)
        first, last = cell % columns == 0, cell + columns >= len(names)
        ticker = tickers.names(labels)
        panel = figure.panel(
            cell,
            title=point.names.classifier(name),
            x=point.say("axes.decision") if last else "",
            y=point.say("axes.truth") if first else "",
            x_ticker=ticker if last else tickers.unlabelled(ticker),
            y_ticker=ticker if first else tickers.unlabelled(ticker),
            vertical_labels=longest + 1 > across / n and longest > 2.5,
        )
        filled = np.argwhere(counts > 0)
        # The square root keeps a few mistakes visible beside a full diagonal.
        colours = colormaps["Blues"](0.04 + 0.81 * np.sqrt(shares[counts > 0]))
        squares = list(filled[:, None, ::-1] + SQUARE)
        cells = PolyCollection(squares, facecolors=colours, edgecolors="white", linewidths=0.5)
        panel.axes.add_collection(cells, autolim=False)
        panel.axes.spines[:].set_visible(True)
        panel.limit((-0.5, n - 0.5), (n - 0.5, -0.5))

        texts = {at: _count(count) for at, count in np.ndenumerate(counts) if count or n <= 6}
        size = min(8, 0.85 * across / n / max(text_width(text, 1) for text in texts.values()))
        size = min(size, 2.2 * figure.height / n)
        if size < 5:  # too small to read
            continue
        for (c, d), text in texts.items():
            ink = "white" if shares[c, d] > 0.45 else INK
            panel.axes.text(d, c, text, size=size, color=ink, ha="center", va="center_baseline")
    return figure


def _count(value: float) -> str:
    """Repeated cross-validation gives mean counts."""
    return str(number(value, "d" if value == round(value) or value >= 100 else ".1f"))
