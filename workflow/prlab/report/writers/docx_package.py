"""What surrounds the body of a Word file: styles, page, header, properties, and the zip itself."""

import io
import uuid
import zipfile
from typing import Any

import docx
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.shape import CT_Inline
from docx.shared import Mm, Pt
from lxml import etree

from prlab.paths import REPORT
from prlab.report.writers.measuring import shortened
from prlab.text import fonts
from prlab.text.document import TEXT_WIDTH_MM, Document
from prlab.text.fonts import printable

TWIPS_PER_POINT = 20
_LOCALES = {"en": "en-GB", "zh": "zh-CN"}
_LONGEST_PROPERTY = 255
_FONT_TYPE = "application/vnd.openxmlformats-officedocument.obfuscatedFont"
_FONT_KEY = uuid.UUID(int=2**128 // 7)  # Any will do, and a fixed one keeps the bytes the same.
# The styles name the Chinese fonts that come with Word, because Word may not load embedded fonts in
# our format (CFF). Our fonts are embedded under those names, and LibreOffice uses them.
_EMBEDDED_FONTS = {"SimSun": fonts.SERIF, "SimHei": fonts.SANS}


def paragraph(style: str, runs: str, settings: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{settings}</w:pPr>{runs}</w:p>'


class Package:
    """An empty Word file with the report's styles.

    `appendix` is the label of an appendix, with "%1" in place of its letter.
    """

    def __init__(self, document: Document, appendix: str) -> None:
        self._file = docx.Document()
        self._pictures = 0
        self._words = document.title + appendix
        self._set_styles(appendix)
        self._set_page(document.title)
        self._set_properties(document)

    def picture(self, png: bytes, size: tuple[float, float], description: str) -> str:
        """Add a picture of a size in points, and give the XML that shows it."""
        self._pictures += 1
        name = f"picture{self._pictures}.png"
        # python-docx's own call would hash every earlier picture again, to look for a copy.
        part = Part(PackURI(f"/word/media/{name}"), CONTENT_TYPE.PNG, png)
        relation = self._file.part.relate_to(part, RELATIONSHIP_TYPE.IMAGE)
        inline = CT_Inline.new_pic_inline(self._pictures, relation, name, *map(Pt, size))
        # Otherwise LibreOffice adds a margin, and two pictures no longer fit side by side.
        for side in ("distL", "distR"):
            inline.set(side, "0")
        inline.docPr.set("descr", printable(description))
        return etree.tostring(inline, encoding="unicode")

    def saved(self, body: str) -> bytes:
        """The file's bytes with this body. They hold no timestamp, so they are reproducible."""
        old = self._file.element.body
        new = parse_xml(f"<w:body {nsdecls('w', 'm')}>{body}</w:body>")
        new.append(old.sectPr)
        self._file.element.replace(old, new)
        self._embed_fonts(fonts.chinese(body + self._words))
        stamped, result = io.BytesIO(), io.BytesIO()
        self._file.save(stamped)
        with zipfile.ZipFile(stamped) as source, zipfile.ZipFile(result, "w") as target:
            for name in source.namelist():
                member = zipfile.ZipInfo(name)
                member.create_system = 0
                packing = zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
                target.writestr(member, source.read(name), packing)
        return result.getvalue()

    def _embed_fonts(self, code_points: set[int]) -> None:
        """Embeds the characters in use, for machines without a Chinese font (ECMA-376, 17.8.1)."""
        _drop(self._file.part.rels, RELATIONSHIP_TYPE.FONT_TABLE)
        if not code_points:
            return
        entries, files = [], {}
        for at, (name, font) in enumerate(_EMBEDDED_FONTS.items(), 1):
            data = bytearray(fonts.subset(font, code_points))
            data[:32] = (a ^ b for a, b in zip(data[:32], 2 * _FONT_KEY.bytes[::-1], strict=True))
            files[f"rId{at}"] = Part(
                PackURI(f"/word/fonts/font{at}.odttf"), _FONT_TYPE, bytes(data)
            )
            key = f"{{{_FONT_KEY}}}".upper()
            entries += [
                f'<w:font w:name="{name}"><w:charset w:val="86"/>',
                f'<w:embedRegular r:id="rId{at}" w:fontKey="{key}" w:subsetted="1"/></w:font>',
            ]
        xml = f"<w:fonts {nsdecls('w', 'r')}>{''.join(entries)}</w:fonts>"
        table = Part(PackURI("/word/fontTable.xml"), CONTENT_TYPE.WML_FONT_TABLE, xml.encode())
        for relation, file in files.items():
            table.load_rel(RELATIONSHIP_TYPE.FONT, file, relation)
        self._file.part.relate_to(table, RELATIONSHIP_TYPE.FONT_TABLE)

    def _set_styles(self, appendix: str) -> None:
        text = (REPORT / "word-styles.xml").read_text(encoding="utf-8")
        style_xml = parse_xml(text.replace("APPENDIX", appendix).encode())
        self._file.styles.element[:] = style_xml.find(qn("w:styles"))
        self._file.part.numbering_part.element[:] = style_xml.find(qn("w:numbering"))
        self._file.settings.element[:] = style_xml.find(qn("w:settings"))
        _drop(self._file.part.rels, "stylesWithEffects")

    def _set_page(self, title: str) -> None:
        section = self._file.sections[0]
        section.page_width, section.page_height = Mm(210), Mm(297)
        section.left_margin = section.right_margin = Mm((210 - TEXT_WIDTH_MM) / 2)
        section.top_margin, section.bottom_margin = Mm(25), Mm(22)
        section.different_first_page_header_footer = True
        section.header.paragraphs[0].text = shortened(printable(title), 45)
        page = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
        for footer in (section.footer, section.first_page_footer):
            footer.paragraphs[0]._p.append(parse_xml(page))

    def _set_properties(self, document: Document) -> None:
        properties = self._file.core_properties
        properties._element.clear()  # The template's author and dates.
        properties.title = printable(document.title)[:_LONGEST_PROPERTY]
        properties.language = _LOCALES.get(document.language, document.language)
        _drop(self._file.part.package.rels, RELATIONSHIP_TYPE.THUMBNAIL)


def _drop(relations: Any, kind: str) -> None:
    for key in [key for key, relation in relations.items() if relation.reltype.endswith(kind)]:
        del relations[key]
