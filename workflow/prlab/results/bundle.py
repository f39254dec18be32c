"""Nested dicts and lists with arrays among their leaves, in one file and without pickle.

The file holds the arrays one after another, then the nesting as JSON, then that text's length.
Arrays are written as they come and mapped when read, so a bundle need not fit in memory.
npz cannot be mapped, and takes three times as long over a study's many small arrays.
"""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from prlab.numerics.arrays import Array

ALIGNMENT = 8


def write(path: Path, items: Iterable[tuple[str, Any]]) -> None:
    with path.open("wb") as file:

        def store(array: Any) -> dict[str, Any]:
            file.write(bytes(-file.tell() % ALIGNMENT))
            place = [file.tell(), array.dtype.str, array.shape]
            file.write(np.ascontiguousarray(array).data)
            return {"__array__": place}

        pairs = [f"{json.dumps(key)}:{json.dumps(value, default=store)}" for key, value in items]
        index = ("{" + ",".join(pairs) + "}").encode()
        file.write(index + len(index).to_bytes(ALIGNMENT))


class Stored(NamedTuple):
    """An array that has not been read yet."""

    path: Path
    offset: int
    dtype: str
    shape: list[int]

    def load(self) -> Array:
        flat = np.fromfile(self.path, self.dtype, math.prod(self.shape), offset=self.offset)
        return flat.reshape(self.shape)


def read(path: Path, mapped: bool = True) -> dict[str, Any]:
    """Arrays are mapped, or else left as `Stored`, which holds no memory once it has been used."""
    data = np.memmap(path, mode="r")

    def fetch(node: dict[str, Any]) -> Any:
        if list(node) != ["__array__"] or not isinstance(node["__array__"], list):
            return node
        offset, dtype, shape = node["__array__"]
        return (
            np.ndarray(shape, dtype, data, offset) if mapped else Stored(path, offset, dtype, shape)
        )

    length = int.from_bytes(data[-ALIGNMENT:].tobytes())
    return json.loads(data[-ALIGNMENT - length : -ALIGNMENT].tobytes(), object_hook=fetch)
