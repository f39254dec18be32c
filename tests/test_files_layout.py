"""Row names, titles, units and lines of counts must not be taken for samples or headers."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from tests.small_table import BODY, FRAME, GAPS, LINES, UNNAMED, X, Y, assert_read, sizes
from tests.test_files_messages import read

from prlab.errors import InputError
from prlab.sources.files import read_files


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_rs_smallest_table():
    data, _ = read('"x" "y"\n"1" 5.1 "a"\n"3" 4.9 "a"\n"52" 5.2 "b"\n')
    assert (data.features, data.train[0].tolist()) == (["x"], [[5.1], [4.9]])


@pytest.mark.parametrize("separator", " \t,")
@pytest.mark.parametrize(
    ("names", "quote"),
    [
        (GAPS, '"'),
        (GAPS, ""),
        (GAPS[::-1], '"'),
        ([f"{n}.1" for n in GAPS], '"'),
        ([f"Car {n}" for n in GAPS], '"'),
        ([f"s{n}" for n in GAPS], ""),
    ],
)
def test_rs_row_names(names, quote, separator):
    rows = [[f"{quote}{name}{quote}" for name in FRAME]]
    rows += [
        [f"{quote}{name}{quote}", *map(str, x), f"{quote}{y}{quote}"]
        for name, x, y in zip(names, X, Y, strict=True)
    ]
    text = "".join(separator.join(row) + "\n" for row in rows)
    assert_read(read(text)[0], alerts=["row_names"])


def test_a_short_title_makes_no_row_names():
    data, _ = read("Body data\n160 50 f\n165 52 f\n170 60 m\n180 75 m\n")
    assert data.train[0].tolist() == [[160, 50], [165, 52]]


@pytest.mark.parametrize("top", ["Training data", "income,age", '"income","age"'])
@pytest.mark.parametrize(
    "values",
    [
        [4711 * i % 9973 for i in range(1, 41)],
        [7 * i % 83 for i in range(1, 25)],
        range(150, 198, 2),
        [2**i for i in range(12)],
    ],
)
def test_whole_numbers_under_a_short_line_stay_a_feature(top, values):
    body = "".join(f"{value},61.2,{'ab'[i % 2]}\n" for i, value in enumerate(values))
    data, _ = read(f"{top}\n" + (body if "," in top else body.replace(",", " ")))
    assert data.train[0].tolist() == [[value, 61.2] for value in values[::2]]


def test_shuffled_row_numbers_without_quotes():
    data, _ = read("x y\n" + "".join(f"{7 * i % 24 + 1} 0.5 {'ab'[i % 2]}\n" for i in range(24)))
    assert data.features == ["x"]


@pytest.mark.parametrize("separator", ", \t")
@pytest.mark.parametrize("counts", ["3 2 6", "12,3", "2 500"])
@pytest.mark.parametrize("header", [None, True, False])
def test_a_line_of_counts(counts, separator, header):
    data, _ = read(f"{counts}\n" + BODY.replace(",", separator), header=header)
    assert_read(data, UNNAMED, ["skipped_counts"])


def test_counts_beside_a_header():
    assert_read(read("3 2 6\nu,v,w,y\n" + BODY)[0])
    with pytest.raises(InputError, match="row 2 has 3 cells"):
        read("u,v,w,y\n3,2,6\n" + BODY)


@pytest.mark.parametrize(
    "units",
    [
        "cm,kg,s,-",
        "m,g,fortnight,kind",
        "cm,kg,years,label",
        "[mV],°C,mg/dL,",
        "厘米,公斤,岁,",
    ],
)
def test_units_under_the_header(units):
    data, notes = read(f"Our data, in brief, by class, in order\nu,v,w,y\n{units}\n{BODY}")
    assert_read(data, alerts=["rival_header"])
    assert notes["rival_header"]["rows"] == ["1", "3"]


def test_units_between_blanks():
    assert_read(read(f"u,v,w,y\ncm,g,s,-\n{BODY}".replace(",", " "))[0], alerts=["rival_header"])


@pytest.mark.parametrize(
    ("top", "names", "separator"),
    [
        ("V1,V2,V3,V4", "u,v,w", ","),
        ("Survey,Spring term,Group B,Draft", "L,H,W", ","),
        ("V1,V2,V3,V4", "height/cm,weight/kg,fat%", ","),
        ("V1,V2,V3,V4", "year,month,day", ","),
        ("Lab,two,raw,data", "L,H,W", " "),
        ("Lab,two,raw,data", "m,s,g", " "),
    ],
)
def test_the_lower_of_two_rows_of_names(top, names, separator):
    data, _ = read(f"{top}\n{names},class\n{BODY}".replace(",", separator))
    assert_read(data, names.split(","), ["rival_header"])


def test_an_identifier_under_a_programs_header():
    text = FRAME.set_index(pd.Index(GAPS, name="ID")).to_csv()
    data, _ = read("Column1,Column2,Column3,Column4,Column5\n" + text)
    assert_read(data, alerts=["rival_header", "identifier"])


@pytest.mark.parametrize("row", [0, 5, 11])
def test_one_row_ends_otherwise(row):
    for usual, odd in [("\n", ",\n"), ("\n", ",,\n"), (",\n", "\n")]:
        text = "".join(line[:-1] + (odd if i == row else usual) for i, line in enumerate(LINES))
        assert_read(read(text)[0], UNNAMED)
        assert_read(read("u,v,w,y\n" + text)[0])


def test_a_surplus_value_is_still_refused():
    with pytest.raises(InputError, match="row 13 has 5 cells"):
        read(BODY + "1,2,3,a,b\n")


@pytest.mark.parametrize("labels", [Y, np.repeat([0, 1], 6)])
@pytest.mark.parametrize("index", [False, True])
def test_the_header_that_pandas_gives_an_array(labels, index):
    text = pd.DataFrame(X).assign(y=labels).to_csv(index=index)
    assert_read(read(text)[0], "012", ["running_number"] if index else [])


def test_a_header_of_numbers_alone():
    text = pd.DataFrame(np.column_stack([X, Y == "b"])).to_csv(index=False)
    assert_read(read(text)[0], "012", ["numbered_header"])
    with pytest.raises(InputError, match=r"files\.header"):
        read(text.replace("0,1,2,3", "0,1,2,0"))


def test_a_first_sample_that_counts_up_stays_one():
    assert sizes(read("0,1,2,a\n" + BODY)[0]) == [("a", 7), ("b", 6)]


def test_skip():
    data, notes = read(f'1,2,3,a\n"open\nu,v,w,y\n{BODY}?,1,2,a\n', skip=2)
    assert_read(data, alerts=["missing_rows"])
    assert notes["missing_rows"]["rows"] == ["16"]
    book = openpyxl.Workbook()
    for row in [[1, 2, 3, "a"], list(FRAME), *FRAME.to_numpy().tolist()]:
        book.active.append(row)
    book.save("d.xlsx")
    assert_read(read_files("d.xlsx", skip=1))


def test_only_text_amid_the_samples_is_an_alert():
    assert_read(read(f"Survey\n{LINES[0]}# next\n{''.join(LINES[1:])}The end\n")[0], UNNAMED)
    assert_read(read(f"{LINES[0]}lost\n{''.join(LINES[1:])}")[0], UNNAMED, ["skipped_amid"])
