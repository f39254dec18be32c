"""Trace the ROC curves, measure their areas, and compare the classifiers in pairs."""

from prlab.evaluation.measures.curves import Ranking
from prlab.jobs.job import Job
from prlab.results import scores, tables


def main(job: Job) -> None:
    points, ranking = job.settings["points"], Ranking()
    stored = scores.read(job.input("scores"))
    with tables.writing(job.outputs, points[0].swept) as out:
        for point in points:
            places = {name: (point.name, name) for name in point.classifiers}
            trained = {name: stored[place] for name, place in places.items() if place in stored}
            out.add(point.swept, ranking.rows(point, trained))
