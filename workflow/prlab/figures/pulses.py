"""Pulses in noise: s = a·f + n, and the threshold that detects them."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from prlab.figures import marks, roc, tickers
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure
from prlab.figures.panel import Panel
from prlab.figures.style import (
    CLASS_COLOURS,
    DASHED,
    DOTTED,
    GREY,
    INK,
    THEORY,
    THRESHOLD,
    as_dots,
    series_style,
)
from prlab.numerics.arrays import Array
from prlab.sources.pulses import Pulses

TRACE = 400
SIGNAL = {"color": CLASS_COLOURS[0], "linewidth": 0.45, "solid_joinstyle": "round"}
DENSITY = {"color": INK, "linewidth": 0.7, "zorder": 3}


class Signal(NamedTuple):
    trace: Array
    edges: Array
    heights: Array  # the histogram, as a density


def signals(point: PlottedPoint) -> ReportFigure:
    say, source = point.say, _source(point)
    figure = ReportFigure("signals", [3, 1], height=22)
    off, on = _groups(point)
    pulses, signal = _pulses(point), _signal(point)
    figure.values |= {"shown": len(pulses), "samples": len(off) + len(on)}
    noise = _summary(signal.trace - source.amplitude * pulses, [off, on - source.amplitude])
    for row, (name, each, parts) in {
        0: ("noise", noise, [(1, source.noise_mean)]),
        2: ("signal", signal, _mixture(point)),
    }.items():
        trace, histogram = _pair(figure, point, row, 3, say(f"axes.{name}"))
        _draw(figure, point, trace, histogram, each, parts, each.edges[[0, -1]])
        histogram.x, histogram.x_ticker = say("axes.density"), tickers.sparse

    trace, histogram = _pair(figure, point, 1, 3, say("axes.pulses"))
    trace.line(np.arange(1, len(pulses) + 1), pulses, SIGNAL, drawstyle="steps-mid", gid="trace")
    shares = np.array([len(off), 0, len(on)]) / (len(off) + len(on))
    marks.bars(histogram, shares, np.array([-0.12, 0.12, 0.88, 1.12]), SIGNAL, sideways=True)
    trace.y_ticker = tickers.names("01")
    histogram.y_ticker = tickers.unlabelled(trace.y_ticker)
    histogram.x, histogram.x_ticker = say("axes.share"), tickers.sparse
    trace.limit((0, len(pulses) + 1), (-0.25, 1.25))
    histogram.limit((0, 1), (-0.25, 1.25))
    for panel in figure.panels[::2]:
        panel.x_ticker = tickers.integer
    return figure


def variation(key: str, points: Sequence[PlottedPoint]) -> ReportFigure:
    """A row for each value of the key, all on one scale, and their ROC curves together."""
    first, experiment = points[0], points[0].experiment
    figure = ReportFigure("variation", [2.1, 0.75, 1.3], height=max(17, 52 / len(points)))
    found = [_signal(point) for point in points]
    figure.values |= {
        "key": experiment.names.setting(key).in_sentence,
        "shown": len(found[0].trace),
    }
    limits = marks.extent(
        [_visible_values(*each) for each in zip(found, points, strict=True)], 0.03
    )
    curves = []
    for row, (point, signal) in enumerate(zip(points, found, strict=True)):
        trace, histogram = _pair(figure, point, row, len(points), first.say("axes.signal"))
        trace.title = experiment.setting(key, point.swept[key])
        _draw(figure, point, trace, histogram, signal, _mixture(point), limits)
        if math.isfinite(threshold := _bayes_threshold(point)):
            for panel in (trace, histogram):
                across = panel.axes.get_yaxis_transform()
                panel.line([0, 1], [threshold] * 2, THRESHOLD, transform=across, gid="threshold")
            figure.add_to_legend(first.say("legend.bayes_threshold"), THRESHOLD)
        for name in list(point.settings.classifiers)[:1]:
            own = roc.curves_of(point, name)
            curves += [curve._replace(label=trace.title, style=series_style(row)) for curve in own]
    top = max(panel.axes.get_xlim()[1] for panel in figure.panels[1::2])
    for histogram in figure.panels[1::2]:
        histogram.limit(x=(0, top))
    if curves:
        for row in range(2):
            roc.draw_curves(figure, first, curves, (2, row, 2), normal=row == 1)
    else:
        figure.widths = figure.widths[:2]
    return figure


def threshold_error(point: PlottedPoint, others: Sequence[PlottedPoint]) -> ReportFigure | None:
    """`others` are the points with the same samples, whose thresholds are marked."""
    say, measured = point.say, {}
    for other in others:
        for row in other.rows("errors", label=""):
            name = row["classifier"]
            weights = other.rule_values(name, "weights")
            is_cut = weights.size == 1 and not other.rule_values(name, "quadratic").any()
            if is_cut and weights[0] * _source(point).amplitude < 0:
                measured[name, float(other.rule_values(name, "threshold")[0])] = row
    best, sd = _bayes_threshold(point), _source(point).noise_sd
    if not math.isfinite(best):
        return None

    figure = ReportFigure("threshold_error", [1, 1], height=50)
    cuts = np.array([best, *(cut for _, cut in measured)])
    means = _source(point).levels
    spare = 0.12 * np.ptp(cuts) or 0.6 * sd
    wide = min(means.min(), cuts.min()) - sd, max(means.max(), cuts.max()) + sd
    for cell, ends in enumerate([wide, (cuts.min() - spare, cuts.max() + spare)]):
        panel = figure.panel(
            cell, x=say("axes.threshold"), y=say("axes.error"), y_ticker=tickers.percent, grid="y"
        )
        t = np.linspace(*ends, 121)
        parts = _error_parts(point, t)
        lines = {"exact_error": (parts.sum(axis=0), THEORY | {"linewidth": 2.2})}
        for name, part, dash in zip(
            ("false_alarms", "misses"), parts, (DASHED, DOTTED), strict=True
        ):
            lines[name] = part, {"color": GREY, "linewidth": 0.8, "linestyle": dash}
        for name, (errors, style) in lines.items():
            panel.line(t, errors, style, gid=name)
            figure.add_to_legend(say(f"legend.{name}"), style)
        style = {"color": INK, "linewidth": 0.6}
        panel.vertical(best, style | {"gid": "threshold"})
        figure.add_to_legend(say("legend.bayes_threshold"), style)
        for (name, cut), row in measured.items():
            style = as_dots(point.experiment.classifier_style(name)) | {"zorder": 4}
            if cell:
                panel.line([cut] * 2, [row["low"], row["high"]], {"color": style["color"]})
            panel.line([cut], [row["error"]], style, markersize=3 + cell, gid="measured")
            figure.add_to_legend(
                say("legend.measured", classifier=point.names.classifier(name)), style
            )
        panel.limit(ends, (0, None))
    return figure


def _source(point: PlottedPoint) -> Pulses:
    assert isinstance(point.source, Pulses)
    return point.source


def _groups(point: PlottedPoint) -> list[Array]:
    return [group[0, :, 0] for group in point.samples.splits["test"]]


def _pulses(point: PlottedPoint) -> Array:
    assert point.samples.sequence is not None
    return point.samples.sequence[0, :TRACE]


def _signal(point: PlottedPoint) -> Signal:
    known = point.experiment.signals
    if point.samples_file not in known:
        pulses, groups = _pulses(point), _groups(point)
        trace = np.empty(len(pulses))
        for c, group in enumerate(groups):
            trace[pulses == c] = group[: np.count_nonzero(pulses == c)]
        known[point.samples_file] = _summary(trace, groups)
    return known[point.samples_file]


def _summary(trace: Array, groups: list[Array]) -> Signal:
    edges = marks.bin_edges(groups)
    counts = np.sum([marks.counts_in(group, edges) for group in groups], axis=0)
    return Signal(trace, edges, counts / (counts.sum() * (edges[1] - edges[0])))


def _visible_values(signal: Signal, point: PlottedPoint) -> Array:
    """Values that span the trace and all that shows of the histogram."""
    tails = _source(point).levels[:, None] + np.array([-3.3, 3.3]) * _source(point).noise_sd
    return np.r_[signal.trace, tails.ravel()]


def _mixture(point: PlottedPoint) -> list[tuple[float, float]]:
    """The weight and the mean of the signal without and with a pulse."""
    return list(zip(_source(point).design.priors, _source(point).levels, strict=True))


def _pair(
    figure: ReportFigure, point: PlottedPoint, row: int, rows: int, name: str
) -> tuple[Panel, Panel]:
    """A trace, and a histogram that lies on its side to share the trace's scale."""
    trace = figure.panel((0, row, rows), y=name, x=point.say("axes.time"), x_ticker=tickers.integer)
    histogram = figure.panel((1, row, rows), x=point.say("axes.density"), x_ticker=tickers.sparse)
    trace.y_ticker = lambda low, high: tickers.linear(low, high, 5)
    histogram.y_ticker = tickers.unlabelled(trace.y_ticker)
    if row < rows - 1:  # only the bottom row labels its x axes
        for panel in (trace, histogram):
            panel.x, panel.x_ticker = "", tickers.unlabelled(panel.x_ticker)
    return trace, histogram


