"""The rows below the header, parsed by Arrow into columns of text."""

import csv
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from prlab.errors import InputError
from prlab.numerics import arrow
from prlab.numerics.arrays import Array
from prlab.sources.files.cell_values import is_number, tidy
from prlab.sources.files.columns import bytes_where, from_cells
from prlab.sources.files.contents import plain_read_errors
from prlab.sources.files.layout import looks_like_sample, to_width
from prlab.sources.files.limits import check_limits
from prlab.sources.files.separators import BLANKS, COMMENT

QUOTE = b'"'
BLOCK = 1 << 21  # bytes that one thread parses at a time; this many fit the processor's cache


class Dialect(NamedTuple):
    separator: str
    width: int
    used: int  # the width without the empty columns left by separators at the ends of rows
    words: bool  # whether the samples have no numbers


class ParsedRows(NamedTuple):
    columns: list[pa.ChunkedArray]
    numbers: Array  # each row's line number in the file
    comments: list[int]  # the line numbers of skipped comments
    prose: list[int]  # the line numbers of other skipped text


class LineBlock(NamedTuple):
    start: int
    end: int
    first: int  # the number of its first line in the file
    lines: int


def parse_rows(path: str, data: bytes, start: int, dialect: Dialect) -> ParsedRows:
    """The rows of UTF-8 text from `start` on."""
    if not re.compile(rb"\S").search(data, start):
        raise InputError(f"{path} has no samples below its header.")
    blocks = list(_blocks(data, start))
    lines = sum(block.lines for block in blocks)
    check_limits(path, rows=lines, columns=dialect.width, cells=lines * dialect.width)
    with plain_read_errors(path, "a table"), ThreadPoolExecutor(pa.cpu_count()) as pool:
        parsed = pool.map(lambda block: _parse_block(path, data, block, dialect), blocks)
        tables, rows, comments, prose = zip(*parsed, strict=True)
    columns = pa.concat_tables(tables).columns
    return ParsedRows(columns, np.concatenate(rows), [*chain(*comments)], [*chain(*prose)])


def _blocks(data: bytes, start: int) -> Iterator[LineBlock]:
    """Cuts the text into blocks of whole lines.

    A block with an odd number of quotes may end inside a cell, so it takes the rest of the text.
    """
    codes, first = np.frombuffer(data, np.uint8), data.count(b"\n", 0, start) + 1
    while start < len(data):
        end = data.find(b"\n", start + BLOCK) + 1 or len(data)
        quoted = data.find(QUOTE, start, end) >= 0
        if quoted and np.count_nonzero(codes[start:end] == ord(QUOTE)) % 2:
            end = len(data)
        lines = int(np.count_nonzero(codes[start : end - 1] == ord("\n"))) + 1
        yield LineBlock(start, end, first, lines)
        start, first = end, first + lines


def _parse_block(
    path: str, data: bytes, block: LineBlock, dialect: Dialect
) -> tuple[pa.Table, Array, list[int], list[int]]:
    separator, width, used, _ = dialect
    body, comments = _without_comments(data[block.start : block.end], block.first)
    if separator == BLANKS:
        body = _single_blanks(body)
    elif separator == "，":
        body, separator = body.replace("，".encode(), b","), ","
    wrong_width: list[int] = []
    prose: list[int] = []
    repaired: dict[int, list[str]] = {}
    faults: list[str] = []

    def on_wrong_width(row: arrow_csv.InvalidRow) -> str:
        number = block.first + row.number - 1
        cells = [cell for cell in row.text.split(separator) if tidy(cell)]
        wrong_width.append(row.number - 1)
        if not _is_faulty_sample(cells, dialect):
            prose.extend([number] if cells else [])
            return "skip"
        typed = next(csv.reader([row.text], delimiter=separator))
        if len(cells := to_width(typed, width, used)) == width:
            repaired[row.number - 1] = cells
            return "skip"
        faults.append(
            f"{path}, row {number} has {row.actual_columns} cells where the others have "
            f"{width}: {row.text[:60]!r}. Mend the row, with ? for a missing value, or set "
            "files.separator. Lines above the table are passed over with files.skip."
        )
        return "error"

    names = [str(i) for i in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(body or b"\n"),
            # Arrow reports the number of an invalid row only when it runs on one thread.
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=len(body) + 9),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=QUOTE in body,
                ignore_empty_lines=False,  # so that rows keep their numbers
                invalid_row_handler=on_wrong_width,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )
    except pa.ArrowInvalid:
        if faults:
            raise InputError(faults[0]) from None
        raise
    parsed = table.num_rows + len(wrong_width)
    if parsed < block.lines - 1 and body.count(QUOTE) % 2:
        raise InputError(f"{path}, row {block.first + parsed - 1}: a quotation mark is not closed.")
    places = np.delete(np.arange(parsed), wrong_width)
    if repaired:
        table, places = _with_rows(table, places, repaired)
    return table, block.first + places, comments, prose


def _with_rows(
    table: pa.Table, places: Array, rows: dict[int, list[str]]
) -> tuple[pa.Table, Array]:
    """Inserts rows into the table at their positions, and returns the positions of all rows."""
    columns = [from_cells(cells) for cells in zip(*rows.values(), strict=True)]
    table = pa.concat_tables([table, pa.Table.from_arrays(columns, table.column_names)])
    places = np.append(places, list(rows))
    return table.take(arrow.numbers(np.argsort(places))), np.sort(places)


def _is_faulty_sample(cells: list[str], dialect: Dialect) -> bool:
    """Whether a row of the wrong width is a damaged sample. If not, it is skipped as prose."""
    if dialect.words and len(cells) > 1:
        return True
    numbers = [is_number(cell) for cell in cells]
    cut_short = dialect.separator != BLANKS and len(cells) > 1 and any(numbers)
    return cut_short or any(numbers[:1]) or looks_like_sample(cells, dialect.width)


def _without_comments(body: bytes, first: int) -> tuple[bytes, list[int]]:
    """The text with its comment lines emptied, and the line numbers of those comments."""
    if not any(mark in body for mark in b"#%/"):
        return body, []
    parts = re.split(f"\n{COMMENT}.*".encode(), b"\n" + body)
    numbers = first - 1 + np.cumsum([part.count(b"\n") + 1 for part in parts[:-1]], dtype=int)
    return b"\n".join(parts)[1:], numbers.tolist()


def _single_blanks(body: bytes) -> bytes:
    """One space between cells, and none at either end of a line."""
    for blank in "\t" if body.isascii() else "\t\xa0\u3000":
        body = body.replace(blank.encode(), b" ")
    codes = np.frombuffer(b"".join([b"\n", body, b"\n"]), np.uint8)
    # Drop each blank that follows a blank or starts a line. Then drop those that end a line.
    codes = bytes_where(codes[1:], (codes[1:] != ord(" ")) | (codes[:-1] > ord(" ")))
    return bytes_where(codes[:-1], (codes[:-1] != ord(" ")) | (codes[1:] != ord("\n"))).tobytes()
