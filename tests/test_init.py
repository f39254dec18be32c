"""`prlab init FILE` writes a config that runs, whatever the shape of the file."""

from contextlib import chdir
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.datasets import load_iris, load_wine
from tests.folder import Folder
from tests.small_table import FRAME
from tests.test_files_categories import MIXED, WORDS

from prlab.config import starter

IRIS = load_iris(as_frame=True).frame
RNG = np.random.default_rng(0)
NOISE = pd.DataFrame(RNG.normal(size=(12, 60))).add_prefix("g")
FILES = {
    "plain": IRIS,
    "first": load_wine(as_frame=True).frame.set_index("target").reset_index(),
    "named": FRAME.rename(columns={"y": "class"}).assign(rooms=[1, 2] * 6),
    "wide": NOISE.assign(y=FRAME.y),
    "flat": IRIS.assign(rare=np.arange(150) % 100 == 70)[["rare", *IRIS]].astype({"rare": int}),
    "tiny": FRAME.iloc[[0, 1, 6, 7]],
    "lone": FRAME.assign(y=[*"aaaaaabbbbbc"]),
    "pair": FRAME.iloc[[0, 6]],
    "words": WORDS.apply(lambda cells: cells.sample(60, replace=True, random_state=RNG).to_numpy()),
    "mixed": MIXED.assign(wind=["2", "4", "more"] * 4),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return Folder(tmp_path_factory.mktemp("init"))


@pytest.fixture(scope="module")
def experiments(folder):
    found = {}
    with chdir(folder.path):
        for name, frame in FILES.items():
            frame.to_csv(f"{name}.csv", index=False)
            starter.write(config := Path(f"{name}.yaml"), f"{name}.csv", None, labs=False)
            found[name] = yaml.safe_load(config.read_bytes())["experiments"]["data"]
    return found


def test_keys_of_the_file(experiments):
    keys = {name: each["files"] for name, each in experiments.items() if len(each["files"]) > 1}
    assert keys == {
        "first": {"train": "first.csv", "label": 1},
        "named": {"train": "named.csv", "label": 4},
        "lone": {"train": "lone.csv", "classes": ["a", "b"]},
        "mixed": {"train": "mixed.csv", "categories": [3]},
    }


def test_methods_suit_the_samples(experiments):
    assert experiments["plain"]["classifiers"] == {
        "lda": {"method": "bayes", "covariance": "shared"},
        "qda": {"method": "bayes", "covariance": "full"},
        "knn": {"k": [1, 3, 5]},
    }
    assert experiments["flat"]["classifiers"]["qda"]["shrinkage"] > 0
    assert experiments["wide"]["steps"]["pca"]["components"] < 12
    assert experiments["words"]["classifiers"]["naive_bayes"]["covariance"] == "diagonal"


def test_every_classifier_gets_an_error(folder, experiments):
    folder.configure(experiments=experiments).run(*(f"{name}/errors.csv" for name in experiments))
    for name, experiment in experiments.items():
        errors = folder.overall(name, "train" if name == "pair" else "cv").dropna(subset="error")
        assert list(errors.classifier) == list(experiment["classifiers"]), name
