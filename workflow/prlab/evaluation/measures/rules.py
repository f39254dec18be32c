"""A trained rule and its steps written out, and what it says of the points in `predict`."""

from collections.abc import Iterator

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.rejection import is_refused
from prlab.evaluation.setups import Trial
from prlab.settings.categories import coded
from prlab.settings.point import Point
from prlab.text.canonical import canonical

MAX_ENTRIES = 20  # of a step's vector that replicates follow


def rules(trial: Trial) -> Iterator[Measure]:
    """Where each replicate chooses options of its own, their rules have no meaningful mean."""
    model, numbers = trial.model, trial.model.choices()
    if not numbers or trial.point.replicates == 1:
        numbers = model.describe() | numbers
        if left_out := model.left_out():
            numbers["left_out"] = np.array([left_out]) + 1
    for quantity, value in numbers.items():
        values = {"value": value} if model.learns else {"value": value, "exact": value}
        yield Measure("rules", {"quantity": quantity}, values, value.shape[1:])
    yield from fit_numbers(trial)


def fit_numbers(trial: Trial) -> Iterator[Measure]:
    """Such as the steps of training. A curve or a list has another length in every replicate."""
    if trial.point.replicates > 1 and trial.point.classifiers[trial.name].choose:
        return  # another choice may give other quantities
    for quantity, value in trial.model.describe_fit().items():
        if trial.point.replicates == 1 or value.ndim == 1:
            yield Measure("rules", {"quantity": quantity}, {"value": value}, value.shape[1:])


def own_steps(trial: Trial) -> Iterator[Measure]:
    """Of a classifier whose steps are not just those of the experiment."""
    settings = trial.point.classifiers[trial.name]
    if settings.steps or any(key.startswith("steps.") for key in settings.choose):
        yield from step_numbers(trial.model, trial.point)


def step_numbers(model: Classifier, point: Point) -> Iterator[Measure]:
    """Replicates may keep different numbers of components, so they follow a vector entry by entry.
    Directions are left out there: each has a sign and an order of its own."""
    for (step, quantity), value in model.describe_steps().items():
        keys = {"step": step, "quantity": quantity}
        if point.replicates == 1 or value.ndim == 1:
            yield Measure("steps", keys, {"value": value}, value.shape[1:])
        elif value.ndim == 2:
            for row, entries in enumerate(value.T[:MAX_ENTRIES], 1):
                yield Measure("steps", keys | {"row": str(row)}, {"value": entries})


def predictions(trial: Trial) -> Iterator[Measure]:
    samples = trial.point.predict
    if not samples:
        return
    model, problem = trial.model, trial.problem
    numbers = [coded(sample, problem.features, problem.categories or {}) for sample in samples]
    batch = np.tile(np.array(numbers, float), (trial.replicates, 1, 1))
    found = {"posterior": model.posteriors(batch), "distance": model.distances(batch)}
    decisions = model.decisions(batch)
    if trial.reject is not None and found["posterior"] is not None:
        decisions = np.where(
            is_refused(found["posterior"].max(axis=0), trial.reject), -1, decisions
        )
    for i, sample in enumerate(samples):
        shown = canonical(sample).replace(".0,", ",").replace(".0]", "]")
        for c, label in enumerate(problem.classes):
            values = {name: each[c, :, i] for name, each in found.items() if each is not None}
            values["decided"] = decisions[:, i] == c
            yield Measure("predictions", {"sample": shown, "class": label}, values)
