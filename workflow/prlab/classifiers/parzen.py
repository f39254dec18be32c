"""Parzen windows: each class's density is the mean of Gaussians centred on its samples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np

from prlab.classifiers.base import Outcome
from prlab.classifiers.nonparametric import Nonparametric
from prlab.errors import FitError, InputError
from prlab.neighbours.batch import TrainingSets
from prlab.neighbours.brute_force import Tile, squared_distances, tiles
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import is_finite
from prlab.numerics.decisions import TIE
from prlab.numerics.threads import in_threads

FEW_FEATURES = 16  # with more, scipy's distances are worth the time that it takes to import


@dataclass
class Parzen(Nonparametric):
    """The windows have the standard deviation `width`. The support is log(prior × density)."""

    width: float = 1.0

    tunable: ClassVar[str | None] = "width"

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        if isinstance(width := options["width"], bool) or not is_finite(width) or width <= 0:
            raise InputError(f"`width` must be a number above 0, not {width!r}")

    @classmethod
    def seconds(cls, training: int, rows: int, features: int) -> float:
        windows = rows * training * (5e-9 + features * 1e-10)
        return super().seconds(training, rows, features) + windows

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        self.batch_ = TrainingSets(groups)
        if not self.batch_.sizes.any():
            raise FitError("no_samples")
        self.priors_ = self.prior_weights(groups)
        return self

    @classmethod
    def outcomes(cls, models: Sequence[Self], samples: Array, own: int = -1) -> list[Outcome]:
        batch = models[0].batch_
        queries, shape = batch.queries(samples)
        few = queries.shape[-1] <= FEW_FEATURES
        measure = squared_distances if few else _squared_distances_by_scipy
        columns = batch.columns if few else batch.points.swapaxes(1, 2)
        groups = np.split(columns, np.cumsum(batch.sizes)[:-1], axis=-1)
        log_sums = np.empty((len(models), len(groups), *queries.shape[:2]))

        def work(tile: Tile) -> None:
            for c, members in enumerate(groups):
                distances = measure(queries[tile], members[tile[0]])
                if c == own:
                    rows = np.arange(distances.shape[1])
                    distances[:, rows, tile[1].start + rows] = np.inf
                log_sums[:, c, *tile] = _log_window_sums(
                    distances, [model.width for model in models]
                )

        in_threads(work, tiles(queries, int(batch.sizes.sum())))
        return [
            model._outcome_of(sums.reshape(len(groups), *shape), samples.shape[-1], own)
            for model, sums in zip(models, log_sums, strict=True)
        ]

    def _outcome_of(self, log_sums: Array, features: int, own: int) -> Outcome:
        sizes = self.batch_.sizes_without(own)
        # Prior over size. Where the priors are the shares, that is the same for all classes.
        weights = (
            np.full(len(sizes), 1 / max(sizes.sum(), 1))
            if self.priors is None
            else self.priors_ / np.maximum(sizes, 1)
        )
        offsets = np.log(weights) - features * np.log(np.sqrt(2 * np.pi) * self.width)
        support = (log_sums.T + offsets).T
        if not np.isfinite(support.max(axis=0)).all():
            raise InputError(
                f"a sample lies over 1e154 times the `width` of {self.width:g} from all the "
                "training samples: raise `width`"
            )
        # Windows far wider than the data all have about the same height, and small leads count.
        exponents = np.abs((log_sums.T - np.log(np.maximum(sizes, 1))).T.max(axis=0))
        slack = TIE * exponents + 1e-15 * np.abs(support.max(axis=0))
        return Outcome(self.least_risk(support, slack), support)


def _squared_distances_by_scipy(queries: Array, columns: Array) -> Array:
    from scipy.spatial.distance import cdist

    return np.stack([cdist(q, p.T, "sqeuclidean") for q, p in zip(queries, columns, strict=True)])


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def _log_window_sums(distances: Array, widths: list[float]) -> list[Array]:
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
