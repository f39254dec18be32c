"""Slow fits, such as those of folds, spread over several processes.

Threads would not do, since most methods hold Python's lock. Processes take a second or two to
start, so they join in only when the work has proved long. No result depends on them.
"""

import logging
import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from prlab.numerics.progress import tracked

SECONDS_ALONE = 1.5  # of a job's fits, before any process is started
SHORTEST_TO_SPREAD = 0.15  # seconds that a loop has left
SAFE_PATH = "PYTHONSAFEPATH"

Timed = tuple[Any, float]  # a piece's result, and the seconds that it took
NOT_DONE = None, 0.0


@dataclass
class _Workers:
    count: int = 1
    log: Path | None = None
    first_loop_at: float | None = None
    last_piece: float = 0.0  # the seconds that it took
    are_started: bool = False


_workers = _Workers()


def allow(count: int, log: Path | None = None) -> None:
    """Use up to `count` processes from now on. Their warnings go to `log`."""
    _workers.count, _workers.log = count, log


def are_started() -> bool:
    return _workers.are_started


def spread[Piece, Result](
    work: Callable[[Piece], Result], pieces: Sequence[Piece]
) -> Iterator[Result]:
    """`map`, with the progress bar. If a piece fails in another process, it is done again in this
    one, so that its exception has all its lines."""
    _workers.first_loop_at = _workers.first_loop_at or time.monotonic()
    ahead: Iterator[Timed] | None = None
    for i, piece in enumerate(tracked(pieces)):
        if ahead is None and _is_worthwhile(len(pieces) - i, _workers.first_loop_at):
            ahead = _in_processes(work, pieces[i:])
        result, seconds = next(ahead or iter(()), NOT_DONE)
        if result is None:
            # Wait for the other pieces. After an exception, joblib would kill their processes.
            ahead = ahead and iter(list(ahead))
            result, seconds = _timed(work, piece)
        _workers.last_piece = seconds
        yield result
    list(ahead or ())  # so that joblib sees its end


def _is_worthwhile(left: int, since: float) -> bool:
    is_long = time.monotonic() - since >= SECONDS_ALONE
    is_slow = left * _workers.last_piece >= SHORTEST_TO_SPREAD
    return is_long and is_slow and min(_workers.count, left) > 1


def _in_processes(work: Callable[[Any], Any], pieces: Sequence[Any]) -> Iterator[Timed]:
    """It ends early if a model cannot be pickled or a process dies. The job then goes on alone."""
    # Every job imports this file, and few come here.
    from joblib import Parallel, delayed, parallel_config

    from prlab.external.loading import users_modules

    _workers.are_started = True
    start = {"initializer": _prepare, "initargs": (os.getpid(), dict(users_modules), _workers.log)}
    with parallel_config("loky", inner_max_num_threads=1, **start):
        parallel = Parallel(_workers.count, return_as="generator", max_nbytes=None)
    try:
        with _without_the_working_folder():
            found = parallel(delayed(_attempt)(work, piece) for piece in pieces)
        yield from found
    except Exception as error:
        logging.warning(f"The folds go on in one process, because of {error!r:.200}")
        _workers.count = 1


@contextmanager
def _without_the_working_folder() -> Iterator[None]:
    """A new process would look for modules there first, and might find a user's random.py."""
    os.environ[SAFE_PATH] = "1"
    try:
        yield
    finally:
        del os.environ[SAFE_PATH]


def _prepare(job: int, modules: dict[str, Path], log: Path | None) -> None:
    from prlab.external.loading import run_as

    threading.Thread(target=_end_with, args=[job], daemon=True).start()
    os.environ.pop(SAFE_PATH, None)  # the user's code may start programs of its own
    logging.basicConfig(filename=log, encoding="utf-8")
    logging.captureWarnings(True)
    for name, path in modules.items():
        run_as(name, path)


def _end_with(job: int) -> None:
    """A job that is killed cannot end its processes, and joblib's would wait for ever."""
    import psutil

    with suppress(psutil.NoSuchProcess):
        psutil.Process(job).wait()
    os._exit(1)


def _attempt(work: Callable[[Any], Any], piece: Any) -> Timed:
    try:
        return _timed(work, piece)
    except Exception:
        return NOT_DONE


def _timed[Piece, Result](work: Callable[[Piece], Result], piece: Piece) -> tuple[Result, float]:
    start = time.monotonic()
    return work(piece), time.monotonic() - start
