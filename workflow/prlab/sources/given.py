"""Samples from the user's files, in the form that the generators give."""

from collections.abc import Iterator

import numpy as np

from prlab.settings.point import Draw
from prlab.sources import Batch, Samples
from prlab.sources.files import read_files


def batches(draw: Draw, replicates: range) -> Iterator[Batch]:
    found = read_files(**draw["options"])
    parts = {"train": found.train, "test": found.test}
    splits = {split: [group[None] for group in groups] for split, groups in parts.items() if groups}
    yield np.arange(1), Samples(found.classes, found.features, splits, notes=tuple(found.notes))
