"""What sweeps and replicates add: short tables over the points, and the fits that failed."""

import math
from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from prlab.figures.gallery import MOST_GRIDS
from prlab.report.content.causes import cause
from prlab.report.content.context import MOST_ROWS, Desk, Line
from prlab.report.content.inline import chance, place, setting, symbol, with_error
from prlab.report.content.performance import legend, risk_columns, true_errors
from prlab.results.reader import At
from prlab.results.tables import is_weighted
from prlab.text.document import Block, Bullets, Code, Content, Math, Note
from prlab.text.phrases import number

Item = TypeVar("Item")

MOST_VALUES = 12
MOST_CAUSES = 6


def axes(desk: Desk) -> list[Block]:
    outline, say = desk.experiment.outline, desk.say
    if not desk.swept:
        return []
    grids = [
        say.sentences(_axis(desk, key, values) for key, values in grid.items())
        for grid in outline["grids"]
        if grid
    ]
    details = say("sweep.details", place=place(desk.at)) if place(desk.at) else ()
    varied = sum(any(len(values) > 1 for values in grid.values()) for grid in outline["grids"])
    undrawn = say("sweep.undrawn", shown=MOST_GRIDS, count=varied) if varied > MOST_GRIDS else ()
    opening = desk.paragraph(say("sweep.size", count=outline["size"]), details, undrawn)
    return [*opening, Bullets(grids[:MOST_VALUES] + ["…"] * (len(grids) > MOST_VALUES))]


def _axis(desk: Desk, key: str, values: list[object]) -> Content:
    sign = symbol(key, desk.experiment.keys)
    name = (Code(key), " (", sign, ")") if isinstance(sign, Math) else sign
    shown = [setting(value) for value in (*values[:MOST_VALUES], values[-1])]
    if len(values) <= MOST_VALUES:
        return desk.say("sweep.axis", key=name, values=shown[:-1])
    return desk.say("sweep.range", key=name, count=len(values), first=shown[0], last=shown[-1])


def _some(desk: Desk, points: list[Item], rows_each: int, file: str) -> tuple[list[Item], Content]:
    """As many of the points as make a short table, evenly spread, and a word on the others."""
    size, room = desk.experiment.outline["size"], max(MOST_ROWS // max(rows_each, 1), 2)
    if len(points) > room:
        room = min(room, MOST_VALUES)
        points = [points[i * (len(points) - 1) // (room - 1)] for i in range(room)]
    rest = desk.say("sweep.some", shown=len(points), count=size, file=desk.file(file))
    return points, rest if len(points) < size else ()


def overview(desk: Desk) -> list[Block]:
    experiment, spec, split = desk.experiment, desk.percent, desk.at.split
    if not desk.swept:
        return []
    rules = len(desk.at.point["classifiers"])
    keys, rest = _some(desk, list(experiment.overall), rules, "errors.csv")
    lines, rows = [], []
    for key in keys:
        for name, group in groupby(experiment.overall[key], itemgetter("classifier")):
            own = {row["split"]: row for row in group}
            line = desk.settings(experiment.at(key)) | {"classifier": name}
            for each, row in own.items():
                se = row["se"] if each == split else math.nan
                line[f"{each}_error"] = with_error(row["error"], se, spec)
            lines.append(line | true_errors(row, spec))
            rows.append(row)
    weighted = desk.say("priors.weighted") if is_weighted(rows) else ()
    caption = desk.say("captions.sweep"), weighted, *legend(desk, rows), rest
    return desk.table("sweep", lines, *caption, stub=len(desk.experiment.keys) + 1)


def risks(desk: Desk) -> list[Block]:
    """Without a loss matrix the columns are empty, and there is no table."""
    experiment, split = desk.experiment, desk.at.split
    rules = len(desk.at.point["classifiers"])
    keys, rest = _some(desk, list(experiment.overall), rules, "errors.csv")
    lines = [
        desk.settings(experiment.at(key)) | {"classifier": row["classifier"]} | risk_columns(row)
        for key in (keys if desk.swept else [])
        for row in experiment.overall[key]
        if row["split"] == split
    ]
    caption = desk.say("captions.risk", on=desk.say(f"on.{split}")), rest
    return desk.table("sweep_risk", lines, *caption, stub=len(experiment.keys) + 1)


def paired_errors(desk: Desk) -> list[Block]:
    count = len(desk.at.point["classifiers"])
    points, rest = _some(desk, desk.experiment.points, count * (count - 1), "differences.csv")
    lines = [
        desk.settings(at)
        | {
            "pair": (row["first"], " − ", row["second"]),
            "difference": with_error(row["difference"], row["se"], desk.percent),
            "z": number(row["z"], ".1f"),
            "p": chance(row["p"]),
        }
        for at in (points if desk.replicated else [])
        for row in at.rows("differences", quantity="error", split=at.split)
        if row.has("difference")
    ]
    caption = desk.say("captions.paired_errors", on=desk.say(f"on.{desk.at.split}")), rest
    return desk.table("paired_errors", lines, *caption, stub=len(desk.experiment.keys) + 1)


def estimators(desk: Desk) -> list[Block]:
    """Bias and RMSE, for the first class and feature."""
    if not desk.replicated:
        return []
    points, rest = _some(desk, desk.experiment.points, MOST_ROWS // MOST_VALUES, "estimates.csv")
    distinct: dict[tuple[Any, ...], At] = {}  # a swept k, say, changes no estimate
    for at in points:
        figures = tuple(
            (f"{quantity}_{column}", number(row[column], spec))
            for quantity in ("mean", "cov", "cov_unbiased")
            for row in at.rows("estimates", quantity=quantity, label=at.classes[0])[:1]
            for column, spec in (("bias", "+.3g"), ("rmse", ".3g"))
        )
        distinct.setdefault(figures, at)
    places = [desk.settings(at) for at in distinct.values()]
    varied = [name for name in places[0] if any(p[name] != places[0][name] for p in places)]
    lines = [{n: p[n] for n in varied} | dict(f) for p, f in zip(places, distinct, strict=True)]
    caption = desk.say("captions.estimators", name=desk.at.classes[0]), rest
    return desk.table("estimators", lines, *caption, stub=len(varied))


def failures(desk: Desk) -> list[Block]:
    failed: Counter[tuple[str, str]] = Counter()
    for row in desk.experiment.stream("failures"):
        failed[row["classifier"], row["cause"]] += int(row["failed"])
    if not failed:
        return []
    lines: list[Line] = [
        {"classifier": name, "failed": number(count), "cause": cause(message, desk.language)}
        for (name, message), count in failed.most_common(MOST_CAUSES)
    ]
    warning = desk.say(
        "failed" if desk.replicated else "failed_once",
        count=failed.total(),
        file=desk.file("failures.csv"),
    )
    causes = desk.table("failures", lines, desk.say("captions.failures"))
    return [Note(warning, warning=True), *causes]
