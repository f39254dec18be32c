"""An experiment's results by library calls, which spares a test the start of a workflow."""

import numpy as np
import pandas as pd

from prlab.config.loading import load
from prlab.evaluation.evaluator import classify_measures
from prlab.evaluation.measures import rows
from prlab.evaluation.setups import setups_of
from prlab.evaluation.trials import trials


def points_of(experiment):
    return load({"experiments": {"x": experiment}}).sweeps["x"].points


def run(experiment):
    """The samples, and each classifier's trial or failure by its name."""
    (point,) = points_of(experiment)
    ((_, samples),) = point.draw.batches(range(point.replicates))
    found = dict(trials(samples, setups_of([point])))
    return samples, {name: found[key] for name, key in point.keys.items()}


def split_of(samples, split, replicate=0):
    """As scikit-learn takes it: X, and the labels."""
    groups = [group[replicate] for group in samples.splits[split]]
    return np.vstack(groups), np.repeat(samples.classes, [len(group) for group in groups])


def decided(trial, split="test", replicate=0):
    return np.array(trial.problem.classes)[trial.splits[split].decisions[replicate, 0]]


def table(trial, name):
    """Of the first replicate."""
    measures = (each for each in classify_measures(trial) if each.table == name)
    return pd.DataFrame([row for _, row in rows(measures)])
