"""A user's own files in real runs: the report, and what is computed again."""

import os
import shutil

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC
from tests.folder import CHECKOUT, Folder, gaussian

from prlab.jobs import training
from prlab.jobs.plan import Plan

pytestmark = pytest.mark.slow

LOGGED = """
import numpy as np
import shelf
from data import SHIFT  # named like one of prlab's scripts


class Logged:
    def __init__(self, name="mine"):
        self.name = name

    def fit(self, X, y):
        with open("fits.txt", "a") as file:
            print(self.name, file=file)
        self.cut = X[:, 0].mean() + SHIFT + np.random.normal(0, 0.1)

    def decision_function(self, X):
        return X[:, 0] - self.cut

    def predict(self, X):
        return np.where(self.decision_function(X) > 0, "b", "a")
"""


def test_a_classifier_a_step_and_a_source_each_in_one_file(tmp_path):
    for name in ("xor.py", "product.py", "nearest_median.py"):
        shutil.copy(CHECKOUT / "config/examples" / name, tmp_path)
    rules = {
        "optimal": {},
        "fisher": {},
        "product": {"method": "fisher", "steps": {"times": {"method": "product.py:Product"}}},
        "median": {"method": "nearest_median.py:NearestMedian"},
        "svm": {"method": "sklearn.svm.SVC"},
    }
    experiment = {"generator": {"method": "xor.py:Xor"}, "classifiers": rules}
    folder = Folder(tmp_path).configure(experiments={"x": experiment}, report={"formats": "html"})
    folder.run()

    errors = folder.overall("x").set_index("classifier")
    assert errors.error[["optimal", "product", "svm"]].max() < 0.15 < 0.3 < errors.error.fisher
    for name in ("errors", "auc", "estimates", "rules"):
        assert folder.table(f"x/{name}").exact.isna().all()
    assert folder.table("x/theory").empty and "exact" not in set(folder.table("x/roc").kind)
    page = (folder.results / "report.html").read_text("utf-8")
    for words in ("whose median is nearest", "product of the centred", "opposite corners"):
        assert page.count(words) == 2  # in the chapter, and in the listing
    assert "“Exact”" not in page and "normally distributed" not in page

    train, test = (own for _, own in pd.read_parquet(folder.results / "x/data").groupby("split"))
    peer = SVC().fit(train[["x1", "x2"]], train.label)
    assert errors.wrong.svm == np.sum(peer.predict(test[["x1", "x2"]]) != test.label)


@pytest.mark.parametrize("replicates", [1, 6])
def test_a_change_retrains_only_what_depends_on_it(tmp_path, replicates):
    folder, libraries = Folder(tmp_path / "work"), tmp_path / "site-packages"
    (libraries / "shelf-1.dist-info").mkdir(parents=True)
    (libraries / "shelf.py").touch()
    metadata = libraries / "shelf-1.dist-info/METADATA"
    metadata.write_text("Name: shelf\nVersion: 1\n")
    (folder.path / "mine.py").write_text(LOGGED)
    (folder.path / "data.py").write_text("SHIFT = 0")
    paths = os.pathsep.join([str(libraries), *filter(None, [os.environ.get("PYTHONPATH")])])

    def trained(*targets, replicates=replicates, **others):
        rules = {"mine": {"method": "mine.py:Logged"}} | others
        folder.configure(experiments={"x": gaussian(classifiers=rules, replicates=replicates)})
        (log := folder.path / "fits.txt").write_text("")
        folder.run("x/errors.csv", "x/roc.csv", env=os.environ | {"PYTHONPATH": paths})
        return pd.Series(log.read_text().split()).value_counts().to_dict()

    other = {"method": "mine.py:Logged", "name": "other"}
    assert trained(knn={"k": 1}) == {"mine": replicates}
    first = folder.overall("x").error[0]
    assert trained(knn={"k": 3}, other=other) == {"other": replicates}
    assert folder.overall("x").error[0] == first
    assert {"knn", "other"} <= set(folder.table("x/differences").query("first == 'mine'").second)
    (folder.path / "data.py").write_text("SHIFT = 9")
    assert trained() == {"mine": replicates}
    assert folder.overall("x").error[0] == 0.5
    metadata.write_text("Name: shelf\nVersion: 2\n")
    assert trained() == {"mine": replicates}
    if replicates > 1:
        assert trained(replicates=10) == {"mine": 4}
    assert not folder.kept() and not (folder.path / "__pycache__").exists()


