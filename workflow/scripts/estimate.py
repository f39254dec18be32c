"""Estimate each class's mean, covariance and scatter."""

from pathlib import Path

from prlab.evaluation.measures import Measure, rows
from prlab.evaluation.measures.estimates import estimate
from prlab.jobs.job import Job
from prlab.results import samples, tables
from prlab.settings.point import by_draw


def main(job: Job) -> None:
    points = job.settings["points"]
    found: dict[str, tuple[Path, list[Measure]]] = {}
    for path, group in zip(job.inputs["samples"], by_draw(points), strict=True):
        measures = list(estimate(samples.read(path), group[0].draw.source))
        found |= {point.name: (path, measures) for point in group}

    with tables.writing(job.outputs, points[0].swept) as out:
        last_path, written = None, []
        for number, point in enumerate(points, 1):
            path, measures = found[point.name]
            if path != last_path:
                last_path, written = path, list(map(out.written, rows(measures)))
            out.add_written(point.swept, written)
            out.add(point.swept, [("points", {"point": number, "data": f"data/{path.name}"})])
