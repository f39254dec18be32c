"""Put the report together from the result tables and figures, and write it in one format."""

from pathlib import Path
from tempfile import TemporaryDirectory

from prlab.jobs.job import Job
from prlab.report.content.compose import compose
from prlab.report.writers import write


def main(job: Job) -> None:
    readable = job.inputs["samples"], job.inputs["tables"], job.inputs["figures"]
    experiments = [info.with_files(*readable) for info in job.settings["experiments"]]
    settings = job.settings | {"experiments": experiments}
    with TemporaryDirectory() as folder:
        document = compose(settings, job.input("audit"), job.input("conclusions"), Path(folder))
        write(document, settings["format"], job.outputs["report"])