def test_a_changed_classifier_of_scikit_learns_leaves_the_samples_and_estimates(tmp_path):
    def rerun(depth):
        tree = {"method": "sklearn.tree.DecisionTreeClassifier", "max_depth": depth}
        folder.configure(experiments={"x": gaussian(classifiers={"tree": tree})})
        return {job.partition("-")[0] for job in folder.rerun("x/estimates.csv", "x/errors.csv")}

    folder = Folder(tmp_path)
    assert rerun(1) - rerun(2) == {"x/data", "x/estimate"}
    assert len(list(folder.results.glob("x/.work/train-*"))) == 1


def test_a_fault_in_a_job_shows_the_users_line_and_no_traceback(tmp_path):
    (tmp_path / "mine.py").write_text(LOGGED.replace("import shelf", ""))
    (tmp_path / "data.py").write_text("SHIFT = None")
    rules = {"mine": {"method": "mine.py:Logged"}, "fisher": {}}
    folder = Folder(tmp_path).configure(experiments={"x": gaussian(classifiers=rules)})
    output = folder.refused("x/errors.csv")
    assert "classifier 'mine': Logged raised TypeError" in output
    assert "mine.py, line 14: self.cut = X[:, 0].mean()" in output


def test_two_folders_cannot_each_have_a_module_of_one_name(tmp_path):
    for student in ("ann", "bo"):
        (tmp_path / student).mkdir()
        (tmp_path / student / "mine.py").write_text(LOGGED.replace("import shelf", ""))
        (tmp_path / student / "data.py").write_text("SHIFT = 0")
    rules = {student: {"method": f"{student}/mine.py:Logged"} for student in ("ann", "bo")}
    output = Folder(tmp_path).configure(experiments={"x": gaussian(classifiers=rules)}).refused()
    assert "bo/mine.py imports data, which would be ann/data.py and not bo/data.py" in output


def test_the_file_beside_the_config_comes_before_the_working_directorys(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week 1").mkdir()
    shutil.copy(CHECKOUT / "config/examples/nearest_median.py", "week 1/beside.py")
    (tmp_path / "beside.py").write_text("raise SystemExit")
    config = {"experiments": {"x": gaussian(classifiers=["beside.py:NearestMedian"])}}
    Folder(tmp_path / "week 1").configure(**config)
    plan = Plan(config, [tmp_path / "week 1/config.yaml"], tmp_path / "results")
    assert [list(job.files) for job in plan.experiments["x"].training.jobs.values()] == [
        ["week 1/beside.py"]
    ]


def test_jobs_of_their_own_give_the_same_results_as_one_job(tmp_path):
    """Here prlab's own methods are made to count as slow. Some of their fits fail."""
    (tmp_path / "sitecustomize.py").write_text(
        "import os\nif 'PRLAB_LAUNCH' not in os.environ:\n"
        "    from prlab.jobs import training\n"
        "    training.SLOW_REPLICATE = training.SLOW_IN_ALL = 0\n"
    )
    rules, plan = ["bayes", "knn"], {"folds": 3, "repeats": 2}
    experiments = {
        "one": gaussian(classifiers=rules, validation=plan, sweep={"gaussian.train": [3, 9]}),
        "many": gaussian(classifiers=rules, sweep={"replicates": [1, 7, 230]}, predict=[[0, 0]]),
        "pulses": {"pulses": {"samples": 5}, "replicates": 30},
    }
    targets = [f"{name}/{table}.csv" for name in experiments for table in ("errors", "roc")]
    together, apart = (Folder(tmp_path / n).configure(experiments=experiments) for n in "ab")
    together.run(*targets)
    apart.run(*targets, env=os.environ | {"PYTHONPATH": f"{tmp_path}:{CHECKOUT / 'workflow'}"})
    assert not list(together.results.glob("*/.work/train-*"))
    assert {path.parents[1].name for path in apart.results.glob("*/.work/train-*")} == {
        *experiments
    }
    for name, content in together.contents().items():
        assert "replicates/" in name or apart.contents()[name] == content, name


def test_a_long_search_is_slow_and_many_quick_fits_are_not(tmp_path):
    def slow(experiment):
        plan = Plan({"experiments": {"x": experiment}}, [], tmp_path)
        return training.slow_classifiers(plan.experiments["x"].points)

    assert slow(gaussian(train=20_000, classifiers=["fisher", "parzen"])) == ["parzen"]
    assert slow(gaussian(replicates=10**6, classifiers=["fisher", "parzen"])) == []
