"""The trained steps of a point, read back from steps.csv. Wide directions lie with its regions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from prlab.figures.context import PlottedPoint
from prlab.numerics.arrays import Array
from prlab.numerics.linear_map import LinearMap, LinearSteps
from prlab.results.names import Names
from prlab.settings.point import MethodSettings


class FittedStep(NamedTuple):
    owner: str  # a classifier, or "" for a step of the experiment
    name: str
    numbers: dict[str, Array]  # by quantity
    maps: LinearSteps | None  # up to and including this step, if all of them are known

    def label(self, names: Names) -> str:
        return names.classifier(self.owner) if self.owner else names.step(self.name)

    def directions(self, count: int) -> Array:
        """Its first outputs as weights on the features, one in each row."""
        assert self.maps is not None
        return self.maps.weights_before(np.eye(len(self.maps.maps[-1].image))[:count])

    def apply(self, samples: Array) -> Array:
        assert self.maps is not None
        for each in self.maps.maps:
            gaps = samples - each.centre
            samples = each.image + (gaps * each.matrix if each.is_diagonal else gaps @ each.matrix)
        return samples


def all_steps(point: PlottedPoint) -> list[FittedStep]:
    """The experiment's steps, then those of the classifiers. One that repeats is listed once."""
    settings = point.settings
    owners = {"": settings.steps} | {name: own.steps for name, own in settings.classifiers.items()}
    found: list[FittedStep] = []
    for owner, steps in owners.items():
        for step in _steps_of(point, owner, steps) if steps else ():
            if step.numbers and not any(_are_alike(step, other) for other in found):
                found.append(step)
    return found


def _are_alike(one: FittedStep, other: FittedStep) -> bool:
    return one.numbers.keys() == other.numbers.keys() and all(
        np.array_equal(value, other.numbers[key]) for key, value in one.numbers.items()
    )


def _steps_of(
    point: PlottedPoint, owner: str, steps: dict[str, MethodSettings]
) -> Iterator[FittedStep]:
    rows = point.experiment.table("steps")
    for key, value in zip(point.experiment.swept_keys, point.key, strict=True):
        rows = rows[rows[key] == value]
    rows = rows[rows["classifier"] == owner]
    maps: list[LinearMap] | None = None if point.samples.categories else []
    width = len(point.features)
    for name, settings in steps.items():
        quantities = rows[rows["step"] == name].groupby("quantity")
        numbers = {str(quantity): _array(own) for quantity, own in quantities}
        if name in (whole := point.regions.get("directions", {}).get(owner, {})):
            numbers["direction"] = whole[name]
        if maps is not None and (own_map := _linear_map(numbers, settings, width)):
            maps, width = [*maps, own_map], len(own_map.image)
        else:
            maps = None
        yield FittedStep(owner, name, numbers, LinearSteps(maps) if maps else None)


def _array(rows: pd.DataFrame) -> Array:
    """A vector or a matrix from its rows of the table."""
    values, columns = rows["value"].to_numpy(), rows["column"].iloc[-1]
    return values.reshape(-1, int(columns)) if columns else values


def _linear_map(
    numbers: dict[str, Array], settings: MethodSettings, width: int
) -> LinearMap | None:
    """None for a step that the table does not describe in full."""
    if "feature" in numbers:
        picks = np.arange(1, width + 1)[:, None] == numbers["feature"]
        return LinearMap(np.zeros(width), picks * 1.0, np.zeros(picks.shape[1]))
    if len(mean := numbers.get("mean", np.empty(0))) != width:
        return None
    if "direction" in numbers:
        return LinearMap(mean, numbers["direction"], np.zeros(numbers["direction"].shape[1]))
    factors = 1 / np.where(numbers["sd"] > 0, numbers["sd"], 1)
    is_centred = settings.options.get("centre", True)
    return LinearMap(mean, factors, np.zeros(width) if is_centred else mean * factors)
