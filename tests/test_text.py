"""The user's own text, and the choice and the names of a chapter's parts."""

import io
import re
import zipfile
from contextlib import chdir

import numpy as np
import pandas as pd
import pytest
import yaml
from PIL import Image
from tests.folder import Folder, gaussian
from tests.programs import check_program, printed_by
from tests.test_writers import text_of

from prlab.errors import InputError
from prlab.figures.marks import bin_edges, counts_in
from prlab.report.content import latex
from prlab.report.content.compose import compose
from prlab.report.writers import write
from prlab.text.document import Figure, Formula, Heading, Item, Listing, Paragraph, Table
from prlab.text.phrases import plain

RULES = {"bayes": {}, "shared": {"method": "bayes", "covariance": "shared"}, "knn": {"k": 3}}
EXPERIMENTS = {
    "one": gaussian(classifiers=RULES, names={"a": "Apples", "x1": "Weight", "shared": "Linear"}),
    "swept": gaussian(
        classifiers=["bayes"], sweep={"priors.a": [0.2, 0.5, 0.9]}, detail=[0.2, 0.9]
    ),
    "file": {
        "files": {"train": "people.csv"},
        "steps": ["standardize"],
        "classifiers": {"knn": {"k": [1, 3]}, "tree": {"depth": 2}, "bayes": {}},
        "validation": ["loo", {"folds": 3, "repeats": 2}, {"bootstrap": 10}],
        "priors": {"z": 0.3, "=y'\"": 0.7},
        "loss": [[0, 2], [1, 0]],
    },
    "alone": {"files": {"train": {"a": [1.2, 0.7, 2.1]}}, "classifiers": ["parzen"]},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, rng = Folder(tmp_path_factory.mktemp("text")), np.random.default_rng(0)
    people = {"height": rng.normal(170, 8, 30).round(1), "hair": rng.choice(list("dfr"), 30)}
    people = pd.DataFrame(people).assign(kind=["z", "=y'\""] * 15)
    people.to_csv(folder.path / "people.csv", index=False)
    Image.new("RGB", (240, 120), "red").save(folder.path / "我的 图.jpg")
    folder.configure(experiments=EXPERIMENTS, report={"formats": "html"}).run()
    return folder


@pytest.fixture
def report(folder, tmp_path):
    """The document, with another text or other keys for the report and the experiment `one`."""

    def made(text=None, whole=None, encoding="utf-8", report=None, **keys):
        report = dict(report or {})
        for owner, file, source in ((keys, "one.md", text), (report, "all.md", whole)):
            if source is not None:
                (folder.path / file).write_bytes(source.encode(encoding))
                owner["text"] = file
        folder.configure(
            experiments=EXPERIMENTS | {"one": EXPERIMENTS["one"] | keys}, report=report
        )
        tables = (folder.results / f"{name}.csv" for name in ("audit", "conclusions"))
        with chdir(folder.path):
            return compose(folder.settings("", "report-html"), *tables, tmp_path)

    with chdir(folder.path):
        yield made


def chapter(document, number=0):
    starts = [i for i, b in enumerate(document.blocks) if isinstance(b, Heading) and b.level == 1]
    return document.blocks[starts[number] + 1 : starts[number + 1]]


def of_kind(blocks, kind):
    return [block for block in blocks if isinstance(block, kind)]


def headings(blocks, level=2):
    return [plain(each.text) for each in of_kind(blocks, Heading) if each.level == level]


def table(blocks, key):
    return next(each for each in of_kind(blocks, Table) if each.key == key)


def test_quotes_are_the_tables_cells(folder, report):
    errors = folder.overall("one").set_index("classifier")
    mean = folder.table("one/estimates").query("quantity == 'mean' and `class` == 'a'").value
    swept = folder.overall("swept").set_index("priors.a").error[0.9]
    text = (
        "{{errors: classifier=knn; split=test}}"
        " {{ Errors.accuracy：classifier=bayes；split=test | .3f}}"
        " {{errors.count: classifier=knn; split=test}} {{swept/errors: split=test; priors.a=0.9}}"
        " {{estimates: quantity=mean; class=a | .2f}} `{{errors}}`"
    )
    expected = (
        f"{errors.error.knn:.2%} {errors.accuracy.bayes:.3f} 80 {swept:.2%} "
        f"[{mean.iloc[0]:z.2f}; {mean.iloc[1]:z.2f}] {{{{errors}}}}"
    )
    assert plain(chapter(report(text))[0].text).replace("−", "-") == expected


def test_a_formula_quotes_a_cell_and_keeps_its_own_double_braces(folder, report):
    (formula, *_) = chapter(report("$$e = {{errors.count: classifier=knn; split=test}} x^{{2}}$$"))
    assert isinstance(formula, Formula) and plain(formula.math).replace(" ", "") == "e=80x^2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{{erors: split=test}}", "unknown table 'erors'. Did you mean 'errors'?"),
        ("{{errors.acuracy: split=test}}", "Did you mean 'accuracy'?"),
        ("{{errors: split=test}}", "add classifier"),
        ("{{errors: classifier=svm; split=test}}", "no row of one/errors.csv"),
        ("{{errors.risk: classifier=knn; split=test}}", "is empty"),
        ("{{errors: classifier=knn; split=test | 3}}", "'3' is no format"),
        ("{{two/errors: split=test}}", "unknown experiment 'two'"),
        ("{{errors: split=test}", "needs {{ and }} on one line"),
        ("{{figure: rok}}", "Did you mean 'roc'?"),
        ("See {{table: error}}.", "Did you mean 'errors'?"),
        ("{{section: eror}}", "unknown section"),
        ("See {{sections}}.", "paragraph of its own"),
        ("{{chapter: swept}}", "only the text of the whole report"),
        ("![a](none.png)", "there is no file none.png"),
        ("![a](https://example.org/a.png)", "there is no file"),
        ("![a](people.csv)", "cannot be read as a picture"),
        ("![a](<我的 图.jpg>){width=wide}", "as 50% or 6cm"),
        (r"$\frak{a}{$ and $\nothing$", "cannot set the formula"),
    ],
)
def test_a_fault_is_named_with_its_line(report, text, message):
    with pytest.raises(InputError, match=rf"one\.md, line 5: .*{re.escape(message)}"):
        report(f"# Aim\n<!-- a\nnote -->\n\n{text}\n")


