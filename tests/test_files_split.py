"""A test set taken from the training file, points typed into the config, and one class alone."""

import re

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chisquare
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from tests.folder import Folder
from tests.small_table import FRAME, X

from prlab.config.loading import load
from prlab.errors import InputError
from prlab.sources.base import Stream
from prlab.text.notes import sentence

WINE = load_wine(as_frame=True).frame.sample(frac=1, random_state=0)
POINTS = {
    "a": [[1, 1], [2, 0], [2, 1], [0, 2], [1, 3]],
    "b": [[-1, 2], [0, 0], [-1, 0], [-1, -1], [0, -2]],
}


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    WINE.to_csv("wine.csv", index=False)
    FRAME.to_csv("d.csv", index=False)


def source(**files):
    return load({"experiments": {"e": {"files": files}}}).config.experiments["e"].source


def drawn(replicates=range(1), seed=0, **files):
    ((places, samples),) = source(**files).batches(Stream(seed), replicates)
    assert places.tolist() == list(range(len(replicates)))
    return samples


def rows(groups, replicate=0):
    return [sorted(group[replicate].tolist()) for group in groups]


def test_the_first_rows_of_each_class_train():
    samples = drawn(train="wine.csv", split={"first": 8})
    by_class = WINE.groupby("target")
    for split, expected in (("train", by_class.head(8)), ("test", by_class.tail(-8))):
        groups = [each.iloc[:, :-1].to_numpy().tolist() for _, each in expected.groupby("target")]
        assert [group[0].tolist() for group in samples.splits[split]] == groups
    said = " ".join(map(sentence, samples.notes))
    assert "from the top: 8" in said and "has 24 samples" in said and "test set: 154" in said


def test_a_random_split_is_stratified_and_loses_no_row():
    samples = drawn(range(3), train="wine.csv", split={"test": 0.3})
    train, test = samples.splits.values()
    assert [group.shape for group in test] == [(3, 18, 13), (3, 21, 13), (3, 14, 13)]
    whole = [sorted(each.iloc[:, :-1].to_numpy().tolist()) for _, each in WINE.groupby("target")]
    for r in range(3):
        assert [sorted(a + b) for a, b in zip(rows(train, r), rows(test, r), strict=True)] == whole
    assert rows(test, 0) != rows(test, 1)
    assert "30 % of the rows" in " ".join(map(sentence, samples.notes))


def test_a_random_split_depends_only_on_the_seed_and_the_replicate():
    def tested(replicates, **keys):
        return rows(drawn(replicates, split={"test": 0.3}, **keys).splits["test"], -1)

    WINE[::-1].to_csv("reversed.csv", index=False)
    fifth = tested(range(5), train="wine.csv")
    assert tested(range(4, 5), train="reversed.csv") == fifth
    assert tested(range(4, 5), train="wine.csv", seed=1) != fifth


def test_every_row_is_tested_equally_often():
    tested = drawn(range(2000), train="d.csv", split={"test": 0.3}).splits["test"]
    counts = np.unique(np.concatenate(tested).reshape(-1, 3), axis=0, return_counts=True)[1]
    assert len(counts) == 12 and chisquare(counts).pvalue > 0.001


@pytest.mark.parametrize(("share", "size"), [(0.01, 1), (0.25, 2), (0.99, 5)])
def test_both_parts_get_a_row_of_each_class(share, size):
    assert drawn(train="d.csv", split={"test": share}).splits["test"][0].shape[1] == size


