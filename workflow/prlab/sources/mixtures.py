"""A mixture: each sample comes from one of its parts, which chance picks by their weights."""

from collections.abc import Sequence

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.decisions import log_sum_exp

WEIGHT = "The share of the class's samples. Parts without one share the rest equally."


def mixture_weights(given: Sequence[float | None]) -> list[float]:
    """The parts that have no weight share what the others leave."""
    total, missing = sum(filter(None, given)), given.count(None)
    if missing and total >= 1:
        raise InputError(f"mixture: the weights add up to {total:g}, and leave none for the rest")
    if not missing and abs(total - 1) > 0.0101:  # three times 0.33 is meant as thirds
        raise InputError(f"mixture: the weights should add up to 1, not {total:g}")
    weights = [(1 - total) / missing if each is None else each for each in given]
    return [each / sum(weights) for each in weights]


def chosen_parts(weights: Sequence[float], uniforms: Array) -> Array:
    """The number of the part that each uniform draw picks."""
    return np.cumsum(weights)[:-1].searchsorted(uniforms, side="right")


def mixed_log_density(weights: Sequence[float], logs: Sequence[Array]) -> Array:
    """ln Σ wₖpₖ(x), from each part's ln pₖ(x)."""
    return log_sum_exp(np.array([np.log(w) + log for w, log in zip(weights, logs, strict=True)]))
