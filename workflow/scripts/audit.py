"""Give each printed figure of the claims file its verdict, and test the chapters' conclusions."""

from collections import Counter

from prlab.audit.claims import is_blank, read_claims
from prlab.audit.conclusions import conclusions
from prlab.audit.simulation import Simulator
from prlab.audit.verdicts import Auditor
from prlab.jobs.job import Job
from prlab.jobs.parts import Part
from prlab.results import tables
from prlab.results.address import Results
from prlab.results.reader import Experiment
from prlab.settings.outline import with_files
from prlab.wording import some_of


def main(job: Job) -> None:
    settings, language = job.settings, job.settings["language"]
    readable = job.inputs["tables"], job.inputs["samples"], job.inputs["replicates"]
    outlines = [with_files(outline, *readable) for outline in settings["experiments"]]
    claims = read_claims(settings["claims"], settings["names"]) if settings["claims"] else []
    points = settings["points"]
    results = {o["name"]: Results(o, points[o["name"]]) for o in outlines if o["name"] in points}
    simulator = Simulator(lambda point: Part([point], 0, 1).seconds)
    rows = list(map(Auditor(results, settings["changes"], simulator, language).audit, claims))
    tests = conclusions(list(map(Experiment, outlines)), language)
    with tables.writing(job.outputs) as out:
        out.add({}, (("audit", row) for row in rows))
        out.add({}, (("conclusions", row) for row in tests))
    if verdicts := Counter(row["verdict"] for row in rows).most_common():
        job.summary.append(", ".join(f"{count} {verdict}" for verdict, count in verdicts))
    if blank := [claim.id for claim in claims if is_blank(claim.printed)]:
        job.summary.append(f"no answer to {some_of(blank, 8)}")
