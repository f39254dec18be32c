"""How well the classifiers do at one point: errors, risks, confusions, ROC and predictions."""

import json
from itertools import groupby
from operator import itemgetter

from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import WHOLE, chance, interval, setting, with_error
from prlab.results.rows import ResultRow, is_weighted
from prlab.text.document import Block, Content
from prlab.text.phrases import MISSING, number

MAX_CONFUSIONS = 4  # for each classifier, where the classes are too many for a matrix
MAX_ENTRIES = 8  # of a given point
LEVEL = 0.05
HELD_OUT = ("cv", "loo")


def true_errors(row: ResultRow, spec: str) -> Line:
    """The columns that stand beside a measured error."""
    return {
        "exact": number(row["exact"], spec),
        "simulated": with_error(row["simulated"], row["simulated_se"], spec),
        "bayes": number(row["bayes"], spec),
        "bayes_simulated": with_error(row["bayes_simulated"], row["bayes_simulated_se"], spec),
    }


def risk_columns(row: ResultRow) -> Line:
    true: Line = {name: number(row[name], ".4g") for name in ("exact_risk", "bayes_risk")}
    simulated = with_error(row["bayes_simulated_risk"], row["bayes_simulated_risk_se"])
    true |= {"bayes_simulated_risk": simulated}
    limits = interval(row["risk_low"], row["risk_high"], ".3g")
    return {"risk": number(row["risk"], ".4g"), "interval": limits} | true


def legend(context: ChapterContext, rows: list[ResultRow]) -> list[Content]:
    """A sentence on each kind of true error that some row has."""
    kinds = ("exact", "simulated", "bayes", "bayes_simulated")
    found = [kind for kind in kinds if any(row.has(kind) for row in rows)]
    if context.replicated:
        found = ["exact_mean" if kind == "exact" else kind for kind in found]
    return [context.say(f"legend.{kind}") for kind in found]


def errors(context: ChapterContext) -> list[Block]:
    rows, spec, say = context.base.rows("errors", label=""), context.percent, context.say
    lines, weighted = [], is_weighted(rows)
    for _, own in groupby(rows, itemgetter("classifier")):
        for i, row in enumerate(own):
            line: Line = {
                "classifier": row["classifier"],
                "split": context.split_name(row["split"]),
            }
            if context.is_of_file:
                line["accuracy"] = number(row["accuracy"], spec)
            line |= {
                "weighted_error" if weighted else "error": number(row["error"], spec),
                "interval": interval(row["low"], row["high"], spec),
                "sd": number(row["sd"], spec),
                "grouped_error": number(row["grouped_error"], spec),
            }
            # The true errors belong to the rule, whatever the split.
            known = true_errors(row, spec)
            lines.append(line | (dict.fromkeys(known, "") if i else known))
    spread = "replicates" if context.base.settings.replicates > 1 else "repeats"
    caption = [
        say("captions.errors"),
        say("legend.weighted") if weighted and context.is_of_file else (),
        say(f"legend.sd_{spread}") if any(row.has("sd") for row in rows) else (),
        say("legend.dependent") if _has_cv(context, rows) else (),
        say("legend.repeated_splits") if context.replicated and context.is_of_file else (),
        say("legend.bootstrap") if "bootstrap" in context.base.settings.validations else (),
        say("legend.grouped") if any(row.has("grouped_error") for row in rows) else (),
        *legend(context, rows),
        context.here(),
    ]
    return context.table("errors", lines, *caption, stub=2)


def _has_cv(context: ChapterContext, rows: list[ResultRow]) -> bool:
    return not context.replicated and any(
        row["split"] in HELD_OUT and row.has("low") for row in rows
    )


def bounds(context: ChapterContext) -> list[Block]:
    theory = {row["quantity"]: row["value"] for row in context.base.rows("theory", label="")}
    rates = {name: number(value, context.percent) for name, value in theory.items()}
    return (
        context.paragraph(context.say("bounds", s=theory["chernoff_s"], **rates)) if theory else []
    )


def risks(context: ChapterContext) -> list[Block]:
    point = context.base
    lines: list[Line] = [
        {"classifier": row["classifier"]} | risk_columns(row)
        for row in point.rows("errors", split=point.split, label="")
    ]
    caption = context.say("captions.risk", on=context.say(f"on.{point.split}"))
    return context.table("risk", lines, caption, context.here())


