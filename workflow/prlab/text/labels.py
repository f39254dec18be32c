"""Short labels for the values of a swept key, which tell those values apart."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

DIGITS = 6  # of a number, unless it takes more to tell two apart
MAX_ENTRIES = 3  # that a label names, of a long list or mapping


def spelled(value: Any, digits: int = DIGITS) -> str:
    if isinstance(value, list):
        return "[" + ", ".join(spelled(each, digits) for each in value) + "]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{k}: {spelled(each, digits)}" for k, each in value.items()) + "}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):  # not in groups of digits, for it may be a seed
        text = str(value) if isinstance(value, int) else repr(float(f"{value:.{digits}g}"))
        return text.removesuffix(".0").replace("-", "−")
    return "–" if value is None else str(value)


def labels(values: Sequence[Any], shorten: Callable[[str], str]) -> list[str]:
    """A label for each value, which `shorten` leaves as it is. Different values get different ones.

    It is the value itself, shortened if need be. Where that would make two alike, it is the
    entries in which the values differ, and failing that the value's number in the sweep.
    """
    places = {text: i + 1 for i, text in enumerate(dict.fromkeys(spelled(v, 17) for v in values))}

    def are_distinct(texts: list[str]) -> bool:
        return len(set(texts)) == len(places)

    digits = next(n for n in range(DIGITS, 18) if are_distinct([spelled(v, n) for v in values]))
    whole = [spelled(value, digits) for value in values]
    if all(type(value) in (int, float) for value in values):
        return whole
    if are_distinct(short := list(map(shorten, whole))):
        return short
    if are_distinct(short := list(map(shorten, _differences(values, digits)))):
        return short
    numbers = (places[spelled(value, 17)] for value in values)
    return [shorten(f"#{number} {text}") for number, text in zip(numbers, whole, strict=True)]


def _differences(values: Sequence[Any], digits: int) -> list[str]:
    """Each value by the first few entries that help to tell it from the others."""
    entries = [{path: spelled(leaf, digits) for path, leaf in _leaves(value)} for value in values]
    shown: list[list[str]] = [[] for _ in values]
    for path in dict.fromkeys(path for own in entries for path in own):
        more = [[*a, f"{path}: {b.get(path, '–')}"] for a, b in zip(shown, entries, strict=True)]
        if len(set(map(tuple, more))) > len(set(map(tuple, shown))):
            shown = more
        if len(shown[0]) == MAX_ENTRIES:
            break
    return [", ".join(own) for own in shown]


def _leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """The entries of nested lists and mappings, with paths such as `b.mean[3]`, counted from 1."""
    if isinstance(value, list):
        for place, each in enumerate(value, 1):
            yield from _leaves(each, f"{path}[{place}]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from _leaves(each, f"{path}.{key}" if path else key)
    else:
        yield path, value
