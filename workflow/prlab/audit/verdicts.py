"""The verdict on each claim, as a row of audit.csv."""

import math
from collections.abc import Mapping

from prlab.audit.claims import Claim, Student, is_blank, is_readable, printed_number
from prlab.audit.ranges import Range, normal_range
from prlab.audit.sampling import honest_range, needs_chance
from prlab.audit.simulation import Simulator
from prlab.errors import InputError
from prlab.results.address import NoSuchCell
from prlab.results.lookup import filled_row, has_failed
from prlab.results.reader import ExperimentResults
from prlab.results.tables import Row
from prlab.text.phrases import Phrases, plain

# A student's answer needs two decimals, or else must be within 5 % of the value.
COARSEST_ROUNDING, COARSEST_SHARE = 0.005, 0.05


class Auditor:
    def __init__(
        self,
        results: Mapping[str, ExperimentResults],
        changes: Mapping[str, str],
        simulator: Simulator,
        language: str,
    ) -> None:
        """`changes` names the experiments that are no longer as the claims assume. It says of each
        whether its "problem" has changed, or only its "draw"."""
        self.results, self.changes, self.simulator = results, changes, simulator
        self.language, self.say = language, Phrases(language, "verdicts")

    def audit(self, claim: Claim) -> Row:
        quantity, note = (
            claim.words.get(f"{key}_{self.language}") or claim.words[key]
            for key in ("quantity", "note")
        )
        try:
            row = self.mark(claim, claim.student) if claim.student else self.judge(claim)
        except InputError as error:
            results = self.results.get(claim.experiment)
            failed = isinstance(error, NoSuchCell) and results and has_failed(results, claim.cell)
            if not (claim.optional or failed):
                raise InputError(f"claim '{claim.id}': {error}") from None
            row = {"verdict": "unchecked", "reason": "failed" if failed else "missing"}

        sentences = [self.say.plain(row["reason"], **row)] if "reason" in row else []
        if row["verdict"] != "unchecked":
            sentences += [self.say.plain("misnamed", **row), note] if claim.meant else [note]
        row |= claim.student._asdict() if claim.student else {}
        return (
            {"replay": "yes" if claim.replay else "no"}
            | row
            | {
                "id": claim.id,
                "printed": claim.printed,
                "experiment": claim.experiment,
                "quantity": quantity,
                "note": plain(self.say.sentences(sentences)),
            }
        )

    def mark(self, claim: Claim, student: Student) -> Row:
        """A student has the very samples, but may have folds or random starts of their own."""
        if student.entry in ("missing", "unknown"):
            return {"verdict": "unchecked", "reason": f"{student.entry}_student"}
        if not (is_blank(claim.printed) or is_readable(claim.printed)):
            return self.judge(claim._replace(printed="")) | {"reason": "unreadable"}
        row, results = self.judge(claim), self.results[claim.experiment]
        if row["verdict"] == "differs" and needs_chance(filled_row(results, claim.cell), results):
            return self.judge(claim._replace(replay=False)) | {"replay": "no"}
        return row

    def judge(self, claim: Claim) -> Row:
        """The verdict with its values, and unless the claim holds, the name of the `reason`."""
        if claim.experiment not in self.results:
            raise NoSuchCell(f"there is no experiment {claim.experiment}")
        results, change = self.results[claim.experiment], self.changes.get(claim.experiment)
        if change == "problem" or (change == "draw" and claim.replay):
            return {"verdict": "unchecked", "reason": f"other_{change}"}
        if claim.experiment in self.changes:  # the claim means the base, whatever is swept now
            claim = claim._replace(cell=claim.cell.at(results.info.base))

        row = filled_row(results, claim.cell)
        low = high = regenerated = claim.factor * row[claim.cell.column]
        is_main = claim.cell.column in ("value", "error", "auc", "exact")
        values = {
            "regenerated": regenerated,
            "exact": claim.factor * row.get("exact", math.nan) if is_main else math.nan,
        }
        if is_blank(claim.printed):
            return values | {"verdict": "unchecked", "reason": "blank"}
        is_file = results.point_of(row).source.design is None
        if not claim.replay:
            if not (found := self._range(claim, row, results)):
                return values | {"verdict": "unchecked", "reason": "no_spread"}
            low, high = sorted([claim.factor * found.low, claim.factor * found.high])
            values |= {"low": low, "high": high}
        if claim.meant:
            values["meant"] = filled_row(results, claim.meant)[claim.meant.column]

        value, rounding = printed_number(claim.printed)
        if claim.student:  # or else 0 would be a right answer for any error rate below 50 %
            rounding = min(rounding, max(COARSEST_ROUNDING, COARSEST_SHARE * abs(regenerated)))
        slack = rounding + 4 * math.ulp(value)  # a final 5 may have been rounded either way
        if low - slack <= value <= high + slack:
            return values | {"verdict": "identical" if claim.replay else "consistent"}
        reason = "replayed" if claim.replay else "other_split" if is_file else "outside"
        return values | {"verdict": "differs", "reason": reason}

    def _range(self, claim: Claim, row: Row, results: ExperimentResults) -> Range | None:
        found = honest_range(claim.cell, row, results, self.simulator)
        if claim.sd is None:
            return found
        centre = found.centre if found else row[claim.cell.column]
        if (
            not found
            and claim.cell.column == "value"
            and not math.isnan(row.get("exact", math.nan))
        ):
            centre = row["exact"]
        return normal_range(centre, claim.sd / abs(claim.factor or 1))
