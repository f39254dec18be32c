"""Pulses in Gaussian noise: s = amplitude · f + n, where f is 0 with probability p0, else 1."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import ClassVar

import numpy as np

from prlab.numerics.arrays import Array
from prlab.numerics.statistics import Moments
from prlab.options import Natural, Positive, Probability, option
from prlab.sources.base import (
    Batch,
    Design,
    Estimate,
    Gaussians,
    Samples,
    ScriptStep,
    Source,
    Stream,
)
from prlab.sources.streams import DrawShape, standard_draws


@dataclass
class Noise:
    """The standard noise of the replicates that have a certain number of pulses."""

    places: Array
    pulses: Array  # in time order
    normals: list[Array]  # without and with a pulse

    @cached_property
    def sorted_normals(self) -> list[Array]:
        return [np.sort(each, axis=1) for each in self.normals]


@dataclass
class Pulses(Source):
    """The signal s = amplitude · f + noise, where the pulse f is 0 or 1."""

    default_classifiers: ClassVar[tuple[str, ...]] = ("optimal",)

    amplitude: float = 5.0
    p0: Probability = option("The probability that there is no pulse.", 0.4)
    noise_mean: float = 0.0
    noise_sd: Positive = option("The noise's standard deviation.", 1.0)
    samples: Natural = 1_000_000

    @property
    def design(self) -> Design:
        return Design(["0", "1"], ["s"], [self.p0, 1 - self.p0], [0, 0], None, self.samples)

    @property
    def levels(self) -> Array:
        """The signal's mean without and with a pulse."""
        return np.array([self.noise_mean, self.noise_mean + self.amplitude])

    def batches(self, stream: Stream, replicates: range) -> Iterator[Batch]:
        classes, features, *_ = self.design
        for noise in _noise_by_class(stream, self.samples, self.p0, replicates):
            splits, rising = {"test": self._signal(noise)}, partial(self._signal, noise, True)
            yield noise.places, Samples(classes, features, splits, noise.pulses, rising=rising)

    def _signal(self, noise: Noise, rising: bool = False) -> list[Array]:
        normals = noise.sorted_normals if rising else noise.normals
        groups = [self.noise_sd * each for each in normals]
        for group, level in zip(groups, self.levels, strict=True):
            group += level
        return groups

    def gaussians(self) -> Gaussians:
        return Gaussians(self.levels[:, None], np.full((2, 1, 1), self.noise_sd**2))

    def matlab_draws(self) -> list[ScriptStep]:
        return [("noise", 0), ("pulses", 0)]

    def further_estimates(self, found: Moments) -> dict[str, Estimate]:
        """The mean and the variance (÷(N − 1)) of the noise n, the pulses f and the signal s.

        Each is u·n + v·f, and within a class n is s less a constant. So the classes' statistics
        give them all.
        """
        counts, scatter = found.counts, found.squares[..., 0].sum(axis=0)
        n, a, p1 = counts.sum(), self.amplitude, 1 - self.p0
        freedom, pulse_var = n - 1 or np.nan, p1 * (1 - p1)
        off, on = np.nan_to_num(found.means[..., 0])
        estimates = {}
        for name, (u, v) in {"noise": (1, 0), "pulses": (0, 1), "signal": (1, a)}.items():
            low, high = u * off, u * (on - a) + v
            true_var = u * self.noise_sd**2 + v**2 * pulse_var
            cumulant = v**4 * pulse_var * (1 - 6 * pulse_var)  # the fourth; the noise adds none
            estimates[f"{name}_mean"] = Estimate(
                (counts[0] * low + counts[1] * high) / n,
                u * self.noise_mean + v * p1,
                np.sqrt(true_var / n),
            )
            estimates[f"{name}_var"] = Estimate(
                (u * scatter + counts.prod() / n * (high - low) ** 2) / freedom,
                true_var,
                np.sqrt(cumulant / n + 2 * true_var**2 / freedom),
            )
        return estimates


# Points that differ in amplitude or noise level share this, the larger part of the work.
@lru_cache(maxsize=1)
def _noise_by_class(stream: Stream, samples: int, p0: float, replicates: range) -> list[Noise]:
    needs = (DrawShape("noise", 0, samples, 1), DrawShape("pulses", 0, samples, 1, "rand"))
    noise, uniforms = (each[:, 0] for each in standard_draws(stream, needs, replicates))
    pulses = uniforms > p0
    counts = pulses.sum(axis=1)
    alike = []
    for count in sorted(set(counts.tolist())):
        places = np.flatnonzero(counts == count)
        on, values = pulses[places], noise[places].ravel()
        groups = [values.compress(mask.ravel()).reshape(len(places), -1, 1) for mask in (~on, on)]
        alike.append(Noise(places, on.view(np.int8), groups))
    return alike
