"""The jobs of a course, on generated data of the sizes of its usual files."""

import subprocess
import sys

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import config_context
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as Lda
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as Qda
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import GridSearchCV, LeaveOneOut, cross_val_score
from sklearn.neighbors import KNeighborsClassifier as Knn
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC
from tests.benchmarks.commands import from_nothing, growth, new_folder
from tests.benchmarks.race import Race
from tests.folder import gaussian

import prlab
from prlab.validation import deal

DIGITS_SCRIPT = """
import matplotlib.pyplot as plt, numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.metrics import ConfusionMatrixDisplay, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier

train, test = (np.loadtxt(f"{name}.csv", delimiter=",", skiprows=1) for name in ("train", "test"))
shrunk = QuadraticDiscriminantAnalysis(solver="eigen", shrinkage=0.1)
for i, model in enumerate([LinearDiscriminantAnalysis(), KNeighborsClassifier(1), shrunk]):
    posteriors = model.fit(train[:, :-1], train[:, -1]).predict_proba(test[:, :-1])
    decisions = posteriors.argmax(axis=1)
    area = roc_auc_score(test[:, -1], posteriors, multi_class="ovr")
    print(np.mean(decisions != test[:, -1]), area)
    ConfusionMatrixDisplay.from_predictions(test[:, -1], decisions)
    plt.savefig(f"{i}.svg")
"""


def pictures(classes, size, features, apart=0.35):
    """Samples that vary mostly along 30 directions, as pixels do, class by class."""
    rng, labels = np.random.default_rng(0), np.repeat(np.arange(classes), size)
    hidden = rng.normal(size=(len(labels), 30)) + 2 * apart * rng.normal(size=(classes, 30))[labels]
    noise = rng.normal(size=(len(labels), features))
    return (hidden @ rng.normal(size=(30, features)) + 3 * noise).round(3), labels


def save(path, samples, labels):
    pd.DataFrame(samples).add_prefix("f").assign(label=labels).to_csv(path, index=False)


def digits(scale):
    features = 256 if scale > 0.1 else 20
    samples, labels = pictures(10, max(round(930 * scale), 50), features)
    rules = {"linear": {"method": "bayes", "covariance": "shared"}, "knn": {}}
    experiment = {
        "files": {"train": "train.csv", "test": "test.csv"},
        "classifiers": rules | {"shrunk": {"method": "bayes", "shrinkage": 0.1}},
    }
    folder = new_folder(experiments={"x": experiment}, report={"formats": "pdf"})
    is_test = np.arange(len(labels)) % 5 == 0
    for name, rows in (("train", ~is_test), ("test", is_test)):
        save(folder.path / f"{name}.csv", samples[rows], labels[rows])

    def peer():
        command = [sys.executable, "-c", DIGITS_SCRIPT]
        done = subprocess.run(command, cwd=folder.path, capture_output=True, text=True, check=True)
        return np.loadtxt(done.stdout.splitlines())[:, 0]

    def check(folder, errors):
        assert_allclose(folder.overall("x").error, errors)

    title = f"{len(labels):,} × {features} in 10 classes to a report, with three classifiers"
    return Race(title, from_nothing(folder), {"a scikit-learn script": peer}, check, 1 / 1.5)


def dealt_folds(groups):
    """The 10 × 5 folds of a run, as scikit-learn takes them."""
    rounds = (np.concatenate(each) for each in deal(groups, 10, 5, seed=0))
    return [(np.flatnonzero(f != k), np.flatnonzero(f == k)) for f in rounds for k in range(10)]


def folded_errors(samples, labels):
    folds, wrong = dealt_folds([samples[labels == c] for c in (0, 1)]), np.zeros(3)
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for train, held in folds:
            fits = (model.fit(samples[train], labels[train]) for model in (Lda(), Qda(), Knn(3)))
            wrong += [np.sum(model.predict(samples[held]) != labels[held]) for model in fits]
    return wrong / (5 * len(labels))


def folds_study(scale):
    count = max(round(10_000 * scale), 4)
    timed, rules = min(count, 100), {"fisher": {}, "bayes": {}, "knn": {"k": 3}}
    study = gaussian(train=20, test=0, classifiers=rules, validation="folds", exact=False)
    (point,) = prlab.experiment(**study, replicates=timed)

    def peer():
        return np.array(Parallel(-1)(delayed(folded_errors)(*t) for t, _ in point.replicates()))

    def check(folder, errors):
        kept = pd.read_parquet(folder.results / "x/replicates").query(f"replicate <= {timed}")
        ours = kept[kept.split == "cv"].pivot(index="replicate", columns="classifier")["error"]
        assert_allclose(ours[list(rules)], errors, atol=1e-12)

    ours = from_nothing(
        new_folder(experiments={"x": study | {"replicates": count}}), "x/errors.csv"
    )
    title = f"{count:,} replicates with 10 × 5 folds: Fisher, Bayes and 3-NN"
    return Race(title, ours, {"scikit-learn under joblib": peer}, check, 50, timed / count)


