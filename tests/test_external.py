"""Classes that a config names: scikit-learn's, and a user's own."""

import re
from textwrap import dedent

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import norm
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from tests.evaluating import decided, points_of, run, split_of, table
from tests.folder import CHECKOUT, LAB_CLASSES, gaussian

from prlab import InputError
from prlab.evaluation.evaluator import Evaluator, classify_measures
from prlab.evaluation.measures.areas import auc
from prlab.evaluation.regions import plane_of

EXAMPLES = CHECKOUT / "config/examples"
# Out of the order in which scikit-learn sorts them.
CLASSES = {"z": {"mean": [0, 0]}, "a": {"mean": [1, 1], "cov": 2}, "m": {"mean": [2, -1]}}
TREE = "sklearn.tree.DecisionTreeClassifier"


@pytest.fixture
def written(tmp_path):
    def write(code):
        (tmp_path / "mine.py").write_text("import numpy as np\n" + dedent(code), "utf-8")
        return f"{tmp_path / 'mine.py'}:Mine"

    return write


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize(
    ("rule", "peer"),
    [
        ({"method": "sklearn.svm.SVC", "C": "1e1"}, SVC(C=10)),
        ({"method": "sklearn.naive_bayes:GaussianNB"}, GaussianNB()),
        (
            {"method": "sklearn.linear_model.LogisticRegression", "class_weight": {"a": 5}},
            LogisticRegression(class_weight={"a": 5}),
        ),
        (
            {"method": "sklearn.ensemble.RandomForestClassifier", "n_estimators": 6}
            | {"random_state": 3, "max_features": None, "max_depth": "None"},
            RandomForestClassifier(6, random_state=3, max_features=None),
        ),
        (
            {"method": "sklearn.ensemble.BaggingClassifier", "random_state": 0}
            | {"estimator": {"method": TREE, "max_depth": 2}},
            BaggingClassifier(DecisionTreeClassifier(max_depth=2), random_state=0),
        ),
        (
            {"method": "sklearn.calibration.CalibratedClassifierCV"}
            | {"options": {"method": "isotonic"}},
            CalibratedClassifierCV(method="isotonic"),
        ),
        (
            {"method": "sklearn.svm.SVC", "kernel": "poly"}
            | {"steps": ["standardize", "sklearn.preprocessing.PolynomialFeatures"]},
            make_pipeline(StandardScaler(), PolynomialFeatures(), SVC(kernel="poly")),
        ),
    ],
    ids=lambda each: type(each).__name__,
)
def test_scikit_learn_decides_and_scores_as_it_does_directly(rule, peer, count):
    classes = dict(list(CLASSES.items())[:count])
    settings = {"classifiers": {"x": rule}, "predict": [[1, 0]], "exact": False}
    samples, found = run(gaussian(classes, test=200, **settings))
    trial, (x, y) = found["x"], split_of(samples, "test")
    peer = clone(peer).fit(*split_of(samples, "train"))
    assert_array_equal(decided(trial), peer.predict(x))

    has_posteriors = hasattr(peer, "predict_proba")
    scores = peer.predict_proba(x) if has_posteriors else peer.decision_function(x)
    scores = np.c_[-scores, scores] if scores.ndim == 1 else scores
    areas = list(auc({"test": trial.splits["test"]}, trial.problem))
    assert len(areas) == (1 if count == 2 else 3)
    for area in areas:
        label = area.keys["class"]
        expected = roc_auc_score(y == label, scores[:, list(peer.classes_).index(label)])
        assert area.values["auc"] == pytest.approx(expected, abs=1e-9)
    if has_posteriors:
        posteriors = table(trial, "predictions").sort_values("class").posterior
        assert_allclose(posteriors, peer.predict_proba([[1, 0]])[0], atol=1e-9)


