"""Pulses in Gaussian noise: s = amplitude · f + n, where f is 0 with probability p0, else 1."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from prlab.numerics.arrays import Array
from prlab.settings.point import Draw
from prlab.sources import Batch, Samples
from prlab.sources.streams import Need, standard_draws


@dataclass
class Noise:
    """The standard noise of the replicates that have a certain number of pulses."""

    places: Array
    pulses: Array  # in time order
    normals: list[Array]  # without and with a pulse

    @cached_property
    def sorted_normals(self) -> list[Array]:
        return [np.sort(each, axis=1) for each in self.normals]

    def signal(self, draw: Draw, rising: bool = False) -> list[Array]:
        normals = self.sorted_normals if rising else self.normals
        groups = [draw["noise_sd"] * each for each in normals]
        for group, mean in zip(groups, draw["means"], strict=True):
            group += mean[0]
        return groups


def batches(draw: Draw, replicates: range) -> Iterator[Batch]:
    timing = {key: draw.get(key) for key in ("seed", "rng", "script", "samples", "p0")}
    for noise in _noise_by_class(json.dumps(timing), replicates):
        splits = {"test": noise.signal(draw)}
        rising = partial(noise.signal, draw, rising=True)
        samples = Samples(draw["classes"], draw["features"], splits, noise.pulses, rising=rising)
        yield noise.places, samples


# Points that differ in amplitude or noise level share this, the larger part of the work.
@lru_cache(maxsize=1)
def _noise_by_class(timing: str, replicates: range) -> list[Noise]:
    draw = json.loads(timing)
    needs = (Need("noise", 0, draw["samples"], 1), Need("pulses", 0, draw["samples"], 1, "rand"))
    noise, uniforms = (each[:, 0] for each in standard_draws(draw, needs, replicates))
    pulses = uniforms > draw["p0"]
    counts = pulses.sum(axis=1)
    alike = []
    for count in sorted(set(counts.tolist())):
        places = np.flatnonzero(counts == count)
        on, values = pulses[places], noise[places].ravel()
        groups = [values.compress(mask.ravel()).reshape(len(places), -1, 1) for mask in (~on, on)]
        alike.append(Noise(places, on.view(np.int8), groups))
    return alike
