"""The figures of a real run: which are drawn, what they show, and that all of it can be read."""

import contextlib
import os
import re
import subprocess
import warnings
from itertools import combinations
from string import ascii_uppercase

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from scipy.stats import chi2, multivariate_normal, norm
from tests.folder import LAB_CLASSES, Folder, gaussian

from prlab.figures import gallery, marks, tickers
from prlab.figures.draw import figures
from prlab.figures.svg import svg
from prlab.text.fonts import has_glyph
from prlab.text.phrases import PLACEHOLDER, plain, templates

NAMES = ["_a", "$a_$", "<b>x</b>", "男生 −1"]
LONG = "a name that goes on " * 9
FAR = 1e8
EXPERIMENTS = {
    "plain": gaussian(LAB_CLASSES, 50, 100, classifiers=["fisher", "bayes"]),
    "wide": gaussian(
        {NAMES[0]: {"mean": [FAR] * 60}, LONG: {"mean": [FAR + 1] * 60}},
        1500,
        0,
        classifiers={name: {"method": "fisher"} for name in NAMES[1:]},
    ),
    "letters": {"files": {"train": "all.csv", "test": "some.csv"}, "classifiers": ["fisher"]},
    "pulses": {
        "pulses": {"amplitude": 5, "p0": 0.4, "samples": 5000},
        "sweep": [{"pulses.noise_sd": [1, 2]}, {"classifiers.threshold.at": [2, 2.4, 2.8]}],
    },
    "study": gaussian(
        classifiers=["bayes"],
        replicates=40,
        sweep=[
            {"gaussian.train": [2, 10, 100]},
            {"gaussian.train": [5, 20], "classifiers.bayes.covariance": ["full", "shared"]},
            {"gaussian.test": [5, 6], "classifiers.bayes.covariance": ["full"], "seed": [1, 2]},
            {
                "classifiers.bayes.covariance": ["full", "shared"],
                "priors": [[0.1, 0.9], [0.5, 0.5]],
            },
        ],
    ),
    "repeated": gaussian(replicates=30),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("figures")).configure(experiments=EXPERIMENTS)
    noise = np.random.default_rng(0).normal(size=(26, 8, 2))
    rows = [
        f"{4 * (c % 6) + x},{4 * (c // 6) + y},{letter}\n"
        for c, letter in enumerate(ascii_uppercase)
        for x, y in noise[c]
    ]
    for name, some in (("all", rows), ("some", rows[:-8])):
        (folder.path / f"{name}.csv").write_text("身高,$w$,label\n" + "".join(some), "utf-8")
    snakemake(folder)
    return folder


