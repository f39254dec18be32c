"""The web page: one file that holds its style, pictures and fonts, and needs no script."""

import base64
import html
import re
from collections.abc import Iterator
from pathlib import Path

from prlab.paths import REPORT
from prlab.report.writers import colouring, measuring, table_layout, typeset
from prlab.report.writers.numbering import Entry, Numbering
from prlab.text import document as model
from prlab.text import fonts
from prlab.text.phrases import plain

_PIXELS_PER_POINT = 1.62  # At this scale a picture takes the same share of the line as on paper.
_LONG_TEXT = 16.0  # A cell wider than this many ems is given room to wrap in.
_UNWRITTEN = "√ 0x"  # Characters that a browser needs even if the MathML lacks them.
# Chromium sets a combining accent off centre, so each is swapped for its spacing form.
_ACCENTS = dict(zip("\u0302\u0303\u0304\u0305\u0307\u0308\u030c\u0332", "ˆ˜¯‾˙¨ˇ_", strict=True))
_ACCENT = re.compile(f"<mo>([{''.join(_ACCENTS)}])</mo>")


def render(document: model.Document) -> bytes:
    """The bytes of the HTML file."""
    writer = HtmlWriter(document)
    body = "\n".join(writer.lines())
    formulas = [_ACCENT.sub(_spacing_accent, each) for each in writer.formulas.compiled()]
    body = writer.formulas.fill(body, formulas)
    symbols = html.unescape("".join(formulas)) + _UNWRITTEN
    style = (
        _font_face("Report Math", fonts.MATH, set(map(ord, symbols)))
        + _font_face("Report Chinese", fonts.SANS, fonts.chinese(body), fonts.FIRST_CHINESE)
        + (REPORT / "report.css").read_text(encoding="utf-8")
    )
    return (
        f'<!DOCTYPE html>\n<html lang="{document.language}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{_escaped(document.title)}</title>\n"
        '<link rel="icon" href="data:,">\n'
        f"<style>\n{style}</style>\n</head>\n<body>\n{body}\n</body>\n</html>\n"
    ).encode()


def _escaped(text: str) -> str:
    return html.escape(fonts.printable(text))


def _spacing_accent(match: re.Match[str]) -> str:
    return f"<mo>{_ACCENTS[match[1]]}</mo>"


def _font_face(family: str, font: Path, code_points: set[int], first: int = 0) -> str:
    if not code_points:
        return ""
    data = base64.b64encode(fonts.subset(font, code_points)).decode()
    return (
        f'@font-face {{ font-family: "{family}"; unicode-range: U+{first:X}-10FFFF;'
        f" src: url(data:font/otf;base64,{data}); }}\n"
    )


def _code_line(line: colouring.Line) -> str:
    return "".join(
        f'<span style="color:#{colour}">{_escaped(text)}</span>' if colour else _escaped(text)
        for text, colour in line
    )


def _picture(file: Path) -> str:
    """An SVG file as a data URL, for use in single quotes. This is a third shorter than base64."""
    svg = file.read_text(encoding="utf-8")
    svg = " ".join(svg[svg.index("<svg") :].split())
    for character in "%#'&<>":
        svg = svg.replace(character, f"%{ord(character):X}")
    return "data:image/svg+xml;charset=utf-8," + svg


