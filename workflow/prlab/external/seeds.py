"""Seeds that make other people's code repeatable."""

import random
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np

from prlab.numerics.arrays import Array

# The generators that the user's files make when they are imported, as in `rng = default_rng(0)`.
_MODULE_GENERATORS: dict[int, Any] = {}


def note_generators(module: ModuleType) -> None:
    """They are seeded anew for each call, or a fit would depend on the fits before it."""
    kinds = np.random.Generator | np.random.RandomState | random.Random
    _MODULE_GENERATORS.update({id(v): v for v in vars(module).values() if isinstance(v, kinds)})


def seed_of_fit(seed: int, samples: Array) -> int:
    """Each training set gets a seed of its own, whichever job, batch or sweep it is part of.

    The samples count in single precision, since processors differ in their last digits.
    """
    with np.errstate(over="ignore"):
        checksum = zlib.crc32(samples.astype("<f4").tobytes())
    return zlib.crc32(str(seed).encode(), checksum) >> 1  # some libraries take 31 bits


@contextmanager
def global_seed(seed: int) -> Iterator[None]:
    """For code that calls `np.random.rand` or `random.random`, as scikit-learn does by default."""
    callers = np.random.get_state(), random.getstate()  # noqa: NPY002
    np.random.seed(seed)  # noqa: NPY002
    random.seed(seed)
    for generator in _MODULE_GENERATORS.values():
        if isinstance(generator, np.random.Generator):
            generator.bit_generator.state = type(generator.bit_generator)(seed).state
        else:
            generator.seed(seed)
    try:
        yield
    finally:
        np.random.set_state(callers[0])  # noqa: NPY002
        random.setstate(callers[1])
