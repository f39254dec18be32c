"""Train the classifiers, count their errors, and set the true errors beside them."""

from prlab.errors import InputError
from prlab.evaluation.classification import Classification
from prlab.evaluation.measures import rows
from prlab.jobs.headlines import headlines
from prlab.jobs.job import Job
from prlab.results import bundle, samples, scores, tables
from prlab.settings.point import by_draw


def main(job: Job) -> None:
    points = job.settings["points"]
    results = Classification(drawn=set(job.settings["drawn"]))
    draws = zip(job.inputs["samples"], by_draw(points), strict=True)
    ranked = (each for path, group in draws for each in results.add(samples.read(path), group))
    scores.write(job.outputs["scores"], ranked)
    if results.untrained and not results.has_a_rule:
        raise InputError(results.untrained[0])
    bundle.write(job.outputs["regions"], results.regions.items())

    with tables.writing(job.outputs, points[0].swept) as out:
        for point in points:
            out.add(point.swept, rows(results.measures[point.name]))
    job.summary += headlines(out.headline_rows, len(points))
