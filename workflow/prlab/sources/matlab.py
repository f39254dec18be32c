"""MATLAB's default random numbers: the Mersenne Twister, with the ziggurat method for normals."""

import math
from bisect import bisect_left
from functools import cache

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array

LAYERS = 256
TAIL = 3.6541528853610088  # where the tail begins (Marsaglia and Tsang, 2000)
START_UP_SEED = 5489
CHUNK = 1 << 15  # pairs of words at a time, so that the work stays in the processor's cache


class MatlabStream:
    """The numbers that MATLAB's `rand` and `randn` give after `rng(seed)`, in the same order."""

    def __init__(self, seed: int = 0) -> None:
        if not isinstance(seed, int | np.integer) or not 0 <= seed < 2**32:
            raise InputError(f"MATLAB's seed is a whole number from 0 to 2^32 - 1, not {seed!r}")
        self._twister = np.random.RandomState(seed or START_UP_SEED)
        self._ahead = np.empty(0, np.uint64)

    def rand(self, *shape: int) -> Array:
        """Uniforms on (0, 1). A matrix fills column by column."""
        draws = np.empty(math.prod(shape))
        early = min(len(self._ahead), len(draws))
        draws[:early] = _uniforms(self._take(early))
        draws[early:] = self._twister.random_sample(len(draws) - early)
        return draws.reshape(shape, order="F")

    def randn(self, *shape: int) -> Array:
        """Standard normals. A matrix fills column by column."""
        draws = np.empty(math.prod(shape))
        filled = 0
        while filled < len(draws):
            # An attempt yields one normal at most, so this never draws past the last one wanted.
            normals = self._attempt(min(len(draws) - filled, CHUNK))
            draws[filled : filled + len(normals)] = normals
            filled += len(normals)
        return draws.reshape(shape, order="F")

    def _peek(self, count: int) -> Array:
        """The next pairs of 32-bit words, without consuming them.

        Each pair is one integer, with the first word in its high bits.
        """
        if count > len(self._ahead):
            fresh = self._twister.randint(2**64, size=count - len(self._ahead), dtype=np.uint64)
            self._ahead = np.concatenate([self._ahead, fresh])
        return self._ahead[:count]

    def _take(self, count: int) -> Array:
        pairs = self._peek(count)
        self._ahead = self._ahead[count:]
        return pairs

    def _attempt(self, count: int) -> Array:
        """The normals from all the ziggurat's attempts that begin in the next `count` pairs."""
        edges, heights = _ziggurat()
        pairs = self._peek(count + 1)
        bits = pairs[:count]
        layer = (bits >> 24 & 0xFF).view(np.int64)  # layer i lies between edges i and i + 1
        z = (bits >> 35 << 24 | bits & 0xFFFFFF).view(np.int64) * 2.0**-52 - 1
        z *= edges[1:].take(layer)
        kept = np.abs(z) <= edges.take(layer)

        # About one attempt in 70 falls outside its layer's inner rectangle. It then needs a
        # rejection test, which consumes the following pairs as uniforms.
        misses = np.flatnonzero(~kept)
        low, high = heights[layer[misses] + 1], heights[layer[misses]]
        under_curve = low + _uniforms(pairs[misses + 1]) * (high - low) < _density(z[misses])
        in_tail = layer[misses] == LAYERS - 1
        kept[misses] = under_curve | in_tail
        used, spent = 0, []
        for at, is_tail in zip(misses.tolist(), in_tail.tolist(), strict=True):
            if at < used:
                continue
            used = at + 2
            spent.append(at + 1)
            if is_tail:
                excess, used = self._tail(at + 1)
                z[at] = math.copysign(TAIL + excess, z[at])
                spent += range(at + 2, used)
        kept[spent[: bisect_left(spent, count)]] = False
        self._take(max(used, count))
        return z[kept]

    def _tail(self, at: int) -> tuple[float, int]:
        """How far a draw lies beyond TAIL, and the position after the pairs that it took."""
        while True:
            first, second = map(_uniforms, self._peek(at + 2)[at:].tolist())
            at += 2
            excess = -math.log(first) / TAIL
            if -2 * math.log(second) > excess**2:
                return excess, at


def _uniforms(pairs: Array) -> Array:
    return (pairs >> 37 << 26 | (pairs & 0xFFFFFFFF) >> 6) / 2**53


def _density(x: Array) -> Array:
    return np.exp(-x * x / 2)


@cache
def _ziggurat() -> tuple[Array, Array]:
    """The edges x₀ … x₂₅₆ of the layers of equal area, and the density at each."""
    height = math.exp(-(TAIL**2) / 2)
    area = TAIL * height + math.sqrt(math.pi / 2) * math.erfc(TAIL / math.sqrt(2))
    falling = [area / height, TAIL]
    while len(falling) < LAYERS:
        edge = falling[-1]
        falling.append(math.sqrt(-2 * math.log(area / edge + math.exp(-(edge**2) / 2))))
    edges = np.array([0.0, *reversed(falling)])
    return edges, _density(edges)
