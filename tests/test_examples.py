"""Every shipped example, scaled down, in one run to a report."""

import pytest
import yaml
from tests.folder import CHECKOUT, Folder


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    experiments = {}
    for path in sorted(CHECKOUT.glob("config/examples/*.yaml")):
        experiments |= yaml.safe_load(path.read_bytes())["experiments"]
    experiments["learning-curve"]["replicates"] = 100
    experiments["detection"]["pulses"]["samples"] = 30_000
    experiments["students"]["sweep"]["seed"]["to"] = 18
    folder = Folder(tmp_path_factory.mktemp("examples"))
    (folder.path / "config").symlink_to(CHECKOUT / "config")
    for path in CHECKOUT.glob("config/examples/*.py"):
        (folder.path / path.name).symlink_to(path)
    report = {"language": "zh", "formats": ["pdf", "html", "docx"]}
    folder.configure(report=report, experiments=experiments).run()
    return folder


def test_each_has_a_chapter_with_pictures(run):
    page = (run.results / "report.html").read_text("utf-8")
    for errors in run.results.glob("*/errors.csv"):
        assert errors.parent.name in page
        assert list(errors.parent.glob("figures/*.svg"))


def test_fukunagas_bayes_errors(run):
    found = [run.overall(name).bayes[0] for name in ("I-I", "I-4I", "I-Λ")]
    assert found == pytest.approx([0.100272568, 0.090013271, 0.0180063], abs=5e-8)


def test_the_quadratic_rule_overtakes_fishers(run):
    true = run.overall("learning-curve").pivot(index="gaussian.train", columns="classifier")[
        "exact"
    ]
    assert true.bayes[8] > true.fisher[8] and true.bayes[512] < true.fisher[512]


def test_detection_errors_scatter_about_the_exact_ones(run):
    rows = run.overall("detection")
    assert len(rows) == 48
    assert (abs(rows.error - rows.exact) < 5 * rows.se + 1e-4).all()


def test_each_student_has_samples_and_answers(run):
    files = run.table("students/points").set_index("seed").data
    assert len({(run.results / "students" / file).read_bytes() for file in files}) == 18
    assert set(run.overall("students").seed) == set(files.index)
