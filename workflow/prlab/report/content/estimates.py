"""The statistics of each class's samples."""

import math
from itertools import groupby
from typing import Any

import numpy as np

from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import LEADING, WHOLE, leading, with_error
from prlab.report.content.setting import MAX_MATRICES, first_classes
from prlab.results.features import categories
from prlab.results.reader import MAX_COLUMNS, PointResults
from prlab.settings.experiment import changes_samples
from prlab.sources.pulses import Pulses
from prlab.text.document import Block, Content, Formula, Math, Paragraph
from prlab.text.phrases import MISSING, number

ON_MOMENTS = ("bayes", "fisher", "mahalanobis", "nearest_mean")


def estimates(context: ChapterContext) -> list[Block]:
    point = context.base
    if isinstance(point.source, Pulses):
        return signal(context)
    moments = context.at_each_point(_moments)
    if categories(point):
        return moments + ([] if point.settings.classifiers else frequencies(context))
    uses_scatter = "fisher" in map(point.method, users(context)) or not point.settings.classifiers
    has_scatter = uses_scatter and point.classes[1:] and len(point.features) <= WHOLE
    return moments + _misses(context) + (_scatters(context) if has_scatter else [])


def users(context: ChapterContext) -> list[str]:
    """The classifiers whose rules are made of the means and covariances of the features."""
    settings = context.base.settings
    return [
        name
        for name, own in settings.classifiers.items()
        if own.method in ON_MOMENTS
        and all(step.method == "standardize" for step in settings.steps_before(name).values())
        and len(context.base.features) <= MAX_COLUMNS
    ]


def _covariances(context: ChapterContext) -> dict[str, list[Any]]:
    """Each class's covariance matrix as a classifier uses it, by the classifier's name. Of those
    that use the same ones, the first stands for all."""
    point = context.base
    found: dict[str, list[Any]] = {}
    for name in [] if categories(point) else users(context):  # those are of encoded features
        quantities = {row["quantity"] for row in point.rows("rules", classifier=name)}
        if "covariance_1" in quantities and "standardized" not in quantities:
            own = [point.rule(name, f"covariance_{c + 1}") for c in range(len(point.classes))]
            if own not in found.values():
                found[name] = own
    return found


def _moments(context: ChapterContext) -> list[Block]:
    """With the covariances that the classifiers use, or else with the samples' own."""
    point, say = context.base, context.say
    numbers = [j for j in range(len(point.features))[:MAX_COLUMNS] if j not in categories(point)]
    classes, used = point.classes[:MAX_ROWS], _covariances(context)
    options = (own.options for own in point.settings.classifiers.values())
    kind = "cov" if any(each.get("unbiased") is False for each in options) else "cov_unbiased"
    plain = [point.estimate(kind, name) for name in classes] if numbers else []
    is_plain = all(np.allclose(own[:MAX_ROWS], plain, rtol=1e-9, atol=0) for own in used.values())
    is_small = len(point.features) <= LEADING and len(classes) <= MAX_MATRICES
    if is_small and not categories(point):
        form, lines = "estimates", _matrices(context, {kind: plain} if is_plain else used, is_plain)
    else:
        is_plain = is_plain or len(used) > 1
        covs = plain if is_plain else next(iter(used.values()))
        form, lines = "spreads", _spreads(point, classes, covs, numbers)
    shown = len(numbers) if len(classes) <= WHOLE else min(len(numbers), LEADING)
    is_cut = shown < len(point.features) - len(categories(point))
    caption = [
        say(f"captions.{form}.{kind if is_plain else 'used'}"),
        say("first_features", count=shown) if is_cut else (),
        first_classes(context, MAX_ROWS),
        say("averaged") if point.settings.replicates > 1 else (),
        context.here(of_samples=is_plain),
    ]
    return context.table("estimates", lines, *caption) if numbers else []


def _matrices(context: ChapterContext, covs: dict[str, list[Any]], is_plain: bool) -> list[Line]:
    point, say = context.base, context.say
    what = "variance" if context.has_one_feature else "covariance"
    lines: list[Line] = []
    for c, name in enumerate(point.classes):
        line: Line = {"class": name, "count": number(point.estimate("count", name))}
        line["mean"] = leading(point.estimate("mean", name))
        for key, each in covs.items():
            rule = context.names.classifier(key)
            title = say(
                f"columns.{what}.{'plain' if is_plain or len(covs) == 1 else 'of'}", name=rule
            )
            line[title] = leading(each[c])
        lines.append(line)
    return lines


def _spreads(
    point: PointResults, classes: list[str], covs: list[Any], features: list[int]
) -> list[Line]:
    """Means with standard deviations. A few classes are the columns, and many are the rows."""

    def cell(c: int, j: int) -> Content:
        mean, sd = point.estimate("mean", classes[c])[j], math.sqrt(covs[c][j][j])
        return number(mean, ".4g"), " (", number(sd, ".3g"), ")"

    if len(classes) <= WHOLE:
        return [
            {"feature": point.features[j]} | {(name,): cell(c, j) for c, name in enumerate(classes)}
            for j in features
        ]
    return [
        {"class": name} | {(point.features[j],): cell(c, j) for j in features[:LEADING]}
        for c, name in enumerate(classes)
    ]


def _misses(context: ChapterContext) -> list[Block]:
    """How far one draw's estimates lie from the true parameters. A study gives their RMSE."""
    lines: list[Line] = []
    seen: set[str] = set()
    for point in (
        [] if context.replicated or context.is_swept("seed") else context.experiment.points
    ):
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
    where = context.where(point, list(filter(changes_samples, point.swept)))
    opening = Paragraph(context.say("scatter_at" if where else "scatter", place=where))
    sw, sb = (leading(point.estimate(quantity)) for quantity in ("sw", "sb"))
    if len(point.features) < LEADING:
        return [opening, Formula(Math(("S_w = ", sw, " wide S_b = ", sb)))]
    return [opening, Formula(Math(("S_w = ", sw))), Formula(Math(("S_b = ", sb)))]


def frequencies(context: ChapterContext) -> list[Block]:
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
