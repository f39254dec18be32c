"""Steps and chosen options: what they compute, that nothing leaks, and that exact stays exact."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import decomposition
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from tests.evaluating import decided, points_of, run, split_of, table
from tests.folder import gaussian

from prlab import PCA, Fisher, InputError
from prlab.evaluation.study.batch import measure
from prlab.theory import rule_errors
from prlab.validation.dealing import deal

CLASSES = {
    "b": {"mean": [100, 0, 0, 5], "cov": [1, 9, 0.25, 400]},
    "a": {"mean": [101, 2, 0.3, 15], "cov": [2, 4, 0.25, 900]},
}
REDUCED = {"standardize": {}, "pca": {"components": 2}}


def experiment(classifiers, **settings):
    return gaussian(CLASSES, classifiers=classifiers, **settings)


@pytest.mark.parametrize(("rows", "features"), [(40, 5), (6, 30)])
@pytest.mark.parametrize("options", [{"components": 4}, {"variance": 0.8}])
def test_pca_is_scikit_learns(rows, features, options):
    rng = np.random.default_rng(0)
    x, queries = rng.normal(size=(2, rows, features)) * rng.uniform(1, 5, features) + 1e4
    ours, peer = (
        PCA(**options).fit(x),
        decomposition.PCA(*options.values(), svd_solver="full").fit(x),
    )
    assert_allclose(ours.transform(queries), peer.transform(queries), atol=1e-8)
    assert_allclose(ours.describe()["variance"], peer.explained_variance_)
    assert_allclose(ours.describe()["share"], peer.explained_variance_ratio_)


def test_a_component_without_variance_is_no_feature():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(40, 2)), np.arange(40) % 2
    z = PCA().fit_transform(np.c_[x, x.sum(axis=1)])
    assert not z[:, 2].any()
    assert_array_equal(Fisher().fit(z, y).predict(z), Fisher().fit(x, y).predict(x))


@pytest.mark.parametrize("pca", [{"components": 2}, {"variance": 0.7}])
def test_steps_are_fitted_inside_each_fold(pca):
    steps, plan = {"standardize": {}, "pca": pca}, {"folds": 4, "repeats": 1}
    samples, found = run(experiment({"knn": {"k": 3}}, steps=steps, validation=plan, replicates=3))
    peer = make_pipeline(
        StandardScaler(), decomposition.PCA(*pca.values()), KNeighborsClassifier(3)
    )
    for r in range(3):
        (x, y), folds = split_of(samples, "train", r), found["knn"].splits["cv"].folds[r, 0]
        expected = cross_val_predict(peer, x, y, cv=PredefinedSplit(folds.astype(int)))
        assert_array_equal(decided(found["knn"], "cv", r), expected)


def test_a_choice_is_that_of_a_grid_search_on_the_same_folds():
    choose = {"C": [0.03, 1, 30], "steps.pca.components": [1, 3]}
    rule = {"method": "sklearn.svm.SVC", "choose": choose}
    samples, found = run(experiment({"svm": rule}, steps=REDUCED, replicates=4))
    chosen = found["svm"].model.choices()
    for r in range(4):
        x, y = split_of(samples, "train", r)
        scaler = StandardScaler().fit(x)
        folds = np.concatenate(next(deal(np.split(scaler.transform(x), 2), 5, 1, seed=0)))
        grid = [{"svc__C": [c], "pca__n_components": [n]} for c in choose["C"] for n in (1, 3)]
        inner = make_pipeline(decomposition.PCA(), SVC())
        peer = GridSearchCV(inner, grid, cv=PredefinedSplit(folds.astype(int)))
        peer.fit(scaler.transform(x), y)
        means = peer.cv_results_["mean_test_score"].round(12)
        best = grid[means.argmax()]
        assert [chosen["C"][r]] == best["svc__C"]
        assert [chosen["steps.pca.components"][r]] == best["pca__n_components"]
    assert len(set(zip(*chosen.values(), strict=True))) > 1


def test_selecting_features_finds_nothing_in_noise():
    """Selected on all the samples, 5 of 300 features would give an error near 20 %."""
    noise = {name: {"mean": [0] * 300} for name in "ab"}
    select = {"select": {"method": "sklearn.feature_selection.SelectKBest", "k": 5}}
    plan = {"folds": 5, "repeats": 1}
    _, found = run(gaussian(noise, 20, 1, steps=select, validation=plan, replicates=30))
    wrong = found["fisher"].splits["cv"].decisions[:, 0] != np.repeat([0, 1], 20)
    assert wrong.mean() == pytest.approx(0.5, abs=0.06)


SCALER = {"method": "sklearn.preprocessing.MinMaxScaler", "feature_range": [-1, 3]}
SELECT = {"method": "sklearn.feature_selection.SelectKBest", "k": 2}


@pytest.mark.parametrize(
    "rule",
    [
        {"method": "fisher"},
        {"method": "bayes"},
        {"method": "nearest_mean", "steps": ["pca", "standardize"]},
        {"method": "bayes", "steps": {"pca": {"variance": 0.99}}},
        {"method": "bayes", "steps": {"scale": SCALER, "select": SELECT}},
        {"method": "bayes", "choose": {"covariance": ["shared", "full"], "shrinkage": [0, 0.5]}},
        {"method": "fisher", "choose": {"steps.pca.components": {"from": 1, "to": 4}}},
        {"method": "sklearn.linear_model.LogisticRegression", "choose": {"alpha": [0.001, 1]}},
        {"method": "sklearn.svm.SVC", "kernel": "linear"},
        {"method": "sklearn.linear_model.RidgeClassifier", "steps": {}},
        {"method": "sklearn.linear_model.SGDClassifier", "penalty": "l1", "alpha": 1000},
    ],
    ids=str,
)
def test_a_linear_or_quadratic_rule_keeps_its_exact_error(rule):
    rows = 40_000
    _, found = run(experiment({"x": rule}, steps=REDUCED, test=rows, replicates=4))
    trial = found["x"]
    exact = rule_errors(trial.exact_rule, *trial.problem.truth)
    decisions = trial.splits["test"].decisions.reshape(4, 2, rows)
    measured = (decisions != [[0], [1]]).mean(axis=2)
    assert (abs(measured - exact) <= 4 * np.sqrt(exact * (1 - exact) / rows)).all()


@pytest.mark.parametrize(
    "rule",
    [
        {"method": "fisher", "steps": {"s": {"method": "sklearn.preprocessing.Normalizer"}}},
        {"method": "fisher", "steps": {"s": SCALER | {"clip": True}}},
        {"method": "sklearn.svm.SVC", "choose": {"kernel": ["linear", "rbf"]}},
        {"method": "nearest_mean", "choose": {"prototypes": [1, 2]}},
    ],
    ids=str,
)
def test_other_rules_are_not_called_exact(rule):
    errors = table(run(experiment({"x": rule}))[1]["x"], "errors")
    assert "exact" not in errors and errors.simulated.notna().all()


def test_the_rule_is_written_in_the_original_features():
    rule = {"method": "bayes", "covariance": "shared"}
    samples, found = run(experiment({"lda": rule}, steps=REDUCED))
    x, y = split_of(samples, "train")
    peer = make_pipeline(StandardScaler(), decomposition.PCA(2), LinearDiscriminantAnalysis("lsqr"))
    numbers = table(found["lda"], "rules").groupby("quantity").value
    g = x @ numbers.get_group("weights") + numbers.get_group("bias").item()
    assert_allclose(g, peer.fit(x, y).decision_function(x), atol=1e-8)


def test_a_candidate_that_cannot_be_fitted_is_passed_over():
    rules = {"bayes": {"choose": {"shrinkage": [0, 0.5]}}, "plain": {"method": "bayes"}}
    _, found = run(experiment(rules, train=4))
    assert found["bayes"].model.choices()["shrinkage"] == 0.5 and found["plain"].kind == "own"


def test_a_chosen_text_is_a_share_over_replicates():
    rule = {"choose": {"covariance": ["shared", "diagonal"]}}
    (values,) = measure(points_of(experiment({"bayes": rule}, replicates=20)), range(20))[1]
    shared, diagonal = (
        values.get("rules", "value", {"classifier": "bayes", "quantity": f"covariance={kind}"})
        for kind in ("shared", "diagonal")
    )
    assert 0 < shared.mean() < 1 and (shared + diagonal == 1).all()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"standardize": True}, {"steps": ["standardize"]}),
        ({"standardize": True, "steps": {"pca": {"components": 2}}}, {"steps": REDUCED}),
        ({"steps": ["standardize", {"pca": {"components": "2"}}]}, {"steps": REDUCED}),
        (
            {"classifiers": {"knn": {"k": [1, 3]}}},
            {"classifiers": {"knn": {"choose": {"k": [1, 3]}}}},
        ),
    ],
)
def test_two_spellings_are_one_setting(one, other):
    assert points_of(experiment(["knn"]) | one) == points_of(experiment(["knn"]) | other)


def test_a_classifiers_own_steps_replace_the_experiments_and_a_given_rule_takes_none():
    rules = {"own": {"method": "nearest_mean", "steps": {}}, "optimal": {}, "nearest_mean": {}}
    _, behind = run(experiment(rules, steps=REDUCED))
    _, plain = run(experiment(rules))
    same = {name: (decided(behind[name]) == decided(plain[name])).all() for name in rules}
    assert same == {"own": True, "optimal": True, "nearest_mean": False}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"steps": {"pac": {}}}, "steps.pac: unknown method 'pac'. Did you mean 'pca'?"),
        ({"steps": {"pca": {"components": 5}}}, "steps: `components` is 5, but there are only 4"),
        ({"steps": {"pca": {"components": 0}}}, "steps.pca: `components` must be a whole number"),
        ({"steps": {"pca": {"variance": 90}}}, "steps.pca: `variance` must be a share"),
        ({"steps": {"pca": {"variance": 0.9, "components": 1}}}, "not both"),
        ({"steps": [{"pca": {"components": 3}}, "pca"]}, "'pca' is listed twice"),
        ({"steps": REDUCED, "sweep": {"steps.pcaa.components": [1]}}, "Did you mean 'pca'?"),
        ({"classifiers": {"optimal": {"steps": ["pca"]}}}, "takes neither steps nor choose"),
        ({"classifiers": {"knn": {"choose": {"kk": [1]}}}}, "knn.choose: unknown key 'kk'"),
        ({"classifiers": {"knn": {"choose": {"k": 3}}}}, "knn.choose.k: needs a list"),
        ({"classifiers": {"knn": {"choose": {"k": [1, 0]}}}}, "`k` must be a whole number"),
        ({"classifiers": {"knn": {"k": 3, "choose": {"k": [1]}}}}, "'k' is set too"),
        ({"classifiers": {"knn": {"choose": {"k": {"from": 1, "to": 1e9}}}}}, "over 10,000"),
        ({"classifiers": {"knn": {"choose": {"steps.pca.components": [1]}}}}, "unknown step"),
        ({"classifiers": {"knn": {"choose": {"method": ["bayes"]}}}}, "cannot be chosen"),
    ],
)
def test_an_impossible_setting_is_refused_before_any_job(settings, message):
    with pytest.raises(InputError, match=re.escape(message)):
        points_of(experiment(["knn"]) | settings)
