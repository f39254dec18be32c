"""Put the report together from the result tables and figures, and write it in one format."""

from prlab.jobs.job import Job
from prlab.report.content import compose
from prlab.report.writers import write


def main(job: Job) -> None:
    readable = job.inputs["samples"], job.inputs["tables"], job.inputs["figures"]
    experiments = [info.with_files(*readable) for info in job.settings["experiments"]]
    settings = job.settings | {"experiments": experiments}
    document = compose(settings, job.input("audit"), job.input("conclusions"))
    write(document, settings["format"], job.outputs["report"])
