"""The labs' conclusions: their verdicts follow from the results, and the chapters quote them."""

import csv
import shutil
import sys
from contextlib import nullcontext
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from tests.folder import Folder, copy_checkout, gaussian

from prlab.audit.conclusions import conclusions, outcome, verdict
from prlab.chapters import CHAPTERS, lab1
from prlab.chapters.effects import paired_se
from prlab.report.content.compose import compose
from prlab.results.reader import ExperimentResults
from prlab.results.rows import QUANTITIES, Missing, ResultRow
from prlab.settings.point import ClassifierSettings, MethodSettings
from prlab.text.document import Figure, Heading, Note, Paragraph, Table
from prlab.text.phrases import Phrases, plain, templates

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
    few, many = (
        lab1.Estimates(
            n,
            "a",
            mean=ResultRow(rmse=own.mean(), runs=100),
            variance=ResultRow(value=variance.mean(), exact=1, se=variance.std() / 10),
            biased_variance=ResultRow(),
        )
        for n, own, variance in zip((15, 20), rmse, variances, strict=True)
    )
    for measure, effects in [
        (lab1.rmse_fall, rmse[0] - rmse[1]),
        (lab1.variance_fall, (variances[0] - variances[1]).mean(axis=-1)),
    ]:
        assert measure(few, many, nested=True).se == pytest.approx(effects.std(), rel=0.08)


def test_a_verdict_needs_all_its_tests():
    assert verdict(["supported", "undecided"]) == "undecided"
    assert verdict(["supported", "untested"]) == "untested"
    assert verdict(["refuted", "supported"]) == "partly"


@pytest.mark.parametrize(
    ("right", "wrong", "named"),
    [
        ("row.wrong", "row.wrnog", "wrnog"),
        ("self.write_mistakes(", "self.write_mistake(", "write_mistake"),
        ("wrong=row", "wrnog=row", "wrong"),
        ('"results.trained"', '"results.traind"', "traind"),
        ('"theory.bayes"', '"theory.baeys"', "baeys"),
        ('"rule",', '"ruel",', "ruel"),
        ("unit=lambda", "unti=lambda", "unti"),
        ('"cv"', '"vc"', "vc"),
        ('p.replicates(fisher, "train"', 'p.replicates(fisher, "trian"', "trian"),
        ('"bhattacharyya"', '"bhattacharya"', "bhattacharya"),
        ('"midpoint"), ".4f"', '"midpiont"), ".4f"', "midpiont"),
        ('estimate("sb")', 'estimate("bs")', "bs"),
        ('named("bayes")', 'named("baeys")', "baeys"),
        ('figures("projected"', 'figures("projcted"', "projcted"),
        ('part("predictions")', 'part("prediction")', "prediction"),
        ('"failures", of="learning"', '"failures", of="lerning"', "lerning"),
    ],
)
def test_a_wrong_name_in_a_chapter_is_an_error(settings, labs, monkeypatch, right, wrong, named):
    name = "prlab.chapters.lab2"
    source = Path(import_module(name).__file__).read_text(encoding="utf-8")
    assert right in source
    monkeypatch.setitem(sys.modules, name, ModuleType(name))
    exec(source.replace(right, wrong), vars(sys.modules[name]))
    settings["experiments"] = [e for e in settings["experiments"] if e.name in ("lab2", "learning")]
    with pytest.raises((KeyError, AttributeError), match=named):
        verdicts(settings)
        report(settings, labs)


def test_a_wrong_name_is_an_error_even_where_the_result_is_missing(settings):
    point = ExperimentResults(settings["experiments"][0]).base  # lab 1 has no classifiers
    with pytest.raises(Missing):
        point.array("rules", "exact", classifier="fisher", quantity="bias")
    with pytest.raises(KeyError, match="ruels"):
        point.array("ruels", classifier="fisher")
    with pytest.raises(KeyError, match="exatc"):
        point.array("rules", "exatc", classifier="fisher")
    with pytest.raises(KeyError, match="clasifier"):
        point.rows("rules", clasifier="fisher")


