"""How well the classifiers do at one point: errors, risks, confusions, ROC and predictions."""

from itertools import groupby
from operator import itemgetter

from prlab.report.content.context import MOST_ROWS, Desk, Line
from prlab.report.content.inline import WHOLE, chance, interval, with_error
from prlab.results.reader import Cells
from prlab.results.tables import is_weighted
from prlab.text.document import Block, Content
from prlab.text.phrases import MISSING, number

MOST_CONFUSIONS = 4  # for each classifier, where the classes are too many for a matrix
LEVEL = 0.05


def true_errors(row: Cells, spec: str) -> Line:
    """The columns that stand beside a measured error."""
    return {
        "exact": number(row["exact"], spec),
        "simulated": with_error(row["simulated"], row["simulated_se"], spec),
        "bayes": number(row["bayes"], spec),
        "bayes_simulated": with_error(row["bayes_simulated"], row["bayes_simulated_se"], spec),
    }


def risk_columns(row: Cells) -> Line:
    true = {name: number(row[name], ".4g") for name in ("exact_risk", "bayes_risk")}
    limits = interval(row["risk_low"], row["risk_high"], ".3g")
    return {"risk": number(row["risk"], ".4g"), "interval": limits} | true


def legend(desk: Desk, rows: list[Cells]) -> list[Content]:
    """A sentence on each kind of true error that some row has."""
    kinds = ("exact", "simulated", "bayes", "bayes_simulated")
    found = [kind for kind in kinds if any(row.has(kind) for row in rows)]
    if desk.replicated:
        found = ["exact_mean" if kind == "exact" else kind for kind in found]
    return [desk.say(f"legend.{kind}") for kind in found]


def errors(desk: Desk) -> list[Block]:
    rows, spec, say = desk.at.rows("errors", label=""), desk.percent, desk.say
    lines, weighted = [], is_weighted(rows)
    for _, own in groupby(rows, itemgetter("classifier")):
        for i, row in enumerate(own):
            line: Line = {
                "classifier": row["classifier"],
                "split": desk.split_name(row["split"]),
            }
            if desk.is_of_file:
                line["share_wrong"] = number(1 - row["accuracy"], spec) if weighted else MISSING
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
    spread = "replicates" if desk.at.point["replicates"] > 1 else "repeats"
    caption = [
        say("captions.errors"),
        say(f"legend.sd_{spread}") if any(row.has("sd") for row in rows) else (),
        say("legend.dependent") if _has_cv(desk, rows) else (),
        say("legend.grouped") if any(row.has("grouped_error") for row in rows) else (),
        *legend(desk, rows),
        desk.here(),
    ]
    return desk.table("errors", lines, *caption, stub=2)


def _has_cv(desk: Desk, rows: list[Cells]) -> bool:
    return not desk.replicated and any(row["split"] == "cv" and row.has("low") for row in rows)


def bounds(desk: Desk) -> list[Block]:
    theory = {row["quantity"]: row["value"] for row in desk.at.rows("theory", label="")}
    rates = {name: number(value, desk.percent) for name, value in theory.items()}
    return desk.paragraph(desk.say("bounds", s=theory["chernoff_s"], **rates)) if theory else []


def risks(desk: Desk) -> list[Block]:
    at = desk.at
    lines: list[Line] = [
        {"classifier": row["classifier"]} | risk_columns(row)
        for row in at.rows("errors", split=at.split, label="")
    ]
    caption = desk.say("captions.risk", on=desk.say(f"on.{at.split}"))
    return desk.table("risk", lines, caption, desk.here())


def confusion(desk: Desk) -> list[Block]:
    at, say = desk.at, desk.say
    rows = at.rows("confusion", split=at.split)
    on = say(f"on.{at.split}")
    spec = "d" if all(row["count"] % 1 == 0 for row in rows) else ".1f"
    averaged = () if spec == "d" else say("averaged" if desk.replicated else "legend.mean_counts")
    lines: list[Line] = []
    if len(at.classes) > WHOLE:
        for name, own in groupby(rows, itemgetter("classifier")):
            wrong = [row for row in own if row["class"] != row["decision"] and row["count"] > 0]
            lines += [
                {"classifier": name, "true_class": row["class"], "decision": row["decision"]}
                | {"count": number(row["count"], spec)}
                for row in sorted(wrong, key=lambda row: -row["count"])[:MOST_CONFUSIONS]
            ]
        caption = say("captions.confusions", on=on, file=desk.file("confusion.csv"))
        return desk.table("confusion", lines, caption, averaged, desk.here(), stub=2)
    for (name, label), own in groupby(rows, itemgetter("classifier", "class")):
        error = at.error(name, at.split, label)
        lines.append(
            {"classifier": name, "true_class": label}
            | {("→ ", row["decision"]): number(row["count"], spec) for row in own}
            | {
                column: number(error[column], desk.percent)
                for column in ("error", "exact", "bayes")
            }
        )
    caption = say("captions.confusion", on=on)
    return desk.table("confusion", lines, caption, averaged, desk.here(), stub=2)


def _area_format(rows: list[Cells]) -> str:
    return ".6f" if any(0.999 < row["auc"] < 1 for row in rows) else ".4f"


