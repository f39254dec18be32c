"""The figures of experiments with steps, and with users' classifiers and generators."""

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale
from tests.folder import Folder, gaussian
from tests.test_figures import draw, legend, lines, samples

from prlab.figures import gallery
from prlab.text.phrases import plain

CODE = """
import numpy as np

class Unscored:
    def __init__(self, width=2):
        self.width = width

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.means_ = np.array([X[y == label].mean(axis=0) for label in self.classes_])
        return self

    def predict(self, X):
        return self.classes_[(abs(X[:, None] - self.means_) ** self.width).sum(axis=2).argmin(1)]

class Laplace:
    classes = ("a", "b")

    def sample(self, label, count, rng):
        return rng.laplace([2 * (label == "b"), 0], size=(count, 2))

    def log_density(self, label, X):
        return -abs(X - [2 * (label == "b"), 0]).sum(axis=1) - np.log(4)

class Normal:
    classes = ("a", "b")

    def sample(self, label, count, rng):
        return rng.normal(label == "b", size=(count, 2))

    def normal_parameters(self):
        return [[0, 0], [1, 1]], [np.eye(2)] * 2
"""
WIDE = {"a": {"mean": [0, 0, 0, 0]}, "b": {"mean": [1, 3, 0, 2]}}
UNSCORED = {"mine": {"method": "mine.py:Unscored"}}
PCA_2 = {"pca": {"components": 2}}
EXPERIMENTS = {
    "alone": gaussian(classifiers=UNSCORED, sweep={"classifiers.mine.width": [1, 2, 3]}),
    "laplace": {"generator": {"method": "mine.py:Laplace"}, "classifiers": ["fisher"]},
    "normal": {
        "generator": {"method": "mine.py:Normal"},
        "classifiers": UNSCORED | {"bayes": {}},
        "replicates": 40,
        "sweep": {"generator.train": [3, 10, 100]},
    },
    "pca": gaussian(WIDE, steps=PCA_2, classifiers={}),
    "scaled": gaussian(WIDE, steps={"standardize": {}} | PCA_2, classifiers={}),
    "fisher": gaussian(WIDE, steps=PCA_2),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = Folder(tmp_path_factory.mktemp("figures")).configure(experiments=EXPERIMENTS)
    (folder.path / "mine.py").write_text(CODE, "utf-8")
    folder.run("report.pdf")
    return folder


@pytest.fixture(scope="module")
def drawn(folder):
    return draw(folder, "en", EXPERIMENTS)


def captions(folder, name):
    pictures = gallery.read(folder.results / name / "figures")
    return {picture.kind: plain(gallery.caption(picture, "en")) for picture in pictures}


def test_a_classifier_without_scores_gets_no_roc_curve_and_the_caption_says_why(folder, drawn):
    assert set(captions(folder, "alone")) == {"samples", "regions", "confusion", "sweep"}
    for kind in ("roc", "sweep_auc"):
        assert "mine" not in legend(drawn[f"normal/{kind}"])
        assert "no ROC curve, for “mine”." in captions(folder, "normal")[kind]
    assert "no scores" not in captions(folder, "laplace")["roc"]


def test_a_users_option_is_not_named_after_a_built_in_one(drawn):
    assert drawn["alone/sweep"].panels[0].x == "width"
    assert drawn["alone/regions"].panels[0].title == "mine, width = 1"


def test_classes_that_are_not_normal_get_their_bayes_boundary_and_nothing_exact(folder, drawn):
    assert not lines(drawn["laplace/samples"], "true") + lines(drawn["laplace/roc"], "exact")
    said = captions(folder, "laplace")
    assert "each Gaussian class" not in said["samples"]
    bayes = lines(drawn["laplace/regions"], "bayes")[0][:, 0]
    assert [np.nanmin(bayes), np.nanmax(bayes)] == pytest.approx([1, 1], abs=0.1)


def test_a_generator_of_normal_classes_shows_how_its_estimates_improve(drawn):
    (means,) = lines(drawn["normal/estimation"], "mean")
    np.testing.assert_allclose(means[:, 1], np.sqrt(1 / np.array([3, 10, 100])), rtol=0.25)


@pytest.mark.parametrize(("name", "prepare"), [("pca", np.asarray), ("scaled", scale)])
def test_pca_without_classifiers_shows_the_principal_components(folder, drawn, name, prepare):
    expected = PCA(2).fit_transform(prepare(np.concatenate(samples(folder, name, "train"))))
    figure = drawn[f"{name}/samples"]
    np.testing.assert_allclose(np.concatenate(lines(figure, "dots")), expected, atol=1e-9)
    assert figure.panels[0].x == "First principal component"


def test_fisher_behind_pca_is_projected_along_its_own_direction(folder, drawn):
    groups = samples(folder, "fisher", "train")
    pca = PCA(2).fit(np.concatenate(groups))
    a, b = map(pca.transform, groups)
    w = np.linalg.solve(np.cov(a.T) + np.cov(b.T), a.mean(axis=0) - b.mean(axis=0))
    midpoint = (a.mean(axis=0) + b.mean(axis=0)) / 2
    for bars, group in zip(lines(drawn["fisher/projected"], "bars"), (a, b), strict=True):
        along = (group - midpoint) @ w / np.linalg.norm(w)
        np.testing.assert_allclose(
            bars[1:-1:2, 1], np.histogram(along, bars[::2, 0], density=True)[0]
        )