@pytest.mark.parametrize(
    ("files", "is_random", "needs_validation"),
    [
        ({}, False, True),
        ({"split": {"test": 0.2}}, True, False),
        ({"split": {"first": 2}}, False, False),
        ({"classes": ["a"]}, False, False),
        ({"train": {"a": [1, 2]}}, False, False),
        ({"train": POINTS}, False, True),
    ],
)
def test_defaults(files, is_random, needs_validation):
    found = source(**{"train": "d.csv"} | files)
    assert (found.is_random, found.needs_validation) == (is_random, needs_validation)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"split": {"test": 0.2}, "test": "d.csv"}, "files.split: makes a test set"),
        ({"split": {"test": 0.2, "first": 2}}, "files.split: give either test or first"),
        ({"split": {}}, "files.split: give either"),
        ({"split": {"test": 30}}, "files.split.test: should be less than 1"),
        ({"split": {"first": 6}}, "'a' has only 6 usable rows, so none is left"),
        ({"train": {"a": [1], "b": [2, 3]}, "split": {"test": 0.5}}, "'a' has only 1 usable row,"),
        ({"train": {"a": [[1, 2], [3]]}}, "point 1 has 2 and point 2 has 1"),
        ({"train": {"a": [[1, 2]], "b": [3]}}, "files.train.b has 1 columns"),
        ({"train": {"a": [1, "2o", 3]}}, "files.train.a, row 2, column 1: '2o'"),
        ({"train": {"a": []}}, "files.train.a: needs at least 1"),
        ({"train": {"a": [[]]}}, "files.train.a needs points"),
    ],
)
def test_messages(files, message):
    with pytest.raises(InputError, match=re.escape(message)):
        drawn(**{"train": "d.csv"} | files)


def test_typed_points():
    samples = drawn(train=POINTS, test={"b": [["1e3", "1/4"]]})
    assert [group[0].tolist() for group in samples.splits["train"]] == list(POINTS.values())
    assert [group[0].tolist() for group in samples.splits["test"]] == [[], [[1000, 0.25]]]
    assert rows(drawn(train={"a": [0.1, 2], "b": [3]}).splits["train"]) == [[[0.1], [2]], [[3]]]


def test_typed_points_that_count_up_are_no_running_number():
    counting = [[i, 0.5] for i in range(1, 11)]
    assert drawn(train={"a": counting[:5], "b": counting[5:]}).features == ["x1", "x2"]


def test_typed_test_points_give_the_features_in_use():
    samples = drawn(train="d.csv", features=["w"], test={"a": [7]})
    assert rows(samples.splits["test"]) == [[[7]], []]
    assert source(train="d.csv", test={"a": [7]}).paths() == ["d.csv"]


def test_one_class_only_where_it_is_named():
    np.savetxt("a.txt", X[:6])
    for files in ({"train": "d.csv", "classes": ["a"]}, {"train": {"a": "a.txt"}}):
        samples = drawn(**files)
        assert (samples.classes, rows(samples.splits["train"])) == (["a"], [sorted(X[:6].tolist())])
    FRAME[:6].to_csv("d.csv", index=False)
    with pytest.raises(InputError, match=r"two classes are needed.*files\.label"):
        drawn(train="d.csv")


def test_runs(tmp_path):
    lda = {"classifiers": {"lda": {"method": "bayes", "covariance": "shared"}}}
    wine = {"files": {"train": "wine.csv"}} | lda
    experiments = {
        "typed": {"files": {"train": POINTS}},
        "first": wine | {"sweep": {"files.split.first": [10, 20]}},
        "random": wine | {"sweep": {"files.split.test": [0.2, 0.5]}, "replicates": 4},
    }
    folder = Folder(tmp_path).configure(experiments=experiments)
    folder.run(*(f"{name}/errors.csv" for name in experiments))
    assert folder.overall("typed", "cv").error.between(0, 0.5).tolist() == [True, True]

    def error(train, test):
        rule = LinearDiscriminantAnalysis().fit(train.iloc[:, :-1], train.target)
        return 1 - rule.score(test.iloc[:, :-1], test.target)

    by_class = WINE.groupby("target")
    expected = [error(by_class.head(n), by_class.tail(-n)) for n in (10, 20)]
    assert folder.overall("first").error.tolist() == pytest.approx(expected)

    def frame(groups, r):
        return pd.concat(pd.DataFrame(g[r]).assign(target=c).rename(columns=str) for c, g in groups)

    splits = drawn(range(4), train="wine.csv", split={"test": 0.5}).splits.values()
    each = [error(*(frame(enumerate(groups), r) for groups in splits)) for r in range(4)]
    assert folder.overall("random").error[1] == pytest.approx(np.mean(each))
