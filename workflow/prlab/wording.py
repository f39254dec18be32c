"""Pieces of the messages about a user's settings."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

MAX_LISTED = 20


def unknown(kind: str, given: object, valid: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest valid one or else all of them."""
    names = {name.casefold(): name for name in valid}
    if nearest := get_close_matches(str(given).casefold(), names, n=1):
        return f"unknown {kind} '{given}'. Did you mean '{names[nearest[0]]}'?"
    listed = some_of(list(names.values()), MAX_LISTED)
    return f"unknown {kind} '{given}'. Choose from: {listed or 'none here'}"


def some_of(names: Sequence[str], most: int) -> str:
    return ", ".join([*names[:most], "…"] if names[most:] else names)


def either(names: Iterable[str]) -> str:
    *first, last = names
    return f"{', '.join(first)} or {last}"


def distinct_names(names: list[str]) -> list[str]:
    """A name that is taken gets an underscore: a second `label` becomes `label_`."""
    taken: dict[str, None] = {}
    for name in names:
        while name in taken:
            name += "_"
        taken[name] = None
    return list(taken)
