"""Finds the header and the first sample of a table that has no numbers to tell them apart."""

from collections.abc import Collection

from prlab.sources.files.cell_values import normalized, tidy
from prlab.sources.files.contents import Grid
from prlab.sources.files.layout import Layout
from prlab.sources.files.separators import is_comment

ENOUGH_ROWS = 20  # to expect each of a sample's values to occur again


def word_layout(
    rows: Grid, usual: Grid, header: bool | None, training_names: Collection[str] | None
) -> Layout:
    """`usual` are the rows of the table's own width."""
    width, top = len(usual[0]), rows.index(usual[0])
    used = max(i for i in range(width) if any(tidy(row[i]) for row in usual)) + 1
    if header is None:
        header = _is_header(usual[0], usual[1:], training_names)
    above = [i for i in range(top) if tidy("".join(rows[i]))]
    # Start at a faulty first sample, so that it raises an error and is not skipped as a title.
    openings = set() if header else {row[0] for row in usual}
    faulty = (i for i in above if rows[i][0] in openings and not is_comment(rows[i]))
    start = top + 1 if header else next(faulty, top)
    names = [tidy(cell) for cell in usual[0]] if header else None
    return Layout(names, start, width, used, [i for i in above if i < start], [], [])


def _is_header(row: list[str], below: Grid, training_names: Collection[str] | None) -> bool:
    """A category's values occur again and again, but its name does not."""
    cells = list(map(normalized, row))
    if training_names is not None:
        if 2 * len(set(cells) & set(map(normalized, training_names))) > len(training_names):
            return True
        if len(below) < ENOUGH_ROWS:
            return False
    columns = [set(map(normalized, column)) for column in zip(*below, strict=True)]
    are_new = [
        cell not in values
        for cell, values in zip(cells, columns, strict=True)
        if len(values) < len(below)
    ]
    return 2 * sum(are_new) > len(are_new)
