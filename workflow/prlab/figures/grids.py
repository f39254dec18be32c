"""A result table over one grid of a sweep, as arrays with an axis for each key that varies."""

from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from prlab.figures import tickers
from prlab.figures.context import PlottedExperiment, value_label
from prlab.figures.panel import Panel
from prlab.figures.style import SMALL, text_width
from prlab.numerics.arrays import Array
from prlab.results.rows import honest_split
from prlab.results.tables import as_text


class SweptKey(NamedTuple):
    name: str
    title: str
    short: str
    values: list[Any]  # numbers ascend

    @property
    def is_seed(self) -> bool:
        return self.name in ("seed", "replicate")

    @property
    def is_quantity(self) -> bool:
        return not self.is_seed and _all_numbers(self.values)

    @property
    def places(self) -> Array:
        return np.array(self.values if self.is_quantity else range(len(self.values)), float)

    @property
    def is_geometric(self) -> bool:
        """Whether the values lie more evenly on a log axis."""
        places = self.places
        if not self.is_quantity or places[0] <= 0 or places[-1] < 10 * places[0]:
            return False
        gaps = [np.diff(each) / np.ptp(each) for each in (np.log(places), places)]
        return len(places) == 2 or gaps[0].max() < gaps[1].max()

    def label(self, panel: Panel, room: float) -> None:
        """Make it the x axis of a panel that is about `room` millimetres wide."""
        panel.x, labels = self.title, list(map(value_label, self.values))
        if not self.is_quantity:
            panel.x_ticker = tickers.names(labels)
            longest = max(text_width(label, SMALL) for label in labels)
            panel.vertical_labels = not self.is_seed and (longest + 1) * len(labels) > room
            panel.limit(x=(-0.5, len(labels) - 0.5))
            return
        panel.axes.update_datalim(np.c_[self.places, self.places], updatey=False)
        if self.is_geometric:
            panel.axes.set_xscale("log")
            panel.x_ticker = tickers.logarithmic
        elif all(value == round(value) for value in self.values):
            panel.x_ticker = tickers.integer
        if self.is_geometric and len(labels) <= 9 and max(map(len, labels)) <= 5:
            panel.x_ticker = tickers.listed(self.values, labels)


class Grid:
    def __init__(self, experiment: PlottedExperiment, index: int) -> None:
        self.experiment, self.say = experiment, experiment.say
        self.given = experiment.info.grids[index]
        self.keys = [
            SweptKey(
                name,
                experiment.key_name(name),
                experiment.key_name(name, "symbols"),
                sorted(values) if _all_numbers(values) else values,
            )
            for name, values in self.given.items()
            if len(values) > 1
        ]
        self.shape = tuple(len(key.values) for key in self.keys)

    def select(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table's rows on this grid, in the grid's order. A new column `place` numbers the
        grid's points from 0."""
        return self._points.merge(table, on=self.experiment.swept_keys)

    @cached_property
    def _points(self) -> pd.DataFrame:
        """The swept values at each place of the grid.

        The keys of other grids should be at their base values. Since one key's value may follow
        another's, each place gets the point at which most of them are.
        """
        experiment, own = self.experiment, [key.name for key in self.keys]
        fixed = experiment.info.base | {key: values[0] for key, values in self.given.items()}
        points = experiment.table("points")[experiment.swept_keys]
        agreement = points.eq([as_text(fixed[key]) for key in experiment.swept_keys]).sum(axis=1)
        best = points.iloc[agreement.argsort(kind="stable")].drop_duplicates(own, keep="last")
        texts = product(*(map(as_text, key.values) for key in self.keys))
        places = pd.DataFrame(texts, columns=own, dtype=object).reset_index(names="place")
        return places.merge(best, on=own)


class PointList(Grid):
    """A sweep whose grids each set one point, as a single row of numbered categories."""

    def __init__(self, experiment: PlottedExperiment) -> None:
        super().__init__(experiment, 0)
        self.shape = (experiment.info.size,)
        numbers = [str(i + 1) for i in range(self.shape[0])]
        self.keys = [SweptKey("", self.say("axes.case"), self.say("measures.case"), numbers)]

    @cached_property
    def _points(self) -> pd.DataFrame:
        points = self.experiment.table("points")[self.experiment.swept_keys]
        return points.reset_index(names="place")


class GridValues:
    """One measure over a grid. Its `name` is "errors", "risk", or "auc" for two classes."""

    def __init__(self, grid: Grid, name: str) -> None:
        self.grid, self.name, self.main = grid, name, "error" if name == "errors" else name
        experiment = grid.experiment
        rows = grid.select(experiment.table("auc") if name == "auc" else experiment.overall_errors)
        self.classifiers, self.classes = list(rows.classifier.unique()), rows["class"].unique()
        self.split = honest_split(rows.split)
        self._series = dict(iter(rows.groupby(["classifier", "split"])))

    def values(self, classifier: str, column: str = "", split: str = "") -> Array:
        """An array in the grid's shape, with NaN where a point lacks the value."""
        if self.name == "risk" and column not in ("", "failed"):
            column += "_risk"  # there is an exact and a Bayes risk, but no interval
        column, values = column or self.main, np.full(self.grid.shape, np.nan)
        rows = self._series.get((classifier, split or self.split))
        if rows is not None and column in rows:
            values.flat[rows["place"].to_numpy()] = rows[column].to_numpy()
        return values

    def bayes(self, column: str) -> Array:
        return np.fmax.reduce([self.values(name, column) for name in self.classifiers])


def _all_numbers(values: list[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)
