"""The PDF: Typst source that calls the functions of workflow/report/report.typ."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from pathlib import Path

from prlab.paths import REPORT
from prlab.report.writers import colouring, measuring, table_layout, typeset
from prlab.report.writers.numbering import Entry, Numbering
from prlab.text import document as model
from prlab.text.fonts import drawable
from prlab.text.phrases import plain

_DIGIT_SCALE = 0.93  # The width of digits in the PDF's font, Libertinus, relative to Times.
_HEADER_ROOM = 23.0
_LARGE_TYPE_ROOM = 15.0
_CODE_COLUMNS = 103


def render(document: model.Document) -> bytes:
    """The bytes of the PDF file."""
    writer = PdfWriter(document)
    source = "\n".join(writer.lines())
    return typeset.run(source, writer.files, format="pdf")


def _string(text: str) -> str:
    return typeset.string(drawable(text))


def _opening_words(text: model.Content) -> str:
    """Up to the first formula or reference, which a running header cannot show."""
    parts = text if isinstance(text, tuple) else (text,)
    words = list(takewhile(lambda part: not isinstance(part, model.Math | model.Ref), parts))
    return plain(words) + ("…" if len(words) < len(parts) else "")


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}," for item in items) + ")"


def _wrapping(text: str, room: float) -> str:
    """Text in which a word too long for the line may break anywhere."""
    pieces = map(typeset.string, measuring.long_words(drawable(text), room))
    return "+".join(f"anywhere({piece})" if at % 2 else piece for at, piece in enumerate(pieces))


def _code_line(line: colouring.Line) -> str:
    """A line of code. One that may be too long for the page can break anywhere."""
    pieces = [(drawable(text), colour) for text, colour in line] or [(" ", "")]
    long = sum(len(text.encode()) for text, _ in pieces) > _CODE_COLUMNS
    sources = []
    for text, colour in pieces:
        source = f"anywhere({typeset.string(text)})" if long else typeset.string(text)
        sources.append(f'text(rgb("{colour}"),{source})' if colour else source)
    return "+".join(sources)


class PdfWriter:
    def __init__(self, document: model.Document) -> None:
        self.document = document
        self.numbering = Numbering(document)
        self.files: dict[str, Path] = {"report.typ": REPORT / "report.typ"}

    def lines(self) -> Iterator[str]:
        document, numbering = self.document, self.numbering
        yield '#import "report.typ": *'
        title, language = _string(document.title), _string(document.language)
        yield f"#show: report.with(title: {title}, language: {language})"
        yield self.cover()
        yield from map(self.block, numbering.summary)
        if numbering.contents:
            yield self.contents()
        figures = 0
        for entry in numbering.body:
            figures += isinstance(entry.block, model.Figure)
            if isinstance(entry.block, model.Heading) and entry.block.level <= 2:
                yield "#place.flush()" if figures else ""  # no figure floats out of its section
                figures = 0
            if isinstance(entry.block, model.Heading) and entry.block.level == 1:
                name = f"{entry.label}  {_opening_words(entry.block.text)}".strip()
                header = (measuring.shortened(t, _HEADER_ROOM) for t in (document.title, name))
                yield "#pagebreak(weak: true)" if entry.block.new_page else ""
                yield f"#running{_array(map(_string, header))}"
            elif entry is numbering.body[0]:
                yield "#pagebreak(weak: true)"
            yield self.block(entry)

    def cover(self) -> str:
        def text(words: str) -> str:
            return self.text(words, _LARGE_TYPE_ROOM)

        document = self.document
        fields = _array(_array(map(text, field)) for field in document.cover)
        subtitle = text(document.subtitle) if document.subtitle else "none"
        return f"#cover({text(document.title)}, {subtitle}, {fields})"

    def contents(self) -> str:
        entries = self.numbering.contents
        starts = [at for at, (_, heading) in enumerate(entries) if at and heading.level == 1]
        cut = min(starts, key=lambda at: abs(2 * at - len(entries)), default=None)
        middle = "none" if cut is None else f"<{entries[cut][0].anchor}>"
        title = _string(self.numbering.words.plain("contents"))
        return f"#contents({title}, {len(entries)}, {middle})"

    def block(self, entry: Entry) -> str:
        match entry.block:
            case model.Heading(text) if not entry.anchor:
                return f"#unlisted({self.text(text)})"
            case model.Heading(text, level):
                arguments = [str(level), _string(entry.label), self.text(text, 20)]
                return f"#section{_array(arguments)}<{entry.anchor}>"
            case model.Paragraph(text):
                function = "lead-in" if self.numbering.precedes_formula(entry) else "par"
                return f"#{function}({self.text(text)})"
            case model.Bullets(items):
                return f"#list(tight: false, ..{_array(map(self.text, items))})"
            case model.Item(text, depth, mark):
                return f"#item({depth}, {_string(mark)}, {self.text(text)})"
            case model.Formula(math):
                return f"#formula({typeset.equation(math, measuring.LINE, display=True)})"
            case model.Table() as table:
                return "\n".join(self.table(entry, table))
            case model.Figure() as figure:
                return self.figure(entry, figure)
            case model.Listing() as listing:
                return f"#listing{_array(map(_code_line, colouring.lines(listing)))}"
            case model.Note(text, warning):
                return f"#note({str(warning).lower()}, {self.text(text)})"
        raise TypeError(f"Not a block of a report: {entry.block!r}")

    def table(self, entry: Entry, table: model.Table) -> Iterator[str]:
        for index, part in enumerate(table_layout.parts(table)):
            columns = part.columns
            arguments = [
                _string(self.numbering.label("continued", entry.number) if index else entry.label),
                "none" if index else self.text(table.caption),
                _array(f"{column.width + part.gutter:.3f}em" for column in columns),
                _array("center" if column.indents else "left" for column in columns),
                f"{part.gutter}em",
                str(part.long).lower(),
                str(part.tall_rows).lower(),
                _array(self.text(table.header[c.index], c.width / 1.1) for c in columns),
                *(self.cell(row, at, c) for at, row in enumerate(table.rows) for c in columns),
            ]
            yield "#numbered-table" + _array(arguments) + ("" if index else f"<{entry.anchor}>")

    def cell(self, row: Sequence[model.Content], at: int, column: table_layout.ColumnLayout) -> str:
        text = self.text(row[column.index], column.width)
        indent = column.indents[at] if column.indents else None
        if indent is None or not column.ragged:
            return text
        indent *= _DIGIT_SCALE
        return f"box(width:{column.span:.3f}em,align(left,h({indent:.3f}em)+{text}))"

    def figure(self, entry: Entry, figure: model.Figure) -> str:
        caption = self.text(figure.caption)
        arguments = [
            str(figure.floating).lower(),
            f"<{entry.anchor}>",
            _string(entry.label),
            caption,
        ]
        for file, (width, _) in zip(figure.files, measuring.picture_sizes(figure), strict=True):
            name = f"{len(self.files)}.svg"
            self.files[name] = Path(file)
            arguments.append(f'image("{name}", width: {width:.2f}pt, alt: {_string(entry.label)})')
        return f"#numbered-figure{_array(arguments)}"

    def text(self, content: model.Content, room: float = measuring.LINE - 4) -> str:
        """A Typst expression for inline content that has `room` ems to a line."""
        match content:
            case str():
                return _wrapping(content, room)
            case model.Number(digits, None, unit):
                return _string(digits + unit)
            case model.Number(digits, exponent, unit):
                power = _string(str(exponent).replace("-", "−"))
                return f"box({_string(digits + ' × 10')}+super({power})+{_string(unit)})"
            case model.Math() | model.Matrix():
                source = typeset.equation(content, room)
                return f"tall({source})" if "mat(" in source else source
            case model.Strong(inner):
                return f"bold({self.text(inner, room / 1.1)})"
            case model.Emphasis(inner):
                return f"emph({self.text(inner, room)})"
            case model.Code(text):
                return f"mono-text({_wrapping(text, room * 0.7)})"
            case model.Ref(key):
                target = self.numbering.target(key)
                return f"link(<{target.anchor}>,{_string(target.label)})"
        return "[" + "".join(f"#({self.text(item, room)})" for item in content) + "]"
