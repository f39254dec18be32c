"""Give each printed value of the claims file its verdict, and test the chapters' conclusions."""

from collections import Counter

from prlab.audit.claims import is_blank
from prlab.audit.class_list import AnswerKey, read_any_claims, unasked
from prlab.audit.conclusions import conclusions
from prlab.audit.simulation import Simulator
from prlab.audit.students import headlines, marks
from prlab.audit.verdicts import Auditor
from prlab.jobs.job import Job
from prlab.jobs.parts import Part
from prlab.results import tables
from prlab.results.reader import ExperimentResults
from prlab.wording import some_of


def main(job: Job) -> None:
    settings, language = job.settings, job.settings["language"]
    readable = job.inputs["tables"], job.inputs["samples"], job.inputs["replicates"]
    points = settings["points"]  # every point, for the experiments that claims quote
    experiments = {
        info.name: ExperimentResults(info.with_files(*readable), points.get(info.name, ()))
        for info in settings["experiments"]
    }
    keys = {name: AnswerKey(experiments[name].info.answers, own) for name, own in points.items()}
    path = settings["claims"]
    claims = read_any_claims(path, settings["names"], keys) if path else []
    simulator = Simulator(lambda point: Part([point], 0, 1).seconds)
    rows = list(map(Auditor(experiments, settings["changes"], simulator, language).audit, claims))
    tests, students = conclusions(list(experiments.values()), language), marks(rows)
    with tables.writing(job.outputs) as out:
        out.add({}, (("audit", row) for row in rows))
        out.add({}, (("conclusions", row) for row in tests))
        out.add({}, (("students", each.as_row()) for each in students))
    if students:
        job.summary += headlines(students) + unasked(claims, keys)
        return
    if verdicts := Counter(row["verdict"] for row in rows).most_common():
        job.summary.append(", ".join(f"{count} {verdict}" for verdict, count in verdicts))
    if blank := [claim.id for claim in claims if is_blank(claim.printed)]:
        job.summary.append(f"no answer to {some_of(blank, 8)}")
