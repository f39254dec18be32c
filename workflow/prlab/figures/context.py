"""What the figures are drawn from: the results, with the words and styles that label them."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np

from prlab.external.loading import is_external
from prlab.figures.panel import MAX_LABEL_LENGTH
from prlab.figures.style import SMALL, Style, series_style, shortened
from prlab.numerics.arrays import Array
from prlab.results import bundle
from prlab.results.reader import ExperimentResults, PointResults
from prlab.results.tables import Row
from prlab.settings.experiment import ExperimentInfo
from prlab.text.labels import labels, spelled
from prlab.text.phrases import Phrases

ONE_PRIOR = re.compile(r"(gaussian\.|distributions\.)?priors\.(?P<name>.+)")
MAX_SETTING_LENGTH = 36  # of a value in a title or a legend, in millimetres


class PlottedExperiment(ExperimentResults):
    """An experiment's results, and what all its figures share."""

    def __init__(self, info: ExperimentInfo, language: str) -> None:
        super().__init__(info)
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

    def key_name(self, key: str, form: str = "keys") -> str:
        """A swept key in words, or in short with the form "symbols". A key that has no name of
        its own stays as it was typed."""
        parts = key.split(".")
        head, tail = parts[0], parts[-1]
        phrase = f"{form}.{key}"
        if (prior := ONE_PRIOR.fullmatch(key)) and not prior["name"].isdecimal():
            return self.say(f"{form}.one_prior", name=prior["name"])
        if head == "classifiers" and len(parts) > 2 and not self._is_built_in(parts[1]):
            return key if form == "keys" else key.removeprefix("classifiers.")
        if head == "classifiers" and len(parts) == 3:
            phrase = f"{form}.classifiers.{tail}"
        rivals = [k for k in self.swept_keys if k.startswith(head) and k.endswith(f".{tail}")]
        return self.say(phrase) if phrase in self.words and len(rivals) < 2 else key

    def _is_built_in(self, classifier: str) -> bool:
        """In anyone else's class, an option such as `width` may mean something else."""
        settings = (point.classifiers.get(classifier) for point in self.info.points)
        return not any(own and is_external(own.method) for own in settings)

    def label(self, key: str, value: Any, room: float = MAX_LABEL_LENGTH) -> str:
        """A swept value in `room` millimetres, shown so that it differs from the key's others."""
        if (key, room) not in self._labels:
            values = self.info.values(key)
            shown = labels(values, lambda text: shortened(text, room, SMALL))
            self._labels[key, room] = {
                spelled(v, 17): s for v, s in zip(values, shown, strict=True)
            }
        return self._labels[key, room].get(spelled(value, 17)) or shortened(spelled(value), room)

    def setting(self, key: str, value: Any) -> str:
        return f"{self.key_name(key, 'symbols')} = {self.label(key, value, MAX_SETTING_LENGTH)}"


class PlottedPoint(PointResults):
    """One point's results, with its title and its decision regions."""

    experiment: PlottedExperiment

    def __init__(self, experiment: PlottedExperiment, swept: dict[str, Any]) -> None:
        super().__init__(experiment, swept)
        self.say = experiment.say

    @property
    def title(self) -> str:
        swept = ((key, value) for key, value in self.swept.items() if value is not None)
        return ", ".join(self.experiment.setting(key, value) for key, value in swept)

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