def test_a_placed_table_leaves_its_section_and_a_mentioned_figure_is_brought_in(report):
    text = (
        "## Aim\nWhy.\n\n{{table: confusion}}\n\n## 3. Analysis\nSee {{figure: confusion}}.\n\nEnd."
    )
    blocks = chapter(report(text, sections=["errors", "confusion"]))
    keys = [getattr(block, "key", "") for block in blocks]
    assert headings(blocks) == ["Aim", "Results", "Analysis"]
    assert [key for key in keys if key] == ["one/confusion", "one/errors", "one/confusion.svg"]
    assert plain(blocks[-1].text) == "End." and isinstance(blocks[-2], Figure)


def test_the_whole_reports_text_orders_the_chapters(report):
    document = report(
        whole="# Title\n## 目的\n甲\n乙\n\n{{chapter: file}}\n\n## 结论\n丙", encoding="gbk"
    )
    assert document.title == "Title" and plain(chapter(document)[0].text) == "甲乙"
    assert headings(document.blocks, 1)[:6] == ["目的", "file", "one", "swept", "alone", "结论"]


def test_lists_tables_listings_and_pictures(report):
    text = (
        "1. a\n    - b\n2. c\n\n| n | x |\n|---|---|\n| i | -1.5 |\n\nTable: Mine\n\n"
        "```matlab\nx = {{1}};\n```\n\n![Red](<我的 图.jpg>){width=50%}"
    )
    blocks = chapter(report(text, sections=[]))
    items = [(each.mark, each.depth, plain(each.text)) for each in of_kind(blocks, Item)]
    assert items == [("1.", 1, "a"), ("–", 2, "b"), ("2.", 1, "c")]
    (own,), (figure,) = of_kind(blocks, Table), of_kind(blocks, Figure)
    assert (plain(own.caption), plain(own.header), plain(own.rows)) == ("Mine", "nx", "i−1.5")
    assert of_kind(blocks, Listing) == [Listing("x = {{1}};", "matlab")]
    assert 'viewBox="0 0 226.77 113.39"' in figure.files[0].read_text()  # half of 160 mm


@pytest.mark.parametrize("format", ["pdf", "html", "docx"])
def test_markup_stays_text(report, tmp_path, format):
    typed = ["<script>alert(1)</script>", 'a #read("config.yaml")', r"\input{config.yaml}"]
    text = "\n\n".join([*typed, "[go](javascript:alert(2))", "`<b>`{=html}", "![](<我的 图.jpg>)"])
    write(report(text + "\n\n- item $a_1$"), format, file := tmp_path / f"report.{format}")
    assert all(each.replace(" ", "") in text_of(file) for each in [*typed, "item"])
    raw = file.read_bytes()
    raw = zipfile.ZipFile(io.BytesIO(raw)).read("word/document.xml") if format == "docx" else raw
    assert b"<script" not in raw and b'="javascript' not in raw and b"/URI" not in raw


