"""Puts the user's text and the generated chapters in order, with each table and figure once."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, pairwise
from pathlib import Path
from tempfile import mkdtemp

from prlab.report.content.chapter import Chapter
from prlab.report.content.headings import CLOSING, RESULTS, USUAL, without_empty
from prlab.report.content.own_text import Converter, Piece, Placed, heading
from prlab.report.content.references import OwnText, Target
from prlab.text.document import Block, Content, Figure, Heading, Table
from prlab.text.phrases import plain


class Arrangement:
    def __init__(
        self, chapters: Mapping[str, Chapter], texts: Mapping[str, OwnText], folder: Path | None
    ) -> None:
        """`texts` are by experiment, and the whole report's has an empty name."""
        self.chapters, self.texts = chapters, texts
        self.titles = {name: chapter.title for name, chapter in chapters.items()}
        self.own: dict[str, list[Piece]] = {}
        for name, text in texts.items():
            converter = Converter(text, chapters, Path(mkdtemp(dir=folder)))
            title, self.own[name] = converter.pieces(top=2 if name else 1)
            if title and not (name and chapters[name].has_own_title):
                self.titles[name] = title

    def blocks(self, shown: list[str]) -> list[Block]:
        """`shown` are the experiments that get a chapter, unless a text places all their parts."""
        # A report's text may take in an experiment's sections as its own chapters.
        taken = {name for kind in ("chapter", "sections") for name, _ in self._placed(kind, "")}
        self.unplaced = [name for name in shown if name not in taken]
        results = Target("", "chapters", "")
        if len(self.unplaced) == 1 and self._is_part_of_the_text(self.unplaced[0]):
            results = Target(self.unplaced.pop(), "sections", "")
        pieces = _with_results(self.own.get("", []), results)
        # A heading of the user's own may be all that there is to say, as one with a name.
        own = (piece for text in self.own.values() for piece in text if isinstance(piece, Heading))
        kept = [each.text for each in own if not USUAL.fullmatch(plain(each.text))]
        blocks = _each_once(list(self._expanded(pieces, top=1)))
        return without_empty(blocks, lambda each: each.text not in kept)

    def _is_part_of_the_text(self, name: str) -> bool:
        """In the text of a report on one experiment, its sections stand beside the user's own."""
        chapter = self.chapters[name]
        is_chapter = chapter.has_own_title or chapter.is_written or self._placed("chapters")
        return list(self.texts) == [""] and len(self.chapters) == 1 and not is_chapter

    def _placed(self, kind: str, *texts: str) -> list[tuple[str, str]]:
        chosen = (text for name, text in self.texts.items() if name in texts or not texts)
        return [found for text in chosen for found in text.names(kind)]

    def _expanded(self, pieces: list[Piece], top: int) -> Iterator[Block | Placed]:
        above = Heading("", top - 1)  # the heading that the text is under
        for piece in pieces:
            match piece:
                case Target(_, "chapters"):
                    for name in self.unplaced:
                        yield from self._chapter(name)
                case Target(name, "chapter"):
                    yield from self._chapter(name)
                case Target(name, "sections") if top == 1 and name in self.own:
                    yield from _shifted(list(self._chapter(name))[1:], -1)
                case Target(name, "sections"):
                    level = above.level + 1 if RESULTS.fullmatch(plain(above.text)) else top
                    placed = [each for own, each in self._placed("section") if own == name]
                    yield from _shifted(self.chapters[name].body(without=placed), level - 2)
                case Target(name, _, section):
                    yield from _shifted(
                        self.chapters[name].section(section), max(above.level, 1) - 2
                    )
                case _:
                    above = piece if isinstance(piece, Heading) else above
                    yield piece

    def _chapter(self, name: str) -> Iterator[Block | Placed]:
        yield Heading(self.titles[name], new_page=self.chapters[name].is_written)
        pieces = _with_results(self.own.get(name, []), Target(name, "sections", ""))
        yield from self._expanded(pieces, top=2)

    @property
    def title(self) -> Content:
        return self.titles.get("", "")


def _with_results(pieces: list[Piece], results: Target) -> list[Piece]:
    """Unless the text places them, they end its section of results, or precede its analysis."""
    if results in pieces:
        return pieces
    headings = [(at, piece) for at, piece in enumerate(pieces) if isinstance(piece, Heading)]
    top = min((piece.level for _, piece in headings), default=0)
    starts = [(at, plain(each.text)) for at, each in headings if each.level == top]
    ends = (at for (_, text), (at, _) in pairwise(starts) if RESULTS.fullmatch(text))
    closing = (at for at, text in starts if CLOSING.fullmatch(text))
    at = next(chain(ends, closing), len(pieces))
    return [*pieces[:at], results, *pieces[at:]]


def _shifted(blocks: Iterable[Block | Placed], levels: int) -> Iterator[Block | Placed]:
    for block in blocks:
        yield heading(block.text, block.level + levels) if isinstance(block, Heading) else block


def _each_once(pieces: list[Block | Placed]) -> list[Block]:
    """A table or figure stands where the text places it, or else in its section, or else after
    the paragraph that first mentions it."""
    best: dict[str, tuple[int, int]] = {}
    blocks = [piece.block if isinstance(piece, Placed) else piece for piece in pieces]
    for at, (piece, block) in enumerate(zip(pieces, blocks, strict=True)):
        if isinstance(block, Table | Figure):
            rank = 1 if not isinstance(piece, Placed) else 2 if piece.is_mentioned else 0
            best[block.key] = min(best.get(block.key, (rank, at)), (rank, at))
    kept = {at for _, at in best.values()}
    return [b for at, b in enumerate(blocks) if at in kept or not isinstance(b, Table | Figure)]
