"""Identifiers and missing values are left out, and the user is told."""

import numpy as np
import pandas as pd
import pypdfium2
import pytest
from tests.folder import Folder
from tests.small_table import BODY, FRAME, GAPS, UNNAMED, assert_read
from tests.test_files_messages import read, saved

from prlab.config.loading import load
from prlab.errors import InputError
from prlab.report.content import reading
from prlab.results.reader import ExperimentResults
from prlab.text.notes import NOTABLE
from prlab.text.phrases import plain


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_column_of_remarks_is_a_category():
    data, _ = read("x,remark,y\n1,None,a\n2,ok,b\n3,None,a\n4,None,b\n")
    assert data.categories == {1: ["None", "ok"]}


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
    (alerts,) = reading.alerts(list(experiments), "en")
    assert "The column PassengerId of d.csv is an identifier" in plain(alerts.text)
