"""A table as WordprocessingML."""

from collections.abc import Callable, Iterator, Sequence

from prlab.report.writers import measuring, table_layout
from prlab.report.writers.docx_package import TWIPS_PER_POINT, paragraph
from prlab.text import document as model

# Word uses the reader's fonts, which may be wider than Times. Widths are multiplied by the largest
# of these factors that needs no further split of the table.
WIDTH_FACTORS = (1.35, 1.28, 1.2)
_EM = measuring.TABLE_SIZE_PT * TWIPS_PER_POINT
_CELL_MARGIN = 0.2
_BRACKET_TIP = 50  # The length of the short horizontal strokes of a matrix's bracket, in twips.

# Renders content as Word's runs, given the width in ems.
Text = Callable[[model.Content, float], str]


def tables(table: model.Table, text: Text) -> Iterator[str]:
    """One table, or several if its columns do not fit side by side."""
    trials = (
        (table_layout.parts(table, table_layout.TABLE_LINE / factor), factor)
        for factor in WIDTH_FACTORS
    )
    parts, factor = min(trials, key=lambda trial: len(trial[0]))
    for part in parts:
        widths = [int((column.width + part.gutter) * factor * _EM) for column in part.columns]
        rows = []
        for at in range(-1, len(table.rows)):
            settings = "<w:cantSplit/>" * (not part.tall_rows) + "<w:tblHeader/>" * (at < 0)
            # A long table may break across pages, but keeps a few rows together at each end.
            keep = at + 1 < len(table.rows) and not (part.long and 1 < at < len(table.rows) - 3)
            cells = (
                _cell(width, _content(table, at, column, width, "<w:keepNext/>" * keep, text))
                for column, width in zip(part.columns, widths, strict=True)
            )
            rows.append(f"<w:tr><w:trPr>{settings}</w:trPr>{''.join(cells)}</w:tr>")
        yield _table(widths, rows, "ReportTable", "center", int(_CELL_MARGIN * _EM))


def _table(widths: Sequence[int], rows: Sequence[str], style: str, side: str, margin: int) -> str:
    gap = f'w:w="{margin}" w:type="dxa"'
    grid = "".join(f'<w:gridCol w:w="{width}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="{style}"/>'
        f'<w:tblW w:w="{sum(widths)}" w:type="dxa"/><w:jc w:val="{side}"/>'
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left {gap}/><w:right {gap}/></w:tblCellMar>'
        f'<w:tblLook w:val="0620" w:firstRow="1"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>'
        f"{''.join(rows)}</w:tbl>"
    )


def _cell(twips: int, content: str, ruled: Sequence[str] = ()) -> str:
    rules = "".join(f'<w:{side} w:val="single" w:sz="4" w:color="000000"/>' for side in ruled)
    borders = f"<w:tcBorders>{rules}</w:tcBorders>" if rules else ""
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{twips}" w:type="dxa"/>{borders}'
        f'<w:vAlign w:val="center"/></w:tcPr>{content}</w:tc>'
    )


def _content(
    table: model.Table,
    at: int,
    column: table_layout.ColumnLayout,
    twips: int,
    settings: str,
    text: Text,
) -> str:
    """The XML inside the column's cell in row `at`, where row -1 is the header."""
    content = (table.header if at < 0 else table.rows[at])[column.index]
    if isinstance(content, model.Matrix):
        (shown,) = measuring.fitted(content, column.width)
        assert isinstance(shown, model.Matrix)
        gap = paragraph("MatrixGap", "", settings)
        return gap + _matrix(shown, twips - _EM, text) + gap
    indent = column.indents[at] if column.ragged and at >= 0 else None
    if indent is not None:
        left = twips / 2 + (indent - column.span * min(WIDTH_FACTORS) / 2 - _CELL_MARGIN) * _EM
        settings += f'<w:ind w:left="{round(left)}" w:right="-{_EM}"/>'
    elif column.indents:
        settings += '<w:jc w:val="center"/>'
    runs = text(content, column.width)
    if runs.startswith("\0"):  # Word would centre an equation that is alone in a paragraph.
        runs += "<w:r><w:t>\u200b</w:t></w:r>"
    return paragraph("TableHeading" if at < 0 else "TableText", runs, settings)


def _matrix(matrix: model.Matrix, room: int, text: Text) -> str:
    """A matrix as a nested table whose borders draw the brackets.

    LibreOffice would set an equation too large for a cell.
    """
    columns = zip(*matrix.rows, strict=True)
    needs = [
        max(map(measuring.width, column)) + (0.6 if j else 0.2) for j, column in enumerate(columns)
    ]
    em = min(max(WIDTH_FACTORS) * _EM, (room - 2 * _BRACKET_TIP) / sum(needs))
    widths = [int(need * em) for need in needs]
    rows = []
    for i, row in enumerate(matrix.rows):
        top = ["top"] if i == 0 else []
        bottom = ["bottom"] if i + 1 == len(matrix.rows) else []
        sides = ([*top, "left", *bottom], [*top, *bottom, "right"])
        left, right = (_cell(_BRACKET_TIP, paragraph("MatrixGap", ""), ruled) for ruled in sides)
        entries = (paragraph("MatrixEntry", text(entry, measuring.WIDEST_CELL)) for entry in row)
        rows.append(f"<w:tr>{left}{''.join(map(_cell, widths, entries))}{right}</w:tr>")
    return _table([_BRACKET_TIP, *widths, _BRACKET_TIP], rows, "Matrix", "left", 0)
