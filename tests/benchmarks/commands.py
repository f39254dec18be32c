"""Whole commands: Snakemake's start, imports and compilation caches all count."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.testing import assert_allclose
from tests.benchmarks.race import Race
from tests.folder import LAB_CLASSES, Folder, gaussian

from prlab.config.loading import load

SCRATCH = tempfile.TemporaryDirectory(prefix="prlab-benchmark-")


def new_folder(**config):
    folder = Folder(Path(tempfile.mkdtemp(dir=SCRATCH.name)))
    return folder.configure(**config) if config else folder


def from_nothing(folder, *words, **kwargs):
    def run():
        for name in ("results", ".snakemake"):
            shutil.rmtree(folder.path / name, ignore_errors=True)
        folder.run(*words, **kwargs)
        return folder

    return run


def bare_snakemake():
    path = new_folder().path
    (path / "Snakefile").write_text('rule all:\n    input: "Snakefile"\n')
    command = [sys.executable, "-m", "snakemake", "--cores=all"]
    return {
        "a Snakefile with nothing to do": lambda: subprocess.run(
            command, cwd=path, capture_output=True, check=True
        )
    }


def labs_are_built(folder, _):
    assert (folder.table("audit").verdict == "identical").sum() == 51
    assert (folder.results / "report.pdf").exists()


def default_run(scale):
    title = "The default run from empty results"
    return Race(title, from_nothing(new_folder()), bare_snakemake(), labs_are_built, 1 / 12)


def default_run_again(scale):
    folder = from_nothing(new_folder())()

    def nothing_was_done(output, _):
        assert "Nothing to be done" in output

    title = "The default run again, nothing changed"
    return Race(title, folder.run, bare_snakemake(), nothing_was_done, 1 / 1.5)


def first_run(scale):
    folder = new_folder()

    def with_empty_caches():
        empty = tempfile.mkdtemp(dir=SCRATCH.name)
        return from_nothing(
            folder, env=os.environ | {"NUMBA_CACHE_DIR": empty, "MPLCONFIGDIR": empty}
        )()

    def same_bytes(first, later):
        assert first.contents() == later.contents()

    title = "The first default run after installing, compilation included"
    return Race(
        title, with_empty_caches, {"a later run": from_nothing(new_folder())}, same_bytes, 0.5
    )


def lab3_study(replicates):
    classifiers = {"fisher": {}, "bayes": {}, "nn": {"method": "knn"}, "knn": {"k": 10}}
    study = gaussian(LAB_CLASSES, 50, 100, classifiers=classifiers, exact=False)
    return {"x": study | {"replicates": replicates}}


def scikit_learn_errors(draw, replicates):
    from sklearn import config_context
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis as Lda
    from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis as Qda
    from sklearn.neighbors import KNeighborsClassifier as Knn

    ((_, samples),) = draw.batches(replicates)
    train, test = (np.concatenate(groups, axis=1) for groups in samples.splits.values())
    y, truth = np.repeat([0, 1], 50), np.repeat([0, 1], 100)
    models = [Lda(), Qda(), Knn(1), Knn(10)]
    with config_context(assume_finite=True, skip_parameter_validation=True):
        return [
            [np.mean(model.fit(x, y).predict(queries) != truth) for model in models]
            for x, queries in zip(train, test, strict=True)
        ]


def replicates(scale):
    count = max(round(100_000 * scale), 400)
    timed = min(count, 4000)
    draw = load({"experiments": lab3_study(count)}).sweeps["x"].points[0].draw

    def peer():
        spans = [range(start, min(start + 200, timed)) for start in range(0, timed, 200)]
        return np.concatenate(Parallel(-1)(delayed(scikit_learn_errors)(draw, s) for s in spans))

    def check(folder, errors):
        kept = pd.read_parquet(folder.results / "x/replicates").query(f"replicate <= {timed}")
        ours = kept[kept.split == "test"].pivot(
            index="replicate", columns="classifier", values="error"
        )
        assert_allclose(ours[["fisher", "bayes", "nn"]], errors[:, :3], atol=1e-12)
        # scikit-learn gives a 5:5 vote to the first class, which costs it about 0.0015.
        assert_allclose(ours.knn.mean(), errors[:, 3].mean(), atol=3e-3)

    ours = from_nothing(new_folder(experiments=lab3_study(count)), "x/errors.csv")
    title = f"{count:,} replicates of lab 3 with Fisher, Bayes, 1-NN and 10-NN"
    return Race(title, ours, {"scikit-learn under joblib": peer}, check, 40, timed / count)


def svm_errors(draw, replicates):
    """The training and test errors, and the scores for the AUC."""
    from sklearn.svm import SVC

    ((_, samples),) = draw.batches(replicates)
    y, errors = np.repeat([0, 1], 300), []
    for train, test in zip(*(np.hstack(groups) for groups in samples.splits.values()), strict=True):
        model = SVC().fit(train, y)
        scores = model.decision_function(np.vstack([train, test]))
        errors.append(np.mean((scores[600:] > 0) != y))
    return errors


def svm_study(scale):
    count = max(round(3000 * scale), 4)
    rules = {"svm": {"method": "sklearn.svm.SVC"}}
    experiments = {"x": gaussian(train=300, test=300, classifiers=rules, replicates=count)}
    draw = load({"experiments": experiments}).sweeps["x"].points[0].draw

    def peer():
        spans = [range(start, min(start + 100, count)) for start in range(0, count, 100)]
        return np.concatenate(Parallel(-1)(delayed(svm_errors)(draw, span) for span in spans))

    def check(folder, errors):
        assert_allclose(folder.overall("x").error, errors.mean())

    ours = from_nothing(new_folder(experiments=experiments), "x/errors.csv")
    title = f"{count:,} replicates of scikit-learn's SVC"
    return Race(title, ours, {"the same loop under joblib": peer}, check, 1 / 1.15)


def detect(seed, amplitude, samples):
    import rapidstats

    rng = np.random.default_rng(seed)
    pulses = rng.random(samples) > 0.4
    signal = amplitude * pulses + rng.standard_normal(samples)
    threshold = amplitude / 2 + np.log(0.4 / 0.6) / amplitude
    return np.mean((signal > threshold) != pulses), rapidstats.metrics.roc_auc(pulses, signal)


def detection(scale):
    samples, amplitudes = max(round(1e6 * scale), 20_000), np.linspace(0.5, 5, 200)
    experiment = {
        "pulses": {"samples": samples},
        "sweep": {"pulses.amplitude": amplitudes.tolist()},
    }

    def peer():
        return np.array(Parallel(-1)(delayed(detect)(*p, samples) for p in enumerate(amplitudes)))

    def check(folder, figures):
        """The peer draws its own samples, so the two agree within their sampling errors."""
        errors, areas = folder.overall("x"), folder.table("x/auc")
        assert (abs(errors.error - figures[:, 0]) < 9 * errors.se).all()
        assert (abs(areas.auc - figures[:, 1]) < 9 * areas.se + 1e-4).all()

    ours = from_nothing(new_folder(experiments={"x": experiment}), "x/errors.csv", "x/auc.csv")
    title = f"200 detection points of {samples:,} samples, errors and AUC"
    return Race(title, ours, {"numpy with rapidstats under joblib": peer}, check, 6)


def planning(scale):
    def dry_run(points):
        sweep = {"gaussian.classes.b.mean.1": {"from": 1, "to": 5, "count": points}}
        folder = new_folder(experiments={"x": gaussian(replicates=100, sweep=sweep)})
        return lambda: folder.run("--dry-run")

    def check(large, small):
        assert large.count("rule study:") >= small.count("rule study:") > 0

    points = max(round(10_000 * scale), 100)
    return Race(
        f"Planning {points:,} points", dry_run(points), {"10 points": dry_run(10)}, check, 1 / 5
    )


def growth(title, make, size, check):
    """A job against a tenth of itself: time should grow no faster than the work."""
    return Race(title, make(size), {"a tenth of it": make(size // 10)}, check, 1, 0.1)


def million_replicates(scale):
    def make(count):
        return from_nothing(new_folder(experiments=lab3_study(count)), "x/errors.csv")

    def check(large, small):
        one, other = large.overall("x"), small.overall("x")
        assert (abs(one.error - other.error) < 5 * other.se).all()

    count = max(round(1e6 * scale), 2000)
    return growth(f"{count:,} replicates of lab 3", make, count, check)


def large_file(scale):
    def make(rows):
        folder = new_folder(experiments={"x": {"files": {"train": "data.csv"}}})
        rng = np.random.default_rng(0)
        labels = rng.integers(2, size=rows)
        table = pd.DataFrame(rng.normal(size=(rows, 10)) + 0.5 * labels[:, None]).add_prefix("f")
        table.assign(label=labels).to_csv(
            folder.path / "data.csv", index=False, float_format="%.6f"
        )
        return from_nothing(folder)

    def check(large, small):
        rows = large.overall("x", "cv")
        assert (abs(rows.error - 0.2146) < 5 * rows.se).all()  # Φ(−√10/4)

    rows = max(round(1e6 * scale), 5000)
    return growth(f"A file of {rows:,} rows × 10 to a report", make, rows, check)


def many_experiments(scale):
    def make(count):
        return from_nothing(
            new_folder(experiments={f"x{i}": gaussian(seed=i) for i in range(count)})
        )

    def check(large, small):
        assert large.contents()["x0/errors.csv"] == small.contents()["x0/errors.csv"]

    count = max(round(50 * scale), 10)
    return growth(f"A report of {count} experiments", make, count, check)


WORKLOADS = [
    default_run,
    default_run_again,
    first_run,
    replicates,
    svm_study,
    detection,
    planning,
    million_replicates,
    large_file,
    many_experiments,
]
