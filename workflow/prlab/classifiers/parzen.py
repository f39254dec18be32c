"""Parzen windows: each class's density is the mean of windows centred on its samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

import numpy as np

from prlab.classifiers.base import Outcome
from prlab.classifiers.nonparametric import Nonparametric
from prlab.errors import FitError, InputError
from prlab.neighbours.batch import TrainingSets
from prlab.neighbours.brute_force import Tile, squared_distances, squared_distances_by, tiles
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice, check_number
from prlab.numerics.decisions import TIE
from prlab.numerics.kinds import by_kind
from prlab.numerics.threads import in_threads
from prlab.numerics.ties import farthest_tie

FEW_FEATURES = 16  # with more, scipy's distances are worth the time that it takes to import
# The share of a class's samples that stands for none in a box, so that scores stay finite. Where
# the boxes of all classes are empty, the priors decide.
NO_SHARE = 1e-100

Window = Literal["gaussian", "box"]


@dataclass
class Parzen(Nonparametric):
    """The support is log(prior × density)."""

    width: float = 1.0  # a Gaussian's standard deviation, or the edge of a box
    window: Window = "gaussian"
    narrowing: bool = False  # use width / √n for a class of n samples

    tunable: ClassVar[str | None] = "width"

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_number("width", options["width"])
        check_choice("window", options["window"], Window)

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        windows = rows * training * (5e-9 + features * 1e-10)
        return super().seconds(options, training, rows, features) + windows

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        self.batch_ = TrainingSets(groups)
        if not self.batch_.sizes.any():
            raise FitError("no_samples")
        self.priors_ = self.prior_weights(groups)
        return self

    @classmethod
    def outcomes(cls, models: Sequence[Self], samples: Array, own: int = -1) -> list[Outcome]:
        def of_one_window(alike: list[Self]) -> list[Outcome]:
            pairs = zip(alike, cls._log_sums(alike, samples, own), strict=True)
            return [model._outcome_of(sums, samples.shape[-1], own) for model, sums in pairs]

        return by_kind(of_one_window, models, lambda model: model.window)

    def log_densities(self, samples: Array) -> Array:
        (sums,) = self._log_sums([self], samples, -1)
        volumes = self._log_volumes(samples.shape[-1], -1)
        return (sums.T - np.log(np.maximum(self.batch_.sizes, 1)) - volumes).T

    def _widths(self, own: int) -> Array:
        sizes = np.maximum(self.batch_.sizes_without(own), 1)
        return self.width / np.sqrt(sizes if self.narrowing else np.ones_like(sizes))

    def _log_volumes(self, features: int, own: int) -> Array:
        """Of each class's window, whose height is 1."""
        edge = 1 if self.window == "box" else np.sqrt(2 * np.pi)
        return features * np.log(edge * self._widths(own))

    @classmethod
    def _log_sums(cls, models: Sequence[Self], samples: Array, own: int) -> Array:
        """(models, classes, ..., m): the logarithm of the sum of a class's windows at each sample.
        The models have one kind of window."""
        batch, is_box = models[0].batch_, models[0].window == "box"
        queries, shape = batch.queries(samples)
        by_numpy = queries.shape[-1] <= FEW_FEATURES and not is_box
        groups = np.split(
            batch.columns if by_numpy else batch.points.mT, np.cumsum(batch.sizes)[:-1], axis=-1
        )
        widths = np.array([model._widths(own) for model in models])
        log_sums = np.empty((len(models), len(groups), *queries.shape[:2]))

        def work(tile: Tile) -> None:
            for c, members in enumerate(groups):
                if by_numpy:
                    distances = squared_distances(queries[tile], members[tile[0]])
                else:
                    metric = "chebyshev" if is_box else "euclidean"
                    distances = squared_distances_by(metric, queries[tile], members[tile[0]].mT)
                if c == own:
                    rows = np.arange(distances.shape[1])
                    distances[:, rows, tile[1].start + rows] = np.inf
                if is_box:
                    lengths = np.linalg.norm(queries[tile], axis=-1)
                    log_sums[:, c, *tile] = _log_box_counts(distances, widths[:, c], lengths)
                else:
                    log_sums[:, c, *tile] = _log_window_sums(distances, widths[:, c])

        in_threads(work, tiles(queries, int(batch.sizes.sum())))
        if is_box:
            # Where all boxes are empty, every class has the same tiny density.
            volumes = queries.shape[-1] * np.log(widths / widths.max(axis=1, keepdims=True))
            floor = np.log(NO_SHARE * np.maximum(batch.sizes_without(own), 1)) + volumes
            log_sums = np.maximum(log_sums, floor[..., None, None])
        return log_sums.reshape(len(models), len(groups), *shape)

    def _outcome_of(self, log_sums: Array, features: int, own: int) -> Outcome:
        sizes = self.batch_.sizes_without(own)
        # Prior over size. Where the priors are the shares, that is the same for all classes.
        weights = (
            np.full(len(sizes), 1 / max(sizes.sum(), 1))
            if self.priors is None
            else self.priors_ / np.maximum(sizes, 1)
        )
        support = (log_sums.T + (np.log(weights) - self._log_volumes(features, own))).T
        if not np.isfinite(support.max(axis=0)).all():
            raise InputError(
                f"a sample lies over 1e154 times the `width` of {self.width:g} from all the "
                "training samples: raise `width`"
            )
        # Windows far wider than the data all have about the same height, and small leads count.
        exponents = np.abs((log_sums.T - np.log(np.maximum(sizes, 1))).T.max(axis=0))
        slack = TIE * exponents + 1e-15 * np.abs(support.max(axis=0))
        return Outcome(self.least_risk(support, slack), support)


@np.errstate(divide="ignore")
def _log_box_counts(distances: Array, widths: Array, lengths: Array) -> list[Array]:
    """From the squares of the largest differences. A sample on the box's face is inside."""
    reaches = (farthest_tie(np.square(width / 2), lengths)[..., None] for width in widths)
    return [np.log(np.count_nonzero(distances <= reach, axis=-1)) for reach in reaches]


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def _log_window_sums(distances: Array, widths: Array) -> list[Array]:
    """log Σ exp(-distance / 2 width²) along the last axis of squared distances, for each width.

    The nearest window is factored out, so that the sum is at least 1 however far the samples are.
    """
    nearest = distances.min(axis=-1, initial=np.inf)
    distances -= nearest[..., None]
    logs = []
    for width in widths:
        scale = np.float64(-0.5) / width / width
        # Terms below e⁻⁷⁰⁰ cannot change the sum, and exp is slow where it underflows.
        terms = np.fmax(distances * scale, -700)
        logs.append(scale * nearest + np.log(np.exp(terms, out=terms).sum(axis=-1)))
    return logs
