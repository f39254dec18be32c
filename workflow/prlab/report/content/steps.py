"""What is done to the features before the classifiers, and the options that training chooses."""

import re
from functools import partial
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any

from prlab.external.loading import is_external
from prlab.report.content.context import ChapterContext, Line
from prlab.report.content.inline import leading, setting
from prlab.results.features import seen_by
from prlab.results.reader import PointResults
from prlab.settings.point import ClassifierSettings, MethodSettings
from prlab.text.canonical import canonical
from prlab.text.document import Block, Bullets, Code, Content, Math, Strong
from prlab.text.phrases import MISSING, Phrases, number

MAX_COMPONENTS = 10
MAX_VALUES = 12  # of those to choose from


def introduction(context: ChapterContext, method: str, case: str = "") -> list[Content]:
    """A method in the language's own words, or else by its name and its docstring."""
    say = Phrases(context.language, "methods")
    if key := next((k for k in (f"{method}.{case}.text", f"{method}.text") if k in say), None):
        return [say(key)]
    info = context.methods[method]
    return [say("external", name=method) if info.is_external else (), info.description]


def option_sentences(
    say: Phrases, settings: MethodSettings, swept: dict[str, Any], place: str, case: str = ""
) -> list[Content]:
    """`place` is the dotted key of the method in the config."""
    varied = [key.removeprefix(f"{place}.") for key in swept if key.startswith(f"{place}.")]
    # A sentence may name other options too. One that has no single value stands for itself.
    values = settings.options | {name: name for name in [*varied, *getattr(settings, "choose", ())]}
    sentences: list[Content] = []
    for option, value in settings.options.items():
        owners = (f"{settings.method}.{case}.{option}", f"{settings.method}.{option}")
        endings = ("list" if isinstance(value, list) else str(value).lower(), "any")
        keys = (f"{own}.{ending}" for own in owners for ending in endings)
        if option in varied:
            sentences.append(say("swept", name=option))
        elif key := next((key for key in keys if key in say), None):
            sentences.append(say(key, **values | {"value": value, "text": _typed(value)}))
        else:
            sentences.append(say("option", name=option, value=canonical(value)))
    return sentences


def _typed(value: Any) -> str:
    return (
        re.sub(r"\.0\b", "", canonical(value).replace('"', ""))
        .replace(",", ", ")
        .replace(":", ": ")
    )


def is_only_standardized(point: PointResults) -> bool:
    """Then one sentence among the conditions says all."""
    return list(point.settings.steps.values()) == [MethodSettings("standardize", {"centre": True})]


def shared(context: ChapterContext) -> list[Block]:
    """The experiment's steps."""
    point, say = context.base, Phrases(context.language, "methods")
    if not point.settings.steps or is_only_standardized(point):
        return []
    listed = _listed(context, point, point.settings.steps, "steps")
    return [*context.paragraph(say("steps.shared")), listed, *_fitted(context, point, "")]


def own(context: ChapterContext, point: PointResults, name: str) -> list[Block]:
    """Where a classifier's steps are not those of the experiment."""
    say, settings = Phrases(context.language, "methods"), point.settings.classifiers[name]
    if settings.steps:
        listed = _listed(
            context, point, settings.steps, f"classifiers.{name}.steps", settings.choose
        )
        return [*context.paragraph(say("steps.own")), listed, *_fitted(context, point, name)]
    if settings.steps is None and (
        is_only_standardized(point) or context.methods[settings.method].learns
    ):
        return []
    return context.paragraph(say("steps.none")) if point.settings.steps else []


def _listed(
    context: ChapterContext,
    point: PointResults,
    steps: dict[str, MethodSettings],
    place: str,
    chosen: Any = (),
) -> Bullets:
    say, items = Phrases(context.language, "methods"), []
    for name, step in steps.items():
        fixed = {k: v for k, v in step.options.items() if f"steps.{name}.{k}" not in chosen}
        swept = point.swept if context.swept else {}
        key = step.method if is_external(step.method) else f"{step.method}_step"
        own = ClassifierSettings(key, fixed, choose={k: [] for k in step.options.keys() - fixed})
        options = option_sentences(say, own, swept, f"{place}.{name}")
        text = say.sentences([*introduction(context, key), *options])
        items.append(say("steps.item", name=Strong(name), text=text))
    return Bullets(items)