class HtmlWriter:
    def __init__(self, document: model.Document) -> None:
        self.document = document
        self.numbering = Numbering(document)
        self.formulas = typeset.Formulas()

    def lines(self) -> Iterator[str]:
        document, numbering = self.document, self.numbering
        subtitle = f"<p>{_escaped(document.subtitle)}</p>" if document.subtitle else ""
        yield f"<header>\n<hgroup><h1>{_escaped(document.title)}</h1>{subtitle}</hgroup>"
        if document.cover:
            fields = (f"<dt>{_escaped(k)}</dt><dd>{_escaped(v)}</dd>" for k, v in document.cover)
            yield f"<dl>{''.join(fields)}</dl>"
        yield from map(self.block, numbering.summary)
        yield "</header>"
        if numbering.contents:
            yield f"<nav>\n<h2>{numbering.words.plain('contents')}</h2>"
            for entry, heading in numbering.contents:
                name = self.labelled(entry, heading.text)
                yield f'<a class="level{heading.level}" href="#{entry.anchor}">{name}</a>'
            yield "</nav>"
        yield "<main>"
        yield from map(self.block, numbering.body)
        yield "</main>"

    def block(self, entry: Entry) -> str:
        match entry.block:
            case model.Heading(text) if not entry.anchor:
                return f"<h2>{self.text(text)}</h2>"
            case model.Heading(text, level):
                tag = f"h{level + 1}"
                return f'<{tag} id="{entry.anchor}">{self.labelled(entry, text)}</{tag}>'
            case model.Paragraph(text):
                return f"<p>{self.text(text)}</p>"
            case model.Bullets(items):
                return "<ul>" + "".join(f"<li>{self.text(item)}</li>" for item in items) + "</ul>"
            case model.Item(text, depth, mark):
                marked = f"<span>{mark}</span>{self.text(text)}"
                return f'<p class="item" style="padding-left:{1.8 * depth:.1f}em">{marked}</p>'
            case model.Formula(math):
                formula = self.formulas.placeholder(math, measuring.LINE, display=True)
                return f'<div class="formula scroll">{formula}</div>'
            case model.Table(_, caption) as table:
                rows = "\n".join(self.rows(table))
                inside = f'<div class="scroll" tabindex="0"><table>\n{rows}\n</table></div>'
                return (
                    f'<figure id="{entry.anchor}">{self.caption(entry, caption)}{inside}</figure>'
                )
            case model.Figure(_, caption) as figure:
                inside = f'<div class="pictures scroll">{"".join(self.pictures(figure))}</div>'
                return (
                    f'<figure id="{entry.anchor}">{inside}{self.caption(entry, caption)}</figure>'
                )
            case model.Listing() as listing:
                code = "\n".join(map(_code_line, colouring.lines(listing)))
                return f"<pre><code>{code}</code></pre>"
            case model.Note(text, warning):
                return (
                    f'<aside class="{"warning" if warning else "note"}">{self.text(text)}</aside>'
                )
        raise TypeError(f"Not a block of a report: {entry.block!r}")

    def labelled(self, entry: Entry, text: model.Content) -> str:
        label = f'<b class="label">{entry.label}</b> ' if entry.label else ""
        return label + self.text(text)

    def caption(self, entry: Entry, text: model.Content) -> str:
        return f"<figcaption>{self.labelled(entry, text)}</figcaption>"

    def rows(self, table: model.Table) -> Iterator[str]:
        columns = table_layout.number_columns(table)
        header = (self.cell("th", table.header[column.index], column) for column in columns)
        yield f"<thead><tr>{''.join(header)}</tr></thead><tbody>"
        for at, row in enumerate(table.rows):
            cells = (
                self.cell("td", row[c.index], c, c.indents[at] if c.ragged else None)
                for c in columns
            )
            yield f"<tr>{''.join(cells)}</tr>"
        yield "</tbody>"

    def cell(
        self,
        tag: str,
        content: model.Content,
        column: table_layout.ColumnLayout,
        indent: float | None = None,
    ) -> str:
        text = self.text(content, measuring.WIDEST_CELL)
        # The widths count a digit as half an em, and in CSS a digit is 1ch wide.
        if indent is not None:
            style = f"width:{2 * column.span:.1f}ch;padding-left:{2 * indent:.2f}ch"
            text = f'<span class="in" style="{style}">{text}</span>'
        ems = measuring.width(content)
        kinds = ["n"] if column.indents else []
        if ems > _LONG_TEXT:
            kinds.append("long")
        elif tag == "td" and ems < _LONG_TEXT / 2:
            kinds.append("short")
        opening = f'{tag} class="{" ".join(kinds)}"' if kinds else tag
        return f"<{opening}>{text}</{tag}>"

    def pictures(self, figure: model.Figure) -> Iterator[str]:
        for file, size in zip(figure.files, measuring.picture_sizes(figure), strict=True):
            width, height = (int(_PIXELS_PER_POINT * points) for points in size)
            alt = _escaped(plain(figure.caption))
            source = _picture(Path(file))
            kind = "full" if size[0] > measuring.TEXT_WIDTH_PT / 2 else "half"
            attributes = f'class="{kind}" width="{width}" height="{height}"'
            yield f"""<img alt="{alt}" {attributes} src='{source}'>"""

    def text(self, content: model.Content, room: float = measuring.LINE - 4) -> str:
        match content:
            case str():
                return _escaped(content)
            case model.Number(digits, None, unit):
                return _escaped(digits + unit)
            case model.Number(digits, exponent, unit):
                power = f"<sup>{exponent}</sup>".replace("-", "−")
                return f'<span class="whole">{_escaped(digits)} × 10{power}{_escaped(unit)}</span>'
            case model.Math() | model.Matrix():
                return self.formulas.placeholder(content, room)
            case model.Strong(inner):
                return f"<strong>{self.text(inner, room)}</strong>"
            case model.Emphasis(inner):
                return f"<em>{self.text(inner, room)}</em>"
            case model.Code(text):
                return f"<code>{_escaped(text)}</code>"
            case model.Ref(key):
                target = self.numbering.target(key)
                return f'<a href="#{target.anchor}">{target.label}</a>'
        return "".join(self.text(item, room) for item in content)
