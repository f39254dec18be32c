"""What is done to the features before the classifiers, and the options that training chooses."""

import re
from functools import partial
from itertools import accumulate, groupby
from operator import itemgetter
from typing import Any

from prlab.external.loading import is_external
from prlab.report.content.context import ChapterContext, Line
from prlab.report.content.inline import WHOLE, in_sentence, leading, setting
from prlab.results.features import seen_by
from prlab.results.reader import PointResults
from prlab.settings.point import ClassifierSettings, MethodSettings
from prlab.text.canonical import canonical
from prlab.text.document import Block, Content, Math
from prlab.text.phrases import MISSING, Phrases, number

STANDARDIZE = MethodSettings("standardize", {"centre": True})
MAX_COMPONENTS = 10
MAX_NAMED_IN_FIGURE = 20  # features. The scores of more need a table
MAX_VALUES = 12  # of those to choose from


def introduction(context: ChapterContext, method: str, *cases: str) -> list[Content]:
    """A method in the language's own words, or else by its name and its docstring."""
    say = Phrases(context.language, "methods")
    keys = (*(f"{method}.{case}.text" for case in cases), f"{method}.text")
    if key := next((key for key in keys if key in say), None):
        return [say(key)]
    info = context.methods[method]
    return [say("external", name=method) if info.is_external else (), info.description]


def option_sentences(
    context: ChapterContext, point: PointResults, settings: MethodSettings, place: str, *cases: str
) -> list[Content]:
    """`place` is the dotted key of the method in the config. A swept option gets no sentence,
    since the set-up gives its values."""
    say, swept = Phrases(context.language, "methods"), point.swept if context.swept else {}
    varied = [key.removeprefix(f"{place}.") for key in swept if key.startswith(f"{place}.")]
    # A sentence may name other options too. One that has no single value stands for itself.
    values = settings.options | {name: name for name in [*varied, *getattr(settings, "choose", ())]}
    sentences: list[Content] = []
    for option in (option for option in settings.options if option not in varied):
        value = settings.options[option]
        owners = (*(f"{settings.method}.{case}" for case in cases), settings.method)
        endings = ("list" if isinstance(value, list) else str(value).lower(), "any")
        keys = (f"{own}.{option}.{ending}" for own in owners for ending in endings)
        if key := next((key for key in keys if key in say), None):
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
    return list(point.settings.steps.values()) == [STANDARDIZE]


def shared(context: ChapterContext) -> list[Block]:
    """The experiment's steps."""
    point, say = context.base, Phrases(context.language, "methods")
    if not point.settings.steps or is_only_standardized(point):
        return []
    fitted = say("steps.in_folds" if point.settings.validations else "steps.fitted")
    texts = _described(context, point, point.settings.steps, "steps")
    return [
        *context.paragraph(*texts, fitted if point.settings.classifiers else ()),
        *_fitted(context, point, ""),
    ]


def own(context: ChapterContext, point: PointResults, name: str) -> list[Block]:
    """Where a classifier's steps are not those of the experiment."""
    say, settings = Phrases(context.language, "methods"), point.settings.classifiers[name]
    if list((settings.steps or {}).values()) == [STANDARDIZE]:
        return context.paragraph(say("steps.standardized"))
    if settings.steps:
        place = f"classifiers.{name}.steps"
        texts = _described(context, point, settings.steps, place, settings.choose)
        return [*context.paragraph(*texts), *_fitted(context, point, name)]
    if settings.steps is None and (
        is_only_standardized(point) or context.methods[settings.method].learns
    ):
        return []
    return context.paragraph(say("steps.none")) if point.settings.steps else []


def _described(
    context: ChapterContext,
    point: PointResults,
    steps: dict[str, MethodSettings],
    place: str,
    chosen: Any = (),
) -> list[Content]:
    several = Phrases(context.language, "methods")("steps.several", count=len(steps))
    sentences: list[Content] = [several if len(steps) > 1 else ()]
    for name, step in steps.items():
        fixed = {k: v for k, v in step.options.items() if f"steps.{name}.{k}" not in chosen}
        key = step.method if is_external(step.method) else f"{step.method}_step"
        own = ClassifierSettings(key, fixed, choose={k: [] for k in step.options.keys() - fixed})
        sentences += introduction(context, key)
        sentences += option_sentences(context, point, own, f"{place}.{name}")
    return sentences


