"""What the report says of data files: their samples, and in the appendix how they were read."""

from itertools import groupby
from pathlib import Path
from typing import Any

from prlab.report.content.context import ChapterContext
from prlab.report.content.inline import WHOLE
from prlab.results.reader import ExperimentResults
from prlab.text.document import Block, Bullets, Code, Content, Note
from prlab.text.notes import NOTABLE
from prlab.text.phrases import Phrases

MAX_NOTES = 8  # on the first page
SETS = ("features", "train", "test", "one_class", "overlap")  # notes about no single file
# The chapter itself tells of these.
IN_CHAPTER = ("features", "train", "test", "one_class", "typed", "split_first", "split_random")

Notes = list[dict[str, Any]]


def samples(context: ChapterContext) -> list[Content]:
    """Sentences on where the samples come from, and how many there are."""
    say, about = Phrases(context.language, "sources"), context.base.about
    kinds = {note["kind"]: note for note in about["notes"]}
    read = (note["file"] for note in about["notes"] if note["kind"] not in (*SETS, *IN_CHAPTER))
    files = [Code(name) for name in dict.fromkeys(Path(file).name for file in read)]
    if "shipped" in kinds:
        origin = say("file.shipped", name=kinds["shipped"]["file"].partition(":")[2])
    else:
        origin = (
            ()
            if "typed" in kinds
            else say("file.origin", files=files[:WHOLE] + ["…"][: len(files[WHOLE:])])
        )
    split = (say(f"file.{k}", **kinds[k]) for k in ("split_first", "split_random") if k in kinds)
    classes, sizes = context.base.classes, []
    for name, counts in about["counts"].items():
        each = [say("file.count", name=c, count=n) for c, n in zip(classes, counts, strict=True)]
        form = "equal" if len(set(counts)) == 1 else "listed" if len(each) <= WHOLE else "total"
        size = {"total": sum(counts), "each": counts[0], "listed": each, "of": say(f"file.{name}")}
        sizes.append(say(f"file.{form if classes[1:] else 'total'}", **size))
    named = "one" if len(classes) == 1 else "named" if len(classes) <= WHOLE else "many"
    labels = [Phrases(context.language, "names")("quoted", name=name) for name in classes]
    counted = say(f"file.classes.{named}", count=len(classes), names=labels, sizes=sizes)
    return [origin, *split, counted]


def how_read(experiment: ExperimentResults, language: str) -> list[Block]:
    say, same = Phrases(language, "reading"), Phrases(language, "experiment")
    notes = [note for note in experiment.base.about["notes"] if note["kind"] not in IN_CHAPTER]
    names = _file_names(notes)
    items: list[Content] = []
    for _, own in groupby(notes, lambda note: note["kind"] in SETS or note["file"]):
        sentences: list[Content] = []
        for note in own:
            file: Content = Code(names.get(note["file"], note["file"]))
            if sentences:  # the file has been named already
                opens = say.templates[note["kind"]].startswith("{file}")
                file = same.plain("same_file.opening" if opens else "same_file.within")
            sentences.append(say(note["kind"], **note | {"file": file}))
        items.append(say.sentences(sentences))
    return [Bullets(items)] if items else []


def alerts(experiments: list[ExperimentResults], language: str) -> list[Block]:
    """For the first page: what was dropped, merged or guessed in any experiment's files."""
    read = (
        point
        for each in experiments
        for point in each.points
        if point.source.design is None and point.name in each.info.samples
    )
    # Experiments and the points of a sweep often share a file.
    notes = list({repr(note): note for point in read for note in point.about["notes"]}.values())
    # To leave out the other classes is what the config asks for.
    notable = [note for note in notes if note["kind"] in set(NOTABLE) - {"other_classes"}]
    if not notable:
        return []
    say, names = Phrases(language, "reading"), _file_names(notes)
    sentences: list[Content] = [
        say(note["kind"], **note | {"file": Code(names.get(note["file"], note["file"]))})
        for note in notable[:MAX_NOTES]
    ]
    if more := len(notable[MAX_NOTES:]):
        sentences.append(say("first_page_more", count=more))
    return [Note(say.sentences([say("first_page"), *sentences]), warning=True)]


def _file_names(notes: Notes) -> dict[str, str]:
    """Each file's name without its folder. There are none if two files would get the same."""
    names = {note["file"]: Path(note["file"]).name for note in notes if note["kind"] not in SETS}
    return names if len(set(names.values())) == len(names) else {}
