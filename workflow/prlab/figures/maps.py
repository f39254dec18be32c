"""Heat maps of the error, the risk or the AUC over two swept keys."""

import numpy as np
from matplotlib.colors import LogNorm, Normalize

from prlab.figures import scales
from prlab.figures.context import shown
from prlab.figures.grids import GridValues, Key
from prlab.figures.sheet import Sheet, tiled
from prlab.figures.style import INK, SMALL, width
from prlab.text.phrases import number


def heat_maps(table: GridValues, names: list[str]) -> Sheet:
    """A map for each classifier, a cell for each point, and one colour scale."""
    across, up = table.grid.keys
    maps = [table.values(name).T for name in names]
    known = np.array(maps)[np.isfinite(maps)]
    is_error = table.name == "errors"
    log = is_error and known.all() and scales.calls_for_log(known, 100)
    low, high = known.min(), max(known.max(), known.min() + 1e-3 * (not log))
    norm = LogNorm(low, high) if log else Normalize(low, high)
    is_cost = table.name != "auc"
    cmap = "cividis_r" if is_cost else "cividis"  # even in lightness; darker is worse
    sheet = tiled("sweep.maps", len(names), height=70)
    columns = len(sheet.widths)
    sheet.widths = [*sheet.widths, columns / 36]
    room = 125 / columns
    for cell, (name, values) in enumerate(zip(names, maps, strict=True)):
        row, column = divmod(cell, columns)
        panel = sheet.panel(
            row * (columns + 1) + column,
            title=name,
            x=across.title,
            y=up.title * (column == 0),
            x_scale=_cells(across),
            y_scale=scales.unlabelled(_cells(up)) if column else _cells(up),
        )
        longest = max(width(shown(value), SMALL) for value in across.values)
        panel.upright = not across.is_quantity and (longest + 1) * len(across.values) > room
        panel.axes.imshow(values, cmap, norm, origin="lower", aspect="auto")
        if values.shape[1] * 7 <= room and values.shape[0] * 3.5 <= sheet.height:
            for y, x in np.argwhere(np.isfinite(values)):
                text = str(number(values[y, x], ".1%" if is_error else ".3f"))
                text = text if len(text) <= 6 else "≈ 0"
                ink = "white" if (norm(values[y, x]) > 0.5) == is_cost else INK
                panel.axes.text(x, y, text, size=6, color=ink, ha="center", va="center_baseline")

    scale = scales.log_percent if log else scales.percent if is_error else scales.linear
    ticks = scale(low, high)
    bar = sheet.panel(columns, y=ticks.title.format(table.grid.say(f"axes.{table.main}")))
    bar.x_scale = scales.names([])
    bar.y_scale = scales.listed(norm(np.array(ticks.places)).clip(0, 1).tolist(), ticks.labels)
    ramp = np.linspace(0, 1, 128)[:, None]
    bar.axes.imshow(ramp, cmap, origin="lower", aspect="auto", extent=(0, 1, 0, 1))
    return sheet


def _cells(key: Key) -> scales.Scale:
    """A long range of numbers is labelled at round values, between the cells."""
    if not key.is_quantity or len(key.values) <= 12:
        short = [str(number(v)) if key.is_quantity else shown(v) for v in key.values]
        return scales.names(short if len(set(short)) == len(short) else [*map(shown, key.values)])
    scale = scales.logarithmic if key.is_geometric else scales.linear
    ticks = scale(key.values[0], key.values[-1])
    places = np.interp(ticks.places, key.values, range(len(key.values))).tolist()
    return lambda low, high: ticks._replace(places=places)
