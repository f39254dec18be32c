"""Reads labelled samples from the user's own files.

Reading has two stages. First each file becomes a `RawTable`: start at formats.py. Then the tables
become samples grouped by class: start at samples.py. Both stages write a note for the report
whenever they guess something or leave something out.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from prlab.errors import InputError

if TYPE_CHECKING:
    from prlab.numerics.arrays import Array
    from prlab.sources.base import Categories

SHIPPED = "sklearn:"  # begins the name of a data set that comes with scikit-learn
# The text that opens a .mat file from `export`. The format has room for 116 characters.
EXPORTED_MAT = b"MATLAB 5.0 MAT-file, samples exported by prlab".ljust(116)
# A note has a `kind`, which names a sentence in report/*/reading.yaml, and the values to fill in.
ReadingNote = dict[str, Any]
Points = Sequence[Sequence[float | str] | float | str]
# One labelled file, or for each class by its name a file or typed points.
Given = str | Mapping[str, str | Points]


class LabelError(InputError):
    """The label column holds no classes. `likely` is the index of a column that seems to."""

    def __init__(self, message: str, likely: int | None = None) -> None:
        super().__init__(message)
        self.likely = likely


class MixedColumnError(InputError):
    """A column has both numbers and words, such as 2, 4 and more. It seems to be a category."""

    def __init__(self, message: str, column: int) -> None:
        super().__init__(message)
        self.column = column


class LabelledSamples(NamedTuple):
    features: list[str]
    classes: list[str]
    train: "list[Array]"  # a (samples, features) array for each class, in file order
    test: "list[Array] | None"  # a class may have no test samples
    notes: list[ReadingNote]
    categories: "Categories | None" = None
    image: dict[str, Any] | None = None  # as in `Samples`


def check_label_files(train: object, test: object, labels: object, test_labels: object) -> None:
    if labels and isinstance(train, Mapping):
        raise InputError("labels: has no use where `train` names the classes. Take it out")
    is_one_file = bool(test) and not isinstance(test, Mapping)
    if test_labels and not is_one_file:
        raise InputError("test_labels: needs one file of samples in `test`")
    if labels and is_one_file and not test_labels:
        raise InputError(
            "test_labels: is needed too. To classify points that have no label, use predict"
        )


def read_files(
    train: Given,
    test: Given | None = None,
    label: str | int | None = None,
    features: list[str | int] | None = None,
    header: bool | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    variable: str | None = None,
    samples_in: Literal["rows", "columns"] | None = None,
    test_sheet: str | int | None = None,
    test_variable: str | None = None,
    test_label: str | int | None = None,
    classes: Sequence[str | float] | Mapping[Any, str | float] | None = None,
    missing: Sequence[str | float] = (),
    skip: int = 0,
    labels: str | None = None,
    test_labels: str | None = None,
    categories: Sequence[str | int] | None = None,
    image: Sequence[int] | None = None,
    image_order: Literal["rows", "columns"] | None = None,
) -> LabelledSamples:
    """Read one labelled file, or a file per class, for each split.

    The keywords are the keys under `files:` in the config; see docs/your-data.md. The rows are
    not divided here, so there is no `split`.
    """
    # Imported here, so that contents.py can be used without pyarrow.
    from prlab.sources.files.raw_table import ReadOptions
    from prlab.sources.files.samples import Wanted, load

    marks = tuple(map(str, [missing] if isinstance(missing, str) else missing))
    layout = (header, separator, decimal, encoding, sheet, variable, samples_in)
    options = ReadOptions(label, *layout, marks, skip, labels=labels)
    pairs = classes.items() if isinstance(classes, Mapping) else ((c, c) for c in classes or ())
    kept = {str(spelling): str(name) for spelling, name in pairs}
    check_label_files(train, test, labels, test_labels)
    own = {"sheet": test_sheet, "variable": test_variable}
    own |= {"label": test_label, "labels": test_labels}
    wanted = Wanted(features, list(categories or ()), kept, image, image_order)
    return load(train, test, wanted, options, options.for_test(own))
