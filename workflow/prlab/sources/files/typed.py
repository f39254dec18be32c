"""Points that are typed into the config, as a table."""

from collections.abc import Sequence

import numpy as np

from prlab.errors import InputError
from prlab.sources.files import Points
from prlab.sources.files.columns import from_cells
from prlab.sources.files.raw_table import RawTable, ReadOptions, note


def typed_table(key: str, points: Points, options: ReadOptions) -> RawTable:
    """`key` is the points' place in the config. A flat list has one feature."""
    rows: list[Sequence[object]] = [[p] if isinstance(p, str | float | int) else p for p in points]
    if not rows or not len(rows[0]):
        raise InputError(f"{key} needs points, as in [[1, 1], [2, 0]].")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"{key}: all points need as many values, but point 1 has {len(rows[0])} and "
                f"point {number} has {len(row)}."
            )
    columns = [from_cells(cells) for cells in zip(*rows, strict=True)]
    numbers, notes = np.arange(1, len(rows) + 1), [note("typed", key)]
    return RawTable(
        key, None, columns, numbers, notes, ".", missing=options.missing, only_features=True
    )