def test_labels_that_are_whole_numbers_are_given_as_numbers():
    classes = {10: CLASSES["z"], 2: CLASSES["a"]}
    rule = {"method": "sklearn.svm.SVC", "class_weight": {10: 4}}
    samples, found = run(gaussian(classes, classifiers={"x": rule}))
    (x, y), (queries, _) = split_of(samples, "train"), split_of(samples, "test")
    expected = SVC(class_weight={10: 4}).fit(x, y.astype(int)).predict(queries)
    assert_array_equal(decided(found["x"]).astype(int), expected)


GUESSES = {
    "numpy's": "def fit(*_): pass\n def predict(s, X): return np.random.choice([*'ab'], len(X))",
    "the file's": (
        "def fit(*_): pass\n def predict(s, X): return rng.choice([*'ab'], len(X))\n"
        "rng = np.random.default_rng(0)"
    ),
    "its own": (
        "def __init__(s, random_state=None): s.rng = np.random.default_rng(random_state)\n"
        " def fit(s, X, y): pass\n def predict(s, X): return s.rng.choice(['a', 'b'], len(X))"
    ),
}


@pytest.mark.parametrize("body", GUESSES.values(), ids=GUESSES)
def test_each_fit_has_a_seed_of_its_own_wherever_it_is_made(written, body):
    rule = {"x": {"method": written(f"class Mine:\n {body}")}}

    def guesses(**settings):
        return run(gaussian(classifiers=rule, **settings))[1]["x"].splits["test"].decisions[:, 0]

    five = guesses(replicates=5)
    assert len(np.unique(five, axis=0)) == 5
    assert_array_equal(guesses(replicates=2), five[:2])
    assert (guesses(seed=1)[0] != five[0]).any()


def test_a_class_that_only_decides_and_spoils_its_samples(written):
    method = written("""
        class Mine:
            def fit(self, X, y):
                X *= 0
            def predict(self, X):
                labels = ["b" if x > 0.75 else "a" for x in X[:, 0]]
                X *= 0
                return labels
    """)
    rules = {"mine": {"method": method}, "threshold": {"at": 0.75}}
    _, found = run(gaussian(classifiers=rules, validation="loo"))
    for split in ("train", "test", "cv"):
        assert_array_equal(decided(found["mine"], split), decided(found["threshold"], split))
    assert not list(auc(found["mine"].splits, found["mine"].problem))


LINEAR = """
    class Mine:
        is_linear = True
        def fit(self, X, y):
            self.coef_, self.intercept_ = np.array([2.0, 0]), -1.5
        def predict(self, X):
            return np.where(X[:, 0] > CUT, "b", "a")
"""


def test_a_users_linear_rule_has_an_exact_error(written):
    _, found = run(gaussian(classifiers={"x": {"method": written(LINEAR.replace("CUT", "0.75"))}}))
    assert_allclose(table(found["x"], "errors").exact, norm.sf(0.75))


def test_a_rule_that_is_not_as_linear_as_it_says(written):
    _, found = run(gaussian(classifiers={"x": {"method": written(LINEAR.replace("CUT", "0"))}}))
    with pytest.raises(InputError, match="Mine sets is_linear, but predict"):
        table(found["x"], "errors")


def test_a_subclass_of_prlabs_own_is_called_through_its_predict(written):
    method = written("""
        from prlab import Fisher
        class Mine(Fisher):
            def predict(self, X):
                return np.where(super().predict(X) == "a", "b", "a")
    """)
    _, found = run(gaussian(classifiers={"mine": {"method": method}, "fisher": {}}))
    assert (decided(found["mine"]) != decided(found["fisher"])).all()


