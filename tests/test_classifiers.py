"""The parametric rules against scikit-learn, scipy and answers worked by hand."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import eigh, subspace_angles
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.cluster import KMeans
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as LDA
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as QDA
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestCentroid
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from tests.problems import COVARIANCES, labelled, random_groups, standardized, trained

from prlab import Bayes, Fisher, InputError, NearestMean, Optimal, Threshold
from prlab.classifiers.fisher import fisher_plane
from prlab.errors import FitError

SHAPES = [(2, 1), (2, 3), (4, 2), (3, 16), (2, 110)]  # classes, features
RULES = [Fisher(), *(Bayes(covariance=c, shrinkage=s) for c in COVARIANCES for s in (0, 0.3))]


def problem(classes, features):
    groups = random_groups(classes + features, 40 + 2 * features + 7 * np.arange(classes), features)
    return *labelled(groups), np.random.default_rng(0).normal(0, 2, (300, features))


def centred(points):
    return points - points.mean(axis=0)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("ours", "peer"),
    [
        (Bayes(), QDA(solver="eigen")),
        (Bayes(shrinkage=0.2), QDA(solver="eigen", shrinkage=0.2)),
        (Bayes(covariance="shared"), LDA(solver="lsqr")),
        (Bayes(covariance="shared", shrinkage=0.2), LDA(solver="lsqr", shrinkage=0.2)),
        (Bayes(covariance="diagonal"), GaussianNB(var_smoothing=0)),
        (Bayes(covariance="spherical"), QDA(solver="eigen", shrinkage=1.0)),
        (
            standardized(Bayes(shrinkage=0.5)),
            make_pipeline(StandardScaler(), QDA(solver="eigen", shrinkage=0.5)),
        ),
    ],
)
def test_bayes_equals_scikit_learn(ours, peer, shape):
    x, y, queries = problem(*shape)
    assert_array_equal(ours.fit(x, y).predict(queries), peer.fit(x, y).predict(queries))
    assert_allclose(ours.predict_proba(queries), peer.predict_proba(queries), atol=1e-8)


@pytest.mark.parametrize("shape", SHAPES)
def test_nearest_mean_and_fisher_equal_scikit_learn(shape):
    x, y, queries = problem(*shape)
    expected = NearestCentroid().fit(x, y).predict(queries)
    assert_array_equal(NearestMean().fit(x, y).predict(queries), expected)
    in_subspace = make_pipeline(LDA(), NearestCentroid()).fit(x, y)
    assert_array_equal(Fisher().fit(x, y).predict(queries), in_subspace.predict(queries))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("known", [False, True])
def test_decisions_have_the_least_risk(classes, known):
    x, y, queries = problem(classes, 3)
    rng = np.random.default_rng(1)
    priors, loss = rng.dirichlet([3] * classes), rng.uniform(1, 9, (classes, classes))
    np.fill_diagonal(loss, rng.uniform(-1, 1, classes))
    means = [x[y == c].mean(axis=0) for c in range(classes)]
    covs = [np.cov(x[y == c].T) for c in range(classes)]
    logs = [multivariate_normal(m, s).logpdf(queries) for m, s in zip(means, covs, strict=True)]
    posteriors = softmax(np.transpose(logs) + np.log(priors), axis=1)
    weighing = {"priors": dict(enumerate(priors)), "loss": loss}
    model = Optimal(means, covs, **weighing) if known else Bayes(unbiased=True, **weighing)
    assert_array_equal(model.fit(x, y).predict(queries), (posteriors @ loss).argmin(axis=1))
    assert_allclose(model.predict_proba(queries), posteriors, atol=1e-12)
    last = model.decision_function(queries).reshape(len(queries), -1)[:, -1]
    assert_allclose(last, np.log(posteriors[:, -1] / posteriors[:, :-1].sum(axis=1)), atol=1e-9)


def test_fisher_follows_the_textbook():
    a, b = random_groups(0, [30, 50], 3)
    m1, m2 = a.mean(axis=0), b.mean(axis=0)
    sw, sb = 29 * np.cov(a.T) + 49 * np.cov(b.T), np.outer(m1 - m2, m1 - m2)
    w = np.linalg.inv(sw) @ (m1 - m2)
    numbers = trained(Fisher(), [a, b]).describe()
    assert_allclose(numbers["weights"], w)
    assert_allclose([numbers["bias"], -numbers["threshold"]], -w @ (m1 + m2) / 2)
    assert_allclose(numbers["criterion"], w @ sb @ w / (w @ sw @ w))
    assert_allclose(numbers["midpoint"], (m1 + m2) / 2)


def test_fishers_directions_solve_the_eigenproblem():
    groups = random_groups(0, [20, 30, 40], 5)
    sw = sum(centred(g).T @ centred(g) for g in groups)
    between = centred(np.array([g.mean(axis=0) for g in groups]))
    expected = eigh(between.T @ between, sw)[1].T[::-1][:2]
    expected *= np.sign(expected @ between[0])[:, None]
    assert_allclose(trained(Fisher(), groups).describe()["directions"], expected)
    assert subspace_angles(fisher_plane(groups)[1], expected.T).max() < 1e-9


def test_the_plane_of_two_classes_adds_the_widest_direction():
    groups = random_groups(0, [20, 30], 4)
    centre, axes = fisher_plane([group[None] for group in groups])
    x, w = np.vstack(groups), trained(Fisher(), groups).describe()["weights"]
    assert_allclose(centre, x.mean(axis=0))
    assert_allclose(axes[:, 0], w / np.linalg.norm(w))
    widest = np.linalg.svd(centred(x) - np.outer(centred(x) @ axes[:, 0], axes[:, 0]))[2][0]
    assert abs(widest @ axes[:, 1]) == pytest.approx(1)


@pytest.mark.parametrize(
    "groups",
    [
        random_groups(0, [4, 5], 30),
        random_groups(0, [4, 5, 3], 30),
        random_groups(0, [1, 1, 1], 3),
        [np.ones((3, 3)), np.ones((2, 3))],
        [np.eye(3), np.eye(3)],
        [np.eye(3), np.empty((0, 3))],
    ],
)
def test_awkward_samples_still_have_a_plane(groups):
    centre, axes = fisher_plane(groups)
    assert np.isfinite(centre).all()
    assert_allclose(axes.T @ axes, np.eye(2), atol=1e-12)


WEIGHING = {"priors": [0.3, 0.7], "loss": [[0, 1], [4, 0]]}


@pytest.mark.parametrize("features", [1, 3])
@pytest.mark.parametrize(
    "model",
    [
        Fisher(),
        NearestMean(),
        Threshold(at=0.4),
        Threshold(at=0.4, positive=0),
        standardized(NearestMean()),
        standardized(Bayes(shrinkage=0.4, **WEIGHING)),
        *(Bayes(covariance=c, **WEIGHING) for c in COVARIANCES),
    ],
)
def test_the_equation_gives_the_decisions_and_the_scores(model, features):
    x, y, queries = problem(2, features)
    numbers = model.fit(x, y).describe()
    matrix = numbers.get("quadratic", np.zeros((features, features)))
    g = np.sum(queries @ matrix * queries, axis=1) + queries @ numbers["weights"] + numbers["bias"]
    assert_array_equal(model.predict(queries) == 0, g > 0)
    assert_array_equal(np.argsort(model.decision_function(queries)), np.argsort(-g))
    if features == 1:
        for point in np.ravel(numbers["threshold"])[np.isfinite(numbers["threshold"]).ravel()]:
            assert sorted(model.predict([point - 1e-7, point + 1e-7])) == [0, 1]


@pytest.mark.parametrize(
    "model", [*RULES, NearestMean(), standardized(NearestMean()), standardized(RULES[2])]
)
def test_the_largest_written_discriminant_decides(model):
    x, y, queries = problem(3, 4)
    numbers = model.fit(x, y).describe()
    g = queries @ numbers["weights"].T + numbers["bias"]
    for c in range(3):
        matrix = numbers.get(f"quadratic_{c + 1}", np.zeros((4, 4)))
        g[:, c] += np.sum(queries @ matrix * queries, axis=1)
    assert_array_equal(model.predict(queries), g.argmax(axis=1))


def test_the_weights_of_many_classes_are_scikit_learns():
    x, y, _ = problem(3, 4)
    numbers, peer = Bayes(covariance="shared").fit(x, y).describe(), LDA(solver="lsqr").fit(x, y)
    assert_allclose(numbers["weights"], peer.coef_)
    assert_allclose(numbers["bias"], peer.intercept_)


def test_dudas_boundary():
    model = Optimal([[3, 6], [3, -2]], [np.diag([0.5, 2]), 2 * np.eye(2)])
    numbers = trained(model, [np.empty((0, 2))] * 2).describe()
    quadratic, (w1, w2), bias = numbers["quadratic"], numbers["weights"], numbers["bias"]
    assert_allclose(quadratic / -w2, [[0.1875, 0], [0, 0]], atol=1e-15)
    assert_allclose([bias / -w2, w1 / -w2], [3.514, -1.125], atol=3e-4)


@pytest.mark.parametrize(
    ("mean", "variance", "p0", "expected"),
    [(0, 1, 0.4, 2.418906978), (2, 1, 0.4, 4.418906978), (0, 4, 0.4, 2.175627914)],
)
def test_the_threshold_for_pulses(mean, variance, p0, expected):
    model = Optimal([mean, mean + 5], [variance] * 2, priors=[p0, 1 - p0])
    threshold = trained(model, [np.empty((3, 0, 1))] * 2).describe()["threshold"]
    assert threshold == pytest.approx([expected] * 3, abs=1e-9)


@pytest.mark.parametrize(("unbiased", "expected"), [(False, 2.5493), (True, 3.0986)])
def test_priors_move_a_shared_threshold(unbiased, expected):
    model = Bayes(covariance="shared", unbiased=unbiased, priors={"b": 0.1, "a": 0.9})
    threshold = model.fit([-1, 1, 3, 5], list("aabb")).describe()["threshold"]
    assert threshold == pytest.approx(expected, abs=5e-5)


def test_a_far_query_has_a_posterior_of_one():
    model = Bayes().fit([-1, 1, 59, 61], list("aabb"))
    assert_array_equal(model.predict_proba([200]), [[0, 1]])
    assert model.decision_function([200, 201]) == pytest.approx([10200, 10260])


def test_variances_twelve_orders_apart_are_valid():
    model = Optimal([[0, 0], [0, 1]], [np.diag([1e6, 1e-6]), np.eye(2)])
    support = trained(model, [np.empty((0, 2))] * 2).classify(np.zeros((1, 2))).support
    assert support[0, 0] - np.log(0.5 * 2 * np.pi) == pytest.approx(-1.837877, abs=1e-6)


@pytest.mark.parametrize("model", [*RULES, NearestMean()])
def test_a_far_class_costs_the_others_no_digits(model):
    x, y, queries = problem(3, 2)
    near, far = (model.fit(x + gap * (y == 2)[:, None], y).predict(queries) for gap in (1e3, 1e10))
    assert_array_equal(near, far)
    assert model.left_out() == []


def test_ties_go_where_the_definitions_say():
    x, y = [-1, 1, 3, 5], list("aabb")
    assert Fisher().fit(x, y).predict([2]) == "b"
    assert NearestMean().fit(x, y).predict([2]) == "a"
    assert Bayes().fit(x, y).predict([2]) == "a"
    assert Threshold(at=2).fit(x, y).predict([2]) == "a"
    assert Threshold(at=2, positive=0).fit(x, y).predict([2]) == "b"


def test_a_thresholds_score_is_its_feature():
    x, y, queries = problem(2, 3)
    model = standardized(Threshold(at=0.5, feature=2)).fit(x, y)
    assert_array_equal(model.decision_function(queries), queries[:, 1] - 0.5)
    assert_array_equal(model.predict(queries), queries[:, 1] > 0.5)
    assert model.describe()["weights"].tolist() == [0, -1, 0]


@pytest.mark.parametrize("offset", [0, 1e8])
@pytest.mark.parametrize("model", RULES)
def test_constants_and_copies_are_left_out(model, offset):
    x, y, queries = problem(3, 3)
    expected = model.fit(x, y).predict_proba(queries) if model != Fisher() else None
    decisions = model.fit(x, y).predict(queries)
    x = np.column_stack([np.full(len(x), 0.1), x[:, :2], x[:, 0], x[:, 2]]) + offset
    queries = np.column_stack([queries[:, 1], queries[:, :2], -queries[:, 2], queries[:, 2]])
    assert_array_equal(model.fit(x, y).predict(queries + offset), decisions)
    assert model.left_out() == [0, 3]
    if expected is not None:
        assert_allclose(model.predict_proba(queries + offset), expected, atol=1e-5)


@pytest.mark.parametrize("model", [Fisher(), Bayes(), Bayes(covariance="shared")])
@pytest.mark.parametrize("features", [3, 100])
def test_linear_combinations_are_left_out_in_any_units(model, features):
    x, y, queries = problem(2, features)
    expected = model.fit(x, y).predict(queries)
    rng, place = np.random.default_rng(0), features * 2 // 3
    slopes, units = rng.normal(size=place), 10 ** rng.uniform(-9, 9, features + 1)

    def widen(points):
        return np.insert(points, place, points[:, :place] @ slopes + 7, axis=1) * units

    assert_array_equal(model.fit(widen(x), y).predict(widen(queries)), expected)
    assert model.left_out() == [place]


def test_a_singular_sw_is_refused():
    with pytest.raises(FitError, match="Sw is singular"):
        Fisher().fit([[0, 0], [0, 2], [1, 1], [1, 3]], list("aabb"))


@pytest.mark.parametrize("model", [Fisher(), Bayes(), Bayes(covariance="shared")])
def test_more_features_than_samples_are_refused(model):
    for seed in range(20):
        with pytest.raises(FitError, match="shrinkage"):
            trained(model, random_groups(seed, [10, 10], 19 + seed))


def test_a_flat_class_is_named_and_shrinkage_mends_it():
    x, y = [[5, 0], [6, 2], [7, -1], [8, 1], [0, 0], [1, 1], [2, 2]], ["cloud"] * 4 + ["line"] * 3
    with pytest.raises(FitError, match=r"class 'line'.*`shrinkage`"):
        Bayes().fit(x, y)
    assert Bayes(shrinkage=0.1).fit(x, y).predict(x).tolist() == y


@pytest.mark.parametrize("model", RULES)
def test_a_failure_marks_its_replicates(model):
    groups = random_groups(0, [9, 9], 2, batch=(4,))
    groups[0][[1, 3]], groups[1][[1, 3]] = 0.1, [[[0.1]], [[0.7]]]
    with pytest.raises(FitError) as caught:
        trained(model, groups)
    assert caught.value.failed.tolist() == [False, True, False, True]


def test_prototypes_find_the_clusters_of_a_class():
    rng = np.random.default_rng(0)
    corners = np.array([[[0, 0], [9, 9], [20, 0]], [[0, 9], [9, 0], [20, 9]]])
    groups = [np.repeat(each, 30, axis=0) + rng.normal(size=(90, 2)) for each in corners]
    model = standardized(NearestMean(prototypes=3)).fit(*labelled(groups))
    assert_array_equal(model.predict(corners.reshape(6, 2)), [0, 0, 0, 1, 1, 1])
    for found, group in zip(model.describe()["prototypes"].reshape(2, 3, 2), groups, strict=True):
        expected = KMeans(3, n_init=3, random_state=0).fit(group).cluster_centers_
        assert_allclose(np.sort(found, axis=0), np.sort(expected, axis=0))


def test_more_prototypes_than_distinct_samples_do_no_harm():
    model = NearestMean(prototypes=3).fit([0, 0, 9, 9, 5, 5, 5], list("aaaabbb"))
    assert model.predict([1, 4.4, 8]).tolist() == ["a", "b", "a"]


def test_tables_and_lists_are_samples():
    table = pd.DataFrame({"height": [150, 160, 155, 180, 175], "weight": [50, 52, 58, 70, 80]})
    model = Fisher().fit(table, pd.Series(list("fffmm")))
    assert model.predict(table).tolist() == list("fffmm")
    assert model.predict([[181, 77]]).tolist() == ["m"]
    assert model.predict(np.empty((0, 2))).shape == (0,)
    with pytest.raises(InputError, match="same order"):
        model.predict(table[["weight", "height"]])


X, Y = [[0, 1], [1, 0], [2, 2], [5, 5], [6, 7], [7, 5]], list("aaabbb")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Fisher().predict(X), "call fit first"),
        (lambda: Fisher().fit(X, Y).predict([1, 2]), "Reshape"),
        (lambda: Fisher().fit(X, Y).predict([[1, np.inf]]), r"\[0, 1\] is inf"),
        (lambda: Fisher().fit([1, np.nan, 3], list("abb")), "is nan"),
        (lambda: Fisher().fit([[1, 2], [3]], list("ab")), "inhomogeneous"),
        (lambda: Fisher().fit(["x", "y"], list("ab")), "convert string"),
        (lambda: Fisher().fit([1j, 2], list("ab")), "omplex"),
        (lambda: Fisher().fit([X], Y), "dim 3"),
        (lambda: Fisher().fit(X, Y[1:]), "inconsistent numbers"),
        (lambda: Fisher().fit(X, ["a"] * 6), "two classes"),
        (lambda: Fisher().fit(X, [0, 0, 0, 1, 1, np.nan]), "y contains NaN"),
        (lambda: Fisher().fit(X, [*"aaabb", None]), "missing"),
        (lambda: Fisher().fit(np.arange(20_000), np.arange(20_000)), "limit"),
        (lambda: trained(Bayes(), [np.eye(2), np.empty((0, 2))]), "no training samples"),
        (lambda: Bayes().fit([1, 1, 1, 1], list("aabb")), "every feature is constant"),
        (lambda: Bayes(shrinkage=0.5).fit([1, 2, 3], list("aab")), "class 'b'.*cannot help"),
        (lambda: Bayes().fit(np.zeros((2, 5000)), [0, 1]), "limit"),
        (lambda: Bayes(covariance="tied").fit(X, Y), "`covariance`"),
        (lambda: Bayes(shrinkage=1.5).fit(X, Y), "`shrinkage`"),
        (lambda: Bayes(unbiased="no").fit(X, Y), "`unbiased`"),
        (lambda: Bayes(priors=[0.5, 0.7]).fit(X, Y), "add up to 1"),
        (lambda: Bayes(priors=[1.0]).fit(X, Y), "each of the 2 classes"),
        (lambda: Bayes(priors={"a": 0.5, "c": 0.5}).fit(X, Y), "the classes are"),
        (lambda: Bayes(loss=[0, 1]).fit(X, Y), "a row and a column"),
        (lambda: Bayes(loss=np.eye(2)).fit(X, Y), "wrong decision"),
        (lambda: NearestMean(prototypes=0).fit(X, Y), "`prototypes`"),
        (lambda: NearestMean(prototypes=4).fit(X, Y), "class 'a' has only 3"),
        (lambda: Threshold(at=np.nan).fit(X, Y), "`at`"),
        (lambda: Threshold(feature=3).fit(X, Y), "`feature`"),
        (lambda: Threshold().fit(X, list("aabbcc")), "two classes"),
        (lambda: Optimal([0, 1], [1, 1]).fit(X, Y), "shape"),
        (lambda: Optimal([0, 1], [1, -1]).fit([0, 1], [0, 1]), "positive definite"),
        (lambda: Optimal(X[:2], [[[1, 2], [2, 1]]] * 2).fit(X, Y), "positive definite"),
        (lambda: Optimal(X[:2], [[[1, 5], [0, 1]]] * 2).fit(X, Y), "symmetric"),
    ],
)
def test_bad_input_gets_a_message(call, message):
    with pytest.raises(InputError, match=message):
        call()
