"""What is done to the features before the classifiers, and the options that training chooses."""

from itertools import accumulate
from typing import Any

from prlab.report.content.context import ChapterContext, Line
from prlab.report.content.inline import setting
from prlab.results.reader import PointResults
from prlab.settings.point import MethodSettings
from prlab.text.canonical import canonical
from prlab.text.document import Block, Bullets, Code, Content, Strong
from prlab.text.phrases import Phrases, number

MAX_COMPONENTS = 10
MAX_VALUES = 12  # of those to choose from


def introduction(context: ChapterContext, method: str) -> list[Content]:
    """A method in the language's own words, or else by its name and its docstring."""
    say, key = Phrases(context.language, "methods"), f"{method}.text"
    if key in say:
        return [say(key)]
    info = context.methods[method]
    return [say("external", name=method) if info.is_external else (), info.description]


def option_sentences(
    say: Phrases, settings: MethodSettings, swept: dict[str, Any], place: str
) -> list[Content]:
    """`place` is the dotted key of the method in the config."""
    sentences: list[Content] = []
    for option, value in settings.options.items():
        own = f"{settings.method}.{option}"
        if f"{place}.{option}" in swept:
            sentences.append(say("swept", name=option))
        elif key := next(
            (k for k in (f"{own}.{str(value).lower()}", f"{own}.any") if k in say), None
        ):
            sentences.append(say(key, value=value))
        else:
            sentences.append(say("option", name=option, value=canonical(value)))
    return sentences


def is_only_standardized(point: PointResults) -> bool:
    """Then one sentence among the conditions says all."""
    return list(point.settings.steps.values()) == [MethodSettings("standardize", {"centre": True})]


def shared(context: ChapterContext) -> list[Block]:
    """The experiment's steps."""
    point, say = context.base, Phrases(context.language, "methods")
    if not point.settings.steps or is_only_standardized(point):
        return []
    listed = _listed(context, point, point.settings.steps, "steps")
    return [*context.paragraph(say("steps.shared")), listed, *_variances(context, point, "")]


def own(context: ChapterContext, point: PointResults, name: str) -> list[Block]:
    """Where a classifier's steps are not those of the experiment."""
    say, settings = Phrases(context.language, "methods"), point.settings.classifiers[name]
    if settings.steps:
        listed = _listed(
            context, point, settings.steps, f"classifiers.{name}.steps", settings.choose
        )
        return [*context.paragraph(say("steps.own")), listed, *_variances(context, point, name)]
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
        options = option_sentences(
            say, MethodSettings(step.method, fixed), swept, f"{place}.{name}"
        )
        text = say.sentences([*introduction(context, step.method), *options])
        items.append(say("steps.item", name=Strong(name), text=text))
    return Bullets(items)


def _variances(context: ChapterContext, point: PointResults, classifier: str) -> list[Block]:
    """A table for each step that gives its components' shares of the variance."""
    say, blocks = context.say, []
    rows = point.rows("steps", classifier=classifier, quantity="share")
    for step in dict.fromkeys(row["step"] for row in rows):
        variances, shares = (
            point.array("steps", classifier=classifier, step=step, quantity=quantity)
            for quantity in ("variance", "share")
        )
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
