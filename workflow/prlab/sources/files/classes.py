"""Decides which spellings of a label are the same class, and what that class is called."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from decimal import Decimal
from functools import partial

from prlab.sources.files import ReadingNote
from prlab.sources.files.cell_values import PLAIN, normalized, tidy
from prlab.sources.files.raw_table import abridged, note

GENOTYPE = re.compile(r"(([a-z])\2)+")  # matches AA, Aa and aa once they are in lower case

Key = Decimal | str


def class_key(label: str, cased: bool = False) -> Key:
    """Labels with the same key are one class: 1 and 1.0, and also f and F unless `cased`."""
    numeral = unicodedata.normalize("NFKC", tidy(label)).replace(",", ".").replace("−", "-")
    if PLAIN.fullmatch(numeral) and abs(float(numeral)) < 1e300:
        return Decimal(numeral)  # As floats, two long codes could round to the same number.
    return normalized(label, cased)


def find_classes(path: str, counts: dict[str, int]) -> tuple[list[str], list[ReadingNote]]:
    """The sorted classes of these labels, each under its commonest spelling."""
    keys, cased = set(map(class_key, counts)), _keys_with_case(counts)
    groups: dict[Key, Counter[str]] = defaultdict(Counter)
    for spelling, count in counts.items():
        groups[class_key(spelling, class_key(spelling) in cased)][_class_name(spelling)] += count
    names = [min(group, key=lambda name: (-group[name], name)) for group in groups.values()]
    if all(isinstance(key, Decimal) for key in keys):
        return sorted(names, key=class_key), []
    names.sort(key=lambda name: (str(class_key(name)), name))
    apart = [name for name in names if class_key(name) in cased]
    return names, [note("cased_labels", path, classes=abridged(apart))] if cased else []


def _keys_with_case(counts: dict[str, int]) -> set[Key]:
    """The keys for which upper and lower case mean different classes.

    A change of case is usually a typing mistake. It is taken as intended in genotypes (AA, Aa, aa),
    and where the file would otherwise have only one class.
    """
    forms: dict[Key, Counter[str]] = defaultdict(Counter)
    for spelling, count in counts.items():
        forms[class_key(spelling)][str(class_key(spelling, cased=True))] += count

    def is_intended(key: str, rows: Counter[str]) -> bool:
        repeated = len(rows) > 1 and min(rows.values()) > 1
        mixed = any(not form.isupper() and not form.islower() for form in rows)
        if GENOTYPE.fullmatch(key) and mixed:
            return repeated or len(rows) > 2
        return repeated and len(forms) == 1

    return {key for key, rows in forms.items() if isinstance(key, str) and is_intended(key, rows)}


def _class_name(spelling: str) -> str:
    """Programs print the class 1 as 1.0 or 1.000e+00, so those become 1. +1 and 01 are kept."""
    key = class_key(spelling)
    printed = isinstance(key, Decimal) and key == int(key) and any(c in spelling for c in ".,")
    return str(int(key)) if printed else tidy(spelling)


def match_labels(labels: Collection[str], names: Collection[str], cased: bool) -> dict[str, str]:
    """Maps each label to the name that it spells, and omits labels with no single match."""
    found: dict[str, str] = {}
    # Try an exact match first, and then looser and looser ones.
    keys: list[Callable[[str], Key]] = [str, tidy, partial(class_key, cased=True)]
    for key in keys if cased else [*keys, class_key]:
        alike = defaultdict(list)
        for name in names:
            alike[key(name)].append(name)
        for label in labels:
            if label not in found and len(candidates := alike[key(label)]) == 1:
                found[label] = candidates[0]
    return found


def merged_notes(path: str, matched: dict[str, str]) -> list[ReadingNote]:
    """A note for each class whose labels were spelled in more than one way, or unlike its name."""
    groups = defaultdict(list)
    for label, name in sorted(matched.items()):
        groups[name].append(label)
    # repr shows the blanks and invisible characters in which they differ.
    return [
        note("merged_labels", path, name=name, spellings=abridged(map(repr, labels)))
        for name, labels in groups.items()
        if len(labels) > 1 or name not in (labels[0], _class_name(labels[0]))
    ]
