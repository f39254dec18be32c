"""The samples in a plane with covariance ellipses, or along one feature as histograms."""

from collections.abc import Iterator

import numpy as np

from prlab.figures import marks
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure
from prlab.figures.marks import FEW_CLASSES
from prlab.figures.panel import Panel
from prlab.figures.planes import Plane
from prlab.figures.style import DASHED, GREY, THEORY
from prlab.numerics.arrays import Array

MAX_OUTLINED = 30  # classes; the ellipses of more would hide their samples


def samples(point: PlottedPoint, plane: Plane) -> ReportFigure:
    places, classes = plane.places(point), point.classes
    many, one_feature = len(classes) > FEW_CLASSES, len(plane.names) == 1
    caption = "samples.any_shape" if _is_generated_not_normal(point) else "samples.clouds"
    ellipses = [] if one_feature else list(_ellipses(point, plane, next(iter(places.values()))))
    figure = ReportFigure(
        "samples.histograms" if one_feature else caption if ellipses else "samples.plain",
        [1] * len(places),
        height=45 if one_feature else 90 if many and len(places) == 1 else 58,
        half=len(places) == 1 and not many,
    )
    everything = [group for groups in places.values() for group in groups]
    limits = marks.extent(everything + [outline for _, _, outline in ellipses], 0.04)
    for cell, (split, groups) in enumerate(places.items()):
        title = point.titled(point.say(f"splits.{split}") if len(places) > 1 else "")
        panel = plane.panel(figure, point, cell, title)
        if one_feature:
            _densities(figure, panel, point, groups, marks.bin_edges([g[:, 0] for g in everything]))
            continue
        marks.scatter(figure, panel, marks.thinned(figure, groups), classes, 0.6 if many else 0.8)
        for c, kind, outline in ellipses:
            style = {"linestyle": "-" if kind == "fitted" else DASHED, "linewidth": 0.9}
            colour = marks.class_style(c)["color"]
            panel.line(outline[:, 0], outline[:, 1], style, color=colour, gid=kind, zorder=3)
            figure.add_to_legend(point.say(f"legend.{kind}"), style | {"color": GREY})
        marks.name_classes(panel, groups, classes)
        panel.limit(*limits)
        spans = np.ptp(limits, axis=1)
        panel.equal = spans.max() < 2.5 * spans.min() and figure.height < 90
    if one_feature:
        top = max(panel.axes.dataLim.y1 for panel in figure.panels)
        for panel in figure.panels:
            panel.limit(y=(0, 1.05 * top))
    return figure


def _is_generated_not_normal(point: PlottedPoint) -> bool:
    return point.source.design is not None and point.source.gaussians() is None


def _ellipses(
    point: PlottedPoint, plane: Plane, groups: list[Array]
) -> Iterator[tuple[int, str, Array]]:
    """Each class's outline as fitted to these samples, and its true one where that is known."""
    for c, group in enumerate(groups):
        if len(group) > 2 and len(groups) <= MAX_OUTLINED:
            yield c, "fitted", marks.ellipse(group.mean(axis=0), np.cov(group.T))
    if (truth := point.source.gaussians()) and len(groups) <= FEW_CLASSES:
        centre, axes = plane.centre, plane.axes
        for c, (mean, cov) in enumerate(zip(*truth, strict=True)):
            yield c, "true", marks.ellipse((mean - centre) @ axes, axes.T @ cov @ axes)


def _densities(
    figure: ReportFigure, panel: Panel, point: PlottedPoint, groups: list[Array], edges: Array
) -> None:
    marks.histograms(figure, panel, [group[:, 0] for group in groups], point.classes, edges)
    x = np.linspace(edges[0], edges[-1], 300)
    for heights in _true_densities(point, x):
        style = THEORY | {"linewidth": 1.8}
        panel.line(x, heights, style, gid="true")
        figure.add_to_legend(point.say("legend.density"), style)


def _true_densities(point: PlottedPoint, x: Array) -> list[Array]:
    if truth := point.source.gaussians():
        return [marks.density(x, mean[0], cov[0][0]) for mean, cov in zip(*truth, strict=True)]
    log_densities = point.source.log_densities()
    return list(np.exp(log_densities(x[None, :, None]))[:, 0]) if log_densities else []
