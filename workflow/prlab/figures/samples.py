"""The samples in their plane, with covariance ellipses or with the classifiers' boundaries."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from contourpy import contour_generator

from prlab.figures import marks
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import MAX_LEGEND_ENTRIES, ReportFigure
from prlab.figures.panel import Panel
from prlab.figures.style import DASHED, GREY, THEORY, as_line, shortened
from prlab.numerics.arrays import Array

RADIUS = math.sqrt(-2 * math.log(0.05))  # the ellipse holds 95 % of a Gaussian class
FEW_CLASSES = 6  # more are named in the plot, and get no true ellipses


def samples(point: PlottedPoint) -> ReportFigure:
    places, classes = point.places, point.samples.classes
    many, one_feature = len(classes) > FEW_CLASSES, len(point.samples.features) == 1
    caption = "samples.any_shape" if _is_generated_not_normal(point) else "samples.clouds"
    figure = ReportFigure(
        "samples.histograms" if one_feature else caption,
        [1] * len(places),
        height=45 if one_feature else 90 if many and len(places) == 1 else 58,
        half=len(places) == 1 and not many,
    )
    everything = [group for groups in places.values() for group in groups]
    ellipses = [] if one_feature else list(_ellipses(point))
    limits = marks.extent(everything + [outline for _, _, outline in ellipses], 0.04)
    for cell, (split, groups) in enumerate(places.items()):
        parts = [point.say(f"splits.{split}") if len(places) > 1 else "", point.title]
        panel = _panel(figure, point, cell, ", ".join(filter(None, parts)))
        if one_feature:
            _densities(figure, panel, point, groups, marks.bin_edges([g[:, 0] for g in everything]))
            continue
        marks.scatter(figure, panel, marks.thinned(figure, groups), classes, 0.6 if many else 0.8)
        for c, kind, outline in ellipses:
            style = {"linestyle": "-" if kind == "fitted" else DASHED, "linewidth": 0.9}
            colour = marks.class_style(c)["color"]
            panel.line(outline[:, 0], outline[:, 1], style, color=colour, gid=kind, zorder=3)
            figure.add_to_legend(point.say(f"legend.{kind}"), style | {"color": GREY})
        _name_classes(panel, groups, classes)
        panel.limit(*limits)
        spans = np.ptp(limits, axis=1)
        panel.equal = spans.max() < 2.5 * spans.min() and figure.height < 90
    if one_feature:
        top = max(panel.axes.dataLim.y1 for panel in figure.panels)
        for panel in figure.panels:
            panel.limit(y=(0, 1.05 * top))
    return figure


def boundaries(point: PlottedPoint) -> ReportFigure:
    regions, classes = point.regions, point.samples.classes
    ticks, one_feature = regions["ticks"], len(regions["ticks"]) == 1
    half = len(regions["classifiers"]) <= 3 and len(classes) <= FEW_CLASSES
    caption = "boundaries.plain"
    if regions["bayes"]:
        caption = "boundaries.bayes" if point.source.gaussians() else "boundaries.densities"
    figure = ReportFigure(caption, height=50 if half or one_feature else 95, half=half)
    panel = _panel(figure, point, 0, point.title)
    split, groups = next(iter(point.places.items()))
    figure.values["split"] = point.say(f"on.{split}")
    if one_feature:
        values = [group[:, 0] for group in groups]
        marks.histograms(figure, panel, values, classes, marks.bin_edges(values))
    else:
        marks.scatter(figure, panel, marks.thinned(figure, groups), classes, 0.55)
        _name_classes(panel, groups, classes)
    if len(point.samples.features) > 2:
        figure.note("notes.section")

    rules = [
        (name, found, as_line(point.experiment.classifier_style(name)) | {"zorder": 3})
        for name, found in regions["classifiers"].items()
    ]
    if regions["bayes"]:
        rules.append((point.say("legend.bayes_boundary"), regions["bayes"], THEORY))
    for name, found, style in rules:
        figure.add_to_legend(name, style)
        if one_feature:
            panel.vertical(_crossings(ticks[0], found), style | {"gid": "boundary"})
            continue
        pieces = [np.empty((0, 2))]
        for field in _fields(found):
            for piece in contour_generator(ticks[0], ticks[1], field).lines(0):
                pieces += [np.asarray(piece), np.full((1, 2), np.nan)]
        outline = np.concatenate(pieces)
        panel.line(outline[:, 0], outline[:, 1], style, gid="boundary")
    panel.limit(ticks[0][[0, -1]], (0, None) if one_feature else ticks[1][[0, -1]])
    return figure


def _is_generated_not_normal(point: PlottedPoint) -> bool:
    return point.source.design is not None and point.source.gaussians() is None


def _panel(figure: ReportFigure, point: PlottedPoint, cell: int, title: str) -> Panel:
    names = [*point.samples.features, point.say("axes.density")]
    features = len(point.samples.features)
    if features > 2 and point.principal_plane:
        figure.note("notes.principal_plane", features=features)
        names = [point.say("axes.first_component"), point.say("axes.second_component")]
    elif features > 2:
        figure.note("notes.plane", features=features)
        has_second = len(point.samples.classes) > 2
        names = [point.say("axes.first"), point.say("axes.second" if has_second else "axes.across")]
    return figure.panel(cell, title=title, x=names[0], y=names[1])


def _ellipses(point: PlottedPoint) -> Iterator[tuple[int, str, Array]]:
    """Each class's outline as fitted to the first split, and its true one where that is known."""
    groups = next(iter(point.places.values()))
    for c, group in enumerate(groups):
        if len(group) > 2:
            yield c, "fitted", _ellipse(group.mean(axis=0), np.cov(group.T))
    if (truth := point.source.gaussians()) and len(groups) <= FEW_CLASSES:
        centre, axes = point.plane
        for c, (mean, cov) in enumerate(zip(*truth, strict=True)):
            yield c, "true", _ellipse((mean - centre) @ axes, axes.T @ cov @ axes)


