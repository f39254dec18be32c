"""What the steps have found: the variances of principal components, and the merit of features."""

import numpy as np

from prlab.figures import marks, tickers
from prlab.figures.context import PlottedPoint
from prlab.figures.fitted_steps import FittedStep
from prlab.figures.layout import ReportFigure, for_panels
from prlab.figures.panel import Panel
from prlab.figures.style import SMALL, SWATCH, series_style, text_width
from prlab.results.features import seen_by

MAX_STEPS = 6
MAX_NAMED = 20  # features; more are numbered
MAX_BARS = 200
MAX_MARKED = 25  # points of a curve
BLUE, PALE = marks.class_style(0)["color"], "#bdbdbd"


def scree(point: PlottedPoint, steps: list[FittedStep]) -> ReportFigure | None:
    found = [step for step in steps if len(step.numbers.get("share", ())) > 1][:MAX_STEPS]
    if not found:
        return None
    figure, say = ReportFigure("scree", [1, 1], min(42, 130 / len(found))), point.say
    for row, step in enumerate(found):
        shares = step.numbers["share"]
        numbers = np.arange(1, len(shares) + 1)
        axes = {"x_ticker": tickers.integer, "y_ticker": tickers.percent, "grid": "y"}
        title = step.label(point.names) if step.owner or len(found) > 1 else ""
        each = figure.panel(
            2 * row, title=title, x=say("axes.component"), y=say("axes.variance_share"), **axes
        )
        width = 0.75 if len(shares) <= 50 else 1
        marks.columns(each, numbers, shares, width, color=BLUE, gid="share")
        each.limit((0.4, len(shares) + 0.6), (0, None))
        total = figure.panel(
            2 * row + 1, x=say("axes.components"), y=say("axes.cumulative"), **axes
        )
        marker = "o" if len(shares) <= MAX_MARKED else ""
        style = {"color": BLUE, "marker": marker, "markersize": 3}
        total.line(numbers, shares.cumsum(), style, gid="cumulative")
        total.limit((0.4, len(shares) + 0.6), (0, 1.03))
    return figure


def selection(point: PlottedPoint, steps: list[FittedStep]) -> ReportFigure | None:
    """A ranking's scores, and the criterion of a search that has taken several rounds."""
    found = [
        step
        for step in steps
        if len(step.numbers.get("score", ())) > 1
        or len(step.numbers.get("criterion_curve", ())) > 1
    ][:MAX_STEPS]
    if not found:
        return None
    figure = for_panels("selection", len(found), 42)
    for cell, step in enumerate(found):
        title = step.label(point.names) if step.owner or found[1:] else ""
        panel = figure.panel(cell, title=title, grid="y")
        (_scores if "score" in step.numbers else _rounds)(figure, panel, point, step)
    return figure


def _scores(figure: ReportFigure, panel: Panel, point: PlottedPoint, step: FittedStep) -> None:
    scores, say = step.numbers["score"], point.say
    # A feature that parts the classes without any spread has an infinite score.
    scores = np.nan_to_num(scores, posinf=1.2 * scores[np.isfinite(scores)].max(initial=0) or 1)
    numbers = np.arange(1, len(scores) + 1)
    is_kept = np.isin(numbers, step.numbers["feature"])
    for role, some, colour in (("selected", is_kept, BLUE), ("unselected", ~is_kept, PALE)):
        if some.sum() > MAX_BARS:  # one outline makes a far smaller file
            marks.fill(panel, marks.steps(scores * some, np.r_[0, numbers] + 0.5), colour, 1)
        elif some.any():
            style = {"color": colour, "linewidth": 0.4, "zorder": 1 + (role == "selected")}
            marks.columns(panel, numbers[some], scores[some], 0.7, gid=role, **style)
        figure.add_to_legend(say(f"legend.{role}"), SWATCH | {"color": colour})
    panel.x, panel.y, panel.x_ticker = say("axes.feature"), say("axes.score"), tickers.integer
    if len(scores) <= MAX_NAMED:
        names = [seen_by(point, point.names, step.owner, j, step.name) for j in range(len(scores))]
        _name_ticks(panel, numbers.tolist(), names)
    spare = 0.6 + len(scores) / 100
    panel.limit((1 - spare, len(scores) + spare), (0, 1.05 * scores.max() or 1))
    figure.note("notes.scores")


def _rounds(figure: ReportFigure, panel: Panel, point: PlottedPoint, step: FittedStep) -> None:
    """A forward search starts with one feature, and a backward search with all of them."""
    merits, kept, say = step.numbers["criterion_curve"], step.numbers["feature"], point.say
    settings = point.settings.steps_before(step.owner) if step.owner else point.settings.steps
    grows = settings[step.name].options.get("by") != "backward"
    sizes = np.arange(len(merits)) + 1 if grows else np.arange(len(merits))[::-1] + len(kept)
    style = series_style(0) | {"color": BLUE, "markersize": 3}
    panel.line(sizes, merits, style, markevery=len(merits) // MAX_MARKED + 1, gid="criterion")
    panel.x, panel.x_ticker = say("axes.features"), tickers.integer
    panel.y = say("axes.accuracy" if "accuracy" in step.numbers else "axes.criterion")
    panel.y_ticker = tickers.percent if "accuracy" in step.numbers else tickers.linear
    if grows and len(kept) <= MAX_NAMED:
        names = [seen_by(point, point.names, step.owner, int(j) - 1, step.name) for j in kept]
        panel.x = say("axes.added")
        _name_ticks(panel, sizes.tolist(), names)
        panel.limit(x=(0.5, len(kept) + 0.5))
    figure.note("notes.rounds")


def _name_ticks(panel: Panel, places: list[int], names: list[str]) -> None:
    panel.x_ticker = tickers.listed(places, names)
    panel.vertical_labels = (1.15 * max(text_width(n, SMALL) for n in names) + 1) * len(names) > 58
