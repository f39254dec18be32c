"""The planes in which samples are drawn, with the names of their axes."""

from typing import Any, NamedTuple

import numpy as np

from prlab.figures.context import PlottedPoint
from prlab.figures.fitted_steps import FittedStep, all_steps
from prlab.figures.layout import ReportFigure
from prlab.figures.panel import Panel
from prlab.numerics.arrays import Array
from prlab.results.features import seen_by

MANY_FEATURES, MIN_SAMPLES_A_FEATURE = 100, 10


class Plane(NamedTuple):
    """A sample is drawn at (sample − centre) @ axes. For one feature it is a line."""

    centre: Array
    axes: Array
    names: list[str]
    note: str = ""  # the key of a sentence for the caption

    def places(self, point: PlottedPoint) -> dict[str, list[Array]]:
        """Each split's samples, by class."""
        return {
            split: [(group[0] - self.centre) @ self.axes for group in groups]
            for split, groups in point.samples.splits.items()
        }

    def panel(self, figure: ReportFigure, point: PlottedPoint, cell: int, title: str) -> Panel:
        if self.note:
            figure.note(self.note, features=len(_numeric(point)))
        x, y, *_ = *self.names, point.say("axes.density")
        return figure.panel(cell, title=title, x=x, y=y)


def of_samples(point: PlottedPoint) -> Plane | None:
    """For the features that are numbers. None if all are categories."""
    numeric, width = _numeric(point), len(point.features)
    if len(numeric) <= 2:
        return _of_features(point, numeric) if numeric else None
    if shows_components(point) and (plane := of_components(point, all_steps(point))):
        return plane
    has_regions = any("decisions" in rule for rule in point.rules.values())
    if has_regions and not _is_unfit_for_fisher(point):
        return of_regions(point)
    groups = [group[..., numeric] for group in next(iter(point.samples.splits.values()))]
    centre, axes = np.zeros(width), np.zeros((width, 2))
    if _is_unfit_for_fisher(point):
        centre[numeric], axes[numeric] = _principal_plane(np.concatenate(groups, axis=1)[0])
        return _of_components(point, centre, axes)
    from prlab.classifiers.fisher import fisher_plane

    centre[numeric], axes[numeric] = fisher_plane(groups)
    return _of_fisher(point, centre, axes)


def shows_components(point: PlottedPoint) -> bool:
    """Whether the figure of the samples takes the plane of a step's principal components."""
    if point.experiment.replicated or len(point.features) <= 2:
        return False
    return not point.settings.classifiers or _is_unfit_for_fisher(point)


def of_components(point: PlottedPoint, steps: list[FittedStep]) -> Plane | None:
    """That of the first step that has two principal components."""
    for step in steps:
        if step.maps and np.count_nonzero(step.numbers.get("share", [])) >= 2:
            axes = step.directions(2).T
            offset = step.apply(np.zeros(len(axes)))[:2]
            return _of_components(point, -offset @ np.linalg.pinv(axes), axes)
    return None


def of_regions(point: PlottedPoint) -> Plane:
    """The plane that all classifiers' regions share."""
    if len(point.features) <= 2:
        return _of_features(point, _numeric(point))
    return _of_fisher(point, point.regions["centre"], point.regions["axes"])


def of_classifier(point: PlottedPoint, name: str, own: dict[str, Any]) -> Plane:
    """Its `own` plane, of the two features that its steps leave."""
    centre, axes = own["centre"], own["axes"]
    if np.count_nonzero(axes) == 2:
        return Plane(centre, axes, [point.features[j] for j in abs(axes).argmax(axis=0)])
    last = list(point.settings.steps_before(name))[-1]
    rows = (point.rows("steps", classifier=owner, step=last) for owner in (name, ""))
    quantities = {row["quantity"] for row in next(filter(None, rows), [])}
    if "share" in quantities:
        return _of_components(point, centre, axes)._replace(note="")
    if "ratio" in quantities:
        return Plane(centre, axes, [point.say("axes.first"), point.say("axes.second")])
    return Plane(centre, axes, [seen_by(point, point.names, name, j) for j in range(2)])


def _numeric(point: PlottedPoint) -> list[int]:
    categories = point.samples.categories or {}
    return [j for j in range(len(point.features)) if j not in categories]


def _is_unfit_for_fisher(point: PlottedPoint) -> bool:
    """With few samples for its features, Fisher's plane parts even pure noise."""
    rows = sum(group.shape[1] for group in next(iter(point.samples.splits.values())))
    width = len(_numeric(point))
    needed = width * MIN_SAMPLES_A_FEATURE if width > MANY_FEATURES else width + 2
    return len(point.classes) == 1 or rows < needed


def _principal_plane(samples: Array) -> tuple[Array, Array]:
    """By the smaller of the two matrices of products. Each axis's largest weight is positive."""
    gaps = samples - samples.mean(axis=0)
    if 2 <= len(gaps) < gaps.shape[1]:
        axes = np.linalg.qr(gaps.T @ np.linalg.eigh(gaps @ gaps.T)[1][:, :-3:-1])[0]
    else:
        axes = np.linalg.eigh(gaps.T @ gaps)[1][:, :-3:-1]
    return samples.mean(axis=0), axes * np.sign(axes[abs(axes).argmax(axis=0), [0, 1]])


def _of_features(point: PlottedPoint, chosen: list[int]) -> Plane:
    axes = np.equal.outer(np.arange(len(point.features)), chosen) * 1.0
    return Plane(np.zeros(len(axes)), axes, [point.features[j] for j in chosen])


def _of_components(point: PlottedPoint, centre: Array, axes: Array) -> Plane:
    names = [point.say("axes.first_component"), point.say("axes.second_component")]
    return Plane(centre, axes, names, "notes.principal_plane")


def _of_fisher(point: PlottedPoint, centre: Array, axes: Array) -> Plane:
    second = "axes.second" if len(point.classes) > 2 else "axes.across"
    return Plane(centre, axes, [point.say("axes.first"), point.say(second)], "notes.plane")
