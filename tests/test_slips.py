"""A beginner's slips in a config get one message, with the line and the corrected text."""

import pytest
import yaml
from tests.folder import CHECKOUT

from prlab import InputError
from prlab.config.loading import FILES_KEY, load
from prlab.config.yaml_file import read_yaml

CONFIG = """\
report:
  title: 实验一：贝叶斯，第 1 部分
  cover: {姓名: 张三, 学号: "001"}
experiments:
  x:
    gaussian:
      classes:
        a: {mean: [0, 0], cov: [[1, 0], [0, 1]]}
        b:
          mean: [1, 2]
          cov: [[4, 0], [0, 4]]
      train: 20
    classifiers:
      knn: {k: 5, vote: plain}
      bayes:
        covariance: shared
      parzen:
        width: 0.5
        window: box
    sweep:
      classifiers.knn.k: [1, 3, 5, 7, 9]
  y:
    files:
      train: "C:/temp/new.csv"
      test: data.csv
      features: [身高, 体重]
      classes: [1, 2, 3]
    steps: {pca: {components: 1}}
    classifiers: [fisher, knn]
  z:
    files: {train: sklearn:iris, label: "y"}
"""
BLANK, WIDE, LIST = "needs a blank", "full-width", "list of its rows"


def read(tmp_path, text):
    path = tmp_path / "config.yaml"
    path.write_bytes(text.encode())
    return read_yaml(path)


