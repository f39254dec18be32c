"""Each classifier's method in a few words and a formula, and its trained rule written out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement, groupby
from typing import Any

from prlab.report.content import fits, steps
from prlab.report.content.context import ChapterContext, Line
from prlab.report.content.inline import LEADING, WHOLE, in_sentence, leading
from prlab.report.content.setting import MAX_MATRICES, MAX_NAMED, first_classes
from prlab.results.features import encoded
from prlab.results.reader import MAX_COLUMNS, PointResults
from prlab.results.rows import Missing
from prlab.text.document import (
    Block,
    Content,
    Formula,
    Heading,
    Math,
    Name,
    Number,
    Paragraph,
    Ref,
    Table,
)
from prlab.text.phrases import Phrases, number

MAX_WEIGHTS = 64
# Quantities of rules.csv that the equation covers, or that are too technical for a report.
_COVERED = ("weights", "bias", "threshold", "quadratic", "midpoint", "directions")
_ELSEWHERE = ("density", "covariance")  # in tables of their own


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
    described: dict[str, tuple[str, list[Content]]] = {}
    for name, point in first.items():
        method, cases = point.method(name), _cases(context, point, name)
        terms = _terms(context, say, point, name)
        blocks += [Heading(context.names.classifier(name), 3)] if len(first) > 1 else []
        earlier, said = described.setdefault(f"{method} {cases}", (name, terms))
        if earlier != name:
            same = say("as_before", name=context.names.in_sentence(earlier))
            blocks += context.paragraph(same, *(term for term in terms if term not in said))
        else:
            blocks += context.paragraph(*steps.introduction(context, method, *cases))
            keys = (*(f"{method}_{case}" for case in cases), method)
            blocks += [formulas.formula(key) for key in keys if key in formulas][:1]
            blocks += context.paragraph(*terms)
        blocks += steps.own(context, point, name)
        blocks += _rules(context, say, point, name)
        blocks += context.figures({"projection", "projected", "tree"}, classifier=name)
    weights = context.at_each_point(_weights)
    see = say("see_weights", table=Ref(f"{context.experiment.name}/weights")) if weights else ()
    training = context.figures({"training"})
    return [*_run_together(say, blocks), *training, *context.paragraph(see), *weights]


def _run_together(say: Phrases, blocks: list[Block]) -> Iterator[Block]:
    """Paragraphs that follow each other become one."""
    for is_text, run in groupby(blocks, lambda block: isinstance(block, Paragraph)):
        if is_text:
            yield Paragraph(say.sentences(each.text for each in run if isinstance(each, Paragraph)))
        else:
            yield from run


def _cases(context: ChapterContext, point: PointResults, name: str) -> list[str]:
    """The keys of words and formulas that fit better than the method's usual ones."""
    settings, classes = point.settings.classifiers[name], len(point.classes)
    holds = {
        "density": classes == 1,
        "categories": bool(point.rows("rules", classifier=name, quantity="categories")),
        "nearest": settings.options.get("k") == 1 and not context.is_swept("k"),
        "in_general": not point.source.gaussians(),
        "many": classes > 2,
        "one_feature": context.has_one_feature,
        "no_priors": point.settings.priors is None and context.is_of_file,
    }
    return [case for case, is_so in holds.items() if is_so]


def _terms(context: ChapterContext, say: Phrases, point: PointResults, name: str) -> list[Content]:
    """Sentences on a classifier's options, and on how it uses priors and losses."""
    settings, place = point.settings.classifiers[name], f"classifiers.{name}"
    sentences = steps.choosing(context, point, name)
    sentences += steps.option_sentences(
        context, point, settings, place, *_cases(context, point, name)
    )
    if len(point.classes) == 1:
        return sentences
    if settings.reject is not None:
        is_swept = context.swept and f"{place}.reject" in point.swept
        sentences.append(say("rejects" if is_swept else "reject", value=settings.reject))
    given = [key for key in ("priors", "loss") if getattr(point.settings, key) is not None]
    if ignored := [key for key in given if key not in context.takes(settings.method)]:
        sentences.append(say("ignores." + "_".join(ignored)))
    if "loss" in given and "loss" not in ignored:
        sentences.append(say("least_risk"))
    return sentences


def _rules(context: ChapterContext, say: Phrases, point: PointResults, name: str) -> list[Block]:
    """The trained rule at each point in detail, or once if it is the same at all."""
    if point is not context.base or not context.details[1:]:
        return _rule(context, say, point, name, context.where(point))
    own = [each for each in context.details if name in each.base.settings.classifiers]
    unplaced = [_rule(each, say, each.base, name, ()) for each in own]
    if all(blocks == unplaced[0] for blocks in unplaced):
        return unplaced[0]

    def tables(each: ChapterContext) -> list[Block]:
        blocks = unplaced[own.index(each)] if each in own else []
        return [block for block in blocks if isinstance(block, Table)]

    placed = (_rule(each, say, each.base, name, context.where(each.base)) for each in own)
    text = [block for blocks in placed for block in blocks if not isinstance(block, Table)]
    return text + context.at_each_point(tables)


