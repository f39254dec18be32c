"""Finds the header and the first sample among the first rows of a file."""

import re
from typing import NamedTuple

from prlab.errors import InputError
from prlab.sources.files.cell_values import is_number, is_text, normalized, possible_values, tidy
from prlab.sources.files.contents import Grid
from prlab.sources.files.separators import COMMENT, are_words, is_comment, usual_rows

# A word or a number in a line whose separator is unknown.
WORD = re.compile(r"[^\s,;|，]+")
# A unit is anything in brackets, or a common unit with an optional ending as in mg/dL or m^2.
UNIT = re.compile(
    r"[(\[].*[)\]]|(%|°[cf]?|[kcdmμn]?(m[23]?|g|l|s|hz|pa|mol)|[km][vwaj]|lbs?|oz|ft|in(ch(es)?)?"
    r"|sec|min|[hy]rs?|(second|minute|hour|day|week|month|year|degree|point|count|unit)s|deg|rad"
    r"|mmhg|bpm|ppm|rpm|db|k?cal|px|usd|eur|[厘毫千]?[米克升]|公[斤分里]|[岁秒分元码度])([/^].*)?"
)
ROW_NAMES = "row.names"


class Layout(NamedTuple):
    header: list[str] | None
    start: int  # the index of the first sample's row
    width: int
    used: int  # the width without empty columns at the end
    skipped: list[int]  # the indices of titles and comments above the first sample
    counts: list[int]  # the indices of lines that give the table's size
    rivals: list[int]  # the indices of other rows that could be the header


def _filled(row: list[str]) -> list[str]:
    return [cell for cell in row if tidy(cell)]


def to_width(row: list[str], width: int, used: int) -> list[str]:
    """Adds or removes empty cells at the end of a row to give it the table's width, if possible."""
    return (row + [""] * width)[:width] if len(row) >= used and not _filled(row[width:]) else row


def with_row_names(rows: Grid, lines: list[str]) -> Grid:
    """Completes a header from R's write.table, which has no cell above the row names."""
    usual = usual_rows(rows)
    top = rows.index(usual[0]) - 1 if usual else -1
    if top < 0 or len(rows[top]) != len(usual[0]) - 1 or is_comment(rows[top]):
        return rows
    names = [tidy(row[0]) for row in usual]
    if len(set(names)) < max(len(names), 2) or not all(map(is_text, rows[top])):
        return rows
    # Without R's quotes the line may be a title, and then the first column is a feature.
    if lines[top].startswith('"') and lines[top + 1].startswith('"'):
        found = True
    elif all(name.isdecimal() for name in names):
        found = _are_row_numbers(list(map(int, names)))
    else:
        found = len(names) >= 5 and all(map(is_text, names))
    return [*rows[:top], [ROW_NAMES, *rows[top]], *rows[top + 1 :]] if found else rows


def _are_row_numbers(values: list[int]) -> bool:
    """Whether these look like row numbers: a sorted subset, or a shuffle of most of them."""
    if values == sorted(values):
        return values[0] < 10 and values[-1] <= max(100, 10 * len(values))
    return len(values) >= 20 and max(values) <= 1.5 * len(values)


def find_layout(path: str, rows: Grid, header: bool | None, blanks: bool = False) -> Layout:
    """`header` is the user's setting, and `blanks` says that blanks separate the cells."""
    if blanks:  # Splitting at blanks has cut each comment into cells, so join them again.
        rows = [[" ".join(row)] if re.match(COMMENT, " ".join(row)) else row for row in rows]
    usual = usual_rows(rows)
    if not usual or are_words(usual):
        problem = "has no rows of numbers" if any(map(_filled, rows)) else "is empty"
        raise InputError(f"{path} {problem}. Each sample needs a row with its features' values.")
    width = len(usual[0])
    used = max(i for i in range(width) if any(tidy(row[i]) for row in usual)) + 1
    rows = [to_width(row, width, used) for row in rows]
    numeric = [
        index
        for index, cells in enumerate(zip(*usual, strict=True))
        if sum(map(is_number, cells)) > sum(map(is_text, cells))
    ]

    def is_sample(row: list[str]) -> bool:
        return (
            len(row) == width
            and len(_filled(row)) >= min(2, len(numeric))
            and any(map(is_number, row))
            and not any(is_text(row[index]) for index in numeric)
        )

    start = next((i for i, row in enumerate(rows) if is_sample(row)), rows.index(usual[0]))
    above = [i for i in range(start) if _filled(rows[i])]
    possible_names = {
        i: names for i in above if (names := _names(rows[i], usual, used, numeric, blanks))
    }
    mistyped = [
        i for i in possible_names if not header and _is_mistyped(rows[i], rows[start:], numeric)
    ]
    possible_names = {i: names for i, names in possible_names.items() if i not in mistyped}
    plain = [i for i in possible_names if not is_comment(rows[i])]
    # A comment's words may match the blank-separated columns by chance.
    candidates = plain or ([] if blanks and not header else list(possible_names))
    units = [
        i
        for i in candidates
        if i - 1 in candidates and _are_units(possible_names[i], numeric, blanks)
    ]
    # Prefer the row with the most distinct names, since headings over groups of columns repeat. In
    # a tie take the lower row, since titles come first.
    top = max(
        (i for i in candidates if i not in units),
        key=lambda i: (len(set(filter(is_text, possible_names[i]))), i),
        default=None,
    )

    if header is False:
        top = None
    counts = [i for i in above if top is None and _gives_size(rows[i], usual, used)]
    above = [i for i in above if i not in counts]
    if top is None and header is not False:
        first = start if header else min([start, *mistyped])
        below = [row for row in rows[first + 1 :] if is_sample(row)]
        # Where a line of counts stands in place of names, `header: true` means that line.
        if (header and not counts) or _is_numbered_header(path, rows[first], below):
            top, start = first, max(start, first + 1)
            possible_names[top] = [tidy(cell) for cell in rows[top]]

    # Start at a faulty first sample, so that it raises an error and is not skipped as a title.
    faulty = [i for i in above if i in mistyped or looks_like_sample(rows[i], width)]
    start = min([start, *(i for i in faulty if top is None or i > top)])
    rivals = [i for i in plain if top is not None and i != top]
    skipped = [i for i in above if i < start and i != top and i not in rivals]
    names = None if top is None else possible_names[top]
    return Layout(names, start, width, used, skipped, counts, rivals)


