"""The further methods and steps from Python, at a course's usual size and at ten times that."""

from functools import partial

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as Lda
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier as Knn
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from tests.benchmarks.assignments import pictures
from tests.benchmarks.classifiers import unchecked
from tests.benchmarks.race import Race

import prlab

SIZES = (900, 9000)
FEATURES = 40

CALLS_ITS_PEER = ("logistic", "svm", "tree")  # and so should take at most 1.15 times as long

# Ours, and scikit-learn's way to the same answer.
CLASSIFIERS = {
    "least_squares": (prlab.LeastSquares(), RidgeClassifier(alpha=0)),
    "manhattan": (prlab.KNN(distance="manhattan"), Knn(1, metric="manhattan")),
    "cosine": (prlab.KNN(distance="cosine"), Knn(1, metric="cosine")),
    "logistic": (
        prlab.Logistic(),
        LogisticRegression(alpha=0, solver="newton-cholesky", tol=1e-10),
    ),
    "svm": (prlab.SVM(), SVC(break_ties=True)),
    "tree": (
        prlab.Tree(depth=5),
        DecisionTreeClassifier(criterion="entropy", max_depth=5, random_state=0),
    ),
}
STEPS = {
    "standardize": (prlab.Standardize(), StandardScaler()),
    "pca": (prlab.PCA(10), PCA(10, svd_solver="covariance_eigh")),
    "fisher": (prlab.FisherDirections(), Lda()),
    "select": (prlab.Select(10), SelectKBest(k=10)),
}


def problem(rows, scale):
    x, y = pictures(3, max(round(2 * rows * scale / 3), 400), FEATURES, apart=0.2)
    order = np.random.default_rng(0).permutation(len(y))
    return np.split(x[order], 2), np.split(y[order], 2)[0]


def race(name, job, check, ours, theirs, rows):
    target = 1 / 1.15 if name in CALLS_ITS_PEER else 2
    peers = {type(theirs).__name__: partial(unchecked, job, theirs)}
    return Race(f"{name}: {rows:,} × {FEATURES}", partial(job, ours), peers, check, target)


def classifier(name, rows, scale):
    (x, queries), y = problem(rows, scale)

    def check(ours, theirs):
        """The SVMs break tied votes in different ways."""
        assert np.mean(ours != theirs) <= (0.02 if name == "svm" else 0)

    return race(name, lambda m: m.fit(x, y).predict(queries), check, *CLASSIFIERS[name], len(y))


def step(name, rows, scale):
    (x, queries), y = problem(rows, scale)

    def check(ours, theirs):
        """Each feature of ours is one of theirs, but for its place, sign and scale."""
        assert_array_equal(ours.shape, theirs.shape)
        width = ours.shape[1]
        correlations = np.corrcoef(ours.T, theirs.T)[:width, width:]
        assert_allclose(abs(correlations).max(axis=1), 1, rtol=1e-9)

    return race(name, lambda m: m.fit(x, y).transform(queries), check, *STEPS[name], len(y))


WORKLOADS = [
    *(partial(classifier, name, rows) for name in CLASSIFIERS for rows in SIZES),
    *(partial(step, name, rows) for name in STEPS for rows in SIZES),
]
