"""Further measures: metrics, refusals, times, distances, and how good each error estimate is."""

from itertools import groupby
from operator import itemgetter
from statistics import fmean

from prlab.options import class_number
from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import WHOLE, with_error
from prlab.report.content.performance import shortened_sample
from prlab.results.tables import TABLES
from prlab.text.document import Block
from prlab.text.phrases import MISSING, number

DISTANCES = {
    **dict.fromkeys(("euclidean", "mahalanobis", "bhattacharyya_distance", "divergence"), ".4g"),
    **dict.fromkeys(("bhattacharyya", "chernoff"), ".2%"),
}


def metrics(context: ChapterContext) -> list[Block]:
    """Of the positive class, of each of a few classes, or as means over many."""
    point, say, names = context.base, context.say, TABLES["metrics"].values
    rows, classes = point.rows("metrics", split=point.split), point.classes
    labels = point.about["classes"]
    positive = classes[class_number("positive", point.settings.positive or labels[-1], labels)]
    kind = "positive" if len(classes) == 2 else "each" if len(classes) <= WHOLE else "mean"
    lines: list[Line] = []
    for name, group in groupby(rows, itemgetter("classifier")):
        own = [row for row in group if kind != "positive" or row["class"] == positive]
        for some in [own] if kind == "mean" else [[row] for row in own]:
            known = {n: [row[n] for row in some if row.has(n)] for n in names}
            lines.append(
                {"classifier": name, "class": some[0]["class"] if kind == "each" else MISSING}
                | {n: number(fmean(v) if v else None, context.percent) for n, v in known.items()}
            )
    caption = say(f"captions.metrics.{kind}", on=say(f"on.{point.split}"), name=positive)
    averaged = say("averaged") if context.replicated else ()
    return context.table("metrics", lines, caption, averaged, context.here(), stub=2)


def refusals(context: ChapterContext) -> list[Block]:
    spec, split = context.percent, context.base.split
    lines: list[Line] = [
        context.place(point)
        | {
            "classifier": row["classifier"],
            "least_posterior": number(point.settings.classifiers[row["classifier"]].reject),
            "rejected": number(row["rejected"], spec),
            "decided_error": number(row["decided_error"], spec),
            "forced_error": number(row["error"], spec),
        }
        for point in context.experiment.points
        for row in point.rows("errors", split=split, label="")
        if row.has("rejected")
    ]
    caption = context.say("captions.refusals", on=context.say(f"on.{split}"))
    return context.long_table("refusals", lines, "errors.csv", caption)


def times(context: ChapterContext) -> list[Block]:
    lines: list[Line] = [
        context.place(point)
        | {
            "classifier": row["classifier"],
            "train_time": number(1000 * row["train_seconds"], ".3g"),
            "classify_time": number(1000 * row["classify_seconds"], ".3g"),
            "count": number(row["count"]),
        }
        for point in context.experiment.points
        for row in point.rows("times")
    ]
    return context.long_table("times", lines, "times.csv", context.say("captions.times"))


def estimators(context: ChapterContext) -> list[Block]:
    """In a study, each way to estimate the error against the true error of each trained rule."""
    lines: list[Line] = [
        context.place(point)
        | {
            "classifier": row["classifier"],
            "estimator": context.split_name(row["split"]),
            "mean_estimate": number(row["error"], context.percent),
            "true_error": number(row["error"] - row["bias"], context.percent),
            "bias": with_error(row["bias"], row["bias_se"], context.percent),
            "sd": number(row["sd"], context.percent),
            "rmse": number(row["rmse"], context.percent),
        }
        for point in (context.experiment.points if context.replicated else [])
        for row in point.rows("errors", label="")
        if row.has("bias")
    ]
    caption = context.say("captions.error_estimators")
    return context.long_table("error_estimators", lines, "errors.csv", caption, stub=2)


def density_errors(context: ChapterContext) -> list[Block]:
    lines: list[Line] = [
        context.place(point)
        | {
            (context.names.classifier(row["classifier"]),): with_error(
                row["value"], row["se"], ".4g"
            )
            for row in rows
        }
        for point in context.experiment.points
        if len(context.base.classes) == 1 and (rows := point.rows("rules", quantity="density_rmse"))
    ]
    caption = context.say("captions.density_errors")
    return context.long_table("density_errors", lines, "rules.csv", caption, stub=0)


def class_distances(context: ChapterContext) -> list[Block]:
    lines: list[Line] = []
    for (first, second), own in groupby(
        context.base.rows("distances"), itemgetter("first", "second")
    ):
        found = {row["quantity"]: row["value"] for row in own}
        values: Line = {name: number(found.get(name), spec) for name, spec in DISTANCES.items()}
        lines.append({"classes": (first, " – ", second), **values})
    rest = context.say("legend.first_rows", file=context.file("distances.csv"))
    caption = (
        context.say("captions.distances"),
        rest if lines[MAX_ROWS:] else (),
        context.here(of_samples=True),
    )
    return context.table("distances", lines[:MAX_ROWS], *caption)


def point_distances(context: ChapterContext) -> list[Block]:
    point = context.base
    rows = point.rows("predictions") if len(point.classes) <= WHOLE else []
    lines: list[Line] = [
        {"classifier": name, "sample": shortened_sample(sample)}
        | {(row["class"],): number(row["distance"], ".4g") for row in own}
        for (name, sample), own in groupby(
            (row for row in rows if row.has("distance")), itemgetter("classifier", "sample")
        )
    ]
    caption = context.say("captions.point_distances"), context.here()
    return context.table("point_distances", lines[:MAX_ROWS], *caption, stub=2)
