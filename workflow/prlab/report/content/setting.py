"""How an experiment's files were read, and the conditions of its decisions."""

from itertools import groupby
from pathlib import Path
from typing import Any

from prlab.options import in_class_order
from prlab.report.content import steps
from prlab.report.content.context import ChapterContext
from prlab.report.content.inline import leading
from prlab.results.features import categories, encoded
from prlab.results.reader import ExperimentResults, PointResults
from prlab.settings.point import Bootstrap, Validation
from prlab.sources.pulses import Pulses
from prlab.text.document import Block, Bullets, Code, Content, Formula, Math, Note
from prlab.text.notes import NOTABLE
from prlab.text.phrases import Phrases

MAX_MATRICES = 8  # classes, in a table with a matrix for each
MAX_NAMED = 12  # features
MAX_NOTES = 8  # on the first page
WARNINGS = ("overlap", "lone_classes")
SETS = ("features", "train", "test", "overlap")  # the notes that are about no single file


def priors(point: PointResults) -> list[float] | None:
    """None where each class weighs by its share of the samples."""
    given = point.settings.priors
    if given is None:
        return point.source.design.priors if point.source.design else None
    weights = in_class_order("priors", given, point.classes)
    return [weight / sum(weights) for weight in weights]


def reading(context: ChapterContext) -> list[Block]:
    """How the files were read, and a warning for what may spoil the results."""
    say = Phrases(context.language, "reading")
    notes = context.base.about["notes"]
    names = _file_names(notes)
    items: list[Content] = []
    for _, own in groupby(notes, lambda note: note["kind"] in SETS or note["file"]):
        sentences: list[Content] = []
        for note in (note for note in own if note["kind"] not in WARNINGS):
            file: Content = Code(names.get(note["file"], note["file"]))
            if sentences:  # the file has been named already
                opens = say.templates[note["kind"]].startswith("{file}")
                file = context.say.plain("same_file.opening" if opens else "same_file.within")
            sentences.append(say(note["kind"], **note | {"file": file}))
        items.append(say.sentences(sentences))
    warnings = _sentences(say, [note for note in notes if note["kind"] in WARNINGS], names)
    return [Bullets([item for item in items if item]), *(Note(w, warning=True) for w in warnings)]


def reading_alerts(experiments: list[ExperimentResults], language: str) -> list[Block]:
    """For the first page: what was dropped, merged or guessed in any experiment's files."""
    read = (
        point
        for each in experiments
        for point in each.points
        if point.source.design is None and point.name in each.info.samples
    )
    # Experiments and the points of a sweep often share a file.
    notes = list({repr(note): note for point in read for note in point.about["notes"]}.values())
    notable = [note for note in notes if note["kind"] in NOTABLE]
    if not notable:
        return []
    say = Phrases(language, "reading")
    sentences = _sentences(say, notable[:MAX_NOTES], _file_names(notes))
    if more := len(notable[MAX_NOTES:]):
        sentences.append(say("first_page_more", count=more))
    return [Note(say.sentences([say("first_page"), *sentences]), warning=True)]


def _file_names(notes: list[dict[str, Any]]) -> dict[str, str]:
    """Each file's name without its folder. There are none if two files would get the same."""
    names = {note["file"]: Path(note["file"]).name for note in notes if note["kind"] not in SETS}
    return names if len(set(names.values())) == len(names) else {}


def _sentences(say: Phrases, notes: list[dict[str, Any]], names: dict[str, str]) -> list[Content]:
    return [say(n["kind"], **n | {"file": Code(names.get(n["file"], n["file"]))}) for n in notes]


def conditions(context: ChapterContext) -> list[Block]:
    point, say, settings = context.base, context.say, context.base.settings
    sentences: list[Content] = []
    features = list(enumerate(encoded(point), 1))
    if 1 < len(features) <= MAX_NAMED and any(name != f"x{j}" for j, name in features):
        named = [say("feature", j=j, name=name) for j, name in features]
        sentences.append(say("features", named=named))
    if settings.replicates > 1:
        kind = "repeated_splits" if context.is_of_file else "replicates"
        sentences.append(say(kind, count=settings.replicates))
    if settings.replicate:
        sentences.append(say("later_replicate", number=settings.replicate + 1))
    if not settings.classifiers or len(point.classes) == 1:
        return context.paragraph(*sentences)
    if (weights := priors(point)) is None:
        sentences.append(say("priors.shares"))
    elif point.source.design and not isinstance(point.source, Pulses):
        sentences.append(say("priors.weighted"))
    else:
        listed = [say("prior", name=c, p=p) for c, p in zip(point.classes, weights, strict=True)]
        sentences += [say("priors.given", listed=listed), say("priors.weighted")]
    sentences += [_validation(say, plan, settings.seed) for plan in settings.validations.values()]
    if categories(point):
        sentences.append(say("categories"))
    if steps.is_only_standardized(point):
        sentences.append(say("standardize"))
    if settings.loss is None:
        return context.paragraph(*sentences, say("loss.none"))
    matrix = Formula(Math(("Lambda = ", leading(settings.loss))))
    return [*context.paragraph(*sentences, say("loss.given")), matrix]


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
