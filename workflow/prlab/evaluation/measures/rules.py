"""A trained rule written out, and what it says of the points in `predict`."""

from collections.abc import Iterator

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.evaluation.trials import Trial
from prlab.text.canonical import canonical


def rules(trial: Trial) -> Iterator[Measure]:
    model = trial.model
    numbers = model.describe()
    if left_out := model.left_out():
        numbers["left_out"] = np.array([left_out]) + 1
    for quantity, value in numbers.items():
        values = {"value": value} if model.learns else {"value": value, "exact": value}
        yield Measure("rules", {"quantity": quantity}, values, value.shape[1:])


def predictions(trial: Trial) -> Iterator[Measure]:
    samples = trial.point.predict
    if not samples:
        return
    replicates = len(next(iter(trial.splits.values())).decisions)
    outcome = trial.model.classify(np.tile(np.array(samples, float), (replicates, 1, 1)))
    posteriors = trial.model.posteriors(outcome)
    for i, sample in enumerate(samples):
        shown = canonical(sample).replace(".0,", ",").replace(".0]", "]")
        for c, label in enumerate(trial.problem.classes):
            values = {"decided": outcome.decisions[:, i] == c}
            if posteriors is not None:
                values["posterior"] = posteriors[c, :, i]
            yield Measure("predictions", {"sample": shown, "class": label}, values)