def test_the_latex_of_a_course_is_set_and_nothing_becomes_code():
    usual = [
        r"\boldsymbol{\mu}^\top \hat\Sigma^{-1} \bigl(x - \bar x\bigr) \tag{1}",
        r"\begin{vmatrix} a & b \\ c & d \end{vmatrix} \; A \cap B \otimes C \! \boxed{x}",
        r"\begin{cases} 1, & \text{若 } x > 0 \\ 0 \end{cases}",
        r"\argmax_i \frac{\partial J}{\partial w}",
        r"\begin{aligned} a &= 5\% \\ &= \text{\#panic()} \end{aligned}",
    ]
    found = latex.formulas([*usual, r"\input{a}", r"\phantom{x}", r"\cancel{x}"])
    assert [each is not None for each in found] == [True] * 5 + [False] * 3


def test_sections_are_chosen_and_ordered(report):
    blocks = chapter(report(sections=["roc", "samples"]))
    assert headings(blocks) == ["ROC analysis", "Samples and set-up"]
    assert [each.key for each in of_kind(blocks, Table)] == ["one/auc", "one/classes"]


def test_the_estimates_are_those_that_the_rules_use(folder, report):
    samples = pd.read_parquet(folder.results / "one/data/samples.parquet").query("split == 'train'")
    own = [np.cov(group[["x1", "x2"]].T, bias=True) for _, group in samples.groupby("label")]
    found = table(chapter(report()), "one/estimates")
    assert list(map(plain, found.header[3:])) == ["Covariance (Bayes)", "Covariance (Linear)"]
    for cell, expected in zip(found.rows[0][3:], [own[0], sum(own) / 2], strict=True):
        shown = [[float(str(entry).replace("−", "-")) for entry in row] for row in cell.rows]
        np.testing.assert_allclose(shown, expected, atol=6e-3)


def test_names_are_for_show_alone(folder, report):
    rows = table(chapter(report()), "one/confusion").rows
    assert [plain(row[:2]) for row in rows[::2]] == ["BayesApples", "LinearApples", "k-NNApples"]
    assert set(folder.table("one/confusion")["class"]) == {"a", "b"}
    with pytest.raises(InputError, match="Did you mean 'bayes'"):
        report(names={"bays": "Mine"})
    with pytest.raises(InputError, match="both be called 'b'"):
        report(names={"a": "b"})


def test_a_sweep_is_detailed_at_each_point(folder, report):
    blocks, errors = chapter(report(), 1), folder.overall("swept").set_index("priors.a").error
    rows = [list(map(plain, row)) for row in table(blocks, "swept/errors").rows]
    assert [row[0] for row in rows] == ["0.2", "", "0.9", ""]
    assert [row[2] for row in rows[1::2]] == [f"{errors[p]:.2%}" for p in (0.2, 0.9)]
    text = " ".join(plain(each.text) for each in of_kind(blocks, Paragraph))
    assert re.findall(r"With P\(a\)\s=\s([\d.]+)", text) == ["0.2", "0.9"]
    assert "priors.a" not in text
    with pytest.raises(InputError, match=r"one\.detail: 7 is not among"):
        report(sweep={"seed": [1, 2]}, detail=[7])


def test_the_appendix_lists_the_programs_or_the_users_own(folder, report):
    def listed(**keys):
        return [each.text for each in of_kind(report(report=keys).blocks, Listing)[1:]]

    assert listed() == [
        (folder.results / n / "program.py").read_text().strip() for n in EXPERIMENTS
    ]
    (folder.path / "mine.m").write_bytes("x = 1; % 我的程序".encode("gbk"))
    assert listed(program="mine.m") == ["x = 1; % 我的程序"]
    assert listed(program=[]) == []


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_a_program_prints_the_tables_numbers(folder, name):
    check_program(folder, name)


def test_a_program_needs_no_result(folder, tmp_path):
    alone = Folder(tmp_path)
    (alone.results / "one").mkdir(parents=True)
    (alone.results / "one/program.py").write_bytes((folder.results / "one/program.py").read_bytes())
    assert printed_by(alone, "one") == printed_by(folder, "one")


