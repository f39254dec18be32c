"""A point's settings applied to its classes and features, which a file reveals only when read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.checks import as_regrets
from prlab.options import class_number, in_class_order
from prlab.settings.categories import coded
from prlab.settings.point import Point
from prlab.sources.base import Categories, Draw, Gaussians, LogDensities


class Problem(NamedTuple):
    classes: list[str]
    features: list[str]
    priors: Array | None  # None: each class weighs by its share of the samples
    sizes: list[int] | None  # the training samples of each class, where known
    loss: Array | None
    positive: int
    is_generated: bool
    gaussians: Gaussians | None  # the true parameters, if the classes are normal
    log_densities: LogDensities | None  # the true densities of classes that are not
    categories: Categories | None = None  # None also where the samples are not at hand
    seed: int = 0  # for a method that uses random numbers

    @property
    def has_theory(self) -> bool:
        return self.gaussians is not None and len(self.classes) == 2

    @property
    def has_densities(self) -> bool:
        return self.gaussians is not None or self.log_densities is not None

    @property
    def truth(self) -> Gaussians:
        """For exact theory, where there is any."""
        assert self.gaussians is not None
        return self.gaussians

    @property
    def positives(self) -> list[int]:
        """The classes that get a ROC curve against the rest."""
        return [self.positive] if len(self.classes) == 2 else list(range(len(self.classes)))


def make_problem(
    point: Point,
    classes: list[str],
    features: list[str],
    sizes: list[int] | None = None,
    categories: Categories | None = None,
) -> Problem:
    """Raises an `InputError` where a setting does not fit the classes or the features.

    `sizes` are the training samples by class, where those are at hand.
    """
    source, loss = point.draw.source, point.loss
    design = source.design
    weights = design.priors if design else None
    if point.priors is not None:
        weights = in_class_order("priors", point.priors, classes)
    if loss is not None:
        if len(loss) != len(classes) or any(len(row) != len(classes) for row in loss):
            raise InputError(f"loss: {len(classes)} classes need as many rows and columns")
        as_regrets(loss, len(classes))
    for number, sample in enumerate(point.predict, 1):
        if len(sample) != len(features):
            raise InputError(
                f"predict: point {number} has {len(sample)} values for {len(features)} features"
            )
        if design or sizes:  # or else the caller has no samples, and knows no categories
            coded(sample, features, categories or {})
    return Problem(
        classes=classes,
        features=features,
        priors=None if weights is None else np.array(weights) / sum(weights),
        sizes=design.train if design and sizes is None else sizes,
        loss=None if loss is None else np.array(loss, dtype=float),
        positive=class_number("positive", point.positive or classes[-1], classes),
        is_generated=design is not None,
        gaussians=_gaussians(point.draw),
        log_densities=source.log_densities(),
        categories=categories,
    )


_last_gaussians: dict[str, Gaussians | None] = {}


def _gaussians(draw: Draw) -> Gaussians | None:
    """The problems of one draw share them, since covariance matrices may be large."""
    if draw.key not in _last_gaussians:
        _last_gaussians.clear()
        _last_gaussians[draw.key] = draw.source.gaussians()
    return _last_gaussians[draw.key]


def in_proportion(one: ArrayLike, other: ArrayLike) -> bool:
    """Whether two lists of weights give the same shares, but for rounding."""
    first, second = np.asarray(one), np.asarray(other)
    return np.allclose(first * second.sum(), second * first.sum(), rtol=1e-12, atol=0)
