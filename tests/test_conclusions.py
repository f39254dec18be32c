"""The labs' conclusions: their verdicts follow from the results, and the chapters quote them."""

import csv
import shutil

import numpy as np
import pandas as pd
import pytest
from prlab.audit.chapters import Scope, paired_se, written
from prlab.report.content.outlined import WrittenChapter
from scipy import stats
from tests.folder import Folder

from prlab.audit.conclusions import conclusions, outcome, verdict
from prlab.report.content import compose
from prlab.results.reader import ExperimentResults
from prlab.results.rows import Missing, ResultRow
from prlab.text.document import Figure, Heading, Note, Paragraph, Table
from prlab.text.phrases import plain, templates

# By theory, and by far larger simulations than those of the default run.
TRUTH = {
    "estimates_improve": "supported",
    "spread_shrinks": "refuted",
    "fisher_errs_more": "partly",
    "scale_is_free": "supported",
    "ten_beat_one": "supported",
    "size_matters_little": "measured",
    "more_neighbours_cost_more": "remark",
    "error_keeps_falling": "refuted",
    "bayes_threshold_is_best": "supported",
    "noise_mean_raises_error": "refuted",
    "noise_raises_error": "supported",
    "priors_move_threshold": "measured",
    "amplitude_helps": "supported",
}


@pytest.fixture(scope="module")
def labs(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("labs"))
    folder.run("report.pdf")
    return folder


@pytest.fixture
def settings(labs, tmp_path, monkeypatch):
    """The report's settings, with a copy of the results in the working directory."""
    unread = shutil.ignore_patterns("samples*.parquet", "*.bundle")
    shutil.copytree(labs.results, tmp_path / "results", ignore=unread)
    monkeypatch.chdir(tmp_path)
    return labs.settings("", "report-pdf")


def verdicts(settings):
    rows = conclusions([ExperimentResults(info) for info in settings["experiments"]], "en")
    return {row["id"]: row["verdict"] for row in rows}


def report(settings, labs):
    return compose(settings, labs.results / "audit.csv", labs.results / "conclusions.csv")


def prose(document):
    return " ".join(plain(b.text) for b in document.blocks if isinstance(b, Paragraph | Note))


def edit(path, column, value, **where):
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    chosen = [row for row in rows if all(row[key] == text for key, text in where.items())]
    assert chosen
    for row in chosen:
        row[column] = value
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def test_the_default_run_finds_the_truth(labs):
    table = labs.table("conclusions")
    assert dict(zip(table.id, table.verdict, strict=True)) == TRUTH
    tests = table.set_index(["id", "test"])
    assert list(tests.outcome["fisher_errs_more"]) == ["supported", "refuted"]
    for key, expected in [("ten_beat_one", 0.01401 - 0.01128), ("size_matters_little", 0.001714)]:
        (row,) = tests.loc[key].itertuples()
        assert abs(row.effect - expected) < 4 * row.se
    shifts = [2.479726745 - 2.175627914, 2.939444915 - 2.330540428]
    assert list(tests.effect["priors_move_threshold"]) == pytest.approx(shifts, abs=1e-8)


@pytest.mark.parametrize(
    ("table", "column", "value", "where", "changed"),
    [
        ("neighbours/errors", "error", "0.02", {"classifiers.knn.k": "10"}, "ten_beat_one refuted"),
        (
            "neighbours/errors",
            "error",
            "0.0139",
            {"classifiers.knn.k": "10"},
            "ten_beat_one undecided",
        ),
        ("neighbours/errors", "error", "", {"classifiers.knn.k": "10"}, "ten_beat_one untested"),
        (
            "neighbours/errors",
            "error",
            "0.001",
            {"classifiers.knn.k": "99"},
            "error_keeps_falling supported",
        ),
        (
            "learning/errors",
            "exact",
            "0.1",
            {"gaussian.train": "500"},
            "fisher_errs_more supported",
        ),
        ("learning/estimates", "rmse", "1", {"gaussian.train": "500"}, "estimates_improve refuted"),
        ("learning/estimates", "value", "2", {"gaussian.train": "5"}, "spread_shrinks supported"),
        ("lab2/rules", "value", "0.2", {"quantity": "criterion"}, "scale_is_free refuted"),
        (
            "lab4/theory",
            "value",
            "0.135",
            {"pulses.noise_mean": "2"},
            "noise_mean_raises_error supported",
        ),
        ("lab4/theory", "value", "0.5", {"pulses.amplitude": "8"}, "amplitude_helps partly"),
        (
            "lab4/errors",
            "exact",
            "0.006",
            {"classifiers.threshold.at": "2"},
            "bayes_threshold_is_best refuted",
        ),
    ],
)
def test_other_results_give_another_verdict(
    settings, tmp_path, table, column, value, where, changed
):
    edit(tmp_path / "results" / f"{table}.csv", column, value, **where)
    assert verdicts(settings) == TRUTH | dict([changed.split()])


@pytest.mark.parametrize(
    ("effect", "bound", "expected"),
    [
        (3.1, {"above": 0}, "supported"),
        (2.9, {"above": 0}, "undecided"),
        (-2.9, {"above": 0}, "undecided"),
        (-3.1, {"above": 0}, "refuted"),
        (6.9, {"at_most": 10}, "supported"),
        (13.1, {"at_most": 10}, "refuted"),
        (5, {}, "measured"),
        (float("nan"), {"above": 0}, "untested"),
    ],
)
def test_an_outcome_takes_three_standard_errors(effect, bound, expected):
    assert outcome(effect, 1.0, **bound) == expected


