"""Where each trained rule decides what, on a grid over the samples, for drawing."""

from typing import Any, NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.fisher import fisher_plane
from prlab.classifiers.optimal import Optimal
from prlab.numerics.arrays import Array
from prlab.numerics.linear_map import LinearMap, LinearSteps
from prlab.results.rows import honest_split
from prlab.settings.problem import Problem
from prlab.sources.base import Samples
from prlab.validation.splits import SplitResult

STEPS = 160
MARGIN = 0.08
TAIL_MARGIN = 0.25  # for one class alone, so that the tails of its density show
MAX_FEATURES = 100  # with more, a plane shows too little of a boundary to be worth its cost
MAX_VALUES = 2_000_000  # of the grid's samples, classified at once
MAX_MISTAKES = 24


class Plane(NamedTuple):
    """A sample lies at (sample − centre) @ axes. Up to two features, these are the features."""

    centre: Array  # (d,)
    axes: Array  # (d, 2), or (1, 1) for one feature
    ticks: list[Array]  # the grid's positions along each axis


def plane_of(samples: Samples) -> Plane:
    width = len(samples.features)
    first = next(iter(samples.splits.values()))
    if 2 < width <= MAX_FEATURES and len(first) > 1:
        return _around(samples, *fisher_plane(first))
    return _around(samples, np.zeros(width), np.eye(width, min(width, 2)))


def _around(samples: Samples, centre: Array, axes: Array) -> Plane:
    """With a grid that covers the samples."""
    groups = [group[0] for split in samples.splits.values() for group in split if group.size]
    corners = []
    for group in groups:
        places = axes.T @ (group - centre).T if len(centre) > 2 else group.T
        corners += [places.min(axis=1), places.max(axis=1)]
    low, high = np.min(corners, axis=0), np.max(corners, axis=0)
    share = MARGIN if len(samples.classes) > 1 else TAIL_MARGIN
    margin = np.where(high > low, share * (high - low), 1)
    steps = STEPS if len(centre) > 1 else STEPS**2 // 10
    return Plane(centre, axes, list(np.linspace(low - margin, high + margin, steps).T))


def drawn_results(
    model: Classifier, splits: dict[str, SplitResult], samples: Samples, plane: Plane
) -> dict[str, Any]:
    """What the figures need of one rule: its `regions` and a mixture's `components` in the plane,
    where those can be drawn; the same in its `own_plane`, if its steps leave two features; and
    some of its `mistakes`."""
    found: dict[str, Any] = {"mistakes": _mistakes(splits)} if splits else {}
    if samples.categories:
        return found
    if _has_regions(samples):
        found |= regions(model, plane) | _components(model, plane)
    steps = model.linear_steps() if len(samples.features) > 2 and splits else None
    if steps and steps.maps and steps.maps[-1].image.shape[-1] == 2:
        own = _own_plane(samples, steps)
        found["own_plane"] = own._asdict() | regions(model, own) | _components(model, own)
    return found


def _has_regions(samples: Samples) -> bool:
    """A cut through the density of one class would be no density."""
    return len(samples.features) <= (MAX_FEATURES if len(samples.classes) > 1 else 2)


def _own_plane(samples: Samples, steps: LinearSteps) -> Plane:
    """Of the two features that the steps leave. Two picked ones keep their units and order."""
    axes = steps.weights_before(np.eye(2)[:, None]).reshape(2, -1).T
    centre = steps.point_before(np.zeros(2)).ravel()
    if (np.count_nonzero(axes, axis=0) == 1).all():
        picks = (axes != 0)[:, np.argsort(abs(axes).argmax(axis=0))] * 1.0
        return _around(samples, np.where(axes.any(axis=1), 0, centre), picks)
    return _around(samples, centre, axes)


def _components(model: Classifier, plane: Plane) -> dict[str, Any]:
    """The class, the mean and the covariance of each component of a mixture, in the plane."""
    numbers, found = model.describe_fit(), []
    if "means_1" not in numbers or (steps := model.linear_steps()) is None:
        return {}
    for c in range(len(model.classes_)):
        for j, mean in enumerate(numbers[f"means_{c + 1}"][0], 1):
            # The mean and a unit step along each feature show how the steps map back to the plane.
            points = steps.point_before(np.vstack([mean, mean + np.eye(len(mean))])[:, None])
            places = (points[:, 0] - plane.centre) @ plane.axes
            slopes = places[1:] - places[0]
            found.append((c, places[0], slopes.T @ numbers[f"cov_{c + 1}_{j}"][0] @ slopes))
    return {"components": found}


def _mistakes(splits: dict[str, SplitResult]) -> dict[str, Any]:
    """Some misclassified samples, spread over the classes. Their rows run class by class."""
    split = honest_split(splits)
    decisions, counts = splits[split].decisions[0, 0], splits[split].counts
    rows = np.flatnonzero(decisions != np.repeat(np.arange(len(counts)), counts))
    some = rows[np.linspace(0, len(rows) - 1, min(len(rows), MAX_MISTAKES)).round().astype(int)]
    return {"split": split, "count": len(rows), "rows": some, "decisions": decisions[some]}


def regions(model: Classifier, plane: Plane) -> dict[str, Any]:
    """The decisions on the grid, with a row for each tick of the second axis. A quadratic rule
    adds its g(x), whose zero line is the boundary without the grid's steps. For more
    classes, the winning class's `lead` over the next does the same.

    With one feature, each class's `densities` and `posteriors` are added, where the rule has them.
    One class alone has only `densities`.
    """
    places = np.stack(np.meshgrid(*plane.ticks), axis=-1)
    shape, back = places.shape[:-1], np.linalg.pinv(plane.axes)
    flat = places.reshape(1, -1, len(plane.ticks))
    found: dict[str, Any] = {}
    if len(plane.centre) == 1 or len(model.classes_) == 1:
        if (logs := model.log_densities(plane.centre + flat @ back)) is not None:
            found["densities"] = np.exp(logs.clip(max=700)).reshape(-1, *shape)
        if len(model.classes_) == 1:
            return found
        if (posteriors := model.posteriors(plane.centre + flat @ back)) is not None:
            found["posteriors"] = posteriors.reshape(-1, *shape)

    parts = np.array_split(flat, 1 + flat.shape[1] * len(plane.centre) // MAX_VALUES, axis=1)
    outcomes = [model.classify(plane.centre + part @ back) for part in parts]
    decisions, support = (np.concatenate(each, axis=-1) for each in zip(*outcomes, strict=True))
    found["decisions"] = decisions.reshape(shape)
    if len(plane.centre) <= MAX_FEATURES and (rule := model.quadratic()):
        # The samples are a linear function of their places, so g is a quadratic one.
        to_sample = LinearMap(np.zeros(len(plane.ticks)), back, plane.centre)
        _, weights, constant, matrix = to_sample.rule_before(rule)
        slopes = weights[0] + (0 if matrix is None else places @ matrix[0])
        found["g"] = np.vecdot(places, slopes) + constant[0]
    elif model.is_quadratic and (support.argmax(axis=0) == decisions).all():
        second, first = np.sort(support, axis=0)[-2:]
        found["lead"] = (first - second).reshape(shape)
    return found


def bayes_regions(samples: Samples, problem: Problem, plane: Plane) -> dict[str, Any] | None:
    """Those of the rule of least risk, where the true densities are known."""
    if not problem.has_densities or not _has_regions(samples):
        return None
    best = Optimal.for_problem(problem, {})
    groups = next(iter(samples.splits.values()))
    return regions(best.untrained(np.array(problem.classes)).train(groups), plane)
