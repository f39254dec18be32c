"""Ordinary files that are easy to misread. Each is read rightly, or refused with the cause."""

import re
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pypdfium2
import pytest
import yaml
from scipy.io import savemat
from sklearn.datasets import load_wine
from tests.folder import Folder
from tests.test_files_messages import read, saved

from prlab.config import starter
from prlab.config.loading import load
from prlab.errors import InputError
from prlab.report.content.setting import reading_alerts
from prlab.results.reader import ExperimentResults
from prlab.sources.files import matlab, read_files
from prlab.text.notes import NOTABLE
from prlab.text.phrases import plain

# Twelve samples, of which the first six are of the class a.
X = np.random.default_rng(0).normal(5, 1, (12, 3)).round(2)
Y = np.repeat(["a", "b"], 6)
FRAME = pd.DataFrame(X, columns=["u", "v", "w"]).assign(y=Y)
BODY = FRAME.to_csv(index=False, header=False, lineterminator="\n")
LINES = BODY.splitlines(keepends=True)


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_read(data, features="uvw", alerts=()):
    assert data.features == list(features)
    assert [group.tolist() for group in data.train] == [X[:6].tolist(), X[6:].tolist()]
    assert [note["kind"] for note in data.notes if note["kind"] in NOTABLE] == list(alerts)


def labelled(labels, gap="0.5"):
    """One feature, whose last value is `gap`."""
    values = [*(f"{i}.25" for i in range(len(labels) - 1)), gap]
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(values, labels, strict=True))


def sizes(data):
    return list(zip(data.classes, map(len, data.train), strict=True))


UNNAMED = ["x1", "x2", "x3"]
GAPS = [1, 3, 4, 9, 10, 17, 52, 53, 60, 71, 72, 99]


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


@pytest.mark.parametrize("mark", ["NA", "N/A", "nan"])
def test_a_mark_among_numbers_is_no_class(mark):
    data, notes = read(labelled([0, 1, mark, 0, 1, mark, 1]))
    assert (sizes(data), notes["missing_rows"]["rows"]) == ([("0", 2), ("1", 3)], ["4", "7"])
    assert notes["mark_as_missing"]["classes"] == [mark]


@pytest.mark.parametrize(
    ("mark", "others"),
    [("-", "123"), ("-", "1"), ("none", "12"), ("-", ["+", "++"]), ("none", ["mild", "severe"])],
)
def test_other_marks_are_classes_even_if_a_feature_uses_them(mark, others):
    classes = [mark, *others]
    data, notes = read(labelled([*classes * 2, mark], gap=mark))
    assert dict(sizes(data)) == dict.fromkeys(classes, 2)
    assert ("mark_as_class" in notes) == ("+" not in others)


def test_only_the_features_in_use_make_na_missing():
    text = "x,z,y\n" + "1.5,1,EU\n2.5,2,NA\n3.5,3,AS\n" * 2 + "4.5,NA,EU\n"
    assert read(text, features=["x"])[0].classes == ["AS", "EU", "NA"]
    data, notes = read(text, features=["z"])
    assert (data.classes, notes["mark_as_missing"]["classes"]) == (["AS", "EU"], ["NA"])


def test_a_column_of_remarks_with_many_gaps_is_called_text():
    with pytest.raises(InputError, match="'ok' is text"):
        read("x,remark,y\n1,None,a\n2,ok,b\n3,None,a\n4,None,b\n")


def test_na_among_words_is_missing_if_the_features_use_it():
    labels = ["EU", "NA", "AS"] * 2 + ["EU"]
    assert sizes(read(labelled(labels, gap="NA"))[0]) == [("AS", 2), ("EU", 2)]
    data, notes = read(labelled(labels), labelled(["NA", "EU"], gap="NA"))
    assert sizes(data) == [("AS", 2), ("EU", 3), ("NA", 2)]
    assert [len(group) for group in data.test] == [0, 0, 1]
    assert notes["mark_as_class"]["classes"] == ["NA"]
    assert read(labelled(labels), missing=["NA"])[0].classes == ["AS", "EU"]
    assert read(labelled(labels, gap="NA"), classes=["NA", "EU"])[0].classes == ["NA", "EU"]


def test_plus_and_minus_are_classes():
    assert sizes(read(labelled("+-+-+", gap="-"))[0]) == [("+", 2), ("-", 2)]


@pytest.mark.parametrize(
    "name", ["PassengerId", "Sample code number", "patient_ID", "userid", "ID No.", "患者编号"]
)
@pytest.mark.parametrize("form", ["{}", "P{}"])
def test_identifiers(name, form):
    frame = FRAME.copy()
    frame.insert(1, name, [form.format(n) for n in [*GAPS[::-1][:10], 17, 99]])
    assert_read(read(frame.to_csv(index=False))[0], alerts=["identifier"])