def test_the_tests_use_the_pairing(labs):
    se = labs.table("conclusions").set_index(["id", "test"]).se
    for test, study, rows, column, key, values in [
        (
            ("ten_beat_one", "difference"),
            "neighbours",
            "test",
            "error",
            "classifiers.knn.k",
            (1, 10),
        ),
        (("fisher_errs_more", "exact"), "learning", "train", "exact", "gaussian.train", (5, 500)),
    ]:
        every = pd.read_parquet(labs.results / study / "replicates")
        every = every[(every.split == rows) & (every.classifier != "1-NN")]
        wide = every.pivot(index="replicate", columns=key, values=column)
        assert se[test] == pytest.approx(stats.sem(wide[values[0]] - wide[values[1]]))


def test_a_paired_standard_error_allows_for_failed_fits():
    generator = np.random.default_rng(0)
    first, second = generator.normal(size=(2000, 100)) + 0.3 * generator.normal(size=(2, 2000, 100))
    second[generator.random(second.shape) < 0.3] = np.nan
    differences = first.mean(axis=1) - np.nanmean(second, axis=1)
    found = np.mean(list(map(paired_se, first, second)))
    assert found == pytest.approx(differences.std(), rel=0.05)


def test_lab_1_allows_for_the_samples_that_two_sizes_share():
    samples = np.random.default_rng(0).normal(size=(1000, 100, 20))
    sizes = samples[..., :15], samples
    rmse = [np.sqrt((each.mean(axis=-1) ** 2).mean(axis=-1)) for each in sizes]
    variances = [each.var(axis=-1, ddof=1) for each in sizes]
    given = {"nested": True, "n_few": 15, "n_many": 20, "var_true": 1}
    for name, own, variance in zip(("few", "many"), rmse, variances, strict=True):
        given |= {f"rmse_{name}": own.mean(), f"mean_{name}": ResultRow(runs=100)}
        given[f"spread_{name}"] = ResultRow(se=variance.std() / 10)
    chapter = written()["lab1"]
    for conclusion, test, effects in [
        ("estimates_improve", "rmse", rmse[0] - rmse[1]),
        ("spread_shrinks", "variance", (variances[0] - variances[1]).mean(axis=-1)),
    ]:
        se = Scope(chapter, given).value(chapter["conclusions"][conclusion]["tests"][test]["se"])
        assert se == pytest.approx(effects.std(), rel=0.08)


def test_a_verdict_needs_all_its_tests():
    assert verdict(["supported", "undecided"]) == "undecided"
    assert verdict(["supported", "untested"]) == "untested"
    assert verdict(["refuted", "supported"]) == "partly"


def test_a_chapters_mistake_is_not_taken_for_a_missing_result():
    scope = Scope({"values": {"none": "min([])", "typo": "nnoe + 1"}}, {})
    assert not scope.holds("none > 0")
    with pytest.raises(Missing):
        scope["none"]
    with pytest.raises(NameError):
        scope["typo"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_default_run_loses_no_passage(settings, labs, monkeypatch, language):
    """A passage that quotes a missing value is left out quietly, so a slip would go unseen."""
    used, fill = set(), WrittenChapter._filled

    def spy(self, template, scope):
        text = fill(self, template, scope)
        used.add(template)
        return text

    monkeypatch.setattr(WrittenChapter, "_filled", spy)
    report(settings | {"language": language}, labs)
    unused = {
        key.rpartition(".")[2]
        for name in written()
        for key, template in templates(language, name).items()
        if template not in used and not {"title", "headings", "claim", "tests"} & {*key.split(".")}
    }
    # Each of these is worded for results that the default run does not have.
    assert unused == {"unlike", "unlucky", "straight", "higher", "outside", "luckier"}


def test_the_labs_have_their_parts_and_hold_their_studies(settings, labs):
    document = report(settings, labs)
    headings = [b for b in document.blocks if isinstance(b, Heading)]
    assert len([each for each in headings if each.level == 1]) == 4 + 1 + 2
    sections = [plain(each.text) for each in headings if each.level == 2]
    assert sections[:20] == ["Aim", "Theory", "Task", "Results", "Conclusions"] * 4
    files = {file for b in document.blocks if isinstance(b, Figure) for file in b.files}
    assert {file.parts[1] for file in files} == {each.name for each in settings["experiments"]}
    cells = {
        plain(cell) for b in document.blocks if isinstance(b, Table) for r in b.rows for cell in r
    }
    assert {"[121.0026, 5.9123; 5.9123, 278.8100]", "4.4189", "0.808%"} <= cells
    assert "51 identical to the last printed digit, 22 consistent" in prose(document)
    assert sum(isinstance(b, Note) and b.warning for b in document.blocks) == 3


def test_wording_follows_the_result(settings, labs, tmp_path):
    assert "The training error flatters it" in prose(report(settings, labs))
    edit(tmp_path / "results/lab2/errors.csv", "error", "0.25", classifier="fisher")
    text = prose(report(settings, labs))
    assert "flatters it" not in text and "By chance, the training error" in text


def test_a_deleted_study_takes_its_passages_with_it(settings, labs):
    settings["experiments"] = [each for each in settings["experiments"] if not each.study]
    untested = {key for key, found in verdicts(settings).items() if found == "untested"}
    assert untested == {*[*TRUTH][:8]} - {"scale_is_free", "more_neighbours_cost_more"}
    document = report(settings, labs)
    assert "2,000" not in prose(document)
    assert not [b for b in document.blocks if isinstance(b, Heading) and "against" in plain(b.text)]


def test_a_study_without_its_labs_gets_a_chapter(settings, labs):
    settings["experiments"] = [each for each in settings["experiments"] if each.study]
    blocks = report(settings, labs).blocks
    chapters = [plain(b.text) for b in blocks if isinstance(b, Heading) and b.level == 1]
    assert chapters[:2] == ["learning", "neighbours"]
