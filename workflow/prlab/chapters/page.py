"""What a chapter can put on its pages. The report provides the `Page`."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, NamedTuple, Protocol

from prlab.results.reader import PointResults
from prlab.results.rows import ResultRow

Section = Literal["aim", "theory", "task", "results", "conclusions"]
Part = Literal["source", "signal", "errors", "operating_points", "predictions", "failures"]


class Value(NamedTuple):
    value: Any  # a number, a vector or a matrix
    spec: str = ""  # a format of `prlab.text.phrases.number`


class WithError(NamedTuple):
    value: float
    se: float
    spec: str

    @classmethod
    def of(cls, errors: ResultRow, spec: str) -> "WithError":
        return cls(errors.error, errors.se, spec)


class Interval(NamedTuple):
    low: float
    high: float
    spec: str


Cell = Value | WithError | Interval | PointResults | str  # a point shows its swept values
Column = Callable[[PointResults], Cell]
GroupedColumn = Callable[[PointResults, str], Cell]


class Page(Protocol):
    """Every key names a template among the chapter's words."""

    def section(self, key: Section) -> None: ...

    def subsection(self, key: str) -> None: ...

    def paragraph(self, *keys: str, style: Literal["text", "note", "bullets"] = "text") -> None:
        """Begin a paragraph, with any sentences that quote no values."""

    def say(self, key: str, /, **values: Any) -> None:
        """Add a sentence to the paragraph. The page itself fills in {table_KEY} and {figure_KIND},
        and leaves the sentence out if that table or figure turns out to be empty."""

    def formula(self, source: str) -> None: ...

    def table(self, key: str, points: Iterable[PointResults], /, **columns: Column) -> None:
        """A row for each point. A cell that raises `Missing` shows a dash."""

    def grouped_table(
        self,
        key: str,
        rows: Iterable[tuple[PointResults, str]],
        in_headings: Mapping[str, str] = ...,
        /,
        **columns: GroupedColumn,
    ) -> None:
        """A row for each class or classifier of each point. The first column names the point."""

    def figures(
        self, kind: str, *, of: str = "", every_point: bool = False, over: str = "", name: str = ""
    ) -> None:
        """Of the lab or `of` a study. Those `over` one swept key are quoted as {figure_NAME}."""

    def part(self, name: Part, *, of: str = "") -> None:
        """A part of the general chapter."""
