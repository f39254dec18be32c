"""What the methods share that take one training set at a time, as (samples, features).

Most of them call scikit-learn. They import it only to train, since a plan needs just their options.
"""

import warnings
from typing import Any

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.external.faults import calling
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.redundancy import refuse_empty


class OneSetClassifier(Classifier):
    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 3e-3 + (training + rows) * features * 1e-7

    @property
    def takes_batches(self) -> bool:
        return False

    def rows_and_labels(self, groups: Groups) -> tuple[Array, Array]:
        """The samples class by class, and the number of each one's class."""
        self.check_options(vars(self))
        refuse_empty(groups, self.classes_)
        labels = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        return np.concatenate(groups), labels


def fitted(estimator: Any, *arrays: Array) -> Any:
    """Its warnings are dropped. A method reports for itself whether training has converged."""
    with calling(type(estimator).__name__), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return estimator.fit(*arrays)


def scales(samples: Array) -> Array:
    """Each feature's standard deviation, or 1 for a constant."""
    return np.where(np.ptp(samples, axis=0) > 0, samples.std(axis=0), 1)