def refusal(tmp_path, text):
    with pytest.raises(InputError) as raised:
        read(tmp_path, text)
    return str(raised.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("k: 5,", "k:5,", BLANK),
        ("{k: 5, vote: plain}", "{k:5, vote:plain}", BLANK),
        ("knn: {k", "knn:{k", BLANK),
        ("mean: [0, 0]", "mean:[0,0]", BLANK),
        ("mean: [1, 2]", "mean:[1,2]", BLANK),
        ("covariance: shared", "covariance:shared", BLANK),
        ("width: 0.5", "width:0.5", BLANK),
        ("window: box", "window:box", BLANK),
        ("test: data", "test:data", BLANK),
        ("train: sklearn", "train:sklearn", BLANK),
        ("title: ", "title:", BLANK),
        ("姓名: ", "姓名:", BLANK),
        ("knn.k: ", "knn.k:", BLANK),
        ("k: 5,", "k=5,", "not by ="),
        ("covariance: shared", "covariance = shared", "not by ="),
        ("mean: [1, 2]", "mean = [1 2];", "not by ="),
        ("k: 5,", "k：5,", "'：'"),
        ("k: 5, ", "k: 5，", "'，'"),
        ("{k: 5, vote: plain}", "｛k：5，vote：plain｝", WIDE),
        ("{k: 5, vote: plain}", "{k：5，vote: plain}", WIDE),
        ("vote: plain}", "vote: plain｝", "'｝'"),
        ("knn: {k", "knn：{k", "'：'"),
        ("a: {mean", "a：{mean", "'：'"),
        ("gaussian:", "gaussian：", "'：'"),
        ("report:", "report：", "'：'"),
        ("title: ", "title：", "'：'"),
        ("姓名: ", "姓名：", "'：'"),
        ('张三, 学号: "001"', '张三，学号："001"', WIDE),
        ("[1, 2]", "【1，2】", "'【'"),
        ("[1, 2]", "［1, 2］", "'［'"),
        ("[0, 0]", "【0, 0】", "'【'"),
        ("[1, 2]", "[1、2]", "'、'"),
        ("[身高, 体重]", "[身高，体重]", "'，'"),
        ("[身高, 体重]", "【身高、体重】", WIDE),
        ("[1, 2, 3]", "[1，2, 3]", "'，'"),
        ("[fisher, knn]", "[fisher，knn]", "'，'"),
        ("0.5", "0。5", "'。'"),
        ("0.5", "０．５", WIDE),
        ("box", "ｂｏｘ", WIDE),
        ("width", "ｗｉｄｔｈ", WIDE),
        ('"y"', "“y”", "curly"),
        ('"001"', "“001”", "curly"),
        ("box", "‘box’", "curly"),
        ("width: ", "width:\u3000", WIDE),
        ("box", "box\u3000# 方窗", WIDE),
        (" 体重", "\u3000体重", WIDE),
        ("[[4, 0], [0, 4]]", "[4 0; 0 4]", LIST),
        ("[[4, 0], [0, 4]]", "[4, 0; 0, 4]", LIST),
        ("[[4, 0], [0, 4]]", "[4，0；0，4]", LIST),
        ("[[4, 0], [0, 4]]", "[[4 0]; [0 4]]", LIST),
        ("[[4, 0], [0, 4]]", "4*[1 0; 0 1]", LIST),
        ("[[1, 0], [0, 1]]", "[1 0;0 1]", LIST),
        ("[1, 2, 3]", "[1 2 3]", LIST),
        ("[1, 2]", "[1 2]'", LIST),
        ("[1, 2]", "[1, 2]'", LIST),
        ("[1, 2]", "[1; 2]", LIST),
        ("[[1, 0], [0, 1]]", "eye(2)", "functions"),
        ("[[4, 0], [0, 4]]", "4 * eye(2)", "functions"),
        ("[[4, 0], [0, 4]]", "diag([4 4])", "functions"),
        ("[0, 0]", "zeros(1,2)", "functions"),
        ("[1, 3, 5, 7, 9]", "1:2:9", "ranges"),
        ("[1, 3, 5, 7, 9]", "[1:2:9]", "ranges"),
        ("[1, 2, 3]", "1:3", "ranges"),
        ("train: 20", "train: 20;", "semicolon"),
        ("[1, 2]", "[1, 2];", "semicolon"),
        ("shared", "shared;", "semicolon"),
        ("data.csv", "data.csv;", "semicolon"),
        ("k: 5,", "k: 5;", "semicolon"),
        ("train: 20", "train: 20 % 每类，训练", "begins with #"),
        ("[1, 2]", "[1, 2]; % the mean", "begins with #"),
        ("data.csv", "data.csv % mine", "begins with #"),
        ("C:/temp/new.csv", r"C:\temp\new.csv", "backslash"),
    ],
)
def test_the_message_has_the_line_the_cause_and_a_correction_that_works(
    tmp_path, right, wrong, cause, newline
):
    lines = CONFIG.replace(right, wrong, 1).splitlines()
    at = CONFIG[: CONFIG.index(right)].count("\n")
    message, corrected = refusal(tmp_path, newline.join(lines)).split(". Write: ")
    assert message.startswith(f"config.yaml, line {at + 1}: ") and cause in message
    lines[at] = lines[at].removesuffix(lines[at].lstrip()) + corrected.strip()
    assert read(tmp_path, "\n".join(lines)) == yaml.safe_load(CONFIG)


