"""An experiment's features, and the conditions of its decisions."""

from prlab.options import in_class_order
from prlab.report.content import steps
from prlab.report.content.context import ChapterContext
from prlab.report.content.inline import leading
from prlab.results.features import categories, encoded
from prlab.results.reader import PointResults
from prlab.settings.point import Bootstrap, Validation
from prlab.sources.pulses import Pulses
from prlab.text.document import Block, Content, Formula, Math
from prlab.text.phrases import Phrases

MAX_MATRICES = 8  # classes, in a table with a matrix for each
MAX_NAMED = 12  # features


def priors(point: PointResults) -> list[float] | None:
    """None where each class weighs by its share of the samples."""
    given = point.settings.priors
    if given is None:
        return point.source.design.priors if point.source.design else None
    weights = in_class_order("priors", given, point.about["classes"])
    return [weight / sum(weights) for weight in weights]


def features(context: ChapterContext) -> list[Content]:
    """Generated features need no sentence of their own, unless they have names."""
    point, say = context.base, context.say
    if image := point.about.get("image"):
        height, width = image["shape"]
        return [say("features.image", height=height, width=width, count=height * width)]
    if "files.features" in point.swept and context.swept:
        return []
    names, has_equations = point.features, bool(point.rows("rules", quantity="bias"))
    count = {"count": len(names)}
    if len(names) > MAX_NAMED or names == [f"x{j}" for j in range(1, len(names) + 1)]:
        counted = say("features." + {1: "one", 2: "two"}.get(len(names), "many"), **count)
        return [counted if context.is_of_file else ()]
    symbols = [say("feature", j=j, name=name) for j, name in enumerate(encoded(point), 1)]
    listed = [each for symbol in symbols for each in (context.names.say("comma"), symbol)]
    has_symbols = has_equations and 1 < len(symbols) <= MAX_NAMED
    return [
        say("features.named" if names[1:] else "features.single", names=names, **count),
        say("features.symbols", named=tuple(listed[1:])) if has_symbols else (),
    ]


def conditions(context: ChapterContext) -> list[Block]:
    point, say, settings = context.base, context.say, context.base.settings
    sentences: list[Content] = []
    if settings.replicates > 1:
        kind = "repeated_splits" if context.is_of_file else "replicates"
        sentences.append(say(kind, count=settings.replicates))
    if settings.replicate:
        sentences.append(say("later_replicate", number=settings.replicate + 1))
    if steps.is_only_standardized(point):
        sentences.append(say("standardize"))
    if not settings.classifiers or len(point.classes) == 1:
        return context.paragraph(*sentences)
    # One neighbour decides alone, whatever the priors and losses.
    weighing = (own for own in settings.classifiers.values() if own.options.get("k") != 1)
    takes = {each for own in weighing for each in context.takes(own.method)}
    sentences += _priors(context, "priors" in takes)
    sentences += [_validation(say, plan, settings.seed) for plan in settings.validations.values()]
    counted = {row["classifier"] for row in point.rows("rules", quantity="categories")}
    if categories(point) and settings.classifiers.keys() - counted:
        sentences.append(say("categories"))
    if context.is_swept("loss"):
        return context.paragraph(*sentences)
    if settings.loss is None:
        return context.paragraph(*sentences, say("loss.none") if "loss" in takes else ())
    matrix = Formula(Math(("Lambda = ", leading(settings.loss))))
    return [*context.paragraph(*sentences, say("loss.given", classes=point.classes)), matrix]


def _priors(context: ChapterContext, are_used: bool) -> list[Content]:
    point, say = context.base, context.say
    if (weights := priors(point)) is None:
        return [say("priors.shares") if are_used else ()]
    is_in_table = point.source.design and not isinstance(point.source, Pulses)
    if is_in_table or context.is_swept("priors"):
        return [say("priors.weighted")]
    listed = [say("prior", name=c, p=p) for c, p in zip(point.classes, weights, strict=True)]
    return [say("priors.given", listed=listed), say("priors.weighted")]


def _validation(say: Phrases, plan: Validation, seed: int) -> Content:
    if isinstance(plan, str):
        return say("validation.loo")
    kind = (
        "bootstrap" if isinstance(plan, Bootstrap) else "once" if plan.repeats == 1 else "repeated"
    )
    return say(f"validation.{kind}", seed=str(seed), **plan._asdict())


def first_classes(context: ChapterContext, most: int) -> Content:
    count = len(context.base.classes)
    return context.say("first_classes", shown=most, count=count) if count > most else ()
