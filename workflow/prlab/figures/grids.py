"""A result table over one grid of a sweep, as arrays with an axis for each key that varies."""

from functools import cached_property
from itertools import chain, product
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from prlab.figures import tickers
from prlab.figures.context import PlottedExperiment
from prlab.figures.panel import MAX_LABEL_LENGTH, Panel
from prlab.figures.style import SMALL, shortened, text_width
from prlab.numerics.arrays import Array
from prlab.results.rows import honest_split
from prlab.results.tables import as_text
from prlab.text.labels import labels

MAX_LISTED = 9  # the most values of a number that get a tick each


class SweptKey(NamedTuple):
    """One axis of a grid. Of keys that move together, one leads and the others follow it."""

    name: str
    title: str
    short: str
    values: list[Any]  # numbers ascend
    labels: list[str]
    followers: dict[str, list[Any]]
    title_with_followers: str = ""

    def swept(self, place: int) -> dict[str, Any]:
        """The values of its keys at one place."""
        return {self.name: self.values[place]} | {k: v[place] for k, v in self.followers.items()}

    @property
    def is_seed(self) -> bool:
        return self.name in ("seed", "replicate")

    @property
    def is_quantity(self) -> bool:
        return not self.is_seed and _are_places(self.values)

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
        panel.x, labels = self.title_with_followers or self.title, self.labels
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
        if self.followers and self._has_room(room):
            panel.x_ticker = tickers.listed(self.values, labels)
        elif self.followers:  # the ticks show the leading key alone
            panel.x = self.title
        elif self.is_geometric and len(labels) <= MAX_LISTED and max(map(len, labels)) <= 5:
            panel.x_ticker = tickers.listed(self.values, labels)

    def _has_room(self, room: float) -> bool:
        """Whether every value can have a tick with its label."""
        if len(self.values) > MAX_LISTED:
            return False
        places = np.log(self.places) if self.is_geometric else self.places
        widths = np.array([1.15 * text_width(label, SMALL) + 0.3 for label in self.labels])
        gaps = np.diff(places) / np.ptp(places) * 0.9 * room
        return bool(np.all(gaps > (widths[1:] + widths[:-1]) / 2))


def _swept_key(experiment: PlottedExperiment, given: dict[str, list[Any]]) -> SweptKey:
    """Of keys that move together, the first whose values are distinct numbers leads."""
    name = next((key for key, values in given.items() if _are_places(values)), next(iter(given)))
    order = list(range(len(given[name])))
    if _are_places(given[name]):
        order.sort(key=given[name].__getitem__)
    followers = {key: [values[i] for i in order] for key, values in given.items()}
    values = followers.pop(name)
    title, short = experiment.names.setting(name).title, experiment.names.setting(name).in_sentence
    texts = [experiment.label(name, value) for value in values]
    if not followers:
        return SweptKey(name, title, short, values, texts, {})
    others = zip(
        *([experiment.label(k, v) for v in own] for k, own in followers.items()), strict=True
    )
    texts = [f"{text} ({', '.join(own)})" for text, own in zip(texts, others, strict=True)]
    texts = labels(texts, lambda text: shortened(text, MAX_LABEL_LENGTH, SMALL))
    names = ", ".join(experiment.names.setting(key).short for key in followers)
    return SweptKey(name, title, short, values, texts, followers, f"{title} ({names})")


class Grid:
    def __init__(self, experiment: PlottedExperiment, index: int) -> None:
        self.experiment, self.say = experiment, experiment.say
        self.given = experiment.info.grids[index]
        axes = [keys for keys in self.given.axes if len(self.given[keys[0]]) > 1]
        self.keys = [_swept_key(experiment, {k: self.given[k] for k in keys}) for keys in axes]
        self.shape = tuple(len(key.values) for key in self.keys)

    def setting(self, key: SweptKey, place: int) -> str:
        return ", ".join(self.experiment.setting(*each) for each in key.swept(place).items())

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
        experiment, own = self.experiment, [name for key in self.keys for name in key.swept(0)]
        fixed = experiment.info.base | {key: values[0] for key, values in self.given.items()}
        points = experiment.table("points")[experiment.swept_keys]
        agreement = points.eq([as_text(fixed[key]) for key in experiment.swept_keys]).sum(axis=1)
        best = points.iloc[agreement.argsort(kind="stable")].drop_duplicates(own, keep="last")
        axes = ([key.swept(i).values() for i in range(len(key.values))] for key in self.keys)
        texts = (tuple(map(as_text, chain(*values))) for values in product(*axes))
        places = pd.DataFrame(texts, columns=own, dtype=object).reset_index(names="place")
        return places.merge(best, on=own)


class PointList(Grid):
    """A sweep whose grids each set one point, as a single row of numbered categories."""

    def __init__(self, experiment: PlottedExperiment) -> None:
        super().__init__(experiment, 0)
        self.shape = (experiment.info.size,)
        numbers = [str(i + 1) for i in range(self.shape[0])]
        self.keys = [
            SweptKey("", self.say("axes.case"), self.say("measures.case"), numbers, numbers, {})
        ]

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
        self.splits = list(rows.dropna(subset=self.main).split.unique())
        # For a file whose classes weigh by their sizes, the accuracy is what the error leaves.
        self.is_plain_share = (
            name == "errors"
            and experiment.info.points[0].draw.source.design is None
            and not (abs(rows.error + rows.accuracy - 1) > 1e-9).any()
        )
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


def _are_places(values: list[Any]) -> bool:
    """Whether they are distinct numbers."""
    return all(type(value) in (int, float) for value in values) and len(set(values)) == len(values)
