"""What replicates show: how estimates improve with the sample size, and how errors spread."""

import math

import numpy as np

from prlab.figures import tickers
from prlab.figures.context import PlottedPoint, distinct
from prlab.figures.grids import Grid
from prlab.figures.layout import ReportFigure
from prlab.figures.style import GREY, THEORY, as_dots, series_style

SIZES = ("gaussian.train", "gaussian.train_total", "generator.train", "pulses.samples")
ESTIMATORS = {"means": ["mean"], "covariances": ["cov", "cov_unbiased", "cov_known_mean"]}


def estimation(grid: Grid) -> ReportFigure | None:
    """The RMSE over all entries and classes, with any other keys at their first values.

    Only normal classes have known parameters, and hence an RMSE.
    """
    sizes = [i for i, key in enumerate(grid.keys) if key.name in SIZES and key.is_quantity]
    if not sizes or grid.keys[sizes[0]].values[0] <= 0 or grid.keys[sizes[0]].followers:
        return None
    key, say = grid.keys[sizes[0]], grid.say
    places = math.prod(grid.shape[sizes[0] + 1 :]) * np.arange(len(key.values))
    rows = grid.select(grid.experiment.table("estimates"))
    mean_squares = (rows.rmse**2).groupby([rows.quantity, rows.place]).mean(skipna=False)
    figure = ReportFigure("estimation", [1, 1], height=48)
    if len(grid.keys) > 1:
        others = [grid.setting(k, 0) for k in grid.keys if k != key]
        figure.note("notes.others", others=others)
    styles = map(series_style, range(4))
    for cell, (title, quantities) in enumerate(ESTIMATORS.items()):
        panel = figure.panel(cell, title=say(f"titles.{title}"), y=say("axes.rmse"), grid="y")
        key.label(panel, 60)
        panel.axes.set(xscale="log", yscale="log")
        panel.y_ticker = tickers.logarithmic
        if not key.is_geometric:
            panel.x_ticker = tickers.logarithmic
        for quantity in quantities:
            rmse = np.sqrt([mean_squares.get((quantity, place), np.nan) for place in places])
            if not (rmse > 0).any():
                return None
            style = next(styles) | {"markersize": 3.5, "linewidth": 0.9}
            panel.line(key.places, rmse, style, markevery=len(rmse) // 16 + 1, gid=quantity)
            figure.add_to_legend(say(f"legend.{quantity}"), style)
        last = np.flatnonzero(rmse > 0)[-1]
        panel.line(
            key.places, rmse[last] * np.sqrt(key.places[last] / key.places), THEORY, gid="law"
        )
    figure.add_to_legend(say("legend.root_law"), THEORY)
    return figure


def spread(point: PlottedPoint) -> ReportFigure | None:
    """Each classifier's mean error with its interval, within the spread of single replicates."""
    say = point.say
    rows = [row for row in point.rows("errors", label="") if row["runs"] > 0]
    names, kinds = distinct(rows, "classifier"), distinct(rows, "split")
    if not names:
        return None
    errors = {
        (row["classifier"], row["split"]): (row["error"], row["sd"], row["se"]) for row in rows
    }
    for row in (row for row in rows if math.isfinite(row["exact"])):
        se = row["exact_se"]
        errors[row["classifier"], "exact"] = row["exact"], se * math.sqrt(row["runs"]), se
    if len(errors) > len(rows):
        kinds.append("exact")

    figure = ReportFigure("spread", height=min(max(25, len(names) * (3 * len(kinds) + 3)), 170))
    figure.values["replicates"] = point.settings.replicates
    panel = figure.panel(
        x=say("axes.error"), x_ticker=tickers.percent, y_ticker=tickers.names(names), grid="x"
    )
    for k, kind in enumerate(kinds):
        style = as_dots(series_style(k))
        figure.add_to_legend(
            say("legend.exact_error" if kind == "exact" else f"titles.{kind}"), style
        )
        for place, name in enumerate(names):
            mean, sd, se = errors.get((name, kind), [math.nan] * 3)
            y = place + (k - (len(kinds) - 1) / 2) / (len(kinds) + 1)
            for reach, bar in ((sd, {"linewidth": 5, "alpha": 0.25}), (1.96 * se, {})):
                ends = np.clip([mean - reach, mean + reach], 0, 1)
                panel.line(ends, [y, y], bar, color=style["color"], gid="sd" if bar else "se")
            panel.line([mean], [y], style, gid=kind)
    figure.add_to_legend(say("legend.sd"), {"linewidth": 5, "alpha": 0.25, "color": GREY})
    for column in ("bayes", "bayes_simulated"):
        if math.isfinite(rows[0][column]):
            style = {"color": GREY, "linewidth": 0.8, "gid": column}
            panel.vertical(rows[0][column], style)
            figure.add_to_legend(say(f"legend.{column}"), style)
    if any(row["failed"] for row in point.rows("errors")):
        figure.note("notes.failed")
    panel.limit(y=(len(names) - 0.5, -0.5))
    return figure
