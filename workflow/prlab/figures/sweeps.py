"""The error, the risk or the AUC over a grid of a sweep. The keys decide the plot's kind."""

import math
from typing import Any

import numpy as np

from prlab.figures import marks, scales
from prlab.figures.grids import GridValues, Key
from prlab.figures.maps import heat_maps
from prlab.figures.panel import Panel
from prlab.figures.sheet import Sheet, tiled
from prlab.figures.style import (
    DASHED,
    DOTTED,
    GREY,
    INK,
    THEORY,
    Look,
    as_dots,
    as_line,
    look,
)
from prlab.numerics.arrays import Array

MAX_IN_FAMILY = 5
MAX_CATEGORIES = 64
MAX_VERTICES = 400
MAX_PANELS = 12
TELLING_AUC = 0.02  # the least change of an area that is worth plotting

EXACT: Look = {"linestyle": DASHED, "marker": "", "linewidth": 0.9}
NEUTRAL: Look = {"color": INK, "marker": "x"}
TRAINING: Look = {"linestyle": DOTTED, "markerfacecolor": "white", "linewidth": 0.9}


def sweep(table: GridValues) -> Sheet | None:
    keys, say = table.grid.keys, table.grid.say
    known = [name for name in table.classifiers if np.isfinite(table.values(name)).any()]
    if not known or (table.name == "auc" and not any(_area_tells(table, name) for name in known)):
        return None

    if len(keys) == 1:
        crowded = not keys[0].is_quantity and len(keys[0].values) > MAX_CATEGORIES
        sheet = _distribution(table) if crowded else _curves(table)
    elif len(keys) > 2 or any(key.is_seed for key in keys):
        sheet = _effects(table)
    elif min(table.grid.shape) <= MAX_IN_FAMILY and any(key.is_quantity for key in keys):
        sheet = _families(table)
    else:
        sheet = heat_maps(table, table.classifiers[:MAX_PANELS])
    if sheet.caption in ("sweep.families", "sweep.maps") and len(table.classifiers) > MAX_PANELS:
        sheet.note("notes.first_classifiers", shown=MAX_PANELS)
    sheet.values |= {
        "measure": say(f"measures.{table.main}"),
        "split": say(f"on.{table.split}"),
        "keys": [key.short for key in keys],
    }
    replicates = {point.replicates for point in table.grid.experiment.info.points}
    if len(replicates) == 1 and max(replicates) > 1:
        sheet.note("notes.replicates", replicates=max(replicates))
    if any((table.values(name, "failed") > 0).any() for name in table.classifiers):
        sheet.note("notes.failed")
    return sheet


def _area_tells(table: GridValues, name: str) -> bool:
    """Whether a classifier has one area, which changes by more than its own uncertainty."""
    areas, widths = table.values(name), table.values(name, "high") - table.values(name, "low")
    change = np.nanmax(areas) - np.nanmin(areas)
    return len(table.classes) == 1 and change > max(TELLING_AUC, np.nan_to_num(widths).mean())


def _curves(table: GridValues) -> Sheet:
    """One key. A second panel sets the training error against the true one."""
    (key,), say, experiment = table.grid.keys, table.grid.say, table.grid.experiment
    training = {name: table.values(name, split="train") for name in table.classifiers}
    twice = table.name == "errors" and table.split != "train"
    twice = twice and (key.is_quantity or len(key.values) <= MAX_PANELS)
    twice = twice and any(np.isfinite(values).any() for values in training.values())
    sheet = Sheet("sweep.curves" if key.is_quantity else "sweep.dots", [1] * (1 + twice), 50)
    panels = [_panel(sheet, table, cell, key, "train" * cell) for cell in range(1 + twice)]
    for name in table.classifiers:
        sheet.key(name, _solid(experiment.look(name), key))
    exactly = [name for name in table.classifiers if np.isfinite(table.values(name, "exact")).any()]
    for i, name in enumerate(table.classifiers):
        style, places = _solid(experiment.look(name), key), _dodged(key, i, len(table.classifiers))
        _estimate(sheet, panels[0], table, name, ..., key, places, style)
        if twice:
            if name in exactly:
                exact = table.values(name, "exact")
                _series(sheet, panels[1], places, exact, _exact(style, key), "exact")
            else:
                _series(sheet, panels[1], places, table.values(name), style, "measured")
            hollow = TRAINING if key.is_quantity else as_dots(TRAINING)
            _series(sheet, panels[1], places, training[name], style | hollow, "training")
    if twice:
        sheet.key(say("legend.training"), hollow | {"color": GREY, "marker": "o"})
        others = [name for name in table.classifiers if name not in exactly]
        against = "exact" if not others else "mixed" if exactly else table.split
        panels[0].title = say(f"titles.{table.split}")
        panels[1].title = say(f"titles.training.{'exact' if exactly else table.split}")
        sheet.note(f"notes.training.{against}", measured=others)
    for panel in panels:
        _bayes(sheet, panel, table, ..., key)
        _share_limits([panel], table)
    return sheet


