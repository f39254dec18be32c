import csv
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prlab import read_table
from prlab.results import tables


def stored(path, label, value=0.5):
    with tables.writing({"theory": path}, ["priors"]) as out:
        out.add({"priors": [0.1, 0.9]}, [("theory", {"class": label, "value": value})])
    with path.open(encoding="utf-8-sig", newline="") as file:
        return next(csv.DictReader(file))


@pytest.mark.parametrize("text", ["=1+1", "@SUM(A1)", "+a", "-1+2", "\t=1", " =1"])
def test_text_that_a_spreadsheet_would_run_gets_an_apostrophe(tmp_path, text):
    assert stored(tmp_path / "theory.csv", text)["class"] == f"'{text}"


@pytest.mark.parametrize("text", ["-1", "+1", "-", "-1.5e3", "NA", "<b>x</b>", "$a_$", "男"])
def test_other_text_stays_as_it_is(tmp_path, text):
    row = stored(tmp_path / "theory.csv", text)
    assert (row["class"], row["priors"]) == (text, "[0.1,0.9]")
    assert (tmp_path / "theory.csv").read_bytes().startswith(b"\xef\xbb\xbf")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("'=+-@ \t\r\n\",1a.e", max_size=5), st.floats())
def test_any_text_and_any_number_are_read_back(tmp_path_factory, text, value):
    path = tmp_path_factory.getbasetemp() / "theory.csv"
    stored(path, text, value)
    (row,) = read_table(path).to_dict("records")
    assert row["class"] == text
    assert row["value"] == value or (math.isnan(value) and math.isnan(row["value"]))
