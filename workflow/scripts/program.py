"""Save the short program that works out an experiment's main numbers without the workflow."""

from prlab.jobs.job import Job


def main(job: Job) -> None:
    job.outputs["program"].write_bytes(job.settings["text"].encode())
