"""The .632 and .632+ estimates (Efron and Tibshirani, 1997)."""

import numpy as np

from prlab.numerics.arrays import Array

WEIGHT = 0.632  # 1 − 1/e: the share of the samples that a bootstrap sample holds


def estimates(trained: Array, left_out: Array, loss: Array, weights: Array) -> dict[str, Array]:
    """Each class's mean loss as (replicates, classes), by the split's name.

    `trained` and `left_out` are the (replicates, true class, decision) shares of the decisions on
    the training samples, and on those that a bootstrap sample has left out.
    """
    own_apparent, own_outside = (trained * loss).sum(axis=-1), (left_out * loss).sum(axis=-1)
    b632 = (1 - WEIGHT) * own_apparent + WEIGHT * own_outside
    apparent, outside = own_apparent @ weights, own_outside @ weights
    # γ, the loss without information: that of the same decisions on labels in a random order.
    guessing = (weights @ trained) @ (weights @ loss)
    capped = np.minimum(outside, guessing)
    overfits = capped > apparent
    # R, the relative overfitting. At 0 the two estimates agree, and at 1 only `outside` counts.
    rate = np.divide(capped - apparent, guessing - apparent, out=0 * capped, where=overfits)
    extra = (1 - WEIGHT) * WEIGHT * rate / (1 - (1 - WEIGHT) * rate)
    kept = np.divide(capped, outside, out=0 * capped, where=overfits)
    plus = b632 + extra[:, None] * (kept[:, None] * own_outside - own_apparent)
    return {"b632": b632, "b632plus": plus}
