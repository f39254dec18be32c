"""The course of training: a criterion and the mistakes, a loss, or each class's likelihood."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from prlab.figures import marks, tickers
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure, for_panels
from prlab.figures.style import Style
from prlab.numerics.arrays import Array

MAX_PANELS = 12
MAX_MARKED = 30  # points of a curve


class Course(NamedTuple):
    """One panel. `kind` and `unit` are the keys of its axes' titles."""

    classifier: str
    kind: str
    unit: str
    curves: list[Array]  # one, or one for each class
    steps: Array | None = None  # by default they count from 1


def training(point: PlottedPoint) -> ReportFigure | None:
    courses = [course for name in point.rules for course in _courses(point, name)]
    courses = [course for course in courses if max(map(len, course.curves)) > 1]
    if not courses:
        return None
    figure, say = for_panels("training", min(len(courses), MAX_PANELS), 36), point.say
    for cell, (name, kind, unit, curves, steps) in enumerate(courses[:MAX_PANELS]):
        panel = figure.panel(cell, title=name, x=say(f"axes.{unit}"), y=say(f"axes.{kind}"))
        panel.grid, panel.x_ticker = "y", tickers.integer
        panel.y_ticker = tickers.integer if kind == "wrong" else tickers.linear
        for c, curve in enumerate(curves):
            style: Style = point.experiment.classifier_style(name) | {"linestyle": "-"}
            if kind == "likelihood":
                style = marks.class_style(c)
                figure.add_to_legend(point.classes[c], style)
            style = style | {"markersize": 3, "linewidth": 0.9}
            if len(curve) > MAX_MARKED:
                style |= {"marker": "", "linewidth": 0.7}
            x = np.arange(1, len(curve) + 1) if steps is None else steps
            panel.line(x, curve, style, gid=kind)
        figure.note(f"notes.course.{unit}")
    if len(courses) > MAX_PANELS:
        shown = {course.classifier for course in courses[:MAX_PANELS]}
        figure.note("notes.first_classifiers", shown=len(shown))
    return figure


def _courses(point: PlottedPoint, name: str) -> Iterator[Course]:
    found = point.vectors(name)
    if "curve_steps" in found:
        yield Course(name, "perceptron", "step", [found["criterion_curve"]], found["curve_steps"])
        yield Course(name, "wrong", "step", [found["wrong_curve"]], found["curve_steps"])
    if "loss_curve" in found:
        yield Course(name, "loss", "epoch", [found["loss_curve"]])
    if "likelihood_curve_1" in found:
        curves = [found[f"likelihood_curve_{c + 1}"] for c in range(len(point.classes))]
        yield Course(name, "likelihood", "iteration", curves)
