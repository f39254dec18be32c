"""Draw an experiment's figures."""

from prlab.figures.draw import draw
from prlab.figures.gallery import write_captions
from prlab.jobs.job import Job
from prlab.settings.outline import with_files


def main(job: Job) -> None:
    folder, language = job.outputs["figures"], job.settings["language"]
    readable = job.inputs["samples"], job.inputs["tables"], job.inputs["regions"]
    draw(with_files(job.settings["experiment"], *readable), language, folder)
    write_captions(folder, language)
