"""Labels that are easy to misread are read rightly, or refused with the cause."""

import re
from pathlib import Path

import pytest
import yaml
from sklearn.datasets import load_wine
from tests.small_table import BODY, Y, labelled, sizes
from tests.test_files_messages import read

from prlab.config import starter
from prlab.config.loading import load
from prlab.errors import InputError


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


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
