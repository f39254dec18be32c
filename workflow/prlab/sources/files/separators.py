"""Splits lines of text into cells, and guesses which separator a file uses."""

import csv
import re
from collections import Counter
from contextlib import suppress

from prlab.sources.files.cell_values import is_number, is_text
from prlab.sources.files.contents import Grid

BLANKS = " "
# A tie goes to the earlier one. Commas come last because they also occur inside numbers.
SEPARATORS = (";", "|", "\t", BLANKS, ",", "，")

# A comment's mark must be followed by a blank, because a class may be called #1.
COMMENT = r" *\"?(?:#+|%+|//)(?=\s|$)"


def split(lines: list[str], separator: str) -> tuple[Grid, list[int]]:
    """Rows of cells, and the index of the line on which each begins."""
    if separator == BLANKS:
        lines = [" ".join(line.split()) for line in lines]
    elif separator == "，":
        lines, separator = [line.replace("，", ",") for line in lines], ","
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator)
    rows, starts = [], [0]
    for row in reader:
        rows.append(row)
        starts.append(reader.line_num)
    return rows, starts[:-1]


def likely_separators(lines: list[str]) -> list[str]:
    """The separators to try, in order. The best is the one that yields the most numeric cells."""
    lines = [line for line in lines if not re.match(COMMENT, line)]
    tables: dict[str, Grid] = {BLANKS: []}
    for mark in SEPARATORS:
        if mark == BLANKS or any(mark in line for line in lines):
            # With a wrong separator, a long line is one cell that exceeds csv's limit.
            with suppress(csv.Error):
                tables[mark] = usual_rows(split(lines, mark)[0])
    counts = {mark: sum(is_number(c) for row in rows for c in row) for mark, rows in tables.items()}
    marks = [mark for mark in SEPARATORS if mark in tables]
    best = max(marks, key=lambda mark: (counts[mark], bool(tables[mark])))
    # In "1, red", the "1," is a number too, if the comma is taken for a decimal mark.
    if counts.get(",") == counts[best] > 0 and all(row[0].endswith(",") for row in tables[best]):
        return [","]
    # A table of words has no numbers to count. Its values may have blanks, so those come last.
    cells_of = {mark: sum(map(len, rows)) for mark, rows in tables.items()}
    if worded := [mark for mark in marks if mark != BLANKS and are_words(tables[mark])]:
        widest = max(worded, key=cells_of.__getitem__)
        if are_words(tables[best]) or cells_of[widest] > cells_of[best]:
            return [widest]
    if best not in ("\t", BLANKS) or not counts.get("\t"):
        return [best]
    # Prefer tabs, which preserve empty cells and labels such as "class 1". Prefer blanks if they
    # also separate numbers within a tab-separated cell.
    cells = [cell for row in tables["\t"] for cell in row]
    phrases = [cell.split()[0] for cell in cells if is_text(cell) and " " in cell.strip()]
    ragged = any(map(is_number, phrases)) if phrases else any(" " in cell for cell in cells)
    return [BLANKS, "\t"] if ragged and counts[BLANKS] >= counts["\t"] else ["\t", BLANKS]


def usual_rows(rows: Grid) -> Grid:
    """The rows with numbers that have the commonest width, unless nearly all rows are words."""
    rows = [row for row in rows if not is_comment(row) and any(map(str.strip, row))]
    numeric = _commonest_width([row for row in rows if any(map(is_number, row))])
    words = _commonest_width([row for row in rows if sum(map(bool, map(str.strip, row))) > 1])
    return words if len(words) > max(4 * len(numeric), len(rows) / 2) else numeric


def are_words(usual: Grid) -> bool:
    """Whether the usual rows are a table of words, with hardly a number."""
    return any(not any(map(is_number, row)) for row in usual)


def _commonest_width(rows: Grid) -> Grid:
    """In a tie the width of the later rows wins, because titles come first."""
    widths = Counter(len(row) for row in reversed(rows))
    width = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if len(row) == width]


def is_comment(row: list[str]) -> bool:
    """Whether a row is a comment. A first cell of just "#" is a column's name instead."""
    return bool(row and re.match(COMMENT, row[0])) and not (row[0] == "#" and len(row) > 1)
