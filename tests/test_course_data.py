"""Real course files and published benchmarks through a real run.

They may not be redistributed, so these tests need PRLAB_COURSE_DATA to name their folder.
"""

import os
from pathlib import Path

import pytest
from tests import evaluating
from tests.folder import Folder

DATA = Path(os.environ.get("PRLAB_COURSE_DATA", "")).resolve()
pytestmark = pytest.mark.skipif("PRLAB_COURSE_DATA" not in os.environ, reason="needs the files")

LDA = {"lda": {"method": "bayes", "covariance": "shared"}}
BOYS_AND_GIRLS = [{sex: f"per-class/{sex}{y}.txt" for sex in ("boy", "girl")} for y in (2011, 2017)]
# The files and options; the class counts; the first feature's mean; the mistakes of LDA.
CASES = {
    "per-class": (BOYS_AND_GIRLS, {}, [227, 108], 170.6269, [13, 1]),
    "survey": (["survey/boyandgirl2018.csv"], {}, [15, 28], 171.2093, [1]),
    "workbook": (["survey/boyandgirl2018.xlsx"], {}, [15, 28], 171.2093, [1]),
    "case": (["mixed-case/trainset.txt", "mixed-case/dataset1.txt"], {}, [37, 25], 169.6, [6, 56]),
    "matlab": (
        ["matlab/dataset3.mat", "matlab/vali_500_with_tag.mat"],
        {},
        [411, 235],
        293.4643,
        [61, 57],
    ),
    "gbk": (["gbk/watermelon.csv"], {"features": ["密度", "含糖率"]}, [9, 8], 0.5187, [6]),
    "comma": (
        ["decimal-comma/iris_training.txt", "decimal-comma/iris_test.txt"],
        {},
        [40] * 3,
        5.8433,
        [3, 0],
    ),
    "dermatology": (["uci/dermatology.data"], {}, [111, 60, 71, 48, 48, 20], 2.0782, [7]),
    "iris": (["uci/bezdekIris.data"], {}, [50] * 3, 5.8433, [3]),
    "sonar": (["uci/sonar.all-data"], {}, [111, 97], 0.0292, [20]),
    "weka": (["uci/column_2C_weka.arff"], {}, [210, 100], 60.4967, [45]),
}


def files(paths, **options):
    def placed(path):
        return (
            {c: placed(p) for c, p in path.items()} if isinstance(path, dict) else str(DATA / path)
        )

    return dict(zip(("train", "test"), map(placed, paths), strict=False)) | options


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    experiments = {
        name: {"files": files(paths, **options), "classifiers": LDA}
        for name, (paths, options, *_) in CASES.items()
    }
    targets = [f"{name}/{table}.csv" for name in CASES for table in ("estimates", "errors")]
    markers = {name: {"method": "threshold", "feature": name} for name in ("wfns", "ndka", "s100b")}
    experiments |= {
        "asah": {
            "files": files(["published/aSAH.csv"], label="outcome"),
            "positive": "Poor",
            "classifiers": markers,
        },
        "vowel": {
            "files": files(["published/vowel.train.csv", "published/vowel.test.csv"], label="y"),
            "classifiers": LDA | {"bayes": {}},
        },
        "sepals": {"files": files(["uci/bezdekIris.data"], features=[1, 2]), "classifiers": LDA},
    }
    folder = Folder(tmp_path_factory.mktemp("course")).configure(experiments=experiments)
    folder.run(*targets, "asah/auc.csv", "vowel/errors.csv", "sepals/errors.csv")
    return folder


def mistakes(run, name):
    return list(run.table(f"{name}/errors").query("`class` == '' and split != 'cv'").wrong)


@pytest.mark.parametrize("name", CASES)
def test_course_files(run, name):
    *_, counts, mean, wrong = CASES[name]
    estimates = run.table(f"{name}/estimates")
    assert list(estimates.query("quantity == 'count'").value) == counts
    means = estimates.query("quantity == 'mean' and row == 1").value
    assert means @ counts / sum(counts) == pytest.approx(mean, abs=5e-5)
    assert mistakes(run, name) == wrong


