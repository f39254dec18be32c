"""What the figures are drawn from: an experiment's results, and those of one of its points."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from prlab.figures.style import Look, fitted, look
from prlab.numerics.arrays import Array
from prlab.results import bundle
from prlab.results.address import Results
from prlab.results.tables import Row, cell
from prlab.settings.outline import Outline
from prlab.settings.point import Point
from prlab.sources.base import Samples
from prlab.text.phrases import Phrases

HONEST_FIRST = ("test", "cv", "train")


class Experiment:
    def __init__(self, outline: Outline, language: str) -> None:
        self.outline, self.results = outline, Results(outline)
        self.words = Phrases(language, "figures")
        self.say = self.words.plain
        self.replicated = any(point.replicates > 1 for point in outline["points"])
        self._by_point: dict[str, dict[tuple[str, ...], list[Row]]] = {}
        self.signals: dict[str, Any] = {}  # pulses in summary, by file: one may be in many grids
        self._rules = [name for point in outline["points"] for name in point.classifiers]

    def by_point(self, table: str) -> dict[tuple[str, ...], list[Row]]:
        """A table's rows, by the texts of their swept values."""
        if table not in self._by_point:
            groups = self._by_point[table] = {}
            for row in self.results.table(table):
                groups.setdefault(tuple(row[key] for key in self.results.swept), []).append(row)
        return self._by_point[table]

    @cached_property
    def regions(self) -> dict[str, Any]:
        if "roc" not in self.outline["tables"]:
            return {}
        return bundle.read(Path(self.outline["files"]["regions.bundle"]))

    def look(self, classifier: str) -> Look:
        """A classifier looks the same in all the experiment's figures."""
        self._rules = list(dict.fromkeys([*self._rules, classifier]))
        return look(self._rules.index(classifier))

    def key_name(self, key: str, form: str = "keys") -> str:
        """A swept key in words, or with the form "symbols" in short; else as it was typed."""
        head, tail = key.partition(".")[0], key.rpartition(".")[2]
        known = f"{form}.{head}.{tail}" if head == "classifiers" else f"{form}.{key}"
        rivals = [k for k in self.results.swept if k.startswith(head) and k.endswith(f".{tail}")]
        return self.say(known) if known in self.words and len(rivals) < 2 else key

    def setting(self, key: str, value: Any) -> str:
        return f"{self.key_name(key, 'symbols')} = {fitted(shown(value), 80)}"


class Scene:
    """One point."""

    def __init__(self, experiment: Experiment, point: Point) -> None:
        self.experiment, self.point, self.say = experiment, point, experiment.say
        self.name, self.source = point.name, point.draw.source
        outline = experiment.outline
        self.file = outline["files"].get(outline["samples"].get(self.name, ""), "")

    @property
    def title(self) -> str:
        swept = self.point.swept.items()
        return ", ".join(
            self.experiment.setting(k, value) for k, value in swept if value is not None
        )

    def rows(self, table: str, **where: str) -> list[Row]:
        place = tuple(as_text(self.point.swept[key]) for key in self.experiment.results.swept)
        rows = self.experiment.by_point(table).get(place, [])
        return [row for row in rows if all(row[key] == value for key, value in where.items())]

    def rule(self, classifier: str, quantity: str) -> Array:
        return column(self.rows("rules", classifier=classifier, quantity=quantity), "value")

    @property
    def samples(self) -> Samples:
        return _read(self.file)

    @property
    def classes(self) -> list[str]:
        return (self.source.design or self.samples).classes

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


def honest_split(rows: Iterable[Row]) -> str:
    """The split among the rows that best tells the true error."""
    return min(distinct(rows, "split"), key=HONEST_FIRST.index, default="")


def as_text(value: Any) -> str:
    """A swept value as it is read back from a table."""
    return value if isinstance(value, str) else cell(value)


def shown(value: Any) -> str:
    """A swept value for people."""
    if isinstance(value, list):
        return "[" + ", ".join(map(shown, value)) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {shown(each)}" for key, each in value.items()) + "}"
    return value if isinstance(value, str) else as_text(value).replace("-", "−") or "–"


@lru_cache(maxsize=2)
def _read(file: str) -> Samples:
    from prlab.results import samples  # a sweep's curves need no pyarrow

    return samples.read(Path(file))