def _ellipse(mean: Array, cov: Array) -> Array:
    variances, directions = np.linalg.eigh(cov)
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = RADIUS * np.c_[np.cos(angles), np.sin(angles)]
    return mean + circle * np.sqrt(variances.clip(0)) @ directions.T


def _name_classes(panel: Panel, groups: list[Array], classes: list[str]) -> None:
    """A legend alone cannot tell many classes apart."""
    if not FEW_CLASSES < len(classes) <= MAX_LEGEND_ENTRIES:
        return
    box = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 0.8}
    for group, name in zip(groups, classes, strict=True):
        if len(group):
            x, y = group.mean(axis=0)
            panel.axes.text(x, y, shortened(name, 14), ha="center", va="center", bbox=box, zorder=5)


def _densities(
    figure: ReportFigure, panel: Panel, point: PlottedPoint, groups: list[Array], edges: Array
) -> None:
    marks.histograms(figure, panel, [group[:, 0] for group in groups], point.samples.classes, edges)
    x = np.linspace(edges[0], edges[-1], 300)
    for mean, cov in zip(*point.source.gaussians() or (), strict=True):
        style = THEORY | {"linewidth": 1.8}
        panel.line(x, marks.density(x, mean[0], cov[0][0]), style, gid="true")
        figure.add_to_legend(point.say("legend.density"), style)


def _fields(found: dict[str, Any]) -> Iterator[Array]:
    """Functions on the grid whose zero lines make up the boundary, each stretch of it once."""
    if "g" in found:
        yield found["g"]
        return
    decisions = found["decisions"]
    for c in np.flatnonzero(np.bincount(decisions.ravel()))[:-1]:
        field = (decisions == c) * 1.0 - (decisions > c)
        if "lead" in found:
            field *= found["lead"]
        else:  # a light blur rounds off the grid's steps
            field = np.pad(field, 1, mode="edge")
            field = field[:-2] + 1.5 * field[1:-1] + field[2:]
            field = field[:, :-2] + 1.5 * field[:, 1:-1] + field[:, 2:]
        yield np.ma.masked_where(decisions < c, field)


def _crossings(ticks: Array, found: dict[str, Any]) -> Array:
    """Where the decision changes along one feature."""
    before = np.flatnonzero(np.diff(found["decisions"]))
    share = 0.5
    if "g" in found:
        share = found["g"][before] / (found["g"][before] - found["g"][before + 1])
    return ticks[before] + share * (ticks[1] - ticks[0])
