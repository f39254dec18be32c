"""ROC curves, on linear axes and on those of normal deviates."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from prlab.evaluation.study.sizes import curve_replicates
from prlab.figures import tickers
from prlab.figures.context import PlottedPoint, column, distinct
from prlab.figures.layout import ReportFigure, tiled
from prlab.figures.marks import class_style
from prlab.figures.panel import Panel
from prlab.figures.style import DOTTED, GREY, Style, as_line
from prlab.numerics.arrays import Array
from prlab.results.rows import honest_split
from prlab.results.tables import Row

CORNER_AUC = 0.97  # an area above which a curve hides in the corner of linear axes
MAX_MARKED = 10  # curves in a panel
EXACT: Style = {"linewidth": 3, "alpha": 0.25, "zorder": 1.5}
POINTS: dict[str, Style] = {
    "least_risk": {"marker": "o", "markersize": 4.2},
    "neyman_pearson": {"marker": "s", "markersize": 5, "markerfacecolor": "none"},
}


class Curve(NamedTuple):
    label: str
    style: Style
    rows: Sequence[Row]  # of roc.csv: the measured and the exact curve, and the marked points
    area: float
    samples: float  # the number of positives or of negatives, whichever is larger

    def rates(self, kind: str) -> Array:
        rows = [row for row in self.rows if row["kind"] == kind]
        return np.array([column(rows, "fpr"), column(rows, "tpr")])


def curves_of(point: PlottedPoint, classifier: str) -> list[Curve]:
    """The classifier's curve for each positive class, on held-out samples if there are any."""
    split = _split(point)
    rows = [row for row in point.rows("roc", classifier=classifier) if row["split"] in (split, "")]
    errors = point.rows("errors", classifier=classifier, split=split)
    counts = {row["class"]: row["count"] for row in errors}
    total, curves = counts.pop("", 0), []
    for area in point.rows("auc", classifier=classifier, split=split):
        name = area["class"]
        own = [row for row in rows if row["class"] == name]
        label = point.names.classifier(classifier)
        style = point.experiment.classifier_style(classifier)
        if len(counts) > 2:
            label, style = name, class_style(list(counts).index(name))
        curves.append(
            Curve(label, style, own, area["auc"], max(counts[name], total - counts[name]))
        )
    return curves


def _split(point: PlottedPoint) -> str:
    return honest_split(distinct(point.rows("roc", kind="measured"), "split"))


def roc(point: PlottedPoint) -> ReportFigure | None:
    areas = point.rows("auc", split=_split(point))
    if not areas:  # the samples lack a class, or no fit succeeded
        return None
    by_classifier = {name: curves_of(point, name) for name in distinct(areas, "classifier")}
    everything = [curve for curves in by_classifier.values() for curve in curves]
    zoom = any_near_corner(everything)
    if len(point.classes) == 2:
        half = not zoom and len(everything) <= 3
        figure = ReportFigure("roc.two", [1] * (1 if half else 2), height=58, half=half)
        figure.values["positive"] = areas[0]["class"]
        for cell in range(len(figure.widths)):
            draw_curves(figure, point, everything, cell, normal=cell == 1)
    else:
        zoom = zoom and len(by_classifier) <= 3
        panels = [
            (name, normal)
            for normal in ([False, True] if zoom else [False])
            for name in by_classifier
        ]
        figure = tiled("roc.many", len(panels), max(len(by_classifier), 2) if zoom else 3)
        if len(figure.widths) == 1:
            figure.height = figure.max_panel_width = 75
        for cell, (name, normal) in enumerate(panels):
            panel = draw_curves(figure, point, by_classifier[name], cell, normal)
            panel.title = point.names.classifier(name)
    figure.values["split"] = point.say(f"on.{_split(point)}")
    if unscored := [name for name in point.settings.classifiers if _lacks_scores(point, name)]:
        figure.note("notes.unscored", unscored=list(map(point.names.in_sentence, unscored)))
    info = point.experiment.info
    if point.settings.replicates > 1:
        figure.note("notes.mean_curve", replicates=curve_replicates(point.settings))
        if any(area["failed"] for area in areas):
            figure.note("notes.failed")
    if info.traced < info.size:
        figure.note("notes.traced", traced=info.traced, points=info.size)
    return figure


def _lacks_scores(point: PlottedPoint, classifier: str) -> bool:
    return point.trained(classifier) and not point.rows("auc", classifier=classifier)


def any_near_corner(curves: Sequence[Curve]) -> bool:
    """Whether a curve lies so near the corner that normal-deviate axes would show more.

    A perfect curve does not count, since it runs along the edges of those axes too.
    """
    return any(
        curve.area > CORNER_AUC and (curve.area < 1 or curve.rates("exact").size)
        for curve in curves
    )


def draw_curves(
    figure: ReportFigure, point: PlottedPoint, curves: Sequence[Curve], cell: Any, normal: bool
) -> Panel:
    say, ticker = point.say, tickers.normal if normal else tickers.linear
    panel = figure.panel(
        cell, x=say("axes.fpr"), y=say("axes.tpr"), x_ticker=ticker, y_ticker=ticker, grid="xy"
    )
    # Rates of 0 and 1 have no deviate. They go on the edge, beyond the finest measurable rate.
    floor = min(0.3 / max(curve.samples for curve in curves), 5e-4)
    if normal:
        figure.note("notes.deviates")
        edge = tickers.deviates([floor], 0)[0]
        reach = 0.3 if min(curve.area for curve in curves) > CORNER_AUC else 1.4
        panel.limit((edge - 0.12, reach), (-reach, 0.12 - edge))
    else:
        panel.line([0, 1], [0, 1], {"color": "#bdbdbd", "linewidth": 0.6, "linestyle": DOTTED})
        panel.limit((-0.03, 1.02), (-0.02, 1.03))

    for curve in curves:
        figure.add_to_legend(curve.label, as_line(curve.style))
    styles = {"measured": {}, "exact": EXACT}
    if len(curves) <= MAX_MARKED:
        styles |= {kind: style | {"linestyle": "", "zorder": 4} for kind, style in POINTS.items()}
    for kind, style in styles.items():
        for curve in curves:
            rates = curve.rates(kind)
            if not rates.size:
                continue
            if normal:
                rates = _subdivided(rates) if kind == "measured" else rates
                least = 1e-15 if kind == "exact" else floor
                rates = tickers.deviates(rates.ravel(), least).reshape(2, -1)
            own = style | {"color": curve.style["color"]} if style else as_line(curve.style)
            panel.line(rates[0], rates[1], own, gid=kind)
            if style:
                label = say(f"legend.roc_{kind}", rate=point.settings.false_alarm)
                figure.add_to_legend(label, style | {"color": GREY})
    return panel


def _subdivided(rates: Array) -> Array:
    """Add points along the diagonal steps of tied scores, which bend on normal-deviate axes."""
    steps = np.diff(rates)
    long = np.flatnonzero((steps.min(axis=0) > 0) & (steps.max(axis=0) > 0.02))
    shares = 1 / (1 + np.exp(-np.linspace(-7, 7, 29)))  # closer at the ends, which get stretched
    at = np.sort(np.r_[np.arange(rates.shape[1]), np.add.outer(long, shares).ravel()])
    return np.array([np.interp(at, np.arange(len(each)), each) for each in rates])
