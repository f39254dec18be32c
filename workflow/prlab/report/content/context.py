"""What one chapter is written from: an experiment, the words of a language, and the pictures."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import Any

from prlab.figures import gallery
from prlab.report.content.inline import place, swept_columns
from prlab.results.names import Names
from prlab.results.reader import ExperimentResults, PointResults
from prlab.settings.experiment import changes_samples
from prlab.settings.methods import MethodInfo
from prlab.text.document import Block, Content, Figure, Paragraph, Table
from prlab.text.phrases import MISSING, Phrases

# A table's row, by column. A `str` key is looked up under `columns`, and any other is the heading.
Line = dict[Any, Content]
MAX_ROWS = 36


def table(
    key: str, caption: Content, lines: Sequence[Line], say: Phrases, stub: int
) -> list[Block]:
    """A table, or nothing if it has no values. Empty columns are left out.

    The first `stub` columns name the rows. A name that repeats the one above it is left blank.
    """
    names = list(dict.fromkeys(name for line in lines for name in line))
    kept = [
        name for name in names if any(line.get(name, "") not in ("", MISSING) for line in lines)
    ]
    stub = len(set(names[:stub]) & set(kept))
    if len(kept) <= stub:
        return []
    rows = [[line.get(name, MISSING) for name in kept] for line in lines]
    shown = [
        ["" if c < stub - 1 and row[: c + 1] == above[: c + 1] else v for c, v in enumerate(row)]
        for row, above in zip(rows, [[], *rows], strict=False)
    ]
    header = [say(f"columns.{name}") if isinstance(name, str) else name for name in kept]
    return [Table(key, caption, header, shown, stub)]


class ChapterContext:
    def __init__(self, experiment: ExperimentResults, settings: Mapping[str, Any]) -> None:
        """`settings` are those of the report's job."""
        self.experiment, self.base = experiment, experiment.base
        self.language: str = settings["language"]
        self.methods: dict[str, MethodInfo] = settings["methods"]
        self.chosen_by_leave_one_out: list[str] = settings[
            "chosen_by_leave_one_out"
        ]  # setups' keys
        self.say = Phrases(self.language, "experiment")
        self.names = Names(experiment.info, self.language)
        self.says_where = True  # in captions, for a point of a sweep
        self.replicated = experiment.replicated
        self.is_of_file = self.base.source.design is None
        self.swept = experiment.info.size > 1

    @cached_property
    def percent(self) -> str:
        """The format of error rates: it has a third decimal if the samples are many enough."""
        rows = self.base.rows("errors", label="")
        many = any(row["count"] * self.base.settings.replicates >= 10**5 for row in rows)
        return ".3%" if many else ".2%"

    @cached_property
    def pictures(self) -> list[gallery.Picture]:
        return gallery.read(self.experiment.file("figures"))

    @cached_property
    def results(self) -> ExperimentResults:
        """With the classes as the result tables and the user's cells name them."""
        info = self.experiment.info
        return ExperimentResults(info) if info.names else self.experiment

    def takes(self, method: str) -> tuple[str, ...]:
        """Which of the experiment's settings, such as `priors`, a method heeds."""
        return self.methods[method].takes

    @property
    def has_one_feature(self) -> bool:
        return len(self.base.features) == 1 and not self.is_swept("features")

    def is_swept(self, key: str) -> bool:
        """Whether the sweep varies a key, or a part of it."""
        return self.swept and any(key in each.split(".") for each in self.experiment.swept_keys)

    @cached_property
    def details(self) -> list["ChapterContext"]:
        """A copy for each point that is shown in detail."""
        points = {point.name: point for point in self.experiment.points}
        copies = [copy(self) for _ in self.experiment.info.detailed]
        for each, name in zip(copies, self.experiment.info.detailed, strict=True):
            each.base, each.says_where = points[name], False
        return copies if copies[1:] else [self]

    def at_each_point(self, part: Callable[["ChapterContext"], list[Block]]) -> list[Block]:
        """A part's tables for all the points in detail. Each becomes one, with the swept values in
        its first columns, unless it is the same at every point."""
        found: dict[str, list[tuple[PointResults, Table]]] = {}
        for each in self.details:
            for block in part(each):
                assert isinstance(block, Table)
                found.setdefault(block.key, []).append((each.base, block))
        return [block for tables in found.values() for block in self._joined(tables)]

    def _joined(self, tables: list[tuple[PointResults, Table]]) -> list[Block]:
        first = tables[0][1]
        if all(each == first for _, each in tables) and len(tables) == len(self.details):
            return [first]
        lines: list[Line] = [
            self.place(point) | {(name,): cell for name, cell in zip(each.header, row, strict=True)}
            for point, each in tables
            for row in each.rows
        ]
        stub = first.stub + len(self.experiment.swept_keys)
        return table(first.key, first.caption, lines, self.say, stub)

    def paragraph(self, *sentences: Content) -> list[Block]:
        text = self.say.sentences(sentences)
        return [Paragraph(text)] if text else []

    def file(self, name: str) -> str:
        return f"results/{self.experiment.name}/{name}"

    def split_name(self, split: str) -> Content:
        return self.say(f"splits.{split}")

    def table(
        self, key: str, lines: Sequence[Line], *caption: Content, stub: int = 1
    ) -> list[Block]:
        text = self.say.sentences(caption)
        lines = [
            own | self._classifier(own["classifier"]) if "classifier" in own else own
            for own in lines
        ]
        return table(f"{self.experiment.name}/{key}", text, lines, self.say, stub)

    def _classifier(self, name: Content) -> Line:
        """The column is left out where an experiment has only one."""
        is_alone = len({owner for owner, _ in self.names.methods if owner}) == 1
        is_needed = not is_alone or self.experiment.info.chapter
        return {"classifier": self.names.classifier(str(name)) if is_needed else ""}

    def place(self, point: PointResults) -> Line:
        """The first columns of a `long_table`."""
        return swept_columns(point, self.names) if self.swept else {}

    def long_table(
        self, key: str, lines: Sequence[Line], file: str, caption: Content, stub: int = 1
    ) -> list[Block]:
        """A table over the points of a sweep. `file` has the lines that do not fit."""
        is_cut = lines[MAX_ROWS:] or len(self.experiment.points) < self.experiment.info.size
        rest = self.say("legend.first_rows", file=self.file(file)) if is_cut else ()
        stub += len(self.experiment.swept_keys) if self.swept else 0
        return self.table(key, lines[:MAX_ROWS], caption, rest, stub=stub)

    def where(self, point: PointResults, keys: list[str] | None = None) -> Content:
        return place(point, self.names, keys) if self.swept else ()

    def here(self, of_samples: bool = False) -> Content:
        """A caption's sentence that says which point of the sweep is shown. A table `of_samples`
        needs only the settings that change them."""
        keys = list(filter(changes_samples, self.base.swept)) if of_samples else None
        where = self.where(self.base, keys) if self.says_where else ()
        return self.say("here", place=where) if where else ()

    def figures(
        self,
        kinds: Collection[str],
        every_point: bool = False,
        over: str | None = None,
        classifier: str | None = None,
    ) -> list[Figure]:
        """Unless `every_point` is set, only the base is shown, or else the first point drawn."""
        found = [picture for picture in self.pictures if picture.kind in kinds]
        found = [picture for picture in found if classifier in (None, picture.classifier)]
        if over is not None:
            keys = [next(iter(grid), "") for grid in self.experiment.info.grids]
            found = [each for each in found if each.grid is not None and keys[each.grid] == over]
        drawn = [picture.point for picture in found if picture.point is not None]
        if drawn and not (every_point or self.details[1:]):
            chosen = self.base.name if self.base.name in drawn else drawn[0]
            found = [picture for picture in found if picture.point in (None, chosen)]
        return [self.figure(row) for row in _side_by_side(found)]

    def figure(self, row: list[gallery.Picture]) -> Figure:
        """Of one picture, or of two side by side."""
        return Figure(
            f"{self.experiment.name}/{Path(row[0].file).name}",
            gallery.caption(row[0], self.language, *row[1:]),
            [Path(picture.file) for picture in row],
        )


def _side_by_side(pictures: Iterable[gallery.Picture]) -> list[list[gallery.Picture]]:
    rows: list[list[gallery.Picture]] = []
    for picture in pictures:
        if picture.half and rows and [(p.half, p.kind) for p in rows[-1]] == [(True, picture.kind)]:
            rows[-1].append(picture)
        else:
            rows.append([picture])
    return rows
