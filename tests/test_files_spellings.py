"""However a table is saved or typed, the samples are the same."""

import subprocess
import sys
import zipfile
from datetime import date
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import savemat

from prlab.sources.files import read_files, rows
from prlab.sources.files.contents import read_cells
from prlab.text.decoding import decode

NAMES = ["height", "weight", "sex"]
ROWS = [
    [171.5, 66, "m"],
    [160.25, 48.5, "f"],
    [1182.5, -80, "m"],
    [158, 51.75, "f"],
    [177, 72.5, "m"],
    [165.5, 55, "f"],
]
X = np.array([row[:2] for row in ROWS])
LABELS = [row[2] for row in ROWS]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def joined(table, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in table)


def read(text, **options):
    Path("d.dat").write_bytes(text.encode())
    return read_files("d.dat", **options)


def assert_samples(data, features=("height", "weight"), classes=("f", "m")):
    assert (data.features, data.classes) == (list(features), list(classes))
    assert [group.tolist() for group in data.train] == [X[1::2].tolist(), X[::2].tolist()]


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for name, table in sheets.items():
        sheet = book.create_sheet(name)
        for row in table:
            sheet.append(row)
    book.save(path)
    return book


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(
    separator=st.sampled_from([",", ", ", ";", "\t", " ", "   ", " \t", "\t\t", "|", "，"]),
    decimal=st.sampled_from(".,"),
    header=st.booleans(),
    above=st.sampled_from(
        ["", "\n \n", "Survey of 2024\n\n", "# cm, kg\n", "% 3 columns\n", "表一\n"]
    ),
    between=st.sampled_from(["", "\n", "  \n", "# 2nd group, 12 May\n", "{0}{0}\n"]),
    below=st.sampled_from(["", "\n\n", "Source: the sports department's files\n"]),
    edges=st.sampled_from([(0, 0), (1, 0), (0, 1), (1, 2)]),
    quoted=st.booleans(),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gbk"]),
)
def test_spellings_combined(
    separator, decimal, header, above, between, below, edges, quoted, newline, encoding
):
    quoted = quoted and separator != ", "
    decimal = (
        "." if separator in (",", ", ", "，") and (not quoted or separator == "，") else decimal
    )
    quote = '"' * quoted
    cells = [[quote + str(c).replace(".", decimal) + quote for c in r] for r in [NAMES, *ROWS]]
    cells = [[""] * edges[0] + row + [""] * edges[1] for row in cells[not header :]]
    text = joined(cells[:3], separator) + between.format(separator) + joined(cells[3:], separator)
    Path("d.csv").write_bytes((above + text + below).replace("\n", newline).encode(encoding))
    assert_samples(read_files("d.csv"), NAMES[:2] if header else ["x1", "x2"])


@pytest.mark.parametrize(
    "text",
    [
        "# " + joined([NAMES, *ROWS]),
        "Survey,,\n,,\n" + joined([NAMES, *ROWS]) + "Total,373.75,\n",
        "sep=;\n" + joined([NAMES, *ROWS], ";"),
        joined([NAMES, ["(cm)", "(kg)", ""], *ROWS]),
        joined([NAMES, *ROWS]).replace("1182.5", '"1,182.5"').replace("-", "−"),
        joined([NAMES, *ROWS], ";").replace(".", ",").replace("1182", "1.182"),
        joined([NAMES, *ROWS]).replace("171.5", "１７１．５\u200b").replace("66", "+6.6e1"),
        joined([NAMES, *ROWS]).rstrip(),
        joined([NAMES, *ROWS[:4]], "\t") + joined(ROWS[4:], "   "),
        joined([NAMES, ROWS[0]], " ") + joined(ROWS[1:], "\t"),
        joined([NAMES, *([i, *row] for i, row in enumerate(ROWS, 1))], " "),
        joined([["", *NAMES], *([i, *row] for i, row in enumerate(ROWS))]),
        joined([["#", *NAMES], *([i, *row] for i, row in enumerate(ROWS))]),
        joined([["ID", *NAMES], *([7 * i % 6, *row] for i, row in enumerate(ROWS[::1], 3))]),
        "% made by hand\n@RELATION r\n@attribute 'height' real\n@attribute weight numeric\n"
        "@attribute sex {f,m}\n\n@DATA\n%note, it's 1,2\n"
        + joined(ROWS, ", ").replace("f", "'f'")
        + "?,1,m\n%\n",
    ],
)
def test_single_spellings(text):
    assert_samples(read(text))


@pytest.mark.parametrize("separator", [",", "\t", ";"])
def test_blanks_inside_names_and_labels(separator):
    table = [
        ["body height", "body weight", "sex"],
        *([*r[:2], f"class {1 + (r[2] == 'm')}"] for r in ROWS),
    ]
    data = read(joined(table, separator))
    assert_samples(data, ["body height", "body weight"], ["class 1", "class 2"])


def test_aligned_header_with_blanks_in_names():
    data = read(joined([["body height", "weight", "sex"], *ROWS], "   "))
    assert_samples(data, ["body height", "weight"])


def test_commented_header_between_blanks():
    text = "# " + joined([NAMES, *ROWS], " ")
    assert_samples(read(text), ["x1", "x2"])
    assert_samples(read(text, header=True))


def test_numbers_as_names():
    assert_samples(read(joined([[400, 500, "sex"], *ROWS]), header=True), ["400", "500"])
    assert_samples(read(joined([["a", 500, "sex"], *ROWS])), ["a", "500"])


def test_samples_in_columns():
    assert_samples(read(joined(zip(NAMES, *ROWS, strict=True)), samples_in="columns"))


