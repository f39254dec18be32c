"""Give each printed figure of the claims file its verdict, and test the chapters' conclusions."""

from collections import Counter

from prlab.audit.claims import read_claims
from prlab.audit.verdicts import audit
from prlab.cells import Results
from prlab.conclusions import conclusions
from prlab.jobs.job import Job
from prlab.outline import with_files
from prlab.storage import tables
from prlab.views import Experiment


def main(job: Job) -> None:
    settings, language = job.settings, job.settings["language"]
    readable = job.inputs["tables"], job.inputs["samples"]
    outlines = [with_files(outline, *readable) for outline in settings["experiments"]]
    claims = read_claims(settings["claims"], settings["names"]) if settings["claims"] else []
    results = {outline["name"]: Results(outline) for outline in outlines}
    rows = [audit(claim, results, language) for claim in claims]
    tests = conclusions(list(map(Experiment, outlines)), language)
    with tables.writing(job.outputs) as out:
        out.add({}, (("audit", row) for row in rows))
        out.add({}, (("conclusions", row) for row in tests))
    if verdicts := Counter(row["verdict"] for row in rows).most_common():
        job.summary.append(", ".join(f"{count} {verdict}" for verdict, count in verdicts))
