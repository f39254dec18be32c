"""Heat maps of the error, the risk or the AUC over two swept keys."""

import numpy as np
from matplotlib.colors import LogNorm, Normalize

from prlab.figures import tickers
from prlab.figures.grids import GridValues, SweptKey
from prlab.figures.layout import ReportFigure, tiled
from prlab.figures.style import INK, SMALL, text_width
from prlab.text.phrases import number


def heat_maps(table: GridValues, names: list[str]) -> ReportFigure:
    """A map for each classifier, a cell for each point, and one colour scale."""
    across, up = table.grid.keys
    maps = [table.values(name).T for name in names]
    known = np.array(maps)[np.isfinite(maps)]
    is_error = table.name == "errors"
    log = is_error and known.all() and tickers.needs_log_scale(known, 100)
    low, high = known.min(), known.max()
    if not log:  # equal values still need a scale
        high = max(high, low + 1e-3)
    norm = LogNorm(low, high) if log else Normalize(low, high)
    is_cost = table.name != "auc"
    cmap = "cividis_r" if is_cost else "cividis"  # even in lightness; darker is worse
    figure = tiled("sweep.maps", len(names), height=70)
    columns = len(figure.widths)
    figure.widths = [*figure.widths, columns / 36]
    room = 125 / columns
    for cell, (name, values) in enumerate(zip(names, maps, strict=True)):
        row, column = divmod(cell, columns)
        panel = figure.panel(
            row * (columns + 1) + column,
            title=table.grid.experiment.names.classifier(name),
            x=_title(across),
            y=_title(up) if column == 0 else "",
            x_ticker=_cells(across),
            y_ticker=tickers.unlabelled(_cells(up)) if column else _cells(up),
        )
        longest = max(text_width(label, SMALL) for label in across.labels)
        is_crowded = (longest + 1) * len(across.values) > room
        is_plain = across.is_quantity and not (across.followers and _is_listed(across))
        panel.vertical_labels = is_crowded and not is_plain
        panel.axes.imshow(values, cmap, norm, origin="lower", aspect="auto")
        if values.shape[1] * 7 <= room and values.shape[0] * 3.5 <= figure.height:
            for y, x in np.argwhere(np.isfinite(values)):
                text = str(number(values[y, x], ".1%" if is_error else ".3f"))
                text = text if len(text) <= 6 else "≈ 0"
                ink = "white" if (norm(values[y, x]) > 0.5) == is_cost else INK
                panel.axes.text(x, y, text, size=6, color=ink, ha="center", va="center_baseline")

    ticker = tickers.log_percent if log else tickers.percent if is_error else tickers.linear
    ticks = ticker(low, high)
    bar = figure.panel(columns, y=ticks.title.format(table.grid.say(f"axes.{table.main}")))
    bar.x_ticker = tickers.names([])
    bar.y_ticker = tickers.listed(norm(np.array(ticks.places)).clip(0, 1).tolist(), ticks.labels)
    ramp = np.linspace(0, 1, 128)[:, None]
    bar.axes.imshow(ramp, cmap, origin="lower", aspect="auto", extent=(0, 1, 0, 1))
    return figure


def _is_listed(key: SweptKey) -> bool:
    """Whether each cell gets a label."""
    return not key.is_quantity or len(key.values) <= 12


def _title(key: SweptKey) -> str:
    return key.title_with_followers if key.followers and _is_listed(key) else key.title


def _cells(key: SweptKey) -> tickers.Ticker:
    """A long range of numbers is labelled at round values, between the cells."""
    if _is_listed(key):
        short = [str(number(v)) for v in key.values] if key.is_quantity else []
        is_clear = len(set(short)) == len(key.values) and not key.followers
        return tickers.names(short if is_clear else key.labels)
    ticker = tickers.logarithmic if key.is_geometric else tickers.linear
    ticks = ticker(key.values[0], key.values[-1])
    places = np.interp(ticks.places, key.values, range(len(key.values))).tolist()
    return lambda low, high: ticks._replace(places=places)
