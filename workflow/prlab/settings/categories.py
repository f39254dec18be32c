"""Features that are categories, and the numbers that stand for them."""

from prlab.errors import InputError
from prlab.sources.base import Categories
from prlab.wording import unknown


def encoded_columns(features: int, categories: Categories) -> list[tuple[int, int | None]]:
    """Each column after encoding: the feature that it comes from, and the value at which it is 1.

    A number stays as it is, and has None. A category of two values needs only its second.
    """
    columns: list[tuple[int, int | None]] = []
    for j in range(features):
        count = len(categories.get(j, ()))
        columns += [(j, value) for value in (range(count == 2, count) if count else [None])]
    return columns


def encoded_names(features: list[str], categories: Categories) -> list[str]:
    return [
        features[j] if value is None else f"{features[j]} = {categories[j][value]}"
        for j, value in encoded_columns(len(features), categories)
    ]


def coded(sample: list[float | str], features: list[str], categories: Categories) -> list[float]:
    """A point that the config gives, with each category's value as its code."""
    numbers: list[float] = []
    for j, value in enumerate(sample):
        if j in categories:
            text = value.strip() if isinstance(value, str) else f"{value:.15g}"
            spellings = [each.casefold() for each in categories[j]]
            if text.casefold() not in spellings:
                raise InputError(
                    f"predict: {unknown(f'value of {features[j]}', text, categories[j])}"
                )
            is_exact = text in categories[j]
            numbers.append(
                categories[j].index(text) if is_exact else spellings.index(text.casefold())
            )
        elif isinstance(value, str):
            raise InputError(f"predict: {features[j]} should be a number, not '{value}'")
        else:
            numbers.append(value)
    return numbers