def snakemake(folder, *options, names=EXPERIMENTS):
    targets = [f"results/{name}/figures" for name in names]
    done = subprocess.run(
        folder.command(*options) + targets, cwd=folder.path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr


def draw(folder, language, names=EXPERIMENTS):
    with contextlib.chdir(folder.path):
        return {
            f"{name}/{picture.file.removesuffix('.svg')}": figure
            for name in names
            for picture, figure in figures(folder.settings(name, "figures")["experiment"], language)
        }


@pytest.fixture(scope="module")
def drawn(folder):
    return draw(folder, "en")


def lines(figure, role, panel=0):
    return [line.get_xydata() for line in figure.panels[panel].axes.lines if line.get_gid() == role]


def legend(figure):
    return [text.get_text() for text in figure.legends[0].get_texts()]


def samples(folder, name, split):
    frame = pd.read_parquet(min((folder.results / name / "data").iterdir()))
    frame = frame[frame.split == split]
    return [group.iloc[:, 2:].to_numpy() for _, group in frame.groupby("label", observed=True)]


def fisher_of(a, b):
    scatter = sum((len(group) - 1) * np.cov(group.T) for group in (a, b))
    w = np.linalg.solve(scatter, a.mean(axis=0) - b.mean(axis=0))
    return w / np.linalg.norm(w), (a.mean(axis=0) + b.mean(axis=0)) / 2


@pytest.mark.parametrize(
    ("name", "kinds"),
    {
        "plain": "samples projection projected regions boundaries confusion roc",
        "wide": "samples projected regions confusion roc",
        "letters": "samples regions confusion roc",
        "pulses": "signals confusion roc variation threshold_error",
        "study": "roc sweep sweep sweep sweep sweep_auc sweep_auc estimation estimation",
        "repeated": "samples roc spread",
    }.items(),
)
def test_the_shape_of_an_experiment_chooses_its_figures(folder, name, kinds):
    pictures = gallery.read(folder.results / name / "figures")
    assert [picture.kind for picture in pictures] == kinds.split()
    files = {str(path) for path in (folder.results / name / "figures").glob("*.svg")}
    assert {picture.file for picture in pictures} == files


def test_the_swept_keys_choose_the_plot(folder):
    pictures = gallery.read(folder.results / "study/figures")
    plots = {picture.grid: picture.caption for picture in pictures if picture.kind == "sweep"}
    assert plots == {0: "sweep.curves", 1: "sweep.families", 2: "sweep.effects", 3: "sweep.maps"}


def test_samples_lie_with_their_fitted_and_true_ellipses(folder, drawn):
    figure, train = drawn["plain/samples"], samples(folder, "plain", "train")
    np.testing.assert_array_equal(lines(figure, "dots"), train)
    np.testing.assert_array_equal(lines(figure, "dots", 1), samples(folder, "plain", "test"))
    fitted = [(group.mean(axis=0), np.cov(group.T)) for group in train]
    true = [(each["mean"], each["cov"]) for each in LAB_CLASSES.values()]
    outlines = lines(figure, "fitted") + lines(figure, "true")
    for outline, (mean, cov) in zip(outlines, fitted + true, strict=True):
        distances = np.vecdot(outline - mean, (outline - mean) @ np.linalg.inv(cov))
        np.testing.assert_allclose(distances, chi2.ppf(0.95, 2))


def test_every_sample_is_projected_at_right_angles_on_equal_axes(folder, drawn):
    figure, train = drawn["plain/projection"], samples(folder, "plain", "train")
    w, midpoint = fisher_of(*train)
    ((origin,),) = lines(figure, "threshold_point")
    assert (origin - midpoint) @ w == pytest.approx(0, abs=1e-9)
    for ticks, group in zip(lines(figure, "feet"), train, strict=True):
        np.testing.assert_allclose(ticks[::3], origin + np.outer((group - midpoint) @ w, w))
    across, up = np.diff(figure.panels[0].axes.transData.transform([[0, 0], [1, 1]]), axis=0)[0]
    assert across == pytest.approx(up)


def test_projected_bars_on_the_wrong_side_add_up_to_the_training_error(folder, drawn):
    errors = folder.table("plain/errors").query("classifier == 'fisher' and split == 'train'")
    for bars, side, error in zip(
        lines(drawn["plain/projected"], "bars"), (-1, 1), errors.error[1:], strict=True
    ):
        left, right = bars[1:-1:2], bars[2::2]
        areas = (right[:, 0] - left[:, 0]) * left[:, 1]
        assert areas.sum() == pytest.approx(1)
        assert areas[side * (left + right)[:, 0] > 0].sum() == pytest.approx(error)


def test_boundaries_are_where_the_rules_are_undecided(folder, drawn):
    fisher, _, bayes = (
        each[~np.isnan(each[:, 0])] for each in lines(drawn["plain/boundaries"], "boundary")
    )
    w, midpoint = fisher_of(*samples(folder, "plain", "train"))
    a, b = (multivariate_normal(**each).logpdf(bayes) for each in LAB_CLASSES.values())
    assert min(len(fisher), len(bayes)) > 100
    np.testing.assert_allclose((fisher - midpoint) @ w, 0, atol=1e-9)
    np.testing.assert_allclose(a, b, atol=0.01)


def test_confusion_cells_show_the_counts_by_true_class_and_decision(folder, drawn):
    table = folder.table("letters/confusion").query("split == 'test' and count > 0")
    place = ascii_uppercase.index
    expected = {
        (place(d), place(c)): f"{n:g}" for c, d, n in table[["class", "decision", "count"]].values
    }
    (panel,) = drawn["letters/confusion"].panels
    cells = [text for text in panel.axes.texts if text not in panel.texts]
    assert {text.get_position(): text.get_text() for text in cells} == expected


def test_roc_curves_have_the_areas_of_the_table(folder, drawn):
    areas, figure = folder.table("plain/auc").query("split == 'test'"), drawn["plain/roc"]
    for role, column in (("measured", areas.auc), ("exact", areas.exact)):
        found = [np.trapezoid(curve[:, 1], curve[:, 0]) for curve in lines(figure, role)]
        np.testing.assert_allclose(found, column, atol=1e-4)
    assert all(point[0, 0] <= 0.05 for point in lines(figure, "neyman_pearson"))
    assert len(lines(figure, "least_risk")) == 2
    assert legend(drawn["letters/roc"]) == list(ascii_uppercase[:-1])  # Z has no test samples


def test_the_roc_of_pulses_is_a_straight_line_in_normal_deviates(drawn):
    (curve,) = lines(drawn["pulses/roc"], "exact", 1)
    inside = curve[abs(curve).max(axis=1) < 5.5]
    assert len(inside) > 10
    np.testing.assert_allclose(inside[:, 1] - inside[:, 0], 5, atol=1e-5)


def test_traces_are_the_first_samples_in_time_order(folder, drawn):
    first = pd.read_parquet(folder.results / "pulses/data/samples_1.parquet")[:400]
    n, s, f = (lines(drawn["pulses/signals"], "trace", panel)[0][:, 1] for panel in (0, 2, 4))
    np.testing.assert_array_equal(s, first.s)
    np.testing.assert_array_equal(f, first.label.astype(int))
    np.testing.assert_allclose(5 * f + n, s)


def test_thresholds_and_their_errors_are_those_of_theory(drawn):
    cuts = [lines(drawn["pulses/variation"], "threshold", panel)[0][0, 1] for panel in (0, 2)]
    assert cuts == pytest.approx([2.418906978, 2.175627914])
    t, errors = lines(drawn["pulses/threshold_error"], "exact_error")[0].T
    np.testing.assert_allclose(errors, 0.4 * norm.sf(t) + 0.6 * norm.cdf(t - 5))
    marked = sorted(point[0, 0] for point in lines(drawn["pulses/threshold_error"], "measured"))
    assert marked == pytest.approx([2, 2.4, 2.418906978, 2.8])


def test_a_sweep_shows_its_own_grid_and_leaves_a_gap_for_failed_fits(folder, drawn):
    figure = drawn["study/sweep"]
    test, train = (folder.overall("study", split)[:3] for split in ("test", "train"))
    assert test["gaussian.train"].tolist() == [2, 10, 100] and np.isnan(test.error[0])
    for role, panel, expected in [
        ("measured", 0, test.error),
        ("exact", 0, test.exact),
        ("bayes", 0, test.bayes),
        ("training", 1, train.error),
    ]:
        np.testing.assert_allclose(lines(figure, role, panel)[0], np.c_[[2, 10, 100], expected])
    (band,) = figure.panels[0].axes.patches
    np.testing.assert_allclose(band.get_xy()[:4, 1], [*test.low[1:], *test.high[:0:-1]])
    assert figure.panels[0].axes.get_xscale() == "log" and "notes.failed" in figure.notes


def test_a_heat_map_has_the_first_key_across(folder, drawn):
    rows = folder.overall("study").query("`gaussian.train` == 30 and `gaussian.test` == 40")
    expected = rows.pivot(index="priors", columns="classifiers.bayes.covariance", values="error")
    (image,) = drawn["study/sweep_4"].panels[0].axes.images
    np.testing.assert_allclose(image.get_array(), expected)


def test_the_error_of_the_means_follows_the_root_law(drawn):
    (found,), (law,) = (lines(drawn["study/estimation"], role) for role in ("mean", "law"))
    np.testing.assert_allclose(found[:, 1], np.sqrt(1.5 / found[:, 0]), rtol=0.25)
    assert np.polyfit(*np.log(law.T), 1)[0] == pytest.approx(-0.5)


def test_the_spread_is_that_of_the_replicates(folder, drawn):
    row = folder.overall("repeated").iloc[0]
    ends = lines(drawn["repeated/spread"], "sd")[1][:, 0]
    np.testing.assert_allclose(ends, [row.error - row.sd, row.error + row.sd])


def test_many_samples_are_thinned_and_the_caption_says_so(folder, drawn):
    assert sum(map(len, lines(drawn["wide/samples"], "dots"))) == 2000
    picture = gallery.read(folder.results / "wide/figures")[0]
    assert "2,000" in plain(gallery.caption(picture, "en"))


def test_names_are_shown_as_typed(drawn):
    first, long, _ = legend(drawn["wide/regions"])
    rules = [panel.title for panel in drawn["wide/regions"].panels]
    assert [first, *rules] == NAMES
    head, tail = long.split("…")
    assert LONG.startswith(head) and LONG.strip().endswith(tail.strip())
    assert {"身高", "$w$"} <= {text.get_text() for text in drawn["letters/samples"].panels[0].texts}


def check_text(name, figure):
    renderer = FigureCanvasAgg(figure).get_renderer()
    with warnings.catch_warnings(action="error"):  # matplotlib warns of a missing glyph
        keys = [each.get_window_extent(renderer) for each in figure.legends]
        labels = [text for panel in figure.panels for text in panel.texts]
        boxes = [text.get_window_extent(renderer).padded(-1.2) for text in labels] + keys
    assert all(has_glyph(c) for text in figure.findobj(Text) for c in text.get_text()), name
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners()), name
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2)), name
    assert not any(key.overlaps(axes.bbox) for key in keys for axes in figure.axes), name
    assert figure.get_figwidth() * 25.4 <= (78.01 if figure.half else 160), name


