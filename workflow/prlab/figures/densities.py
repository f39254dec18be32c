"""One class alone: each estimate of its density, over the truth or over a histogram."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from contourpy import contour_generator

from prlab.figures import marks, tickers
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure
from prlab.figures.panel import Panel
from prlab.figures.style import DASHED, GREY, INK, SWATCH, Style
from prlab.numerics.arrays import Array

MAX_COLUMNS, MAX_ROWS = 5, 6
HEADROOM = 1.8  # times the true peak, where spikes are cut off
MAX_RUG = 64  # samples that are marked on the axis
MAX_DOTS = 300
SHARES = (0.25, 0.5, 0.75, 0.95)  # that the contours of the true density enclose
ESTIMATE: Style = {"color": marks.class_style(0)["color"], "linewidth": 0.7}
# The truth lies on top, where a ragged estimate cannot hide it.
TRUTH: Style = {"color": INK, "linewidth": 0.8, "linestyle": DASHED, "zorder": 3}
RUG: Style = {"color": GREY, "linestyle": "", "marker": "|", "markeredgewidth": 0.4}


class Estimate(NamedTuple):
    point: PlottedPoint
    name: str

    @property
    def heights(self) -> Array | None:
        """None if the fit failed, or the method has no density."""
        found = self.point.rules.get(self.name, {}).get("densities")
        return None if found is None else found[0]

    @property
    def truth(self) -> Array | None:
        bayes = self.point.regions["bayes"]
        return bayes["densities"][0] if bayes else None

    @property
    def samples(self) -> Array:
        """Empty for a point of a study that keeps none."""
        if not self.point.samples_file:
            return np.empty((0, len(self.point.features)))
        return next(iter(self.point.samples.splits.values()))[0][0]


def densities(points: list[PlottedPoint]) -> Iterator[ReportFigure]:
    """A row for each point and a column for each classifier, in as many figures as that takes."""
    for width in (1, 2):
        alike = [point for point in points if len(point.regions.get("ticks", ())) == width]
        names = [n for p in alike for n, rule in p.rules.items() if "densities" in rule]
        names = list(dict.fromkeys(names))
        estimates = [Estimate(point, name) for point in alike for name in names]
        if not estimates:
            continue
        is_table = len(alike) > 1 and 1 < len(names) <= MAX_COLUMNS
        columns = len(names) if is_table else _columns(estimates)
        for start in range(0, len(estimates), MAX_ROWS * columns):
            yield _figure(estimates[start : start + MAX_ROWS * columns], columns, is_table)


def _columns(estimates: list[Estimate]) -> int:
    """In a sweep of several keys, the last one runs across."""
    grid = estimates[0].point.experiment.info.grids[0]
    if len(grid.axes) > 1 and 1 < (last := len(grid[grid.axes[-1][0]])) <= MAX_COLUMNS:
        return last
    return math.ceil(len(estimates) / math.ceil(len(estimates) / 3))


def _figure(estimates: list[Estimate], columns: int, is_table: bool) -> ReportFigure:
    """A table of curves names its columns at the top, and its rows in place of the y axis."""
    first, rows = estimates[0], math.ceil(len(estimates) / columns)
    is_line = len(first.point.features) == 1
    is_table = is_table and is_line
    caption = f"densities.{'curves' if is_line else 'contours'}"
    caption += ".unknown" if first.truth is None else ".known"
    height = min(45 if is_line else 56, 130 / columns, 150 / rows)
    figure = ReportFigure(caption, [1] * columns, height, half=len(estimates) == 1)
    figure.values["shares"] = [f"{share:.0%}" for share in SHARES]
    for cell, estimate in enumerate(estimates):
        point, name = estimate
        x, y, *_ = *point.features, point.say("axes.density")
        label = point.names.classifier(name)
        panel = figure.panel(
            cell,
            title=("" if cell >= columns else label) if is_table else point.titled(label),
            x=x if cell + columns >= len(estimates) else "",
            y="" if cell % columns else point.title if is_table else y,
            x_ticker=tickers.linear if columns < 3 else tickers.few,
            y_ticker=tickers.linear if columns < 3 else tickers.few,
        )
        (_curves if is_line else _contours)(figure, panel, estimate)
        if estimate.heights is None:
            figure.note("notes.no_estimate")
    _share_limits(figure, estimates, is_line)
    if first.point.settings.replicates > 1:
        figure.note("notes.first_replicate")
    return figure


def _curves(figure: ReportFigure, panel: Panel, estimate: Estimate) -> None:
    (x,), say, values = estimate.point.regions["ticks"], estimate.point.say, estimate.samples[:, 0]
    if (truth := estimate.truth) is not None:
        panel.line(x, truth, TRUTH, gid="true")
        figure.add_to_legend(say("legend.density"), TRUTH)
        peak = np.quantile(truth, 0.995) or truth.max()  # a true density may have a pole
    elif len(values):
        edges = marks.bin_edges([values])
        heights = marks.counts_in(values, edges) / (len(values) * (edges[1] - edges[0]))
        marks.fill(panel, marks.steps(heights, edges), GREY, 0.25)
        figure.add_to_legend(say("legend.histogram"), SWATCH | {"color": GREY, "alpha": 0.25})
        peak = heights.max()
    else:
        peak = 1 / np.ptp(x)
    top = peak
    if (fitted := estimate.heights) is not None:
        panel.line(x, fitted.clip(max=100 * peak), ESTIMATE, gid="estimate")
        figure.add_to_legend(say("legend.estimate"), ESTIMATE)
        top = np.clip(fitted.max(), peak, HEADROOM * peak)
        if top < fitted.max():
            figure.note("notes.spikes")
    if 0 < len(values) <= MAX_RUG:
        panel.line(values, 0 * values, RUG, markersize=6, gid="rug")
        figure.add_to_legend(say("legend.samples"), RUG)
    panel.limit(x[[0, -1]], (0, 1.05 * top or 1))


def _contours(figure: ReportFigure, panel: Panel, estimate: Estimate) -> None:
    """The truth and the estimate have the same levels, so a good estimate lies on the truth."""
    (x, y), say = estimate.point.regions["ticks"], estimate.point.say
    (dots,) = marks.thinned(figure, [estimate.samples], MAX_DOTS)
    style = {"color": GREY, "linestyle": "", "marker": "o", "markeredgewidth": 0, "markersize": 1.4}
    panel.line(dots[:, 0], dots[:, 1], style, alpha=0.6, gid="dots")
    layers = [("true", "density", estimate.truth, TRUTH)]
    layers.append(("estimate", "estimate", estimate.heights, ESTIMATE))
    levels = None
    for role, label, heights, line in layers:
        if heights is not None:
            levels = _levels(heights) if levels is None else levels
            contours = contour_generator(x, y, heights)
            across, up = marks.joined(p for level in levels for p in contours.lines(level)).T
            panel.line(across, up, line, gid=role)
            figure.add_to_legend(say(f"legend.{label}"), line)
    panel.limit(x[[0, -1]], y[[0, -1]])


def _levels(heights: Array) -> Array:
    """The heights above which the density holds the `SHARES` of its mass on the grid. A pole,
    which k-NN has at repeated samples, does not count."""
    falling = np.sort(heights[heights < 1e300])[::-1]
    mass = falling.cumsum()
    return falling[mass.searchsorted(np.multiply(SHARES, mass[-1]))]


def _share_limits(figure: ReportFigure, estimates: list[Estimate], is_line: bool) -> None:
    """Panels of like range get the same axes. Only the outer ones then have labels."""
    columns, count = len(figure.widths), len(estimates)
    limits = np.array([[each.axes.get_xlim(), each.axes.get_ylim()] for each in figure.panels])
    for axis, (low, high) in enumerate(limits.transpose(1, 2, 0)):
        inner, outer = (low.max(), high.min()), (low.min(), high.max())
        if inner[1] - inner[0] < 0.3 * (outer[1] - outer[0]):
            continue
        for cell, panel in enumerate(figure.panels):
            if axis == 0:
                panel.limit(x=np.mean([inner, outer], axis=0))
                if cell + columns < count:
                    panel.x_ticker = tickers.unlabelled(panel.x_ticker)
            else:
                panel.limit(y=outer if is_line else np.mean([inner, outer], axis=0))
                if cell % columns:
                    panel.y_ticker = tickers.unlabelled(panel.y_ticker)
