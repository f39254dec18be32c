"""Reads numpy's .npy and .npz files. It never unpickles, since that could run a file's code."""

import io
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files.contents import NPY, plain_read_errors
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions
from prlab.sources.files.variables import Variables, from_variables


def parse_numpy(path: str, data: bytes, options: ReadOptions) -> RawTable:
    if data.startswith(NPY):
        options = replace(options, variable=None)
    return from_variables(path, "numpy", numpy_variables(path, data), options)


def numpy_variables(path: str, data: bytes) -> Variables:
    with plain_read_errors(path, "a numpy file"):
        try:
            arrays = _load(path, data)
        except ValueError as error:
            if "allow_pickle" not in str(error):
                raise
            raise InputError(
                f"{path} holds Python objects, which are not loaded because that can run code. "
                "Save arrays of numbers or text, as from .astype(float) or .astype(str)."
            ) from None
    found: Variables = {}
    for name, array in arrays.items():
        if not array.ndim or not array.size:
            continue
        check_limits(path, cells=array.size)
        if array.dtype.names:
            fields = (field for field in array.dtype.names if array[field].ndim == 1)
            found[name] = {field: _plain(array[field]) for field in fields}
        elif array.dtype.kind in "biufSU":
            found[name] = _plain(array)
    return found


def _load(path: str, data: bytes) -> dict[str, Array]:
    if data.startswith(NPY):
        return {Path(path).stem: np.load(io.BytesIO(data), allow_pickle=False)}
    members = zipfile.ZipFile(io.BytesIO(data)).infolist()
    check_limits(f"{path}, unpacked,", bytes=sum(member.file_size for member in members))
    return dict(np.load(io.BytesIO(data), allow_pickle=False))


def _plain(array: Array) -> Array:
    """A vector or a matrix. Each image of an (n, height, width) array becomes one row."""
    array = np.char.decode(array, errors="replace") if array.dtype.kind == "S" else array
    matrix = array.reshape(len(array), -1)
    if matrix.shape[1] == 1:
        return matrix[:, 0]
    return matrix.astype(object) if matrix.dtype.kind == "U" else matrix
