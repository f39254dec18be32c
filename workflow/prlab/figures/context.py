"""What the figures are drawn from: the results, with the words and styles that label them."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np

from prlab.figures.style import Style, series_style, shortened
from prlab.numerics.arrays import Array
from prlab.results import bundle
from prlab.results.reader import ExperimentResults, PointResults
from prlab.results.tables import Row, as_text
from prlab.settings.experiment import ExperimentInfo
from prlab.text.phrases import Phrases


class PlottedExperiment(ExperimentResults):
    """An experiment's results, and what all its figures share."""

    def __init__(self, info: ExperimentInfo, language: str) -> None:
        super().__init__(info)
        self.words = Phrases(language, "figures")
        self.say = self.words.plain
        # Each pulse signal's trace and histogram, by its file. Several figures may show one.
        self.signals: dict[str, Any] = {}
        self._rules = [name for point in info.points for name in point.classifiers]

    @cached_property
    def regions(self) -> dict[str, Any]:
        return bundle.read(self.file("regions.bundle")) if "roc" in self.info.tables else {}

    def classifier_style(self, classifier: str) -> Style:
        """A classifier looks the same in all the experiment's figures."""
        self._rules = list(dict.fromkeys([*self._rules, classifier]))
        return series_style(self._rules.index(classifier))

    def key_name(self, key: str, form: str = "keys") -> str:
        """A swept key in words, or in short with the form "symbols". A key that has no name of
        its own stays as it was typed."""
        head, tail = key.partition(".")[0], key.rpartition(".")[2]
        known = f"{form}.{head}.{tail}" if head == "classifiers" else f"{form}.{key}"
        rivals = [k for k in self.swept_keys if k.startswith(head) and k.endswith(f".{tail}")]
        return self.say(known) if known in self.words and len(rivals) < 2 else key

    def setting(self, key: str, value: Any) -> str:
        return f"{self.key_name(key, 'symbols')} = {shortened(value_label(value), 80)}"


class PlottedPoint(PointResults):
    """One point's results, with its title and the plane in which its samples are drawn."""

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

    @cached_property
    def plane(self) -> tuple[Array, Array]:
        """The centre and the axes: a sample is drawn at (sample − centre) @ axes."""
        width = len(self.samples.features)
        if width <= 2:
            return np.zeros(width), np.eye(width)
        if self.regions:
            return self.regions["centre"], self.regions["axes"]
        from prlab.classifiers.fisher import fisher_plane

        return fisher_plane(next(iter(self.samples.splits.values())))

    @cached_property
    def places(self) -> dict[str, list[Array]]:
        """Each split's samples in the plane, by class."""
        centre, axes = self.plane
        splits = self.samples.splits.items()
        return {split: [(group[0] - centre) @ axes for group in groups] for split, groups in splits}


def column(rows: Iterable[Row], name: str) -> Array:
    return np.array([row[name] for row in rows], dtype=float)


def distinct(rows: Iterable[Row], name: str) -> list[str]:
    return list(dict.fromkeys(row[name] for row in rows))


def value_label(value: Any) -> str:
    """A swept value as a label shows it."""
    if isinstance(value, list):
        return "[" + ", ".join(map(value_label, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {value_label(each)}" for key, each in value.items()) + "}"
    return value if isinstance(value, str) else as_text(value).replace("-", "−") or "–"
