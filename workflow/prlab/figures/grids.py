"""A result table over one grid of a sweep, as arrays with an axis for each key that varies."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from prlab.figures import scales
from prlab.figures.panel import Panel
from prlab.figures.scene import Experiment, as_text, distinct, honest_split, shown
from prlab.figures.style import SMALL, width
from prlab.numerics.arrays import Array
from prlab.results.tables import Row


class Key(NamedTuple):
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
        panel.x, labels = self.title, list(map(shown, self.values))
        if not self.is_quantity:
            panel.x_scale = scales.names(labels)
            longest = max(width(label, SMALL) for label in labels)
            panel.upright = not self.is_seed and (longest + 1) * len(labels) > room
            panel.limit(x=(-0.5, len(labels) - 0.5))
            return
        panel.axes.update_datalim(np.c_[self.places, self.places], updatey=False)
        if self.is_geometric:
            panel.axes.set_xscale("log")
            panel.x_scale = scales.logarithmic
        elif all(value == round(value) for value in self.values):
            panel.x_scale = scales.whole
        if self.is_geometric and len(labels) <= 9 and max(map(len, labels)) <= 5:
            panel.x_scale = scales.listed(self.values, labels)


class Grid:
    def __init__(self, experiment: Experiment, index: int) -> None:
        self.experiment, self.say = experiment, experiment.say
        self.given = experiment.outline["grids"][index]
        self.keys = [
            Key(
                name,
                experiment.key_name(name),
                experiment.key_name(name, "symbols"),
                sorted(values) if _all_numbers(values) else values,
            )
            for name, values in self.given.items()
            if len(values) > 1
        ]
        self.shape = tuple(len(key.values) for key in self.keys)

    def points(self, table: str) -> list[list[Row]]:
        """Each point's rows. Keys of other grids are at their base values, as far as they can be:
        one key's value may follow another's."""
        experiment = self.experiment
        swept = experiment.results.swept
        fixed = experiment.outline["base"] | {key: v[0] for key, v in self.given.items()}
        usual = [as_text(fixed[key]) for key in swept]
        own = [swept.index(key.name) for key in self.keys]
        found = experiment.by_point(table)
        likeliest_last = sorted(found, key=lambda at: sum(map(str.__eq__, at, usual)))
        rows = {tuple(at[i] for i in own): found[at] for at in likeliest_last}
        places = product(*(map(as_text, key.values) for key in self.keys))
        return [rows.get(place, []) for place in places]


class Cases(Grid):
    """A sweep whose grids each set one point, as a single row of numbered categories."""

    def __init__(self, experiment: Experiment) -> None:
        super().__init__(experiment, 0)
        self.shape = (experiment.outline["size"],)
        numbers = [str(i + 1) for i in range(self.shape[0])]
        self.keys = [Key("", self.say("axes.case"), self.say("measures.case"), numbers)]

    def points(self, table: str) -> list[list[Row]]:
        found = self.experiment.by_point(table)
        return [found.get(place, []) for place in self.experiment.by_point("estimates")]


class GridValues:
    """The overall rows of errors.csv, as "errors" or "risk", or those of "auc" for two classes."""

    def __init__(self, grid: Grid, name: str) -> None:
        self.grid, self.name, self.main = grid, name, "error" if name == "errors" else name
        if name == "auc":
            points = grid.points(name)
        else:
            points = [[r for r in rows if not r["class"]] for rows in grid.points("errors")]
        everything = [row for rows in points for row in rows]
        self.classifiers, self.split = distinct(everything, "classifier"), honest_split(everything)
        self.classes = distinct(everything, "class")
        self._points = [{(r["classifier"], r["split"]): r for r in rows} for rows in points]

    def values(self, classifier: str, column: str = "", split: str = "") -> Array:
        """NaN where a point lacks the figure."""
        rows = (point.get((classifier, split or self.split), {}) for point in self._points)
        if self.name == "risk" and column not in ("", "failed"):
            column += "_risk"  # there is an exact and a Bayes risk, but no interval
        values = [row.get(column or self.main, np.nan) for row in rows]
        return np.reshape(values, self.grid.shape)

    def bayes(self, column: str) -> Array:
        return np.fmax.reduce([self.values(name, column) for name in self.classifiers])


def _all_numbers(values: list[Any]) -> bool:
    return all(type(value) in (int, float) for value in values)