@pytest.mark.parametrize(
    ("text", "line", "ending"),
    [
        ("report:\n\tlanguage: zh", 2, "a tab: use two blanks for each level"),
        ("report:\n  title: 甲，乙\n\tlanguage: zh", 3, "a tab: use two blanks for each level"),
        ("report:\n\u3000\u3000language: zh", 2, "use ordinary blanks"),
        ("% my homework\nseed: 1", 1, "# my homework"),
        ("report:\n  % 中文\n  language: zh", 2, "# 中文"),
        ("title: Lab 1: Bayes", 1, 'title: "Lab 1: Bayes"'),
        ("sweep:\n  - seed:[1, 2]", 2, "- seed: [1, 2]"),
        ("classes: [a，b, c]", 1, "[a, b, c]"),
        ("predict: [[1 2; 3 4]]", 1, "predict: [[1, 2], [3, 4]]"),
        ("seed:5", 1, "seed: 5"),
        ("cover:\n  题目：甲，乙", 2, "题目: 甲，乙"),
        ("cov: [1 0 0\n      0 1 0\n      0 0 1]", 1, "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"),
        ("loss: [0 1; 2 0]'", 1, "[[0, 2], [1, 0]]"),
        ("cov: 2*eye(100)", 1, "cov: 2"),
        ("k: 1:2:99", 1, "{from: 1, to: 99, step: 2}"),
        ("width: 0.1:0.1:0.3", 1, "[0.1, 0.2, 0.3]"),
        ("width: linspace(1, 2, 5)", 1, "{from: 1, to: 2, count: 5}"),
        (r'train: "C:\Users\李\data.csv"', 1, '"C:/Users/李/data.csv"'),
        (r'train: "data\train.csv"', 1, '"data/train.csv"'),
        ("title: 甲：乙，丙\nseed: [1", 3, "did not find expected ',' or ']'"),
    ],
)
def test_further_slips(tmp_path, text, line, ending):
    message = refusal(tmp_path, text)
    assert message.startswith(f"config.yaml, line {line}: ") and message.endswith(ending)


@pytest.mark.parametrize(
    "text",
    [
        "title: 【实验一】“贝叶斯”：k=5，[1 2; 3 4] 的 50 % 以上；",
        "title:\n  实验一：贝叶斯",
        "title: |\n  k:5\n  a = 1;",
        "report: {title: 实验一，副标题：贝叶斯, cover: {时间: 周一 8:00，三教, 成绩：: }}",
        "cover:\n  姓\u3000名: 张\u3000三\n  班级（一）: １班、２班",
        "files: {train: sklearn:iris, test: 数据（１），新.csv, label: Fat % of body}",
        "files:\n  train: C:\\data\\x.csv\n  test: 'C:\\temp\\new.csv'\n  separator: ;",
        r'files: {train: "C:\\temp\\new.csv", test: "\u4e2d.csv", separator: "\t"}',
        "files:\n  train:\n    C:\\data\\x.csv\n  separator: ，\n  label: a:b",
        "files: {features: [petal length, 长（cm，左）], classes: [1:100, 1:1000], missing: [、]}",
        'files: {classes: ["甲，乙"], features: [长、宽, 高], categories: [身高（cm）]}',
        "files: {classes: {0: 良性，早期, 1: k=5}}",
        "classes: {ω1：男: {mean: 0}, x=1: {mean: 1}, 【甲】: {mean: 2}}",
        "classifiers: {k=5: {method: knn}, mine.py:Rule: , own: {method: pkg.rules:Rule}}",
        "classifiers:\n  - pkg.rules:Rule\n  - mine（1）.py:Rule",
        "classifiers: [knn, mine.py:Rule]\nsteps: {pkg:Step}",
        'cell: "errors: classifier=knn; split=test"  # k:5，[0 0; 1 1] % “x”',
        "k: ５\nmean: [1 / 3, -1,\n  2]\nsweep: {classifiers.k=5.k: [1, 2]}",
    ],
)
def test_text_and_names_may_hold_the_same_characters(tmp_path, text):
    assert read(tmp_path, text) == yaml.load(text, yaml.CSafeLoader)


def test_the_shipped_configs_have_no_slips():
    for path in [CHECKOUT / "config/config.yaml", *CHECKOUT.glob("config/examples/*.yaml")]:
        assert read_yaml(path)


def test_prlab_run_and_snakemake_both_give_the_message(tmp_path):
    path = tmp_path / "hw.yaml"
    path.write_text(CONFIG.replace("k: 5", "k:5"), "utf-8")
    for arguments in [({FILES_KEY: [str(path)]},), (yaml.safe_load(path.read_bytes()), [path])]:
        with pytest.raises(InputError, match="line 14: a colon needs a blank"):
            load(*arguments)
