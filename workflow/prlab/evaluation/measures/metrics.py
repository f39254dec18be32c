"""Sensitivity, specificity, precision and F₁ of each class against the rest."""

from collections.abc import Iterator

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.numerics.arrays import Array


def metrics(table: Array, split: str, classes: list[str]) -> Iterator[Measure]:
    """From (replicates, true class, decision) counts. A share of no samples is NaN."""
    hits = table.diagonal(axis1=1, axis2=2)
    true, decided = table.sum(axis=2), table.sum(axis=1)
    others = true.sum(axis=1, keepdims=True) - true
    with np.errstate(invalid="ignore", divide="ignore"):
        found = {
            "sensitivity": hits / true,
            "specificity": np.where(others > 0, 1 - (decided - hits) / others, np.nan),
            "precision": hits / decided,
            "f1": 2 * hits / (true + decided),
        }
    for c, label in enumerate(classes):
        values = {name: each[:, c] for name, each in found.items()}
        yield Measure("metrics", {"split": split, "class": label}, values)
