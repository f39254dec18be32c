"""What the figures are drawn from: the results, with the words and styles that label them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from prlab.figures.panel import MAX_LABEL_LENGTH
from prlab.figures.style import SMALL, Style, series_style, shortened
from prlab.numerics.arrays import Array
from prlab.results import bundle
from prlab.results.names import Names
from prlab.results.reader import ExperimentResults, PointResults
from prlab.results.tables import Row
from prlab.settings.experiment import ExperimentInfo, changes_samples
from prlab.text.labels import labels, spelled
from prlab.text.phrases import Phrases

MAX_SETTING_LENGTH = 36  # of a value in a title or a legend, in millimetres


class PlottedExperiment(ExperimentResults):
    """An experiment's results, and what all its figures share."""

    def __init__(self, info: ExperimentInfo, language: str) -> None:
        super().__init__(info, renamed=True)
        self.names = Names(info, language)
        self.words = Phrases(language, "figures")
        self.say = self.words.plain
        # Each pulse signal's trace and histogram, by its file. Several figures may show one.
        self.signals: dict[str, Any] = {}
        self._labels: dict[tuple[str, float], dict[str, str]] = {}
        self._classifiers = [name for point in info.points for name in point.classifiers]

    @cached_property
    def regions(self) -> dict[str, Any]:
        return bundle.read(self.file("regions.bundle")) if "roc" in self.info.tables else {}

    def classifier_style(self, classifier: str) -> Style:
        """A classifier looks the same in all the experiment's figures."""
        self._classifiers = list(dict.fromkeys([*self._classifiers, classifier]))
        return series_style(self._classifiers.index(classifier))

    def label(self, key: str, value: Any, room: float = MAX_LABEL_LENGTH) -> str:
        """A swept value in `room` millimetres, shown so that it differs from the key's others."""
        if (key, room) not in self._labels:
            values = self.info.values(key)
            shown = labels(
                [self.names.value(key, v) for v in values],
                lambda text: shortened(text, room, SMALL),
            )
            self._labels[key, room] = {
                spelled(v, 17): s for v, s in zip(values, shown, strict=True)
            }
        return self._labels[key, room].get(spelled(value, 17)) or shortened(spelled(value), room)

    def setting(self, key: str, value: Any) -> str:
        return f"{self.names.setting(key).short} = {self.label(key, value, MAX_SETTING_LENGTH)}"


class PlottedPoint(PointResults):
    """One point's results, with its title and its decision regions."""

    experiment: PlottedExperiment

    def __init__(self, experiment: PlottedExperiment, swept: dict[str, Any]) -> None:
        super().__init__(experiment, swept)
        self.say, self.names = experiment.say, experiment.names
        self.named_keys = list(swept)  # in its title

    @property
    def title(self) -> str:
        keys = (key for key in self.named_keys if self.swept[key] is not None)
        return ", ".join(self.experiment.setting(key, self.swept[key]) for key in keys)

    def as_samples(self) -> "PlottedPoint":
        """For a figure that only the samples decide. Its title names no other setting."""
        point = PlottedPoint(self.experiment, self.swept)
        point.named_keys = list(filter(changes_samples, self.swept))
        return point

    def rule_values(self, classifier: str, quantity: str) -> Array:
        """A quantity of a trained rule as a flat array, which is empty if the rule lacks it."""
        return column(self.rows("rules", classifier=classifier, quantity=quantity), "value")

    @property
    def regions(self) -> dict[str, Any]:
        return self.experiment.regions.get(self.name, {})

    @property
    def rules(self) -> dict[str, dict[str, Any]]:
        """What `prlab.evaluation.regions.drawn_results` has kept of each trained classifier."""
        return self.regions.get("classifiers", {})

    def titled(self, *names: str) -> str:
        """A panel's title: what it shows, and then the point."""
        return ", ".join(filter(None, [*names, self.title]))

    def vectors(self, classifier: str) -> dict[str, Array]:
        """All the quantities of a trained rule, each as a flat array."""
        rows = groupby(self.rows("rules", classifier=classifier), itemgetter("quantity"))
        return {quantity: column(own, "value") for quantity, own in rows}


def column(rows: Iterable[Row], name: str) -> Array:
    return np.array([row[name] for row in rows], dtype=float)


def distinct(rows: Iterable[Row], name: str) -> list[str]:
    return list(dict.fromkeys(row[name] for row in rows))
