"""The verdict on each claim, as a row of audit.csv."""

import math
from collections.abc import Mapping

from prlab.audit.claims import Claim, is_blank, printed_number
from prlab.audit.ranges import Range, normal_range
from prlab.audit.sampling import honest_range
from prlab.audit.simulation import Simulator
from prlab.errors import InputError
from prlab.results.address import Address, NoSuchCell
from prlab.results.lookup import find_row
from prlab.results.reader import ExperimentResults
from prlab.results.tables import Row
from prlab.text.phrases import Phrases, plain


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
            row = self.judge(claim)
        except InputError as error:
            has_failed = isinstance(error, NoSuchCell) and self._has_failed(claim)
            if not (claim.optional or has_failed):
                raise InputError(f"claim '{claim.id}': {error}") from None
            row = {"verdict": "unchecked", "reason": "failed" if has_failed else "missing"}

        sentences = [self.say.plain(row["reason"], **row)] if "reason" in row else []
        if row["verdict"] != "unchecked":
            sentences += [self.say.plain("misnamed", **row), note] if claim.meant else [note]
        return row | {
            "id": claim.id,
            "printed": claim.printed,
            "experiment": claim.experiment,
            "quantity": quantity,
            "replay": "yes" if claim.replay else "no",
            "note": plain(self.say.sentences(sentences)),
        }

    def judge(self, claim: Claim) -> Row:
        """The verdict with its values, and unless the claim holds, the name of the `reason`."""
        if claim.experiment not in self.results:
            raise NoSuchCell(f"there is no experiment {claim.experiment}")
        results, change = self.results[claim.experiment], self.changes.get(claim.experiment)
        if change == "problem" or (change == "draw" and claim.replay):
            return {"verdict": "unchecked", "reason": f"other_{change}"}
        if claim.experiment in self.changes:  # the claim means the base, whatever is swept now
            where = results.info.base | claim.cell.where
            claim = claim._replace(cell=claim.cell._replace(where=where))

        row = _filled(results, claim.cell)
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
            values["meant"] = _filled(results, claim.meant)[claim.meant.column]

        value, rounding = printed_number(claim.printed)
        slack = rounding + 4 * math.ulp(value)  # a final 5 may have been rounded either way
        if low - slack <= value <= high + slack:
            return values | {"verdict": "identical" if claim.replay else "consistent"}
        reason = "replayed" if claim.replay else "other_split" if is_file else "outside"
        return values | {"verdict": "differs", "reason": reason}

    def _has_failed(self, claim: Claim) -> bool:
        """Whether a failed fit of the claim's classifier may be why its cell is missing."""
        if claim.experiment not in self.results or claim.cell.table in ("estimates", "theory"):
            return False
        failed = set(self.results[claim.experiment].columns("failures")["classifier"])
        named = {claim.cell.where.get(key) for key in ("classifier", "first", "second")} - {None}
        return bool(failed & named if named else failed)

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


def _filled(results: ExperimentResults, cell: Address) -> Row:
    row = find_row(results, cell)
    if math.isnan(row[cell.column]):
        raise NoSuchCell(f"the cell in the column '{cell.column}' of {cell.table}.csv is empty")
    return row
