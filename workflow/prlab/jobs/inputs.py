"""Checks the data and claims files that a config names, which may be results of prlab's too."""

import re
from collections.abc import Iterable
from pathlib import Path

from prlab.errors import InputError
from prlab.jobs.records import RECORDS, file_hash
from prlab.results.tables import EXPERIMENT_TABLES
from prlab.sources.files.limits import check_limits

# The names that prlab writes to, within results/ and within an experiment's folder.
_IN_BOTH = rf"logs/.*\.log|(\.work|{re.escape(RECORDS)})/.*"
_SHARED = rf"(audit|conclusions|students)\.csv|report\.(pdf|html|docx)|{_IN_BOTH}"
_OWN = (
    rf"({'|'.join(EXPERIMENT_TABLES)}|answers|test_labels)\.csv|data/samples(_\d+)?\.parquet"
    rf"|matrices\.npz|replicates/part-.*|(figures|export)/.*|{_IN_BOTH}"
)


class Outputs:
    """Tells whether a path, however it is spelled, is one that the run may write to."""

    def __init__(self, results: Path, experiments: Iterable[str]) -> None:
        self.folders = {(results / name).resolve(): name for name in ("", *experiments)}

    def find(self, path: str) -> tuple[str, str] | None:
        """The experiment's name, empty for results/ itself, and the file's name in its folder."""
        file = Path(path)
        # A result may be a link into the cache, and the user's file may be a link to a result.
        for real in (file.parent.resolve() / file.name, file.resolve()):
            for folder in filter(self.folders.__contains__, real.parents):
                experiment, name = self.folders[folder], real.relative_to(folder).as_posix()
                if re.fullmatch(_OWN if experiment else _SHARED, name, re.IGNORECASE):
                    return experiment, name
        return None


def overwritten(path: str) -> InputError:
    return InputError(
        f"{path} has the name of one of prlab's results, and would be replaced. "
        "Copy the file out of results/, and give its new path"
    )


def checked_hash(path: str) -> str:
    if not Path(path).is_file():
        raise InputError(f"there is no file {path}. Paths start at the working directory")
    check_limits(path, bytes=Path(path).stat().st_size)
    if (found := file_hash(Path(path))) is None:
        raise InputError(f"{path} cannot be read. If it is open in another program, close it")
    return found
