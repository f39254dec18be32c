"""Merge the parts of a study into its result tables."""

from prlab.evaluation.study.summary import records, summarise
from prlab.jobs.headlines import headlines
from prlab.jobs.job import Job
from prlab.results import tables
from prlab.settings.point import canonical


def main(job: Job) -> None:
    points, blocks = job.settings["points"], records(job.inputs["moments"])
    with tables.writing(job.outputs, points[0]["swept"]) as out:
        for number, point in enumerate(points, 1):
            data = point["samples"] and f"data/{point['samples']}"
            out.add(point["swept"], [("points", {"point": number, "data": data})])
            rows = summarise(blocks[canonical(point["swept"])], point["replicates"])
            out.add(point["swept"], rows)
    job.summary += headlines(job.outputs, len(points))
