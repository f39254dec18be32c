"""Train the classifiers, count their errors, and set the true errors beside them."""

from collections.abc import Iterator

from prlab.errors import InputError
from prlab.evaluation import evaluator
from prlab.evaluation.classification import Classification
from prlab.evaluation.evaluator import Evaluator, classify_measures
from prlab.evaluation.measures import rows
from prlab.jobs.headlines import headlines
from prlab.jobs.job import Job
from prlab.numerics.progress import tracked
from prlab.results import bundle, samples, scores, tables
from prlab.results.scores import Place, Ranked
from prlab.settings.point import by_draw


def main(job: Job) -> None:
    points, stored = job.settings["points"], evaluator.read(job.inputs["trained"])
    results = Classification(Evaluator(classify_measures, stored=stored), job.settings["drawn"])

    def ranked() -> Iterator[tuple[list[Place], Ranked]]:
        for path, group in zip(job.inputs["samples"], tracked(by_draw(points)), strict=True):
            own = samples.read(path)
            for setups, found in results.add(own, group):
                places = [(point.name, name) for point, name in setups]
                yield places, Ranked(own.classes, own.features, found.rule, found.splits)
            results.add_points(own, group)

    scores.write(job.outputs["scores"], ranked())
    if cause := results.why_none_is_trained(points):
        raise InputError(cause)
    bundle.write(job.outputs["regions"], results.regions.items())

    with tables.writing(job.outputs, points[0].swept) as out:
        for point in points:
            out.add(point.swept, rows(results.measures(point)))
    job.summary += headlines(out.headline_rows, len(points))