@pytest.mark.parametrize("name", ["lipid", "Humid", "Body mass index", "Number of rooms", "width"])
def test_measurements_with_like_names_are_kept(name):
    data, notes = read(FRAME.assign(u=GAPS).rename(columns={"u": name}).to_csv(index=False))
    assert data.features == [name, "v", "w"] and not notes.keys() & set(NOTABLE)


def test_a_vague_name_needs_nearly_all_values_different():
    text = FRAME.assign(u=[*GAPS[:9], 1, 3, 4]).rename(columns={"u": "NO"}).to_csv(index=False)
    assert read(text)[0].features == ["NO", "v", "w"]


def test_an_identifier_of_groups_is_kept_and_named():
    data, notes = read(FRAME.assign(u=[7, 9] * 6).rename(columns={"u": "SiteId"}).to_csv())
    assert (data.features[0], notes["id_feature"]["column"]) == ("SiteId", "SiteId")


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


@pytest.mark.parametrize("classes", [["AA", "Aa", "aa"], ["AABB", "AaBb", "Aabb"], ["A", "a"]])
def test_case_that_is_meant(classes):
    data, notes = read(labelled(classes * 2), labelled(classes[1:]))
    assert sizes(data) == [(name, 2) for name in classes] and "cased_labels" in notes
    assert [len(group) for group in data.test] == [0, 1, 1][: len(classes)]


@pytest.mark.parametrize("slips", [["ll"], ["Ll"], ["ll", "ll"]])
def test_a_slip_of_case_in_a_doubled_letter(slips):
    data, _ = read(labelled(["SS", "M", "LL"] * 3 + slips))
    assert sizes(data) == [("LL", 3 + len(slips)), ("M", 3), ("SS", 3)]


def test_case_counts_in_the_genotype_alone():
    data, notes = read(labelled(["AA", "Aa", "F"] * 2 + ["aa", "f"]))
    assert sizes(data) == [("AA", 2), ("Aa", 2), ("aa", 1), ("F", 3)]
    assert notes["cased_labels"]["classes"] == ["AA", "Aa", "aa"]


@pytest.mark.parametrize(
    ("classes", "expected"),
    [
        (None, [("f", 3), ("m", 4)]),
        (["m", "M", "f", "F"], [("m", 3), ("M", 1), ("f", 2), ("F", 1)]),
        (["m", "f"], [("m", 3), ("f", 2)]),
        ({"m": "male", "f": "female", "F": "female"}, [("male", 3), ("female", 3)]),
    ],
)
def test_classes_go_by_their_spelling(classes, expected):
    data, notes = read(labelled("ffFmmmM"), classes=classes)
    assert sizes(data) == expected
    assert notes.get("other_classes", {"count": 0})["count"] == 7 - sum(n for _, n in expected)


def test_classes_of_numbers_in_both_splits():
    train = labelled(["0.0", "1.0", "0.0", "1.0", "2.0"], gap="broken")
    data, _ = read(train, labelled([2, 1, 1]), classes={1: "male", 0: "female"})
    assert data.classes == ["male", "female"]
    assert [group.ravel().tolist() for group in data.train] == [[1.25, 3.25], [0.25, 2.25]]
    assert [group.ravel().tolist() for group in data.test] == [[1.25, 0.5], []]
    assert read(labelled(["1.1", "1.10"]), classes=["1.10", "1.1"])[0].train[0][0, 0] == 0.5


def test_classes_with_a_file_for_each():
    data, _ = read({"a": "1 2\n", "b": "3 4\n", "c": "5 6\n"}, classes={"c": "z", "a": "y"})
    assert (data.classes, data.train[0].tolist()) == (["z", "y"], [[5, 6]])


@pytest.mark.parametrize("classes", [["a", "c"], ["A", "B"]])
def test_a_class_that_is_not_there(classes):
    with pytest.raises(InputError, match=r"files\.classes: .*labels.* are 'a', 'b'"):
        read(BODY, classes=classes)


@pytest.mark.parametrize("label", [None, "y"])
def test_stray_labels(label):
    text = labelled([0, 1, "0.5", 0, 1, 0, "1 1", 1, 0, 1])
    message = "'0.5' in row 4, '1 1' in row 8. Mend them, or list the classes to keep, as in files"
    with pytest.raises(InputError, match=re.escape(message + ".classes: [0, 1]")):
        read(text, label=label)
    assert sizes(read(text, label=label, classes=[0, 1])[0]) == [("0", 4), ("1", 4)]


