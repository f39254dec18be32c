"""Reads delimited or blank-aligned text. The layout is found from the first rows."""

import csv
import io
import re
from dataclasses import replace

import numpy as np

from prlab.errors import InputError
from prlab.sources.files import ReadingNote
from prlab.sources.files.cell_values import decimal_mark, is_marked, is_number, is_text
from prlab.sources.files.columns import filled_rows, is_empty
from prlab.sources.files.contents import Grid, padded, plain_read_errors
from prlab.sources.files.layout import ROW_NAMES, find_layout, with_row_names
from prlab.sources.files.limits import LIMITS, check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions, abridged, note
from prlab.sources.files.rows import Dialect, ParsedRows, parse_rows
from prlab.sources.files.separators import (
    BLANKS,
    COMMENT,
    are_words,
    likely_separators,
    split,
    usual_rows,
)
from prlab.sources.files.words import word_layout

SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "blank": BLANKS, "blanks": BLANKS, "space": BLANKS}
SEPARATOR_NOTES = {"\t": "text_tabs", BLANKS: "text_blanks"}


def parse_text(path: str, data: bytes, encoding: str, options: ReadOptions) -> RawTable:
    if options.skip:  # Empty the skipped lines, so that the other lines keep their numbers.
        *skipped, rest = (data + b"\n").split(b"\n", options.skip)
        data = b"\n" * len(skipped) + rest
    lines = _first_lines(data)
    if options.samples_in != "columns":
        check_limits(f"A line of {path}", characters=max(map(len, lines), default=0))
    if options.separator is None:
        with plain_read_errors(path, "a table"):
            separators = likely_separators([line[: LIMITS["characters"]] for line in lines])
    else:
        separators = [SEPARATOR_NAMES.get(options.separator, options.separator)]
        if not re.fullmatch(r"[\t !#-~，]", separators[0]):
            raise InputError("files.separator is one character such as ';', or tab, or blanks.")
    errors = []
    for separator in separators:
        try:
            if options.samples_in == "columns":
                lines = [line for line in data.decode().split("\n") if not re.match(COMMENT, line)]
                table = parse_grid(path, split(lines, separator)[0], replace(options, skip=0))
            else:
                table = _parse(path, data, separator, options)
        except InputError as error:
            errors.append(error)
            continue
        kind = SEPARATOR_NOTES.get(separator, "text")
        table.notes.insert(0, note(kind, path, encoding=encoding.upper(), separator=separator))
        return table
    raise errors[0]


def parse_grid(path: str, rows: Grid, options: ReadOptions) -> RawTable:
    """Reads a grid of cells, such as a sheet, by writing it as CSV and parsing that as text."""
    rows = [row if number > options.skip else [] for number, row in enumerate(rows, 1)]
    lines = padded([[cell.replace("\n", " ").replace("\r", "") for cell in row] for row in rows])
    text = io.StringIO()
    transposed = options.samples_in == "columns"
    csv.writer(text, lineterminator="\n").writerows(
        zip(*lines, strict=True) if transposed else lines
    )
    table = _parse(path, text.getvalue().encode(), ",", options)
    return replace(table, notes=[note("turned", path), *table.notes]) if transposed else table


def _first_lines(data: bytes) -> list[str]:
    """The start of the file, up to its hundredth line with digits, or less if lines are long."""
    lines: list[str] = []
    count = size = 0
    for encoded in io.BytesIO(data):
        if count >= 100 or (count >= 8 and size > 20_000):
            break
        line = encoded.decode().removesuffix("\n")
        lines.append(line)
        if (re.search(r"\d", line) and not re.match(COMMENT, line)) or len(lines) > 10_000:
            count, size = count + 1, size + len(line)
    return lines


def _parse(path: str, data: bytes, separator: str, options: ReadOptions) -> RawTable:
    lines = _first_lines(data)
    with plain_read_errors(path, "a table"):
        rows, starts = split(lines, separator)
    check_limits(path, columns=max(map(len, rows), default=0))
    openings = [lines[start] for start in starts]
    if separator == BLANKS:
        rows = _join_names(rows, openings)
    if options.missing:
        rows = [
            ["?" if is_text(c) and is_marked(c, options.missing) else c for c in row]
            for row in rows
        ]
    if options.header is not False:
        rows = with_row_names(rows, openings)
    usual = usual_rows(rows)
    # In a training file, one row of words is only a header.
    if words := are_words(usual) and (options.testing or len(usual) > 1):
        layout = word_layout(rows, usual, options.header, options.training_names)
    else:
        layout = find_layout(path, rows, options.header, blanks=separator == BLANKS)
    first = [*starts, len(lines)][layout.start]
    start = sum(len(line.encode()) + 1 for line in lines[:first])
    body = parse_rows(path, data, start, Dialect(separator, layout.width, layout.used, words))

    names = layout.header or [""] * layout.width
    kept = [i for i, column in enumerate(body.columns) if names[i] or not is_empty(column)]
    if not kept:
        raise InputError(f"{path} is empty.")
    sample = (cell for row in rows[layout.start :] for cell in row)
    decimal = options.decimal or decimal_mark(sample)
    header = layout.header and [names[i] for i in kept]
    notes = [note("header" if header else "no_header", path)]
    numbered = header and not any(map(is_text, header)) and any(map(is_number, header))
    if header and not options.header and (numbered or words):
        notes = [note("numbered_header", path, names=abridged(header))]
    if header and layout.rivals:
        rivals = abridged(starts[i] + 1 for i in layout.rivals)
        notes.append(note("rival_header", path, names=abridged(filter(None, header)), rows=rivals))
    if decimal == ",":
        notes.append(note("decimal_comma", path))
    titles, counts = ([starts[i] + 1 for i in each] for each in (layout.skipped, layout.counts))
    notes += _skipped_notes(path, titles, counts, body)
    if len(kept) < layout.width:
        notes.append(note("empty_columns", path, count=layout.width - len(kept)))
    columns, index = [body.columns[i] for i in kept], [0] if names[0] == ROW_NAMES else []
    return RawTable(path, header, columns, body.numbers, notes, decimal, index=index)


def _skipped_notes(
    path: str, titles: list[int], counts: list[int], body: ParsedRows
) -> list[ReadingNote]:
    """Notes on the skipped lines.

    Text above or below the table is harmless. Text between samples may be a damaged sample, so it
    gets a note of its own.
    """
    amid = []
    if body.prose:
        filled = filled_rows(body.columns, np.arange(len(body.numbers)))
        last = body.numbers[filled].max(initial=0)
        amid = [line for line in body.prose if line < last]
    harmless = sorted([*titles, *body.comments, *body.prose[len(amid) :]])
    kinds = {"skipped_lines": harmless, "skipped_counts": counts, "skipped_amid": amid}
    return [note(kind, path, count=len(at), rows=abridged(at)) for kind, at in kinds.items() if at]


def _join_names(rows: Grid, lines: list[str]) -> Grid:
    """Splits an aligned header at its wide gaps only, since a name may contain single blanks."""
    widths = {len(row) for row in rows if any(map(is_number, row))}
    joined = (re.split(r"\s{2,}|\t", line.strip()) for line in lines)
    return [
        names if len(names) in widths and not any(map(is_number, row)) and len(names) > 1 else row
        for row, names in zip(rows, joined, strict=True)
    ]
