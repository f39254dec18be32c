"""Samples of normally distributed classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.options import Limits, Vector, option
from prlab.sources.base import (
    MAX_CLASSES,
    MAX_FEATURES,
    Batch,
    Design,
    Gaussians,
    Samples,
    ScriptStep,
    Sizes,
    Source,
    Stream,
    class_sizes,
)
from prlab.sources.streams import DrawShape, standard_draws

SPLITS = ("train", "test")


@dataclass
class GaussianClass:
    """One class's mean and covariance."""

    mean: Vector = option("A list, or a number for one feature.")
    cov: list[Vector] | float = option(
        "A matrix, a list of variances, or one variance for all features.", 1.0
    )

    def __post_init__(self) -> None:
        """Check the covariance, and keep only its diagonal if the rest is 0. So all spellings of
        one class compare equal."""
        self.mean = np.ravel(self.mean).tolist()
        size = np.size(self.mean)
        if not 1 <= size <= MAX_FEATURES:
            raise InputError(f"mean: has {size:,} entries; it may have 1 to {MAX_FEATURES:,}")
        rows: list[Any] = self.cov if isinstance(self.cov, list) else [self.cov] * size
        widths = {len(row) if isinstance(row, list) else None for row in rows}
        if len(rows) != size or widths not in ({size}, {None}):
            raise InputError(f"cov: should be {size} × {size}, as the mean has {size} entries")
        cov = np.array(rows, float)
        variances = cov.diagonal() if cov.ndim == 2 else cov
        if variances.min() <= 0:
            raise InputError("cov: is not positive definite")
        if np.count_nonzero(cov) == size:
            self.cov = variances.tolist()
            return
        # Judged on the correlations, so that the features' units play no part.
        correlations = cov / np.sqrt(variances) / np.sqrt(variances)[:, None]
        if np.abs(correlations - correlations.T).max() > 1e-12:
            raise InputError("cov: is not symmetric")
        if np.linalg.eigvalsh(correlations)[0] < 1e-14:
            raise InputError("cov: is not positive definite")

    @property
    def matrix(self) -> Array:
        stored = np.array(self.cov, float)
        return stored if stored.ndim == 2 else np.diag(stored)

    def shaped(self, normals: Array) -> Array:
        """x = μ + Lz, with Σ = LLᵀ. The Cholesky factor is unique, so x is the same everywhere."""
        samples = np.linalg.cholesky(self.matrix) @ normals
        samples += np.array(self.mean)[:, None]
        return samples.mT


@dataclass
class Gaussian(Source):
    """Normally distributed classes."""

    default_classifiers: ClassVar[tuple[str, ...]] = ("fisher", "bayes", "optimal")

    classes: Annotated[dict[str, GaussianClass], Limits(min_length=2, max_length=MAX_CLASSES)]
    train: Sizes = option("Training samples per class, or by class name.", 50)
    test: Sizes = option("Test samples per class, or by class name.", 100)

    def __post_init__(self) -> None:
        widths = {np.size(each.mean): name for name, each in self.classes.items()}
        if len(widths) > 1:
            found = ", ".join(f"{width} in '{name}'" for width, name in widths.items())
            raise InputError(f"classes: the means differ in their number of entries: {found}")
        sizes = class_sizes(list(self.classes), self.train, self.test)
        self.train, self.test = (dict(zip(self.classes, each, strict=True)) for each in sizes)

    @cached_property
    def design(self) -> Design:
        names, first = list(self.classes), next(iter(self.classes.values()))
        train, test = class_sizes(names, self.train, self.test)
        features = [f"x{j + 1}" for j in range(np.size(first.mean))]
        priors = [1 / len(names)] * len(names)
        return Design(names, features, priors, train, test, sum(train + test))

    def batches(self, stream: Stream, replicates: range) -> Iterator[Batch]:
        design, classes = self.design, list(self.classes.values())
        needs = tuple(
            DrawShape(split, c, rows, len(design.features))
            for split in SPLITS
            for c, rows in enumerate(getattr(design, split))
        )
        splits: dict[str, list[Array]] = {}
        for need, normals in zip(needs, standard_draws(stream, needs, replicates), strict=True):
            if need.rows:
                splits.setdefault(need.role, []).append(classes[need.group].shaped(normals))
        yield np.arange(len(replicates)), Samples(design.classes, design.features, splits)

    def gaussians(self) -> Gaussians:
        classes = self.classes.values()
        return Gaussians(np.array([c.mean for c in classes]), np.stack([c.matrix for c in classes]))

    def reference_sample(self, stream: Stream, rows: int) -> list[Array]:
        width = len(self.design.features)
        needs = tuple(DrawShape("reference", c, rows, width) for c in range(len(self.classes)))
        normals = standard_draws(Stream(stream.seed), needs, range(1))
        return [each.shaped(z) for each, z in zip(self.classes.values(), normals, strict=True)]

    def matlab_draws(self) -> list[ScriptStep]:
        return [(split, c) for split in SPLITS for c in range(len(self.classes))]
