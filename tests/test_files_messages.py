"""Nothing happens silently: what was decided gets a note, and what cannot be gets a message."""

import json
import re
import string
from pathlib import Path

import numpy as np
import pytest
import yaml
from scipy.io import savemat

from prlab.errors import InputError
from prlab.sources.files import limits, read_files
from prlab.text.notes import NOTABLE

ROOT = Path(__file__).parents[1]
SENTENCES = {
    language: yaml.safe_load((ROOT / f"workflow/report/{language}/reading.yaml").read_text("utf-8"))
    for language in ("en", "zh")
}
CLEAN = "h,w,sex\n170,60,m\n160,50,f\n180,75,m\n165,52,f\n"
BARE = CLEAN.partition("\n")[2]


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(name, content):
    if isinstance(content, dict):
        return {label: saved(f"{name}-{label}", text) for label, text in content.items()}
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def read(train, test=None, **options):
    """The data, and its notes by kind. Every note must fill its sentence in both languages."""
    data = read_files(saved("train", train), test and saved("test", test), **options)
    for note in json.loads(json.dumps(data.notes)):
        for sentences in SENTENCES.values():
            assert sentences[note["kind"]].format(**note)
    return data, {note["kind"]: note for note in data.notes}


def test_languages_have_the_same_placeholders():
    def fields(sentences):
        parse = string.Formatter().parse
        return {
            kind: {part[1] for part in parse(text)} - {None} for kind, text in sentences.items()
        }

    assert fields(SENTENCES["en"]) == fields(SENTENCES["zh"])


def test_every_notable_kind_has_a_sentence():
    assert set(NOTABLE) <= SENTENCES["en"].keys()


def test_notes_say_what_was_left_out():
    text = "Survey\nid;h;sex\n1;170,5;m\n2;?;f\n\n3;160;F \n4;161;\n5;162;f\n6;180;m\n7;158;f\n"
    data, notes = read(text, "sex;h;id\nM;170,5;1\nm;160;2\n")
    assert [group.ravel().tolist() for group in data.train] == [[160, 162, 158], [170.5, 180]]
    assert [group.ravel().tolist() for group in data.test] == [[], [170.5, 160]]
    assert notes["missing_rows"]["rows"] == ["4", "7"]
    assert notes["skipped_lines"]["rows"] == ["1"]
    assert notes["running_number"]["column"] == "id"
    assert notes["train"]["classes"] == ["f: 3", "m: 2"]
    assert notes["overlap"]["count"] == 1
    merged = [note["spellings"] for note in data.notes if note["kind"] == "merged_labels"]
    assert merged == [["'F '", "'f'"], ["'M'", "'m'"]]


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["10", "9", "1.0", "1", "9.0e0"], ["1", "9", "10"]),
        (["+1", "-1", "NaN"], ["-1", "+1"]),
        (["10", "9", "b"], ["10", "9", "b"]),
        (["Cat", "cat", "cat\ufeff", " DOG", "?"], ["cat", "DOG"]),
        (
            ["NA", "None", "=1+1", "#panic()", "<b>x</b>"],
            ["#panic()", "<b>x</b>", "=1+1", "NA", "None"],
        ),
        (
            ["12345678901234567891", "12345678901234567890"],
            ["12345678901234567890", "12345678901234567891"],
        ),
    ],
)
def test_classes(labels, classes):
    text = "".join(f"{label},{i * i}\n" for i, label in enumerate(labels * 2))
    assert read(text, label=1)[0].classes == classes


def test_na_in_the_first_row_is_a_name_or_a_missing_value():
    assert read("NA,class\n1,a\n3,b\n")[0].features == ["NA"]
    assert read("NA,NA,m\n" + BARE)[1]["missing_rows"]["rows"] == ["1"]


def test_a_mistyped_label_stands_out():
    assert read(CLEAN + "171,61,m.\n")[1]["lone_classes"]["classes"] == ["m."]


def test_features_keep_the_order_and_names_of_the_choice():
    data, _ = read(BARE, features=[2, "x1"])
    assert (data.features, data.train[0].tolist()) == (["x2", "x1"], [[50, 160], [52, 165]])


def test_only_chosen_features_cost_rows():
    assert len(read(CLEAN + "175,?,m\n", features=["H"])[0].train[1]) == 3


def test_a_running_number_can_be_asked_for():
    text = "".join(f"{i},{i * i},{i // 3}\n" for i in range(6))
    assert read(text)[0].features == ["x2"]
    assert read(text, features=[1])[0].train[1].ravel().tolist() == [3, 4, 5]


def test_a_file_per_class_with_a_labelled_test_file():
    data, _ = read({"m": "h w\n1 2\n3 4\n", "f": "w;h\n5;6\n"}, "w,h,sex\n7,8,F\n")
    assert data.classes == ["m", "f"]
    assert [group.tolist() for group in data.train] == [[[1, 2], [3, 4]], [[6, 5]]]
    assert [group.tolist() for group in data.test] == [[], [[8, 7]]]


