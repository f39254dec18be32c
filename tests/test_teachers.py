"""The samples to hand out, the answer key, and the audit of a table of students."""

import re
import shutil
import time
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from scipy.io import loadmat
from sklearn.neighbors import KNeighborsClassifier
from tests.evaluating import points_of
from tests.folder import CLOSE_CLASSES, Folder, gaussian

from prlab.audit.class_list import AnswerKey, read_any_claims
from prlab.config.teaching import Export
from prlab.errors import InputError
from prlab.jobs.export import check_export, folders
from prlab.jobs.plan import Plan
from prlab.results.export import WRITERS, sheets
from prlab.sources.base import Samples
from prlab.sources.files import read_files

SEEDS = range(101, 171)  # more than leave their parquet, or fit into a report's usual table
CLASSES = dict(zip(("=1+1", "女生"), CLOSE_CLASSES.values(), strict=True))
ANSWERS = {
    "mean": "estimates: quantity=mean; class=女生; row=1",
    "错误率": "errors: classifier=knn; split=test",
    "folds": "errors: classifier=knn; split=cv",
}


def homework(**changes):
    settings = {
        "classifiers": {"knn": {"k": 3}},
        "validation": {"folds": 5, "repeats": 1},
        "sweep": {"seed": list(SEEDS)},
        "answers": ANSWERS,
        "export": ["csv", "xlsx", "mat"],
    }
    return gaussian(CLASSES, **settings | changes)


def configure(folder, claims="class.xlsx", **changes):
    exam = gaussian(sweep={"seed": [1, 2]}, export={"formats": list(WRITERS), "test_labels": False})
    experiments = {"hw": homework(**changes), "exam": exam}
    report = {"formats": ["html"], "language": "zh"}
    return folder.configure(claims=claims, report=report, experiments=experiments)


def planned(**experiments):
    return Plan({"experiments": experiments}, [], Path("results")).experiments


def worked_out(train, test):
    """A student's mean and error, from the features and labels of both splits."""
    rule = KNeighborsClassifier(3).fit(*train)
    return train[0][train[1] == "女生", 0].mean(), 1 - rule.score(*test)


def drawn(seed):
    (point,) = planned(x=homework(sweep=None, seed=seed))["x"].points
    splits = next(point.draw.batches(range(1)))[1].splits.values()
    return [(np.hstack(g)[0], np.repeat(list(CLASSES), g[0].shape[1])) for g in splits]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder, book = Folder(tmp_path_factory.mktemp("teachers")), openpyxl.Workbook()
    mean, error = zip(*(worked_out(*drawn(seed)) for seed in SEEDS[:6]), strict=True)
    for row in [
        ["模式识别 第一次作业"],
        [],
        ["序号", "班级", "学号", "姓名", "Mean", "错误率", "folds", "备注"],
        [1, "一班", 101, "张三", round(mean[0], 4), f"{100 * error[0]:.1f} %", 0.271],
        [2, "一班", "0102", "李四", round(mean[1] + 0.01, 4), error[1], None, "迟交"],
        [3, "二班", 103, "=王五", mean[2], 0, 0.99],
        [4, "二班", 104, "赵六", "约 1.5", "—", None],
        [5, "二班", 104, "赵六", mean[3], error[3], 0.271],
        [6, "二班", 999, "旁听", 1.5, 0.2, 0.2],
        ["教师签名："],
    ]:
        book.active.append(row)
        for cell in book.active[book.active.max_row]:
            cell.data_type = cell.data_type.replace("f", "s")
    book.save(folder.path / "class.xlsx")
    folder.said = configure(folder).run()
    return folder


def read_csv(path):
    table = pd.read_csv(path)
    return table.iloc[:, :2].to_numpy(), table.label.str.lstrip("'").to_numpy()


def test_every_student_has_a_folder_whose_samples_give_the_key(run):
    key = run.table("hw/answers").set_index("seed")
    assert list(key.columns) == list(ANSWERS) and list(key.index) == list(SEEDS)
    for seed in SEEDS:
        files = (run.results / f"hw/export/seed-{seed}/{split}.csv" for split in ("train", "test"))
        assert list(key.loc[seed])[:2] == pytest.approx(worked_out(*map(read_csv, files)))


@pytest.mark.parametrize("format", WRITERS)
def test_an_export_reads_back_as_the_runs_samples(run, format):
    folder = run.results / "hw/export/seed-101"
    found = read_files(str(folder / f"train.{format}"), str(folder / f"test.{format}"))
    kept = pd.read_parquet(run.results / "hw/data/samples.parquet")
    assert (found.features, set(found.classes)) == (["x1", "x2"], set(CLASSES))
    for split in ("train", "test"):
        for name, group in zip(found.classes, getattr(found, split), strict=True):
            rows = kept[(kept.split == split) & (kept.label == name)]
            assert np.array_equal(group, rows[["x1", "x2"]])


