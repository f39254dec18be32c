"""Where the workflow's own files lie, in a checkout and in an installed wheel."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]
WORKFLOW = PROJECT / "workflow"
REPORT = WORKFLOW / "report"
SCRIPTS = WORKFLOW / "scripts"
LABS_CONFIG = PROJECT / "config" / "config.yaml"


def shortest(path: Path) -> str:
    """A user's path, from the working directory if it lies inside, so the folder can be moved."""
    whole = Path(os.path.normpath(path.absolute()))
    return (whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole).as_posix()
