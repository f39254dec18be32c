"""Where an experiment's samples come from, the conditions of its decisions, and its estimates."""

import math
from itertools import groupby
from pathlib import Path
from typing import Any

from prlab.options import in_class_order
from prlab.report.content import steps
from prlab.report.content.context import MAX_ROWS, ChapterContext, Line
from prlab.report.content.inline import LEADING, leading, with_error
from prlab.results.reader import ExperimentResults, PointResults
from prlab.settings.point import Folds
from prlab.sources.pulses import Pulses
from prlab.text.document import Block, Bullets, Code, Content, Formula, Math, Note, Paragraph
from prlab.text.notes import NOTABLE
from prlab.text.phrases import MISSING, Phrases, number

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


def _reading(context: ChapterContext) -> list[Block]:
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
    features = list(enumerate(point.features, 1))
    if 1 < len(features) <= MAX_NAMED and any(name != f"x{j}" for j, name in features):
        named = [say("feature", j=j, name=name) for j, name in features]
        sentences.append(say("features", named=named))
    if settings.replicates > 1:
        sentences.append(say("replicates", count=settings.replicates))
    if settings.replicate:
        sentences.append(say("later_replicate", number=settings.replicate + 1))
    if not settings.classifiers:
        return context.paragraph(*sentences)
    if (weights := priors(point)) is None:
        sentences.append(say("priors.shares"))
    elif point.source.design and not isinstance(point.source, Pulses):
        sentences.append(say("priors.weighted"))
    else:
        listed = [say("prior", name=c, p=p) for c, p in zip(point.classes, weights, strict=True)]
        sentences += [say("priors.given", listed=listed), say("priors.weighted")]
    if isinstance(folds := settings.validations.get("cv"), Folds):
        kind = "once" if folds.repeats == 1 else "repeated"
        sentences.append(say(f"validation.{kind}", seed=str(settings.seed), **folds._asdict()))
    elif folds:
        sentences.append(say("validation.loo"))
    if steps.is_only_standardized(point):
        sentences.append(say("standardize"))
    if settings.loss is None:
        return context.paragraph(*sentences, say("loss.none"))
    matrix = Formula(Math(("Lambda = ", leading(settings.loss))))
    return [*context.paragraph(*sentences, say("loss.given")), matrix]


def estimates(context: ChapterContext) -> list[Block]:
    point, say = context.base, context.say
    if isinstance(point.source, Pulses):
        return signal(context)
    counts = {row["class"]: row["value"] for row in point.rows("estimates", quantity="count")}
    classes = list(counts)[:MAX_ROWS]
    small = len(point.features) <= LEADING and len(counts) <= MAX_MATRICES
    lines = [
        {"class": name, "count": number(counts[name])}
        | (_matrices if small else _spreads)(point, name)
        for name in classes
    ]
    caption = [
        say("captions.estimates" if small else "captions.spreads"),
        say("first_features", count=LEADING) if len(point.features) > LEADING else (),
        first_classes(context, MAX_ROWS),
        say("averaged") if point.settings.replicates > 1 else (),
        context.here(),
    ]
    blocks = context.table("estimates", lines, *caption)
    if not point.rows("estimates", quantity="sw"):
        return blocks
    blocks.append(Paragraph(say("scatter", file=context.file("estimates.csv"))))
    sw, sb = (leading(point.estimate(quantity)) for quantity in ("sw", "sb"))
    if len(point.features) < LEADING:
        return [*blocks, Formula(Math(("S_w = ", sw, " wide S_b = ", sb)))]
    return [*blocks, Formula(Math(("S_w = ", sw))), Formula(Math(("S_b = ", sb)))]


def _matrices(point: PointResults, name: str) -> Line:
    return {
        "mean": leading(point.estimate("mean", name)),
        "cov": leading(point.estimate("cov_unbiased", name)),
    }


def _spreads(point: PointResults, name: str) -> Line:
    means, covs = point.estimate("mean", name), point.estimate("cov_unbiased", name)
    return {
        (feature,): (number(means[j], ".3g"), " (", number(math.sqrt(covs[j][j]), ".3g"), ")")
        for j, feature in enumerate(point.features[:LEADING])
    }


def signal(context: ChapterContext) -> list[Block]:
    """The mean and variance of the noise, the pulses and their sum."""
    rows = [row for row in context.base.rows("estimates", label="") if "_" in row["quantity"]]
    lines = []
    for series, both in groupby(rows, lambda row: row["quantity"].partition("_")[0]):
        line: Line = {"series": context.say(f"series.{series}")}
        for row in both:
            name = "signal_" + row["quantity"].partition("_")[2]
            line[name] = with_error(row["value"], row["se"], ".5f") if row.has("value") else MISSING
            line[f"{name}_exact"] = number(row["exact"])
        lines.append(line)
    return context.table("signal", lines, context.say("captions.signal"), context.here())


def first_classes(context: ChapterContext, most: int) -> Content:
    count = len(context.base.classes)
    return context.say("first_classes", shown=most, count=count) if count > most else ()