def test_other_programs_see_text_as_text(run):
    folder, (values, labels) = run.results / "hw/export/seed-170", drawn(170)[0]
    assert (folder / "train.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert ",'=1+1" in (folder / "train.csv").read_text("utf-8")
    row = openpyxl.load_workbook(folder / "train.xlsx").active[2]
    assert [(c.value, c.data_type) for c in row] == [*((v, "n") for v in values[0]), ("=1+1", "s")]
    mat = loadmat(folder / "train.mat", squeeze_me=True)
    assert np.array_equal(mat["X"], values) and list(mat["feature_names"]) == ["x1", "x2"]
    assert list(mat["class_names"][mat["y"].astype(int) - 1]) == list(labels)


@pytest.mark.parametrize("format", WRITERS)
def test_categories_keep_their_words_and_bytes_repeat(tmp_path, format):
    a, b = np.array([[[0, 0.1], [1, 0.3], [0, 1e-300]]]), np.array([[[1, 0.1 + 0.2], [1, -4e22]]])
    splits = {"train": [a, b], "test": [np.array([[[-1, 2.5]]]), b]}
    samples = Samples(["@a", "b"], ["-色泽", "label"], splits, categories={0: ["+dark", "青绿"]})
    paths = {split: tmp_path / f"{split}.{format}" for split in splits}
    for split, sheet in sheets(samples).items():
        WRITERS[format](paths[split], sheet)
    found = read_files(*map(str, paths.values()))
    assert (found.classes, found.features) == (samples.classes, samples.features)
    assert found.categories == samples.categories
    for got, given in zip(found.train + found.test, splits["train"] + splits["test"], strict=True):
        assert np.array_equal(got, given[0])
    first = paths["test"].read_bytes()
    time.sleep(0 if format == "csv" else 2)  # a zip file counts time in steps of two seconds
    WRITERS[format](paths["test"], sheet)
    assert paths["test"].read_bytes() == first


def test_hidden_labels_are_with_the_teacher_alone(run):
    folder = run.results / "exam/export/seed-2"
    test = pd.read_csv(folder / "test.csv")
    assert list(test) == ["x1", "x2"]
    assert pd.read_excel(folder / "test.xlsx", engine="openpyxl").equals(test)
    assert "y" not in loadmat(folder / "test.mat") and "y" in loadmat(folder / "train.mat")
    assert np.array_equal(loadmat(folder / "test.mat")["X"], test)
    labels = run.table("exam/test_labels").groupby("folder").label.agg(list)
    kept = pd.read_parquet(run.results / "exam/data/samples_2.parquet")
    assert list(test.merge(kept, how="left").label) == labels["seed-2"] != labels["seed-1"]
    assert 25 < np.count_nonzero(np.diff(np.array(labels["seed-2"]) == "a")) < 55


def test_without_answers_a_sweep_of_seeds_has_each_error(run):
    assert list(run.table("exam/answers").fisher) == list(run.overall("exam").error)
    others = planned(a=gaussian(), b=gaussian(sweep={"seed": [1], "gaussian.train": [5, 9]}))
    assert [each.answers for each in others.values()] == [{}, {}]


def test_each_student_has_a_summary(run):
    table = pd.read_csv(run.results / "students.csv", dtype=str, keep_default_na=False)
    assert table.iloc[:7, :8].to_numpy().tolist() == [
        ["101", "张三", "", "3", "0", "0", "0", ""],
        ["102", "李四", "", "1", "1", "1", "0", "mean"],
        ["103", "'=王五", "", "1", "2", "0", "0", "错误率; folds"],
        ["104", "赵六", "repeated", "0", "0", "2", "1", ""],
        ["104 (2)", "赵六", "repeated", "3", "0", "0", "0", ""],
        ["999", "旁听", "unknown", "0", "0", "0", "3", ""],
        ["105", "", "missing", "0", "0", "3", "0", ""],
    ]
    verdicts = run.table("audit").set_index("id").verdict
    assert (verdicts["101: 错误率"], verdicts["101: folds"]) == ("identical", "consistent")
    assert "2 of 5 students have every answer right" in run.said and "102 李四" in run.said


def test_the_report_has_every_answer_and_no_single_claims(run):
    text = re.sub("<[^>]+>", "", (run.results / "report.html").read_text("utf-8"))
    assert all(f"{worked_out(*drawn(seed))[0]:.4f}" in text for seed in SEEDS[-3:])
    assert "其中 2 份全部正确" in text and "全部数值" not in text


def test_the_key_audits_as_identical_and_no_change_trains_again(run, tmp_path):
    folder = Folder(shutil.copytree(run.path, tmp_path / "copy"))
    shutil.copy(folder.results / "hw/answers.csv", folder.path)
    (folder.results / "hw/export/seed-105/notes.txt").write_text("mine")
    more = ANSWERS | {"auc": "auc: classifier=knn; split=test"}
    configure(folder, "answers.csv", export="mat", answers=more)
    assert folder.rerun() == {"hw/export", "hw/answers", "results/audit", "results/report-html"}
    assert "no column for auc" in (folder.results / "logs/audit.log").read_text("utf-8")
    assert list(folder.table("audit").verdict) == ["identical"] * 3 * len(SEEDS)
    assert {path.suffix for path in folder.results.glob("hw/export/*/*")} == {".mat"}
    assert list(folder.kept().values()) == [b"mine"]

    configure(folder, None, export=None, answers={})
    assert folder.rerun() == {"hw/figures", "results/audit", "results/report-html"}
    assert not [*folder.results.glob("hw/export"), *folder.results.glob("hw/answers.csv")]

    configure(folder, None, export=None, answers={"w": "rules: classifier=knn; quantity=wait"})
    assert "experiments.hw.answers.w: no row of hw/rules.csv" in folder.refused("hw/answers.csv")


@pytest.mark.parametrize(
    ("sweep", "names"),
    [
        ({"false_alarm": [0.1, 0.2]}, [""]),
        ({"seed": [7]}, ["seed-7"]),
        ({"seed": [1], "gaussian.train": [5, 9]}, [f"seed-1_gaussian.train-{n}" for n in (5, 9)]),
        (
            {"gaussian.classes.a.mean": [[0, 1.5], [-1, 2]]},
            ["gaussian.classes.a.mean-0_1.5", "gaussian.classes.a.mean--1_2"],
        ),
        ({"gaussian.classes.a.mean": [[1 / 3, 1 / 7], [0, 1]]}, ["point-1", "point-2"]),
    ],
)
def test_folders_are_named_after_what_tells_them_apart(sweep, names):
    assert list(folders(planned(x=gaussian(sweep=sweep))["x"].points)) == names


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"export": "xls"}, "export.*Did you mean 'xlsx'"),
        ({"export": "xlsx", "test": 524_288}, "export: 1,048,576 samples .* not fit into Excel"),
        ({"sweep": {"export.formats": ["csv"]}}, "cannot be swept"),
        ({"answers": {"q": "eror: split=test"}}, "answers.q: unknown table"),
        ({"answers": {"q": {"errors": "split=test"}}}, "answers.q: should be in quotes"),
        ({"answers": {"q": "errors: classifier=fischer"}}, "answers.q: .*'fisher'"),
        ({"answers": {"q": "errors: split=cv"}}, "answers.q: unknown split 'cv'"),
        ({"answers": {"q": "errors: classifier=fisher"}}, "answers.q: should name a split"),
        ({"answers": {"q": "estimates: quantity=mean; row=3"}}, "answers.q: unknown row"),
    ],
)
def test_a_wrong_setting_is_refused_before_any_job(changes, message):
    with pytest.raises(InputError, match=message):
        planned(x=gaussian(**changes))


