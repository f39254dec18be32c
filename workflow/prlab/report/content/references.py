"""What a user's text may write in double braces, and the checks that need no results.

    {{errors: classifier=knn; split=test}}    a cell, named as in a claim
    {{errors.accuracy: split=test | .1%}}     the same, with a format of `number`
    {{table: errors}}  {{figure: roc}}        alone in a paragraph it places one, else refers to it
    {{section: errors}}  {{sections}}         one part of a chapter, or all that are not placed
    {{chapter: NAME}}  {{chapters}}           the same for a report

Another experiment's name may come first, as in {{faces/figure: roc}}.
"""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple, get_args
from urllib.parse import unquote

from prlab.errors import InputError
from prlab.results.address import QUOTABLE, address
from prlab.settings.experiment import Section
from prlab.text.markdown import MARK, Markdown, Reference, nodes
from prlab.text.phrases import number
from prlab.wording import unknown

PLACES = ("table", "figure", "section", "sections", "chapter", "chapters")
_PARTS = re.compile(r"(?:(?P<experiment>[^:/]+)/)?(?P<head>[^:|]*):?(?P<tail>[^|]*)\|?(?P<spec>.*)")
_IN_FORMULA = re.compile(rf"[\w./ -]+:|([^/]+/)?({'|'.join(QUOTABLE)})\b")


class Target(NamedTuple):
    experiment: str
    kind: str  # one of `PLACES`, or "cell"
    name: str  # for a cell, its address
    spec: str = ""


class OwnText(NamedTuple):
    markdown: Markdown
    targets: dict[int, Target]  # by the reference's number. Those in code have none
    pictures: dict[str, str]  # each one's path, by its address in the text

    def names(self, kind: str) -> Iterator[tuple[str, str]]:
        """The experiment and the name of each target of a kind."""
        return ((t.experiment, t.name) for t in self.targets.values() if t.kind == kind)


def own_text(markdown: Markdown, experiments: Collection[str], chapter: str = "") -> OwnText:
    """`chapter` is the experiment whose text it is, unless it is the whole report's."""
    targets = {}
    for index in _in_use(markdown):
        reference = markdown.references[index]
        try:
            targets[index] = _target(reference, experiments, chapter)
        except InputError as error:
            raise markdown.fault(reference.line, f"in {reference.typed}, {error}") from None
    for node in nodes(markdown.blocks, "Str"):
        if unpaired := re.search(r"\{\{\s*[^\W\d][\w./]*|=[\w.%]*\}\}", node["c"]):
            problem = "a reference needs {{ and }} on one line"
            raise markdown.fault(_line_without_references(markdown, unpaired[0]), problem)
    addresses = (node["c"][2][0] for node in nodes(markdown.blocks, "Image"))
    return OwnText(markdown, targets, {each: _picture(markdown, each) for each in addresses})


def _line_without_references(markdown: Markdown, text: str) -> int:
    source = markdown.source
    for reference in markdown.references:
        source = source.replace(reference.typed, "", 1)
    return markdown._replace(source=source).line_of(text)


def _in_use(markdown: Markdown) -> Iterator[int]:
    """In a formula, double braces may also be LaTeX's own."""
    for node in nodes(markdown.blocks, "Str"):
        yield from map(int, MARK.findall(node["c"]))
    for node in nodes(markdown.blocks, "Math"):
        found = map(int, MARK.findall(node["c"][1]))
        yield from (i for i in found if _IN_FORMULA.match(markdown.references[i].text))


def _target(reference: Reference, experiments: Collection[str], chapter: str) -> Target:
    found = _PARTS.fullmatch(reference.text)
    assert found
    experiment, head, tail, spec = ((part or "").strip() for part in found.groups())
    kind = head.lower() if head.lower() in PLACES else "cell"
    if kind.startswith("chapter"):
        if chapter:
            raise InputError("only the text of the whole report can place a chapter")
        if kind == "chapters":
            return Target("", kind, "")
        experiment, tail = tail, ""
    experiment = experiment or chapter or (next(iter(experiments)) if len(experiments) == 1 else "")
    if not experiment:
        raise InputError(f"name the experiment first, as in {next(iter(experiments))}/{head}")
    if experiment not in experiments:
        raise InputError(unknown("experiment", experiment, experiments))
    if kind == "section" and tail not in get_args(Section):
        raise InputError(unknown("section", tail, get_args(Section)))
    if kind != "cell":
        return Target(experiment, kind, tail)
    if head.lower().partition(".")[0] not in QUOTABLE:
        raise InputError(unknown("table", head.partition(".")[0], [*QUOTABLE, *PLACES]))
    address(f"{head}: {tail}")
    try:
        number(1.0, spec)
    except ValueError:
        raise InputError(f"'{spec}' is no format: use d, .3g, .3f, .3e or .1%") from None
    return Target(experiment, kind, f"{head}: {tail}", spec)


def _picture(markdown: Markdown, address: str) -> str:
    typed = unquote(address)
    path = Path(markdown.path).parent / typed.replace("\\", "/")
    if re.match(r"\w\w+:", typed) or not path.is_file():
        problem = f"there is no file {typed:.80}. A picture's path starts at the text's folder"
        raise markdown.fault(markdown.line_of(re.split(r"[/\\]", typed)[-1]), problem)
    return path.as_posix()
