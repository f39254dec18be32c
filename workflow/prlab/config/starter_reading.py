"""The keys under `files:` that `prlab init` can work out by itself."""

from contextlib import suppress
from typing import Any

from prlab.errors import InputError
from prlab.sources.files import LabelError, LabelledSamples, MixedColumnError, read_files
from prlab.sources.files.cell_values import is_number

GUESSES = {
    "label": "The classes seem to be in column {0}, so it says label: {0}.",
    "categories": "Some columns have a few words and numbers, so it says categories: {0}.",
    "classes": "A class of one sample cannot be cross-validated, so `classes` leaves those out.",
}


def read_somehow(train: str, test: str | None) -> tuple[LabelledSamples, dict[str, Any]]:
    """The samples, and the keys with which they were read."""
    found, keys = _read(train, test, {})
    if rival := _rival_label(found):
        with suppress(InputError):
            found, keys = _read(train, test, {"label": rival})
    kept = [name for name, group in zip(found.classes, found.train, strict=True) if len(group) > 1]
    if test is None and 2 <= len(kept) < len(found.classes):
        with suppress(InputError):
            found, keys = _read(train, test, keys | {"classes": kept})
    return found, keys


def _read(
    train: str, test: str | None, keys: dict[str, Any]
) -> tuple[LabelledSamples, dict[str, Any]]:
    """Where an error names a likely remedy, that is tried."""
    try:
        return read_files(train, test, **keys), keys
    except MixedColumnError as error:
        columns = [*keys.get("categories", []), error.column + 1]
        return _read(train, test, keys | {"categories": columns})
    except LabelError as error:
        if error.likely is not None and "label" not in keys:
            with suppress(InputError):
                return _read(train, test, keys | {"label": error.likely + 1})
        raise


def _rival_label(found: LabelledSamples) -> int | None:
    """A column that looks more like the classes than the last one. A file may be sorted by any
    feature, so that counts only against a last column of several numbers."""
    numbered = len(found.classes) > 2 and all(map(is_number, found.classes))
    rivals = (note for note in found.notes if note["kind"] == "rival_label")
    return next((note["rival"] for note in rivals if note["is_named"] or numbered), None)
