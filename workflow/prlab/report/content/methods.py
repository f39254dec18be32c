"""Each classifier's method in a few words and a formula, and its trained rule written out."""

import math
from itertools import combinations_with_replacement
from typing import Any

from prlab.report.content import fits, steps
from prlab.report.content.context import ChapterContext, Line
from prlab.report.content.inline import LEADING, WHOLE, leading, place
from prlab.report.content.setting import MAX_MATRICES, first_classes
from prlab.results.features import categories, encoded
from prlab.results.reader import PointResults
from prlab.results.rows import Missing
from prlab.text.document import Block, Content, Formula, Heading, Math, Name, Number
from prlab.text.phrases import Phrases, number

MAX_WEIGHTS = 64
# Quantities of rules.csv that the equation covers, or that are too technical for a report.
_COVERED = ("weights", "bias", "threshold", "quadratic", "midpoint", "directions")


def methods(context: ChapterContext) -> list[Block]:
    say = Phrases(context.language, "methods")
    formulas = Phrases("", "formulas")  # the same in every language
    # A sweep may bring in a classifier that its base lacks.
    points = [context.base, *context.experiment.points]
    known = [point for point in points if point.source.design or point is context.base]
    first: dict[str, PointResults] = {}
    for point in known:
        first |= {name: point for name in point.settings.classifiers if name not in first}

    blocks: list[Block] = []
    described: dict[str, str] = {}
    for name, point in first.items():
        method, case = point.method(name), _case(point, name)
        blocks.append(Heading(name, 3))
        if (earlier := described.setdefault(f"{method} {case}", name)) != name:
            blocks += context.paragraph(
                say("as_before", name=earlier), *_terms(context, say, point, name)
            )
        else:
            blocks += context.paragraph(*steps.introduction(context, method, case))
            key = next((key for key in (f"{method}_{case}", method) if key in formulas), None)
            blocks += [formulas.formula(key)] if key else []
            blocks += context.paragraph(*_terms(context, say, point, name))
        blocks += steps.own(context, point, name)
        blocks += _rule(context, say, point, name)
    return blocks + _weights(context, say)


def _case(point: PointResults, name: str) -> str:
    """Where a method's usual words and formula would not fit, the key of others."""
    if len(point.classes) == 1:
        return "density"
    if categories(point) and point.rows("rules", classifier=name, quantity="categories"):
        return "categories"
    return "" if point.source.gaussians() else "in_general"


def _terms(context: ChapterContext, say: Phrases, point: PointResults, name: str) -> list[Content]:
    """Sentences on a classifier's options, and on how it uses priors and losses."""
    settings = point.settings.classifiers[name]
    swept = point.swept if context.swept else {}
    sentences = steps.choosing(context, point, name)
    sentences += steps.option_sentences(
        say, settings, swept, f"classifiers.{name}", _case(point, name)
    )
    if len(point.classes) == 1:
        return sentences
    if settings.reject is not None:
        is_swept = f"classifiers.{name}.reject" in swept
        sentences.append(
            say("swept" if is_swept else "reject", name="reject", value=settings.reject)
        )
    info = context.methods[settings.method]
    ignored = [field for field in ("priors", "loss") if field not in info.takes]
    if info.is_external and len(ignored) == 2:
        return [*sentences, say("ignores.experiments")]
    if ignored:
        sentences.append(say("ignores." + "_".join(ignored)))
    if "loss" not in ignored and point.settings.loss is not None:
        sentences.append(say("least_risk"))
    return sentences


def _rule(context: ChapterContext, say: Phrases, point: PointResults, name: str) -> list[Block]:
    known = context.methods[point.method(name)]
    if known.learns and point.settings.replicates > 1:
        return _means(context, say, point, name)  # each replicate has a rule of its own
    numbers: dict[str, Any] = {}
    for quantity in dict.fromkeys(row["quantity"] for row in point.rows("rules", classifier=name)):
        try:
            numbers[quantity] = point.rule(name, quantity)
        except Missing:
            continue  # a boundary that does not exist
    where = say("at", place=place(point)) if context.swept and place(point) and numbers else ()
    choices = steps.chosen(say, point.settings.classifiers[name].choose, numbers)
    if len(numbers.get("prototypes", [])) == len(point.classes):
        del numbers["prototypes"]  # they are the class means
    numbers.pop("density_rmse", None)  # it has a table
    is_placed = bool(numbers)
    found = fits.blocks(fits.Fit(context, point, name, numbers))
    blocks: list[Block] = []
    sentences: list[Content] = []
    if isinstance(numbers.get("bias"), float):
        blocks += context.paragraph(
            where, *choices, say("two", first=point.classes[0], second=point.classes[1])
        )
        blocks += _boundary(numbers)
        sentences.append(_threshold(say, numbers))
    elif "bias" in numbers:
        blocks += context.paragraph(where if choices else (), *choices)
        blocks += _discriminants(context, say, point, name, numbers)
    else:
        sentences += [where if choices or is_placed else (), *choices]
    for quantity, value in numbers.items():
        if quantity.partition("_")[0] not in _COVERED and quantity != "left_out":
            key = f"found.{quantity}" if f"found.{quantity}" in say else "found.other"
            sentences.append(say(key, name=Name(quantity), value=leading(value)))
    if left_out := [point.features[int(j) - 1] for j in numbers.get("left_out", [])]:
        sentences.append(say("left_out", names=left_out[:MAX_WEIGHTS]))
    return blocks + context.paragraph(*sentences) + found


