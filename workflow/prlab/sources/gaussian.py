"""Samples of normally distributed classes."""

from collections.abc import Iterator

import numpy as np

from prlab.numerics.arrays import Array
from prlab.settings.point import Draw
from prlab.sources import Batch, Samples, covariance
from prlab.sources.streams import Need, standard_draws


def batches(draw: Draw, replicates: range) -> Iterator[Batch]:
    width = len(draw["features"])
    needs = tuple(
        Need(split, c, rows, width)
        for split in ("train", "test")
        for c, rows in enumerate(draw[split])
    )
    splits: dict[str, list[Array]] = {}
    for need, normals in zip(needs, standard_draws(draw, needs, replicates), strict=True):
        if need.rows:
            splits.setdefault(need.role, []).append(_shaped(normals, draw, need.group))
    yield np.arange(len(replicates)), Samples(draw["classes"], draw["features"], splits)


def reference_sample(draw: Draw, rows: int) -> list[Array]:
    """(1, rows, d) further samples of each class, independent of the training and test samples."""
    needs = tuple(Need("reference", c, rows, len(mean)) for c, mean in enumerate(draw["means"]))
    normals = standard_draws(draw | {"rng": "numpy"}, needs, range(1))
    return [_shaped(each, draw, c) for c, each in enumerate(normals)]


def _shaped(normals: Array, draw: Draw, c: int) -> Array:
    """x = μ + Lz, with Σ = LLᵀ. The Cholesky factor is unique, so x is the same everywhere."""
    samples = np.linalg.cholesky(covariance(draw, c)) @ normals
    samples += np.array(draw["means"][c])[:, None]
    return samples.mT
