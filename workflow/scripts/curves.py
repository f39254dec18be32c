"""Trace the ROC curves and map the decisions of a study's drawn points."""

from prlab.evaluation.study.curves import Traced
from prlab.jobs.job import Job
from prlab.results import bundle, tables
from prlab.settings.point import by_draw


def main(job: Job) -> None:
    points, traced = job.settings["points"], Traced()
    for group in by_draw(points):
        traced.add(group, job.settings["drawn"])
    bundle.write(job.outputs["regions"], traced.regions.items())

    with tables.writing(job.outputs, points[0].swept) as out:
        for point in points:
            for name in point.classifiers:
                rows = traced.rows.get((point.name, name), [])
                out.add(point.swept, (("roc", {"classifier": name} | row) for row in rows))
