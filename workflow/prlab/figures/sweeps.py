"""The error, the risk or the AUC over a grid of a sweep. The keys decide the plot's kind."""

import math
from typing import Any

import numpy as np

from prlab.figures import marks, tickers
from prlab.figures.grids import GridValues, SweptKey
from prlab.figures.layout import ReportFigure, tiled
from prlab.figures.maps import heat_maps
from prlab.figures.panel import Panel
from prlab.figures.style import (
    DASHED,
    DOTTED,
    GREY,
    INK,
    THEORY,
    Style,
    as_dots,
    as_line,
    series_style,
)
from prlab.numerics.arrays import Array

MAX_IN_FAMILY = 5
MAX_CATEGORIES = 64
MAX_VERTICES = 400
MAX_PANELS = 12
MIN_AUC_CHANGE = 0.02  # the least change of an area that is worth plotting

EXACT: Style = {"linestyle": DASHED, "marker": "", "linewidth": 0.9}
NEUTRAL: Style = {"color": INK, "marker": "x"}
TRAINING: Style = {"linestyle": DOTTED, "markerfacecolor": "white", "linewidth": 0.9}


def sweep(table: GridValues) -> ReportFigure | None:
    keys, say = table.grid.keys, table.grid.say
    known = [name for name in table.classifiers if np.isfinite(table.values(name)).any()]
    if not known or (table.name == "auc" and not any(_auc_varies(table, name) for name in known)):
        return None

    if len(keys) == 1:
        crowded = not keys[0].is_quantity and len(keys[0].values) > MAX_CATEGORIES
        figure = _distribution(table) if crowded else _curves(table)
    elif len(keys) > 2 or any(key.is_seed for key in keys):
        figure = _effects(table)
    elif min(table.grid.shape) <= MAX_IN_FAMILY and any(key.is_quantity for key in keys):
        figure = _families(table)
    else:
        figure = heat_maps(table, table.classifiers[:MAX_PANELS])
    if figure.caption in ("sweep.families", "sweep.maps") and len(table.classifiers) > MAX_PANELS:
        figure.note("notes.first_classifiers", shown=MAX_PANELS)
    figure.values |= {
        "measure": say(f"measures.{table.main}"),
        "split": say(f"on.{table.split}"),
        "keys": [key.short for key in keys],
    }
    for key in (key for key in keys if key.followers):
        followers = [
            table.grid.experiment.names.setting(name).in_sentence for name in key.followers
        ]
        figure.note("notes.zipped", leader=key.short, followers=followers)
    if table.name == "auc" and (unscored := _lacking_scores(table)):
        figure.note(
            "notes.unscored", unscored=list(map(table.grid.experiment.names.in_sentence, unscored))
        )
    replicates = {point.replicates for point in table.grid.experiment.info.points}
    if len(replicates) == 1 and max(replicates) > 1:
        figure.note("notes.replicates", replicates=max(replicates))
    if any((table.values(name, "failed") > 0).any() for name in table.classifiers):
        figure.note("notes.failed")
    return figure


def estimators(table: GridValues) -> ReportFigure | None:
    """With several ways to estimate the error over one key: a curve for each of them."""
    keys, names, say = table.grid.keys, table.classifiers[:MAX_PANELS], table.grid.say
    if len(keys) != 1 or len(set(table.splits) - {"train", "test"}) < 2:
        return None
    (key,) = keys
    if not key.is_quantity and len(key.values) > MAX_PANELS:
        return None
    figure = tiled("sweep.estimators", len(names), 2)
    figure.values["keys"] = [key.short]
    for cell, name in enumerate(names):
        panel = figure.panel(cell, title=name, y=say("axes.error"), grid="y")
        panel.y_ticker = tickers.percent
        key.label(panel, figure.width / len(figure.widths) - 18)
        for i, split in enumerate(table.splits):
            style, places = _solid(series_style(i), key), _dodged(key, i, len(table.splits))
            _series(figure, panel, places, table.values(name, split=split), style, split)
            figure.add_to_legend(say(f"titles.{split}"), style)
    _share_limits(figure.panels, table)
    if len(table.classifiers) > MAX_PANELS:
        figure.note("notes.first_classifiers", shown=MAX_PANELS)
    return figure