def test_half_a_shoe_size_is_no_stray_label():
    with pytest.raises(InputError, match="continuous quantity"):
        read(labelled([36, 37, 38] * 3 + [37.5]))


def test_rare_classes_are_named():
    _, notes = read(BODY + "1,2,3,bb\n1,?,3,c\n")
    assert (notes["lone_classes"]["rows"], notes["lost_classes"]["classes"]) == (["13"], ["c"])


def test_a_nearly_empty_column():
    frame = pd.DataFrame({"age": np.arange(200) / 8, "cabin": np.nan, "y": [0, 1] * 100})
    frame.loc[:11, "cabin"] = 2.5
    with pytest.raises(InputError, match=r"only 12 of 200 rows.*\(cabin\) lacks 188"):
        read(frame.to_csv(index=False))
    assert read(frame.to_csv(index=False), features=[1, 2])[1]["missing_rows"]["count"] == 188


@pytest.mark.parametrize(("mark", "cell"), [("×", "×"), (-99, "-99.0"), ("inf", "Inf")])
def test_marks_of_the_users_own(mark, cell):
    data, notes = read(f"{cell},1,2,a\n{BODY}1,2,3,{cell}\n", missing=[mark])
    assert_read(data, UNNAMED, ["missing_rows"])
    assert notes["missing_rows"]["rows"] == ["1", "14"]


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
    monkeypatch.setattr(matlab, "find_spec", lambda name: None)
    savemat("d.mat", {"X": X, "y": np.repeat(["女", "男"], 6).astype(object)})
    assert_read(read_files("d.mat"), UNNAMED)
    with pytest.raises(InputError, match="pip install mat-io"):
        read(b"MATLAB 7.3".ljust(124) + b"\0\x02IM")


WINE = load_wine(as_frame=True).frame.set_index("target").to_csv(header=False)
LETTERS = "".join(f"{y},{i % 5},{i % 3}\n" for i, y in enumerate(Y))
PIXELS = "".join(f"{i % 2},{i * i},0\n" for i in range(12))


@pytest.mark.parametrize("text", [WINE, LETTERS, PIXELS], ids=["wine", "letters", "pixels"])
def test_the_class_comes_first(text):
    with pytest.raises(InputError, match=r"column 1\b.* set files\.label to 1\b"):
        read(text)
    assert "column 1" in starter.write(Path("config.yaml"), "train", None, labs=False)
    config = load(yaml.safe_load(Path("config.yaml").read_text("utf-8"))).config
    assert config.experiments["data"].files.label == 1


@pytest.mark.parametrize("header", ["", "class,u,v\n"])
def test_a_first_column_that_could_be_the_class(header):
    text = header + "".join(f"{i // 6},{i * i},{i % 3}\n" for i in range(12))
    assert read(text)[1]["rival_label"]["rival"] == 1
    assert "rival_label" not in read(text, label=3)[1]


def test_writing_out_the_defaults_changes_no_setting():
    def draw(**keys):
        config = {"experiments": {"e": {"files": {"train": "d.csv", **keys}}}}
        return load(config).config.experiments["e"].source

    assert draw(skip=0, missing=[], classes=None) == draw()
    with pytest.raises(InputError, match="classes: should name 2"):
        draw(classes={0: "a", 1: "a"})


def test_alerts_are_in_the_terminal_and_on_the_first_page(tmp_path):
    frame = FRAME.assign(y=np.repeat([0, 1], 6)).set_index(pd.Index(GAPS, name="PassengerId"))
    saved("d.csv", "junk,1,2,3,4\nSurvey\n" + frame.to_csv() + "100,×,1,1,0\n200,1,1,1,2\n")
    files = {"train": "d.csv", "classes": {0: "died", 1: "lived"}, "missing": ["×"], "skip": 1}
    experiment = {"files": files, "classifiers": {"nearest_mean": {}}, "validation": "none"}
    folder = Folder(tmp_path)
    folder.configure(experiments={"e": experiment}, report={"language": "zh", "formats": ["pdf"]})
    output = folder.run()
    for said in ("PassengerId of d.csv is an identifier", "value: 1 (at 16)", "classes: 1 (2: 1)"):
        assert said in output
    assert "titles" not in output

    pages = pypdfium2.PdfDocument("results/report.pdf")
    first, *rest = ("".join(page.get_textpage().get_text_range().split()) for page in pages)
    assert "“PassengerId”列是编号" in first
    assert "标题" not in first and "标题" in "".join(rest)
    experiments = map(ExperimentResults, folder.settings("", "report-pdf")["experiments"])
    (alerts,) = reading_alerts(list(experiments), "en")
    assert "The column PassengerId of d.csv is an identifier" in plain(alerts.text)
