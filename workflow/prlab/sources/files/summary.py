"""The notes that sum up the training set and the test set."""

import numpy as np

from prlab.numerics.arrays import Array
from prlab.sources.files import LabelledSamples, ReadingNote
from prlab.sources.files.columns import count_distinct, count_shared
from prlab.sources.files.raw_table import abridged, note
from prlab.sources.files.split import Split


def summary_notes(
    path: str, classes: list[str], train: list[Array], test: list[Array] | None
) -> list[ReadingNote]:
    notes = [_sizes("train" if classes[1:] else "one_class", path, classes, train)]
    if test is not None:
        notes.append(_sizes("test", path, classes, test))
        shared = sum(map(count_shared, test, train))
        if shared and not _is_coincidence(shared, train, sum(map(len, test))):
            notes.append(note("overlap", path, count=shared, rows=sum(map(len, test))))
    return notes


def _is_coincidence(shared: int, train: list[Array], tested: int) -> bool:
    """Rounded measurements and categories repeat by chance, and then across the classes too."""
    rows, distinct = sum(map(len, train)), sum(map(count_distinct, train))
    across_classes = distinct - count_distinct(np.concatenate(train))
    expected = tested * 2 * (1 - distinct / rows)  # at most so many training rows have a twin
    return across_classes > 0.05 * shared and shared <= expected + 3 * expected**0.5


def split_notes(
    whole: LabelledSamples, split: Split, seed: int, train: list[Array], test: list[Array]
) -> list[ReadingNote]:
    """The notes on samples that were split. The last note of `whole` counted all its rows."""
    *notes, total = whole.notes
    path = total["file"]
    if split.test is None:
        how = note("split_first", path, count=split.first)
    else:
        how = note("split_random", path, percent=f"{100 * split.test:g}", seed=str(seed))
    return [*notes, how, *summary_notes(path, whole.classes, train, test)]


def _sizes(kind: str, path: str, classes: list[str], groups: list[Array]) -> ReadingNote:
    counts = (f"{name}: {len(group)}" for name, group in zip(classes, groups, strict=True))
    rows = sum(map(len, groups))
    return note(kind, path, rows=rows, count=len(classes), classes=abridged(counts, 26))
