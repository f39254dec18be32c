"""Run one part of a study: keep every replicate's values, and their moments for the tables."""

from contextlib import closing

from prlab.evaluation import evaluator
from prlab.evaluation.study.part import compute
from prlab.evaluation.study.replicates import Writer
from prlab.jobs.job import Job
from prlab.results import bundle


def main(job: Job) -> None:
    points, span = job.settings["points"], range(job.settings["start"], job.settings["stop"])
    stored = evaluator.read(job.inputs["trained"])
    with closing(Writer(job.outputs["replicates"], job.settings["numeric"])) as kept:
        bundle.write(job.outputs["moments"], compute(points, span, stored, kept))
