"""Draw an experiment's figures."""

from prlab.jobs.job import Job
from prlab.outline import with_files
from prlab.report.figures import draw
from prlab.report.gallery import write_captions


def main(job: Job) -> None:
    folder, language = job.outputs["figures"], job.settings["language"]
    readable = job.inputs["samples"], job.inputs["tables"], job.inputs["regions"]
    draw(with_files(job.settings["experiment"], *readable), language, folder)
    write_captions(folder, language)