def test_all_text_has_glyphs_lies_on_the_page_and_is_clear_of_other_text(folder, drawn):
    chinese = draw(folder, "zh", ["plain", "pulses", "repeated"])
    for name, figure in [*drawn.items(), *chinese.items()]:
        check_text(name, figure)


def test_no_two_series_differ_by_colour_alone(drawn):
    for name in ("plain/samples", "plain/boundaries", "plain/roc", "pulses/threshold_error"):
        handles = drawn[name].figure.legends[0].legend_handles
        styles = [
            (h.get_marker(), str(h._unscaled_dash_pattern), h.get_linewidth()) for h in handles
        ]
        assert len(set(styles)) == len(styles), name


def test_another_process_draws_the_same_bytes(folder):
    for name, figure in draw(folder, "en", ["plain", "study"]).items():
        file = folder.results / name.replace("/", "/figures/")
        assert svg(figure).encode() == file.with_suffix(".svg").read_bytes()


def test_the_job_needs_no_heavy_library(folder):
    env = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    command = [*folder.command("--force"), "results/wide/figures"]
    done = subprocess.run(command, cwd=folder.path, capture_output=True, text=True, env=env)
    imported = set(re.findall(r"\| +(\S+)$", done.stderr, re.MULTILINE))
    assert "matplotlib" in imported
    assert not imported & {"scipy", "numba", "matplotlib.pyplot"}