def _lacking_scores(areas: GridValues) -> list[str]:
    """The classifiers that have an error on the grid but no AUC."""
    errors = GridValues(areas.grid, "errors")
    others = (name for name in errors.classifiers if name not in areas.classifiers)
    return [name for name in others if np.isfinite(errors.values(name)).any()]


def _auc_varies(table: GridValues, name: str) -> bool:
    """Whether there are two classes, and the AUC changes by more than its own uncertainty."""
    areas, widths = table.values(name), table.values(name, "high") - table.values(name, "low")
    change = np.nanmax(areas) - np.nanmin(areas)
    return len(table.classes) == 1 and change > max(MIN_AUC_CHANGE, np.nan_to_num(widths).mean())


def _curves(table: GridValues) -> ReportFigure:
    """One key. A second panel sets the training error against the true one."""
    (key,), say, experiment = table.grid.keys, table.grid.say, table.grid.experiment
    training = {name: table.values(name, split="train") for name in table.classifiers}
    has_training_panel = (
        table.name == "errors"
        and table.split != "train"
        and (key.is_quantity or len(key.values) <= MAX_PANELS)
        and any(np.isfinite(values).any() for values in training.values())
    )
    extra_splits = ["", "train"] if has_training_panel else [""]
    caption = "sweep.curves" if key.is_quantity else "sweep.dots"
    figure = ReportFigure(caption, [1] * len(extra_splits), 50)
    panels = [_panel(figure, table, cell, key, split) for cell, split in enumerate(extra_splits)]
    for name in table.classifiers:
        figure.add_to_legend(
            experiment.names.classifier(name), _solid(experiment.classifier_style(name), key)
        )
    with_exact = [
        name for name in table.classifiers if np.isfinite(table.values(name, "exact")).any()
    ]
    for i, name in enumerate(table.classifiers):
        style, places = (
            _solid(experiment.classifier_style(name), key),
            _dodged(key, i, len(table.classifiers)),
        )
        _estimate(figure, panels[0], table, name, ..., key, places, style)
        if has_training_panel:
            if name in with_exact:
                exact = table.values(name, "exact")
                _series(figure, panels[1], places, exact, _exact(style, key), "exact")
            else:
                _series(figure, panels[1], places, table.values(name), style, "measured")
            hollow = TRAINING if key.is_quantity else as_dots(TRAINING)
            _series(figure, panels[1], places, training[name], style | hollow, "training")
    if has_training_panel:
        figure.add_to_legend(say("legend.training"), hollow | {"color": GREY, "marker": "o"})
        others = [name for name in table.classifiers if name not in with_exact]
        against = "exact" if not others else "mixed" if with_exact else table.split
        panels[0].title = say(f"titles.{table.split}")
        panels[1].title = say(f"titles.training.{'exact' if with_exact else table.split}")
        figure.note(
            f"notes.training.{against}", measured=list(map(experiment.names.in_sentence, others))
        )
    for panel in panels:
        _bayes(figure, panel, table, ..., key)
        _share_limits([panel], table)
    return figure


def _families(table: GridValues) -> ReportFigure:
    """Two keys: a panel for each classifier, with a curve for each value of the shorter key."""
    keys, names = table.grid.keys, table.classifiers[:MAX_PANELS]
    fits = [len(keys[1 - i].values) <= MAX_IN_FAMILY for i in range(2)]
    along = max(range(2), key=lambda i: (fits[i], keys[i].is_quantity, len(keys[i].values)))
    key, other = keys[along], keys[1 - along]
    figure = tiled("sweep.families", len(names))
    styles = [_solid(series_style(i), key) for i in range(len(other.values))]
    parts = [np.s_[i, :] if along else np.s_[:, i] for i in range(len(styles))]
    for place, style in enumerate(styles):
        figure.add_to_legend(table.grid.setting(other, place), style)
    for cell, name in enumerate(names):
        panel = _panel(figure, table, cell, key)
        panel.title = table.grid.experiment.names.classifier(name)
        values = np.moveaxis(table.values(name), along, 1)
        alike = all(np.array_equal(each, values[0], equal_nan=True) for each in values)
        if alike:  # the other key has no effect on this classifier
            figure.add_to_legend(table.grid.say("legend.any", key=other.short), styles[0] | NEUTRAL)
        for i, style in enumerate([styles[0] | NEUTRAL] if alike else styles):
            _estimate(
                figure, panel, table, name, parts[i], key, _dodged(key, i, len(styles)), style
            )
        for part in parts:
            _bayes(figure, panel, table, part, key)
    _share_limits(figure.panels, table)
    return figure


