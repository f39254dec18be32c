"""The numbers of a document's headings, tables and figures, which are the same in every format."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from prlab.text.document import Block, Document, Figure, Formula, Heading, Table
from prlab.text.phrases import Phrases

LISTED_LEVELS = 2
_NO_BREAK_SPACE = "\u00a0"


@dataclass(frozen=True)
class Entry:
    """A block with its `number`, such as "2.1" or "A", and its `label`, such as "Table 3".

    `anchor` is a name to link to, made of ASCII letters, digits and "_" alone.
    """

    block: Block
    anchor: str = ""
    number: str = ""
    label: str = ""


class Numbering:
    """The entries of the `summary` and the `body`, and the headings of the `contents`."""

    def __init__(self, document: Document) -> None:
        self.words = Phrases(document.language, "layout")
        self._targets: dict[str, Entry] = {}
        self._counts: Counter[str] = Counter()
        self._path = ["0"]
        self.summary = list(self._entries(document.summary, listed=False))
        self.body = list(self._entries(document.blocks, listed=True))
        pairs = pairwise(self.body)
        self._lead_ins = {id(one) for one, other in pairs if isinstance(other.block, Formula)}
        self.contents = [
            (entry, entry.block)
            for entry in self.body
            if isinstance(entry.block, Heading) and entry.block.level <= LISTED_LEVELS
        ]

    def target(self, key: str) -> Entry:
        """The table or figure that a `Ref` points to."""
        if key not in self._targets:
            raise KeyError(f"The report refers to {key!r}, but has no such table or figure")
        return self._targets[key]

    def precedes_formula(self, entry: Entry) -> bool:
        """Whether a formula follows this entry, so that the two must stay on one page."""
        return id(entry) in self._lead_ins

    def label(self, kind: str, number: str) -> str:
        """A label such as "Table 3", with a no-break space."""
        return self.words.plain(kind, number=number).replace(" ", _NO_BREAK_SPACE)

    def _entries(self, blocks: Sequence[Block], listed: bool) -> Iterator[Entry]:
        for block in blocks:
            if isinstance(block, Table | Figure):
                yield self._captioned(block)
            elif isinstance(block, Heading) and listed:
                yield self._heading(block)
            else:
                yield Entry(block)

    def _captioned(self, block: Table | Figure) -> Entry:
        if block.key in self._targets:
            raise KeyError(f"Two tables or figures of the report have the key {block.key!r}")
        kind = "table" if isinstance(block, Table) else "figure"
        number = str(self._next(kind))
        self._targets[block.key] = Entry(
            block, f"{kind}_{number}", number, self.label(kind, number)
        )
        return self._targets[block.key]

    def _heading(self, heading: Heading) -> Entry:
        anchor = f"section_{self._next('heading')}"
        if heading.level == 1 and not heading.numbered:
            self._path = []  # Its sections have no number to build on.
        if not heading.numbered or (heading.level > 1 and not self._path):
            return Entry(heading, anchor)
        if heading.level > 1:
            *parents, previous = [*self._path, "0", "0"][: heading.level]
            self._path = [*parents, str(int(previous) + 1)]
        elif heading.appendix:
            rounds, place = divmod(self._next("appendix") - 1, 26)
            self._path = [chr(ord("A") + place) * (rounds + 1)]
            return Entry(heading, anchor, self._path[0], self.label("appendix", self._path[0]))
        else:
            self._path = [str(self._next("chapter"))]
        number = ".".join(self._path)
        return Entry(heading, anchor, number, number)

    def _next(self, kind: str) -> int:
        self._counts[kind] += 1
        return self._counts[kind]
