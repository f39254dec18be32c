"""The sources of samples. Each is a module with a function `batches`."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.settings.point import Draw

MODULES = {
    "gaussian": "prlab.sources.gaussian",
    "pulses": "prlab.sources.pulses",
    "files": "prlab.sources.given",
}


class Samples(NamedTuple):
    """A batch of replicates that have the same number of samples in each class."""

    classes: list[str]
    features: list[str]
    splits: dict[str, list[Array]]  # train, test or both: (replicates, samples, features) by class
    sequence: Array | None = None  # (replicates, samples): the classes in time order, if any
    notes: tuple[dict[str, Any], ...] = ()  # how a file was read
    # The groups again, each in rising order, from a source that has them so without sorting.
    rising: Callable[[], list[Array]] | None = None

    @property
    def replicates(self) -> int:
        return len(next(iter(self.splits.values()))[0])

    def only(self, chosen: Any) -> "Samples":
        """Some of the replicates."""
        splits = {split: [g[chosen] for g in groups] for split, groups in self.splits.items()}
        return self._replace(splits=splits, sequence=None, rising=None)


# Samples, and their replicates' places in the range that was asked for.
Batch = tuple[Array, Samples]


def batches(draw: Draw, replicates: range) -> Iterator[Batch]:
    """The samples of the replicates, in as few batches as their class counts allow."""
    return import_module(MODULES[draw["source"]]).batches(draw, replicates)


def covariance(draw: Draw, c: int) -> Array:
    """A class's true covariance matrix, of which a draw may hold only the diagonal."""
    stored = np.array(draw["covs"][c], float)
    return stored if stored.ndim == 2 else np.diag(stored)


def covariances(draw: Draw) -> Array:
    return np.stack([covariance(draw, c) for c in range(len(draw["covs"]))])


def rows_per_replicate(draw: Draw) -> int:
    """The number of generated samples; 0 for files, which are not read to plan."""
    return draw.get("samples", 0) + sum(draw.get("train", [])) + sum(draw.get("test", []))