@pytest.mark.parametrize(
    ("fit", "predict", "message"),
    [
        ("1 / 0", "0", r"Mine raised ZeroDivisionError.*\n.*mine.py, line 4: 1 / 0"),
        ("X + [1, 2, 3]", "0", r"Mine raised ValueError: operands.*\n.*mine.py, line 4: X \+"),
        ("exit(3)", "0", r"Mine raised SystemExit: 3\n.*line 4"),
        ("pass", "self.w", r"AttributeError.*\n.*mine.py, line 6: return self.w"),
        ("pass", "None", "predict should give a label for each of the 140 samples"),
        ("pass", "[0] * len(X)", r"gave the label 0, but those that it was fitted to are \['a'"),
    ],
)
def test_a_fault_in_the_users_code_shows_their_line(written, fit, predict, message):
    code = (
        f"class Mine:\n def fit(self, X, y):\n  {fit}\n def predict(self, X):\n  return {predict}"
    )
    with pytest.raises(InputError, match=f"classifier 'x': .*{message}"):
        run(gaussian(classifiers={"x": {"method": written(code)}}))


def test_samples_that_a_library_refuses_are_a_failed_fit():
    rules = {"many": {"method": "sklearn.neighbors.KNeighborsClassifier", "n_neighbors": 61}}
    rules["in_folds"] = rules["many"] | {"n_neighbors": 59}
    rules["in_halves"] = rules["many"] | {"n_neighbors": 40}
    _, found = run(gaussian(classifiers=rules, validation={"folds": 5, "repeats": 1}))
    assert "KNeighborsClassifier raised ValueError" in str(found["many"])
    assert str(found["in_folds"].failures[0]).startswith("with a fold left out, KNeighbors")
    assert table(found["in_halves"], "errors").high.notna().all()


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"method": "os.system", "command": "MARK"}, "os.system is not a class"),
        ({"method": "logging.FileHandler", "filename": "MARK"}, "needs fit and predict"),
        ({"method": "sklearn.preprocessing.StandardScaler"}, "it has no predict"),
        ({"method": "sklearn.linear_model.LinearRegression"}, "is no classifier"),
        ({"method": "sklearn.cluster.KMeans"}, "is no classifier"),
        ({"method": "venv.__main__.X"}, "should be an import path"),
        ({"method": "mine.py"}, "such as mine.py:MyClass"),
        ({"method": "absent.py:Mine"}, "there is no file absent.py"),
        ({"method": "sklearn.svm.svc"}, "Did you mean 'SVC'?"),
        ({"method": "sklearn.smv.SVC"}, "No module named 'sklearn.smv'"),
        ({"method": "sklean.svm.SVC"}, "no library 'sklean' is installed"),
        ({"method": "sklearn.svm.SVC", "gama": 1}, "Did you mean 'gamma'?"),
        ({"method": "sklearn.svm.SVC", "C": -1}, "The 'C' parameter of SVC"),
        ({"method": "sklearn.svm.SVC", "choose": {"C": [1, -1]}}, "The 'C' parameter of SVC"),
        ({"method": "sklearn.multiclass.OneVsRestClassifier"}, "needs the option 'estimator'"),
        (
            {"method": "sklearn.ensemble.BaggingClassifier"}
            | {"estimator": {"method": "logging.FileHandler", "filename": "MARK"}},
            "needs fit",
        ),
        ({"method": "fisher", "steps": ["sklearn.manifold.TSNE"]}, "it has no transform"),
    ],
)
def test_what_is_no_such_class_is_refused_and_never_called(rule, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=rf"classifiers\.x.*{re.escape(message)}"):
        points_of(gaussian(classifiers={"x": rule}))
    assert not list(tmp_path.iterdir())


def test_a_file_that_cannot_be_imported_shows_its_line(written):
    with pytest.raises(InputError, match=r"SyntaxError.*\n.*mine.py, line 2: class Mine$"):
        points_of(gaussian(classifiers={"x": {"method": written("class Mine")}}))


def test_a_generators_random_state_is_left_to_numpys_stream(written):
    method = written("""
        from sklearn.datasets import make_moons
        class Mine:
            classes = [0, 1]
            def __init__(self, random_state=None):
                self.random_state = random_state
            def sample(self, label, count, rng):
                X, y = make_moons(2 * count, noise=0.4, random_state=self.random_state)
                return X[y == label]
    """)
    samples, _ = run({"generator": {"method": method, "train": 20, "test": 20}})
    assert not np.isin(split_of(samples, "test")[0], split_of(samples, "train")[0]).any()


