"""Draw an experiment's figures."""

from prlab.figures.draw import draw
from prlab.figures.gallery import write_captions
from prlab.jobs.job import Job


def main(job: Job) -> None:
    folder, language = job.outputs["figures"], job.settings["language"]
    readable = job.inputs["samples"], job.inputs["tables"], job.inputs["regions"]
    draw(job.settings["experiment"].with_files(*readable), language, folder)
    write_captions(folder, language)