def _families(table: GridValues) -> Sheet:
    """Two keys: a panel for each classifier, with a curve for each value of the shorter key."""
    keys, names = table.grid.keys, table.classifiers[:MAX_PANELS]
    fits = [len(keys[1 - i].values) <= MAX_IN_FAMILY for i in range(2)]
    along = max(range(2), key=lambda i: (fits[i], keys[i].is_quantity, len(keys[i].values)))
    key, other = keys[along], keys[1 - along]
    sheet = tiled("sweep.families", len(names))
    styles = [_solid(look(i), key) for i in range(len(other.values))]
    parts = [np.s_[i, :] if along else np.s_[:, i] for i in range(len(styles))]
    for value, style in zip(other.values, styles, strict=True):
        sheet.key(table.grid.experiment.setting(other.name, value), style)
    for cell, name in enumerate(names):
        panel = _panel(sheet, table, cell, key)
        panel.title = name
        values = np.moveaxis(table.values(name), along, 1)
        alike = all(np.array_equal(each, values[0], equal_nan=True) for each in values)
        if alike:  # the other key has no effect on this classifier
            sheet.key(table.grid.say("legend.any", key=other.short), styles[0] | NEUTRAL)
        for i, style in enumerate([styles[0] | NEUTRAL] if alike else styles):
            _estimate(sheet, panel, table, name, parts[i], key, _dodged(key, i, len(styles)), style)
        for part in parts:
            _bayes(sheet, panel, table, part, key)
    _share_limits(sheet.panels, table)
    return sheet


def _effects(table: GridValues) -> Sheet:
    """More keys: a panel for each, with the mean and the range over all the others."""
    keys = table.grid.keys
    axes = [i for i, key in enumerate(keys) if not key.is_seed][:MAX_PANELS] or [0]
    sheet = tiled("sweep.effects", len(axes))
    for cell, axis in enumerate(axes):
        key = keys[axis]
        panel = _panel(sheet, table, cell, key)
        for i, name in enumerate(table.classifiers):
            values = np.moveaxis(table.values(name), axis, 0).reshape(len(key.values), -1)
            style = _solid(table.grid.experiment.look(name), key)
            places = _dodged(key, i, len(table.classifiers))
            means = np.ma.masked_invalid(values).mean(axis=1).filled(np.nan)
            _series(sheet, panel, places, means, style, "measured")
            _band(panel, key, places, np.fmin.reduce(values, 1), np.fmax.reduce(values, 1), style)
            sheet.key(name, style)
    _share_limits(sheet.panels, table)
    return sheet


def _distribution(table: GridValues) -> Sheet:
    """For too many seeds or categories to label: the share of them at or below each value."""
    say = table.grid.say
    sheet = Sheet("sweep.distribution")
    sheet.values["count"] = table.grid.shape[0]
    scale = scales.percent if table.name == "errors" else scales.linear
    x, y = say(f"axes.{table.main}"), say("axes.cumulative")
    panel = sheet.panel(x=x, y=y, x_scale=scale, y_scale=scales.percent, grid="y")
    for name in table.classifiers:
        values = table.values(name)
        values = np.sort(values[np.isfinite(values)])
        style = as_line(table.grid.experiment.look(name))
        shares = np.linspace(0, 1, len(values) + 1)[: len(values) + bool(len(values))]
        panel.line(np.r_[values[:1], values], shares, style, drawstyle="steps-post", gid="measured")
        sheet.key(name, style)
    panel.limit(y=(0, 1.02))
    return sheet