BAGGING = {"method": "sklearn.ensemble.BaggingClassifier"}


@pytest.mark.parametrize(
    ("rule", "option", "values", "expected"),
    [
        (BAGGING, "max_samples", {"from": 0.5, "to": 1, "step": 0.25}, [0.5, 0.75, 1.0]),
        (BAGGING, "n_estimators", {"from": 1, "to": 9, "count": 3}, [1, 5, 9]),
        ({"method": "sklearn.svm.SVC"}, "C", {"from": 1, "to": 2, "count": 3}, [1.0, 1.5, 2.0]),
        ({"method": "knn"}, "k", {"from": 1, "to": 10, "count": 3, "log": True}, [1, 3, 10]),
    ],
)
def test_a_range_is_all_ints_or_all_floats(rule, option, values, expected):
    swept = points_of(gaussian(classifiers={"x": rule}, sweep={f"classifiers.x.{option}": values}))
    (point,) = points_of(gaussian(classifiers={"x": rule | {"choose": {option: values}}}))
    assert repr([each.classifiers["x"].options[option] for each in swept]) == repr(expected)
    assert repr(point.classifiers["x"].choose[option]) == repr(expected)


def test_a_sweep_does_not_merge_one_feature_with_all_of_them():
    sweep = {"classifiers.x.max_features": [1, 1.0]}
    with pytest.raises(InputError, match=r"such as 1 and 1\.0"):
        points_of(gaussian(classifiers={"x": BAGGING}, sweep=sweep))


def test_a_step_that_centres_what_it_is_given_is_refused(written):
    method = written(
        "class Mine:\n def fit(s, X): pass\n def transform(s, X): return X - X.mean(0)"
    )
    with pytest.raises(InputError, match="depends on the other samples"):
        run(gaussian(LAB_CLASSES, steps={"mine": {"method": method}}))


def test_a_fault_in_a_batched_class_shows_the_users_line(written):
    method = written("""
        from dataclasses import dataclass
        from prlab.classifiers.base import Classifier
        @dataclass
        class Mine(Classifier):
            def train(self, groups):
                return self
            def classify(self, samples):
                return self.typo
    """)
    with pytest.raises(InputError, match=r"(?s)AttributeError.*line 10: return self.typo"):
        run(gaussian(classifiers={"x": {"method": method}}))


def test_samples_beyond_the_data_cost_only_what_needs_them():
    positive = {"a": {"mean": [5.6, 5.6], "cov": 2}, "b": {"mean": [6, 30], "cov": [2, 50]}}
    step = {"method": "sklearn.preprocessing.PowerTransformer", "options": {"method": "box-cox"}}
    (point,) = points = points_of(
        gaussian(positive, 10, 10, steps={"log": step}, predict=[[-1, 1]])
    )
    ((_, samples),) = point.draw.batches(range(1))
    evaluator = Evaluator(classify_measures, drawn=point.keys.values())
    ((_, found),) = evaluator.evaluate(samples, np.arange(1), points, plane_of(samples))
    causes = [each.keys["cause"] for each in found.measures if each.table == "failures"]
    assert [cause.partition(",")[0] for cause in causes] == [
        "for the simulated error",
        "for the points of `predict`",
    ]
    errors = next(each for each in found.measures if each.table == "errors")
    assert found.regions is None and errors.values["error"] < 0.1


def xor(**options):
    source = {"method": f"{EXAMPLES / 'xor.py'}:Xor", "spread": 0.8} | options
    return {"generator": source, "classifiers": ["optimal", "fisher"]}


def test_a_density_brings_the_bayes_rule_and_no_exact_value():
    """The rule is the sign of x1·x2, which is wrong where just one of the two has crossed 0."""
    crossed = norm.sf(1 / 0.8)
    samples, found = run(xor())
    x, _ = split_of(samples, "test")
    assert_array_equal(decided(found["optimal"]) == "even", x.prod(axis=1) > 0)
    for trial in found.values():
        errors = table(trial, "errors")
        assert not {"exact", "bayes"} & set(errors)
        assert errors.bayes_simulated[0] == pytest.approx(2 * crossed * (1 - crossed), abs=0.005)