def test_a_changed_picture_makes_the_report_again(tmp_path):
    folder = Folder(tmp_path)
    (tmp_path / "a.md").write_text("![](a.png)")
    config = {"experiments": {"x": gaussian(text="a.md")}, "report": {"formats": "html"}}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    for colour in ("red", "blue"):
        Image.new("RGB", (9, 9), colour).save(tmp_path / "a.png")
        reran = folder.rerun()
    assert reran == {"results/report-html"}


@pytest.mark.parametrize(("step", "places"), [(1, 12), (1, 45), (0.1, 70), (5, 200)])
def test_a_histogram_of_values_on_a_grid_has_no_comb(step, places):
    values = np.repeat(np.arange(places) * step + 3, 20).astype(float)
    counts = counts_in(values, bin_edges([values]))
    assert counts.sum() == len(values) and len(set(counts[:-1])) == 1


def shown(blocks):
    return " / ".join(
        f"{getattr(each, 'mark', '')}{plain(each.rows if isinstance(each, Table) else each.text)}"
        for each in blocks
    )


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("2*3*4 and w'*x, *so*", "2*3*4 and w'*x, so"),
        (
            "See [1].\n[1]: 张学工. 模式识别\n[2]: Duda",
            "See [1]. / [1]: 张学工. 模式识别 / [2]: Duda",
        ),
        (
            "1) a\n2、乙\n（3）丙\n4.丁\n\n1.5 is a number",
            "1.a / 2.乙 / 3.丙 / 4.丁 / 1.5 is a number",
        ),
        ("a\n<!-- b -->\nc `<!-- d -->`", "a c <!-- d -->"),
        ("[TOC]\nSo:\n| a | b |\n|--|--|\n<!-- c -->\n| $x|y$ | 2 |", "So: / x \\| y2"),
        ("|  |  |\n|--|--|", ""),
        ("$ x_1 $ costs $5 and $6, {1,{2,3}}", "x_1 costs $5 and $6, {1,{2,3}}"),
        (r"{{errors.count：classifier＝knn; split=test \| .1f}}", "80.0"),
        (
            "## 姓名：张三\n## 1.5 times\n## Aim\n## 一、结论\nx",
            "姓名：张三 / 1.5 times / 结论 / x",
        ),
    ],
)
def test_markdown_is_read_as_it_was_meant(report, typed, expected):
    assert shown(chapter(report(typed, sections=[]))) == expected


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("---\ntitle: a\n---\n", "line 1: front matter"),
        ("a\n<!-- b\n\nc <!-- d -->", "line 2: this comment does not end"),
        ("| a | b |\n|--|--|\n| x | P(x|w) |", "line 3: this row has more cells"),
        ("$x = {{errors classifier=knn}}$", "line 1: .*unknown table"),
    ],
)
def test_what_would_lose_text_is_refused(report, typed, message):
    with pytest.raises(InputError, match=message):
        report(typed)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["1 Aim", "2 Analysis"], ["Aim", "ROC analysis", "Analysis"]),
        (["（一）目的", "（二）实验结果与分析"], ["目的", "ROC analysis", "实验结果与分析"]),
        (["Aim", "Results", "Notes"], ["Aim", "Results", "Notes"]),
    ],
)
def test_the_results_find_their_place(report, typed, expected):
    blocks = chapter(report("".join(f"## {each}\nx\n\n" for each in typed), sections=["roc"]))
    assert headings(blocks) == expected
    assert "ROC analysis" in headings(blocks) + headings(blocks, 3)


def test_a_chapters_text_comes_along_with_its_sections(report):
    document = report("Mine.", whole="# Aim\nx\n\n{{one/sections}}", sections=[])
    assert shown(document.blocks[:3]) == "Aim / x / Mine."


def test_a_scan_keeps_its_size(folder, report):
    Image.new("RGB", (600, 300)).save(folder.path / "scan.tif", dpi=(300, 300))
    (figure,) = chapter(report("![](scan.tif)", sections=[]))
    assert 'viewBox="0 0 144.00 72.00"' in figure.files[0].read_text()


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("5% + x", "5 % + x"),
        (r"\text{sect a} \cap", 'upright("sect a") inter'),
        (r"\begin{Vmatrix} a \\ b \end{Vmatrix}", 'mat(delim: "‖", a; b)'),
        (r"\begin{array}{cc} a & b \end{array} c", "mat(delim: #none, a, b) c"),
        (r"w^{\rm T} {a \over b} \R", "w^(upright(T)) a / b bb(R)"),
        (r"a \\ b", "a\\\nb"),
    ],
)
def test_a_formula_keeps_its_meaning(typed, expected):
    assert plain(latex.formulas([typed])[0]) == expected
