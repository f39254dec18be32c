"""Features that are categories, through the classifiers and the folds."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder
from tests.evaluating import decided, run, table

from prlab import InputError

NAIVE = {"method": "bayes", "covariance": "diagonal"}
WORDS = ["colour", "ripe"]


@pytest.fixture
def fruit():
    rng = np.random.default_rng(0)
    kind = np.repeat(["apple", "pear"], [35, 25])
    is_pear = kind == "pear"
    colours = np.array(["green", "red", "yellow"])
    return pd.DataFrame(
        {
            "colour": colours[rng.binomial(2, 0.3 + 0.4 * is_pear)],
            "weight": rng.normal(3 + is_pear),
            "ripe": np.where(rng.random(60) < 0.3 + 0.3 * is_pear, "yes", "no"),
            "kind": kind,
        }
    )


def trial_of(path, frame, rule, files=None, **settings):
    frame.to_csv(path / "train.csv", index=False)
    source = {"train": str(path / "train.csv")} | (files or {})
    return run({"files": source, "classifiers": {"x": rule}, "validation": "loo"} | settings)[1][
        "x"
    ]


@pytest.mark.parametrize("smoothing", [1, 0.25])
def test_naive_bayes_on_categories_is_scikit_learns(tmp_path, fruit, smoothing):
    trial = trial_of(tmp_path, fruit[[*WORDS, "kind"]], NAIVE | {"smoothing": smoothing})
    x, theirs = OrdinalEncoder().fit_transform(fruit[WORDS]), CategoricalNB(alpha=smoothing)
    assert_allclose(
        trial.model.posteriors(x[None])[:, 0].T, theirs.fit(x, fruit.kind).predict_proba(x)
    )
    assert_array_equal(
        decided(trial, "cv"), cross_val_predict(theirs, x, fruit.kind, cv=LeaveOneOut())
    )


def test_naive_bayes_joins_numbers_and_categories(tmp_path, fruit):
    points = fruit.drop(columns="kind")[::7].to_numpy().tolist()
    found = table(trial_of(tmp_path, fruit, NAIVE, predict=points), "predictions")
    x = OrdinalEncoder().fit_transform(fruit[WORDS])
    normal = GaussianNB(var_smoothing=0).fit(fruit[["weight"]], fruit.kind)
    joint = CategoricalNB().fit(x, fruit.kind).predict_proba(x) / normal.class_prior_
    joint = (joint * normal.predict_proba(fruit[["weight"]]))[::7]
    assert_allclose(found.posterior, (joint.T / joint.sum(axis=1)).T.ravel())


@pytest.mark.parametrize(
    ("rule", "theirs"),
    [
        ({"method": "knn", "k": 3}, KNeighborsClassifier(3)),
        ({"method": "logistic", "penalty": 1}, LogisticRegression(tol=1e-10)),
        ({"method": "sklearn.linear_model.RidgeClassifier"}, RidgeClassifier()),
    ],
)
def test_other_methods_get_them_encoded_inside_the_folds(tmp_path, fruit, rule, theirs):
    fruit.loc[3, "colour"] = "striped"  # left out, it is a value that training has never seen
    encoder = OneHotEncoder(drop="if_binary", handle_unknown="ignore")
    columns = make_column_transformer((encoder, WORDS), remainder="passthrough")
    with pytest.warns(UserWarning, match="unknown categories"):
        expected = cross_val_predict(
            make_pipeline(columns, theirs), fruit.iloc[:, :3], fruit.kind, cv=LeaveOneOut()
        )
    assert_array_equal(decided(trial_of(tmp_path, fruit, rule), "cv"), expected)


@pytest.mark.parametrize("rule", [NAIVE, {"method": "knn"}, {"method": "logistic"}])
def test_a_new_value_in_the_test_file_changes_no_other_decision(tmp_path, fruit, rule):
    def scores(test):
        test.to_csv(tmp_path / "test.csv", index=False)
        trial = trial_of(tmp_path, fruit[::2], rule, {"test": str(tmp_path / "test.csv")})
        return trial.splits["test"].scores.ravel()

    plain = fruit[1::2].reset_index(drop=True)
    odd = plain.assign(colour=["blue", *plain.colour[1:]])
    assert np.isfinite(scores(odd)).all()
    assert_array_equal(scores(odd)[1:], scores(plain)[1:])


@pytest.mark.parametrize(
    ("point", "message"),
    [(["gren", 3, "no"], "Did you mean 'green'"), (["red", "heavy", "no"], "should be a number")],
)
def test_a_given_point_must_fit_the_features(tmp_path, fruit, point, message):
    with pytest.raises(InputError, match=message):
        trial_of(tmp_path, fruit, NAIVE, predict=[point])