def test_procs_answers(run):
    areas = run.table("asah/auc").query("split == 'train'").set_index("classifier")
    assert list(areas.auc[:2]) == pytest.approx([0.823678861788618, 0.611957994579946], rel=1e-13)
    variances = [0.00146991470882363, 0.0031908105493913, 0.00266868245717244]
    assert list(areas.se**2) == pytest.approx(variances, rel=1e-12)
    assert [areas.low["ndka"], areas.high["ndka"]] == pytest.approx([0.501244999, 0.722670990])
    tests = run.table("asah/differences").query(
        "quantity == 'auc' and split == 'train' and first == 'wfns'"
    )
    assert list(tests.iloc[1][["z", "p"]]) == pytest.approx([2.20898359144091, 0.0271757822291882])


def test_the_textbooks_answers(run):
    assert mistakes(run, "vowel") == [167, 257, 6, 244]
    confusion = run.table("sepals/confusion").query("split == 'train'")["count"]
    assert list(confusion) == [49, 1, 0, 0, 36, 14, 0, 15, 35]


def trials_of(paths, classifiers, options=None, **settings):
    experiment = {"files": files(paths, **options or {}), "classifiers": classifiers}
    return evaluating.run(experiment | {"validation": "none"} | settings)[1]


def wrong(trial, split="test"):
    return evaluating.table(trial, "errors").set_index(["split", "class"]).wrong[split, ""]


def test_the_credit_defaults_of_an_introduction_to_statistical_learning():
    path, label = ["categorical/Default.xlsx"], {"label": "default"}
    fit = trials_of(path, ["logistic"], label)["logistic"].model.describe_fit()
    in_units = [1, 1, 1, 1000]  # intercept, student, balance, income
    assert fit["coefficients"][0] * in_units == pytest.approx(
        [-10.869, -0.6468, 0.0057, 0.003], abs=5e-5
    )
    lda = trials_of(path, LDA, label | {"features": ["balance", "student"]})["lda"]
    assert list(evaluating.table(lda, "confusion")["count"]) == [9644, 23, 252, 81]


def test_the_usps_digits():
    found = trials_of(
        ["digits/zip.train", "digits/zip.test"], LDA | {"knn": {}, "svm": {}}, {"label": 1}
    )
    assert list(map(wrong, map(found.get, ("lda", "knn", "svm")))) == [230, 113, 106]


def test_eigenfaces_and_fisherfaces():
    steps = {str(n): {"pca": {"components": n}} for n in (10, 50, 100)}
    steps["fisher"] = steps["100"] | {"fisher": {}}
    rules = {name: {"method": "knn", "steps": own} for name, own in steps.items()}
    found = trials_of(["faces/face.mat"], rules, {"split": {"first": 8}, "image": [56, 46]})
    assert [wrong(found[name]) for name in rules] == [51, 35, 34, 20]
    variances = found["10"].model.describe_steps()["pca", "variance"][0, :3]
    assert variances == pytest.approx([938644.98, 508440.47, 479518.09], abs=0.005)


def test_the_principal_components_of_ten_measurements():
    model = trials_of(["matlab/dataset3.mat"], ["fisher"], steps=["pca"])["fisher"].model
    expected = [
        952.5824,
        188.0346,
        158.28,
        125.9365,
        98.9074,
        66.7348,
        24.357,
        1.4661,
        0.0407,
        0.0242,
    ]
    assert model.describe_steps()["pca", "variance"][0] == pytest.approx(expected, abs=5e-5)


def test_a_libsvm_file_and_a_tree_on_categories():
    assert wrong(trials_of(["formats/heart_scale"], LDA)["lda"], "train") == 41
    assert wrong(trials_of(["categorical/lenses.txt"], ["tree"])["tree"], "train") == 0