def _means(context: ChapterContext, say: Phrases, point: PointResults, name: str) -> list[Block]:
    """What training found, on average over the replicates."""
    rows = [row for row in point.rows("rules", classifier=name) if not row["row"]]
    found = [
        say(key, value=row["value"])
        for row in rows
        if (key := f"on_average.{row['quantity']}") in say and row.has("value")
    ]
    chosen = point.settings.classifiers[name].choose
    found += [
        say("on_average.chosen", name=row["quantity"], value=row["value"])
        for row in rows
        if row["quantity"] in chosen and row.has("value")
    ]
    where = say("at", place=place(point)) if context.swept and place(point) and found else ()
    return context.paragraph(where, *found)


def _too_long(features: int, curved: bool) -> bool:
    return features > (3 if curved else WHOLE)


def _boundary(numbers: dict[str, Any]) -> list[Block]:
    """g(x) multiplied out, or in matrix form where it would have too many terms."""
    w, a, d = numbers["weights"], numbers.get("quadratic", []), len(numbers["weights"])
    if _too_long(d, bool(a)):
        form = ("bold(x)^top A bold(x) + " if a else "") + "bold(w)^top bold(x) + w_0, wide w_0 = "
        blocks: list[Block] = [Formula(Math(("g(bold(x)) = " + form, number(numbers["bias"]))))]
        return blocks + ([Formula(Math(("A = ", leading(a))))] if a else [])
    x = ["x"] if d == 1 else [f"x_{j + 1}" for j in range(d)]
    terms = [
        (a[i][j], f"{x[i]}^2") if i == j else (2 * a[i][j], f"{x[i]} {x[j]}")
        for i, j in (combinations_with_replacement(range(d), 2) if a else ())
    ]
    terms += [*zip(w, x, strict=True), (numbers["bias"], "")]
    pieces: list[str | Number] = []
    for factor, power in [term for term in terms if term[0]] or [(0, "")]:
        sign = " - " if factor < 0 else " + " if pieces else ""
        size = [] if power and abs(factor) == 1 else [number(abs(factor))]
        pieces += [sign, *size, f" thin {power}" if size and power else power]
    return [Formula(Math(("g(x) = " if d == 1 else "g(bold(x)) = ", *pieces)))]


def _threshold(say: Phrases, numbers: dict[str, Any]) -> Content:
    if "threshold" not in numbers:
        return ()
    value = numbers["threshold"]
    if len(numbers["weights"]) > 1:
        return say("boundary.projected", value=value)
    points = [x for x in (value if isinstance(value, list) else [value]) if not math.isnan(x)]
    return say("boundary.points", points=points) if points else say("boundary.none")


def _discriminants(
    context: ChapterContext, say: Phrases, point: PointResults, name: str, numbers: dict[str, Any]
) -> list[Block]:
    curved = "quadratic_1" in numbers
    lines: list[Line] = []
    for c, label in enumerate(point.classes[:MAX_MATRICES]):
        line: Line = {"class": label}
        if curved and len(encoded(point)) <= LEADING:
            line[Math(("A_i",))] = leading(numbers[f"quadratic_{c + 1}"])
            line[Math(("bold(w)_i",))] = leading(numbers["weights"][c])
        else:
            line[Math(("bold(w)_i^top",))] = leading([numbers["weights"][c]])
        lines.append(line | {Math(("w_(i 0)",)): number(numbers["bias"][c], ".4g")})
    whole = len(point.classes) <= MAX_MATRICES and len(encoded(point)) <= (
        LEADING if curved else WHOLE
    )
    caption = [
        say("curved" if curved else "flat", name=name),
        first_classes(context, MAX_MATRICES),
        () if whole else say("in_full", file=context.file("rules.csv")),
        context.here(),
    ]
    return context.table(f"rule/{name}", lines, *caption)


def _weights(context: ChapterContext, say: Phrases) -> list[Block]:
    """A table of weights for the two-class rules whose equations were not multiplied out."""
    point, d = context.base, len(encoded(context.base))
    if len(point.classes) != 2 or point.settings.replicates > 1:
        return []
    lines: list[Line] = [{"feature": feature} for feature in encoded(point)[:MAX_WEIGHTS]]
    for name in point.settings.classifiers:
        if _too_long(d, bool(point.rows("rules", classifier=name, quantity="quadratic"))):
            rows = point.rows("rules", classifier=name, quantity="weights")
            for line, row in zip(lines, rows, strict=False):
                line[(name,)] = number(row["value"], ".4g")
    rest = say("in_full", file=context.file("rules.csv")) if d > WHOLE else ()
    return context.table("weights", lines, say("weights"), rest, context.here())
