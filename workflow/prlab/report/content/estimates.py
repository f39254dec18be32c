"""The statistics of each class's samples."""

import math
from itertools import groupby

import numpy as np

from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import LEADING, leading, with_error
from prlab.report.content.setting import MAX_MATRICES, first_classes
from prlab.results.features import categories
from prlab.results.reader import MAX_COLUMNS, PointResults
from prlab.sources.pulses import Pulses
from prlab.text.document import Block, Formula, Math, Paragraph
from prlab.text.phrases import MISSING, number


def estimates(context: ChapterContext) -> list[Block]:
    point = context.base
    if isinstance(point.source, Pulses):
        return signal(context)
    if categories(point):
        return _moments(context) + _frequencies(context)
    return _moments(context) + _misses(context) + (_scatters(context) if point.classes[1:] else [])


def _moments(context: ChapterContext) -> list[Block]:
    """The covariances are those of maximum likelihood where a classifier uses these."""
    point, say = context.base, context.say
    counts = {row["class"]: row["value"] for row in point.rows("estimates", quantity="count")}
    numbers = [j for j in range(len(point.features)) if j not in categories(point)]
    shown = [j for j in numbers[:LEADING] if j < MAX_COLUMNS]
    is_biased = any(
        own.options.get("unbiased") is False for own in point.settings.classifiers.values()
    )
    cov = "cov" if is_biased else "cov_unbiased"
    small = len(point.features) <= LEADING and len(counts) <= MAX_MATRICES and not categories(point)
    lines: list[Line] = [
        {"class": name, "count": number(counts[name])}
        | (_matrices(point, name, cov) if small else _spreads(point, name, cov, shown))
        for name in list(counts)[:MAX_ROWS]
    ]
    caption = [
        say(
            f"captions.{'estimates' if small else 'spreads'}.{cov}" if shown else "captions.counts"
        ),
        say("first_features", count=len(shown)) if 0 < len(shown) < len(numbers) else (),
        first_classes(context, MAX_ROWS),
        say("averaged") if point.settings.replicates > 1 else (),
        context.here(),
    ]
    return context.table("estimates", lines, *caption)


def _matrices(point: PointResults, name: str, cov: str) -> Line:
    return {"mean": leading(point.estimate("mean", name)), cov: leading(point.estimate(cov, name))}


def _spreads(point: PointResults, name: str, cov: str, features: list[int]) -> Line:
    means, covs = point.estimate("mean", name), point.estimate(cov, name)
    sds = {j: number(math.sqrt(covs[j][j]), ".3g") for j in features}
    return {(point.features[j],): (number(means[j], ".3g"), " (", sd, ")") for j, sd in sds.items()}


def _misses(context: ChapterContext) -> list[Block]:
    """How far one draw's estimates lie from the true parameters. A study gives their RMSE."""
    lines: list[Line] = []
    seen: set[str] = set()
    for point in [] if context.replicated else context.experiment.points:
        key = point.settings.draw.key
        if key in seen or not point.source.gaussians() or len(point.features) > MAX_COLUMNS:
            continue
        seen.add(key)
        for name in point.classes[:MAX_MATRICES]:
            line: Line = {"class": name, "count": number(point.estimate("count", name))}
            for quantity in ("mean", "cov", "cov_unbiased"):
                value, true = (point.estimate(quantity, name, c) for c in ("value", "exact"))
                miss = float(np.linalg.norm(np.subtract(value, true)))
                line[f"{quantity}_miss"] = number(miss, ".3g")
            lines.append(context.place(point) | line)
    return context.long_table("misses", lines, "estimates.csv", context.say("captions.misses"))


def _scatters(context: ChapterContext) -> list[Block]:
    point = context.base
    if not point.rows("estimates", quantity="sw"):
        return []
    opening = Paragraph(context.say("scatter", file=context.file("estimates.csv")))
    sw, sb = (leading(point.estimate(quantity)) for quantity in ("sw", "sb"))
    if len(point.features) < LEADING:
        return [opening, Formula(Math(("S_w = ", sw, " wide S_b = ", sb)))]
    return [opening, Formula(Math(("S_w = ", sw))), Formula(Math(("S_b = ", sb)))]


def _frequencies(context: ChapterContext) -> list[Block]:
    point, lines = context.base, []
    for j, values in categories(point).items():
        counts = {c: point.estimate(f"frequency_{j + 1}", c) for c in point.classes[:MAX_MATRICES]}
        for v, value in enumerate(values):
            line: Line = {"feature": point.features[j], "value": value}
            lines.append(line | {(label,): number(own[v]) for label, own in counts.items()})
    caption = [
        context.say("captions.frequencies"),
        first_classes(context, MAX_MATRICES),
        context.say("averaged") if point.settings.replicates > 1 else (),
        context.say("legend.first_rows", file=context.file("estimates.csv"))
        if lines[MAX_ROWS:]
        else (),
    ]
    return context.table("frequencies", lines[:MAX_ROWS], *caption, stub=2)


def signal(context: ChapterContext) -> list[Block]:
    """The mean and variance of the noise, the pulses and their sum."""
    rows = [row for row in context.base.rows("estimates", label="") if "_" in row["quantity"]]
    lines = []
    for series, both in groupby(rows, lambda row: row["quantity"].partition("_")[0]):
        line: Line = {"series": context.say(f"series.{series}")}
        for row in both:
            name = "signal_" + row["quantity"].partition("_")[2]
            line[name] = with_error(row["value"], row["se"], ".5f") if row.has("value") else MISSING
            line[f"{name}_exact"] = number(row["exact"])
        lines.append(line)
    return context.table("signal", lines, context.say("captions.signal"), context.here())
