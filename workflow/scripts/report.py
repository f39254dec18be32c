"""Put the report together from the result tables and figures, and write it in one format."""

from prlab.jobs.job import Job
from prlab.report.content import compose
from prlab.report.writers import write
from prlab.settings.outline import with_files


def main(job: Job) -> None:
    readable = job.inputs["samples"], job.inputs["tables"], job.inputs["figures"]
    outlines = [with_files(outline, *readable) for outline in job.settings["experiments"]]
    settings = job.settings | {"experiments": outlines}
    document = compose(settings, job.input("audit"), job.input("conclusions"))
    write(document, settings["format"], job.outputs["report"])
