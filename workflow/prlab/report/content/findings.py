"""An experiment's main findings in a few sentences, for the first page and its chapter's head."""

import math
from operator import itemgetter

from prlab.report.content.context import Desk
from prlab.report.content.inline import place
from prlab.report.content.performance import LEVEL
from prlab.results.reader import Cells
from prlab.results.tables import is_weighted
from prlab.text.document import Content
from prlab.text.phrases import number


def summary(desk: Desk) -> Content:
    at, say = desk.at, desk.say
    rows = [row for row in at.rows("errors", split=at.split, label="") if row.has("error")]
    if desk.swept and (text := _over_sweep(desk)):
        return say.sentences([text, _incomplete(desk)])
    if not rows:
        key = "failed" if at.point["classifiers"] else "estimates"
        return say(f"finding.{key}", classes=len(at.classes), features=len(at.features))
    found = [*_best(desk, rows), *_least_risk(desk, rows), _bayes(desk, rows[0])]
    return say.sentences([*found, _copies(desk, rows), _incomplete(desk)])


def _best(desk: Desk, rows: list[Cells]) -> list[Content]:
    """A file's figures begin with the plain share of mistakes, whatever the priors."""
    say, split, spec = desk.say, desk.at.split, desk.percent
    best = min(rows, key=itemgetter("error"))
    tied = [row["classifier"] for row in rows if row["error"] == best["error"]]
    key = "only" if len(rows) == 1 else "best" if len(tied) == 1 else "tied"
    on, weighted = say(f"on.{split}"), is_weighted(rows)
    figures = {name: number(best[name], spec) for name in ("error", "low", "high")}
    kind = say("weighted_error" if weighted else "plain_error")
    sentences = [say(f"finding.{key}", names=tied, on=on, kind=kind, **figures)]
    if desk.is_of_file:
        plain = {
            "share": number(1 - best["accuracy"], spec),
            "accuracy": number(best["accuracy"], spec),
        }
        share = say("finding.share", name=best["classifier"], on=on, **plain)
        sentences = (
            [share, *sentences] if weighted else [*sentences, say("finding.accuracy", **plain)]
        )
    if split == "train" and desk.methods[desk.at.option(best["classifier"], "method")]["learns"]:
        return [*sentences, say("finding.flattered")]
    return [*sentences, *_lead(desk, rows, "error")]


def _least_risk(desk: Desk, rows: list[Cells]) -> list[Content]:
    if not rows[0].has("risk"):
        return []
    best = min(rows, key=itemgetter("risk"))
    names = [row["classifier"] for row in rows if row["risk"] == best["risk"]]
    figures = {"risk": best["risk"], "low": best["risk_low"], "high": best["risk_high"]}
    found = desk.say("finding.risk" if rows[1:] else "finding.only_risk", names=names, **figures)
    return [found, *(_lead(desk, rows, "risk") if desk.at.split != "train" else [])]


def _lead(desk: Desk, rows: list[Cells], quantity: str) -> list[Content]:
    """Whether the best classifier's lead is more than chance. Any pair might have come out best
    and worst, so the level is shared among all pairs (Bonferroni)."""
    best = min(rows, key=itemgetter(quantity))
    tests = desk.at.rows("differences", quantity=quantity, split=desk.at.split)
    p = {frozenset((row["first"], row["second"])): row["p"] for row in tests}
    behind = {
        row["classifier"]: p.get(frozenset((best["classifier"], row["classifier"])), math.nan)
        for row in rows
        if row[quantity] > best[quantity]
    }
    clear = {name: p for name, p in behind.items() if p < LEVEL / math.comb(len(rows), 2)}
    close = [name for name in behind if name not in clear]
    sentences: list[Content] = [desk.say("finding.close", names=close)] if close else []
    if clear:
        sign = "=" if len(clear) == 1 else "≤"
        largest = max(clear.values())
        shown = (
            ("< ", number(1e-4, ".4f")) if largest < 1e-4 else (f"{sign} ", number(largest, ".4f"))
        )
        sentences.insert(0, desk.say("finding.clear", names=list(clear), p=shown))
    return sentences


def _copies(desk: Desk, rows: list[Cells]) -> Content:
    """Of the classifier that copies of its test samples help most."""
    helped = [row for row in rows if row["grouped_error"] > row["high"]]
    if not helped:
        return ()
    row = max(helped, key=lambda row: row["grouped_error"] - row["error"])
    errors = {name: number(row[name], desk.percent) for name in ("error", "grouped_error")}
    return desk.say("finding.copies", name=row["classifier"], **errors)


def _incomplete(desk: Desk) -> Content:
    names = list(dict.fromkeys(row["classifier"] for row in desk.experiment.stream("failures")))
    return desk.say("finding.incomplete", names=names) if names else ()


def _bayes(desk: Desk, row: Cells) -> Content:
    for column in ("bayes", "bayes_simulated"):
        if row.has(column):
            return desk.say(f"finding.{column}", error=number(row[column], desk.percent))
    return ()


def _over_sweep(desk: Desk) -> Content:
    """The ends of the error's range, over every point."""
    experiment, split = desk.experiment, desk.at.split
    overall = (row for own in experiment.overall.values() for row in own)
    rows = [row for row in overall if row["split"] == split and row.has("error")]
    if not rows:
        return ()
    weighted = is_weighted(rows)
    sentences = [_range(desk, rows, "weighted_error" if weighted else "plain_error")]
    if weighted and desk.is_of_file:
        shares = [Cells(row | {"error": 1 - row["accuracy"]}) for row in rows]
        sentences.insert(0, _range(desk, shares, "share_wrong"))
    if risky := [row for row in rows if row.has("risk")]:
        row = min(risky, key=itemgetter("risk"))
        where = place(experiment.at(experiment.key_of(row)))
        least = {"name": row["classifier"], "place": where, "risk": row["risk"]}
        sentences.append(desk.say("finding.sweep_risk", **least))
    if not desk.replicated:
        sentences.append(desk.say("finding.best_of_many", count=len(rows)))
    return desk.say.sentences(sentences)


def _range(desk: Desk, rows: list[Cells], kind: str) -> Content:
    experiment, say, ends = desk.experiment, desk.say, {}
    for name, pick in (("lowest", min), ("highest", max)):
        row = pick(rows, key=itemgetter("error"))
        where, error = (
            place(experiment.at(experiment.key_of(row))),
            number(row["error"], desk.percent),
        )
        ends[name] = say("finding.end", error=error, name=row["classifier"], place=where)
    on = say(f"on.{desk.at.split}")
    return say("finding.sweep", count=experiment.outline["size"], on=on, kind=say(kind), **ends)
