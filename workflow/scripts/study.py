"""Run one part of a study: keep every replicate's figures, and their moments for the tables."""

from contextlib import closing

from prlab.evaluation.study.part import compute
from prlab.evaluation.study.replicates import Writer
from prlab.jobs.job import Job
from prlab.results import bundle


def main(job: Job) -> None:
    span = range(job.settings["start"], job.settings["stop"])
    with closing(Writer(job.outputs["replicates"], job.settings["numeric"])) as kept:
        bundle.write(job.outputs["moments"], compute(job.settings["points"], span, kept, job.log))