def _effects(table: GridValues) -> ReportFigure:
    """More keys: a panel for each, with the mean and the range over all the others."""
    keys = table.grid.keys
    axes = [i for i, key in enumerate(keys) if not key.is_seed][:MAX_PANELS] or [0]
    figure = tiled("sweep.effects", len(axes))
    for cell, axis in enumerate(axes):
        key = keys[axis]
        panel = _panel(figure, table, cell, key)
        for i, name in enumerate(table.classifiers):
            values = np.moveaxis(table.values(name), axis, 0).reshape(len(key.values), -1)
            style = _solid(table.grid.experiment.classifier_style(name), key)
            places = _dodged(key, i, len(table.classifiers))
            means = np.ma.masked_invalid(values).mean(axis=1).filled(np.nan)
            _series(figure, panel, places, means, style, "measured")
            _band(panel, key, places, np.fmin.reduce(values, 1), np.fmax.reduce(values, 1), style)
            figure.add_to_legend(table.grid.experiment.names.classifier(name), style)
    _share_limits(figure.panels, table)
    return figure


def _distribution(table: GridValues) -> ReportFigure:
    """For too many seeds or categories to label: the share of them at or below each value."""
    say = table.grid.say
    figure = ReportFigure("sweep.distribution")
    figure.values["count"] = table.grid.shape[0]
    ticker = tickers.percent if table.name == "errors" else tickers.linear
    x, y = say(f"axes.{table.main}"), say("axes.cumulative")
    panel = figure.panel(x=x, y=y, x_ticker=ticker, y_ticker=tickers.percent, grid="y")
    for name in table.classifiers:
        values = table.values(name)
        values = np.sort(values[np.isfinite(values)])
        style = as_line(table.grid.experiment.classifier_style(name))
        shares = np.linspace(0, 1, len(values) + 1) if len(values) else values
        panel.line(np.r_[values[:1], values], shares, style, drawstyle="steps-post", gid="measured")
        figure.add_to_legend(name, style)
    panel.limit(y=(0, 1.02))
    return figure


def _panel(
    figure: ReportFigure, table: GridValues, cell: int, key: SweptKey, split: str = ""
) -> Panel:
    """Errors that span a wide range get a log axis, counting those of a further `split` too.

    A log axis cannot show 0, so the range must be far wider if any error is 0.
    """
    panel = figure.panel(cell, y=table.grid.say(f"axes.{table.main}"), grid="y")
    key.label(panel, figure.width / len(figure.widths) - 18)
    if table.name == "errors":
        columns = [("error", ""), ("exact", ""), ("bayes", ""), ("error", split)]
        values = np.array([table.values(name, *at) for name in table.classifiers for at in columns])
        panel.y_ticker = tickers.percent
        across = len(figure.widths)
        if table.is_plain_share and (across <= 2 or (cell + 1) % across == 0):
            panel.complement = table.grid.say("axes.accuracy")
        if tickers.needs_log_scale(values, 8 if values.all() else 300):
            panel.axes.set_yscale("log", nonpositive="mask")
            panel.y_ticker = tickers.log_percent
            if not values.all():
                figure.note("notes.zeros")
    return panel


def _solid(style: Style, key: SweptKey) -> Style:
    """Markers tell the series apart here, since dashes mark exact and training values."""
    return style | {"linestyle": "-" if key.is_quantity else "", "markersize": 3.5}