def _fitted(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    tables = (_variances, _ratios, _selected)
    return [block for table in tables for block in table(context, point, classifier)]


def _ratios(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    """A table for each step that gives Fisher's directions."""
    blocks, rows = [], point.rows("steps", classifier=classifier, quantity="ratio")
    for step, own in groupby(rows, itemgetter("step")):
        ratios = [row["value"] for row in own]
        directions = point.rows("steps", classifier=classifier, step=step, quantity="direction")
        lines: list[Line] = []
        for j, ratio in enumerate(ratios[:MAX_COMPONENTS], 1):
            weights = [row["value"] for row in directions if row["column"] == str(j)]
            lines.append({"direction": number(j), Math(("J",)): number(ratio, ".4g")})
            lines[-1][Math(("bold(w)^top",))] = leading([weights]) if weights else MISSING
        averaged = context.say("averaged") if point.settings.replicates > 1 else ()
        caption = context.say("captions.directions", name=step, count=len(ratios)), averaged
        blocks += context.table(f"directions/{classifier}/{step}", lines, *caption, context.here())
    return blocks


def _selected(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    """The features that each selection keeps. Every replicate may keep others."""
    say, blocks = Phrases(context.language, "methods"), []
    rows = point.rows("steps", classifier=classifier, quantity="feature")
    for step, own in groupby(rows if point.settings.replicates == 1 else [], itemgetter("step")):
        kept = [int(row["value"]) - 1 for row in own]
        found = partial(point.rows, "steps", classifier=classifier, step=step)
        names = [seen_by(point, classifier, j, before=step) for j in kept[:MAX_VALUES]]
        blocks += context.paragraph(
            say("selected", name=step, names=names + ["…"] * (len(kept) > MAX_VALUES)),
            *(
                say(key, value=row["value"])
                for row in found()
                if (key := f"merit.{row['quantity']}") in say
            ),
        )
        scores = [row["value"] for row in found(quantity="score")]
        ranked = sorted(range(len(scores)), key=lambda j: -scores[j])[:MAX_VALUES]
        lines: list[Line] = [
            {
                "rank": number(rank),
                "feature": seen_by(point, classifier, j, before=step),
                "score": number(scores[j], ".4g"),
            }
            for rank, j in enumerate(ranked, 1)
        ]
        caption = context.say("captions.ranking", name=step), context.here()
        blocks += context.table(f"ranking/{classifier}/{step}", lines, *caption, stub=2)
    return blocks


def _variances(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    """A table for each step that gives its components' shares of the variance."""
    say, blocks = context.say, []
    rows = point.rows("steps", classifier=classifier, quantity="share")
    for step in dict.fromkeys(row["step"] for row in rows):
        variances, shares = (
            point.array("steps", classifier=classifier, step=step, quantity=quantity)
            for quantity in ("variance", "share")
        )
        own = (row for row in rows if row["step"] == step)
        shares = shares[: sum(not row["failed"] > 0 for row in own) or 1]  # kept by all replicates
        totals = list(accumulate(shares))
        shown = dict.fromkeys([*range(len(shares))[:MAX_COMPONENTS], len(shares) - 1])
        lines: list[Line] = [
            {
                "component": number(j + 1),
                "variance": number(variances[j], ".4g"),
                "variance_share": number(shares[j], ".1%"),
                "total_share": number(totals[j], ".1%"),
            }
            for j in shown
        ]
        averaged = say("averaged") if point.settings.replicates > 1 else ()
        caption = say("captions.components", name=step), averaged, context.here()
        blocks += context.table(f"components/{classifier}/{step}", lines, *caption)
    return blocks


def choosing(context: ChapterContext, point: PointResults, name: str) -> list[Content]:
    """A sentence for each option that is chosen."""
    say, sentences = Phrases(context.language, "methods"), []
    by = "tuned" if point.settings.keys[name] in context.chosen_by_leave_one_out else "chosen"
    for option, values in point.settings.classifiers[name].choose.items():
        if context.swept and f"classifiers.{name}.{option}" in point.swept:
            sentences.append(say("swept", name=option))
            continue
        shown = [*map(setting, values)]
        shown = shown if len(shown) <= MAX_VALUES else [*shown[:3], "…", shown[-1]]
        sentences.append(say(by, name=option, values=shown))
    return list(sentences)


def chosen(say: Phrases, options: dict[str, Any], numbers: dict[str, Any]) -> list[Content]:
    """What the training samples chose. It takes those quantities out of `numbers`."""
    sentences: list[Content] = []
    for quantity in list(numbers):
        option, equals, text = quantity.partition("=")
        if option not in options:
            continue
        value = numbers.pop(quantity)
        if not equals and f"chose.{option}" in say:
            sentences.append(say(f"chose.{option}", value=value))
        elif not equals or value:
            shown = Code(text) if equals else number(value)
            sentences.append(say("chose.other", name=option, value=shown))
    return sentences
