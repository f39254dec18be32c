"""Trace the ROC curves and map the decisions of a study's drawn points."""

from prlab.evaluation import evaluator
from prlab.evaluation.classification import Classification
from prlab.evaluation.evaluator import Evaluator
from prlab.evaluation.measures.rules import own_steps
from prlab.evaluation.study.curves import Curves
from prlab.jobs.job import Job
from prlab.results import bundle, tables
from prlab.settings.point import by_draw


def main(job: Job) -> None:
    points, stored = job.settings["points"], evaluator.read(job.inputs["trained"])
    for_figures = Evaluator(lambda trial: list(own_steps(trial)), stored=stored)
    traced = Curves(Classification(for_figures, job.settings["drawn"]))
    for group in by_draw(points):
        traced.add(group)
    bundle.write(job.outputs["regions"], traced.single.regions.items())

    with tables.writing(job.outputs, points[0].swept) as out:
        for point in points:
            for name in point.classifiers:
                rows = traced.rows.get((point.name, name), [])
                out.add(point.swept, (("roc", {"classifier": name} | row) for row in rows))
