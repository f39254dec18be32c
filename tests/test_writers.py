import os
import re
import subprocess
import sys
import uuid
import zipfile
from functools import partial
from html import unescape
from pathlib import Path

import docx
import numpy as np
import pypdfium2
import pytest
import typst
import uharfbuzz
from lxml import etree
from tests import sample_report
from tests.browser import visit
from tests.sample_report import AWKWARD, LONG_NAME

from prlab.errors import InputError
from prlab.paths import REPORT
from prlab.report.writers import FORMATS, omml, pdf, typeset, write
from prlab.report.writers.numbering import Numbering
from prlab.text.document import Document, Formula, Heading, Math, Paragraph, Ref, Table
from prlab.text.phrases import PLACEHOLDER, Phrases, matrix, number, templates

WORD = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """en, zh and awkward in each format."""
    folder = tmp_path_factory.mktemp("报告 reports")
    documents = {language: sample_report.ordinary(folder, language) for language in ("en", "zh")}
    for name, document in (documents | {"awkward": sample_report.awkward(folder)}).items():
        for format in FORMATS:
            write(document, format, folder / f"{name}.{format}")
    return folder


def word_xml(path):
    return etree.fromstring(zipfile.ZipFile(path).read("word/document.xml"))


def text_of(path):
    """A report's text without its blanks, since lines break anywhere."""
    if path.suffix == ".pdf":
        text = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    elif path.suffix == ".html":
        body = path.read_text(encoding="utf-8").partition("<body>")[2]
        text = unescape(re.sub("<[^>]*>", "", body))
    else:
        text = "".join(word_xml(path).xpath("//w:t/text() | //m:t/text()", namespaces=WORD))
    return "".join(text.split())


@pytest.mark.parametrize("format", FORMATS)
def test_text_stays_text(folder, format):
    text = text_of(folder / f"awkward.{format}")
    for typed in ("".join(each.split()) for each in [*AWKWARD, LONG_NAME]):
        assert re.search(re.escape(f"plain{typed}strong{typed}code{typed}math") + "[μ𝜇]", text)
        assert f"μ{typed}" in text.replace("𝜇", "μ")
    assert "bell[U+0007]null[U+0000]turn[U+202E]half[U+D800]" in text
    assert ("hangul[U+D55C]" if format == "pdf" else "hangul한") in text


@pytest.mark.parametrize("format", FORMATS)
def test_references_name_their_table_in_the_language(folder, format):
    assert "1,000,000samples(Table3)" in text_of(folder / f"en.{format}")
    assert "（表3）" in text_of(folder / f"zh.{format}")


@pytest.mark.parametrize("format", FORMATS)
def test_a_wide_table_loses_no_cell_and_a_huge_matrix_keeps_its_corners(folder, format):
    text = text_of(folder / f"awkward.{format}")
    values = np.random.default_rng(0).normal(size=(60, 60)) * 100
    assert all(f"{value:.3f}".replace("-", "−") in text for value in values[:55, :30].flat)
    assert "⋱" in text
    assert f"{values[-1, -1]:.1f}".replace("-", "−") in text


def test_another_process_at_another_time_gives_the_same_bytes(folder, tmp_path):
    code = (
        "import pathlib, sys, time\n"
        "from prlab.report.writers import FORMATS, write\n"
        "from tests.sample_report import ordinary\n"
        "time.time = lambda: 2e9\n"
        "folder = pathlib.Path(sys.argv[1])\n"
        "for format in FORMATS: write(ordinary(folder, 'zh'), format, folder / f'zh.{format}')"
    )
    settings = os.environ | {"PYTHONHASHSEED": "1", "TZ": "Asia/Shanghai", "RAYON_NUM_THREADS": "1"}
    root = Path(__file__).parents[1]
    subprocess.run([sys.executable, "-c", code, tmp_path], check=True, env=settings, cwd=root)
    for name in (f"zh.{format}" for format in FORMATS):
        assert (tmp_path / name).read_bytes() == (folder / name).read_bytes(), name


@pytest.mark.parametrize("name", ["en", "zh", "awkward"])
def test_nothing_is_past_the_margin(folder, name):
    for page in pypdfium2.PdfDocument(folder / f"{name}.pdf"):
        ink = page.render(scale=25.4 / 72, grayscale=True).to_numpy().squeeze() < 250  # In mm.
        rows, columns = np.nonzero(ink)
        assert 24 <= columns.min() <= columns.max() <= 186
        assert 10 <= rows.min() <= rows.max() <= 287


