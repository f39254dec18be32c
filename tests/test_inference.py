"""What a real run's tables and report say of small files, on which it is easy to claim too much."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score
from tests.folder import Folder, gaussian

from prlab.report.content.compose import compose
from prlab.text.document import Heading, Note, Paragraph
from prlab.text.phrases import plain
from prlab.validation import deal

CUTS = {name: {"method": "threshold", "feature": name, "at": 0.5} for name in ("u", "v")}
LDA = {"lda": {"method": "bayes", "covariance": "shared"}}


def tables(rng):
    # Of 1,000 rows, u alone is wrong on 44, v alone on 76, and both on 100.
    truth = np.arange(1000) % 2
    wrong = np.repeat([[1, 0], [0, 1], [1, 1], [0, 0]], [44, 76, 100, 780], axis=0)
    yield "disagree", truth, dict(zip("uv", (truth[:, None] ^ wrong).T, strict=True))
    # 156 of 223 and 4 of 109 are wrong.
    labels = np.repeat([0, 0, 1, 1], [156, 67, 4, 105])
    yield "priors", labels, {"u": np.repeat([1, 0, 0, 1], [156, 67, 4, 105])}
    twice = np.tile(rng.normal(size=(40, 3)), (2, 1))
    yield "copies", np.arange(80) % 2, dict(zip("uvw", twice.T, strict=True))
    yield "same", np.arange(20) // 10, {"u": np.arange(20) % 10 + 0.5}
    noise = rng.normal(size=(20, 40))
    yield "noise", np.arange(40) % 2, {f"f{j}": values for j, values in enumerate(noise)}
    yield "nine", np.arange(9) // 3 // 2, dict(zip("uv", rng.normal(size=(2, 9)), strict=True))
    yield "rounded", np.arange(200) % 2, {"u": rng.normal(np.arange(200) % 2).round(1)}
    yield "wide", np.arange(24) % 2, {f"f{j}": rng.normal(size=24) for j in range(10)}
    yield "apart", np.arange(60) % 2, {"u": rng.normal(np.arange(60) % 2), "v": rng.normal(size=60)}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("inference"))
    for name, labels, columns in tables(np.random.default_rng(0)):
        pd.DataFrame(columns | {"y": labels}).to_csv(folder.path / f"{name}.csv", index=False)

    def on(name, test=False, **settings):
        return {
            "files": {"train": f"{name}.csv"} | ({"test": f"{name}.csv"} if test else {})
        } | settings

    close = {name: {"method": "threshold", "at": at} for name, at in (("low", 0.2), ("high", 0.3))}
    experiments = {
        "disagree": on("disagree", True, classifiers=CUTS),
        "priors": on("priors", True, classifiers={"u": CUTS["u"]}, priors=[0.1, 0.9]),
        "copies": on("copies", classifiers=["knn"]),
        "same": on("same", classifiers=["fisher"], validation="loo"),
        "noise": on(
            "noise", classifiers=["fisher"], sweep={"files.features": [[j + 1] for j in range(20)]}
        ),
        "nine": on("nine", classifiers=["bayes"]),
        "rounded": on("rounded", classifiers=["knn"], sweep={"priors": [[0.2, 0.8], [0.3, 0.7]]}),
        "wide": on("wide", classifiers=["bayes"], validation="loo"),
        "apart": on("apart", classifiers=LDA),
        "risky": gaussian(classifiers=close, loss=[[0, 1], [3, 0]]),
        "unfit": gaussian(train=2, classifiers=["bayes", "nearest_mean", "knn"]),
    }
    pair = "disagree,differences: split=test"
    claims = (
        f"id,printed,experiment,cell,replay\nauc,0.032,{pair},y\ne,-0.032,{pair}; quantity=error,y"
    )
    (folder.path / "claims.csv").write_text(f"{claims}\nlost,0.1,nine,errors: split=cv,y")
    folder.configure(report={"formats": "pdf"}, claims="claims.csv", experiments=experiments)
    folder.said = folder.run()
    return folder


@pytest.fixture
def notes(run, monkeypatch):
    """Each chapter's text."""
    monkeypatch.chdir(run.path)
    tests = run.results / "audit.csv", run.results / "conclusions.csv"
    found = {}
    for block in compose(run.settings("", "report-pdf"), *tests).blocks:
        if isinstance(block, Heading) and block.level == 1:
            name = plain(block.text)
        elif isinstance(block, Note | Paragraph):
            found[name] = f"{found.get(name, '')} {plain(block.text)}"
    return found