def confusion(context: ChapterContext) -> list[Block]:
    point, say = context.base, context.say
    rows = point.rows("confusion", split=point.split)
    on = say(f"on.{point.split}")
    spec = "d" if all(row["count"] % 1 == 0 for row in rows) else ".1f"
    averaged = (
        () if spec == "d" else say("averaged" if context.replicated else "legend.mean_counts")
    )
    lines: list[Line] = []
    if len(point.classes) > WHOLE:
        for name, own in groupby(rows, itemgetter("classifier")):
            wrong = [row for row in own if row["class"] != row["decision"] and row["count"] > 0]
            lines += [
                {"classifier": name, "true_class": row["class"], "decision": row["decision"]}
                | {"count": number(row["count"], spec)}
                for row in sorted(wrong, key=lambda row: -row["count"])[:MAX_CONFUSIONS]
            ]
        caption = say("captions.confusions", on=on, file=context.file("confusion.csv"))
        return context.table("confusion", lines, caption, averaged, context.here(), stub=2)
    for (name, label), own in groupby(rows, itemgetter("classifier", "class")):
        error = point.error(name, point.split, label)
        lines.append(
            {"classifier": name, "true_class": label}
            | {
                say("columns.decided", name=row["decision"]): number(row["count"], spec)
                for row in own
            }
            | {
                column: number(error[column], context.percent)
                for column in ("error", "exact", "bayes")
            }
        )
    caption = say("captions.confusion", on=on)
    return context.table("confusion", lines, caption, averaged, context.here(), stub=2)


def _area_format(rows: list[ResultRow]) -> str:
    return ".6f" if any(0.999 < row["auc"] < 1 for row in rows) else ".4f"


def areas(context: ChapterContext) -> list[Block]:
    point, say = context.base, context.say
    rows, on = point.rows("auc", split=point.split), say(f"on.{point.split}")
    spec, two = _area_format(rows), len(point.classes) == 2
    lines: list[Line] = []
    if len(point.classes) > WHOLE:
        for name, own in groupby((r for r in rows if r.has("auc")), itemgetter("classifier")):
            ranked = sorted(own, key=itemgetter("auc"))
            mean = sum(row["auc"] for row in ranked) / len(ranked)
            ends = {"lowest": ranked[0], "highest": ranked[-1]}
            lines.append(
                {"classifier": name, "mean_auc": number(mean, spec)}
                | {k: (number(r["auc"], spec), " (", r["class"], ")") for k, r in ends.items()}
            )
        caption = say("captions.many_areas", on=on, file=context.file("auc.csv"))
        return context.table("auc", lines, caption, context.here())
    lines = [
        {
            "classifier": row["classifier"],
            "class": MISSING if two else row["class"],
            "auc": number(row["auc"], spec),
            "se": number(row["se"], spec),
            "interval": interval(row["low"], row["high"], spec),
            "exact": number(row["exact"], spec),
        }
        for row in rows
    ]
    parts = [
        say("captions.areas", on=on),
        say("legend.positive", name=rows[0]["class"]) if two and rows else say("legend.rest"),
        say("legend.within_folds") if point.split in HELD_OUT else (),
        say("legend.own_folds") if point.settings.validations.get(point.split) == "loo" else (),
        say(f"legend.{_source_of_spread(context)}"),
    ]
    return context.table("auc", lines, *parts, context.here(), stub=2)


def _source_of_spread(context: ChapterContext) -> str:
    if context.base.settings.replicates > 1:
        return "monte_carlo"
    return "dependent" if context.base.split in HELD_OUT else "delong"


def paired_losses(context: ChapterContext) -> list[Block]:
    """Paired tests for a single run. A study's are in `sweeps.paired_errors`, and training errors
    get none, since they say nothing about new samples."""
    if context.replicated or context.base.split == "train":
        return []
    on = context.say(f"on.{context.base.split}")
    dependent = context.say("legend.dependent_test") if context.base.split in HELD_OUT else ()
    return [
        *_paired(
            context, "error", context.percent, context.say("captions.mcnemar", on=on), dependent
        ),
        *_paired(context, "risk", "", context.say("captions.paired_risks", on=on), dependent),
    ]


