"""Store the matrices that the tables hold a block of, one at a time, for `numpy.load`."""

from collections.abc import Iterator
from zipfile import ZipFile, ZipInfo

import numpy as np

from prlab.evaluation.measures.estimates import whole_matrices
from prlab.jobs.job import Job
from prlab.numerics.arrays import Array
from prlab.results import bundle, samples


def main(job: Job) -> None:
    with ZipFile(job.outputs["matrices"], "w") as archive:
        for name, matrix in matrices(job):
            with archive.open(ZipInfo(f"{name}.npy"), "w", force_zip64=True) as file:
                np.save(file, matrix)


def matrices(job: Job) -> Iterator[tuple[str, Array]]:
    for path in job.inputs["samples"]:
        yield from ((f"{path.stem}/{n}", own) for n, own in whole_matrices(samples.read(path)))
    for kept in map(bundle.read, job.inputs["regions"]):
        for number, point in enumerate(job.settings["points"], 1):
            for owner, steps in kept.get(point, {}).get("directions", {}).items():
                for step, matrix in steps.items():
                    yield "/".join(filter(None, [f"point_{number}", owner, step])), matrix
