"""One figure of every replicate, read from a study's files in replicates/."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from prlab.numerics.arrays import Array
from prlab.settings.outline import Outline
from prlab.text.canonical import canonical


def read(outline: Outline, where: dict[str, Any], column: str) -> Array:
    """The values by the replicates' numbers, counted from the first. A failed fit has NaN.

    `where` holds the classifier, the split and the value of each swept key.
    """
    folder, files = Path(outline["folder"], "replicates"), map(Path, outline["files"].values())
    parts = tuple(path.absolute() for path in files if path.parent == folder)
    return _read(parts, canonical(where), column) if parts else np.empty(0)


@lru_cache(maxsize=64)  # a class of students asks for the same few
def _read(parts: tuple[Path, ...], conditions: str, column: str) -> Array:
    import pyarrow.parquet as pq

    from prlab.numerics import arrow

    def has(labels: Any, value: Any) -> Array:
        if hasattr(labels, "dictionary"):
            text = value if isinstance(value, str) else canonical(value)
            is_it = np.array([each == text for each in labels.dictionary.to_pylist()], bool)
            return is_it[arrow.to_array(labels.indices, np.int32)]
        swept = arrow.to_array(labels, np.float64)
        return np.isnan(swept) if value is None else swept == value

    where = json.loads(conditions)
    numbers, values = [np.empty(0, np.int64)], [np.empty(0)]
    for path in parts:
        for batch in pq.ParquetFile(arrow.mapped(path)).iter_batches():
            chosen = np.all([has(batch[key], value) for key, value in where.items()], axis=0)
            numbers.append(arrow.to_array(batch["replicate"], np.int64)[chosen])
            values.append(arrow.to_array(batch[column], np.float64)[chosen])
    return np.concatenate(values)[np.concatenate(numbers).argsort()]
