"""The user's files as a source of samples."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Annotated, Literal

import numpy as np

from prlab.errors import InputError
from prlab.options import Column, Count, Limits, option
from prlab.sources.base import MAX_CLASSES, Batch, Samples, Source, Stream
from prlab.sources.files import read_files

Paths = dict[str, str] | str


@dataclass
class Files(Source):
    """Samples from your own files."""

    train: Paths = option("One labelled file, or a file for each class by its name.")
    test: Paths | None = None
    label: Column | None = option("A name or position; default: the last column.", None)
    features: Annotated[list[Column], Limits(min_length=1)] | None = option(
        "Default: the rest.", None
    )
    header: bool | None = None
    separator: str | None = None
    decimal: Literal[".", ","] | None = None
    encoding: str | None = None
    sheet: Column | None = None
    variable: str | None = None
    samples_in: Literal["rows", "columns"] | None = None
    test_sheet: Column | None = None
    test_variable: str | None = None
    test_label: Column | None = None
    classes: dict[str, str] | list[str] | None = option(
        "The labels to keep, as spelled here. A mapping also renames them.", None
    )
    missing: list[str] | str | None = option("Further marks of a missing value.", None)
    skip: Count = option("The lines to pass over at the top of each file.", 0)

    def __post_init__(self) -> None:
        self.missing = self.missing or []
        names = self.classes.values() if isinstance(self.classes, dict) else self.classes
        if names is not None and not 2 <= len(set(names)) <= MAX_CLASSES:
            raise InputError(f"classes: should name 2 to {MAX_CLASSES:,} different classes")

    @property
    def needs_validation(self) -> bool:
        return not self.test

    def paths(self) -> list[str]:
        splits = filter(None, (self.train, self.test))
        return [p for each in splits for p in (each.values() if isinstance(each, dict) else [each])]

    def batches(self, stream: Stream, replicates: range) -> Iterator[Batch]:
        found = read_files(**asdict(self))
        parts = {"train": found.train, "test": found.test}
        splits = {split: [g[None] for g in groups] for split, groups in parts.items() if groups}
        yield np.arange(1), Samples(found.classes, found.features, splits, notes=tuple(found.notes))