def _gives_size(row: list[str], usual: Grid, used: int) -> bool:
    """Whether a line such as "150 4 3" gives the table's size, and is not a truncated sample."""
    words = WORD.findall(" ".join(row))
    if len(row) == len(usual[0]) or not all(word.isdecimal() for word in words):
        return False
    if {str(size) for size in (used - 1, used, len(usual))}.intersection(words):
        return True
    return len(words) > 1 and _mostly_fractions([other[: len(words)] for other in usual])


def _mostly_fractions(rows: Grid) -> bool:
    numbers = [values for row in rows for values in map(possible_values, row) if values]
    return 2 * sum(any(v % 1 for v in values.values()) for values in numbers) > len(numbers)


def _are_units(names: list[str], numeric: list[int], blanks: bool) -> bool:
    """Whether most of the cells above the numeric columns are units."""
    cells = [normalized(names[i]) for i in numeric if is_text(names[i])]
    # Here the row above may be a title, so a single letter such as L or m may be a column's name.
    if blanks:
        cells = [cell for cell in cells if not re.fullmatch("[a-z]", cell)]
    return 2 * sum(bool(UNIT.fullmatch(cell)) for cell in cells) > len(cells)


def looks_like_sample(row: list[str], width: int) -> bool:
    """Whether a row of the wrong shape looks like a faulty sample, and not like prose."""
    words = WORD.findall(" ".join(row))
    count, texts = sum(map(is_number, words)), sum(map(is_text, words))
    if is_comment(row) or count < (1 if width <= 2 else 2):
        return False
    return count > texts or (count == texts and len(words) == width)


def _names(
    row: list[str], usual: Grid, used: int, numeric: list[int], blanks: bool
) -> list[str] | None:
    """The row as column names, or None if it cannot be the header."""
    if is_comment(row):  # as numpy's savetxt writes a header
        first = re.sub(COMMENT, "", row[0])
        row = first.split() if blanks else [first, *row[1:]]
    names, width = [tidy(cell) for cell in row], len(usual[0])
    if len(names) < used or any(names[width:]):
        return None
    names = (names + [""] * width)[:width]
    if any(is_number(name) for i, name in enumerate(names) if i not in numeric):
        return None  # a title such as "Survey of 2024"
    if numeric == [0] and used > 1 and all(names[1:used]):
        return names  # pandas gives its index no name
    enough = 2 * sum(bool(names[i]) for i in numeric) >= len(numeric)
    return names if enough and len(_filled(names)) >= min(2, len(_filled(usual[0]))) else None


def _is_mistyped(row: list[str], below: Grid, numeric: list[int]) -> bool:
    """Whether a row is a sample with a typo, and not a header such as "400, 500, class".

    A sample's label occurs again in the rows below it. The name of the label column does not.
    """
    if len(row) <= max(numeric, default=0) or is_comment(row):
        return False
    words = {(i, normalized(cell)) for i, cell in enumerate(row) if i not in numeric and cell}
    if words & {(i, normalized(other[i])) for other in below for i, _ in words if i < len(other)}:
        return any(row[i] and not is_text(row[i]) for i in numeric) or len(numeric) == 1
    return not words and looks_like_sample(row, len(row))


def _is_numbered_header(path: str, row: list[str], below: Grid) -> bool:
    """Whether a row such as "0, 1, 2, y" is the header that pandas gives an array.

    It is if its last name occurs nowhere among the labels below. An unclear case raises an error.
    """
    numbers = [tidy(cell) for cell in row if is_number(cell)]
    if len(below) < 3 or not numbers:
        return False
    words = [i for i, cell in enumerate(row) if is_text(cell)]
    label = words[-1] if words else max(i for i, cell in enumerate(row) if tidy(cell))
    labels = {normalized(other[label]) for other in below}
    repeat = 2 * len(labels) <= len(below) + 1
    is_new = repeat and normalized(row[label]) not in labels
    if _counts_from(0, numbers) and is_new and (words or len(numbers) > 2):
        return True
    # If the labels were appended as a second array, pandas names their column 0 again.
    joined = len(numbers) > 3 and _counts_from(0, numbers[:-1])
    numbered = joined or _counts_from(0, numbers) or _counts_from(1, numbers)
    if numbered and len(numbers) > 1 and not words and _mostly_fractions(below):
        raise InputError(
            f"{path}: the row {', '.join(numbers)[:80]!r} could be column names or a sample. "
            "Set files.header to true or false."
        )
    return False


def _counts_from(first: int, cells: list[str]) -> bool:
    return cells == [str(first + i) for i in range(len(cells))]
