"""An experiment's main findings in a few sentences, for the first page and its chapter's head."""

import math
from collections.abc import Iterable
from operator import itemgetter

import pandas as pd

from prlab.report.content.context import ChapterContext
from prlab.report.content.performance import LEVEL
from prlab.results.frames import rows_of
from prlab.results.rows import ResultRow, is_weighted
from prlab.text.document import Content
from prlab.text.phrases import number


def summary(context: ChapterContext) -> Content:
    point, say = context.base, context.say
    rows = [row for row in point.rows("errors", split=point.split, label="") if row.has("error")]
    if context.swept and (text := _over_sweep(context)):
        return say.sentences([text, _incomplete(context)])
    if not rows:
        if shares := [row["value"] for row in point.rows("steps", classifier="", quantity="share")][
            :2
        ]:
            return say(f"finding.components.{len(shares)}", share=sum(shares))
        key = "failed" if point.settings.classifiers else "estimates"
        key = "one_class" if len(point.classes) == 1 else key
        return say(f"finding.{key}", classes=len(point.classes), features=len(point.features))
    found = [*_best(context, rows), *_least_risk(context, rows), _bayes(context, rows[0])]
    return say.sentences([*found, _copies(context, rows), _incomplete(context)])


def _best(context: ChapterContext, rows: list[ResultRow]) -> list[Content]:
    """The classifier with the least error. For a file, the plain share of mistakes is given too."""
    say, split, spec = context.say, context.base.split, context.percent
    name = context.names.in_sentence
    best = min(rows, key=itemgetter("error"))
    tied = [name(row["classifier"]) for row in rows if row["error"] == best["error"]]
    key = "only" if len(rows) == 1 else "best" if len(tied) == 1 else "tied"
    on, weighted = say(f"on.{split}"), is_weighted(rows)
    values = {key: number(best[key], spec) for key in ("error", "low", "high")}
    kind = say("weighted_error" if weighted else "plain_error")
    limits = say("finding.interval", **values) if best.has("low") else ()
    sentences = [say(f"finding.{key}", names=tied, on=on, kind=kind, limits=limits, **values)]
    if context.is_of_file:
        plain = {
            "share": number(1 - best["accuracy"], spec),
            "accuracy": number(best["accuracy"], spec),
        }
        share = say("finding.share", name=name(best["classifier"]), on=on, **plain)
        sentences = (
            [share, *sentences] if weighted else [*sentences, say("finding.accuracy", **plain)]
        )
    if split == "train" and context.methods[context.base.method(best["classifier"])].learns:
        return [*sentences, say("finding.flattered")]
    return [*sentences, *_lead(context, rows, "error")]


def _least_risk(context: ChapterContext, rows: list[ResultRow]) -> list[Content]:
    if not rows[0].has("risk"):
        return []
    best = min(rows, key=itemgetter("risk"))
    names = _named(context, (row["classifier"] for row in rows if row["risk"] == best["risk"]))
    ends = {end: number(best[f"risk_{end}"], ".3g") for end in ("low", "high")}
    limits = context.say("finding.interval", **ends) if best.has("risk_low") else ()
    values = {"risk": best["risk"], "limits": limits}
    found = context.say("finding.risk" if rows[1:] else "finding.only_risk", names=names, **values)
    return [found, *(_lead(context, rows, "risk") if context.base.split != "train" else [])]


