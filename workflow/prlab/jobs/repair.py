"""Repairs the dates and links of results after a folder was copied or the cache was deleted.

This runs before Snakemake inspects the files.
"""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from prlab.jobs import records
from prlab.jobs.inputs import Outputs
from prlab.jobs.records import RECORDS

SECONDS_OF_SLACK = 2  # some file systems round dates up


def align_dates(folders: Iterable[Path]) -> None:
    """Touches all unchanged results if any is older than its inputs or dated in the future.

    Snakemake would needlessly rebuild a result that is older than its inputs, and would fail every
    job that reads a file from the future.
    """
    paths = (path for folder in folders for path in folder.glob(f"{RECORDS}/*.json"))
    found = {path: record for path in paths if (record := records.read(path))}
    now = time.time()

    def is_in_order(path: Path, record: records.Record) -> bool:
        made = _dates([path, *record.outputs])
        is_after_inputs = min(made) >= max(_dates(record.inputs), default=0)
        return is_after_inputs and max(made) <= now + SECONDS_OF_SLACK

    if not all(is_in_order(path, record) for path, record in found.items()):
        for path, record in found.items():
            unchanged = record.outputs.keys() - records.changed(record.outputs)
            for file in _dated([path, *unchanged]):
                os.utime(file, (now, now), follow_symlinks=os.name == "nt")


def _dated(files: Iterable[Path]) -> list[Path]:
    """The files that exist, and the timestamp files from which Snakemake dates their folders."""
    both = (each for file in files for each in (file, file.with_name(".snakemake_timestamp")))
    return [file for file in dict.fromkeys(both) if file.exists()]


def _dates(files: Iterable[Path]) -> list[float]:
    return [file.lstat().st_mtime for file in _dated(files)]


def drop_broken_links(folders: Iterable[Path], outputs: Outputs) -> None:
    """Deletes outputs that link to a file no longer in the cache, as they would stop Snakemake."""
    for folder in folders:
        for path in [*folder.glob("*"), *folder.glob("*/*")]:
            if path.is_symlink() and not path.exists() and outputs.find(str(path)):
                path.unlink()
