"""What several figures draw: clouds of samples, and histograms."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.patches import Polygon

from prlab.figures.layout import ReportFigure
from prlab.figures.panel import Panel
from prlab.figures.style import CLASS_COLOURS, Style, as_dots, as_line, series_style
from prlab.numerics.arrays import Array

MAX_DOTS = 2000  # in a panel


def class_style(c: int) -> Style:
    return series_style(c, CLASS_COLOURS)


def thinned(figure: ReportFigure, groups: Sequence[Array]) -> list[Array]:
    """Evenly spaced samples of each class. The classes keep their shares, or at least 20."""
    share = MAX_DOTS / max(sum(map(len, groups)), 1)
    if share >= 1:
        return list(groups)
    figure.note("notes.thinned", dots=MAX_DOTS)
    counts = [min(len(group), max(round(share * len(group)), 20)) for group in groups]
    return [g[np.arange(n) * len(g) // max(n, 1)] for g, n in zip(groups, counts, strict=True)]


def scatter(
    figure: ReportFigure,
    panel: Panel,
    groups: Sequence[Array],
    classes: Sequence[str],
    alpha: float = 0.85,
) -> None:
    """Every other class has open markers, which tells two classes apart best in grey."""
    size = float(np.interp(sum(map(len, groups)), [100, 1000], [3.2, 2.1]))
    if figure.height > 80:
        size += 0.7
    for c, (group, name) in enumerate(zip(groups, classes, strict=True)):
        style = as_dots(class_style(c))
        style |= {"markerfacecolor": "none"} if c % 2 else {"markeredgewidth": 0}
        edge = {"markeredgewidth": size / 5} if c % 2 else {}
        panel.line(group[:, 0], group[:, 1], style | edge, markersize=size, alpha=alpha, gid="dots")
        figure.add_to_legend(name, style)


def extent(groups: Sequence[Array], margin: float = 0) -> Array:
    """The lowest and the highest value of each column, never the same."""
    low = np.min([group.T.min(axis=-1) for group in groups if len(group)], axis=0)
    high = np.max([group.T.max(axis=-1) for group in groups if len(group)], axis=0)
    spare = np.where(high > low, margin * (high - low), np.maximum(1, 1e-6 * abs(low)))
    return np.array([low - spare, high + spare]).T


def bin_edges(groups: Sequence[Array]) -> Array:
    count = math.ceil(3 * sum(map(len, groups)) ** (1 / 3))
    low, high = extent(groups)
    return np.linspace(low, high, min(max(count, 8), 80) + 1)


def counts_in(values: Array, edges: Array) -> Array:
    """A histogram on even bins that span the values, several times faster than numpy's."""
    bins = ((values - edges[0]) * ((len(edges) - 1) / (edges[-1] - edges[0]))).astype(np.intp)
    counts = np.bincount(bins, minlength=len(edges))
    counts[-2] += counts[-1]  # the last bin holds its upper edge
    return counts[:-1]


def bars(panel: Panel, heights: Array, edges: Array, style: Style, sideways: bool = False) -> None:
    """A histogram as one tinted outline."""
    corners = np.c_[np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0]]
    corners = corners[:, ::-1] if sideways else corners
    fill(panel, corners, style["color"], 0.2)
    panel.line(corners[:, 0], corners[:, 1], as_line(style), linewidth=0.7, gid="bars")


def fill(panel: Panel, corners: Array, colour: str, alpha: float) -> None:
    """A filled outline, which does not affect the axes' limits."""
    panel.axes.add_artist(Polygon(corners, facecolor=colour, alpha=alpha, linewidth=0))


def histograms(
    figure: ReportFigure,
    panel: Panel,
    groups: Sequence[Array],
    classes: Sequence[str],
    edges: Array,
) -> None:
    """Each class's density."""
    for c, (values, name) in enumerate(zip(groups, classes, strict=True)):
        if len(values):
            heights = counts_in(values, edges) / (len(values) * (edges[1] - edges[0]))
            bars(panel, heights, edges, class_style(c))
        figure.add_to_legend(name, as_line(class_style(c)))


def density(x: Array, mean: float, variance: float) -> Array:
    return np.exp(-((x - mean) ** 2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)
