"""Every shipped example, scaled down, in one run to a report."""

import pytest
import yaml
from tests.folder import CHECKOUT, Folder
from tests.programs import check_program

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    experiments = {}
    for path in sorted(CHECKOUT.glob("config/examples/*.yaml")):
        experiments |= yaml.safe_load(path.read_bytes())["experiments"]
    experiments["learning-curve"]["replicates"] = 100
    experiments["detection"]["pulses"]["samples"] = 30_000
    experiments["students"]["sweep"]["seed"]["to"] = 18
    experiments["selection-bias"]["replicates"] = 40
    experiments["selection-bias"]["gaussian"]["features"] = 500
    experiments["efficiency"]["sweep"]["gaussian.train"] = [150, 225, 300]
    experiments["friedman"]["replicates"] = 50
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


def test_each_program_prints_the_numbers_of_its_tables(run):
    names = [path.parent.name for path in run.results.glob("*/points.csv")]
    assert len(names) > 25
    for name in names:
        check_program(run, name)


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


def test_regularizing_beats_the_linear_and_the_quadratic_rule(run):
    errors = run.overall("friedman").pivot(index="gaussian.features", columns="classifier").error
    assert (errors.regularized < errors[["linear", "quadratic"]].min(axis=1) - 0.03).all()


def test_logistic_regression_needs_one_and_a_half_to_two_times_the_samples(run):
    rows = run.overall("efficiency")
    excess = (rows.exact - rows.bayes).groupby(rows.classifier).sum()  # it falls as 1/N
    assert 1.5 < excess.logistic / excess.lda < 2.2


def test_features_selected_from_noise_do_no_better_than_guessing(run):
    assert list(run.overall("selection-bias", "cv").error) == pytest.approx([0.5, 0.5], abs=0.06)
    assert (run.overall("selection-bias", "train").error < 0.1).all()


def test_the_bootstrap_estimates_vary_less_than_leave_one_out(run):
    rows = run.table("error-estimates/errors").query("`class` == '' and classifier == 'lda'")
    rows = rows.set_index("split")
    assert rows.bias.train < -0.1 and abs(rows.bias.loo) < 0.04
    assert rows.rmse.b632plus < rows.rmse.loo < rows.rmse.train
    assert rows.bias.loo == pytest.approx(rows.error.loo - rows.exact.loo)


def test_density_estimates_come_closer_with_more_samples(run):
    rows = run.table("densities/rules").query("quantity == 'density_rmse'")
    errors = rows.pivot(index="gaussian.train", columns="classifier").value
    assert (errors.loc[4096] < errors.loc[16]).all()


def test_bic_finds_the_components_and_the_rule_nears_the_bayes_error(run):
    found = run.table("mixtures/rules").query("classifier == 'mixture'").set_index("quantity").value
    assert (found.components_1, found.components_2) == (3, 2)
    row = run.overall("mixtures").set_index("classifier").loc["mixture"]
    assert 0 < row.simulated - row.bayes_simulated < 0.015
