"""The chapter that any experiment gets, the first page and the appendix, from one real run."""

import re
import subprocess
import sys

import pytest
import yaml
from tests.folder import Folder, gaussian

from prlab import KNN, Bayes, Fisher, InputError, NearestMean
from prlab.errors import FitError
from prlab.report.content.causes import cause
from prlab.report.content.compose import compose
from prlab.report.writers import write
from prlab.settings.methods import MethodInfo
from prlab.settings.point import ClassifierSettings
from prlab.text.document import Bullets, Formula, Heading, Listing, Note, Paragraph, Table
from prlab.text.phrases import plain

DUDA = {"a": {"mean": [3, 6], "cov": [0.5, 2]}, "<b>$x_": {"mean": [3, -2], "cov": 2}}
CONFIG = {
    "report": {"title": "A *title*", "cover": {"Number": "0001", "Teacher": None}},
    "experiments": {
        "duda": gaussian(
            DUDA,
            loss=[[0, 1], [1, 0]],
            predict=[[3, 5]],
            classifiers={"optimal": {}, "fisher": {}, "knn": {"k": [1, 3]}},
        ),
        "table": {
            "files": {"train": "wide.csv"},
            "validation": {"folds": 2, "repeats": 1},
            "classifiers": ["fisher"],
        },
        "study": gaussian(
            classifiers={"bayes": {}, "fisher": {}},
            replicates=3,
            loss=[[0, 1], [3, 0]],
            sweep={"gaussian.train": list(range(2, 72))},
        ),
        # Its written chapter is about classifiers, and this lab has none left.
        "lab2": gaussian(chapter="lab2", test=0, train=1, classifiers={}),
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("report")).configure(**CONFIG)
    lines = [",".join([*(f"band {j}" for j in range(8)), "still", "letter"])]
    for i in range(96):
        values = [(i * i * (j + 2) + i * j**3) % 101 + 10 * (i % 8 == j) for j in range(8)]
        lines.append(",".join(map(str, [*values, 7, "ABCDEFGH"[i % 8]])))
    (folder.path / "wide.csv").write_text("\n".join([*lines, "1,2,3,4,5,6,7,,7,A"]))
    folder.run("report.pdf")
    return folder


@pytest.fixture
def settings(folder, monkeypatch):
    monkeypatch.chdir(folder.path)
    return folder.settings("", "report-pdf")


@pytest.fixture
def report(folder, settings):
    results = folder.results
    return lambda **more: compose(
        settings | more, results / "audit.csv", results / "conclusions.csv"
    )


def chapters(document):
    found = {}
    for block in document.blocks:
        if isinstance(block, Heading) and block.level == 1:
            own = found[plain(block.text)] = []
        else:
            own.append(block)
    return found


def prose(blocks):
    parts = [b.items if isinstance(b, Bullets) else [b.text] for b in blocks if _is_text(b)]
    return " ".join(plain(text) for part in parts for text in part)


def _is_text(block):
    return isinstance(block, Paragraph | Note | Bullets)


def table(blocks, key):
    (found,) = (b for b in blocks if isinstance(b, Table) and b.key.endswith(f"/{key}"))
    header = [plain(cell) for cell in found.header]
    return [dict(zip(header, map(plain, row), strict=True)) for row in found.rows]


def test_the_first_page(report):
    document = report()
    assert (document.title, document.cover) == ("A *title*", [("Number", "0001"), ("Teacher", "")])
    assert "The Bayes error is 0.21%." in prose(document.summary)
    assert report(title=None, language="zh").title == "模式识别实验报告"
    assert [*chapters(document)][3:] == [
        "Fisher's linear classifier",
        "Reproducing this report",
        "Program",
    ]


def test_a_rule_is_written_out(report):
    """Duda, Hart and Stork's boundary x2 = 3.514 − 1.125 x1 + 0.1875 x1², times 4."""
    blocks = chapters(report())["duda"]
    formulas = [plain(b.math).replace(" thin", "") for b in blocks if isinstance(b, Formula)]
    assert "g(bold(x)) =  - 0.75 x_1^2 + 4.5 x_1 + 4 x_2 - 14.06" in formulas
    text = prose(blocks)
    assert "for “a” where g > 0, and otherwise for “<b>$x_”" in text
    assert "The training samples chose 1 for the number of neighbours k." in text
    assert "ignores" not in text  # the experiment has no priors or losses to ignore
    assert text.count("A vote weighs its class") == 1


def test_a_simulated_error_is_not_called_exact(report, folder):
    blocks = chapters(report())["duda"]
    rows = {row["Classifier"]: row for row in table(blocks, "errors")}
    errors = folder.overall("duda").set_index("classifier")
    assert (rows["Optimal rule"]["Exact"], rows["Optimal rule"]["Simulated"]) == ("0.21%", "–")
    assert rows["k-NN"]["Exact"] == "–"
    assert rows["k-NN"]["Simulated"].startswith(f"{errors.simulated['knn']:.2%} ± ")
    assert [row["Decision"] for row in table(blocks, "predictions")] == ["a"] * 3


WITH_ROC = {"title": None, "sections": ["samples", "classifiers", "roc"]}


def test_the_appendix_says_how_a_file_was_read(report, settings):
    found = chapters(report(chapters=settings["chapters"] | {"table": WITH_ROC}))
    blocks, text = found["table"], prose(found["table"])
    assert "8 classes, with 96 training samples (12 of each class)" in text and "UTF-8" not in text
    assert "left out for a missing label or value: 1" in prose(found["Reproducing this report"])
    assert "Left out as constant, or as a copy of other features: still." in text
    assert "2-fold cross-validation" in text
    assert [*table(blocks, "auc")[0]] == [
        "Mean AUC",
        "Lowest (class)",
        "Highest (class)",
    ]
    assert text.count("wide.csv") == 1


def test_a_long_study_gets_a_short_table_and_owns_up_to_failures(report, folder):
    blocks = chapters(report())["study"]
    sizes = [row["N"] for row in table(blocks, "sweep") if row["N"]]
    assert (len(sizes), sizes[0], sizes[-1]) == (12, "2", "71")
    assert "Fits that failed: 3." in prose(blocks)
    assert "singular" in table(blocks, "failures")[0]["Cause"]
    errors = folder.overall("study").error
    assert f"at {errors.min():.2%}. It is highest" in prose(blocks)
    assert f"at {errors.max():.2%}." in prose(blocks)


def test_a_sweep_with_a_loss_shows_the_risk(report, folder):
    blocks = chapters(report())["study"]
    risks = folder.overall("study").set_index(["gaussian.train", "classifier"]).risk
    assert f"at {risks.min():#.3g}." in prose(blocks)
    assert table(blocks, "sweep_risk")[-1]["Risk"] == f"{risks[71, 'fisher']:#.4g}"
    assert "study/sweep_risk.svg" in [getattr(block, "key", "") for block in blocks]


def test_grids_without_a_figure_are_owned_up_to(report, settings):
    settings["experiments"][2].grids[:] *= 21
    assert "21 series of runs. The first 20 get figures" in prose(chapters(report())["study"])


LINE = [[0, 0], [1, 0], [0, 1], [1, 1]]


@pytest.mark.parametrize(
    ("model", "samples", "words"),
    [
        (Fisher(), LINE, "离散度矩阵"),
        (Bayes(), LINE, "“甲”类的协方差矩阵奇异：2 个样本"),
        (Bayes(covariance="shared"), LINE, "各类共用"),
        (Bayes(), [[0], [0], [1], [2]], "全都相同"),
        (Bayes(), [[0]] * 4, "常数"),
        (KNN(k=9), LINE, "k 为 9"),
        (NearestMean(prototypes=3), LINE, "只有 2 个"),
    ],
)
def test_the_cause_of_a_failed_fit_is_put_into_chinese(model, samples, words):
    with pytest.raises(InputError) as caught:
        model.fit(samples, ["甲", "甲", "龙", "龙"])
    error = caught.value.within("fold_left_out")
    assert plain(cause(error.details, "en")) == str(error).replace("`", "")
    text = plain(cause(error.details, "zh"))
    assert words in text and not re.search("[a-z]+ [a-z]+ [a-z]+", text)
    assert cause(FitError("a *new* cause").details, "zh") == "a *new* cause"


def test_a_lab_that_no_longer_fits_its_chapter_gets_the_plain_one(report, folder):
    blocks = chapters(report())["Fisher's linear classifier"]
    assert [plain(b.text) for b in blocks if isinstance(b, Heading)] == [
        "Samples and set-up",
        "Estimates",
    ]
    assert set(folder.table("conclusions").verdict) == {"untested"}


def test_a_method_without_a_text_is_described_by_its_docstring(report, settings):
    novel = MethodInfo("A *new* rule.", is_external=False, learns=True, takes=("priors",))
    settings["experiments"][0].points[0].classifiers["fisher"] = ClassifierSettings(
        "new", {"depth": 2}
    )
    text = prose(chapters(report(methods=settings["methods"] | {"new": novel}))["duda"])
    assert "A *new* rule. The option depth is 2." in text


def test_the_appendix_has_the_config_and_the_programs(report):
    document = report()
    config, *code = (b.text for b in document.blocks if isinstance(b, Listing))
    assert yaml.safe_load(config) == CONFIG
    assert ["prlab.experiment(" in each for each in code] == [True] * 4


@pytest.mark.parametrize(("language", "format"), [("zh", "pdf"), ("en", "html"), ("zh", "docx")])
def test_every_writer_takes_the_content(report, tmp_path, language, format):
    write(report(language=language), format, tmp_path / "report")
    start = {"pdf": b"%PDF", "html": b"<!DOCTYPE html>", "docx": b"PK"}[format]
    assert (tmp_path / "report").read_bytes().startswith(start)


def test_an_unknown_chapter_is_refused(tmp_path):
    folder = Folder(tmp_path).configure(experiments={"mine": gaussian(chapter="neighbors")})
    message = "experiments.mine.chapter: unknown chapter 'neighbors'. Did you mean 'neighbours'?"
    assert message in folder.refused()
    assert not list(folder.results.glob("**/*.log"))


def test_the_content_imports_nothing_heavy():
    code = (
        "import sys, prlab.report.content\n"
        "print(*{'matplotlib', 'numba', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
