"""A report as plain data, which each writer renders in its own format.

    errors = Table("errors", "Error rates", ["Rule", "Error"], [["Fisher", number(0.05, ".1%")]])
    text = Paragraph(["The errors are in ", Ref("errors"), "."])
    Document("Lab report", blocks=[Heading("Results"), text, errors])

A `str` is always shown as typed: no writer reads markup in it. The one exception is the source of
a `Math`. `phrases` makes inline content from templates, and numbers and matrices from floats.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

TEXT_WIDTH_MM = 160
"""The width of the text on paper. A figure drawn this wide is set at its natural size."""

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Number:
    """A formatted number: `digits` × 10^`exponent`, then a `unit` such as "%".

    `Number("0.0450")` keeps a value exactly as someone printed it.
    """

    digits: str
    exponent: int | None = None
    unit: str = ""

    def __str__(self) -> str:
        power = (
            "" if self.exponent is None else " × 10" + str(self.exponent).translate(_SUPERSCRIPT)
        )
        return self.digits + power + self.unit


@dataclass(frozen=True)
class Matrix:
    """Numbers in square brackets. A vector is a matrix of one column, or of one row.

    Writers show the corners of a matrix that is too large for its place, with dots between.
    """

    rows: Sequence[Sequence[Number]]


@dataclass(frozen=True)
class Name:
    """A user's text inside a formula, such as a class name: upright and never parsed."""

    text: str


@dataclass(frozen=True)
class Math:
    """A formula. Its `str` parts are Typst math source, from our templates or checked LaTeX."""

    parts: Sequence[str | Number | Matrix | Name]


@dataclass(frozen=True)
class Strong:
    """Bold text."""

    content: "Content"


@dataclass(frozen=True)
class Emphasis:
    """Italic text."""

    content: "Content"


@dataclass(frozen=True)
class Code:
    """Text in a fixed-width font: a config key, a file name, a command."""

    text: str


@dataclass(frozen=True)
class Ref:
    """A link that reads "Table 3" or "Figure 2", to the table or figure with this key."""

    key: str


type Inline = str | Number | Matrix | Math | Strong | Emphasis | Code | Ref
type Content = Inline | Sequence[Content]
"""Running text: one inline item, or a list or tuple of them, nested at will."""


@dataclass(frozen=True)
class Heading:
    """A heading of level 1 (a chapter), 2 or 3. Levels 1 and 2 are listed in the contents.

    Writers number headings 1, 1.1, 1.1.1. A chapter marked `appendix` takes a letter instead, and
    its sections follow it: A, A.1.
    """

    text: Content
    level: int = 1
    numbered: bool = True
    appendix: bool = False
    new_page: bool = True  # for a chapter


@dataclass(frozen=True)
class Paragraph:
    """A paragraph of running text."""

    text: Content


@dataclass(frozen=True)
class Bullets:
    """A bullet list."""

    items: Sequence[Content]


@dataclass(frozen=True)
class Item:
    """A paragraph of a list or a quotation, indented by `depth` steps, with a mark such as "1."."""

    text: Content
    depth: int = 1
    mark: str = ""


@dataclass(frozen=True)
class Formula:
    """A formula centred on a line of its own. A backslash in its source starts a new line."""

    math: Math


@dataclass(frozen=True)
class Table:
    """A numbered table under its caption. `key`, unique in the document, is for `Ref`.

    Cells that start with a `Number`, bold or not, line up on its decimal point, so
    `[value, " ± ", error]` lines up too. Long text wraps, and the header repeats on each page. On
    paper a table with too many columns is cut into parts, each repeating the first `stub` columns.
    """

    key: str
    caption: Content
    header: Sequence[Content]
    rows: Sequence[Sequence[Content]]
    stub: int = 1


@dataclass(frozen=True)
class Figure:
    """A numbered figure above its caption: one SVG file, or two side by side.

    Pictures keep their natural size, shrunk if they do not fit. Their text should be saved as
    outlines (matplotlib's default), which need no font. `key` is as for a table. A figure that
    the text refers to is `floating`: in the PDF it moves to the top or bottom of a page with room.
    """

    key: str
    caption: Content
    files: Sequence[Path]
    floating: bool = False


@dataclass(frozen=True)
class Listing:
    """Lines of code or config. `language` ("python", "yaml") chooses the colouring."""

    text: str
    language: str = ""


@dataclass(frozen=True)
class Note:
    """A paragraph set off in a box. A `warning` stands out more, in grey print too."""

    text: Content
    warning: bool = False


type Block = Heading | Paragraph | Bullets | Item | Formula | Table | Figure | Listing | Note


@dataclass(frozen=True)
class Document:
    """A whole report.

    The first page holds the title, the `subtitle`, the `cover` fields as (name, value) pairs and
    the `summary`, whose headings are neither numbered nor listed. The contents and the `blocks`
    follow. `language` names a folder of workflow/report/.
    """

    title: str
    language: str = "en"
    cover: Sequence[tuple[str, str]] = ()
    summary: Sequence[Block] = ()
    blocks: Sequence[Block] = ()
    subtitle: str = ""
