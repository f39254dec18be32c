"""How often the audit accuses an honest student, and how often it catches a wrong figure.

The students' samples, rules and figures are computed here, with none of prlab's code.
"""

from collections.abc import Iterable
from itertools import product
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.spatial import cKDTree
from scipy.stats import rankdata
from tests.auditing import auditor_of, judged

K = 5
METHODS = {"fisher": {}, "bayes": {}, "knn": {"k": K}}


class Case(NamedTuple):
    method: str
    distance: float  # between the means of two classes with unit covariances
    rows: int  # for training, of both classes together
    test_rows: int = 200
    features: int = 2

    @property
    def means(self) -> np.ndarray:
        return np.outer([0, self.distance], np.eye(self.features)[0])

    @property
    def experiment(self) -> dict:
        classes = {name: {"mean": m.tolist()} for name, m in zip("ab", self.means, strict=True)}
        source = {"classes": classes, "train": self.rows // 2, "test": self.test_rows // 2}
        return {"gaussian": source, "classifiers": {self.method: METHODS[self.method]}}


CASES = [
    *(Case(*each) for each in product(METHODS, (0, 1.5, 4), (20, 100, 1000))),
    # Here the training set's luck outweighs the test set's.
    *(Case(method, 2.56, 20, test_rows=2000) for method in METHODS),
    Case("bayes", 2.56, 100, features=16),
]


def false_alarms(draws: int, seed: int = 0, cases: Iterable[Case] = CASES) -> list[dict]:
    """A row for each case and figure. `false_alarms` is the share of `draws` honest figures that
    the audit calls `differs`, and `caught` the share of wrong ones."""
    generator = np.random.default_rng(seed)
    return [row for case in cases for row in _rows(case, draws, generator)]


def _rows(case: Case, draws: int, generator: np.random.Generator) -> list[dict]:
    with TemporaryDirectory() as folder:
        auditor = auditor_of(case.experiment, folder)
        return [
            case._asdict() | {"figure": figure, "split": split} | rates(auditor, cell, values)
            for (figure, split), values in honest_figures(case, draws, generator).items()
            for cell in [f"{'auc' if figure == 'auc' else 'errors'}: split={split}"]
        ]


def rates(auditor, cell: str, honest: np.ndarray) -> dict[str, float]:
    def accused(values: np.ndarray) -> float:
        printed, counts = np.unique(np.char.mod("%.4f", values), return_counts=True)
        differs = [judged(auditor, cell, str(each))["verdict"] == "differs" for each in printed]
        return float(np.average(differs, weights=counts))

    # A wrong figure lies beyond all honest ones, by two standard deviations and five points.
    margin = 2 * honest.std() + 0.05
    wrong = np.array([honest.min() - margin, honest.max() + margin])
    possible = wrong[(wrong >= 0) & (wrong <= 1)]
    return {"false_alarms": accused(honest), "caught": accused(possible) if len(possible) else None}


def honest_figures(
    case: Case, draws: int, generator: np.random.Generator
) -> dict[tuple[str, str], np.ndarray]:
    """Errors and areas, by figure and split, each from samples of its own."""
    found: dict[tuple[str, str], list[np.ndarray]] = {}
    for start in range(0, draws, 250):
        shape = (min(draws - start, 250), 2)
        train, test = (
            generator.normal(case.means[:, None], 1, (*shape, rows // 2, case.features))
            for rows in (case.rows, case.test_rows)
        )
        for split, samples in {"train": train, "test": test}.items():
            for figure, values in figures(case.method, train, samples).items():
                found.setdefault((figure, split), []).append(values)
    return {key: np.concatenate(parts) for key, parts in found.items()}


def figures(method: str, train: np.ndarray, samples: np.ndarray) -> dict[str, np.ndarray]:
    """Both arrays are (draws, 2 classes, rows, features)."""
    draws, _, n, features = samples.shape
    scores = _scores(method, train, samples.reshape(draws, 2 * n, features))
    return {
        "error": ((scores > 0) != np.repeat([False, True], n)).mean(axis=1),
        "auc": (rankdata(scores, axis=1)[:, n:].mean(axis=1) - (n + 1) / 2) / n,
    }


def _scores(method: str, train: np.ndarray, x: np.ndarray) -> np.ndarray:
    """Positive for the second class."""
    n = train.shape[2]
    if method == "knn":
        trees = (cKDTree(np.concatenate(classes)) for classes in train)
        nearest = np.array([tree.query(own, K)[1] for tree, own in zip(trees, x, strict=True)])
        return (nearest >= n).mean(axis=-1) - 0.5
    means = train.mean(axis=2, keepdims=True)
    covs = (train - means).mT @ (train - means) / n
    if method == "fisher":
        covs = covs.mean(axis=1, keepdims=True)
    gaps = x[:, None] - means
    distances = (gaps @ np.linalg.inv(covs) * gaps).sum(-1) + np.linalg.slogdet(covs)[1][..., None]
    return distances[:, 0] - distances[:, 1]
