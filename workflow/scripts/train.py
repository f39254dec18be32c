"""Train one slow classifier at some points, so that a change to the others need not repeat it."""

from collections.abc import Iterator

import numpy as np

from prlab.evaluation import evaluator
from prlab.evaluation.evaluator import Evaluator, classify_measures
from prlab.evaluation.study.batch import study_measures
from prlab.evaluation.training import train
from prlab.jobs.job import Job
from prlab.results import samples
from prlab.settings.point import Point, by_draw
from prlab.sources.base import Batch


def main(job: Job) -> None:
    points, span = job.settings["points"], range(job.settings["start"], job.settings["stop"])
    firsts = (id(group[0]) for group in by_draw(points))
    files = dict(zip(firsts, job.inputs["samples"], strict=False))  # a study has none

    def batches(point: Point, replicates: range) -> Iterator[Batch]:
        if files:
            return iter([(np.arange(1), samples.read(files[id(point)]))])
        return point.draw.batches(replicates)

    measuring = Evaluator(classify_measures if files else study_measures, job.settings["drawn"])
    evaluator.write(job.outputs["trained"], train(points, span, measuring, batches))
