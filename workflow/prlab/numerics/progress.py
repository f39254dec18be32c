"""How far the work has got, for the progress bar.

A loop divides what is left of the work around it among its turns. So loops can lie inside one
another, and none needs to know who called it.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

SECONDS_BETWEEN_NEWS = 1


@dataclass
class _Progress:
    done: float = 0.0  # as a share of all the work
    end: float = 1.0  # where the innermost part will end
    tell: Callable[[float], None] | None = None
    told_at: float = 0.0


_now = _Progress()


def follow(tell: Callable[[float], None] | None) -> None:
    """Start from 0, and call `tell` now and then with the share that is done."""
    _now.done, _now.end, _now.tell, _now.told_at = 0.0, 1.0, tell, time.monotonic()


@contextmanager
def part(share: float) -> Iterator[None]:
    """The work inside is this share of what is left."""
    outer_end = _now.end
    _now.end = own_end = _now.done + share * (outer_end - _now.done)
    try:
        yield
    finally:
        _now.end = outer_end
    _now.done = own_end
    if _now.tell and time.monotonic() >= _now.told_at + SECONDS_BETWEEN_NEWS:
        _now.told_at = time.monotonic()
        _now.tell(own_end)


def tracked[Item](items: Sequence[Item]) -> Iterator[Item]:
    """The items, each as an equal part of what is left."""
    for i, item in enumerate(items):
        with part(1 / (len(items) - i)):
            yield item
