"""Writes the Word file. Its styles are in workflow/report/word-styles.xml.

The body is written as XML text (WordprocessingML) and parsed once, because building a table from
python-docx's objects takes quadratic time. python-docx still handles the rest of the file.
"""

from collections.abc import Iterator
from html import escape
from pathlib import Path

from prlab.report.writers import colouring, docx_tables, measuring, omml, typeset
from prlab.report.writers.docx_package import TWIPS_PER_POINT, Package, paragraph
from prlab.report.writers.numbering import Entry, Numbering
from prlab.text import document as model
from prlab.text.fonts import printable
from prlab.text.phrases import plain

_PIXELS_PER_INCH = 200
_INDENT = 380  # twips
_LINE = measuring.LINE / min(docx_tables.WIDTH_FACTORS)
_BULLETS, _CHAPTERS, _APPENDICES = 1, 2, 3  # The lists that word-styles.xml numbers.


def render(document: model.Document) -> bytes:
    """The bytes of the .docx file."""
    numbering = Numbering(document)
    package = Package(document, appendix=numbering.label("appendix", "%1"))
    writer = DocxWriter(document, numbering, package)
    blocks = list(writer.body())
    sources = writer.formulas.compiled()
    large = [_equation(mathml) for mathml in sources]
    small = [omml.as_text(mathml) or other for mathml, other in zip(sources, large, strict=True)]
    filled = (writer.formulas.fill(each, small if "<w:tbl>" in each else large) for each in blocks)
    return package.saved("".join(filled))


def _run(text: str, style_xml: str = "") -> str:
    content = f'<w:t xml:space="preserve">{escape(printable(text), quote=False)}</w:t>'
    return f"<w:r><w:rPr>{style_xml}</w:rPr>{content}</w:r>"


def _field(instruction: str, runs: str) -> str:
    """A Word field: `runs` are shown until Word updates them by following the `instruction`."""
    code = f'<w:instrText xml:space="preserve"> {instruction} </w:instrText>'
    return _mark("begin") + f"<w:r>{code}</w:r>" + _mark("separate") + runs + _mark("end")


def _mark(kind: str) -> str:
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def _listed(list_id: int, level: int = 1) -> str:
    return f'<w:numPr><w:ilvl w:val="{level - 1}"/><w:numId w:val="{list_id}"/></w:numPr>'


def _equation(mathml: str) -> str:
    if mathml.startswith('<math display="block">'):
        return "".join(paragraph("Formula", line) for line in omml.display(mathml, _LINE))
    return omml.inline(mathml)


def _code_line(line: colouring.Line) -> str:
    runs = (_run(text, f'<w:color w:val="{colour}"/>' if colour else "") for text, colour in line)
    return paragraph("SourceCode", "".join(runs))


def _rasterised(figures: list[model.Figure]) -> Iterator[bytes]:
    """Every picture as PNG, which all versions of Word can show. Typst renders each as a page."""
    files: dict[str, Path] = {}
    source = "#set page(width: auto, height: auto, margin: 0pt)\n"
    for figure in figures:
        for file, (width, _) in zip(figure.files, measuring.picture_sizes(figure), strict=True):
            source += f'#page(image("{len(files)}.svg", width: {width:.2f}pt))\n'
            files[f"{len(files)}.svg"] = Path(file)
    pages = typeset.run(source, files, format="png", ppi=_PIXELS_PER_INCH)
    yield from pages if isinstance(pages, list) else [pages]


