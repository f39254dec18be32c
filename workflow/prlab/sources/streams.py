"""The standard normal and uniform draws from which samples are generated.

They depend on the seed and the replicate's number, but not on means, covariances or amplitudes, so
all points of a sweep use the same draws. With numpy's generator, a smaller sample is the beginning
of a larger one.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.sources.base import ScriptStep, Stream
from prlab.sources.matlab import MatlabStream

# Each role has its own random stream. `reference` is the large sample that estimates a true error.
ROLES: tuple[str, ...] = ("train", "test", "noise", "pulses", "reference")
# These pick a mixture's components, and the samples' classes. A role's place seeds its stream.
ROLES += ("train_parts", "test_parts", "reference_parts", "train_classes", "test_classes")
MAX_DRAWS_AT_ONCE = 1 << 20


class DrawShape(NamedTuple):
    """One matrix of standard draws that each replicate needs."""

    role: str
    group: int
    rows: int
    width: int
    kind: Literal["randn", "rand"] = "randn"


@lru_cache(maxsize=1)
def standard_draws(stream: Stream, needs: tuple[DrawShape, ...], replicates: range) -> list[Array]:
    """A (replicates, width, rows) array for each need. They are cached, so do not modify them."""
    if stream.script is None:
        return [_from_numpy(stream.seed, need, replicates) for need in needs]
    return _replay(stream.seed, stream.script, needs).take(replicates)


def uniforms(seed: int, role: str, group: int, rows: int, replicates: range) -> Array:
    """(replicates, rows) uniform draws of numpy's."""
    return _from_numpy(seed, DrawShape(role, group, rows, 1, "rand"), replicates)[:, 0]


def _from_numpy(seed: int, need: DrawShape, replicates: range) -> Array:
    draws = np.empty((len(replicates), need.width, need.rows))
    for tier, (first, last, together) in enumerate(_tiers(need)):
        for tile in range(replicates.start // together, (replicates.stop - 1) // together + 1):
            make = _shared_tile if together > len(replicates) else _tile
            branch = (ROLES.index(need.role), need.group, tier, tile)
            values = make(seed, branch, need.kind, (last - first, together, need.width))
            offset = tile * together - replicates.start
            start, stop = max(offset, 0), min(offset + together, len(replicates))
            draws[start:stop, :, first:last] = values[start - offset : stop - offset]
    return draws


def _tile(seed: int, branch: tuple[int, ...], kind: str, shape: tuple[int, int, int]) -> Array:
    """One generator fills the `shape` (rows, replicates, width). The result has the rows last."""
    generator = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=branch))
    fill = generator.standard_normal if kind == "randn" else generator.random
    return fill(shape).transpose(1, 2, 0)


# A batch of wide samples has fewer replicates than a tile, so the next batches need it too.
_shared_tile = lru_cache(maxsize=8)(_tile)


def _tiers(need: DrawShape) -> Iterator[tuple[int, int, int]]:
    """Ranges of rows, each with the number of replicates that share one generator for it.

    Creating a generator costs as much as 3,000 draws, so many replicates share one for their first
    rows. Fewer share the later rows, or one large replicate would need the draws of a hundred.
    """
    together = 100 if need.width <= 10 else 10
    for first, last in ((0, 100), (100, 1000), (1000, need.rows)):
        if first < need.rows:
            yield first, min(last, need.rows), together
        together = max(together // 10, 1)


class _Replay:
    """Draws replicates one after another from MATLAB's stream, in the order of a script.

    Draws that the script discards at its start are discarded once. The rest of the script runs
    again for every replicate.
    """

    def __init__(
        self, seed: int, script: tuple[ScriptStep, ...], needs: tuple[DrawShape, ...]
    ) -> None:
        lead = next(i for i, (role, _) in enumerate(script) if role not in ("rand", "randn"))
        self.seed, self.lead, self.body, self.needs = seed, script[:lead], script[lead:], needs
        self.rewind()

    def rewind(self) -> None:
        self.stream, self.done = MatlabStream(self.seed), 0
        for kind, count in self.lead:
            self.skip(kind, count)

    def skip(self, kind: str, count: int) -> None:
        for done in range(0, count, MAX_DRAWS_AT_ONCE):
            getattr(self.stream, kind)(min(count - done, MAX_DRAWS_AT_ONCE))

    def take(self, replicates: range) -> list[Array]:
        if self.done > replicates.start:
            self.rewind()
        at_once = max(MAX_DRAWS_AT_ONCE // sum(self.step(*step)[1] for step in self.body), 1)
        for done in range(self.done, replicates.start, at_once):
            self.run(min(replicates.start - done, at_once))
        starts = range(0, len(replicates), at_once)
        runs = [self.run(min(len(replicates) - start, at_once)) for start in starts]
        self.done = replicates.stop
        # MATLAB fills a rows × width matrix column by column.
        return [
            np.concatenate(parts).reshape(len(replicates), need.width, need.rows)
            for need, *parts in zip(self.needs, *runs, strict=True)
        ]

    def step(self, role: str, number: int) -> ScriptStep:
        """The kind and the count of the numbers that a step of the script takes."""
        for need in self.needs:
            if (need.role, need.group) == (role, number):
                return need.kind, need.rows * need.width
        return ("rand" if role == "rand" else "randn"), number

    def run(self, times: int) -> list[Array]:
        """Runs the script `times` times, and returns a (times, count) array for each need."""
        steps = [self.step(*step) for step in self.body]
        wanted = [self.body.index((need.role, need.group)) for need in self.needs]
        if times > 1 and all(kind == "randn" for kind, _ in steps):  # one call serves them all
            ends = np.cumsum([count for _, count in steps])
            parts = np.split(self.stream.randn(times * ends[-1]).reshape(times, -1), ends, axis=1)
            return [parts[place].copy() for place in wanted]
        drawn: dict[int, list[Array]] = {place: [] for place in wanted}
        for _ in range(times):
            for place, (kind, count) in enumerate(steps):
                if place in drawn:
                    drawn[place].append(getattr(self.stream, kind)(count))
                else:
                    self.skip(kind, count)
        return [np.stack(rounds) for rounds in drawn.values()]


# The replay is cached, so that the next batch of replicates continues where the last one ended.
_replay = lru_cache(maxsize=64)(_Replay)
