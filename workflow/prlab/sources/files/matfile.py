"""Loads the variables of MATLAB's .mat files."""

import io
import warnings
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from math import prod
from typing import Any

import numpy as np
from scipy.io import loadmat, whosmat
from scipy.sparse import issparse

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.sources.files import EXPORTED_MAT
from prlab.sources.files.contents import plain_read_errors
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, ReadOptions
from prlab.sources.files.variables import Columns, Variables, from_variables
from prlab.wording import distinct_names


def parse_mat(path: str, data: bytes, options: ReadOptions) -> RawTable:
    read = _exported if data.startswith(EXPORTED_MAT) else mat_variables
    return from_variables(path, "matlab", read(path, data), options)


def _exported(path: str, data: bytes) -> Variables:
    """A file from `export` as one table, with the names that its numbers stand for."""
    with plain_read_errors(path, "a MATLAB file"):
        found = _load(path, data)
        columns, names = list(found["X"].T), list(_unwrapped(found["feature_names"][0]))
        words = list(found["category_names"][0]) if "category_names" in found else []
        words = words or [np.empty(0)] * len(columns)
        if "y" in found:
            columns, words = [*columns, found["y"][:, 0]], [*words, found["class_names"]]
            names = distinct_names([*names, "y"])
        cells = (
            _unwrapped(own[0]).astype(str)[values.astype(int) - 1] if own.size else values
            for values, own in zip(columns, words, strict=True)
        )
        return {"X": dict(zip(names, cells, strict=True))}


def mat_variables(path: str, data: bytes) -> Variables:
    with plain_read_errors(path, "a MATLAB file"):
        return dict(_variables(_load(path, data).items()))


def _load(path: str, data: bytes) -> dict[str, Any]:
    """The file's variables, read by scipy where it can and otherwise by mat-io.

    Only mat-io reads format 7.3, strings, tables and categoricals. It is not used for every file,
    because it fails on the non-ASCII text that scipy writes.
    """
    # The header's last bytes give the offset of any such objects, and then the format's version.
    has_objects, is_hdf5 = data[116:124].strip(b"\0 "), b"\2" in data[124:126]
    if not (data.startswith(b"MATLAB") and (has_objects or is_hdf5)):
        with np.errstate(all="ignore"):
            check_limits(path, cells=sum(prod(shape) for _, shape, _ in whosmat(io.BytesIO(data))))
        return loadmat(io.BytesIO(data))
    if not find_spec("matio"):  # it is not installed on Intel Macs or on Python 3.15
        raise InputError(
            f"{path} is in MATLAB's format 7.3, or holds a string, table or categorical. To read "
            "it, run `pip install mat-io`, which may need a C compiler. Or save the samples in "
            "MATLAB with writetable or writematrix."
        )
    # The warnings are about dates and other objects that are not used.
    with warnings.catch_warnings(action="ignore"):
        import matio

        check_limits(path, cells=sum(prod(shape) for shape, _ in matio.whosmat(path).values()))
        return matio.load_from_mat(path)


def _variables(named: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Array | Columns]]:
    """The vectors, matrices and tables, with a struct's fields named as in MATLAB: s.x."""
    for name, value in named:
        if name.startswith("__"):
            continue
        if hasattr(value, "columns"):  # pandas' DataFrame
            if value.size:
                yield name, {str(title): _unwrapped(cells) for title, cells in value.items()}
        elif isinstance(value, np.ndarray) and value.dtype.names:
            fields = value.dtype.names if value.size == 1 else ()
            yield from _variables((f"{name}.{field}", value[field].item()) for field in fields)
        elif hasattr(value, "shape"):
            array = np.squeeze(value.toarray() if issparse(value) else _unwrapped(value))
            nested = array.dtype == object and any(np.ndim(cell) for cell in array.flat)
            if array.ndim <= 2 and array.size > 1 and array.dtype.kind in "biufUO" and not nested:
                yield name, array


def _unwrapped(value: Any) -> Array:
    """Converts strings and categoricals to text, and unwraps the values of a cell array."""
    array = np.asarray(value)
    if array.dtype.kind not in "OT":
        return array
    cells = np.frompyfunc(_content, 1, 1)(array.astype(object))
    is_cell_array = isinstance(value, np.ndarray) and array.dtype == object
    return cells if is_cell_array else np.frompyfunc(str, 1, 1)(cells).astype(str)


def _content(cell: Any) -> Any:
    """A cell's value. An empty array, and the NaN of a missing string or category, become ""."""
    if isinstance(cell, np.ndarray) and cell.size < 2:
        cell = cell.item() if cell.size else ""
    return "" if isinstance(cell, float) and np.isnan(cell) else cell