def _lead(context: ChapterContext, rows: list[ResultRow], quantity: str) -> list[Content]:
    """Whether the best classifier's lead is more than chance. Any pair might have come out best
    and worst, so the level is shared among all pairs (Bonferroni)."""
    best = min(rows, key=itemgetter(quantity))
    tests = context.base.rows("differences", quantity=quantity, split=context.base.split)
    if not tests:  # the bootstrap has none
        return []
    p = {frozenset((row["first"], row["second"])): row["p"] for row in tests}
    behind = {
        row["classifier"]: p.get(frozenset((best["classifier"], row["classifier"])), math.nan)
        for row in rows
        if row[quantity] > best[quantity]
    }
    clear = {name: p for name, p in behind.items() if p < LEVEL / math.comb(len(rows), 2)}
    close = [name for name in behind if name not in clear]
    sentences: list[Content] = (
        [context.say("finding.close", names=_named(context, close))] if close else []
    )
    if clear:
        sign = "=" if len(clear) == 1 else "≤"
        largest = max(clear.values())
        shown = (
            ("< ", number(1e-4, ".4f")) if largest < 1e-4 else (f"{sign} ", number(largest, ".4f"))
        )
        sentences.insert(0, context.say("finding.clear", names=_named(context, clear), p=shown))
    return sentences


def _copies(context: ChapterContext, rows: list[ResultRow]) -> Content:
    """A warning about the classifier that gains most from duplicated rows."""
    helped = [row for row in rows if row["grouped_error"] > row["high"]]
    if not helped:
        return ()
    row = max(helped, key=lambda row: row["grouped_error"] - row["error"])
    errors = {name: number(row[name], context.percent) for name in ("error", "grouped_error")}
    return context.say(
        "finding.copies", name=context.names.in_sentence(row["classifier"]), **errors
    )


def _incomplete(context: ChapterContext) -> Content:
    names = _named(context, context.experiment.table("failures").classifier.unique())
    return context.say("finding.incomplete", names=names) if names else ()


def _named(context: ChapterContext, classifiers: Iterable[str]) -> list[str]:
    return list(map(context.names.in_sentence, classifiers))


def _bayes(context: ChapterContext, row: ResultRow) -> Content:
    for column in ("bayes", "bayes_simulated"):
        if row.has(column):
            return context.say(f"finding.{column}", error=number(row[column], context.percent))
    return ()


def _over_sweep(context: ChapterContext) -> Content:
    """The ends of the error's range, over every point."""
    errors = context.experiment.overall_errors
    rows = errors[(errors.split == context.base.split) & errors.error.notna()]
    if rows.empty:
        return ()
    weighted = is_weighted(rows_of(rows[["error", "accuracy"]]))
    sentences = [_range(context, rows, "weighted_error" if weighted else "plain_error")]
    if weighted and context.is_of_file:
        ends = {"low": rows.accuracy.min(), "high": rows.accuracy.max()}
        shares = {end: number(value, context.percent) for end, value in ends.items()}
        on = context.say(f"on.{context.base.split}")
        sentences.insert(0, context.say("finding.accuracies", on=on, **shares))
    if rows.risk.notna().any():
        (row,) = rows_of(rows.nsmallest(1, "risk"))
        sentences.append(context.say("finding.sweep_risk", case=_case(context, row), risk=row.risk))
    # The lowest error flatters only a setting that is the user's to choose.
    is_tuned = any(map(context.is_swept, ("classifiers", "steps", "features")))
    if is_tuned and not context.replicated:
        sentences.append(context.say("finding.best_of_many", count=len(rows)))
    return context.say.sentences(sentences)


def _range(context: ChapterContext, rows: pd.DataFrame, kind: str) -> Content:
    say, spec = context.say, context.percent
    low, high = rows_of(rows.loc[[rows.error.idxmin(), rows.error.idxmax()]])
    ends = {"low": number(low.error, spec), "high": number(high.error, spec)}
    cases = {"best": _case(context, low), "worst": _case(context, high)}
    key = "finding.seeds" if context.experiment.swept_keys == ["seed"] else "finding.sweep"
    key = key if low.error < high.error else "finding.level"
    return say(key, on=say(f"on.{context.base.split}"), kind=say(kind), **ends, **cases)


def _case(context: ChapterContext, row: ResultRow) -> Content:
    where = context.where(context.experiment.point_of(row))
    name = context.names.in_sentence(row["classifier"])
    is_alone = context.experiment.overall_errors.classifier.nunique() == 1
    key = "named" if not where else "alone" if is_alone else "both"
    return context.say(f"finding.case.{key}", name=name, place=where)
