"""Features that are the pixels of a picture, and the order in which they are stored."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import ReadingNote
from prlab.sources.files.raw_table import RawTable, note

ORDERS = {"rows": "C", "columns": "F"}  # as numpy's reshape names them
CLEARLY = 0.95  # An order is taken if its pictures are at most this rough beside the other's.


def find_image(
    table: RawTable, groups: list[Array], shape: Sequence[int], order: str | None
) -> tuple[dict[str, Any], ReadingNote]:
    """The shape and the order with which `reshape` makes a sample an upright picture."""
    (height, width), features = shape, groups[0].shape[1]
    if height * width != features:
        raise InputError(
            f"files.image: {height} × {width} is {height * width:,} pixels, but {table.path} has "
            f"{features:,} features. Give [height, width] of a grey picture, and check "
            "files.label and files.features."
        )
    is_matlab = any(each["kind"].startswith("matlab") for each in table.notes)
    order = order or _smoother_order(groups, shape) or ("columns" if is_matlab else "rows")
    image = {"shape": [height, width], "order": ORDERS[order]}
    return image, note(f"image_{order}", table.path, height=height, width=width)


def _smoother_order(groups: list[Array], shape: Sequence[int]) -> str | None:
    """In the right order, neighbouring pixels are alike. A square is as smooth in either."""
    samples = np.concatenate([group[:100] for group in groups])
    samples -= samples.mean(axis=0)
    height, width = shape
    # Column by column, the pictures come out turned over, which leaves them as rough.
    pictures = {
        "rows": samples.reshape(-1, height, width),
        "columns": samples.reshape(-1, width, height),
    }
    roughness = {
        order: sum(np.square(np.diff(each, axis=axis)).sum() for axis in (1, 2))
        for order, each in pictures.items()
    }
    best, other = sorted(roughness, key=roughness.__getitem__)
    return best if roughness[best] < CLEARLY * roughness[other] else None