def test_blocks_keep_order_and_row_numbers(monkeypatch):
    monkeypatch.setattr(rows, "BLOCK", 8)
    data = read(joined([NAMES, *ROWS[:3]], " ") + "# more\n\n  \n? 1 m\n" + joined(ROWS[3:], " "))
    assert_samples(data)
    found = {note["kind"]: note.get("rows") for note in data.notes}
    assert (found["skipped_lines"], found["missing_rows"]) == (["5"], ["8"])


def test_workbook():
    table = [["Survey", date(2024, 5, 1)], [], [None, *NAMES], *([None, *row] for row in ROWS)]
    table[4][1] = "160.25 "
    save_workbook("d.xlsx", notes=[["Read me"]], data=table)
    assert_samples(read_files("d.xlsx"))


def test_open_document():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'

    table = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in [NAMES, *ROWS]
    )
    with zipfile.ZipFile("d.ods", "w") as file:
        file.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        file.writestr("META-INF/manifest.xml", "<manifest/>")
        file.writestr("content.xml", f'<table:table table:name="a">{table}</table:table>')
    assert_samples(read_files("d.ods"))


def test_labels_in_merged_cells():
    book = save_workbook("d.xlsx", data=[NAMES, *ROWS[::2], *ROWS[1::2]])
    book["data"].merge_cells("C2:C4")
    book.save("d.xlsx")
    assert_samples(read_files("d.xlsx"))


def test_both_splits_in_one_workbook():
    save_workbook("d.xlsx", train=[NAMES, *ROWS], test=[NAMES, *ROWS[:3]])
    with pytest.raises(ValueError, match=r"train, test\. Set files\.sheet"):
        read_files("d.xlsx")
    data = read_files("d.xlsx", "d.xlsx", sheet="train", test_sheet=3)
    assert_samples(data)
    assert [len(group) for group in data.test] == [1, 2]


def test_parquet():
    frame = pd.DataFrame(
        [*ROWS, [1, None, "f"], [1, 2, None]], columns=NAMES, index=list("abcdefgh")
    )
    frame.astype({"sex": "category"}).to_parquet("d.bin")
    assert_samples(read_files("d.bin"))


CODES = np.array([[2.0], [1.0]] * 3)
CELLS = np.array(LABELS, object)


@pytest.mark.parametrize(
    ("variables", "options", "classes"),
    [
        ({"d": np.hstack([X, CODES])}, {}, "12"),
        ({"d": np.hstack([X, CODES]).T}, {}, "12"),
        ({"X": X, "y": CODES.astype(np.uint8)}, {}, "12"),
        ({"X": X.T, "y": CELLS, "names": np.array(NAMES[:2], object)}, {}, "fm"),
        ({"s": {"X": X, "y": np.array(LABELS)}}, {}, "fm"),
        ({"X": X, "y": CODES, "z": -CODES}, {"label": "y"}, "12"),
        ({"X": X.T, "T": np.array([[0, 1] * 3, [1, 0] * 3])}, {"label": "T"}, "12"),
        ({"a": np.hstack([X, CODES]), "b": X}, {"variable": "a"}, "12"),
        ({"c": np.array(ROWS, object)}, {}, "fm"),
    ],
)
def test_matlab(variables, options, classes):
    savemat("d.mat", variables)
    assert_samples(read_files("d.mat", **options), ["x1", "x2"], classes)


def test_both_splits_in_one_matlab_file():
    savemat("d.mat", {"X": X, "y": CODES, "Xt": X[:3] + 1, "yt": CODES[:3]})
    data = read_files("d.mat", "d.mat", "y", variable="X", test_variable="Xt", test_label="yt")
    assert data.test[0].tolist() == [[161.25, 49.5]]


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        *(
            (f"170,60,{a}\n160,50,{b}\n" * count, ["gbk", "utf-8", "utf-16", "utf-16-le"])
            for a, b in ("男女", "是否", "甲乙", ("第1类", "第2类"))
            for count in (1, 200)
        ),
        ("".join(f"1,2,类别{letter}\n" for letter in "ABCDEFGHIJ"), ["gbk"]),
        ("姓名,身高,性别\n王伟,170,男\n陈玥,160,女\n", ["gbk"]),  # 玥 is not in GB2312
        ("classes: {ω1: a.txt, ω2: b.txt}\n", ["utf-8"]),  # these bytes are valid GBK too
        *((f"1,2,{word}\n", ["cp1252", "utf-8-sig"]) for word in ("mâle", "niño", "°C", "Größe")),
        ("1.5,2.5,a\n" * 30_000 + "1,2,男\n", ["gbk", "utf-8"]),
    ],
    ids=lambda value: repr(value[-4:]),
)
def test_decode(text, encodings):
    for encoding in encodings:
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_cells_are_kept_as_typed(separator):
    table = [
        ["id", "printed", "note"],
        ["007", "0.500", '"a, b; ""c""\nd"'],
        [""] * 3,
        ["x", " 1e3"],
    ]
    Path("claims.csv").write_text(joined(table, separator) + "\n")
    expected = [table[0], ["007", "0.500", 'a, b; "c"\nd'], ["x", " 1e3", ""]]
    assert read_cells("claims.csv") == expected


def test_text_files_need_no_heavy_imports():
    Path("d.csv").write_text(joined([NAMES, *ROWS, ["?", 1, "F"]]))
    code = """
import sys
from prlab.sources.files import contents, read_files
contents.read_cells("d.csv")
assert "pyarrow" not in sys.modules
read_files("d.csv", "d.csv")
assert not {"pandas", "scipy"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
