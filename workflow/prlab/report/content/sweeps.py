"""What sweeps and replicates add: short tables over the points, and the fits that failed."""

import json
import math
from itertools import groupby
from operator import itemgetter
from typing import Any

from prlab.figures.gallery import MAX_GRIDS
from prlab.report.content.causes import cause
from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import chance, in_sentence, swept_value, with_error
from prlab.report.content.performance import legend, pair, risk_columns, true_errors
from prlab.results.frames import rows_of
from prlab.results.reader import PointResults
from prlab.results.rows import ResultRow, is_weighted
from prlab.settings.experiment import GridKeys
from prlab.text.document import Block, Bullets, Content, Note
from prlab.text.phrases import number

MAX_VALUES = 12
MAX_CAUSES = 6


def axes(context: ChapterContext) -> list[Block]:
    info, say = context.experiment.info, context.say
    if not context.swept:
        return []
    grids = [_grid(context, grid) for grid in info.grids if grid]
    varied = sum(any(len(values) > 1 for values in grid.values()) for grid in info.grids)
    undrawn = say("sweep.undrawn", shown=MAX_GRIDS, count=varied) if varied > MAX_GRIDS else ()
    if len(grids) == 1:
        return context.paragraph(*grids)
    opening = context.paragraph(say("sweep.series", count=len(grids)), undrawn)
    return [*opening, Bullets(grids[:MAX_VALUES] + ["…"] * (len(grids) > MAX_VALUES))]


def _grid(context: ChapterContext, grid: GridKeys) -> Content:
    sentences = [_axis(context, key, values) for key, values in grid.items()]
    if grid.zipped:
        keys = [in_sentence(context.names.setting(key)) for key in grid.zipped]
        sentences.append(context.say("sweep.zipped", keys=keys))
    if len(grid.axes) > 1:
        sentences.append(context.say("sweep.crossed"))
    return context.say.sentences(sentences)


def _axis(context: ChapterContext, key: str, values: list[object]) -> Content:
    if key == "seed":
        return context.say("sweep.seeds", count=len(values))
    name = in_sentence(context.names.setting(key))
    shown = [
        swept_value(context.experiment, context.names, key, value)
        for value in (*values[:MAX_VALUES], values[-1])
    ]
    if len(values) <= MAX_VALUES:
        return context.say("sweep.axis" if values[1:] else "sweep.set", key=name, values=shown[:-1])
    return context.say("sweep.range", key=name, count=len(values), first=shown[0], last=shown[-1])


