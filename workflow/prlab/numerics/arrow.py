"""Converts between numpy arrays and Arrow columns, and opens files for Arrow.

The conversions pass memory buffers directly. `pyarrow.array` and `to_numpy` would import pandas,
which takes longer than most jobs do.
"""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from prlab.numerics.arrays import Array


def numbers(values: Array) -> pa.Array:
    flat = np.ascontiguousarray(values).ravel()
    return pa.Array.from_buffers(
        pa.from_numpy_dtype(flat.dtype), flat.size, [None, pa.py_buffer(flat)]
    )


def texts(values: Sequence[str]) -> pa.Array:
    encoded = [value.encode() for value in values]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(b"".join(encoded))]
    return pa.Array.from_buffers(pa.string(), len(encoded), buffers)


def categories(codes: Array, names: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(numbers(codes.astype(np.int32, copy=False)), texts(names))


def to_array(column: pa.Array, dtype: type) -> Array:
    return np.frombuffer(column.buffers()[1], dtype)[column.offset : column.offset + len(column)]


def mapped(path: Path) -> pa.NativeFile:
    """Opens a file to read. The path is passed as bytes, since Arrow would assume UTF-8."""
    return pa.memory_map(os.fsencode(path))


def created(path: Path) -> pa.NativeFile:
    return pa.OSFile(os.fsencode(path), "wb")