def test_both_languages_have_every_phrase_with_the_same_values(folder):
    english, chinese = (
        {key: sorted(PLACEHOLDER.findall(text)) for key, text in templates(each, "figures").items()}
        for each in ("en", "zh")
    )
    assert english == chinese
    for name in EXPERIMENTS:
        for picture in gallery.read(folder.results / name / "figures"):
            assert plain(gallery.caption(picture, "zh")).endswith("。")


def test_snakemakes_report_has_each_figures_own_caption(folder):
    snakemake(folder, "--report=overview.html")
    page = (folder.path / "overview.html").read_text("utf-8")
    assert r"along the direction w of \u201c$a_$\u201d, which decides" in page
    assert "each class against the rest" in page


@pytest.mark.parametrize(
    ("low", "high", "labels", "title"),
    [
        (-2.2, 2.2, "−2 −1 0 1 2", "x"),
        (FAR - 2.2, FAR + 2.2, "−2 −1 0 1 2", "x − 100,000,000"),
        (0, 4.2e-6, "0 1 2 3 4", "x (× 10⁻⁶)"),
        (0.29, 0.71, "0.3 0.4 0.5 0.6 0.7", "x"),
    ],
)
def test_ticks_read_plainly_at_any_size(low, high, labels, title):
    ticks = tickers.linear(low, high)
    assert (" ".join(ticks.labels), ticks.title.format("x")) == (labels, title)


@pytest.mark.parametrize(
    ("low", "high", "labels"),
    [
        (0.007, 140, "0.01 0.1 1 10 100"),
        (3, 1200, "3 10 30 100 300 1,000"),
        (0.02, 0.4, "0.02 0.05 0.1 0.2"),
        (0.315, 0.365, "0.32 0.33 0.34 0.35 0.36"),
    ],
)
def test_a_logarithmic_axis_has_several_labels_however_narrow(low, high, labels):
    assert " ".join(tickers.logarithmic(low, high).labels) == labels


def test_bins_count_as_numpys_do():
    values = np.random.default_rng(1).normal(size=10_000)
    edges = marks.bin_edges([values])
    np.testing.assert_array_equal(marks.counts_in(values, edges), np.histogram(values, edges)[0])
