"""The layout of a table: where its decimal points lie, and how its columns fit on paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prlab.report.writers import measuring
from prlab.report.writers.measuring import BOLD, WIDEST_CELL, WIDEST_WORD, text_width, width
from prlab.text import document as model
from prlab.text.phrases import MISSING

TABLE_LINE = measuring.TEXT_WIDTH_PT / measuring.TABLE_SIZE_PT
_GUTTERS = (1.8, 1.4, 1.0, 0.6)  # Between columns: the widest that lets the table fit is taken.
_PAGE_LINES = 18  # A table or a row of more lines may run on to the next page.
_SHORT = 5.0  # A column up to this many ems wide, such as "N = 500", never wraps.
_WHOLE_PART = re.compile(r"[−+-]?[\d,]*")


@dataclass(frozen=True)
class ColumnLayout:
    """The layout of the column at `index`. Its `width` does not include the gutter.

    A column of numbers has an indent for each row, which aligns the decimal points within a block
    of width `span`. The indent is None for a cell without a number. If the numbers are not
    `ragged`, they all have the same shape, and centring aligns them just as well.
    """

    index: int
    width: float
    indents: Sequence[float | None] = ()
    span: float = 0.0
    ragged: bool = False


@dataclass(frozen=True)
class TablePart:
    """Columns that fit side by side on the page. A wide table is split into several parts.

    `long` allows a page break between rows, and `tall_rows` allows one inside a row.
    """

    columns: Sequence[ColumnLayout]
    gutter: float
    long: bool
    tall_rows: bool


def number_columns(table: model.Table) -> list[ColumnLayout]:
    """Each column at the width of its widest cell, and lined up if it holds numbers."""
    if any(len(row) != len(table.header) for row in table.rows):
        raise ValueError(f"A row of the table {table.key!r} is not as long as its header")
    return [_column(at, [row[at] for row in table.rows]) for at in range(len(table.header))]


def parts(table: model.Table, line: float = TABLE_LINE) -> list[TablePart]:
    """Splits a table into parts that each fit `line` ems, unless wrapping its text is enough."""
    columns = number_columns(table)
    most = [max(c.width, _heading_width(table.header[c.index]), 0.5) for c in columns]
    least = [min(_min_width(table, column), most[column.index]) for column in columns]
    needs = [most, most, least, least]
    gutter = next(
        (g for g, need in zip(_GUTTERS, needs, strict=True) if sum(need) + g * len(need) <= line),
        1.0,
    )
    result = []
    for group in _groups([need + gutter for need in least], table.stub, line):
        room = line - gutter * len(group)
        widths = _share_room(room, [least[at] for at in group], [most[at] for at in group])
        kept = [replace(columns[at], width=given) for at, given in zip(group, widths, strict=True)]
        lines = [max(_lines(row[c.index], c) for c in kept) for row in table.rows]
        result.append(
            TablePart(kept, gutter, sum(lines) > _PAGE_LINES, max([0, *lines]) > _PAGE_LINES)
        )
    return result


def _leaves(
    content: model.Content,
) -> Iterator[str | model.Number | model.Matrix | model.Math | model.Code | model.Ref]:
    if isinstance(content, model.Strong | model.Emphasis):
        yield from _leaves(content.content)
    elif isinstance(
        content, str | model.Number | model.Matrix | model.Math | model.Code | model.Ref
    ):
        yield content
    else:
        for item in content:
            yield from _leaves(item)


def _heading_width(heading: model.Content) -> float:
    """The width of a heading in bold, with a little space around each formula."""
    formulas = sum(isinstance(leaf, model.Math) for leaf in _leaves(heading))
    return BOLD * width(heading) + 0.5 * formulas


def _column(index: int, cells: Sequence[model.Content]) -> ColumnLayout:
    widths = [width(cell) for cell in cells]
    firsts = [next(_leaves(cell), None) for cell in cells]
    heads = [
        text_width(_WHOLE_PART.match(first.digits)[0])  # type: ignore[index]
        if isinstance(first, model.Number) and first != MISSING
        else None
        for first in firsts
    ]
    widest = max(widths, default=0.0)
    if widest > WIDEST_CELL or not any(isinstance(first, model.Number) for first in firsts):
        return ColumnLayout(index, widest)
    point = max(head or 0.0 for head in heads)
    indents = [None if head is None else point - head for head in heads]
    shapes = {shape for shape in zip(indents, widths, strict=True) if shape[0] is not None}
    span = max((wide + (indent or 0.0) for indent, wide in shapes), default=0.0)
    return ColumnLayout(index, max(span, widest), indents, span, ragged=len(shapes) > 1)


def _min_width(table: model.Table, column: ColumnLayout) -> float:
    """The narrowest that a column may be: its longest word, and more if it holds sentences."""
    heading = BOLD * _longest_word(table.header[column.index])
    if column.indents or column.width <= _SHORT:
        return max(heading, column.width)
    words = (_longest_word(row[column.index]) for row in table.rows)
    return max(heading, min(column.width / 2.5, WIDEST_WORD), 2.0, *words)


def _longest_word(content: model.Content) -> float:
    widths = [0.0]
    for leaf in _leaves(content):
        if isinstance(leaf, str):
            widths += (min(text_width(word), WIDEST_WORD) for word in measuring.WORD.findall(leaf))
            widths.append(min(text_width(leaf), 2.0))
        else:
            widths.append(
                min(width(leaf), WIDEST_WORD if isinstance(leaf, model.Code) else WIDEST_CELL)
            )
    return max(widths) * (BOLD if isinstance(content, model.Strong) else 1.0)


def _lines(cell: model.Content, column: ColumnLayout) -> float:
    if column.indents:
        return 1
    formulas = (leaf for leaf in _leaves(cell) if isinstance(leaf, model.Math | model.Matrix))
    shown = (part for formula in formulas for part in measuring.fitted(formula, column.width))
    rows = sum(len(part.rows) for part in shown if isinstance(part, model.Matrix))
    return rows + width(cell) // (column.width + 0.01) + 1


def _groups(widths: Sequence[float], stub: int, line: float) -> list[list[int]]:
    """Divides the columns into the fewest groups that fit, of about equal width.

    Each group begins with the first `stub` columns.
    """
    if sum(widths) <= line:
        return [list(range(len(widths)))]
    while stub and sum(widths[:stub]) + max(widths[stub:], default=line) > line:
        stub -= 1
    room = line - sum(widths[:stub])

    def filled(limit: float) -> list[list[int]]:
        groups: list[list[int]] = []
        used = float("inf")
        for at in range(stub, len(widths)):
            if used + widths[at] > limit:
                groups.append(list(range(stub)))
                used = 0.0
            groups[-1].append(at)
            used += widths[at]
        return groups

    fewest = len(filled(room))
    trials = (filled(room * step / 20) for step in range(10, 21))
    return next(groups for groups in trials if len(groups) == fewest)


def _share_room(room: float, least: Sequence[float], most: Sequence[float]) -> list[float]:
    """Gives each column its `least` width, and shares the spare room evenly up to its `most`."""
    widths, spare = list(least), room - sum(least)
    order = sorted(range(len(least)), key=lambda at: most[at] - least[at])
    for done, at in enumerate(order):
        extra = min(most[at] - least[at], spare / (len(order) - done))
        widths[at] += extra
        spare -= extra
    return widths