def _exact(style: Style, key: SweptKey) -> Style:
    dash = {"marker": "_", "linestyle": "", "markersize": 7, "markeredgewidth": 1}
    return style | (EXACT if key.is_quantity else dash)


def _dodged(key: SweptKey, i: int, count: int) -> Array:
    """The places of series i. At a category the series stand side by side."""
    if key.is_quantity:
        return key.places
    return key.places + (i - (count - 1) / 2) * min(0.2, 0.7 / count)


def _estimate(
    figure: ReportFigure,
    panel: Panel,
    table: GridValues,
    name: str,
    part: Any,
    key: SweptKey,
    x: Array,
    style: Style,
) -> None:
    """A classifier's measured values with their intervals, and its exact ones."""
    _series(figure, panel, x, table.values(name)[part], style, "measured")
    _band(panel, key, x, table.values(name, "low")[part], table.values(name, "high")[part], style)
    if table.name != "risk":
        figure.note("notes.bands" if key.is_quantity else "notes.bars")
    exact = table.values(name, "exact")[part]
    if np.isfinite(exact).any():
        _series(figure, panel, x, exact, _exact(style, key), "exact")
        figure.add_to_legend(
            table.grid.say(f"legend.exact_{table.main}"), _exact({"color": GREY}, key)
        )


def _bayes(figure: ReportFigure, panel: Panel, table: GridValues, part: Any, key: SweptKey) -> None:
    for column in ("bayes", "bayes_simulated"):
        x, values = key.places, table.bayes(column)[part]
        if np.isfinite(values).any():
            if not key.is_quantity:  # a step for each category
                x, values = np.add.outer(x, [-0.5, 0.5]).ravel(), values.repeat(2)
            _series(figure, panel, x, values, THEORY | {"linewidth": 2.2}, column)
            label = f"{column}_risk" if table.name == "risk" else column
            figure.add_to_legend(table.grid.say(f"legend.{label}"), THEORY | {"linewidth": 2.2})


def _kept(count: int) -> Array:
    return np.linspace(0, count - 1, min(count, MAX_VERTICES)).round().astype(int)


def _series(
    figure: ReportFigure, panel: Panel, x: Array, y: Array, style: Style, role: str
) -> None:
    kept = _kept(len(x))
    if len(kept) < len(x):
        figure.note("notes.vertices", vertices=len(kept))
    every = math.ceil(len(kept) / 16) if style.get("linestyle") and np.isfinite(y).all() else 1
    panel.line(x[kept], y[kept], style, markevery=every, gid=role)


def _band(panel: Panel, key: SweptKey, x: Array, low: Array, high: Array, style: Style) -> None:
    kept = _kept(len(x))
    x, low, high = x[kept], low[kept], high[kept]
    if panel.axes.get_yscale() == "log":
        low = np.where(low > 0, low, np.nan)
    known = np.isfinite(low + high)
    if not key.is_quantity:
        ends = np.c_[low, high, np.full_like(x, np.nan)].ravel()
        panel.line(x.repeat(3), ends, {"color": style["color"], "linewidth": 0.6, "gid": "band"})
        return
    for run in np.split(np.arange(len(x)), np.flatnonzero(np.diff(known)) + 1):
        if known[run[0]]:
            corners = np.r_[np.c_[x, low][run], np.c_[x, high][run][::-1]]
            marks.fill(panel, corners, style["color"], 0.16)
            panel.axes.update_datalim(corners)


def _share_limits(panels: list[Panel], table: GridValues) -> None:
    low = min(panel.axes.dataLim.y0 for panel in panels)
    high = max(panel.axes.dataLim.y1 for panel in panels)
    if panels[0].axes.get_yscale() == "log":
        low = min(panel.axes.dataLim.minposy for panel in panels)
        factor = math.exp(0.04 * (math.log(high) - math.log(low))) * 1.05
        limits = max(low / factor, 1e-300), high * factor
    else:
        low = 0 if table.name == "errors" and low < high / 2 else low
        spare = 0.04 * (high - low) or 0.01
        limits = low - spare, high + spare
    for panel in panels:
        panel.limit(y=limits)
