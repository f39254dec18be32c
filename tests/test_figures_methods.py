"""The figures of densities, regions, steps, trees, training, images, categories and refusals."""

import base64
import io
import re

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy.stats import chi2, gamma, norm
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from tests.folder import Folder, gaussian
from tests.test_figures import LONG, check_text, draw, legend, lines, samples, snakemake

from prlab.figures import gallery
from prlab.text.phrases import plain

LOSS = [[0, 1], [3, 0]]
OVERLAPPING = {"$a_$": {"mean": [0, 0]}, LONG: {"mean": [1.5, 1]}}
FIVE = {"a": {"mean": [0, 0, 0, 0, 0]}, "b": {"mean": [0, 3, 0, 2, 0], "cov": 2}}
POINTS = {
    "w1": [[1, 1], [2, 0], [2, 1], [0, 2], [1, 3]],
    "w2": [[-1, 2], [0, 0], [-1, 0], [-1, -1], [0, -2]],
}
SHAPE = (6, 4)
PICTURES = {"train": "pictures.csv", "split": {"first": 15}, "image": list(SHAPE)}


def selecting(by):
    return {"method": "fisher", "steps": {"select": {"by": by, "keep": 2}}}


EXPERIMENTS = {
    "line": gaussian(
        {"a": {"mean": 0}, "男生": {"mean": 2}},
        loss=LOSS,
        classifiers={"bayes": {"covariance": "shared", "reject": 0.8}, "fisher": {}},
    ),
    "alone": {
        "distributions": {"classes": {"a": {"distribution": "gamma", "a": 3}}},
        "classifiers": {"parzen": {"width": 0.5}, "knn": {"k": 2}},
        "sweep": {"distributions.train": [16, 64]},
    },
    "hill": gaussian({"a": {"mean": [0, 0]}}, 200, classifiers={"parzen": {"width": 0.6}}),
    "plane": gaussian(
        OVERLAPPING,
        classifiers={
            "svm": {"kernel": "linear"},
            "edited": {"method": "knn", "edit": 3},
            "mixture": {"components": 1, "covariance": "spherical", "steps": ["standardize"]},
            "tree": {},
        },
    ),
    "steps": gaussian(
        FIVE,
        steps=["pca"],
        classifiers={
            "ranked": selecting("fisher"),
            "forward": selecting("forward"),
            "knn": {"steps": {"pca": {"components": 2}}},
        },
    ),
    "typed": {"files": {"train": POINTS}, "classifiers": {"perceptron": {"mode": "batch"}}},
    "pictures": {
        "files": PICTURES,
        "steps": {"pca": {"components": 3}},
        "classifiers": {"knn": {}, "lda": {"method": "knn", "steps": ["pca", "fisher"]}},
        "sweep": {"steps.pca.components": [3, 5, 12]},
    },
    "weather": {"files": {"train": "weather.csv"}, "classifiers": ["tree"], "validation": "loo"},
    "estimates": gaussian(
        train=8,
        classifiers=["fisher"],
        validation=["loo", {"bootstrap": 10}],
        replicates=5,
        sweep={"gaussian.train": [8, 16]},
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("figures")).configure(experiments=EXPERIMENTS)
    rng, labels = np.random.default_rng(0), np.repeat([0, 1, 2], 30)
    rows = np.arange(SHAPE[0])[:, None] * np.ones(SHAPE)  # each picture brightens downwards
    smooth = rng.normal(size=(90, SHAPE[0], 1)) + rng.normal(size=(90, 1, SHAPE[1]))
    pictures = rows + smooth + 0.3 * rng.normal(size=(90, *SHAPE)) + 0.5 * labels[:, None, None]
    table = pd.DataFrame(pictures.reshape(90, -1, order="F")).add_prefix("p")
    table.assign(label=np.take(list("abc"), labels)).to_csv(
        folder.path / "pictures.csv", index=False
    )
    sky, wind = rng.choice(["sun", "rain", "$雪$"], 60), rng.choice(["calm", "gale"], 60)
    plays = np.where((sky == "sun") & (wind == "calm"), "play", "stay")
    weather = {"sky": sky, "wind": wind, "heat": rng.normal(size=60), "label": plays}
    pd.DataFrame(weather).to_csv(folder.path / "weather.csv", index=False)
    snakemake(folder, names=EXPERIMENTS)
    return folder


@pytest.fixture(scope="module")
def drawn(folder):
    return draw(folder, "en", EXPERIMENTS)


def stacked(groups):
    return np.concatenate(groups), np.repeat(range(len(groups)), [len(g) for g in groups])


def shapes(figure, role, panel=0):
    found = [each for each in figure.panels[panel].axes.collections if each.get_gid() == role]
    return [np.array([path.vertices for path in each.get_paths()]) for each in found]


def heights(figure, role, panel=0):
    return [corners[:, 1, 1] for corners in shapes(figure, role, panel)]


def texts(figure, role):
    return [text.get_text() for text in figure.panels[0].axes.texts if text.get_gid() == role]


def tiles(figure):
    return np.array([image.get_array() for image in figure.panels[0].axes.images])


def upright(rows):
    return np.reshape(rows, (-1, *SHAPE[::-1])).mT


def as_unit(pictures):
    flat = pictures.reshape(len(pictures), -1)
    return flat / np.linalg.norm(flat, axis=1, keepdims=True)


def test_the_results_choose_the_figures(folder):
    expected = {
        "line": "samples posteriors projected boundaries refusals confusion roc",
        "alone": "samples densities",
        "hill": "samples densities",
        "plane": "samples regions tree training confusion roc",
        "steps": "samples scree principal_plane selection projected regions confusion roc",
        "weather": "categories samples tree confusion roc",
    }
    for name, kinds in expected.items():
        pictures = gallery.read(folder.results / name / "figures")
        assert sorted(picture.kind for picture in pictures) == sorted(kinds.split()), name


def test_one_feature_shows_bayess_rule_with_its_threshold_and_refusals(folder, drawn):
    figure, (a, b) = drawn["line/posteriors"], samples(folder, "line", "train")
    sd, x = np.sqrt((a.var() + b.var()) / 2), lines(figure, "density")[0][:, 0]
    densities = np.array([norm.pdf(x, group.mean(), sd) for group in (a, b)])
    first, second = densities / densities.sum(axis=0)
    for panel, (role, expected) in enumerate(
        {
            "density": densities,
            "posterior": [first, second],
            "conditional_risk": [3 * second, first],
        }.items()
    ):
        np.testing.assert_allclose(np.array(lines(figure, role, panel))[..., 1], expected, 1e-6)
    np.testing.assert_allclose(lines(figure, "true")[1][:, 1], norm.pdf(x, 2))

    def where_odds_are(odds):
        return (a.mean() + b.mean()) / 2 + sd**2 * np.log(odds) / (b.mean() - a.mean())

    assert lines(figure, "threshold")[0][0, 0] == pytest.approx(where_odds_are(1 / 3))
    (((left, right),),) = (np.sort(each[..., 0])[:, [0, -1]] for each in shapes(figure, "refused"))
    assert [left, right] == pytest.approx(where_odds_are([1 / 4, 4]), abs=x[1] - x[0])


def test_the_refusal_curve_passes_through_the_chosen_threshold(folder, drawn):
    figure = drawn["line/refusals"]
    row = folder.overall("line").query("classifier == 'bayes'").iloc[0]
    ((chosen,),), (curve,) = lines(figure, "chosen"), lines(figure, "curve")
    np.testing.assert_allclose(chosen, [row.rejected, row.decided_error])
    np.testing.assert_allclose(curve[0], [0, row.error], atol=1e-12)
    assert np.isclose(curve, chosen).all(axis=1).any()


def test_density_estimates_lie_over_the_truth_and_spikes_are_cut(folder, drawn):
    figure, (values,) = drawn["alone/densities"], samples(folder, "alone", "train")
    x, estimate = lines(figure, "estimate")[0].T
    np.testing.assert_allclose(estimate, norm.pdf(x, values, 0.5).mean(axis=0), atol=1e-9)
    np.testing.assert_allclose(lines(figure, "true")[0][:, 1], gamma.pdf(x, 3), atol=1e-12)
    assert [(panel.title, panel.y) for panel in figure.panels[:3]] == [
        ("Parzen", "N = 16"),
        ("k-NN", ""),
        ("", "N = 64"),
    ]
    top = figure.panels[1].axes.get_ylim()[1]
    assert gamma.pdf(2, 3) < top < 2 * gamma.pdf(2, 3) < lines(figure, "estimate", 1)[0][:, 1].max()
    x, true = lines(drawn["alone/samples"], "true")[0].T
    np.testing.assert_allclose(true, gamma.pdf(x, 3))


def test_true_contours_enclose_the_shares_that_the_caption_gives(drawn):
    (contours,) = lines(drawn["hill/densities"], "true")
    shares = chi2.cdf((contours[~np.isnan(contours[:, 0])] ** 2).sum(axis=1), 2)
    assert set(np.round(shares * 20)) == {5, 10, 15, 19}


def test_the_shading_is_the_decision_and_support_vectors_are_ringed(folder, drawn):
    figure, (train, labels) = drawn["plane/regions"], stacked(samples(folder, "plane", "train"))
    machine, test = SVC(kernel="linear").fit(train, labels), samples(folder, "plane", "test")[0]
    for c, patch in enumerate(figure.panels[0].axes.patches):
        assert np.array_equal(patch.get_path().contains_points(test), machine.predict(test) == c)
    np.testing.assert_allclose(lines(figure, "support")[0], train[np.sort(machine.support_)])
    assert legend(figure)[0] == "$a_$"


def test_samples_that_editing_drops_are_crossed_out(folder, drawn):
    train, labels = stacked(samples(folder, "plane", "train"))
    is_dropped = KNeighborsClassifier(3).fit(train, labels).predict(None) != labels
    np.testing.assert_allclose(lines(drawn["plane/regions"], "dropped", 1)[0], train[is_dropped])


def test_a_component_fitted_behind_a_step_is_drawn_in_the_features(folder, drawn):
    groups = samples(folder, "plane", "train")
    scales = np.concatenate(groups).std(axis=0)
    for outline, group in zip(lines(drawn["plane/regions"], "component", 2), groups, strict=True):
        squares = (((outline - group.mean(axis=0)) / scales) ** 2).sum(axis=1)
        variance = (group / scales).var(axis=0).mean()
        np.testing.assert_allclose(squares / variance, chi2.ppf(0.95, 2), rtol=1e-2)


def test_a_classifier_is_drawn_in_the_two_features_that_its_steps_leave(folder, drawn):
    figure, (train, _) = drawn["steps/regions"], stacked(samples(folder, "steps", "train"))
    assert (figure.panels[0].x, figure.panels[0].y) == ("x2", "x4")
    np.testing.assert_allclose(np.concatenate(lines(figure, "dots")), train[:, [1, 3]])
    assert figure.panels[2].x == "First principal component"
    for dots in (lines(figure, "dots", 2), lines(drawn["steps/principal_plane"], "dots")):
        np.testing.assert_allclose(np.concatenate(dots), PCA(2).fit_transform(train), atol=1e-9)


def test_the_scree_plot_and_the_scores_are_those_of_the_samples(folder, drawn):
    a, b = samples(folder, "steps", "train")
    shares = PCA().fit(np.r_[a, b]).explained_variance_ratio_
    np.testing.assert_allclose(heights(drawn["steps/scree"], "share")[0], shares)
    np.testing.assert_allclose(
        lines(drawn["steps/scree"], "cumulative", 1)[0][:, 1], shares.cumsum()
    )
    ratios = (a.mean(axis=0) - b.mean(axis=0)) ** 2 / (a.var(axis=0) + b.var(axis=0))
    (kept,), (rest,) = (heights(drawn["steps/selection"], r) for r in ("selected", "unselected"))
    np.testing.assert_allclose(np.r_[kept, rest] / kept[0], ratios[[1, 3, 0, 2, 4]] / ratios[1])


def test_the_perceptrons_curves_follow_its_corrections(drawn):
    rows = np.r_[np.c_[POINTS["w1"], np.ones(5)], -np.c_[POINTS["w2"], np.ones(5)]]
    weights, criterion, wrong = np.zeros(3), [], []
    for _ in range(5):
        margins = rows @ weights
        criterion.append(-margins[margins <= 0].sum())
        wrong.append((margins <= 0).sum())
        weights = weights + rows[margins <= 0].sum(axis=0) / max(wrong[-1], 1)
    figure = drawn["typed/training"]
    np.testing.assert_allclose(lines(figure, "perceptron")[0][:, 1], criterion, atol=1e-9)
    np.testing.assert_array_equal(lines(figure, "wrong", 1)[0], np.c_[range(5), wrong])


def test_a_tree_asks_in_the_words_of_the_file(drawn):
    figure = drawn["weather/tree"]
    assert sorted(texts(figure, "node")) == ["play", "sky = sun", "stay", "stay", "wind"]
    assert texts(figure, "answer") == ["no", "yes", "calm", "gale"]
    assert texts(figure, "node")[-2:] == ["play", "stay"]


def test_a_large_tree_shows_its_top_and_says_so(folder, drawn):
    known = DecisionTreeClassifier(criterion="entropy").fit(
        *stacked(samples(folder, "plane", "train"))
    )
    feature, cut = texts(drawn["plane/tree"], "node")[0].replace("−", "-").split(" ≤ ")
    assert feature == f"x{known.tree_.feature[0] + 1}"
    assert float(cut) == pytest.approx(known.tree_.threshold[0], rel=1e-3)
    assert len(texts(drawn["plane/tree"], "node")) < known.tree_.node_count
    assert "notes.top_levels" in drawn["plane/tree"].notes


def test_categories_are_counted_by_class(folder, drawn):
    table = pd.read_csv(folder.path / "weather.csv")
    counts = pd.crosstab(table.label, table.sky)
    np.testing.assert_array_equal(heights(drawn["weather/categories"], "counts"), counts)
    assert drawn["weather/samples"].panels[0].x == "heat"


def test_means_and_components_are_upright_pictures(folder, drawn):
    groups = samples(folder, "pictures", "train")
    train, labels = stacked(groups)
    means = tiles(drawn["pictures/class_means"])
    np.testing.assert_allclose(means, upright([g.mean(axis=0) for g in (train, *groups)]))
    assert (np.diff(means[0].mean(axis=1)) > 0).all()
    fisher = LinearDiscriminantAnalysis(solver="eigen").fit(train, labels).scalings_[:, :2].T
    for kind, expected in (
        ("directions", PCA(12).fit(train).components_),
        ("directions_3", fisher),
    ):
        cosines = np.vecdot(as_unit(tiles(drawn[f"pictures/{kind}"])), as_unit(upright(expected)))
        np.testing.assert_allclose(abs(cosines), 1)


def test_a_sample_is_rebuilt_from_growing_numbers_of_components(folder, drawn):
    train, _ = stacked(samples(folder, "pictures", "train"))
    sample, figure = samples(folder, "pictures", "test")[0][:1], drawn["pictures/rebuilt"]
    fits = [PCA(count).fit(train) for count in (1, 2, 5, 10, 24)]
    expected = [*(pca.inverse_transform(pca.transform(sample)) for pca in fits), sample]
    np.testing.assert_allclose(tiles(figure)[:6], upright(expected), atol=1e-9)
    assert texts(figure, "label")[:6] == ["1", "2", "5", "10", "24", "Original"]


def test_mistakes_are_labelled_with_their_true_and_decided_classes(folder, drawn):
    train, test = (stacked(samples(folder, "pictures", split)) for split in ("train", "test"))
    pca = PCA(3).fit(train[0])
    knn = KNeighborsClassifier(1).fit(pca.transform(train[0]), train[1])
    decisions, figure = knn.predict(pca.transform(test[0])), drawn["pictures/mistakes"]
    for picture, label in list(zip(tiles(figure), texts(figure, "label"), strict=True))[:12]:
        (row,) = np.flatnonzero((upright(test[0]) == picture).all(axis=(1, 2)))
        assert test[1][row] != decisions[row]
        assert label == f"{'abc'[test[1][row]]} → {'abc'[decisions[row]]}"


def test_a_picture_is_stored_in_its_own_pixels(folder):
    text = (folder.results / "pictures/figures/class_means.svg").read_text("utf-8")
    stored = [imread(io.BytesIO(base64.b64decode(x))) for x in re.findall('base64,([^"]*)', text)]
    assert [each.shape[:2] for each in stored] == [SHAPE] * 4


def test_a_files_sweep_has_an_axis_for_the_accuracy(drawn):
    (panel, _) = drawn["pictures/sweep"].panels
    by_height = {}
    for text in panel.texts:
        if text.get_text().endswith("%"):
            by_height.setdefault(text.get_position()[1], []).append(float(text.get_text()[:-1]))
    assert len(by_height) > 2 and {sum(pair) for pair in by_height.values()} == {100}
    assert not drawn["estimates/sweep"].panels[0].complement


def test_each_estimate_of_the_error_has_a_curve_of_its_own(folder, drawn):
    figure = drawn["estimates/sweep_estimators"]
    for split in ("loo", "b632", "b632plus"):
        expected = folder.overall("estimates", split).error
        np.testing.assert_allclose(lines(figure, split)[0][:, 1], expected)
    assert len(set(legend(figure))) == 5


def test_all_text_can_be_read_in_both_languages(folder, drawn):
    for name, figure in [*drawn.items(), *draw(folder, "zh", EXPERIMENTS).items()]:
        check_text(name, figure)
    for name in EXPERIMENTS:
        for picture in gallery.read(folder.results / name / "figures"):
            assert plain(gallery.caption(picture, "en")).endswith(".")
            assert plain(gallery.caption(picture, "zh")).endswith("。")
