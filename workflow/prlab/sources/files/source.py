"""The user's files as a source of samples."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Annotated, Literal

import numpy as np

from prlab.errors import InputError
from prlab.options import Column, Count, Limits, Natural, option
from prlab.sources.base import MAX_CLASSES, Batch, Samples, Source, Stream
from prlab.sources.files import SHIPPED, check_label_files, read_files
from prlab.sources.files.split import Split

Value = float | str  # a number, or the value of a category
Points = Annotated[list[list[Value] | Value], Limits(min_length=1)]
Paths = dict[str, Points | str] | str


@dataclass
class Files(Source):
    """Samples from your own files."""

    train: Paths = option("One labelled file, or each class by its name with a file or its points.")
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
    labels: str | None = option("A file with a label for each row of `train`.", None)
    test_labels: str | None = None
    categories: list[Column] | None = option("Columns of numbers that are categories.", None)
    image: Annotated[list[Natural], Limits(min_length=2, max_length=2)] | None = option(
        "[height, width], if the features are a picture's pixels.", None
    )
    image_order: Literal["rows", "columns"] | None = option(
        "Whether pixels are stored row by row or column by column; default: detected.", None
    )
    split: Split | None = option("Test on a part of the training file.", None)

    def __post_init__(self) -> None:
        self.missing, self.categories = self.missing or [], self.categories or []
        names = self.classes.values() if isinstance(self.classes, dict) else self.classes
        if names is not None and len(names) != 1 and not 2 <= len(set(names)) <= MAX_CLASSES:
            raise InputError(
                f"classes: should name 2 to {MAX_CLASSES:,} different classes, or one label alone"
            )
        check_label_files(self.train, self.test, self.labels, self.test_labels)
        if self.image_order and not self.image:
            raise InputError("image_order: needs `image: [height, width]` too")
        if self.split and self.test:
            raise InputError("split: makes a test set, and `test` gives one. Take one of them out")

    @property
    def is_random(self) -> bool:
        return self.split is not None and self.split.test is not None

    @property
    def has_test(self) -> bool:
        return bool(self.test or self.split)

    @property
    def needs_validation(self) -> bool:
        named = self.classes or self.train
        is_one_class = not isinstance(named, str) and len(named) == 1
        return not (self.has_test or is_one_class)

    def paths(self) -> list[str]:
        given = (self.train, self.test, self.labels, self.test_labels)
        entries = (each.values() if isinstance(each, dict) else [each] for each in given)
        paths = (path for each in entries for path in each if path and isinstance(path, str))
        return [path for path in paths if not path.startswith(SHIPPED)]

    def batches(self, stream: Stream, replicates: range) -> Iterator[Batch]:
        from prlab.sources.files.summary import split_notes  # it imports pyarrow

        found = read_files(**{key: value for key, value in asdict(self).items() if key != "split"})
        if self.split is None:
            parts, notes = {"train": found.train, "test": found.test}, found.notes
            splits = {split: [g[None] for g in groups] for split, groups in parts.items() if groups}
        else:
            train, test = self.split.divide(found.classes, found.train, stream.seed, replicates)
            splits = {"train": train, "test": test}
            first = ([group[0] for group in groups] for groups in (train, test))
            notes = split_notes(found, self.split, stream.seed, *first)
        samples = Samples(found.classes, found.features, splits, notes=tuple(notes))
        samples = samples._replace(categories=found.categories, image=found.image)
        yield np.arange(samples.replicates), samples