def pair(context: ChapterContext, row: ResultRow) -> Content:
    return context.names.classifier(row["first"]), " − ", context.names.classifier(row["second"])


def paired_areas(context: ChapterContext) -> list[Block]:
    return _paired(
        context, "auc", "", context.say(f"captions.paired_areas.{_source_of_spread(context)}")
    )


def _paired(context: ChapterContext, quantity: str, spec: str, *opening: Content) -> list[Block]:
    point, say = context.base, context.say
    rows = [
        r for r in point.rows("differences", quantity=quantity, split=point.split) if r.has("p")
    ]
    if not rows:
        return []
    clear = sum(row["p"] < LEVEL for row in rows)
    shown = sorted(rows, key=itemgetter("p"))[: MAX_ROWS // 3]
    lines: list[Line] = [
        {
            "pair": pair(context, row),
            "class": MISSING if len(point.classes) == 2 else row["class"],
            "difference": with_error(round(row["difference"], 14), row["se"], spec),
            "z": number(row["z"], ".2f"),
            "p": chance(row["p"]),
        }
        for row in shown
    ]
    caption = [
        *opening,
        say("legend.clear", clear=clear, count=len(rows), level=LEVEL) if len(rows) > 1 else (),
        say("legend.clearest", file=context.file("differences.csv")) if rows[len(shown) :] else (),
    ]
    return context.table(f"paired_{quantity}", lines, *caption, context.here())


def operating_points(context: ChapterContext) -> list[Block]:
    point, say = context.base, context.say
    curves = point.rows("roc", split=point.split) if len(point.classes) <= WHOLE else []
    rows = [row for row in curves if row["kind"] in ("least_risk", "neyman_pearson")]
    lines: list[Line] = []
    for (name, label), own in groupby(rows, itemgetter("classifier", "class")):
        line: Line = {"classifier": name, "class": MISSING if len(point.classes) == 2 else label}
        for row in own:
            line[f"{row['kind']}_fpr"] = number(row["fpr"], context.percent)
            line[f"{row['kind']}_tpr"] = number(row["tpr"], context.percent)
            line[f"{row['kind']}_cut"] = number(row["threshold"], ".3g")
        lines.append(line)
    caption = say("captions.points", on=say(f"on.{point.split}"), rate=point.settings.false_alarm)
    pooled = say("legend.all_folds") if point.split in HELD_OUT else ()
    cut = say("captions.cut") if any(row.has("threshold") for row in rows) else ()
    return context.table("points", lines, caption, cut, pooled, context.here(), stub=2)


def predictions(context: ChapterContext) -> list[Block]:
    point, say = context.base, context.say
    order = {
        s: i for i, s in enumerate(dict.fromkeys(r["sample"] for r in point.rows("predictions")))
    }
    rows = sorted(point.rows("predictions"), key=lambda row: order[row["sample"]])
    lines: list[Line] = []
    for (sample, name), group in groupby(rows, itemgetter("sample", "classifier")):
        own = list(group)
        best = max(own, key=itemgetter("decided"))
        refused = 1 - sum(row["decided"] for row in own)
        decision = best["class"] if best["decided"] >= refused else say("refused")
        line: Line = {"sample": shortened_sample(sample), "classifier": name, "decision": decision}
        if point.settings.replicates > 1:
            line["share"] = number(max(best["decided"], refused), ".1%")
        if len(own) > WHOLE:
            line["posterior"] = number(best["posterior"], ".4f")
        else:
            line |= {("P(", row["class"], ")"): number(row["posterior"], ".4f") for row in own}
        lines.append(line)
    rest = (
        say("legend.first_rows", file=context.file("predictions.csv")) if lines[MAX_ROWS:] else ()
    )
    caption = say("captions.predictions"), rest, context.here()
    return context.table("predictions", lines[:MAX_ROWS], *caption, stub=2)


def shortened_sample(sample: str) -> str:
    entries = [each if isinstance(each, str) else str(setting(each)) for each in json.loads(sample)]
    return "(" + ", ".join(entries[:MAX_ENTRIES] + ["…"] * (len(entries) > MAX_ENTRIES)) + ")"