def _rule(
    context: ChapterContext, say: Phrases, point: PointResults, name: str, place: Content
) -> list[Block]:
    where = say("at", place=place) if place else ()
    if context.methods[point.method(name)].learns and point.settings.replicates > 1:
        return _means(context, say, point, name, where)  # each replicate has a rule of its own
    numbers: dict[str, Any] = {}
    for quantity in dict.fromkeys(row["quantity"] for row in point.rows("rules", classifier=name)):
        if quantity.partition("_")[0] not in _ELSEWHERE:
            with suppress(Missing):  # a boundary that does not exist
                numbers[quantity] = point.rule(name, quantity)
    choices = steps.chosen(context, point, name, numbers)
    if len(numbers.get("prototypes", [])) == len(point.classes):
        del numbers["prototypes"]  # they are the class means
    found = fits.blocks(fits.Fit(context, point, name, numbers))
    blocks: list[Block] = []
    sentences: list[Content] = []
    if (
        "quadratic" in numbers
        and len(numbers["weights"]) > WHOLE
        and _too_long(numbers["weights"], True)
    ):
        sentences += [
            where if choices else (),
            *choices,
            say("too_long", file=context.file("rules.csv")),
        ]
    elif isinstance(numbers.get("bias"), float):
        first, second = point.classes
        is_placed = place and not choices
        two = say("two_at" if is_placed else "two", first=first, second=second, place=place)
        blocks += context.paragraph(where if choices else (), *choices, two)
        blocks += _boundary(numbers)
        sentences.append(_threshold(say, point, numbers))
    elif "bias" in numbers:
        blocks += context.paragraph(where if choices else (), *choices)
        blocks += _discriminants(context, say, point, name, numbers)
    else:
        sentences += [where if choices or found else (), *choices]
    for quantity, value in numbers.items():
        if quantity.partition("_")[0] not in _COVERED and quantity != "left_out":
            key = f"found.{quantity}" if f"found.{quantity}" in say else "found.other"
            sentences.append(say(key, name=Name(quantity), value=leading(value)))
    if left_out := [point.features[int(j) - 1] for j in numbers.get("left_out", [])]:
        few = len(left_out) <= MAX_NAMED
        sentences.append(
            say("left_out" if few else "many_left_out", names=left_out, count=len(left_out))
        )
    return blocks + context.paragraph(*sentences) + found


def _means(
    context: ChapterContext, say: Phrases, point: PointResults, name: str, where: Content
) -> list[Block]:
    """What training found, on average over the replicates."""
    rows = [row for row in point.rows("rules", classifier=name) if not row["row"]]
    found = [
        say(key, value=row["value"])
        for row in rows
        if (key := f"on_average.{row['quantity']}") in say and row.has("value")
    ]
    chosen = point.settings.classifiers[name].choose
    found += [
        say(
            "on_average.chosen",
            name=in_sentence(context.names.setting(f"classifiers.{name}.{row['quantity']}")),
            value=row["value"],
        )
        for row in rows
        if row["quantity"] in chosen and row.has("value")
    ]
    return context.paragraph(where if found else (), *found)


def _too_long(weights: list[float], curved: bool) -> bool:
    """A feature that a selection has dropped has the weight 0."""
    return (sum(map(bool, weights)) > (3 if curved else WHOLE)) or len(weights) > MAX_COLUMNS


def _boundary(numbers: dict[str, Any]) -> list[Block]:
    """g(x) multiplied out, or in matrix form where it would have too many terms."""
    w, a, d = numbers["weights"], numbers.get("quadratic", []), len(numbers["weights"])
    if _too_long(w, bool(a)):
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


def _threshold(say: Phrases, point: PointResults, numbers: dict[str, Any]) -> Content:
    if "threshold" not in numbers:
        return ()
    value = numbers["threshold"]
    if len(numbers["weights"]) > 1:
        return say("boundary.projected", value=value) if "midpoint" in numbers else ()
    points = [x for x in (value if isinstance(value, list) else [value]) if not math.isnan(x)]
    if points[1:] and point.samples_file:
        seen = [group for groups in point.samples.splits.values() for group in groups if group.size]
        low, high = min(group.min() for group in seen), max(group.max() for group in seen)
        if len(near := [x for x in points if low <= x <= high]) == 1:
            return say("boundary.near", points=near)
    return say("boundary.points", points=points) if points else say("boundary.none")


def _discriminants(
    context: ChapterContext, say: Phrases, point: PointResults, name: str, numbers: dict[str, Any]
) -> list[Block]:
    curved = "quadratic_1" in numbers
    if len(encoded(point)) > WHOLE:  # a few of so many numbers would tell nothing
        return context.paragraph(say("in_full", file=context.file("rules.csv")))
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
        say("curved" if curved else "flat", name=context.names.in_sentence(name)),
        first_classes(context, MAX_MATRICES),
        () if whole else say("in_full", file=context.file("rules.csv")),
        context.here(),
    ]
    return context.table(f"rule/{name}", lines, *caption)


def _weights(context: ChapterContext) -> list[Block]:
    """A table of weights for the two-class rules whose equations were not multiplied out."""
    say, point = Phrases(context.language, "methods"), context.base
    if len(point.classes) != 2 or point.settings.replicates > 1 or point.about.get("image"):
        return []
    lines: list[Line] = [{"feature": feature} for feature in encoded(point)[:MAX_WEIGHTS]]
    for name in point.settings.classifiers:
        weights = [row["value"] for row in point.rows("rules", classifier=name, quantity="weights")]
        is_curved = bool(point.rows("rules", classifier=name, quantity="quadratic"))
        if _too_long(weights, is_curved) and not (is_curved and len(weights) > WHOLE):
            for line, weight in zip(lines, weights, strict=False):
                line[(context.names.classifier(name),)] = number(weight, ".4g")
    is_cut = len(encoded(point)) > MAX_WEIGHTS
    rest = say("in_full", file=context.file("rules.csv")) if is_cut else ()
    return context.table("weights", lines, say("weights"), rest, context.here())
