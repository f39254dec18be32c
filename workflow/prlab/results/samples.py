"""One draw's samples as parquet: `split`, `label`, and a column for each feature.

A category's column holds its values as text, and null for one that no training sample has.
"""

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
from prlab.wording import distinct_names


def in_rows(samples: Samples) -> tuple[Array, Array, Array]:
    """The first replicate's (features, rows) values, and the number of each row's class and split.

    Rows go by split and class, but a signal's stay in time order.
    """
    groups = [group[0] for split in samples.splits.values() for group in split]
    counts = _counts(samples)
    columns = np.concatenate([group.T for group in groups], axis=1)
    labels = np.concatenate([np.repeat(np.arange(len(n), dtype="i4"), n) for n in counts.values()])
    if samples.sequence is not None:
        labels = samples.sequence[0]
        for c, group in enumerate(groups):
            columns[0, np.flatnonzero(labels == c)] = group[:, 0]
    splits = np.repeat(np.arange(len(counts), dtype="i4"), [sum(n) for n in counts.values()])
    return columns, labels, splits


def _counts(samples: Samples) -> dict[str, list[int]]:
    return {split: [group.shape[1] for group in each] for split, each in samples.splits.items()}


def write(path: Path, samples: Samples, draw: Draw) -> None:
    (columns, labels, splits), counts = in_rows(samples), _counts(samples)
    about = {
        "classes": samples.classes,
        "features": samples.features,
        "counts": counts,
        "in_time_order": samples.sequence is not None,
        "notes": samples.notes,
        "categories": samples.categories,
        "image": samples.image,
        "draw": draw,
    }
    categories = samples.categories or {}
    names = distinct_names(["split", "label", *samples.features])
    table = pa.Table.from_arrays(
        [
            arrow.categories(splits, list(counts)),
            arrow.categories(labels, samples.classes),
            *(_column(values, categories.get(j)) for j, values in enumerate(columns)),
        ],
        names=names,
        metadata={"prlab": canonical(about)},
    )
    # Floats neither repeat nor compress.
    with arrow.created(path) as file:
        pq.write_table(
            table,
            file,
            use_dictionary=["split", "label", *(names[2 + j] for j in categories)],
            compression="none",
            write_statistics=False,
        )


def _column(values: Array, levels: list[str] | None) -> pa.Array:
    if levels is None:
        return arrow.numbers(values)
    is_known = pa.py_buffer(np.packbits(values >= 0, bitorder="little"))
    codes = pa.py_buffer(np.maximum(values, 0).astype(np.int32))
    indices = pa.Array.from_buffers(pa.int32(), len(values), [is_known, codes])
    return pa.DictionaryArray.from_arrays(indices, arrow.texts(levels))


def about(path: Path) -> dict[str, Any]:
    """The classes, features, counts, categories, image, notes and settings, without the samples."""
    known = json.loads(pq.read_schema(arrow.mapped(path)).metadata[b"prlab"])
    categories = {int(j): levels for j, levels in (known.get("categories") or {}).items()}
    return known | {"categories": categories or None, "image": known.get("image")}


def read(path: Path) -> Samples:
    """The samples, as a batch of one replicate."""
    file, known = pq.ParquetFile(arrow.mapped(path)), about(path)
    columns = np.empty((len(known["features"]), file.metadata.num_rows))
    for j, name in enumerate(file.schema_arrow.names[2:]):
        if levels := (known["categories"] or {}).get(j):
            columns[j] = _codes(file, name, levels)
        else:
            chunks = file.read([name], use_threads=False)[0].chunks
            np.concatenate([arrow.to_array(chunk, np.float64) for chunk in chunks], out=columns[j])
    sequence = None
    if known["in_time_order"]:
        sequence = _codes(file, "label", known["classes"])[None]
        parts = [columns.compress(sequence[0] == c, axis=1) for c in range(len(known["classes"]))]
    else:
        ends = np.cumsum([n for counts in known["counts"].values() for n in counts])
        parts = np.split(columns, ends[:-1], axis=1)
    groups = iter(parts)
    splits = {split: [next(groups).T[None] for _ in n] for split, n in known["counts"].items()}
    samples = Samples(known["classes"], known["features"], splits, sequence, tuple(known["notes"]))
    return samples._replace(categories=known["categories"], image=known["image"])


def _codes(file: pq.ParquetFile, column: str, names: list[str]) -> Array:
    """Each row's position among up to 127 names, or −1 for null."""
    parts = []
    for chunk in file.read([column], use_threads=False)[0].chunks:
        numbers = np.array([*map(names.index, chunk.dictionary.to_pylist()), -1], np.int8)
        indices = chunk.indices
        if indices.null_count:
            indices = indices.fill_null(arrow.numbers(np.array([-1], np.int32))[0])
        parts.append(numbers.take(arrow.to_array(indices, np.int32)))
    return np.concatenate(parts)
