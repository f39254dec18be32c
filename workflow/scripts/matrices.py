"""Store the whole covariance and scatter matrices, one at a time, as `numpy.load` reads them."""

from zipfile import ZipFile, ZipInfo

import numpy as np

from prlab.evaluation.measures.estimates import whole_matrices
from prlab.jobs.job import Job
from prlab.results import samples


def main(job: Job) -> None:
    with ZipFile(job.outputs["matrices"], "w") as archive:
        for path in job.inputs["samples"]:
            for name, matrix in whole_matrices(samples.read(path)):
                with archive.open(
                    ZipInfo(f"{path.stem}/{name}.npy"), "w", force_zip64=True
                ) as file:
                    np.save(file, matrix)
