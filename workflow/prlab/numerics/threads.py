"""Work shared among the threads that the job was given."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from functools import cache
from itertools import islice
from typing import Any

from prlab.numerics.progress import tracked


def thread_count() -> int:
    for name in ("NUMBA_NUM_THREADS", "OMP_NUM_THREADS"):
        if (value := os.environ.get(name, "")).isdecimal():
            return max(int(value), 1)
    return os.cpu_count() or 1


def in_threads[Piece, Result](
    work: Callable[[Piece], Result], pieces: Iterable[Piece]
) -> list[Result]:
    """`map` on several threads. It gains because numpy and numba release Python's lock (GIL)."""
    remaining = iter(pieces)
    results: list[Result] = []
    while some := list(islice(remaining, 1000)):  # there may be too many to hold at once
        if (threads := min(thread_count(), len(some))) == 1:
            results += map(work, tracked(some))
            continue
        with ThreadPoolExecutor(threads) as pool:
            results += (each for _, each in zip(tracked(some), pool.map(work, some), strict=True))
    return results


def one_blas_thread() -> AbstractContextManager[Any]:
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> Any:
    from threadpoolctl import ThreadpoolController  # it searches the loaded libraries

    return ThreadpoolController()
