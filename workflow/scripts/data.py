"""Draw the samples, or read them from the user's files, and store each draw as parquet."""

from prlab.jobs.job import Job
from prlab.results import samples as parquet
from prlab.text.notes import NOTABLE, sentence


def main(job: Job) -> None:
    for name, (draw, replicate) in job.settings["draws"].items():
        _, samples = next(draw.batches(range(replicate, replicate + 1)))
        parquet.write(job.outputs[name], samples, draw)
        for note in samples.notes:
            if note["kind"] not in NOTABLE:
                job.log(sentence(note))
            elif sentence(note) not in job.summary:  # a sweep may read one file many times
                job.summary.append(sentence(note))
