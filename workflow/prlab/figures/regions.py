"""Each classifier's decision regions, shaded, under the samples that it was trained on."""

from typing import Any

import numpy as np
from contourpy import contour_generator
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from prlab.figures import marks, planes
from prlab.figures.boundaries import outline, smoothed
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure, tiled
from prlab.figures.panel import Panel
from prlab.figures.style import DASHED, GREY, INK, Style
from prlab.numerics.arrays import Array

MAX_PANELS = 12
MAX_DOTS = 600  # in a panel
BAYES: Style = {"color": INK, "linewidth": 0.8, "linestyle": DASHED, "zorder": 4}
RING: Style = {
    "linestyle": "",
    "marker": "o",
    "markersize": 4.6,
    "markerfacecolor": "none",
    "markeredgewidth": 0.4,
    "color": INK,
}
DROPPED: Style = {
    "linestyle": "",
    "marker": "x",
    "markersize": 2,
    "markeredgewidth": 0.4,
    "color": "#8c8c8c",
    "zorder": 1.8,
}


def regions(point: PlottedPoint) -> ReportFigure | None:
    names = [name for name, rule in point.rules.items() if {"decisions", "own_plane"} & set(rule)]
    if not names:
        return None
    figure = _figure(min(len(names), MAX_PANELS), len(point.classes))
    figure.values["split"] = point.say(f"on.{next(iter(point.samples.splits))}")
    for cell, name in enumerate(names[:MAX_PANELS]):
        _classifier(figure, point, cell, name)
    if len(point.features) > 2:
        own = [name for name in names[:MAX_PANELS] if "own_plane" in point.rules[name]]
        if len(own) < len(figure.panels):
            figure.note("notes.section")
        if own:
            figure.note("notes.own_plane", own=list(map(point.names.in_sentence, own)))
    if len(names) > MAX_PANELS:
        figure.note("notes.first_classifiers", shown=MAX_PANELS)
    return figure


def _figure(count: int, classes: int) -> ReportFigure:
    is_crowded = classes > marks.FEW_CLASSES
    if count == 1:
        return ReportFigure("regions", height=95 if is_crowded else 56, half=not is_crowded)
    figure = tiled("regions", count, 2 if count == 4 or (is_crowded and count <= 6) else 3)
    figure.height = 56 if count == 2 else figure.height
    return figure


def _classifier(figure: ReportFigure, point: PlottedPoint, cell: int, name: str) -> None:
    found, bayes = point.rules[name], None
    if "own_plane" in found:
        found = found["own_plane"]
        plane, ticks = planes.of_classifier(point, name, found), found["ticks"]
    else:
        plane, ticks = planes.of_regions(point), point.regions["ticks"]
        bayes = point.regions["bayes"]
    panel = plane.panel(figure, point, cell, point.titled(point.names.classifier(name)))
    _shade(panel, ticks, found)
    _samples(figure, panel, point, name, next(iter(plane.places(point).values())))
    for c, mean, cov in found.get("components", []):
        x, y = marks.ellipse(mean, cov).T
        style = {"linewidth": 0.9, "zorder": 3}
        panel.line(x, y, style, color=marks.class_style(c)["color"], gid="component")
        figure.add_to_legend(point.say("legend.component"), style | {"color": GREY})
    if bayes:
        x, y = outline(ticks, bayes).T
        panel.line(x, y, BAYES, gid="bayes")
        figure.add_to_legend(point.say("legend.bayes_boundary"), BAYES)
    panel.axes.spines[:].set_visible(True)
    panel.limit(ticks[0][[0, -1]], ticks[1][[0, -1]])


def _shade(panel: Panel, ticks: list[Array], found: dict[str, Any]) -> None:
    for c in np.unique(found["decisions"]):
        field = smoothed(np.where(found["decisions"] == c, 1.0, -1.0), found)
        contours = contour_generator(ticks[0], ticks[1], field, fill_type="ChunkCombinedCode")
        (corners,), (codes,) = contours.filled(0, np.inf)  # type: ignore[misc]
        if corners is not None:
            tint = marks.class_style(c)["color"], 0.16
            style = {"facecolor": tint, "edgecolor": GREY, "linewidth": 0.4, "gid": f"region-{c}"}
            panel.axes.add_artist(PathPatch(Path(corners, codes), **style))


def _samples(
    figure: ReportFigure, panel: Panel, point: PlottedPoint, name: str, groups: list[Array]
) -> None:
    """Support vectors get a ring, and samples that the rule has dropped are grey crosses. If it
    keeps only a few, those get a square."""
    numbers, ends = point.vectors(name), np.cumsum([len(group) for group in groups])
    rows = np.arange(1, ends[-1] + 1)
    is_kept = np.isin(rows, numbers.get("kept_rows", rows))
    is_support = np.isin(rows, numbers.get("support_rows", []))
    places, by_class = np.concatenate(groups), np.split(np.arange(len(rows)), ends[:-1])
    kept = marks.thinned(figure, [own[is_kept[own]] for own in by_class], MAX_DOTS)
    marks.scatter(figure, panel, [places[own] for own in kept], point.classes)
    marks.name_classes(panel, groups, point.classes)

    shown = np.concatenate(kept)
    (dropped,) = marks.thinned(figure, [places[~is_kept]], MAX_DOTS)
    marked = {"support": (places[shown[is_support[shown]]], RING), "dropped": (dropped, DROPPED)}
    if is_kept.mean() < 0.5:
        marked["kept"] = places[shown], RING | {"marker": "s"}
    for role, (some, style) in marked.items():
        if len(some):
            panel.line(some[:, 0], some[:, 1], style, gid=role)
            figure.add_to_legend(point.say(f"legend.{role}"), style)
