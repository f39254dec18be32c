"""The data and claims files that a config names. One may be another experiment's result."""

import re
from collections.abc import Iterable
from pathlib import Path

from prlab.errors import InputError
from prlab.jobs.records import RECORDS, file_hash
from prlab.sources.files.limits import check_limits
from prlab.storage.tables import KEYS

# The names that prlab writes to, within results/ and within an experiment's folder.
_WRITTEN = re.compile(
    rf"({'|'.join(KEYS)})\.csv|report\.(pdf|html|docx)|data/samples(_\d+)?\.parquet"
    rf"|replicates/part-.*|logs/.*\.log|(figures|\.work|{re.escape(RECORDS)})/.*",
    re.IGNORECASE,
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
                if _WRITTEN.fullmatch(name := real.relative_to(folder).as_posix()):
                    return self.folders[folder], name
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
