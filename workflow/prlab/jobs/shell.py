"""How a rule starts its script, in bash and in Windows' cmd.exe."""

import os
import sys

from prlab.paths import PACKAGE, SCRIPTS, WORKFLOW

# On Linux, memory that a job frees is kept for its next arrays. That saves a tenth of a run's time.
MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}


def command(script: str) -> str:
    """A rule's shell command. It names no path, or moving the project would rerun every job."""
    if os.name == "nt":
        return f'"%PRLAB_PYTHON%" "%PRLAB_LAUNCH%" {script} "{{output.record}}"'
    return f'exec "$PRLAB_PYTHON" "$PRLAB_LAUNCH" {script} {{output.record:q}}'


def prepare_environment(conda: bool) -> None:
    """Jobs use Snakemake's Python or, with `conda`, their environment's. An installed wheel's
    library is known to Snakemake's Python alone."""
    os.environ["PRLAB_PYTHON"] = (
        "python" if conda and PACKAGE.parent == WORKFLOW else sys.executable
    )
    os.environ["PRLAB_LAUNCH"] = str(SCRIPTS / "launch.py")
    for name, value in MEMORY.items():
        os.environ.setdefault(name, value)
