"""Two classes projected on Fisher's direction."""

import math

import numpy as np

from prlab.figures import marks
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure
from prlab.figures.style import GREY, INK, THRESHOLD
from prlab.numerics.arrays import Array

MAX_RAYS = 50  # of a class
MAX_STRETCH = 20  # if one feature's range is this many times the other's, the plot is too flat


def projection(point: PlottedPoint, classifier: str) -> ReportFigure | None:
    """The line is drawn beside the samples, since any line along w gives the same projection."""
    direction, midpoint = _rule(point, classifier)
    groups = [group[0] for group in point.samples.splits["train"]]
    spans = np.ptp(marks.extent(groups), axis=1)
    if not direction.any() or spans.max() > MAX_STRETCH * spans.min():
        return None
    figure = ReportFigure("projection", height=64, half=True)
    figure.values["rays"] = MAX_RAYS
    x, y = point.samples.features
    panel = figure.panel(title=point.title, x=x, y=y, equal=True)
    groups = marks.thinned(figure, groups)
    marks.scatter(figure, panel, groups, point.samples.classes)

    normal = np.array([-direction[1], direction[0]])
    normal *= -1 if normal[1] > 0 else 1  # downwards
    frame = np.c_[direction, normal]
    along, aside = marks.extent([(group - midpoint) @ frame for group in groups], 0.06)
    origin = midpoint + (aside[1] + 0.08 * np.ptp(along)) * normal
    for c, group in enumerate(groups):
        feet = origin + np.outer((group - midpoint) @ direction, direction)
        colour = marks.class_style(c)["color"]
        some = np.s_[:: math.ceil(len(group) / MAX_RAYS)]
        rays = np.stack([group, feet, np.full_like(feet, np.nan)], axis=1)[some].reshape(-1, 2)
        faint = {"color": colour, "linewidth": 0.25, "alpha": 0.45, "zorder": 1, "gid": "rays"}
        panel.line(rays[:, 0], rays[:, 1], faint)
        # A class's ticks stand on its own side of the line, so that overlaps show, in grey too.
        tips = feet + (0.035 if c else -0.035) * np.ptp(along) * normal
        ticks = np.stack([feet, tips, np.full_like(feet, np.nan)], axis=1).reshape(-1, 2)
        thin = 0.45 if len(group) <= 2 * MAX_RAYS else 0.15  # many thick ticks merge into a bar
        panel.line(ticks[:, 0], ticks[:, 1], {"color": colour, "linewidth": thin, "gid": "feet"})

    cut = np.array([origin, midpoint + aside[0] * normal])
    diamond = {
        "marker": "D",
        "linestyle": "",
        "color": INK,
        "markerfacecolor": "white",
        "zorder": 5,
    }
    for key, places, style in [
        ("line", origin + np.outer(along, direction), {"color": INK, "linewidth": 0.8}),
        ("boundary", cut, THRESHOLD | {"color": GREY}),
        ("threshold_point", origin[None], diamond | {"markeredgewidth": 1}),
    ]:
        panel.line(places[:, 0], places[:, 1], style, gid=key)
        figure.add_to_legend(point.say(f"legend.{key}"), style)
    return figure


def projected(point: PlottedPoint, classifier: str) -> ReportFigure | None:
    direction, midpoint = _rule(point, classifier)
    if not direction.any():
        return None
    figure = ReportFigure("projected", height=45, half=True)
    say = point.say
    panel = figure.panel(title=point.title, x=say("axes.projection"), y=say("axes.density"))
    values = [(group[0] - midpoint) @ direction for group in point.samples.splits["train"]]
    edges = marks.bin_edges(values)
    # With the threshold on an edge, each bar is wholly right or wholly wrong.
    step = edges[1] - edges[0]
    edges = step * np.arange(np.floor(edges[0] / step), np.floor(edges[-1] / step) + 2)
    marks.histograms(figure, panel, values, point.samples.classes, edges)
    panel.vertical(0, THRESHOLD | {"gid": "threshold"})
    figure.add_to_legend(say("legend.threshold"), THRESHOLD)
    panel.limit(y=(0, None))
    return figure


def _rule(point: PlottedPoint, classifier: str) -> tuple[Array, Array]:
    """The unit vector along w, which is 0 where the means coincide, and their midpoint."""
    weights = point.rule_values(classifier, "weights")
    return weights / (np.linalg.norm(weights) or 1), point.rule_values(classifier, "midpoint")