def test_decimal_points_are_in_line(tmp_path):
    values = [number(1234.5, ".1f"), number(-2.25, ".2f"), number(3.1e-9), number(0.5, ".1%")]
    table = Table("t", "Values", ["Value"], [[value] for value in values])
    write(Document("Title", summary=[table]), "pdf", tmp_path / "t.pdf")
    page = pypdfium2.PdfDocument(tmp_path / "t.pdf")[0].get_textpage()
    points = [at for at, each in enumerate(page.get_text_range()) if each == "."]
    assert len(points) == 4
    assert np.ptp([page.get_charbox(at)[0] for at in points]) < 0.5  # Points; a digit is 4.


def test_the_pdf_has_bookmarks_and_repeats_a_header(folder):
    marks = [mark.get_title() for mark in pypdfium2.PdfDocument(folder / "en.pdf").get_toc()]
    assert marks[0].split() == ["1", "Fisher's", "discriminant"]
    assert marks[-1].split() == ["A.1", "Fisher"]
    assert text_of(folder / "awkward.pdf").count("Rowfeature_0") == 2


def template_document(language):
    """Every template of a language as a paragraph, with 1 for each placeholder."""
    say = Phrases(language, "layout")
    topics = sorted(path.stem for path in (REPORT / language).glob("*.yaml"))
    texts = [text for topic in topics for text in templates(language, topic).values()]
    filled = (say.fill(t, **{name: 1 for name, _ in PLACEHOLDER.findall(t)}) for t in texts)
    return Document("Templates", language, blocks=[Paragraph(text) for text in filled])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_template_can_be_set_in_word_and_html(language, tmp_path):
    for format in ("html", "docx"):
        write(template_document(language), format, tmp_path / f"all.{format}")
        assert "Templates" in text_of(tmp_path / f"all.{format}")


def test_the_pdf_has_no_missing_glyph(monkeypatch, tmp_path):
    def archival(run, source, files, **options):
        """PDF/A forbids the .notdef glyph, so Typst refuses to write one. It wants a date."""
        dated = source + "\n#set document(date: datetime(year: 2000, month: 1, day: 1))"
        return run(dated, files, pdf_standards="a-2b", **options)

    monkeypatch.setattr(typeset, "run", partial(archival, typeset.run))
    samples = [sample_report.awkward(tmp_path), sample_report.ordinary(tmp_path, "zh", 1)]
    for document in [*samples, template_document("en"), template_document("zh")]:
        assert pdf.render(document).startswith(b"%PDF")
    with pytest.raises(typst.TypstError, match="could not be displayed"):
        pdf.render(Document("Title", blocks=[Paragraph(Math(['"한"']))]))


@pytest.mark.parametrize(("name", "width", "pictures"), [("zh", 1300, 6), ("awkward", 360, 1)])
def test_the_page_loads_in_a_browser(folder, name, width, pictures):
    seen = visit(folder / f"{name}.html", width)
    assert (seen.failed, seen.dead_links, seen.overflow, seen.pictures) == ([], [], 0, pictures)
    assert name != "awkward" or all(text in seen.text for text in AWKWARD)


def test_the_browser_check_sees_faults(tmp_path):
    page = tmp_path / "faulty.html"
    page.write_text('<meta charset="utf-8"><img src="gone.png"><a href="#no">' + "x" * 300)
    seen = visit(page)
    assert any("gone.png" in request for request in seen.failed)
    assert "favicon.ico" in seen.failed
    assert seen.dead_links == ["#no"]
    assert seen.overflow > 0


def test_word_has_real_headings_tables_and_pictures(folder):
    file = docx.Document(folder / "zh.docx")
    chapters = [each.text for each in file.paragraphs if each.style.name == "Heading 1"]
    assert chapters == ["Fisher 线性判别", "Fisher 线性判别", "Program"]
    assert [cell.text for cell in file.tables[0].rows[2].cells][:3] == ["Bayes", "1,200", "−12.50"]
    assert len(file.inline_shapes) == 6
    assert file.core_properties.title == "统计模式识别实验报告"
    body = word_xml(folder / "zh.docx")
    used = body.xpath(
        "//w:pStyle/@w:val | //w:rStyle/@w:val | //w:tblStyle/@w:val", namespaces=WORD
    )
    assert set(used) <= {style.style_id for style in file.styles}
    anchors = set(body.xpath("//w:hyperlink/@w:anchor", namespaces=WORD))
    assert anchors <= set(body.xpath("//w:bookmarkStart/@w:name", namespaces=WORD))


def test_word_carries_its_chinese_glyphs(folder):
    """Undone as ECMA-376, 17.8.1 says: the first 32 bytes by the key's, in reverse."""
    package = zipfile.ZipFile(folder / "zh.docx")
    table = etree.fromstring(package.read("word/fontTable.xml"))
    wanted = {ord(each) for each in text_of(folder / "zh.docx") if "\u3000" <= each <= "\uffef"}
    keys = table.xpath("//w:embedRegular/@w:fontKey", namespaces=WORD)
    assert len(keys) == 2 and wanted
    for at, key in enumerate(keys, 1):
        data = package.read(f"word/fonts/font{at}.odttf")
        head = bytes(data[i] ^ uuid.UUID(key).bytes[15 - i % 16] for i in range(32))
        assert wanted <= set(uharfbuzz.Face(head + data[32:]).unicodes)


