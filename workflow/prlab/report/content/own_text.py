"""A user's text as blocks of the report. Only the markup that is named here has any effect."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from prlab.errors import InputError
from prlab.report.content import headings, latex, pictures, quotes
from prlab.report.content.chapter import Chapter
from prlab.report.content.references import OwnText, Target
from prlab.text import document as model
from prlab.text.document import Block, Content, Figure, Heading, Item, Paragraph, Table
from prlab.text.markdown import MARK, Node, nodes
from prlab.text.phrases import plain

# The report numbers its headings itself.
_COUNT = "(?:[1-9][0-9]?|[一二三四五六七八九十]+)"
OWN_NUMBER = re.compile(rf"([(（]{_COUNT}[)）]|{_COUNT}(\.[0-9]+)*(\.(?![0-9])|[、．)） ]))\s*")
NUMBER = re.compile(r"([-−+]?\d[\d,]*(?:\.\d+)?)(%?)")
BLANKS = ("Space", "SoftBreak", "LineBreak")


class Placed(NamedTuple):
    """A generated table or figure. One that is only mentioned stays in its section, if shown."""

    block: Table | Figure
    is_mentioned: bool = False


Piece = Block | Placed | Target  # the targets are sections and chapters


class Converter:
    def __init__(self, text: OwnText, chapters: Mapping[str, Chapter], folder: Path) -> None:
        """`folder` takes the pictures."""
        self.text, self.markdown, self.chapters, self.folder = text, text.markdown, chapters, folder
        self.mentioned: list[Placed] = []
        self.numbers = count()
        sources = list(dict.fromkeys(node["c"][1] for node in nodes(self.markdown.blocks, "Math")))
        filled = [MARK.sub(self._in_formula, source) for source in sources]
        self.formulas = dict(zip(sources, latex.formulas(filled), strict=True))

    def pieces(self, top: int) -> tuple[Content, list[Piece]]:
        """The title, if one heading stands above all others, and the rest. The highest of its
        headings get the level `top`."""
        blocks = self.markdown.blocks
        title: Content = ()
        headers = list(nodes(blocks, "Header"))
        levels = [node["c"][0] for node in headers]
        # "1.5 times the width" has no number, unless most headings of its level have one.
        numbered = Counter(node["c"][0] for node in headers if OWN_NUMBER.match(_words(node)))
        self.numbered_levels = {n for n in levels if numbered[n] > max(levels.count(n) / 2, 1)}
        if levels[1:] and blocks[0] is headers[0] and levels[0] < min(levels[1:]):
            text = self._heading_text(blocks[0])
            if all(type(each) is str for each in text) and not headings.USUAL.fullmatch(
                plain(text)
            ):
                title, blocks, levels = text, blocks[1:], levels[1:]
        self.levels = {own: top + i for i, own in enumerate(sorted(set(levels)))}
        found: list[Piece] = []
        for node in blocks:
            found += [*self._block(node, depth=0), *self.mentioned]
            self.mentioned = []
        return title, found

    def _block(self, node: Node, depth: int) -> Iterator[Piece]:
        match node["t"], node.get("c", ()):
            case "Header", [level, _, _]:
                yield heading(self._heading_text(node), self.levels[level])
            case (("Para" | "Plain"), inlines):
                yield from self._paragraph(inlines, depth)
            case "CodeBlock", [[_, languages, _], code]:
                yield model.Listing(self.markdown.as_typed(code), "".join(languages[:1]))
            case "BlockQuote", blocks:
                for block in blocks:
                    yield from self._block(block, depth + 1)
            case "BulletList", items:
                yield from self._list(items, ("–" if depth else "•" for _ in items), depth)
            case "OrderedList", [[start, _, _], items]:
                yield from self._list(items, (f"{n}." for n in count(start)), depth)
            case "Table", [_, [_, caption], columns, [_, head], bodies, _]:
                rows = [*head, *(row for body in bodies for row in body[3])]
                cells = [[self._cell(cell[4]) for cell in cells] for _, cells in rows]
                header = cells.pop(0) if head else [""] * len(columns)
                yield Table(self._key(), self._cell(caption), header, cells)

    def _list(self, items: list[list[Node]], marks: Iterator[str], depth: int) -> Iterator[Piece]:
        for blocks, mark in zip(items, marks, strict=False):
            pieces = [piece for each in blocks for piece in self._block(each, depth + 1)]
            first = pieces[0] if pieces else None
            has_text = isinstance(first, Item) and not first.mark
            yield Item(first.text if isinstance(first, Item) and has_text else "", depth + 1, mark)
            yield from pieces[has_text:]

    def _paragraph(self, inlines: list[Node], depth: int) -> Iterator[Piece]:
        """Pictures, displayed formulas and forced line breaks part a paragraph."""

        def kind(node: Node) -> str:
            is_displayed = node["t"] == "Math" and node["c"][0]["t"] == "DisplayMath"
            return node["t"] if is_displayed or node["t"] in ("Image", "LineBreak") else "text"

        for what, group in groupby(inlines, kind):
            own = list(group)
            if what == "Image":
                yield from map(self._picture, own)
            elif what == "Math":
                yield from (model.Formula(self._formula(node)) for node in own)
            elif places := self._places(own):
                yield from places
            elif any(node["t"] not in BLANKS for node in own):
                text = self._inlines(own[own[0]["t"] in BLANKS :])
                yield Item(text, depth) if depth else Paragraph(text)

    def _places(self, inlines: list[Node]) -> list[Piece]:
        """What a paragraph places, if it holds nothing else."""
        words = [node["c"] if node["t"] == "Str" else "?" for node in inlines if "c" in node]
        marks = [int(mark) for word in words for mark in MARK.findall(word)]
        if MARK.sub("", "".join(words)) or any(self.text.targets[i].kind == "cell" for i in marks):
            return []
        targets = ((i, self.text.targets[i]) for i in marks)
        return [Placed(self._shown(i)) if t.kind in ("table", "figure") else t for i, t in targets]

    def _cell(self, blocks: list[Node]) -> Content:
        """A number is marked as one, so that a column of them lines up."""
        text = [piece for block in blocks for piece in self._inlines(block["c"])]
        found = NUMBER.fullmatch(plain(text)) if all(type(t) is str for t in text) else None
        return model.Number(found[1].replace("-", "−"), unit=found[2]) if found else tuple(text)

    def _heading_text(self, node: Node) -> tuple[Content, ...]:
        first, *rest = self._inlines(node["c"][2]) or [""]
        if isinstance(first, str) and (own := OWN_NUMBER.match(first)):
            is_usual = headings.USUAL.fullmatch(first[own.end() :])
            first = (
                first[own.end() :] if is_usual or node["c"][0] in self.numbered_levels else first
            )
        return (first, *rest)

    def _inlines(self, inlines: list[Node]) -> tuple[Content, ...]:
        """Neighbouring words are joined, since few long pieces are typeset faster."""
        pieces = (piece for node in inlines for piece in self._inline(node) if piece != "")
        runs: Any = groupby(pieces, lambda piece: isinstance(piece, str))
        return tuple(each for is_text, run in runs for each in (["".join(run)] if is_text else run))

    def _inline(self, node: Node) -> Iterator[Content]:
        match node["t"], node.get("c", ()):
            case "Str", text:
                for at, part in enumerate(MARK.split(text)):
                    yield self._reference(int(part)) if at % 2 else part
            case "Strong", inner:
                yield model.Strong(self._inlines(inner))
            case "Emph", inner:
                yield model.Emphasis(self._inlines(inner))
            case "Code", [_, text]:
                yield model.Code(self.markdown.as_typed(text))
            case "Math", _:
                yield self._formula(node)
            case "Link", [_, inner, [address, _]]:  # spelled out, as on paper
                words = self._inlines(inner)
                yield words if plain(words) in address else (words, " (", model.Code(address), ")")
            case "Image", _:
                self.mentioned.append(Placed(self._picture(node)))
                yield model.Ref(self.mentioned[-1].block.key)
            case _:
                yield " "

    def _reference(self, index: int) -> Content:
        with self._faults_at(index) as target:
            if target.kind == "cell":
                return self._quoted(target)
            if target.kind not in ("table", "figure"):
                raise InputError(f"put {target.kind} in a paragraph of its own, outside any list")
        self.mentioned.append(Placed(self._shown(index), is_mentioned=True))
        return model.Ref(self.mentioned[-1].block.key)

    def _quoted(self, target: Target) -> model.Number | model.Matrix:
        context = self.chapters[target.experiment].context
        return quotes.quoted(target, context.results, context.percent)

    def _shown(self, index: int) -> Table | Figure:
        with self._faults_at(index) as target:
            return self.chapters[target.experiment].find(target.kind, target.name)

    def _in_formula(self, mark: re.Match[str]) -> str:
        if int(mark[1]) not in self.text.targets:
            return self.markdown.as_typed(mark[0])
        with self._faults_at(int(mark[1])) as target:
            if target.kind != "cell":
                raise InputError("a formula can quote only cells")
            return quotes.as_latex(self._quoted(target))

    def _formula(self, node: Node) -> model.Math:
        if (math := self.formulas[source := node["c"][1]]) is None:
            shown = " ".join(self.markdown.as_typed(source).split())
            problem = f"cannot set the formula {shown:.80}. Check its braces and its commands"
            raise self.markdown.fault(self.markdown.line_of(source), problem)
        return math

    def _picture(self, node: Node) -> Figure:
        [_, _, attributes], caption, [address, _] = node["c"]
        key, path = self._key(), Path(self.text.pictures[address])
        target = self.folder / f"{len(list(self.folder.iterdir()))}.svg"
        try:
            pictures.save_as_svg(path, dict(attributes).get("width"), target)
        except InputError as error:
            raise self.markdown.fault(self.markdown.line_of(path.name), error) from None
        return Figure(key, self._inlines(caption), [target])

    def _key(self) -> str:
        return f"/{self.folder.name}/{next(self.numbers)}"

    @contextmanager
    def _faults_at(self, index: int) -> Iterator[Target]:
        reference = self.markdown.references[index]
        try:
            yield self.text.targets[index]
        except InputError as error:
            raise self.markdown.fault(reference.line, f"in {reference.typed}, {error}") from None


def _words(node: Node) -> str:
    return " ".join(word["c"] for word in nodes(node, "Str"))


def heading(text: Content, level: int) -> Block:
    """Below the third level, a heading is a line in bold."""
    return Heading(text, level, new_page=False) if level <= 3 else Paragraph(model.Strong(text))