def areas(desk: Desk) -> list[Block]:
    at, say = desk.at, desk.say
    rows, on = at.rows("auc", split=at.split), say(f"on.{at.split}")
    spec, two = _area_format(rows), len(at.classes) == 2
    lines: list[Line] = []
    if len(at.classes) > WHOLE:
        for name, own in groupby((r for r in rows if r.has("auc")), itemgetter("classifier")):
            ranked = sorted(own, key=itemgetter("auc"))
            mean = sum(row["auc"] for row in ranked) / len(ranked)
            ends = {"lowest": ranked[0], "highest": ranked[-1]}
            lines.append(
                {"classifier": name, "mean_auc": number(mean, spec)}
                | {k: (number(r["auc"], spec), " (", r["class"], ")") for k, r in ends.items()}
            )
        caption = say("captions.many_areas", on=on, file=desk.file("auc.csv"))
        return desk.table("auc", lines, caption, desk.here())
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
        say("legend.within_folds") if at.split == "cv" else (),
        say("legend.own_folds") if at.split == "cv" and at.point["validation"] == "loo" else (),
        say(f"legend.{_source_of_spread(desk)}"),
    ]
    return desk.table("auc", lines, *parts, desk.here(), stub=2)


def _source_of_spread(desk: Desk) -> str:
    if desk.at.point["replicates"] > 1:
        return "monte_carlo"
    return "dependent" if desk.at.split == "cv" else "delong"


def paired_losses(desk: Desk) -> list[Block]:
    """A study's are compared point by point, with its sweep. Training errors prove nothing."""
    if desk.replicated or desk.at.split == "train":
        return []
    on = desk.say(f"on.{desk.at.split}")
    dependent = desk.say("legend.dependent_test") if desk.at.split == "cv" else ()
    return [
        *_paired(desk, "error", desk.percent, desk.say("captions.mcnemar", on=on), dependent),
        *_paired(desk, "risk", "", desk.say("captions.paired_risks", on=on), dependent),
    ]


def paired_areas(desk: Desk) -> list[Block]:
    return _paired(desk, "auc", "", desk.say(f"captions.paired_areas.{_source_of_spread(desk)}"))


def _paired(desk: Desk, quantity: str, spec: str, *opening: Content) -> list[Block]:
    at, say = desk.at, desk.say
    rows = [r for r in at.rows("differences", quantity=quantity, split=at.split) if r.has("p")]
    if not rows:
        return []
    clear = sum(row["p"] < LEVEL for row in rows)
    shown = sorted(rows, key=itemgetter("p"))[: MOST_ROWS // 3]
    lines: list[Line] = [
        {
            "pair": (row["first"], " − ", row["second"]),
            "class": MISSING if len(at.classes) == 2 else row["class"],
            "difference": with_error(row["difference"], row["se"], spec),
            "z": number(row["z"], ".2f"),
            "p": chance(row["p"]),
        }
        for row in shown
    ]
    caption = [
        *opening,
        say("legend.clear", clear=clear, count=len(rows), level=LEVEL) if len(rows) > 1 else (),
        say("legend.clearest", file=desk.file("differences.csv")) if rows[len(shown) :] else (),
    ]
    return desk.table(f"paired_{quantity}", lines, *caption, desk.here())


def operating_points(desk: Desk) -> list[Block]:
    at, say = desk.at, desk.say
    rows = at.rows("roc", split=at.split) if len(at.classes) <= WHOLE else []
    lines: list[Line] = []
    for (name, label), own in groupby(rows, itemgetter("classifier", "class")):
        line: Line = {"classifier": name, "class": MISSING if len(at.classes) == 2 else label}
        for row in own:
            line[f"{row['kind']}_fpr"] = number(row["fpr"], desk.percent)
            line[f"{row['kind']}_tpr"] = number(row["tpr"], desk.percent)
            line[f"{row['kind']}_cut"] = number(row["threshold"], ".3g")
        lines.append(line)
    caption = say("captions.points", on=say(f"on.{at.split}"), rate=at.point["false_alarm"])
    pooled = say("legend.all_folds") if at.split == "cv" else ()
    cut = say("captions.cut") if any(row.has("threshold") for row in rows) else ()
    return desk.table("points", lines, caption, cut, pooled, desk.here(), stub=2)


def predictions(desk: Desk) -> list[Block]:
    at, say = desk.at, desk.say
    order = {s: i for i, s in enumerate(dict.fromkeys(r["sample"] for r in at.rows("predictions")))}
    rows = sorted(at.rows("predictions"), key=lambda row: order[row["sample"]])
    lines: list[Line] = []
    for (sample, name), group in groupby(rows, itemgetter("sample", "classifier")):
        own = list(group)
        best = max(own, key=itemgetter("decided"))
        line: Line = {"sample": _shortened(sample), "classifier": name, "decision": best["class"]}
        if at.point["replicates"] > 1:
            line["share"] = number(best["decided"], ".1%")
        if len(own) > WHOLE:
            line["posterior"] = number(best["posterior"], ".4f")
        else:
            line |= {("P(", row["class"], ")"): number(row["posterior"], ".4f") for row in own}
        lines.append(line)
    rest = say("legend.first_rows", file=desk.file("predictions.csv")) if lines[MOST_ROWS:] else ()
    caption = say("captions.predictions"), rest, desk.here()
    return desk.table("predictions", lines[:MOST_ROWS], *caption, stub=2)


def _shortened(sample: str) -> str:
    entries = sample.strip("[]").replace("-", "−").split(",")
    return "(" + ", ".join(entries[:WHOLE] + ["…"] * (len(entries) > WHOLE)) + ")"