def _fitted(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    tables = (_variances, _ratios, _selected)
    return [block for table in tables for block in table(context, point, classifier)]


def _key(*parts: str) -> str:
    return "/".join(filter(None, parts))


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
            lines[-1][Math(("bold(w)^top",))] = (
                leading([weights]) if 0 < len(weights) <= WHOLE else MISSING
            )
        averaged = context.say("averaged") if point.settings.replicates > 1 else ()
        caption = context.say("captions.directions", count=len(ratios)), averaged
        blocks += context.table(
            _key("directions", classifier, step), lines, *caption, context.here()
        )
    return blocks


def _selected(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    """The features that each selection keeps. Every replicate may keep others."""
    say, blocks = Phrases(context.language, "methods"), []
    rows = point.rows("steps", classifier=classifier, quantity="feature")
    for step, own in groupby(rows if point.settings.replicates == 1 else [], itemgetter("step")):
        kept = [int(row["value"]) - 1 for row in own]
        found = partial(point.rows, "steps", classifier=classifier, step=step)
        names = [
            seen_by(point, context.names, classifier, j, before=step) for j in kept[:MAX_VALUES]
        ]
        blocks += context.paragraph(
            say("selected", names=names + ["…"] * (len(kept) > MAX_VALUES)),
            *(
                say(key, value=row["value"])
                for row in found()
                if (key := f"merit.{row['quantity']}") in say
            ),
        )
        scores = [row["value"] for row in found(quantity="score")]
        ranked = sorted(range(len(scores)), key=lambda j: -scores[j])[:MAX_VALUES]
        ranked = ranked if len(scores) > MAX_NAMED_IN_FIGURE else []
        lines: list[Line] = [
            {
                "rank": number(rank),
                "feature": seen_by(point, context.names, classifier, j, before=step),
                "score": number(scores[j], ".4g"),
            }
            for rank, j in enumerate(ranked, 1)
        ]
        caption = context.say("captions.ranking"), context.here()
        blocks += context.table(_key("ranking", classifier, step), lines, *caption, stub=2)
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
                "component_variance": number(variances[j], ".4g"),
                "variance_share": number(shares[j], ".1%"),
                "total_share": number(totals[j], ".1%"),
            }
            for j in shown
        ]
        averaged = say("averaged") if point.settings.replicates > 1 else ()
        caption = say("captions.components"), averaged, context.here()
        blocks += context.table(_key("components", classifier, step), lines, *caption)
    return blocks


def choosing(context: ChapterContext, point: PointResults, name: str) -> list[Content]:
    """A sentence for each option that is chosen."""
    say, sentences = Phrases(context.language, "methods"), []
    by = "tuned" if point.settings.keys[name] in context.chosen_by_leave_one_out else "chosen"
    for option, values in point.settings.classifiers[name].choose.items():
        key = f"classifiers.{name}.{option}"
        if not (context.swept and key in point.swept):
            shown = [setting(context.names.value(key, value)) for value in values]
            shown = shown if len(shown) <= MAX_VALUES else [*shown[:3], "…", shown[-1]]
            sentences.append(say(by, name=in_sentence(context.names.setting(key)), values=shown))
    return list(sentences)


def chosen(
    context: ChapterContext, point: PointResults, name: str, numbers: dict[str, Any]
) -> list[Content]:
    """What the training samples chose. It takes those quantities out of `numbers`."""
    say, sentences = Phrases(context.language, "methods"), []
    for quantity in list(numbers):
        option, equals, text = quantity.partition("=")
        if option in point.settings.classifiers[name].choose:
            key, value = f"classifiers.{name}.{option}", numbers.pop(quantity)
            shown = context.names.value(key, text) if equals else number(value)
            if not equals or value:
                sentences.append(
                    say("chose", name=in_sentence(context.names.setting(key)), value=shown)
                )
    return list(sentences)