def test_word_sets_a_cell_in_the_tables_own_type(tmp_path):
    cells = [matrix([[1, -2], [3, 4]]), Math(["S_w"]), Math(["a/b"])]
    blocks = [Heading("A"), Paragraph("So:"), Formula(Math(["x"])), Table("t", "", "abc", [cells])]
    write(Document("", blocks=blocks), "docx", tmp_path / "t.docx")
    body = word_xml(tmp_path / "t.docx")
    find = partial(body.xpath, namespaces=WORD)
    assert find("//w:tc/w:tbl//w:t/text()") == ["1", "−2", "3", "4"]
    assert find("//w:tc//w:r[w:rPr/w:vertAlign]/w:t/text()") == ["w"]
    assert find("//w:tc//m:t/text()") == ["a", "b"]
    assert find("//w:p[w:r/w:t='So:']/w:pPr/w:keepNext")
    assert " PAGEREF section_1 \\h " in find("//w:instrText/text()")


def equation_lines(source, room=40):
    formulas = typeset.Formulas()
    formulas.placeholder(Math([source]), room, display=True)
    declared = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in WORD.items())
    lines = omml.display(formulas.compiled()[0], room)
    return [etree.fromstring(f"<p {declared}>{line}</p>") for line in lines]


@pytest.mark.parametrize(
    ("source", "path", "text"),
    [
        ("a/(b + c)", "m:f/m:den", "b+c"),
        ("sum_(k=1)^N x_k y + z", "m:nary[m:naryPr/m:chr/@m:val='∑']/m:e", "xky"),
        ("integral_a^b f", "m:nary[m:naryPr/m:limLoc/@m:val='subSup']/m:sup", "b"),
        ("hat(mu)", "m:acc[m:accPr/m:chr/@m:val='\u0302']/m:e", "μ"),
        ("overline(x y)", "m:bar/m:e", "xy"),
        ("root(3, x)", "m:rad/m:deg", "3"),
        ("x_i^2", "m:sSubSup/m:sup", "2"),
        ("max_i", "m:limLow/m:lim", "i"),
        ("bold(x) y", "m:r[m:rPr/m:sty/@m:val='bi']", "x"),
        ("cal(N)", "m:r[m:rPr/m:scr/@m:val='script']", "N"),
        ('mat(delim: "[", 1, 2; 3, 4)', "m:d[m:dPr/m:endChr/@m:val=']']/m:e/m:m/m:mr[2]", "34"),
        ("cases(1, 2)", "m:d[m:dPr/m:endChr/@m:val='']", "12"),
    ],
)
def test_equations_in_word(source, path, text):
    (line,) = equation_lines(source)
    assert "".join(line.xpath(f"//m:oMath/{path}//m:t/text()", namespaces=WORD)) == text


def test_a_long_equation_in_word_runs_over_several_lines():
    lines = equation_lines(" + ".join(map(str, range(60))))
    assert len(lines) > 1
    text = "".join("".join(line.itertext()) for line in lines).replace("\u200b", "")
    assert text == "+".join(map(str, range(60)))


def test_headings_are_numbered():
    headings = [
        Heading("", 1),
        Heading("", 2),
        Heading("", 3),
        Heading("", 2, numbered=False),
        Heading("", 2),
        Heading("", 1, numbered=False),
        Heading("", 2),
        Heading("", 1),
        Heading("", 1, appendix=True),
        Heading("", 2),
    ]
    numbers = [entry.number for entry in Numbering(Document("", blocks=headings)).body]
    assert numbers == ["1", "1.1", "1.1.1", "", "1.2", "", "", "2", "A", "A.1"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_document_of_a_title_alone(format, tmp_path):
    write(Document("Alone"), format, tmp_path / f"alone.{format}")
    assert text_of(tmp_path / f"alone.{format}").startswith("Alone")


def test_mistakes_are_named(tmp_path):
    table = Table("t", "", ["a"], [["b", "c"]])
    with pytest.raises(InputError, match="pdf, html, docx"):
        write(Document(""), "odt", tmp_path / "out")
    with pytest.raises(KeyError, match="'gone'"):
        write(Document("", blocks=[Paragraph(Ref("gone"))]), "html", tmp_path / "out")
    with pytest.raises(KeyError, match="Two tables"):
        write(Document("", blocks=[table, table]), "html", tmp_path / "out")
    with pytest.raises(ValueError, match="not as long as its header"):
        write(Document("", blocks=[table]), "html", tmp_path / "out")
    assert not (tmp_path / "out").exists()
