"""Bayes's rule along one feature: the class densities, the posteriors and the conditional risks."""

from typing import Any

import numpy as np

from prlab.figures import marks
from prlab.figures.boundaries import crossings
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure
from prlab.figures.panel import Panel
from prlab.figures.style import GREY, SWATCH, THEORY, THRESHOLD, Style, as_line
from prlab.numerics.arrays import Array
from prlab.text.phrases import number

MAX_ROWS = 6
MAX_THRESHOLDS = 6  # that get a line; a strip under the curves shows any number
TRUTH: Style = THEORY | {"linewidth": 1.8, "color": "#c8c8c8"}
REFUSED: Style = {"color": GREY, "alpha": 0.16}
STRIP = 0.045  # its share of a panel's height


def posteriors(point: PlottedPoint) -> ReportFigure | None:
    """A row for each classifier that has posteriors."""
    names = [name for name, rule in point.rules.items() if "posteriors" in rule]
    if not names:
        return None
    loss, rows = point.settings.loss, min(len(names), MAX_ROWS)
    caption, columns = ("posteriors.plain", 2) if loss is None else ("posteriors.risks", 3)
    figure = ReportFigure(caption, [1] * columns, min(44, 130 / rows))
    figure.values["split"] = point.say(f"on.{next(iter(point.samples.splits))}")
    for row, name in enumerate(names[:MAX_ROWS]):
        _row(figure, point, row, name)
    if len(names) > MAX_ROWS:
        figure.note("notes.first_classifiers", shown=MAX_ROWS)
    return figure


def _row(figure: ReportFigure, point: PlottedPoint, row: int, name: str) -> None:
    (x,), rule, say = point.regions["ticks"], point.rules[name], point.say
    fitted, true = _curves(point, rule), _curves(point, point.regions["bayes"] or {})
    cuts, reject = crossings(x, rule), point.settings.classifiers[name].reject
    titles = [point.titled(point.names.classifier(name)), _thresholds(point, cuts, np.ptp(x)), ""]
    for column, (kind, curves) in enumerate(fitted.items()):
        cell = row * len(fitted) + column
        panel = figure.panel(cell, title=titles[column], x=point.features[0], y=say(f"axes.{kind}"))
        top = _histograms(figure, panel, point, [*curves, *true[kind]]) if column == 0 else None
        for c, heights in enumerate(curves):
            style = as_line(marks.class_style(c))
            panel.line(x, heights, style, gid=kind)
            figure.add_to_legend(point.classes[c], style)
        for heights in true[kind]:
            panel.line(x, heights, TRUTH, gid="true")
            figure.add_to_legend(say("legend.true"), TRUTH)
        if 0 < len(cuts) <= MAX_THRESHOLDS:
            style = THRESHOLD | {"linewidth": 0.7}
            panel.vertical(cuts, style | {"gid": "threshold"})
            figure.add_to_legend(say("legend.threshold"), style)
        top = 1.05 * (top or (1 if kind == "posterior" else panel.axes.dataLim.y1) or 1)
        for c in np.unique(rule["decisions"]):
            colour = {"color": marks.class_style(c)["color"], "alpha": 0.55}
            _stretches(panel, x, rule["decisions"] == c, (-STRIP * top, 0), colour, f"decided-{c}")
        if reject is not None and (refused := rule["posteriors"].max(axis=0) < reject).any():
            _stretches(panel, x, refused, (0, top), REFUSED, "refused")
            figure.add_to_legend(say("legend.refused"), SWATCH | REFUSED)
        panel.limit(x[[0, -1]], (-STRIP * top, top))


def _curves(point: PlottedPoint, rule: dict[str, Any]) -> dict[str, Any]:
    """Each kind of curve, with one for each class or none. The risk of deciding for class j is
    the sum of loss[i][j] · P(i | x)."""
    found = {"density": rule.get("densities", []), "posterior": rule.get("posteriors", [])}
    if (loss := point.settings.loss) is not None:
        found["conditional_risk"] = np.transpose(loss) @ rule["posteriors"] if rule else []
    return found


def _histograms(
    figure: ReportFigure, panel: Panel, point: PlottedPoint, curves: list[Array]
) -> float:
    """Draws them, and returns a height that holds them and the curves, but no spike."""
    values = [group[0, :, 0] for group in next(iter(point.samples.splits.values()))]
    edges, tallest = marks.bin_edges(values), 0.0
    for c, own in enumerate(values):
        if len(own):
            heights = marks.counts_in(own, edges) / (len(own) * (edges[1] - edges[0]))
            marks.fill(panel, marks.steps(heights, edges), marks.class_style(c)["color"], 0.2)
            tallest = max(tallest, heights.max())
    peak = max((curve.max() for curve in curves), default=0)
    if peak > 2 * tallest:
        figure.note("notes.spikes")
    return float(np.clip(peak, tallest, 2 * tallest))


def _thresholds(point: PlottedPoint, cuts: Array, span: float) -> str:
    """One or two of them in words, to about a thousandth of the range that is drawn."""
    if not 0 < len(cuts) <= 2:
        return ""
    spec = f".{max(0, 2 - int(np.floor(np.log10(span))))}f"
    key = "titles.threshold" if len(cuts) == 1 else "titles.thresholds"
    return point.say(key, cuts=[str(number(cut, spec)) for cut in cuts.tolist()])


def _stretches(
    panel: Panel, x: Array, holds: Array, heights: tuple[float, float], style: Style, role: str
) -> None:
    """Shade the stretches of x where something holds."""
    ends = np.flatnonzero(np.diff(np.r_[False, holds, False])).reshape(-1, 2)
    borders = np.r_[x[0], (x[1:] + x[:-1]) / 2, x[-1]][ends]
    spans = [(start, stop - start) for start, stop in borders]
    band = heights[0], heights[1] - heights[0]
    panel.axes.broken_barh(spans, band, linewidth=0, gid=role, zorder=0.5, **style)
