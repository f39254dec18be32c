"""The course of training: a criterion and the mistakes, a loss, or each class's likelihood."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from prlab.figures import tickers
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure, for_panels
from prlab.figures.style import as_line
from prlab.numerics.arrays import Array

MAX_PANELS = 12
MAX_MARKED = 30  # points of a curve


class Course(NamedTuple):
    """One panel. `kind` and `unit` are the keys of its axes' titles."""

    title: str
    kind: str
    unit: str
    curve: Array
    steps: Array | None = None  # by default they count from 1


def training(point: PlottedPoint) -> ReportFigure | None:
    courses = [(name, each) for name in point.rules for each in _courses(point, name)]
    courses = [(name, each) for name, each in courses if len(each.curve) > 1]
    if not courses:
        return None
    figure, say = for_panels("training", min(len(courses), MAX_PANELS), 36), point.say
    for cell, (name, (title, kind, unit, curve, steps)) in enumerate(courses[:MAX_PANELS]):
        panel = figure.panel(cell, title=title, x=say(f"axes.{unit}"), y=say(f"axes.{kind}"))
        panel.grid, panel.x_ticker = "y", tickers.integer
        panel.y_ticker = tickers.few_integers if kind == "wrong" else tickers.few
        style = point.experiment.classifier_style(name) | {"linestyle": "-", "linewidth": 0.8}
        style = as_line(style) if len(curve) > MAX_MARKED else style | {"markersize": 3}
        panel.line(np.arange(1, len(curve) + 1) if steps is None else steps, curve, style, gid=kind)
        figure.note(f"notes.course.{unit}")
    if len(courses) > MAX_PANELS:
        figure.note("notes.first_curves", shown=MAX_PANELS)
    return figure


def _courses(point: PlottedPoint, name: str) -> Iterator[Course]:
    found, title = point.vectors(name), point.names.classifier(name)
    if "curve_steps" in found:
        yield Course(title, "perceptron", "step", found["criterion_curve"], found["curve_steps"])
        yield Course(title, "wrong", "step", found["wrong_curve"], found["curve_steps"])
    if "loss_curve" in found:
        yield Course(title, "loss", "epoch", found["loss_curve"])
    for c, label in enumerate(point.classes, 1):
        if (curve := found.get(f"likelihood_curve_{c}")) is not None:
            yield Course(f"{title}: {label}", "likelihood", "iteration", curve)
