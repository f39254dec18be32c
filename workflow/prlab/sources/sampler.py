"""A source that draws each class's samples by a function of its own."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from prlab.errors import CodeError, InputError
from prlab.external.estimator import as_rows
from prlab.external.faults import calling
from prlab.external.seeds import global_seed
from prlab.numerics.arrays import Array
from prlab.numerics.checks import as_numbers, as_priors
from prlab.sources.base import MAX_CLASSES, MAX_FEATURES, Gaussians, LogDensities, Stream
from prlab.sources.generated import Generated, numbered_features
from prlab.sources.streams import ROLES, DrawShape

LEAST_LOG_DENSITY = -1e100  # stands for a density of 0, so that two of them have a difference


@dataclass(kw_only=True)
class Sampler(Generated):
    """The `distribution` must have

        classes                          the labels
        sample(label, count, rng)        (count, features) samples of one class

    and may have

        features, priors                 names, and probabilities in the order of the classes
        log_density(label, samples)      (count,) logarithms of one class's density
        normal_parameters()              the means and the covariance matrices of normal classes
    """

    needs_seeding: ClassVar[bool] = True  # whether `sample` may use other generators than `rng`

    @property
    def distribution(self) -> Any:
        return self

    def __post_init__(self) -> None:
        """Ask the distribution all that a plan or a report needs, so that they need not run it."""
        own = self.distribution
        self._name = type(own).__name__
        self._labels = _listed(getattr(own, "classes", None)) or []
        classes = list(map(str, self._labels))
        if not 1 <= len(set(classes)) == len(classes) <= MAX_CLASSES:
            raise InputError(
                f"{self._name}.classes should list 1 to {MAX_CLASSES:,} distinct labels"
            )

        width = self._trial_draw().shape[1]
        names = _listed(getattr(own, "features", None))  # it may also be an option, such as 2
        features = list(map(str, names or numbered_features(width)))
        if len(features) != width or width > MAX_FEATURES:
            raise InputError(
                f"{self._name}.sample gives {width:,} features. They should be as many as the "
                f"names in `features`, and at most {MAX_FEATURES:,}"
            )
        priors = getattr(own, "priors", None)
        priors = np.full(len(classes), 1 / len(classes)) if priors is None else priors
        weights = as_priors(priors, np.array(self._labels)).tolist()
        self.plan(classes, features, weights)
        self._has_density = hasattr(own, "log_density")
        self._gaussians = self._normal_parameters() if hasattr(own, "normal_parameters") else None

    def _trial_draw(self) -> Array:
        """Samples that ignore `rng` could not be made again, or would be the same in every set."""
        one, again, other = (self._draw(Stream(), "reference", 0, 50, r) for r in (0, 0, 1))
        advice = "draw all its random numbers from the argument `rng`"
        if not np.array_equal(one, again):
            raise InputError(f"{self._name}.sample cannot be repeated: {advice}")
        if np.array_equal(one, other) and np.ptp(one, axis=0).any():
            raise InputError(
                f"{self._name}.sample would give the same training and test samples: {advice}"
            )
        return one

    def _normal_parameters(self) -> Gaussians:
        classes, d = len(self._labels), len(self._design.features)
        with calling(self._name):
            given = self.distribution.normal_parameters()
        try:
            means, covs = (np.array(each, float) for each in given)
            found = Gaussians(means.reshape(classes, d), covs.reshape(classes, d, d))
            np.linalg.cholesky(found.covs)
        except (TypeError, ValueError):
            raise InputError(
                f"{self._name}.normal_parameters should give {classes} means of {d} entries, and "
                f"{classes} positive definite {d} × {d} matrices"
            ) from None
        return found

    def draw(self, stream: Stream, needs: tuple[DrawShape, ...], replicates: range) -> list[Array]:
        return [self._group(stream, *need[:3], replicates) for need in needs]

    def _group(self, stream: Stream, role: str, c: int, rows: int, replicates: range) -> Array:
        if not rows:
            return np.empty((len(replicates), 0, len(self._design.features)))
        drawn = [self._draw(stream, role, c, rows, replicate) for replicate in replicates]
        if any(each.shape[1] != len(self._design.features) for each in drawn):
            raise CodeError(f"{self._name}.sample should give all classes as many features")
        return np.stack([each.T for each in drawn]).mT  # laid out as samples read from parquet

    def _draw(self, stream: Stream, role: str, c: int, rows: int, replicate: int) -> Array:
        seeds = np.random.SeedSequence(stream.seed, spawn_key=(ROLES.index(role), c, replicate))
        rng, seed = np.random.default_rng(seeds), int(seeds.generate_state(1)[0])
        distribution = self.distribution
        with calling(self._name), global_seed(seed) if self.needs_seeding else nullcontext():
            given = distribution.sample(self._labels[c], rows, rng)
        return as_numbers(as_rows(given, rows, self._name, "sample"), f"{self._name}.sample")

    def gaussians(self) -> Gaussians | None:
        return self._gaussians

    def log_densities(self) -> LogDensities | None:
        return self._log_densities if self._has_density else None

    def _log_densities(self, samples: Array) -> Array:
        rows, logs = samples.reshape(-1, samples.shape[-1]), []
        distribution = self.distribution
        for label in self._labels:
            with calling(self._name), np.errstate(divide="ignore"):
                given = distribution.log_density(label, rows.copy())
            logs.append(as_rows(given, len(rows), self._name, "log_density"))
            if logs[-1].shape[1] > 1:
                raise CodeError(f"{self._name}.log_density should give one number a sample")
        return np.reshape(logs, (len(logs), *samples.shape[:-1])).clip(LEAST_LOG_DENSITY)


def _listed(given: Any) -> list[Any] | None:
    return list(given) if isinstance(given, Iterable) else None
