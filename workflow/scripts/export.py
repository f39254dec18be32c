"""Write the samples as files to hand out. They are drawn anew, since a study keeps only a few."""

import numpy as np

from prlab.jobs.job import Job
from prlab.results.export import WRITERS, sheets
from prlab.results.export_limits import check_samples
from prlab.results.tables import write_csv


def main(job: Job) -> None:
    formats, hidden = job.settings["formats"], []
    for name, (draw, replicate) in job.settings["folders"].items():
        _, samples = next(draw.batches(range(replicate, replicate + 1)))
        check_samples(formats, samples)
        folder = job.outputs["export"] / name
        folder.mkdir(parents=True, exist_ok=True)
        for split, sheet in sheets(samples).items():
            if split == "test" and not job.settings["test_labels"]:
                rng = np.random.default_rng([int(draw.key, 16), replicate])
                sheet, labels = sheet.without_labels(rng)
                hidden += [(name, row, label) for row, label in enumerate(labels, 1)]
            for format in formats:
                WRITERS[format](folder / f"{split}.{format}", sheet)
    if not job.settings["test_labels"]:
        write_csv(job.outputs["test_labels"], ["folder", "sample", "label"], hidden)
