"""libsvm's and numpy's files, and labels in a file of their own."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from sklearn.datasets import dump_svmlight_file, load_digits
from tests.small_table import FRAME, UNNAMED, X, Y, assert_read
from tests.test_files_messages import read, saved
from tests.test_files_split import source

from prlab.errors import InputError
from prlab.sources.files import read_files
from prlab.text.notes import sentence

CODES = np.repeat([1, 2], 6)
DIGITS = load_digits()


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    np.savetxt("x.txt", X)


def assert_digits(data, width=64):
    for digit, group in enumerate(data.train):
        np.testing.assert_array_equal(group, DIGITS.data[DIGITS.target == digit, :width])
    assert data.classes == list("0123456789") and all(map(sentence, data.notes))


def test_libsvm():
    dump_svmlight_file(DIGITS.data, DIGITS.target, "d", zero_based=False, comment="Digits")
    assert_digits(read_files("d"))


def test_a_libsvm_test_file_gets_the_features_of_training():
    train = "-1\n+1 1:0.5 3:2 # a remark\n"
    data, _ = read(train, "+1 2:7\n")
    assert (data.classes, data.train[0].tolist()) == (["-1", "1"], [[0, 0, 0]])
    assert data.test[1].tolist() == [[0, 7, 0]]
    data, notes = read(train, "+1 3:7 9:1\n")
    assert (data.test[1].tolist(), notes["further_features"]["count"]) == ([[0, 0, 7]], 1)
    assert read("1 0:4 1:5\n2 1:6\n", "2 1:7\n")[0].test[1].tolist() == [[0, 7]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 1:2\n2 1:2o\n", "cannot be read as libsvm's format .*2o"),
        ("1 1:2\n2 3:1 2:1\n", "sorted and unique"),
        ("1 1:2\n2 1355191:1\n", "1,355,191 columns, and the limit"),
        ("1 9000:1\n2 1:1\n" * 20_000, "360,000,000 cells, and the limit"),
    ],
    ids=["typo", "order", "columns", "cells"],
)
def test_libsvm_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_time_of_day_is_not_libsvm():
    assert read("1.5 12:30 a\n2.5 13:00 b\n", features=[1])[0].classes == ["a", "b"]


@pytest.mark.parametrize(
    ("array", "features"),
    [
        (np.c_[X, CODES], UNNAMED),
        (np.asfortranarray(np.c_[X, CODES]).astype(">f8"), UNNAMED),
        (np.c_[X, Y], UNNAMED),
        (FRAME.to_records(index=False, column_dtypes={"y": "S1"}), "uvw"),
    ],
)
def test_npy(array, features):
    np.save("d.npy", array)
    assert_read(read(Path("d.npy").read_bytes())[0], features)


@pytest.mark.parametrize("samples", [DIGITS.images.astype("u1"), DIGITS.data.T])
def test_npz_with_samples_and_labels(samples):
    np.savez_compressed("d.npz", X=samples, y=DIGITS.target, names=DIGITS.target_names, version=1)
    assert_digits(read_files("d.npz"))


def test_npz_with_both_splits():
    np.savez("d.npz", X=X, y=Y, Xt=X[-1:], yt=Y[-1:])
    data = read_files("d.npz", "d.npz", "y", variable="X", test_variable="Xt", test_label="yt")
    assert data.test[1].tolist() == X[-1:].tolist()
    with pytest.raises(InputError, match=r"holds X, Xt\. Set files\.variable"):
        read_files("d.npz")


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


@pytest.mark.parametrize(("save", "path"), [(np.save, "d.npy"), (np.savez, "d.npz")])
def test_nothing_is_unpickled(save, path):
    save(path, np.array([Trap(), Trap()]))
    with pytest.raises(InputError, match="holds Python objects"):
        read_files(path)
    assert not Path("unpickled").exists()
    with pytest.raises(InputError, match="cannot be read as a numpy file"):
        read(Path(path).read_bytes()[:70])


LABEL_FILES = {
    "column.txt": lambda path: np.savetxt(path, CODES),
    "row.txt": lambda path: np.savetxt(path, CODES[None], "%d"),
    "row.csv": lambda path: saved(path, ", ".join(Y) + ",\r\n"),
    "blanks.txt": lambda path: saved(path, "".join(f"class {y}\n" for y in CODES) + "\n"),
    "header.csv": lambda path: FRAME.y.to_csv(path, index=False),
    "one-hot.txt": lambda path: np.savetxt(path, np.eye(2)[CODES - 1]),
    "column.xlsx": lambda path: FRAME.y.to_excel(path, index=False),
    "column.parquet": lambda path: FRAME[["y"]].to_parquet(path),
    "row.mat": lambda path: savemat(path, {"l": CODES}),
    "cells.mat": lambda path: savemat(path, {"l": Y.astype(object), "X": X}),
    "row.npy": lambda path: np.save(path, CODES[None]),
    "text.npy": lambda path: np.save(path, Y),
    "one-hot.npy": lambda path: np.save(path, np.eye(2)[CODES - 1]),
}


@pytest.mark.parametrize("name", LABEL_FILES)
def test_labels_in_a_file_of_their_own(name):
    LABEL_FILES[name](name)
    data, _ = read(Path("x.txt").read_text().replace("\n", "\n\n", 3), labels=name)
    assert_read(data, UNNAMED)
    assert len(data.classes) == 2


def test_the_count_of_labels_tells_which_way_round_a_matrix_is():
    savemat("x.mat", {"X": DIGITS.data.T})
    np.save("x.npy", DIGITS.images)
    np.savetxt("y.txt", DIGITS.target, "%d", header="digit", comments="")
    data = read_files("x.mat", "x.npy", labels="y.txt", test_labels="y.txt")
    assert_digits(data)
    assert_digits(data._replace(train=data.test))


def test_label_chooses_among_the_columns_or_variables_of_that_file():
    FRAME.y.to_csv("y.csv")
    savemat("y.mat", {"y": CODES, "fold": CODES[::-1]})
    for path in ("y.csv", "y.mat"):
        with pytest.raises(InputError, match=r"Set files\.label to the one with the labels"):
            read_files("x.txt", labels=path)
        assert_read(read_files("x.txt", labels=path, label="y"), UNNAMED)


def test_an_unknown_label_costs_its_own_row():
    saved("y.txt", "\n".join(["?", *Y[1:]]))
    assert read_files("x.txt", labels="y.txt").train[0].tolist() == X[1:6].tolist()


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (Y[1:], "files.labels: y.txt has 11 labels, but x.txt has 12 samples"),
        (["a", *Y], "has 13 labels"),
        (["kind", *Y[1:]], "has 11 labels"),
        ([], "y.txt is empty"),
        (X[:, 0], "the column of labels from y.txt looks like a continuous quantity"),
    ],
)
def test_labels_that_do_not_fit(labels, message):
    pd.Series(labels).to_csv("y.txt", index=False, header=False)
    with pytest.raises(InputError, match=re.escape(message)):
        read_files("x.txt", labels="y.txt")


def test_keys_of_label_files():
    assert source(train="x", labels="y", test="u", test_labels="v").paths() == list("xuyv")
    for files, message in [
        ({"train": {"a": "x"}, "labels": "y"}, "files.labels: has no use"),
        ({"train": "x", "test_labels": "y"}, "files.test_labels: needs one file"),
        ({"train": "x", "labels": "y", "test": "u"}, "files.test_labels: is needed too"),
    ]:
        with pytest.raises(InputError, match=message):
            source(**files)
