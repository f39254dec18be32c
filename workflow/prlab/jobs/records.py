"""A job's record: the settings and inputs that it had, and the files that it wrote.

Files are compared by a hash of their content, never by their dates. The record tells whether the
job's results are up to date, and which files prlab wrote.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from prlab.text.canonical import canonical, text_hash

RECORDS = ".records"  # a folder beside the results that it describes


class Record(NamedTuple):
    key: str  # the hash of the job's settings
    inputs: dict[Path, str]  # the results of other jobs that it read, each with its hash
    outputs: dict[Path, str]
    summary: list[str]  # its lines for the terminal
    part: dict[str, Any] | None  # for a part of a study, the points and replicates that it holds


@dataclass
class PlannedJob:
    """A job as the present config asks for it."""

    record: Path
    settings: dict[str, Any]  # everything its results depend on, except other jobs' results
    files: dict[str, str] = field(default_factory=dict)  # the user's files, each with its hash
    part: dict[str, Any] | None = None

    @cached_property
    def key(self) -> str:
        return text_hash(canonical([self.settings, self.files]))

    def is_current(self) -> bool:
        record = read(self.record)
        return (
            record is not None
            and record.key == self.key
            and not changed(record.outputs | record.inputs)
        )


def changed(hashes: Mapping[Path, str]) -> list[Path]:
    """The files that are missing, or have another content."""
    return [path for path, expected in hashes.items() if file_hash(path) != expected]


def file_hash(path: Path) -> str | None:
    """The hash of a file's content, or None if it is unreadable. Cached until the file changes."""
    try:
        return _file_hash(path, stamp(path))
    except OSError:
        return None


def stamp(path: Path) -> tuple[int, ...]:
    """The file's inode, size and times, of which one changes whenever the file is saved."""
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@cache
def _file_hash(path: Path, _stamp: tuple[int, ...]) -> str:
    with path.open("rb") as file:  # xxHash is quick enough to check every result in every run
        return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()


def as_bytes(record: Record, path: Path) -> bytes:
    """The record as JSON for `path`. Its paths are relative, so its folder can be moved."""

    def relative(hashes: dict[Path, str]) -> dict[str, str]:
        names = (Path(os.path.relpath(file, path.parents[1])).as_posix() for file in hashes)
        return dict(sorted(zip(names, hashes.values(), strict=True)))

    files = {"inputs": relative(record.inputs), "outputs": relative(record.outputs)}
    return canonical(record._asdict() | files).encode()


def read(path: Path) -> Record | None:
    """The record at `path`, or None if it is missing, damaged or lists another folder's files."""
    folder = path.parents[1]

    def located(hashes: dict[str, str]) -> dict[Path, str]:
        return {Path(os.path.normpath(folder / name)): value for name, value in hashes.items()}

    try:
        stored = json.loads(path.read_bytes())
        record = Record(**stored | {side: located(stored[side]) for side in ("inputs", "outputs")})
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return None
    return record if all(file.is_relative_to(folder) for file in record.outputs) else None