def test_an_edit_is_seen_and_the_file_is_left_alone():
    read(CLEAN)[0].train[0][:] = 0
    assert read_files("train").train[0][0, 0] == 160
    assert Path("train").read_text() == CLEAN
    assert read(CLEAN.replace("160", "161.5"))[0].train[0][0, 0] == 161.5


@pytest.mark.parametrize(("decimal", "value"), [(",", 1.234), (".", 1234)])
def test_decimal_settles_a_comma_before_three_digits(decimal, value):
    assert read("1,234;a\n2,500;b\n", decimal=decimal)[0].train[0][0, 0] == value


FRACTIONS = "".join(f"{i}.5,{i}.25,{i % 2}\n" for i in range(9))


@pytest.mark.parametrize(
    ("train", "options", "message"),
    [
        ("", {}, "train is empty"),
        ("h,w,sex\n", {}, "no rows of numbers"),
        (b"\x1f\x8b\x08\0\0\0\xff\xfe", {}, "damaged"),
        (b"PK\x03\x04 cut short", {}, "cannot be read as a workbook"),
        (b"PAR1 cut short", {}, "cannot be read as parquet"),
        (b"MATLAB 5.0 cut short\0", {}, "cannot be read as a MATLAB file"),
        (b"MATLAB 7.3".ljust(124) + b"\0\x02IM", {}, "cannot be read as a MATLAB file"),
        ("@relation r\n@attribute a real\n", {}, "damaged ARFF"),
        (CLEAN + "170,6", {}, "row 6 has 2 cells where the others have 3"),
        (CLEAN + "170 60 m\n", {}, "row 6 has 1 cells"),
        ("170,60\n" + BARE, {}, "row 1 has 2 cells"),
        (CLEAN.replace("50,f", '50,"f'), {}, "row 3: a quotation mark"),
        (CLEAN.replace("75", "7S"), {}, "row 4, column 2 (w): '7S' is not a finite number"),
        (CLEAN.replace("170", "inf"), {}, "row 2, column 1 (h): 'inf'"),
        (BARE.replace("170", "17o"), {}, "row 1, column 1: '17o'"),
        ("red,1,a\nblue,2,b\n", {"features": [1, 2]}, "looks like names"),
        ("1,234;a\n2,500;b\n", {}, "files.decimal"),
        ("1,2,3\n" + FRACTIONS, {}, "files.header"),
        ("400,500,class\n" + BARE * 3, {}, "files.header"),
        (FRACTIONS, {"label": 1}, "column 1 looks like a continuous quantity"),
        ("h,w,sex\n1,2,\n3,4,\n", {}, "has no labels"),
        ("1,2,m\n3,4,M\n", {}, "two classes are needed"),
        ("1,?,m\n?,4,f\n", {}, "no row without a missing value"),
        (CLEAN, {"label": "gender"}, "files.label: train has no column 'gender'"),
        (CLEAN, {"features": [0]}, "a position from 1 to 3"),
        (CLEAN, {"features": ["sex"]}, "which is the label"),
        (CLEAN, {"features": [1, "h"]}, "only once"),
        (CLEAN, {"encoding": "klingon"}, "files.encoding"),
        (CLEAN, {"separator": "::"}, "files.separator"),
        (CLEAN, {"test": "h,w,sex\n1,2,x\n"}, "class 'x', which is not among"),
        (CLEAN, {"test": "h,age,sex\n1,2,m\n"}, "test has no feature w"),
        (CLEAN, {"test": "170,60\n160,50\n"}, "use predict"),
        ({"a": "1 2\n", "b": "1 2 3\n"}, {}, "All files need the same columns"),
        ({"a": "1 2\n", "b": "3 4\n"}, {"label": 2}, "files.label has no use"),
    ],
)
def test_messages(train, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(train, **options)


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({"a": np.eye(3), "b": np.eye(3)}, "files.variable"),
        ({"X": np.eye(4), "y": [1, 1, 2, 2]}, "files.samples_in"),
        ({"X": np.ones((4, 2)), "y": [1, 1, 2]}, "files.label"),
        ({"text": "hello"}, "no matrix"),
    ],
)
def test_matlab_messages(variables, message):
    savemat("d.mat", variables)
    with pytest.raises(InputError, match=message):
        read_files("d.mat")


@pytest.mark.parametrize("what", limits.LIMITS)
def test_limits(what, monkeypatch):
    monkeypatch.setitem(limits.LIMITS, what, 1)
    with pytest.raises(InputError, match=f"{what}, and the limit is 1"):
        read(CLEAN)


def test_a_missing_file():
    with pytest.raises(InputError, match="no file absent"):
        read_files("absent")
