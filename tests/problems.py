"""Seeded random classification problems."""

import numpy as np

from prlab.estimators import AsProbabilisticClassifier
from prlab.steps.standardize import Standardize
from prlab.validation.chosen import Chosen
from prlab.validation.pipeline import Pipeline, pipeline

COVARIANCES = ["full", "shared", "diagonal", "spherical"]


def random_groups(seed, sizes, features, batch=()):
    """Overlapping Gaussian classes, each with a covariance of its own."""
    rng = np.random.default_rng(seed)
    groups = []
    for size in sizes:
        mixing = np.eye(features) + rng.normal(0, 0.4 / features**0.5, (features, features))
        mean = rng.normal(0, 1.5 / features**0.5, features)
        groups.append(mean + rng.normal(size=(*batch, size, features)) @ mixing)
    return groups


def labelled(groups):
    return np.vstack(groups), np.repeat(np.arange(len(groups)), [len(g) for g in groups])


def template(model, groups):
    return model.untrained(np.arange(len(groups)))


def trained(model, groups):
    return template(model, groups).train(groups)


class FittablePipeline(AsProbabilisticClassifier, Pipeline):
    __module__ = "prlab"


class FittableChosen(AsProbabilisticClassifier, Chosen):
    __module__ = "prlab"


def standardized(inner):
    """As `standardize: true` makes it."""
    model = pipeline({"standardize": Standardize()} if inner.learns else {}, inner)
    return inner if model is inner else FittablePipeline(model.steps, inner)


def chosen(candidates, weights=None):
    option = candidates[0].tunable
    values = [getattr(each, option) if option else i for i, each in enumerate(candidates)]
    return FittableChosen(candidates, [{option or "number": value} for value in values], weights)
