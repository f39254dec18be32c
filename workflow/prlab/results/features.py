"""The names of the features as they reach a step or a classifier."""

from typing import NamedTuple

from prlab.results.names import Names
from prlab.results.reader import PointResults
from prlab.settings.categories import encoded_columns, encoded_names
from prlab.sources.base import Categories


class Question(NamedTuple):
    """What a tree's node asks. It sends a sample left where the feature is at most `cut`, or
    where the category does not have `value`."""

    feature: str
    cut: float
    value: str | None = None
    other: str | None = None  # the only other value, for a category that has two


def categories(point: PointResults) -> Categories:
    return point.about.get("categories") or {}


def encoded(point: PointResults) -> list[str]:
    """The features in which equations are written."""
    return encoded_names(point.features, categories(point))


def seen_by(
    point: PointResults, names: Names, classifier: str, j: int, before: str | None = None
) -> str:
    """The name of feature j, from 0, as the classifier gets it, or as its step `before` does.
    An empty `classifier` stands for the experiment's steps."""
    origin = _origin(point, names, classifier, j, before)
    return origin if isinstance(origin, str) else encoded(point)[origin]


def question(point: PointResults, names: Names, classifier: str, j: int, cut: float) -> Question:
    if isinstance(origin := _origin(point, names, classifier, j, None), str):
        return Question(origin, cut)
    feature, value = encoded_columns(len(point.features), categories(point))[origin]
    if value is None:
        return Question(point.features[feature], cut)
    values = categories(point)[feature]
    other = values[0] if len(values) == 2 else None
    return Question(point.features[feature], cut, values[value], other)


def _origin(
    point: PointResults, names: Names, classifier: str, j: int, before: str | None
) -> int | str:
    """The feature's place among the encoded ones, or its name if a step has made it."""
    steps = point.settings.steps_before(classifier) if classifier else point.settings.steps
    order = list(steps)
    for step in reversed(order[: order.index(before)] if before else order):

        def fitted(quantity: str, step: str = step) -> list[float]:
            found = (
                point.rows("steps", classifier=c, step=step, quantity=quantity)
                for c in (classifier, "")
            )
            return [row["value"] for row in next(filter(None, found), [])]

        if picks := fitted("feature"):
            j = int(picks[j]) - 1
        elif steps[step].method != "standardize":
            return names.made_by(step, steps[step].method, j + 1)
    return j
