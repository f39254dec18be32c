"""Start one of the other scripts. Usage: launch.py SCRIPT RECORD"""

import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # The job's threads are for prlab's own searches. With several, BLAS and OpenMP would sum in
    # another order, which changes the last digits.
    os.environ.setdefault("NUMBA_NUM_THREADS", os.environ.get("OMP_NUM_THREADS", "1"))
    for name in ("OMP", "OPENBLAS", "MKL"):
        os.environ[f"{name}_NUM_THREADS"] = "1"
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"
    # In a checkout, use the library that lies beside the Snakefile, as Snakemake does.
    # It takes the place of the scripts' folder, whose data.py would hide a user's.
    sys.path[0] = str(Path(__file__).parents[1])
    sys.dont_write_bytecode = False  # or every job would compile the library again
    try:
        from prlab import workers
        from prlab.jobs.job import main

        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    if not workers.are_started():  # or else Python must end them
        os._exit(0)  # every file is closed, and unloading libraries adds a tenth to a run's time
