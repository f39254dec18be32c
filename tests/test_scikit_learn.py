"""prlab's methods inside scikit-learn, and scikit-learn's inside `prlab.validation`."""

import pickle
import random
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import decomposition
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import check_estimator
from tests.problems import labelled, random_groups

from prlab import (
    KNN,
    MLP,
    PCA,
    SVM,
    Bayes,
    Fisher,
    FisherDirections,
    InputError,
    LeastSquares,
    Logistic,
    Mixture,
    NearestMean,
    Optimal,
    Parzen,
    Perceptron,
    Select,
    Standardize,
    Threshold,
    Tree,
)
from prlab.validation import by_class, k_fold, leave_one_out
from prlab.validation.dealing import deal

FLAT = "check_fit1d"  # a flat list is one feature, as in the textbook's first examples


def failed_checks(model):
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert len(results) > 40
    failed = (each for each in results if each["status"] == "failed")
    return {each["check_name"]: each["exception"] for each in failed}


@pytest.mark.parametrize(
    "model",
    [
        Fisher(),
        Bayes(),
        Bayes(covariance="shared"),
        Bayes(covariance="diagonal", shrinkage=0.1),
        NearestMean(),
        KNN(),
        Parzen(),
        LeastSquares(),
        Logistic(),
        Perceptron(max_steps=500),
        SVM(),
        Tree(),
        MLP(epochs=30),
        Mixture(1),
        KNN(distance="manhattan"),
        FisherDirections(),
        Select(1),
        Standardize(),
        PCA(),
        PCA(variance=0.9),
    ],
    ids=repr,
)
def test_scikit_learns_checks(model):
    assert failed_checks(model).keys() == {FLAT}


def test_a_tied_vote_is_all_that_the_checks_hold_against_more_neighbours():
    """It goes to the class with the nearest member, and they expect the first class."""
    failed = failed_checks(KNN(k=3))
    assert failed.keys() == {FLAT, "check_classifiers_train"}
    assert "3 / 300" in str(failed["check_classifiers_train"])


@pytest.mark.parametrize(
    ("model", "refusal"),
    [(Threshold(), "two classes apart"), (Optimal([[0, 0], [1, 1]], [np.eye(2)] * 2), "the shape")],
)
def test_given_rules_fail_only_the_checks_whose_samples_they_are_not_for(model, refusal):
    failed = failed_checks(model)
    others = {name for name, e in failed.items() if refusal not in f"{e} {e.__cause__}"}
    assert others <= {FLAT}


def test_a_grid_search_over_a_pipeline_equals_scikit_learns_own():
    x, y = load_wine(return_X_y=True, as_frame=True)
    y = y.map({0: "barolo", 1: "grignolino", 2: "barbera"})
    ours = GridSearchCV(
        make_pipeline(Standardize(), PCA(), KNN()), {"pca__components": [1, 2, 5], "knn__k": [1]}
    ).fit(x, y)
    theirs = GridSearchCV(
        make_pipeline(StandardScaler(), decomposition.PCA(), KNeighborsClassifier(1)),
        {"pca__n_components": [1, 2, 5]},
    ).fit(x, y)
    assert_allclose(*(each.cv_results_["mean_test_score"] for each in (ours, theirs)))
    assert_array_equal(pickle.loads(pickle.dumps(ours)).predict(x), theirs.predict(x))


def test_steps_give_data_frames_with_named_columns():
    x = load_wine(as_frame=True).data
    for ours, theirs in [(Standardize(), StandardScaler()), (PCA(3), decomposition.PCA(3))]:
        found, expected = (
            s.set_output(transform="pandas").fit_transform(x) for s in (ours, theirs)
        )
        pd.testing.assert_frame_equal(found, expected, rtol=1e-7)


@pytest.mark.parametrize("model", [KNN(k=5), Threshold(at=0.3), Threshold(at=0.3, positive=0)])
def test_a_positive_score_means_the_second_class(model):
    x, y = labelled(random_groups(0, [30, 30], 2))
    assert_array_equal(model.fit(x, y).decision_function(x) > 0, model.predict(x) == 1)


ESTIMATORS = [
    SVC(),
    LogisticRegression(),
    RandomForestClassifier(5, random_state=1),
    make_pipeline(Standardize(), PCA(2), Bayes()),
]


@pytest.mark.parametrize("model", ESTIMATORS, ids=lambda model: type(model).__name__)
@pytest.mark.parametrize("sizes", [[14, 9], [8, 9, 7]])
def test_validation_takes_any_unfitted_estimator(model, sizes):
    groups = random_groups(0, sizes, 3)
    folds = PredefinedSplit(np.concatenate(next(deal(groups, 4, 1, seed=5))).astype(int))
    for outcomes, split in [
        (next(k_fold(model, groups, 4, seed=5)), folds),
        (leave_one_out(model, groups), LeaveOneOut()),
    ]:
        found = np.concatenate([each.decisions for each in outcomes])
        assert_array_equal(found, cross_val_predict(model, *labelled(groups), cv=split))
    assert not hasattr(model, "classes_")


def test_validation_of_a_table_with_labels():
    x, y = labelled(random_groups(0, [20, 20], 2))
    classes, groups = by_class(pd.DataFrame(x), np.array(["b", "a"])[y])
    heavy = leave_one_out(Bayes(priors={"a": 1 - 1e-9, "b": 1e-9}), groups, classes)
    assert classes.tolist() == ["a", "b"] and not heavy[0].decisions.any()
    assert_array_equal(groups[0], x[20:])
    with pytest.raises(InputError, match="by_class"):
        leave_one_out(Fisher(), x)
    with pytest.raises(InputError, match="`fit` and `predict`"):
        leave_one_out(SVC, groups)
    with pytest.raises(InputError, match="`fit` and `predict`"):
        leave_one_out(PCA(), groups)


class Guesser:
    def fit(self, x, y):
        self.labels = np.unique(y)

    def predict(self, x):
        return [random.choice(self.labels) for _ in x]


@pytest.mark.parametrize("model", [Guesser(), RandomForestClassifier(1)], ids=type)
def test_random_estimators_are_seeded_and_leave_the_callers_stream_alone(model):
    groups, before = random_groups(0, [40, 40], 2), random.getstate()
    same, again, other = (
        np.hstack([each.decisions for each in next(k_fold(model, groups, 80, seed=seed))])
        for seed in (0, 0, 1)
    )
    assert (same == again).all() and (same != other).any() and 0 < same.mean() < 1
    assert random.getstate() == before


def test_the_workflows_own_methods_need_no_scikit_learn():
    modules = "prlab.jobs.plan, prlab.evaluation.evaluator, prlab.steps.pca, prlab.classifiers.knn"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and not {"sklearn", "pandas"} & set(loaded)
