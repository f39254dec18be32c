"""What several figures draw: clouds of samples, ellipses, histograms and bars."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.patches import Polygon

from prlab.figures.layout import MAX_LEGEND_ENTRIES, ReportFigure
from prlab.figures.panel import Panel
from prlab.figures.style import CLASS_COLOURS, Style, as_dots, as_line, series_style, shortened
from prlab.numerics.arrays import Array

MAX_DOTS = 2000  # in a panel
FEW_CLASSES = 6  # more are named in the plot, and get no true ellipses
RADIUS = math.sqrt(-2 * math.log(0.05))  # the ellipse holds 95 % of a Gaussian class


def class_style(c: int) -> Style:
    return series_style(c, CLASS_COLOURS)


def thinned(figure: ReportFigure, groups: Sequence[Array], most: int = MAX_DOTS) -> list[Array]:
    """Evenly spaced samples of each class. The classes keep their shares, or at least 20."""
    share = most / max(sum(map(len, groups)), 1)
    if share >= 1:
        return list(groups)
    figure.note("notes.thinned", dots=most)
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
    elif figure.height < 45:
        size -= 0.5
    for c, (group, name) in enumerate(zip(groups, classes, strict=True)):
        style = as_dots(class_style(c))
        style |= {"markerfacecolor": "none"} if c % 2 else {"markeredgewidth": 0}
        edge = {"markeredgewidth": size / 5} if c % 2 else {}
        panel.line(group[:, 0], group[:, 1], style | edge, markersize=size, alpha=alpha, gid="dots")
        figure.add_to_legend(name, style)


def name_classes(panel: Panel, groups: Sequence[Array], classes: Sequence[str]) -> None:
    """A legend alone cannot tell many classes apart."""
    if not FEW_CLASSES < len(classes) <= MAX_LEGEND_ENTRIES:
        return
    box = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0.8}
    for group, name in zip(groups, classes, strict=True):
        if len(group):
            x, y = group.mean(axis=0)
            panel.axes.text(x, y, shortened(name, 14), ha="center", va="center", bbox=box, zorder=5)


def ellipse(mean: Array, cov: Array) -> Array:
    variances, directions = np.linalg.eigh(cov)
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = RADIUS * np.c_[np.cos(angles), np.sin(angles)]
    return mean + circle * np.sqrt(variances.clip(0)) @ directions.T


def joined(pieces: Iterable[Any]) -> Array:
    """Several lines in the plane as one, with gaps between them."""
    gap = np.full((1, 2), np.nan)
    return np.concatenate([np.empty((0, 2)), *(each for piece in pieces for each in (piece, gap))])


def extent(groups: Sequence[Array], margin: float = 0) -> Array:
    """The lowest and the highest value of each column, never the same."""
    low = np.min([group.T.min(axis=-1) for group in groups if len(group)], axis=0)
    high = np.max([group.T.max(axis=-1) for group in groups if len(group)], axis=0)
    spare = np.where(high > low, margin * (high - low), np.maximum(1, 1e-6 * abs(low)))
    return np.array([low - spare, high + spare]).T


def bin_edges(groups: Sequence[Array]) -> Array:
    """Where the values lie on a grid, as whole numbers do, every bin holds equally many of the
    grid's places. Otherwise full and empty bins would take turns, like the teeth of a comb."""
    count = min(max(math.ceil(3 * sum(map(len, groups)) ** (1 / 3)), 8), 80)
    low, high = extent(groups)
    if not (step := _grid_step(np.concatenate([group[:10_000] for group in groups]))):
        return np.linspace(low, high, count + 1)
    width = step * math.ceil((high - low) / step / count)
    return low - step / 2 + width * np.arange((high - low + step / 2) // width + 2)


def _grid_step(values: Array) -> float:
    """The spacing of a grid that holds nine in ten of the values, or 0."""
    places, counts = np.unique(values, return_counts=True)
    common = places[counts > 1]  # a few values may have been given more exactly than the rest
    if len(common) < 2:
        return 0
    step = np.quantile(np.diff(common), 0.4, method="lower")
    steps = (values - places[counts.argmax()]) / step
    return float(step) if np.mean(abs(steps - steps.round()) < 1e-3) >= 0.9 else 0


def counts_in(values: Array, edges: Array) -> Array:
    """A histogram on even bins that span the values, several times faster than numpy's."""
    bins = ((values - edges[0]) * ((len(edges) - 1) / (edges[-1] - edges[0]))).astype(np.intp)
    counts = np.bincount(bins, minlength=len(edges))
    counts[-2] += counts[-1]  # the last bin holds its upper edge
    return counts[:-1]


def steps(heights: Array, edges: Array) -> Array:
    """The corners of a histogram's outline."""
    return np.c_[np.repeat(edges, 2), np.r_[0, np.repeat(heights, 2), 0]]


def bars(panel: Panel, heights: Array, edges: Array, style: Style, sideways: bool = False) -> None:
    """A histogram as one tinted outline."""
    corners = steps(heights, edges)
    corners = corners[:, ::-1] if sideways else corners
    fill(panel, corners, style["color"], 0.2)
    panel.line(corners[:, 0], corners[:, 1], as_line(style), linewidth=0.7, gid="bars")


def columns(panel: Panel, places: Array, heights: Array, width: float, **style: Any) -> None:
    """A bar chart. The keywords are those of a matplotlib collection."""
    x = np.add.outer(places, np.array([-0.5, -0.5, 0.5, 0.5]) * width)
    corners = np.stack([x, np.outer(heights, [0, 1, 1, 0])], axis=-1)
    panel.axes.add_collection(PolyCollection(list(corners), linewidths=0)).set(**style)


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