def _draw(
    figure: ReportFigure,
    point: PlottedPoint,
    trace: Panel,
    bars: Panel,
    signal: Signal,
    parts: Any,
    limits: Array,
) -> None:
    trace.line(np.arange(1, len(signal.trace) + 1), signal.trace, SIGNAL, gid="trace")
    marks.bars(bars, signal.heights, signal.edges, SIGNAL, sideways=True)
    s = np.linspace(signal.edges[0], signal.edges[-1], 200)
    for weight, mean in parts:
        heights = weight * marks.density(s, mean, _source(point).noise_sd ** 2)
        bars.line(heights, s, DENSITY, gid="true")
    figure.add_to_legend(point.say("legend.samples"), SIGNAL | {"linewidth": 0.8})
    figure.add_to_legend(point.say("legend.densities"), DENSITY)
    trace.limit((0, len(signal.trace) + 1), limits)
    bars.limit((0, None), limits)


def _priors(point: PlottedPoint) -> Array:
    given = point.settings.priors or _source(point).design.priors
    weights = np.array([given["0"], given["1"]] if isinstance(given, dict) else given, float)
    return weights / weights.sum()


def _bayes_threshold(point: PlottedPoint) -> float:
    """t = μ + a/2 + σ² ln(P0/P1)/a, which has the least error. NaN where there is none."""
    source, (p0, p1) = _source(point), _priors(point)
    a = source.amplitude
    if not (a and p0 and p1):
        return math.nan
    return source.noise_mean + a / 2 + source.noise_sd**2 * math.log(p0 / p1) / a


def _error_parts(point: PlottedPoint, thresholds: Array) -> Array:
    """What false alarms and misses add to the error, with pulses decided on their own side."""
    source = _source(point)
    sides = np.array([[1], [-1]]) * np.sign(source.amplitude)
    z = sides * (thresholds - source.levels[:, None]) / source.noise_sd
    return _priors(point)[:, None] * np.vectorize(math.erfc)(z / math.sqrt(2)) / 2
