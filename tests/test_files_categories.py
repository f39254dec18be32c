"""Features that are categories. Expected codes are those of pandas' Categorical."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from tests.small_table import FRAME, assert_read
from tests.test_files_messages import read
from tests.test_files_split import drawn, source

from prlab.errors import InputError
from prlab.results import samples as parquet
from prlab.sources.base import Draw, Stream
from prlab.sources.files import read_files

WORDS = pd.DataFrame(
    {
        "sky": ["sunny", "light rain", "cloudy"] * 4,
        "wind": ["weak", "weak", "strong", "none"] * 3,
        "play": ["no", "yes", "yes", "no", "yes", "yes"] * 2,
    }
)
MIXED = WORDS.assign(heat=FRAME.u)[["sky", "heat", "wind", "play"]]
FRAMES = pytest.mark.parametrize("frame", [WORDS, MIXED], ids=["words", "mixed"])


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_frame(data, frame, label="play"):
    features = frame.drop(columns=label)
    texts = {name: pd.Categorical(features[name]) for name in features.select_dtypes("str")}
    coded = features.assign(**{name: each.codes for name, each in texts.items()})
    assert data.features == list(features)
    assert data.categories == {
        data.features.index(name): list(each.categories) for name, each in texts.items()
    }
    assert data.classes == sorted(set(frame[label]))
    for name, group in zip(data.classes, data.train, strict=True):
        np.testing.assert_allclose(group, coded[frame[label] == name], rtol=1e-15)


def unnamed(frame):
    return frame.set_axis([*(f"x{j}" for j in range(1, frame.shape[1])), "play"], axis=1)


def with_column(cells):
    return FRAME.assign(c=(cells * 12)[:12])[["u", "c", "y"]].to_csv(index=False, sep=";")


@FRAMES
@pytest.mark.parametrize("separator", ",;\t ")
@pytest.mark.parametrize("top", ["", "Weather in the year 2024\n\n"])
@pytest.mark.parametrize(("header", "index"), [(True, False), (True, True), (False, False)])
def test_text(frame, separator, top, header, index):
    text = frame.to_csv(sep=separator, header=header, index=index)
    data, _ = read(top + (text.lstrip() if separator != " " else '""' * index + text))
    assert_frame(data, frame if header else unnamed(frame))


@FRAMES
def test_a_blank_after_each_comma(frame):
    assert_frame(read(frame.to_csv().replace(",", ", "))[0], frame)


def save_arff(frame, path):
    kinds = {name: "{" + ",".join(map(repr, set(frame[name]))) + "}" for name in frame}
    lines = (f"@attribute {name} {(kinds | {'heat': 'real'})[name]}\n" for name in frame)
    rows = frame.to_csv(index=False, header=False)
    Path(path).write_text(f"@relation r\n{''.join(lines)}@data\n{rows}")


def save_mat(frame, path):
    pytest.importorskip("matio").save_to_mat(path, {"T": frame.astype({"sky": "category"})})


def save_workbook(frame, path):
    with pd.ExcelWriter(path) as book:
        pd.DataFrame(["Cover"]).to_excel(book, sheet_name="cover", index=False, header=False)
        frame.to_excel(book, sheet_name="data", index=False)


SAVE = {
    "d.arff": save_arff,
    "d.mat": save_mat,
    "d.xlsx": save_workbook,
    "d.parquet": lambda frame, path: frame.astype({"sky": "category"}).to_parquet(path),
}


@FRAMES
@pytest.mark.filterwarnings("ignore:The 'future.infer_string' option")
@pytest.mark.parametrize("path", SAVE)
def test_other_formats(frame, path):
    SAVE[path](frame, path)
    assert_frame(read_files(path), frame)


def test_typed_categories():
    points = {name: each.iloc[:, :-1].to_numpy().tolist() for name, each in MIXED.groupby("play")}
    samples = drawn(train=points)
    assert samples.categories == {0: sorted(set(MIXED.sky)), 2: sorted(set(MIXED.wind))}


@pytest.mark.parametrize("top", ["", "sky,wind,play\n"])
@pytest.mark.parametrize("more", [0, 2])
def test_a_test_file_gets_the_codes_of_training(top, more):
    test = top + "SUNNY ,gale,no\n" + "cloudy,weak,yes\n" * more
    data, notes = read(WORDS.to_csv(index=False), test)
    assert [group.tolist() for group in data.test] == [[[2, -1]], [[0, 2]] * more]
    assert (notes["unseen_values"]["values"], notes["merged_values"]["name"]) == (["gale"], "sunny")


def test_a_file_for_each_class():
    data, _ = read({"a": "1.5,red\n2.5,red\n", "b": "3.5,blue\n4.5,red\n"})
    assert data.categories == {1: ["blue", "red"]}
    assert [group[:, 1].tolist() for group in data.train] == [[1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("cells", "levels", "rows"),
    [
        (["Red", "red ", "Red", "blue"], ["blue", "Red"], 12),
        (["None", "Some", "?", "Full"], ["Full", "None", "Some"], 9),
        (["hard", "soft", "-", "soft"], ["hard", "soft"], 9),
        (["hard", "soft", "NA", "soft"], ["hard", "soft"], 9),
        (["+", "-"], ["+", "-"], 12),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"], 12),
        (["30-39", "20-29"], ["20-29", "30-39"], 12),
        (["same"], ["same"], 12),
    ],
)
def test_spellings(cells, levels, rows):
    data, _ = read(with_column(cells))
    assert (data.categories, sum(map(len, data.train))) == ({1: levels}, rows)


def test_rows_that_are_left_out_give_no_levels():
    text = with_column(["a", "b", "×"]) + "?;c;a\n1;d;other\n"
    assert read(text, missing="×", classes=["a", "b"])[0].categories == {1: ["a", "b"]}


def test_numbers_are_categories_only_if_listed():
    text = with_column(["10", "9", "9.0", "2"])
    assert read(text)[0].categories is None
    data, _ = read(text, categories=["c"], features=["c", "u"])
    assert data.categories == {0: ["2", "9", "10"]}
    assert data.train[0][:, 0].tolist() == [2, 1, 1, 0, 2, 1]
    assert read(with_column(["2", "more"]), categories=[2])[0].categories == {1: ["2", "more"]}


def test_declared_categories_of_numbers_stay_numbers():
    save_arff(WORDS.assign(sky=["2", "4"] * 6, wind=["2", "4", "more"] * 4), "d.arff")
    data, notes = read(Path("d.arff").read_bytes())
    assert data.categories == {1: ["2", "4", "more"]}
    assert (notes["coded_category"]["column"], set(data.train[0][:, 0])) == ("sky", {2, 4})


def test_names_are_left_out():
    named = FRAME.set_index(pd.Index([f"Mr {c}" for c in "AABCDEFGHIJK"], name="who"))
    assert_read(read(named.to_csv())[0], alerts=["names"])


MANY = "x,c,y\n" + "".join(f"{i}.5,town {i % 101}x,{i % 2}\n" for i in range(303))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (with_column(["17o", *["170", "160"] * 6]), {}, "'17o' is not a finite number"),
        (with_column(["17o"] * 11 + ["170"]), {}, "'17o' is text"),
        (with_column(["60 kg", "65 kg"]), {}, "Write numbers without units"),
        (with_column(["$5", "$6", "$7", "free"]), {}, "Write numbers without units"),
        (with_column(["1.5 3", "2 4"]), {}, "'1.5 3' is text"),
        (with_column(["inf"]), {}, "'inf' is text"),
        (with_column(["2", "4", "more"]), {}, "add 2 to files.categories"),
        (with_column(["2", "4"]), {"test": "u;c;y\n1;few;a\n"}, "'few' is not a finite number"),
        (with_column(["a"]), {"categories": ["y"]}, "(y) of train is not among the features"),
        (with_column(["a"]), {"categories": ["z"]}, "files.categories: train has no column 'z'"),
        (with_column(["a", "b", "?", "?", "?", "?"]), {}, "column 2 (c) lacks 8"),
        (MANY, {}, "the limit is 100"),
        (WORDS.to_csv(index=False) + "sunny,no\n", {}, "row 14 has 2 cells"),
        ("sunny,no\n" + WORDS.to_csv(index=False, header=False), {}, "row 1 has 2 cells"),
    ],
    ids=range(14),
)
def test_messages(text, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(text, **options)


def test_parquet_holds_the_values_as_text():
    MIXED.to_csv("d.csv", index=False)
    files = {"train": "d.csv", "test": {"no": [["fog", 1, "weak"], ["sunny", 2, "gale"]]}}
    samples, path = drawn(**files), Path("d.parquet")
    parquet.write(path, samples, Draw(source(**files), Stream()))
    stored = pd.read_parquet(path)
    assert stored.sky.dtype == "category"
    assert stored.sky[:12].tolist() == MIXED.sort_values("play", kind="stable").sky.tolist()
    assert stored.sky[12:].isna().tolist() == [True, False]
    back = parquet.read(path)
    assert back.categories == parquet.about(path)["categories"] == samples.categories
    assert back.splits["test"][0].tolist() == [[[-1, 1, 2], [2, 2, -1]]]
    for group, expected in zip(back.splits["train"], samples.splits["train"], strict=True):
        np.testing.assert_array_equal(group, expected)
    assert back.image is parquet.about(path)["image"] is None
