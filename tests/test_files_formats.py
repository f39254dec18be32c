"""The special cases of parquet, ARFF and MATLAB files."""

import numpy as np
import pandas as pd
import pytest
from scipy.io import savemat
from sklearn.datasets import load_wine
from tests.small_table import FRAME, UNNAMED, X, Y, assert_read
from tests.test_files_messages import read

from prlab.errors import InputError
from prlab.sources.files import matfile, read_files


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_pandas_index_in_parquet():
    FRAME.assign(site=["n", "s"] * 6, day=1.5).set_index(["site", "day"]).to_parquet("d.parquet")
    assert_read(read_files("d.parquet"), alerts=["row_names"] * 2)
    FRAME.set_index("y").to_parquet("d.parquet")
    with pytest.raises(InputError, match=r"\(y\), the table's index: set files\.label to 4"):
        read_files("d.parquet")
    assert_read(read_files("d.parquet", label="y"))
    assert_read(read_files("d.parquet", label=4))


# Expected values are by the ARFF chapter of Weka's manual.
ARFF = """% Patients
@RELATION 'two words'
@ATTRIBUTE\t'blood count'\tINTEGER % per ml
@attribute dose numeric
@attribute seen date "yyyy-MM-dd"
@attribute class{none, 'Crohn\\'s', 'a, b', "5%"}
@DATA
"""


@pytest.mark.parametrize(
    ("row", "label", "sample"),
    [
        ("1,2,2001-04-03,none % it's fine", "none", [1, 2]),
        ("1,2,?,'Crohn\\'s'", "Crohn's", [1, 2]),
        ("1.5, 2, ?, 'a, b'", "a, b", [1.5, 2]),
        ("1\t2 ? 'a, b'", "a, b", [1, 2]),
        ("{1 2, 3 'a, b'}", "a, b", [0, 2]),
        ("{0 7}", "none", [7, 0]),
    ],
)
def test_arff(row, label, sample):
    data, notes = read(f'{ARFF}8,9,?,"5%"\n\n{row}\n?,1,?,none\n', features=["blood count", 2])
    assert data.classes == ["5%", label]
    assert [group.tolist() for group in data.train] == [[[8, 9]], [sample]]
    assert notes["missing_rows"]["rows"] == ["11"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("1,2,?,none, {2}", "row 8 ends in a weight"),
        ("{0 1}, {2}", "row 8 ends in a weight"),
        ("1,2,?,other", "row 8 does not fit"),
        ("1,2,none", "row 8 does not fit"),
    ],
)
def test_arff_refusals(row, message):
    with pytest.raises(InputError, match=message):
        read(ARFF + row)


@pytest.mark.parametrize("classes", [["Iris setosa", "Iris virginica"], ["<50%", ">50%"]])
def test_arff_written_like_csv(classes):
    a, b = classes
    data, notes = read(
        "@relation r\n@attribute sepal length real\n@attribute sepal width real\n"
        f"@attribute c {{{a}, {b}}}\n@data\n1,2,{a}\n3, 4, {b}\n5,,{a}\n6,7,\n"
    )
    assert (data.features, data.classes) == (["sepal length", "sepal width"], classes)
    assert [group.tolist() for group in data.train] == [[[1, 2]], [[3, 4]]]
    assert notes["missing_rows"]["rows"] == ["8", "9"]


STRINGS = Y.astype(np.dtypes.StringDType())[:, None]


@pytest.mark.filterwarnings("ignore:The 'future.infer_string' option")
@pytest.mark.parametrize("version", ["v7", "v7.3"])
@pytest.mark.parametrize(
    ("variables", "features", "alerts"),
    [
        ({"X": X, "y": STRINGS, "source": STRINGS[:1]}, UNNAMED, []),
        ({"s": {"X": X.T, "y": pd.Categorical(Y)}}, UNNAMED, []),
        ({"X": X, "y": Y.astype(object), "T": FRAME[:2]}, UNNAMED, ["matlab_unused"]),
        ({"T": FRAME}, "uvw", []),
        ({"T": FRAME.astype({"y": "category"}).reindex(range(13))}, "uvw", []),
    ],
)
def test_matlabs_newer_types(variables, features, alerts, version):
    pytest.importorskip("matio").save_to_mat("d.mat", variables, version=version)
    data = read_files("d.mat")
    data.notes[:] = [note for note in data.notes if note["kind"] != "missing_rows"]
    assert_read(data, features, alerts)
    assert data.classes == ["a", "b"]


def test_without_mat_io_only_the_newer_files_are_refused(monkeypatch):
    monkeypatch.setattr(matfile, "find_spec", lambda name: None)
    savemat("d.mat", {"X": X, "y": np.repeat(["女", "男"], 6).astype(object)})
    assert_read(read_files("d.mat"), UNNAMED)
    with pytest.raises(InputError, match="pip install mat-io"):
        read(b"MATLAB 7.3".ljust(124) + b"\0\x02IM")


def test_scikit_learns_data_sets():
    found, (x, y) = read_files("sklearn:wine"), load_wine(return_X_y=True)
    assert [group.tolist() for group in found.train] == [x[y == c].tolist() for c in range(3)]
    with pytest.raises(InputError, match="Did you mean 'iris'"):
        read_files("sklearn:irs")
