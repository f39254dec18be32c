"""A point's settings applied to its classes and features, which a file reveals only when read."""

from dataclasses import fields
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.classifiers import method_class
from prlab.classifiers.base import Classifier
from prlab.classifiers.inputs import as_regrets
from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.settings.point import Point, class_number, in_class_order
from prlab.sources import covariances
from prlab.wording import unknown

# What a method is told of the problem, if it has a field of that name. Its others are options.
CONTEXT = ("priors", "loss", "means", "covs", "positive", "sizes")


class Problem(NamedTuple):
    classes: list[str]
    features: list[str]
    priors: Array | None  # None: each class weighs by its share of the samples
    sizes: list[int] | None  # the training samples of each class, where known
    loss: Array | None
    positive: int
    means: Array | None  # the true parameters, of generated data
    covs: Array | None

    @property
    def has_theory(self) -> bool:
        return self.means is not None and len(self.classes) == 2

    @property
    def truth(self) -> tuple[Array, Array]:
        """The true means and covariances, of generated data only."""
        assert self.means is not None and self.covs is not None
        return self.means, self.covs

    @property
    def positives(self) -> list[int]:
        """The classes that get a ROC curve against the rest."""
        return [self.positive] if len(self.classes) == 2 else list(range(len(self.classes)))


def make_problem(
    point: Point, classes: list[str], features: list[str], sizes: list[int] | None = None
) -> Problem:
    """The problem that a point poses, or an `InputError` where a setting does not fit it.

    `sizes` are a file's training samples by class.
    """
    draw, priors, loss = point["draw"], point["priors"], point["loss"]
    weights = draw.get("priors") if priors is None else in_class_order("priors", priors, classes)
    if loss is not None:
        if len(loss) != len(classes) or any(len(row) != len(classes) for row in loss):
            raise InputError(f"loss: {len(classes)} classes need as many rows and columns")
        as_regrets(loss, len(classes))
    for number, sample in enumerate(point["predict"], 1):
        if len(sample) != len(features):
            raise InputError(
                f"predict: point {number} has {len(sample)} values for {len(features)} features"
            )
    positive = point["positive"]
    return Problem(
        classes=classes,
        features=features,
        priors=None if weights is None else np.array(weights) / sum(weights),
        sizes=draw.get("train", sizes),
        loss=None if loss is None else np.array(loss, dtype=float),
        positive=class_number("positive", positive or classes[-1], classes),
        means=np.array(draw["means"], dtype=float) if "means" in draw else None,
        covs=covariances(draw) if "covs" in draw else None,
    )


def build(settings: dict[str, Any], problem: Problem, standardize: bool = False) -> Classifier:
    """The untrained classifier that one entry of `classifiers` describes."""
    method = method_class(settings["method"])
    options = {key: value for key, value in settings.items() if key != "method"}
    options |= {f.name: getattr(problem, f.name) for f in fields(method) if f.name in CONTEXT}
    if "feature" in options:
        options["feature"] = position(options["feature"], problem.features)

    model: Classifier
    if method.tunable and isinstance(choices := options[method.tunable], list):
        from prlab.classifiers.tuned import Tuned

        candidates = [method(**options | {method.tunable: choice}) for choice in choices]
        model = Tuned(candidates, problem.priors)
    else:
        model = method(**options)
    if standardize and model.standardizable:
        from prlab.classifiers.standardized import Standardized

        model = Standardized(model)
    return model.untrained(np.array(problem.classes))


def in_proportion(one: ArrayLike, other: ArrayLike) -> bool:
    """Whether two lists of weights give the same shares, but for rounding."""
    first, second = np.asarray(one), np.asarray(other)
    return np.allclose(first * second.sum(), second * first.sum(), rtol=1e-12, atol=0)


def position(feature: int | str, features: list[str]) -> int:
    """A feature's place, from 1."""
    if feature in features:
        return features.index(str(feature)) + 1
    if str(feature).isdecimal() and 1 <= int(feature) <= len(features):
        return int(feature)
    raise InputError(unknown("feature", feature, features))