def faces(scale):
    classes, features, sizes = (52, 2576, range(10, 101, 10)) if scale > 0.1 else (3, 40, [2, 4])
    samples, labels = pictures(classes, 10, features)
    experiment = {"files": {"train": "faces.npz"}, "steps": ["pca"], "classifiers": ["knn"]}
    sweep = {"steps.pca.components": list(sizes)}
    folder = new_folder(experiments={"x": experiment | {"sweep": sweep}})
    np.savez(folder.path / "faces.npz", X=samples, y=labels)
    folds = dealt_folds(np.split(samples, classes))
    timed = folds[:10]

    def peer():
        model = make_pipeline(PCA(svd_solver="full"), Knn(1))
        search = GridSearchCV(model, {"pca__n_components": sizes}, cv=timed, n_jobs=-1, refit=False)
        return 1 - search.fit(samples, labels).cv_results_["mean_test_score"]

    def check(folder, errors):
        """The peer has done the first of the five repeats."""
        ours = folder.overall("x", "cv")
        assert (abs(ours.error - errors) <= 3 * ours.sd + 1e-12).all()

    title = (
        f"1-NN on {len(sizes)} numbers of components of {len(labels)} × {features:,}, 10 × 5 folds"
    )
    ours = from_nothing(folder, "x/errors.csv")
    return Race(title, ours, {"GridSearchCV": peer}, check, 3, len(timed) / len(folds))


def slow_folds(scale):
    samples, labels = pictures(3, max(round(1700 * scale), 20), 20, apart=0.2)
    experiment = {
        "files": {"train": "data.csv"},
        "classifiers": {"svc": {"method": "sklearn.svm.SVC"}},
    }
    folder = new_folder(experiments={"x": experiment})
    save(folder.path / "data.csv", samples, labels)
    folds = dealt_folds(np.split(samples, 3))

    def peer():
        return 1 - cross_val_score(SVC(), samples, labels, cv=folds, n_jobs=-1).mean()

    def check(folder, error):
        assert_allclose(folder.overall("x", "cv").error, error)

    title = f"scikit-learn's SVC on {len(labels):,} × 20, 10 × 5 folds"
    return Race(
        title, from_nothing(folder, "x/errors.csv"), {"cross_val_score": peer}, check, 1 / 1.15
    )


def forward_selection(scale):
    size, features, keep = (104, 60, 10) if scale > 0.1 else (15, 5, 2)
    samples, labels = pictures(2, size, features, apart=0.15)

    def ours():
        step = prlab.Select(keep, "forward", criterion="lda")
        return step.fit(samples, labels).describe()["feature"].astype(int) - 1

    def peer():
        search = SequentialFeatureSelector(
            Lda(), n_features_to_select=1, cv=LeaveOneOut(), n_jobs=-1
        )
        return search.fit(samples, labels).get_support(indices=True)

    def check(kept, first):
        assert_array_equal(kept[:1], first)

    title = f"Forward selection of {keep} of {features} features by leave-one-out"
    share = features / sum(range(features - keep + 1, features + 1))
    return Race(title, ours, {"SequentialFeatureSelector": peer}, check, 30, share)


def file_to_report(samples, labels, rules, **files):
    experiment = {"files": {"train": "data.csv"} | files, "classifiers": rules}
    folder = new_folder(experiments={"x": experiment}, report={"formats": "pdf"})
    save(folder.path / "data.csv", samples, labels)
    return from_nothing(folder)


def have_reports(*folders):
    assert all(folder.overall("x", "train").error.max() < 0.5 for folder in folders)


def wide_file(scale):
    rules = {"nearest_mean": {}, "knn": {}, "naive": {"method": "bayes", "covariance": "diagonal"}}
    features = max(round(10_000 * scale), 50)

    def make(count):
        return file_to_report(*pictures(2, 50, count), rules)

    return growth(f"100 rows × {features:,} features to a report", make, features, have_reports)


WORKLOADS = [digits, folds_study, faces, slow_folds, forward_selection, wide_file]
