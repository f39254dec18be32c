"""Reading result folders: from a notebook, and point by point as the jobs do."""

import csv
import math
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from tests.folder import Folder, gaussian

from prlab import InputError, Results, read_table
from prlab.results import frames, tables
from prlab.results.address import NoSuchCell, address
from prlab.results.lookup import find_row
from prlab.results.reader import ExperimentResults

RELEASED = Path(__file__).parent / "format-1" / "results"
SIZES = [5, 20]


def written(folder, key, values, label=""):
    """A table with a row for each value of a swept key, as a notebook reads it."""
    path = folder / "theory.csv"
    with tables.writing({"theory": path}, [key]) as out:
        for value in values:
            out.add({key: value}, [("theory", {"quantity": "q", "class": label, "value": 0.1})])
    return read_table(path)


@pytest.mark.parametrize(
    "label", ["NA", "null", "nan", "None", "001", "1.0", "True", "=1", " a", ""]
)
def test_a_class_keeps_its_name(tmp_path, label):
    column = written(tmp_path, "seed", [1, 2], label)["class"]
    assert column.dtype == "str" and list(column) == [label, label]


@pytest.mark.parametrize(
    ("values", "dtype", "expected"),
    [
        ([1, 2**60 + 1], "int64", [1, 2**60 + 1]),
        ([-1, 0.1 + 0.2, 1e-7, None], "float64", [-1, 0.1 + 0.2, 1e-7, math.nan]),
        (["001", "1.0"], "str", ["001", "1.0"]),
        ([3, [1, 5], True, "=a"], "str", ["3", "[1,5]", "true", "=a"]),
    ],
)
def test_a_swept_column_is_numeric_if_all_its_values_are(tmp_path, values, dtype, expected):
    column = written(tmp_path, "key", values)["key"]
    pd.testing.assert_series_equal(column, pd.Series(expected, dtype=dtype, name="key"), rtol=0)


def test_a_swept_matrix_of_any_size_is_one_cell(tmp_path):
    (text,) = written(tmp_path, "cov", [[[0.5] * 500] * 500])["cov"]
    assert text.count("0.5") == 500 * 500


def test_an_empty_table_keeps_its_columns_and_types(tmp_path):
    table = written(tmp_path, "seed", [])
    assert table.empty
    assert list(table) == ["seed", "quantity", "class", "value"]
    assert list(table.dtypes) == ["str", "str", "str", "float64"]


@pytest.mark.parametrize("folder", [RELEASED, RELEASED / "fish", RELEASED / "study"])
def test_every_cell_of_a_released_folder_is_read(folder):
    results = Results(folder)
    assert sorted(results) == sorted(path.stem for path in folder.glob("*.csv"))
    for name in results:
        with (folder / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            header, *lines = csv.reader(file)
        table = results[name]
        assert list(table) == header
        for line, row in zip(lines, table.itertuples(index=False), strict=True):
            for text, value in zip(line, row, strict=True):
                assert value == type(value)(text) if text else value == "" or math.isnan(value)


def test_the_samples_and_replicates_of_a_released_folder():
    lines = (RELEASED.parent / "fish.csv").read_text().splitlines()
    assert len(Results(RELEASED / "fish").samples()) == len(lines) - 1
    study = Results(RELEASED / "study")
    means = study.replicates().groupby("split").error.mean()
    overall = study["errors"].query("`class` == ''").set_index("split").error
    assert means.to_dict() == pytest.approx(overall.to_dict())


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda: Results(RELEASED / "fist"), "there is no folder"),
        (lambda: Results(RELEASED / "fish")["erors"], "Did you mean 'errors'"),
        (lambda: Results(RELEASED / "fish").replicates(), "has no replicates"),
        (lambda: Results(RELEASED / "fish").samples(2), "no samples of point 2"),
        (lambda: read_table(RELEASED.parent / "fish.csv"), "unknown table 'fish'"),
    ],
)
def test_what_is_not_there_is_named(ask, message):
    with pytest.raises(InputError, match=message):
        ask()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    study = gaussian(replicates=6, sweep={"gaussian.train": SIZES})
    folder = Folder(tmp_path_factory.mktemp("results")).configure(experiments={"x": study})
    folder.run("x/errors.csv")
    return folder


@pytest.fixture
def results(folder, monkeypatch):
    monkeypatch.chdir(folder.path)
    monkeypatch.setattr(frames, "CHUNK_ROWS", 4)  # so that a point's rows span several chunks
    return ExperimentResults(folder.settings("x", "figures")["experiment"])


def test_a_point_has_its_own_rows_and_replicates(folder, results):
    expected = folder.overall("x").set_index("gaussian.train").error
    for point, size in zip(results.points, SIZES, strict=True):
        assert len(point.rows("errors")) == 2 * 3
        assert point.error("fisher").error == pytest.approx(expected[size])
        assert point.replicates("fisher", "test").mean() == pytest.approx(expected[size])


def test_an_address_finds_a_swept_value_however_it_is_spelled(results):
    row = find_row(results, address("estimates: quantity=count; class=a; gaussian.train=2e1"))
    assert row["value"] == 20
    with pytest.raises(NoSuchCell, match=r"no row of x/steps\.csv"):
        find_row(results, address("steps: step=pca"))


def test_planning_and_writing_need_no_pandas():
    code = "import sys, prlab.jobs.plan, prlab.jobs.headlines; print('pandas' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