def _some[Item](
    context: ChapterContext, points: list[Item], rows_each: int, file: str
) -> tuple[list[Item], Content]:
    """Evenly spread points that fit a short table, and a sentence on where the others are."""
    size, room = context.experiment.info.size, max(MAX_ROWS // max(rows_each, 1), 2)
    if len(points) > room:
        room = min(room, MAX_VALUES)
        points = [points[i * (len(points) - 1) // (room - 1)] for i in range(room)]
    rest = context.say("sweep.some", shown=len(points), count=size, file=context.file(file))
    return points, rest if len(points) < size else ()


def _overall_errors(context: ChapterContext) -> tuple[list[ResultRow], Content]:
    """The overall errors at some of the sweep's points, and a sentence on where the others are."""
    if not context.swept:
        return [], ()
    errors, rules = context.experiment.overall_errors, len(context.base.settings.classifiers)
    numbers = errors.groupby(context.experiment.swept_keys, sort=False).ngroup()
    chosen, rest = _some(context, list(numbers.unique()), rules, "errors.csv")
    return list(rows_of(errors[numbers.isin(chosen)])), rest


def overview(context: ChapterContext) -> list[Block]:
    experiment, spec, split = context.experiment, context.percent, context.base.split
    rows, rest = _overall_errors(context)
    lines = []
    for _, splits in groupby(rows, itemgetter(*experiment.swept_keys, "classifier")):
        own = list(splits)
        line = context.place(experiment.point_of(own[0])) | {"classifier": own[0]["classifier"]}
        for row in own:
            se = row["se"] if row["split"] == split else math.nan
            line[f"{row['split']}_error"] = with_error(row["error"], se, spec)
            if context.is_of_file and row["split"] == split:
                line["accuracy"] = number(row["accuracy"], spec)
        lines.append(line | true_errors(own[-1], spec))
    weighted = context.say("legend.weighted") if is_weighted(rows) else ()
    on = context.say(f"on.{split}")
    accuracy = context.say("legend.accuracy", on=on) if context.is_of_file and weighted else ()
    caption = context.say("captions.sweep"), weighted, accuracy, *legend(context, rows), rest
    return context.table("sweep", lines, *caption, stub=len(context.experiment.swept_keys) + 1)


def risks(context: ChapterContext) -> list[Block]:
    """Without a loss matrix the columns are empty, and there is no table."""
    experiment, split = context.experiment, context.base.split
    rows, rest = _overall_errors(context)
    lines = [
        context.place(experiment.point_of(row))
        | {"classifier": row["classifier"]}
        | risk_columns(row)
        for row in rows
        if row["split"] == split
    ]
    caption = context.say("captions.risk", on=context.say(f"on.{split}")), rest
    return context.table("sweep_risk", lines, *caption, stub=len(experiment.swept_keys) + 1)


def paired_errors(context: ChapterContext) -> list[Block]:
    count = len(context.base.settings.classifiers)
    points, rest = _some(context, context.experiment.points, count * (count - 1), "differences.csv")
    lines = [
        context.place(point)
        | {
            "pair": pair(context, row),
            "difference": with_error(row["difference"], row["se"], context.percent),
            "z": number(row["z"], ".1f"),
            "p": chance(row["p"]),
        }
        for point in (points if context.replicated else [])
        for row in point.rows("differences", quantity="error", split=point.split)
        if row.has("difference")
    ]
    caption = (
        context.say("captions.paired_errors", on=context.say(f"on.{context.base.split}")),
        rest,
    )
    return context.table(
        "paired_errors", lines, *caption, stub=len(context.experiment.swept_keys) + 1
    )


def estimators(context: ChapterContext) -> list[Block]:
    """Bias and RMSE, for the first class and feature."""
    if not context.replicated:
        return []
    points, rest = _some(
        context, context.experiment.points, MAX_ROWS // MAX_VALUES, "estimates.csv"
    )
    distinct: dict[tuple[Any, ...], PointResults] = {}  # a swept k, say, changes no estimate
    for point in points:
        values = tuple(
            (f"{quantity}_{column}", number(row[column], spec))
            for quantity in ("mean", "cov", "cov_unbiased")
            for row in point.rows("estimates", quantity=quantity, label=context.base.classes[0])[:1]
            for column, spec in (("bias", "+.3g"), ("rmse", ".3g"))
        )
        distinct.setdefault(values, point)
    places = [context.place(point) for point in distinct.values()]
    varied = [name for name in places[0] if any(p[name] != places[0][name] for p in places)]
    lines = [{n: p[n] for n in varied} | dict(f) for p, f in zip(places, distinct, strict=True)]
    caption = context.say("captions.estimators", name=context.base.classes[0]), rest
    return context.table("estimators", lines, *caption, stub=len(varied))


def failures(context: ChapterContext) -> list[Block]:
    table = context.experiment.table("failures")
    if table.empty:
        return []
    failed = table.groupby(["classifier", "details"], sort=False, as_index=False)[["failed"]].sum()
    lines: list[Line] = [
        {
            "classifier": row.classifier,
            "failed": number(int(row.failed)),
            "cause": cause(json.loads(row.details), context.language),
        }
        for row in rows_of(failed.nlargest(MAX_CAUSES, "failed"))
    ]
    warning = context.say(
        "failed" if context.replicated else "failed_once",
        count=int(table.failed.sum()),
        file=context.file("failures.csv"),
    )
    causes = context.table("failures", lines, context.say("captions.failures"))
    return [Note(warning, warning=True), *causes]
