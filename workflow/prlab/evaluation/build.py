"""The untrained classifier that a point's settings describe."""

from dataclasses import fields

import numpy as np

from prlab.classifiers import method_class
from prlab.classifiers.base import Classifier
from prlab.errors import InputError
from prlab.settings.point import Point
from prlab.settings.problem import Problem
from prlab.wording import unknown

CONTEXT = ("priors", "loss", "means", "covs", "positive", "sizes")


def build(point: Point, name: str, problem: Problem) -> Classifier:
    settings = point.classifiers[name]
    method = method_class(settings.method)
    known = problem._asdict() | (problem.gaussians._asdict() if problem.gaussians else {})
    options = settings.options | {
        f.name: known[f.name] for f in fields(method) if f.name in CONTEXT
    }
    if "feature" in options:
        options["feature"] = position(options["feature"], problem.features)

    model: Classifier
    if settings.choose:
        from prlab.classifiers.tuned import Tuned

        ((option, choices),) = settings.choose.items()
        model = Tuned([method(**options | {option: each}) for each in choices], problem.priors)
    else:
        model = method(**options)
    if point.steps and model.standardizable:
        from prlab.classifiers.standardized import Standardized

        model = Standardized(model)
    return model.untrained(np.array(problem.classes))


def position(feature: int | str, features: list[str]) -> int:
    """A feature's place, from 1."""
    if feature in features:
        return features.index(str(feature)) + 1
    if str(feature).isdecimal() and 1 <= int(feature) <= len(features):
        return int(feature)
    raise InputError(unknown("feature", feature, features))