def claims_of(text, folder, names="x"):
    own = planned(x=gaussian(sweep={"seed": [1, 2, 3]}))["x"]
    (folder / "class.csv").write_text(text, "utf-8")
    keys = dict.fromkeys(names, AnswerKey(own.answers, own.points))
    claims = read_any_claims(str(folder / "class.csv"), keys, keys)
    return [(c.experiment, c.cell.where["seed"], c.printed) for c in claims if c.printed]


@pytest.mark.parametrize(
    "text",
    [
        "序号,学号,fisher\n1,3,13.5%\n2,1,9%",
        "No;Seed;Fisher_(%)\n1;3.0;13.5\n2;'1;9%",
        "who,number,mark,errors: split=test\nAl,3,85,13.5%\nBo,001,90,9%",
    ],
)
def test_the_seed_is_found_among_other_columns(text, tmp_path):
    assert claims_of(text, tmp_path) == [("x", "3", "13.5%"), ("x", "1", "9%")]


@pytest.mark.parametrize(
    ("text", "names", "message"),
    [
        ("a,b,fisher\n1,3,0.1\n2,1,0.2", "x", "may be in the column 'a' or 'b'"),
        ("学号,fisher\n2021001,0.1", "x", "no column holds the sweep's seeds"),
        ("seed,error\n1,0.1", "x", "named like the answers: fisher"),
        ("seed,fisher,Fisher\n1,0.1,0.2", "x", "two columns"),
        ("seed,fisher\n1,0.1", "xy", "Call it 'x/fisher' or 'y/fisher'"),
    ],
)
def test_an_unclear_table_is_refused(text, names, message, tmp_path):
    with pytest.raises(InputError, match=message):
        claims_of(text, tmp_path, names)


def test_hidden_labels_are_not_given_away_by_another_folder():
    swept = gaussian(rng="matlab", sweep={"gaussian.train": [5, 20]})
    with pytest.raises(InputError, match="give away"):
        check_export(Export(formats=["csv"], test_labels=False), points_of(swept))