class DocxWriter:
    def __init__(self, document: model.Document, numbering: Numbering, package: Package) -> None:
        self.document, self.numbering, self.package = document, numbering, package
        self.formulas = typeset.Formulas()
        blocks = [*document.summary, *document.blocks]
        self.pictures = _rasterised([block for block in blocks if isinstance(block, model.Figure)])
        self.bookmarks = 0

    def body(self) -> Iterator[str]:
        document = self.document
        yield paragraph("Title", _run(document.title))
        if document.subtitle:
            yield paragraph("Subtitle", _run(document.subtitle))
        widest = max((measuring.text_width(name) for name, _ in document.cover), default=0.0)
        stop = round((min(widest, 16) + 2) * measuring.TEXT_SIZE_PT * TWIPS_PER_POINT)
        for name, value in document.cover:
            runs = _run(name, '<w:color w:val="5A5A5A"/>') + "<w:r><w:tab/></w:r>" + _run(value)
            yield paragraph("CoverField", runs, f'<w:ind w:left="{stop}" w:hanging="{stop}"/>')
        yield from map(self.block, self.numbering.summary)
        yield from self.contents()
        yield from map(self.block, self.numbering.body)

    def contents(self) -> Iterator[str]:
        """The table of contents.

        Each page number is a field of its own, because LibreOffice would not fill in a TOC field.
        """
        entries = self.numbering.contents
        if entries:
            yield paragraph("TOCHeading", _run(self.numbering.words.plain("contents")))
        for entry, heading in entries:
            name = (_run(f"{entry.label}  ") if entry.label else "") + self.text(heading.text)
            page = "<w:r><w:tab/></w:r>" + _field(f"PAGEREF {entry.anchor} \\h", _run("–"))
            runs = f'<w:hyperlink w:anchor="{entry.anchor}">{name}</w:hyperlink>{page}'
            yield paragraph(f"TOC{heading.level}", runs)

    def block(self, entry: Entry) -> str:
        match entry.block:
            case model.Heading(text) if not entry.anchor:
                return paragraph("SummaryHeading", self.text(text))
            case model.Heading(text, level) as heading:
                list_id = _APPENDICES if entry.number[:1].isalpha() else _CHAPTERS
                settings = _listed(list_id if entry.number else 0, level)
                if level == 1 and not heading.new_page:
                    settings = (
                        f'<w:pageBreakBefore w:val="0"/>{settings}<w:spacing w:before="440"/>'
                    )
                return paragraph(
                    f"Heading{level}", self.bookmarked(entry, self.text(text)), settings
                )
            case model.Paragraph(text):
                keep = "<w:keepNext/>" if self.numbering.precedes_formula(entry) else ""
                return paragraph("BodyText", self.text(text), keep)
            case model.Bullets(items):
                return "".join(
                    paragraph("ListBullet", self.text(item), _listed(_BULLETS)) for item in items
                )
            case model.Item(text, depth, mark):
                indent = f'<w:ind w:left="{_INDENT * depth}" w:hanging="{_INDENT}"/>'
                runs = _run(mark) + "<w:r><w:tab/></w:r>" + self.text(text)
                return paragraph("ListBullet", runs, indent)
            case model.Formula(math):
                return self.formulas.placeholder(math, _LINE, display=True)
            case model.Table() as table:
                return "".join(self.table(entry, table))
            case model.Figure(_, caption) as figure:
                drawings = (
                    self.package.picture(next(self.pictures), size, plain(caption))
                    for size in measuring.picture_sizes(figure)
                )
                runs = "".join(f"<w:r><w:drawing>{each}</w:drawing></w:r>" for each in drawings)
                return paragraph("Picture", runs) + self.caption(entry, "Figure", caption)
            case model.Listing() as listing:
                return "".join(map(_code_line, colouring.lines(listing)))
            case model.Note(text, warning):
                return paragraph("Warning" if warning else "Note", self.text(text))
        raise TypeError(f"Not a block of a report: {entry.block!r}")

    def bookmarked(self, entry: Entry, runs: str) -> str:
        self.bookmarks += 1
        start = f'<w:bookmarkStart w:id="{self.bookmarks}" w:name="{entry.anchor}"/>'
        return f'{start}{runs}<w:bookmarkEnd w:id="{self.bookmarks}"/>'

    def caption(self, entry: Entry, kind: str, text: model.Content) -> str:
        style_xml = '<w:rStyle w:val="CaptionLabel"/>'
        before, number, after = (
            _run(part, style_xml) for part in entry.label.partition(entry.number)
        )
        counter = _field(f"SEQ {kind} \\* ARABIC", number)
        label = self.bookmarked(entry, before + counter + after)
        above_table = '<w:keepNext/><w:spacing w:before="240" w:after="100"/>'
        settings = above_table if kind == "Table" else ""
        return paragraph("Caption", label + _run("  ") + self.text(text), settings)

    def table(self, entry: Entry, table: model.Table) -> Iterator[str]:
        for index, part in enumerate(docx_tables.tables(table, self.text)):
            if index:
                label = self.numbering.label("continued", entry.number)
                runs = _run(label, '<w:rStyle w:val="CaptionLabel"/>')
                yield paragraph("Caption", runs, '<w:keepNext/><w:spacing w:after="100"/>')
            else:
                yield self.caption(entry, "Table", table.caption)
            yield part + paragraph("AfterTable", "")

    def text(
        self,
        content: model.Content,
        room: float = _LINE - 4,
        bold: bool = False,
        italic: bool = False,
    ) -> str:
        style_xml = "<w:b/>" * bold + "<w:i/>" * italic
        match content:
            case str():
                return _run(content, style_xml)
            case model.Number(digits, None, unit):
                return _run(digits + unit, style_xml)
            case model.Number(digits, exponent, unit):
                raised = style_xml + '<w:vertAlign w:val="superscript"/>'
                power = _run(str(exponent).replace("-", "−"), raised)
                return _run(f"{digits}\u00a0×\u00a010", style_xml) + power + _run(unit, style_xml)
            case model.Math() | model.Matrix():
                return self.formulas.placeholder(content, room)
            case model.Strong(inner):
                return self.text(inner, room, True, italic)
            case model.Emphasis(inner):
                return self.text(inner, room, bold, True)
            case model.Code(text):
                return _run(text, '<w:rStyle w:val="InlineCode"/>' + style_xml)
            case model.Ref(key):
                target = self.numbering.target(key)
                runs = _run(target.label, style_xml + '<w:color w:val="1F3F66"/>')
                return f'<w:hyperlink w:anchor="{target.anchor}">{runs}</w:hyperlink>'
        return "".join(self.text(item, room, bold, italic) for item in content)
