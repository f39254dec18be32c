"""How long a classifier takes to train and to classify, for an experiment that asks for `times`."""

from time import perf_counter

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array, Groups

MAX_ROUNDS = 5
ENOUGH_SECONDS = 1


def times(template: Classifier, trained: Classifier, groups: Groups, tested: Groups) -> Measure:
    """Seconds for one replicate: the least of a few rounds, since a pause can only add to them."""
    samples = np.concatenate(tested, axis=-2)
    trained.decisions(samples)  # importing and compiling are no part of the method's time
    rounds: list[Array] = []
    while len(rounds) < MAX_ROUNDS and np.sum(rounds) < ENOUGH_SECONDS:
        start = perf_counter()
        model = template.untrained(template.classes_).train(groups)
        middle = perf_counter()
        model.decisions(samples)
        rounds.append(np.diff([start, middle, perf_counter()]))
    training, classifying = np.min(rounds, axis=0) / len(samples)
    seconds = {"train_seconds": training, "classify_seconds": classifying}
    return Measure("times", {}, seconds | {"count": samples.shape[-2]})