def test_the_known_quantities_are_those_that_the_labs_write(labs):
    assert set(labs.table("lab2/estimates").quantity) == set(QUANTITIES["estimates"])
    assert set(labs.table("lab2/theory").quantity) == set(QUANTITIES["theory"])
    covariances = {"covariance_1", "covariance_2"}
    assert set(labs.table("lab2/rules").quantity) - covariances <= set(QUANTITIES["rules"])


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_default_run_loses_no_sentence(settings, labs, monkeypatch, language):
    used, say = set(), Phrases.__call__

    def spy(self, key, /, **values):
        used.add((id(self.templates), key))
        return say(self, key, **values)

    monkeypatch.setattr(Phrases, "__call__", spy)
    for name in CHAPTERS:  # so that a missing value is an error
        monkeypatch.setattr(f"prlab.chapters.{name}.if_known", nullcontext())
    list(conclusions([ExperimentResults(info) for info in settings["experiments"]], language))
    report(settings | {"language": language}, labs)
    unused = {
        key.rpartition(".")[2]
        for words in (templates(language, name) for name in CHAPTERS)
        for key in words
        if (id(words), key) not in used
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


@pytest.mark.parametrize(("step", "is_written"), [("standardize", True), ("pca", False)])
def test_a_step_that_changes_the_features_brings_the_general_chapter(
    settings, labs, step, is_written
):
    """Behind PCA, w is no longer Sw⁻¹(m1 − m2), as the written chapter would say."""
    steps = {step: MethodSettings(step, {})}
    lab = settings["experiments"][1]
    settings["experiments"] = [replace(lab, points=[replace(p, steps=steps) for p in lab.points])]
    settings["methods"][step] = settings["methods"]["fisher"]
    assert ("Two mistakes in the original" in prose(report(settings, labs))) == is_written
    assert (verdicts(settings)["scale_is_free"] == "supported") == is_written


def test_a_study_that_chooses_k_is_not_shown_as_a_study_of_k(settings, labs):
    chosen = {"knn": ClassifierSettings("knn", {}, choose={"k": [1, 3]})}
    study = settings["experiments"][-1]
    points = [replace(point, classifiers=chosen) for point in study.points]
    settings["experiments"][-1] = replace(study, points=points)
    blocks = report(settings, labs).blocks
    headings = [plain(block.text) for block in blocks if isinstance(block, Heading)]
    assert "neighbours" in headings and "The error against k" not in headings


def test_failed_fits_long_sweeps_and_wide_samples_only_lose_their_sentences(tmp_path, monkeypatch):
    wide = {"a": {"mean": [0] * 21}, "b": {"mean": [1] * 21}}
    sizes = {"gaussian.train": list(range(3, 70))}
    experiments = {
        "long": gaussian(chapter="lab1", sweep=sizes),
        "failed": gaussian(chapter="lab2", train=1, sweep={"gaussian.train": [1, 3]}),
        "wide": gaussian(wide, chapter="lab2"),
    }
    folder = Folder(tmp_path).configure(experiments=experiments)
    folder.run("report.pdf")
    monkeypatch.chdir(tmp_path)
    text = prose(report(folder.settings("", "report-pdf"), folder))
    assert text.count("To design a linear classifier") == 2
    assert text.count("Fisher's rule misclassifies") == 1
    assert "To draw random samples" in text and "misses the true one" not in text
    assert set(folder.table("conclusions").verdict) == {"untested"}


def test_editing_a_chapter_reruns_the_audit_and_the_report(tmp_path):
    folder = Folder(tmp_path / "work", copy_checkout(tmp_path / "checkout"))
    folder.configure(experiments={"x": gaussian(chapter="lab1", classifiers={})}).run("report.pdf")
    with (folder.checkout / "workflow/prlab/chapters/lab1.py").open("a") as file:
        file.write("EDITED = True\n")
    assert folder.rerun("report.pdf") == {"results/audit", "results/report-pdf"}
