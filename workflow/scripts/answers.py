"""Write the answer key, with a row for each point of the sweep and a column for each answer."""

from prlab.jobs.job import Job
from prlab.results.answers import answer_values, places
from prlab.results.reader import ExperimentResults
from prlab.results.tables import write_csv


def main(job: Job) -> None:
    results = ExperimentResults(job.settings["experiment"].with_files(job.inputs["tables"]))
    points = places(results)
    answers = answer_values(results, points)
    rows = ([*at.values(), *own] for at, *own in zip(points, *answers.values(), strict=True))
    write_csv(job.outputs["answers"], [*results.swept_keys, *answers], rows)
