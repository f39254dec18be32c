"""Course files as people saved them. They are not ours to ship: PRLAB_COURSE_DATA names a copy."""

import os
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy.io import loadmat
from tests.test_files_categories import assert_frame
from tests.test_files_split import drawn

from prlab.errors import InputError
from prlab.sources.files import read_files

FOLDER = os.environ.get("PRLAB_COURSE_DATA")
pytestmark = pytest.mark.skipif(not FOLDER, reason="PRLAB_COURSE_DATA is not set")

IRIS = ["Iris-setosa", "Iris-versicolor", "Iris-virginica"]
SURVEY = (3, {"女": 15, "男": 28}, 171.2093, None)


def per_class(year):
    return {name: f"per-class/{name}{year}.txt" for name in ("boy", "girl")}


def pair(folder, train, test):
    return {"train": f"{folder}/{train}", "test": f"{folder}/{test}"}


@pytest.fixture(autouse=True)
def in_folder(monkeypatch):
    monkeypatch.chdir(FOLDER)


@pytest.mark.parametrize(
    ("options", "features", "classes", "mean", "test_rows"),
    [
        (
            {"train": per_class(2011), "test": per_class(2017)},
            *(3, {"boy": 227, "girl": 108}, 170.6269, 43),
        ),
        ({"train": "survey/boyandgirl2018.csv"}, *SURVEY),
        ({"train": "survey/boyandgirl2018.xlsx"}, *SURVEY),
        (pair("mixed-case", "trainset.txt", "dataset1.txt"), 2, {"f": 37, "m": 25}, 169.6, 328),
        (
            pair("matlab", "dataset3.mat", "vali_500_with_tag.mat"),
            *(10, {"0": 411, "1": 235}, 293.4643, 508),
        ),
        (
            {"train": "gbk/watermelon.csv", "features": ["密度", "含糖率"]},
            *(2, {"否": 9, "是": 8}, 0.5187, None),
        ),
        (
            pair("decimal-comma", "iris_training.txt", "iris_test.txt"),
            *(4, dict.fromkeys(IRIS, 40), 5.8433, 30),
        ),
        (
            {"train": "uci/dermatology.data"},
            *(34, dict(zip("123456", [111, 60, 71, 48, 48, 20], strict=True)), 2.0782, None),
        ),
        ({"train": "uci/bezdekIris.data"}, 4, dict.fromkeys(IRIS, 50), 5.8433, None),
        ({"train": "uci/sonar.all-data"}, 60, {"M": 111, "R": 97}, 0.0292, None),
        ({"train": "uci/column_2C_weka.arff"}, 6, {"Abnormal": 210, "Normal": 100}, 60.4967, None),
    ],
)
def test_course_file(options, features, classes, mean, test_rows):
    data = read_files(**options)
    assert len(data.features) == features
    assert list(zip(data.classes, map(len, data.train), strict=True)) == list(classes.items())
    assert np.concatenate(data.train)[:, 0].mean() == pytest.approx(mean, abs=5e-5)
    assert (data.test and sum(map(len, data.test))) == test_rows


def test_published_files():
    vowel = read_files(**pair("published", "vowel.train.csv", "vowel.test.csv"), label="y")
    assert vowel.classes == [str(number) for number in range(1, 12)]
    assert {group.shape for group in vowel.train} == {(48, 10)}
    assert {group.shape for group in vowel.test} == {(42, 10)}
    outcomes = read_files("published/aSAH.csv", label="outcome")
    assert (outcomes.features, outcomes.classes) == (["wfns", "s100b", "ndka"], ["Good", "Poor"])


@pytest.mark.parametrize("version", ["v7", "v73"])
def test_tables_and_strings_as_matlab_saves_them(version):
    path = f"formats/test_tables_{version}.mat"
    data = read_files(path, variable="table_with_attrs", features=["ID"])
    assert (data.classes, [group.tolist() for group in data.train]) == (
        ["one", "two"],
        [[[1]], [[2]]],
    )
    with pytest.raises(InputError, match=r"holds table_.*files\.variable"):
        read_files(path)
    with pytest.raises(InputError, match="holds no matrix"):
        read_files(f"formats/test_string_{version}.mat")


@pytest.mark.parametrize(
    ("path", "label", "frame"),
    [
        ("categorical/watermelon2.txt", "好瓜", lambda p: pd.read_csv(p, index_col=0)),
        ("gbk/watermelon.csv", "好瓜", lambda p: pd.read_csv(p, index_col=0, encoding="gbk")),
        (
            "categorical/Default.xlsx",
            "default",
            partial(pd.read_excel, index_col=0, engine="calamine"),
        ),
        (
            "categorical/lenses.txt",
            None,
            lambda p: pd.read_table(p, names=["x1", "x2", "x3", "x4", "y"]),
        ),
    ],
)
def test_categories(path, label, frame):
    data = read_files(path, label=label)
    assert_frame(data, frame(path), label or "y")
    assert "rival_label" not in [note["kind"] for note in data.notes]


def test_libsvms_own_example():
    data = read_files("formats/heart_scale")
    assert [group.shape for group in data.train] == [(150, 13), (120, 13)]
    assert data.train[1][0, [0, 10, 12]].tolist() == [0.708333, 0, -1]


def test_faces():
    samples = drawn(train="faces/face.mat", split={"first": 8}, image=[56, 46])
    faces = loadmat("faces/face.mat")["X"].T.reshape(52, 10, 2576)
    np.testing.assert_array_equal(np.concatenate(samples.splits["train"]), faces[:, :8])
    np.testing.assert_array_equal(np.concatenate(samples.splits["test"]), faces[:, 8:])
    assert samples.image == {"shape": [56, 46], "order": "F"}


def test_digits():
    data = read_files("digits/zip.train", label=1, image=[16, 16])
    assert data.image == {"shape": [16, 16], "order": "C"}