def test_a_study_has_the_bayes_error_of_a_single_run():
    one, many = (table(run(xor() | {"replicates": n})[1]["fisher"], "errors") for n in (1, 3))
    assert list(one.bayes_simulated) == list(many.bayes_simulated) and "simulated" not in many


def test_generated_samples_depend_on_the_seed_and_the_replicate_alone():
    def drawn(start, stop, **settings):
        ((_, samples),) = points_of(xor() | settings)[0].draw.batches(range(start, stop))
        return np.concatenate([g for groups in samples.splits.values() for g in groups], axis=1)

    assert_array_equal(drawn(0, 5)[3:], drawn(3, 5))
    assert len(np.unique(np.abs([drawn(0, 5), drawn(0, 5, seed=1)]))) == 2 * 5 * 300 * 2


NORMAL = """
    class Mine:
        classes, means, covs, priors, features = [0, 1], [0, 2], [1, 1], [0.5, 0.5], 1
        def sample(self, label, count, rng):
            return np.random.randn(count) + self.means[label]
"""


@pytest.mark.parametrize("says_so", [False, True])
def test_only_a_generator_that_says_it_is_normal_gets_theory(written, says_so):
    claim = "        def normal_parameters(self): return self.means, self.covs" if says_so else ""
    errors = table(run({"generator": {"method": written(NORMAL + claim)}})[1]["fisher"], "errors")
    assert errors.get("bayes", [None])[0] == (pytest.approx(norm.sf(1)) if says_so else None)
    assert ("simulated" in errors) != says_so


@pytest.mark.parametrize(
    ("change", "settings", "message"),
    [
        (("[0, 1], ", "[0, 0], "), {}, "Mine.classes should list 1 to"),
        (("randn(count)", "randn(2, count)"), {}, r"should give 50 rows, one a sample"),
        (("np.random.randn(", "np.random.default_rng().normal(size="), {}, "cannot be repeated"),
        (("np.random.randn(", "np.random.default_rng(0).normal(size="), {}, "the same training"),
        (("= [0, 1], ", "= 2, "), {}, "Mine.classes should list 1 to"),
        (("self.means", "self.mean"), {}, r"AttributeError.*\n.*mine.py, line 6"),
        (("[0.5, 0.5]", "[1, 1]"), {}, "add up to 1"),
        (("def sample", "def draw"), {}, "it has no sample"),
        (("", ""), {"classifiers": ["optimal"]}, "give the generator a `log_density`"),
        (("", ""), {"rng": "matlab"}, "no MATLAB script"),
    ],
)
def test_a_faulty_generator_is_refused_before_any_job(written, change, settings, message):
    with pytest.raises(InputError, match=message):
        points_of({"generator": {"method": written(NORMAL.replace(*change))}} | settings)


def test_many_samples_reach_a_users_class_in_parts_and_keep_their_order(written):
    method = written("""
        class Mine:
            def fit(self, X, y):
                self.X, self.y = X, y
            def decision_function(self, X):
                assert len(X) <= 2000
                return X[:, 0]
            def predict(self, X):
                return self.y[((X[:, None] - self.X) ** 2).sum(axis=2).argmin(axis=1)]
    """)
    classes = {"a": {"mean": [0] * 50}, "b": {"mean": [0.3] * 50}}
    samples, found = run(gaussian(classes, 100, 2001, classifiers={"x": {"method": method}}))
    queries, _ = split_of(samples, "test")
    peer = KNeighborsClassifier(1).fit(*split_of(samples, "train"))
    assert_array_equal(decided(found["x"]), peer.predict(queries))
    assert_array_equal(found["x"].splits["test"].scores.ravel(), queries[:, 0])