def _panel(sheet: Sheet, table: GridValues, cell: int, key: Key, split: str = "") -> Panel:
    """Errors that span a wide range get a log axis, counting those of a further `split` too.

    A log axis cannot show 0, so the range must be far wider if any error is 0.
    """
    panel = sheet.panel(cell, y=table.grid.say(f"axes.{table.main}"), grid="y")
    key.label(panel, sheet.width / len(sheet.widths) - 18)
    if table.name == "errors":
        columns = [("error", ""), ("exact", ""), ("bayes", ""), ("error", split)]
        values = np.array([table.values(name, *at) for name in table.classifiers for at in columns])
        panel.y_scale = scales.percent
        if scales.calls_for_log(values, 8 if values.all() else 300):
            panel.axes.set_yscale("log", nonpositive="mask")
            panel.y_scale = scales.log_percent
            if not values.all():
                sheet.note("notes.zeros")
    return panel


def _solid(style: Look, key: Key) -> Look:
    """Markers tell the series apart here, since dashes mark exact and training values."""
    return style | {"linestyle": "-" if key.is_quantity else "", "markersize": 3.5}


def _exact(style: Look, key: Key) -> Look:
    dash = {"marker": "_", "linestyle": "", "markersize": 7, "markeredgewidth": 1}
    return style | (EXACT if key.is_quantity else dash)


def _dodged(key: Key, i: int, count: int) -> Array:
    return key.places + (not key.is_quantity) * (i - (count - 1) / 2) * min(0.2, 0.7 / count)


def _estimate(
    sheet: Sheet,
    panel: Panel,
    table: GridValues,
    name: str,
    part: Any,
    key: Key,
    x: Array,
    style: Look,
) -> None:
    """A classifier's measured values with their intervals, and its exact ones."""
    _series(sheet, panel, x, table.values(name)[part], style, "measured")
    _band(panel, key, x, table.values(name, "low")[part], table.values(name, "high")[part], style)
    if table.name != "risk":
        sheet.note("notes.bands" if key.is_quantity else "notes.bars")
    exact = table.values(name, "exact")[part]
    if np.isfinite(exact).any():
        _series(sheet, panel, x, exact, _exact(style, key), "exact")
        sheet.key(table.grid.say(f"legend.exact_{table.main}"), _exact({"color": GREY}, key))


def _bayes(sheet: Sheet, panel: Panel, table: GridValues, part: Any, key: Key) -> None:
    for column in ("bayes", "bayes_simulated"):
        x, values = key.places, table.bayes(column)[part]
        if np.isfinite(values).any():
            if not key.is_quantity:  # a step for each category
                x, values = np.add.outer(x, [-0.5, 0.5]).ravel(), values.repeat(2)
            _series(sheet, panel, x, values, THEORY | {"linewidth": 2.2}, column)
            label = "bayes_risk" if table.name == "risk" else column
            sheet.key(table.grid.say(f"legend.{label}"), THEORY | {"linewidth": 2.2})


def _kept(count: int) -> Array:
    return np.linspace(0, count - 1, min(count, MAX_VERTICES)).round().astype(int)


def _series(sheet: Sheet, panel: Panel, x: Array, y: Array, style: Look, role: str) -> None:
    kept = _kept(len(x))
    if len(kept) < len(x):
        sheet.note("notes.vertices", vertices=len(kept))
    every = math.ceil(len(kept) / 16) if style.get("linestyle") and np.isfinite(y).all() else 1
    panel.line(x[kept], y[kept], style, markevery=every, gid=role)


def _band(panel: Panel, key: Key, x: Array, low: Array, high: Array, style: Look) -> None:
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
            marks.tint(panel, corners, style["color"], 0.16)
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
