"""One draw's samples as parquet: `split`, `label`, and a column for each feature."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from prlab.numerics import arrow
from prlab.numerics.arrays import Array
from prlab.sources.base import Draw, Samples
from prlab.text.canonical import canonical


def write(path: Path, samples: Samples, draw: Draw) -> None:
    """Rows go by split and class, but a signal's stay in time order."""
    groups = [group[0] for split in samples.splits.values() for group in split]
    counts = {split: [group.shape[1] for group in each] for split, each in samples.splits.items()}
    columns = np.concatenate([group.T for group in groups], axis=1)
    labels = np.concatenate([np.repeat(np.arange(len(n), dtype="i4"), n) for n in counts.values()])
    if samples.sequence is not None:
        labels = samples.sequence[0]
        for c, group in enumerate(groups):
            columns[0, np.flatnonzero(labels == c)] = group[:, 0]
    splits = np.repeat(np.arange(len(counts), dtype="i4"), [sum(n) for n in counts.values()])
    about = {
        "classes": samples.classes,
        "features": samples.features,
        "counts": counts,
        "in_time_order": samples.sequence is not None,
        "notes": samples.notes,
        "draw": draw,
    }
    table = pa.Table.from_arrays(
        [
            arrow.categories(splits, list(counts)),
            arrow.categories(labels, samples.classes),
            *map(arrow.numbers, columns),
        ],
        names=_distinct(["split", "label", *samples.features]),
        metadata={"prlab": canonical(about)},
    )
    # Floats neither repeat nor compress.
    with arrow.created(path) as file:
        pq.write_table(
            table,
            file,
            use_dictionary=["split", "label"],
            compression="none",
            write_statistics=False,
        )


def about(path: Path) -> dict[str, Any]:
    """The classes, features, counts, notes and settings of a file, without its samples."""
    return json.loads(pq.read_schema(arrow.mapped(path)).metadata[b"prlab"])


def read(path: Path) -> Samples:
    """The samples, as a batch of one replicate."""
    file, known = pq.ParquetFile(arrow.mapped(path)), about(path)
    columns = np.empty((len(known["features"]), file.metadata.num_rows))
    for values, name in zip(columns, file.schema_arrow.names[2:], strict=True):
        chunks = file.read([name], use_threads=False)[0].chunks
        np.concatenate([arrow.to_array(chunk, np.float64) for chunk in chunks], out=values)
    sequence = None
    if known["in_time_order"]:
        sequence = _labels(file, known["classes"])[None]
        parts = [columns.compress(sequence[0] == c, axis=1) for c in range(len(known["classes"]))]
    else:
        ends = np.cumsum([n for counts in known["counts"].values() for n in counts])
        parts = np.split(columns, ends[:-1], axis=1)
    groups = iter(parts)
    splits = {split: [next(groups).T[None] for _ in n] for split, n in known["counts"].items()}
    return Samples(known["classes"], known["features"], splits, sequence, tuple(known["notes"]))


def _labels(file: pq.ParquetFile, classes: list[str]) -> Array:
    parts = []
    for chunk in file.read(["label"], use_threads=False)[0].chunks:
        numbers = np.array([classes.index(name) for name in chunk.dictionary.to_pylist()], np.int8)
        parts.append(numbers.take(arrow.to_array(chunk.indices, np.int32)))
    return np.concatenate(parts)


def _distinct(names: list[str]) -> list[str]:
    """A feature that is called `label` becomes `label_`."""
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "_"
        taken[name] = None
    return list(taken)
