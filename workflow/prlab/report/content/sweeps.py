"""What sweeps and replicates add: short tables over the points, and the fits that failed."""

import math
from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from prlab.figures.gallery import MAX_GRIDS
from prlab.report.content.causes import cause
from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import chance, place, setting, symbol, with_error
from prlab.report.content.performance import legend, risk_columns, true_errors
from prlab.results.reader import At
from prlab.results.tables import is_weighted
from prlab.text.document import Block, Bullets, Code, Content, Math, Note
from prlab.text.phrases import number

Item = TypeVar("Item")

MAX_VALUES = 12
MAX_CAUSES = 6


def axes(context: ChapterContext) -> list[Block]:
    outline, say = context.experiment.outline, context.say
    if not context.swept:
        return []
    grids = [
        say.sentences(_axis(context, key, values) for key, values in grid.items())
        for grid in outline["grids"]
        if grid
    ]
    details = say("sweep.details", place=place(context.at)) if place(context.at) else ()
    varied = sum(any(len(values) > 1 for values in grid.values()) for grid in outline["grids"])
    undrawn = say("sweep.undrawn", shown=MAX_GRIDS, count=varied) if varied > MAX_GRIDS else ()
    opening = context.paragraph(say("sweep.size", count=outline["size"]), details, undrawn)
    return [*opening, Bullets(grids[:MAX_VALUES] + ["…"] * (len(grids) > MAX_VALUES))]


def _axis(context: ChapterContext, key: str, values: list[object]) -> Content:
    sign = symbol(key, context.experiment.keys)
    name = (Code(key), " (", sign, ")") if isinstance(sign, Math) else sign
    shown = [setting(value) for value in (*values[:MAX_VALUES], values[-1])]
    if len(values) <= MAX_VALUES:
        return context.say("sweep.axis", key=name, values=shown[:-1])
    return context.say("sweep.range", key=name, count=len(values), first=shown[0], last=shown[-1])


def _some(
    context: ChapterContext, points: list[Item], rows_each: int, file: str
) -> tuple[list[Item], Content]:
    """As many of the points as make a short table, evenly spread, and a word on the others."""
    size, room = context.experiment.outline["size"], max(MAX_ROWS // max(rows_each, 1), 2)
    if len(points) > room:
        room = min(room, MAX_VALUES)
        points = [points[i * (len(points) - 1) // (room - 1)] for i in range(room)]
    rest = context.say("sweep.some", shown=len(points), count=size, file=context.file(file))
    return points, rest if len(points) < size else ()


def overview(context: ChapterContext) -> list[Block]:
    experiment, spec, split = context.experiment, context.percent, context.at.split
    if not context.swept:
        return []
    rules = len(context.at.point.classifiers)
    keys, rest = _some(context, list(experiment.overall), rules, "errors.csv")
    lines, rows = [], []
    for key in keys:
        for name, group in groupby(experiment.overall[key], itemgetter("classifier")):
            own = {row["split"]: row for row in group}
            line = context.settings(experiment.at(key)) | {"classifier": name}
            for each, row in own.items():
                se = row["se"] if each == split else math.nan
                line[f"{each}_error"] = with_error(row["error"], se, spec)
            lines.append(line | true_errors(row, spec))
            rows.append(row)
    weighted = context.say("priors.weighted") if is_weighted(rows) else ()
    caption = context.say("captions.sweep"), weighted, *legend(context, rows), rest
    return context.table("sweep", lines, *caption, stub=len(context.experiment.keys) + 1)


def risks(context: ChapterContext) -> list[Block]:
    """Without a loss matrix the columns are empty, and there is no table."""
    experiment, split = context.experiment, context.at.split
    rules = len(context.at.point.classifiers)
    keys, rest = _some(context, list(experiment.overall), rules, "errors.csv")
    lines = [
        context.settings(experiment.at(key)) | {"classifier": row["classifier"]} | risk_columns(row)
        for key in (keys if context.swept else [])
        for row in experiment.overall[key]
        if row["split"] == split
    ]
    caption = context.say("captions.risk", on=context.say(f"on.{split}")), rest
    return context.table("sweep_risk", lines, *caption, stub=len(experiment.keys) + 1)


def paired_errors(context: ChapterContext) -> list[Block]:
    count = len(context.at.point.classifiers)
    points, rest = _some(context, context.experiment.points, count * (count - 1), "differences.csv")
    lines = [
        context.settings(at)
        | {
            "pair": (row["first"], " − ", row["second"]),
            "difference": with_error(row["difference"], row["se"], context.percent),
            "z": number(row["z"], ".1f"),
            "p": chance(row["p"]),
        }
        for at in (points if context.replicated else [])
        for row in at.rows("differences", quantity="error", split=at.split)
        if row.has("difference")
    ]
    caption = context.say("captions.paired_errors", on=context.say(f"on.{context.at.split}")), rest
    return context.table("paired_errors", lines, *caption, stub=len(context.experiment.keys) + 1)


def estimators(context: ChapterContext) -> list[Block]:
    """Bias and RMSE, for the first class and feature."""
    if not context.replicated:
        return []
    points, rest = _some(
        context, context.experiment.points, MAX_ROWS // MAX_VALUES, "estimates.csv"
    )
    distinct: dict[tuple[Any, ...], At] = {}  # a swept k, say, changes no estimate
    for at in points:
        figures = tuple(
            (f"{quantity}_{column}", number(row[column], spec))
            for quantity in ("mean", "cov", "cov_unbiased")
            for row in at.rows("estimates", quantity=quantity, label=at.classes[0])[:1]
            for column, spec in (("bias", "+.3g"), ("rmse", ".3g"))
        )
        distinct.setdefault(figures, at)
    places = [context.settings(at) for at in distinct.values()]
    varied = [name for name in places[0] if any(p[name] != places[0][name] for p in places)]
    lines = [{n: p[n] for n in varied} | dict(f) for p, f in zip(places, distinct, strict=True)]
    caption = context.say("captions.estimators", name=context.at.classes[0]), rest
    return context.table("estimators", lines, *caption, stub=len(varied))


def failures(context: ChapterContext) -> list[Block]:
    failed: Counter[tuple[str, str]] = Counter()
    for row in context.experiment.stream("failures"):
        failed[row["classifier"], row["cause"]] += int(row["failed"])
    if not failed:
        return []
    lines: list[Line] = [
        {"classifier": name, "failed": number(count), "cause": cause(message, context.language)}
        for (name, message), count in failed.most_common(MAX_CAUSES)
    ]
    warning = context.say(
        "failed" if context.replicated else "failed_once",
        count=failed.total(),
        file=context.file("failures.csv"),
    )
    causes = context.table("failures", lines, context.say("captions.failures"))
    return [Note(warning, warning=True), *causes]