def test_errors_are_compared_by_mcnemars_test(run, notes):
    (row,) = run.table("disagree/differences").query("quantity == 'error' and split == 'test'").iloc
    assert (row.difference, row.p) == pytest.approx((-0.032, binomtest(44, 120).pvalue))
    assert (
        "The lead over “v” is unlikely to be chance (paired test, p = 0.0045)" in notes["disagree"]
    )
    assert list(run.table("audit").verdict) == ["identical", "identical", "unchecked"]


def test_a_files_report_leads_with_the_share_of_mistakes(run, notes):
    row = run.overall("priors").iloc[0]
    assert (row.accuracy, row.error) == pytest.approx((172 / 332, 15.6 / 223 + 3.6 / 109))
    assert "“u” gets 48.19% of the samples wrong" in notes["priors"]
    assert "The prior-weighted error of “u” on the test samples is 10.30%" in notes["priors"]
    assert "priors: test error: u 48.2 %\npriors: weighted by the priors: u 10.3 %" in run.said
    assert notes["rounded"].index("The accuracy") < notes["rounded"].index("prior-weighted error")


def test_a_risk_has_an_interval_and_a_lead_within_chance_is_called_so(run, notes):
    rows = run.overall("risky")
    assert ((rows.risk_low < rows.exact_risk) & (rows.exact_risk < rows.risk_high)).all()
    a, b = run.table("risky/errors").query("classifier == 'low' and split == 'test'").se.iloc[1:]
    assert rows.risk_se[0] == pytest.approx(np.hypot(a, 3 * b) / 2)
    assert "may be chance" in notes["risky"].partition("The least risk")[2]


def test_copies_are_also_kept_in_one_fold(run, notes):
    row = run.overall("copies", "cv").iloc[0]
    assert row.error < 0.15 and 0.3 < row.grouped_error < 0.7
    assert "Many rows are copies" in notes["copies"] and "copies: Many rows" in run.said
    for name in ("apart", "rounded"):
        assert run.overall(name, "cv").grouped_error.isna().all()


def test_equal_classes_are_not_said_to_be_ranked_in_reverse(run):
    assert run.overall("same", "cv").error.item() == 1
    assert run.table("same/auc").query("split == 'cv'").high.item() >= 0.5


def test_the_best_of_a_sweep_is_not_presented_as_an_estimate(notes):
    assert "Being the best of 20, the lowest value is likely to be" in notes["noise"]


def test_the_auc_is_the_mean_over_all_folds_and_repeats(run):
    frame = pd.read_csv(run.path / "apart.csv").sort_values("y", kind="stable")
    x, y = frame[["u", "v"]].to_numpy(), frame.y.to_numpy()
    areas = []
    for folds in map(np.concatenate, deal([x[y == 0], x[y == 1]], 10, 5, 0)):
        for held in (folds == fold for fold in range(10)):
            model = LinearDiscriminantAnalysis().fit(x[~held], y[~held])
            areas.append(roc_auc_score(y[held], model.decision_function(x[held])))
    assert run.table("apart/auc").query("split == 'cv'").auc.item() == pytest.approx(np.mean(areas))


def test_a_failed_cross_validation_costs_only_its_own_figures(run, notes):
    assert run.overall("nine", "train").error.notna().all()
    assert run.overall("nine", "cv").error.isna().all()
    assert "with a fold left out" in run.table("nine/failures").cause.item()
    assert "The error of the Bayes classifier on the training samples" in notes["nine"]
    assert "Fits that failed: 1." in notes["nine"]
    assert run.overall("wide", "cv").error.notna().all()
    assert run.table("wide/failures").cause.item().startswith("for the AUC, with a fold left out")


def test_a_classifier_that_cannot_be_fitted_costs_only_its_own_figures(run, notes):
    assert list(run.overall("unfit").error.notna()) == [False, True, True]
    assert set(run.table("unfit/auc").classifier) == {"nearest_mean", "knn"}
    assert "Some fits of the Bayes classifier failed" in notes["unfit"]
    assert "unfit: Fits of bayes that failed" in run.said and "shrinkage" in run.said
    assert (run.results / "unfit/figures/roc.svg").exists()
