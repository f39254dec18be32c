"""The features that are categories: how many samples of each class have each value."""

import numpy as np

from prlab.figures import marks, tickers
from prlab.figures.context import PlottedPoint
from prlab.figures.layout import ReportFigure, for_panels
from prlab.figures.style import SMALL, SWATCH, text_width

MAX_PANELS = 12
MAX_VALUES = 12  # of a feature; the most frequent are drawn


def categories(point: PlottedPoint) -> ReportFigure:
    every = list((point.samples.categories or {}).items())
    split, groups = next(iter(point.samples.splits.items()))
    figure = for_panels("categories", min(len(every), MAX_PANELS), 30, 2 if len(every) == 4 else 3)
    figure.values["split"] = point.say(f"on.{split}")
    room, width = figure.width / len(figure.widths) - 14, 0.8 / len(groups)
    for cell, (j, values) in enumerate(every[:MAX_PANELS]):
        counts = np.array([(g[0, :, j, None] == np.arange(len(values))).sum(0) for g in groups])
        shown = np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:MAX_VALUES])
        labels = [values[i] for i in shown]
        panel = figure.panel(cell, title=point.features[j], grid="y")
        panel.y = "" if cell % len(figure.widths) else point.say("axes.count")
        panel.x_ticker, panel.y_ticker = tickers.names(labels), tickers.few_integers
        longest = max(text_width(label, SMALL) for label in labels)
        panel.vertical_labels = (1.15 * longest + 0.5) * len(labels) > room
        for c, name in enumerate(point.classes):
            # Every other class is paler, which tells neighbouring bars apart in grey.
            style = {"color": marks.class_style(c)["color"], "alpha": 0.6 if c % 2 else 1}
            places = np.arange(len(shown)) + (c - (len(groups) - 1) / 2) * width
            marks.columns(panel, places, counts[c, shown], width, gid="counts", **style)
            figure.add_to_legend(name, SWATCH | style)
        panel.limit((-0.5, len(shown) - 0.5), (0, None))
        if len(values) > MAX_VALUES:
            figure.note("notes.frequent_values", values=MAX_VALUES)
    if len(every) > MAX_PANELS:
        figure.note("notes.first_categories", shown=MAX_PANELS, categories=len(every))
    return figure
