"""What a sweep keeps when it becomes a study: curves, pictures, true errors and its chapter."""

import numpy as np
import pandas as pd
import pytest
import yaml
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy.stats import norm
from sklearn.metrics import roc_curve
from tests.folder import CHECKOUT, Folder, gaussian

from prlab.config.loading import load
from prlab.evaluation.classification import Classification
from prlab.evaluation.evaluator import Evaluator
from prlab.evaluation.study.curves import FALSE_ALARMS, Curves, detection_rates
from prlab.figures import gallery
from prlab.jobs.plan import Plan
from prlab.text.phrases import plain

pytestmark = pytest.mark.slow

RULES = {"knn": {"k": 2}, "fisher": {}, "bayes": {}}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    lab = yaml.safe_load((CHECKOUT / "config/config.yaml").read_bytes())["experiments"]["lab4"]
    lab["pulses"] |= {"amplitude": 3, "p0": 0.7, "noise_sd": 1.5, "samples": 100_000}
    del lab["draws"]
    # One sample of each class gives no rule but k-NN's, and 30 lies past the first 8 points.
    sizes = {"gaussian.train": {"from": 1, "to": 65}}
    experiments = {
        "lab4": lab,
        "long": gaussian(classifiers=RULES, sweep=sizes),
        "single": gaussian(classifiers=RULES),
    }
    folder = Folder(tmp_path_factory.mktemp("curves"))
    folder.configure(experiments=experiments, report={"formats": ["html"]}).run()
    return folder


def kinds(folder, name):
    return [picture.kind for picture in gallery.read(folder.results / name / "figures")]


def test_lab_4_keeps_its_chapter_and_curves_with_17_points(folder):
    assert len(folder.table("lab4/points")) == 17 and (folder.results / "lab4/replicates").exists()
    assert kinds(folder, "lab4").count("variation") == 4
    assert {"roc", "threshold_error"} <= set(kinds(folder, "lab4"))
    assert "Mistakes in the original report" in (folder.results / "report.html").read_text("utf-8")
    assert len(tests := folder.table("conclusions")) and "untested" not in set(tests.outcome)

    rows = folder.table("lab4/roc").query("classifier == 'optimal' and kind == 'measured'")
    assert len(rows.iloc[:, :5].drop_duplicates()) == 17
    separation = rows["pulses.amplitude"] / rows["pulses.noise_sd"]
    bulk = rows.fpr.between(0.02, 0.98)
    assert_allclose(rows.tpr[bulk], norm.cdf(separation + norm.ppf(rows.fpr))[bulk], atol=0.03)


@pytest.mark.parametrize("table", ["roc", "errors"])
def test_a_point_of_a_study_has_the_rows_of_a_single_run(folder, table):
    rows = folder.table(f"long/{table}").query("`gaussian.train` == 30").iloc[:, 1:]
    alone = folder.table(f"single/{table}")
    assert_frame_equal(rows.reset_index(drop=True), alone, check_exact=True, check_dtype=False)
    assert table == "roc" or rows.query("classifier == 'knn'").simulated.notna().all()


def test_a_study_has_the_pictures_of_a_single_run_and_names_its_limits(folder):
    assert set(kinds(folder, "single")) < set(kinds(folder, "long"))
    (roc,) = (each for each in gallery.read(folder.results / "long/figures") if each.kind == "roc")
    assert "curves of 9 of the sweep" in plain(gallery.caption(roc, "en"))
    kept = folder.table("long/points").dropna().set_index("gaussian.train").data
    assert list(kept.index) == [*range(1, 9), 30]
    samples = pd.read_parquet(folder.results / "long" / kept[30])
    assert_frame_equal(samples, pd.read_parquet(folder.results / "single/data/samples.parquet"))


def scikit_learn_rates(negatives, positives, false_alarms):
    """A hair to the right of each rate, which gives the top of a step."""
    labels = np.repeat([0, 1], [len(negatives), len(positives)])
    fpr, tpr, _ = roc_curve(labels, np.r_[negatives, positives], drop_intermediate=False)
    return np.interp(false_alarms + 1e-12, fpr, tpr)


@pytest.mark.parametrize(("n", "digits"), [(100, 9), (100, 0), (37, 1), (1, 9)])
def test_detection_rates_lie_on_scikit_learns_curve(n, digits):
    rng = np.random.default_rng(n)
    scores = rng.normal(size=n).round(digits), rng.normal(1, size=50).round(digits)
    expected = scikit_learn_rates(*scores, FALSE_ALARMS)
    assert_allclose(detection_rates(*scores, FALSE_ALARMS), expected, atol=1e-5)


def traced(experiment):
    (point,) = load({"experiments": {"x": experiment}}).sweeps["x"].points
    found = Curves(Classification(Evaluator(lambda trial: []), []))
    found.add([point])
    return point, {name: pd.DataFrame(rows) for (_, name), rows in found.rows.items()}


def test_a_mean_curve_is_that_of_the_replicates():
    point, found = traced(gaussian(classifiers=["threshold", "fisher"], replicates=30))
    ((_, samples),) = point.draw.batches(range(30))
    each = zip(*(group[..., 0] for group in samples.splits["test"]), strict=True)
    curve = found["threshold"].query("split == 'test' and kind == 'measured'")[1:]
    expected = np.mean([scikit_learn_rates(*own, curve.fpr.to_numpy()) for own in each], axis=0)
    assert_allclose(curve.tpr, expected, atol=1e-9)
    assert "exact" in set(found["threshold"].kind) - set(found["fisher"].kind)


def test_a_mean_curve_and_its_marks_meet_the_theory():
    pulses = {"amplitude": 2, "p0": 0.7, "samples": 20_000}
    rows = traced({"pulses": pulses, "replicates": 50, "false_alarm": 0.003})[1]["optimal"]
    marks = rows.set_index("kind")[["fpr", "tpr"]]
    assert_allclose(marks.loc["neyman_pearson"], [0.003, norm.cdf(2 + norm.ppf(0.003))], rtol=0.04)
    cut = 1 + np.log(0.7 / 0.3) / 2
    assert_allclose(marks.loc["least_risk"], norm.sf([cut, cut - 2]), atol=0.02)


def test_more_replicates_or_later_points_leave_the_curves_alone(tmp_path):
    def key(replicates, largest):
        study = gaussian(replicates=replicates, sweep={"seed": {"from": 0, "to": largest}})
        return Plan({"experiments": {"x": study}}, [], tmp_path).job("x", "curves").key

    assert key(200, 10) == key(10**5, 100) != key(100, 10)
