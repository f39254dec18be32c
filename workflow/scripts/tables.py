"""Merge the parts of a study into its result tables."""

from prlab.evaluation.study.summary import records, summarise
from prlab.jobs.headlines import headlines
from prlab.jobs.job import Job
from prlab.results import tables


def main(job: Job) -> None:
    points, blocks = job.settings["points"], records(job.inputs["moments"])
    with tables.writing(job.outputs, points[0].swept) as out:
        for number, point in enumerate(points, 1):
            file = job.settings["samples"].get(point.name)
            out.add(point.swept, [("points", {"point": number, "data": file and f"data/{file}"})])
            are_splits = point.draw.source.design is None
            out.add(point.swept, summarise(blocks[point.name], point.replicates, are_splits))
    job.summary += headlines(out.headline_rows, len(points))
