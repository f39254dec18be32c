"""An exception in someone else's code, turned into a message that shows their line."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from numpy.linalg import LinAlgError

from prlab.errors import CodeError, FitError
from prlab.paths import PACKAGE, shortest

MAX_FRAMES = 3


def is_users_file(path: Path) -> bool:
    """False for the files of Python, of prlab and of installed libraries."""
    is_installed = not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    is_ours = path.is_relative_to(PACKAGE) or path.is_relative_to(sysconfig.get_path("stdlib"))
    return path.is_absolute() and path.is_file() and not (is_installed or is_ours)


@contextmanager
def calling(name: str) -> Iterator[None]:
    """Around a call of the class `name`.

    A singular matrix, or samples that a library refuses, make a failed fit, as they do for prlab's
    own methods. Any other exception is a fault in the code.
    """
    try:
        yield
    except (FitError, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        is_refusal = isinstance(error, ValueError) and not users_frames(error)
        if is_refusal or isinstance(error, LinAlgError):
            first_line = _message(error).partition("\n")[0]
            raise FitError("external", name=name, message=first_line) from error
        raise CodeError(f"{name} raised {with_users_lines(error)}") from error


def with_users_lines(error: BaseException) -> str:
    lines = (
        f"\n  {shortest(Path(frame.filename))}, line {frame.lineno}: {frame.line}"
        for frame in users_frames(error)[-MAX_FRAMES:]
    )
    return _message(error) + "".join(lines)


def _message(error: BaseException) -> str:
    said = error.msg if isinstance(error, SyntaxError) else str(error).strip()
    return f"{type(error).__name__}: {said}".removesuffix(": ")


def users_frames(error: BaseException) -> list[traceback.FrameSummary]:
    frames = list(traceback.extract_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, ""))
    return [frame for frame in frames if is_users_file(Path(frame.filename))]
