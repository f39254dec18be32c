"""Protects the user's files in results/.

prlab deletes a file only if prlab wrote it and it has not been edited since. Any other file that is
in the way is moved to results/kept/.
"""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import count
from pathlib import Path

from prlab.errors import InputError
from prlab.jobs import records

KEPT = "kept"


def kept_folder(results: Path) -> Path:
    """The folder to which this run moves files that are in its way. It may not exist yet."""
    return results / KEPT / f"{datetime.now():%Y-%m-%d_%H-%M-%S}"


def written_by(record_paths: Iterable[Path]) -> dict[Path, str]:
    """The files that these records list, each with the hash that it was written with."""
    found = filter(None, map(records.read, record_paths))
    return {path: written for record in found for path, written in record.outputs.items()}


def clear(paths: Iterable[Path], own: Mapping[Path, str], kept: Path) -> Iterator[tuple[Path, str]]:
    """Deletes or moves whatever is at these paths. Yields each moved file with a message."""
    for path in dict.fromkeys(paths):
        path = next((parent for parent in path.parents if parent.is_file()), path)
        try:
            if path.is_dir() and not path.is_symlink():
                yield from clear(sorted(path.iterdir()), own, kept)
                path.rmdir()
            elif _is_disposable(path, own):
                path.unlink(missing_ok=True)
            else:
                why = "has been edited" if path in own else "is in no record of prlab's"
                yield path, f"{path} {why}, and was moved to {_move_aside(path, kept)}"
        except PermissionError:
            raise InputError(
                f"{path} cannot be replaced. If it is open in Word, Excel or a PDF viewer, "
                "close it and run again"
            ) from None


def _is_disposable(path: Path, own: Mapping[Path, str]) -> bool:
    if not path.exists() or path.name == ".snakemake_timestamp":
        return True
    return path in own and records.file_hash(path) == own[path]


def _move_aside(path: Path, kept: Path) -> Path:
    results = kept.parents[1]
    name = path.relative_to(results) if results in path.parents else Path(path.name)
    folders = (kept.with_name(f"{kept.name}_{n}") if n > 1 else kept for n in count(1))
    target = next(folder / name for folder in folders if not (folder / name).exists())
    target.parent.mkdir(parents=True, exist_ok=True)
    # Editing a link into Snakemake's cache changed the cached file, so move that out of the cache.
    shutil.move(path.resolve() if _is_cached(path) else path, target)
    path.unlink(missing_ok=True)
    return target


def unlink_from_cache(outputs: Iterable[Path]) -> None:
    """Replaces CSV links into the cache by copies, so that editing one cannot alter the cache."""
    for path in outputs:
        if path.suffix == ".csv" and path.exists() and _is_cached(path):
            cached, date = path.resolve(), path.lstat().st_mtime_ns
            path.unlink()
            shutil.copyfile(cached, path)
            os.utime(path, ns=(date, date))


def _is_cached(path: Path) -> bool:
    """Whether a file links into Snakemake's cache, to the same folder as a nearby record does."""
    if not path.is_symlink():
        return False
    nearby = (link for up in path.parents[:2] for link in (up / records.RECORDS).glob("*.json"))
    return any(
        link.is_symlink() and link.resolve().parent == path.resolve().parent for link in nearby
    )
