"""Where each trained rule decides what, on a grid over the samples, for drawing."""

from typing import Any, NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.fisher import fisher_plane
from prlab.classifiers.optimal import Optimal
from prlab.numerics.arrays import Array
from prlab.numerics.linear_map import LinearMap
from prlab.settings.problem import Problem
from prlab.sources.base import Samples

STEPS = 160
MARGIN = 0.08


class Plane(NamedTuple):
    """A sample lies at (sample − centre) @ axes. Up to two features, these are the features."""

    centre: Array  # (d,)
    axes: Array  # (d, 2), or (1, 1) for one feature
    ticks: list[Array]  # the grid's positions along each axis


def plane_of(samples: Samples) -> Plane:
    width = len(samples.features)
    first = next(iter(samples.splits.values()))
    centre, axes = fisher_plane(first) if width > 2 else (np.zeros(width), np.eye(width))
    groups = [group[0] for split in samples.splits.values() for group in split if group.size]
    corners = []
    for group in groups:
        places = axes.T @ (group - centre).T if width > 2 else group.T
        corners += [places.min(axis=1), places.max(axis=1)]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    margin = np.where(high > low, MARGIN * (high - low), 1)
    steps = STEPS if width > 1 else STEPS**2 // 10
    return Plane(centre, axes, list(np.linspace(low - margin, high + margin, steps).T))


def regions(model: Classifier, plane: Plane) -> dict[str, Any]:
    """The decisions on the grid, with a row for each tick of the second axis. A quadratic rule
    adds its g(x), whose zero line is the boundary without the grid's steps. For more
    classes, the winning class's `lead` over the next does the same."""
    places = np.stack(np.meshgrid(*plane.ticks), axis=-1)
    samples = plane.centre + places.reshape(1, -1, len(plane.ticks)) @ plane.axes.T
    outcome = model.classify(samples)
    found = {"decisions": outcome.decisions.reshape(places.shape[:-1])}
    if rule := model.quadratic():
        # The samples are a linear function of their places, so g is a quadratic one.
        origin = np.zeros(len(plane.ticks))
        _, weights, constant, matrix = LinearMap(origin, plane.axes.T, plane.centre).rule_before(
            rule
        )
        slopes = weights[0] + (0 if matrix is None else places @ matrix[0])
        found["g"] = np.vecdot(places, slopes) + constant[0]
    elif model.is_quadratic and (outcome.support.argmax(axis=0) == outcome.decisions).all():
        second, first = np.sort(outcome.support, axis=0)[-2:]
        found["lead"] = (first - second).reshape(places.shape[:-1])
    return found


def bayes_regions(samples: Samples, problem: Problem, plane: Plane) -> dict[str, Any] | None:
    """Those of the rule of least risk, where the true densities are known."""
    if not problem.has_densities:
        return None
    best = Optimal.for_problem(problem, {})
    groups = next(iter(samples.splits.values()))
    return regions(best.untrained(np.array(problem.classes)).train(groups), plane)
