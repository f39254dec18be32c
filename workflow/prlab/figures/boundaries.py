"""Where a rule's decision changes, and all classifiers' boundaries in one panel."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from contourpy import contour_generator

from prlab.figures import marks, planes
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure
from prlab.figures.style import THEORY, as_line
from prlab.numerics.arrays import Array


def boundaries(point: PlottedPoint) -> ReportFigure | None:
    mapped = {name: rule for name, rule in point.rules.items() if "decisions" in rule}
    if not mapped:
        return None
    ticks, bayes, classes = point.regions["ticks"], point.regions["bayes"], point.classes
    one_feature = len(ticks) == 1
    half = len(mapped) <= 3 and len(classes) <= marks.FEW_CLASSES
    caption = "boundaries.plain"
    if bayes:
        caption = "boundaries.bayes" if point.source.gaussians() else "boundaries.densities"
    figure = ReportFigure(caption, height=50 if half or one_feature else 95, half=half)
    plane = planes.of_regions(point)
    panel = plane.panel(figure, point, 0, point.title)
    split, groups = next(iter(plane.places(point).items()))
    figure.values["split"] = point.say(f"on.{split}")
    if one_feature:
        values = [group[:, 0] for group in groups]
        marks.histograms(figure, panel, values, classes, marks.bin_edges(values))
    else:
        marks.scatter(figure, panel, marks.thinned(figure, groups), classes, 0.55)
        marks.name_classes(panel, groups, classes)
    if len(point.features) > 2:
        figure.note("notes.section")

    rules = [
        (
            point.names.classifier(name),
            found,
            as_line(point.experiment.classifier_style(name)) | {"zorder": 3},
        )
        for name, found in mapped.items()
    ]
    if bayes:
        rules.append((point.say("legend.bayes_boundary"), bayes, THEORY))
    for name, found, style in rules:
        figure.add_to_legend(name, style)
        if one_feature:
            panel.vertical(crossings(ticks[0], found), style | {"gid": "boundary"})
        else:
            x, y = outline(ticks, found).T
            panel.line(x, y, style, gid="boundary")
    panel.limit(ticks[0][[0, -1]], (0, None) if one_feature else ticks[1][[0, -1]])
    return figure


def outline(ticks: list[Array], found: dict[str, Any]) -> Array:
    """A rule's boundary in the plane, as one line with gaps."""
    contours = (contour_generator(ticks[0], ticks[1], field) for field in _fields(found))
    return marks.joined(piece for each in contours for piece in each.lines(0))


def crossings(ticks: Array, found: dict[str, Any]) -> Array:
    """Where the decision changes along one feature."""
    before = np.flatnonzero(np.diff(found["decisions"]))
    share = 0.5
    if "g" in found:
        share = found["g"][before] / (found["g"][before] - found["g"][before + 1])
    return ticks[before] + share * (ticks[1] - ticks[0])


def smoothed(signs: Array, found: dict[str, Any]) -> Array:
    """A function on the grid with these signs, whose zero line does not show the grid's steps."""
    if "g" in found or "lead" in found:
        return signs * abs(found["g"] if "g" in found else found["lead"])
    field = np.pad(signs, 1, mode="edge")  # a light blur
    field = field[:-2] + 1.5 * field[1:-1] + field[2:]
    return field[:, :-2] + 1.5 * field[:, 1:-1] + field[:, 2:]


def _fields(found: dict[str, Any]) -> Iterator[Array]:
    """Functions on the grid whose zero lines make up the boundary, each stretch of it once."""
    if "g" in found:
        yield found["g"]
        return
    decisions = found["decisions"]
    for c in np.flatnonzero(np.bincount(decisions.ravel()))[:-1]:
        field = smoothed((decisions == c) * 1.0 - (decisions > c), found)
        yield np.ma.masked_where(decisions < c, field)
