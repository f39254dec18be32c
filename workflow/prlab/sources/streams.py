"""The standard draws behind generated samples.

They depend on the seed and the replicate's number, and not on means, covariances or amplitudes, so
all points of a sweep are paired. With numpy's generator, fewer samples are the first of more.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from prlab.numerics.arrays import Array
from prlab.sources.base import ScriptStep, Stream
from prlab.sources.matlab import MatlabStream

# The seed's branch for each role. `reference` is the large sample that estimates a true error.
ROLES = ("train", "test", "noise", "pulses", "reference")
AT_ONCE = 1 << 20


class Need(NamedTuple):
    """One matrix of standard draws that each replicate needs."""

    role: str
    group: int
    rows: int
    width: int
    kind: Literal["randn", "rand"] = "randn"


@lru_cache(maxsize=1)
def standard_draws(stream: Stream, needs: tuple[Need, ...], replicates: range) -> list[Array]:
    """A (replicates, width, rows) array for each need, shared with other callers: read only."""
    if stream.script is None:
        return [_from_numpy(stream.seed, need, replicates) for need in needs]
    return _replay(stream.seed, stream.script, needs).take(replicates)


def _from_numpy(seed: int, need: Need, replicates: range) -> Array:
    draws = np.empty((len(replicates), need.width, need.rows))
    for tier, (first, last, together) in enumerate(_tiers(need)):
        for tile in range(replicates.start // together, (replicates.stop - 1) // together + 1):
            branch = (ROLES.index(need.role), need.group, tier, tile)
            generator = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=branch))
            fill = generator.standard_normal if need.kind == "randn" else generator.random
            values = fill((last - first, together, need.width)).transpose(1, 2, 0)
            offset = tile * together - replicates.start
            start, stop = max(offset, 0), min(offset + together, len(replicates))
            draws[start:stop, :, first:last] = values[start - offset : stop - offset]
    return draws


def _tiers(need: Need) -> Iterator[tuple[int, int, int]]:
    """Ranges of rows, and how many replicates share a generator in each.

    A generator costs as much to make as 3,000 draws, so replicates share one for their first rows.
    Later rows share less, or a single large replicate would have to draw a hundred.
    """
    together = 100 if need.width <= 10 else 10
    for first, last in ((0, 100), (100, 1000), (1000, need.rows)):
        if first < need.rows:
            yield first, min(last, need.rows), together
        together = max(together // 10, 1)


class _Replay:
    """Replicates that follow one another in MATLAB's stream. Skips that lead the script happen
    once; the rest of it runs for every replicate."""

    def __init__(self, seed: int, script: tuple[ScriptStep, ...], needs: tuple[Need, ...]) -> None:
        lead = next(i for i, (role, _) in enumerate(script) if role not in ("rand", "randn"))
        self.seed, self.lead, self.body, self.needs = seed, script[:lead], script[lead:], needs
        self.rewind()

    def rewind(self) -> None:
        self.stream, self.done = MatlabStream(self.seed), 0
        for kind, count in self.lead:
            self.skip(kind, count)

    def skip(self, kind: str, count: int) -> None:
        for done in range(0, count, AT_ONCE):
            getattr(self.stream, kind)(min(count - done, AT_ONCE))

    def take(self, replicates: range) -> list[Array]:
        if self.done > replicates.start:
            self.rewind()
        at_once = max(AT_ONCE // sum(self.step(*step)[1] for step in self.body), 1)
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
        """A (times, count) array for each need. What the script skips is not kept."""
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


# Kept between calls, so that the next replicates go on from the last and not from the start.
_replay = lru_cache(maxsize=64)(_Replay)
