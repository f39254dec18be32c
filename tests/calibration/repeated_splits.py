"""The intervals and tests of a file that is split at random several times.

    python -m tests.calibration.repeated_splits

An interval should hold the mean true error of rules trained on as many samples. Two rules that
see one of two equally good features should seldom be told apart.
"""

from itertools import product
from types import SimpleNamespace

import numpy as np
import pandas as pd
from tests.evaluating import points_of

from prlab.evaluation.study.batch import measure
from prlab.evaluation.study.moments import block_moments
from prlab.evaluation.study.summary import summarise

SHARE = 0.3
SECOND = "tests.calibration.second_feature.Second"


def study(experiment, are_splits):
    (point,) = points_of(experiment)
    _, (values,), _ = measure([point], range(point.replicates))
    blocks = [(tuple(values.cells), SimpleNamespace(load=lambda: block_moments(values, 10)))]
    rows = summarise(blocks, point.replicates, are_splits)
    return pd.DataFrame(
        [row | {"table": table} for table, row in rows if row.get("split") == "test"]
    )


def rates(method, size, gap, splits, draws):
    """The coverage of the error's and the AUC's intervals, and the level of the errors' test."""
    first = {"method": method, "steps": {"select": {"by": "first", "keep": 1}}}
    tested = round(size * SHARE)
    classes = {"a": {"mean": 0}, "b": {"mean": gap}}
    population = {"classes": classes, "train": size - tested, "test": 200}
    true = study({"gaussian": population, "classifiers": [method], "replicates": 2000}, False)
    truth = {name: _overall(true, name)[name] for name in ("error", "auc")}

    rng, found = np.random.default_rng([size, splits]), []
    for _ in range(draws):
        a, b = rng.normal(size=(2, size, 2)) + np.array([0, gap])[:, None, None]
        files = {"train": {"a": a.tolist(), "b": b.tolist()}, "split": {"test": SHARE}}
        rules = {"first": first, "second": {"method": method, "steps": [SECOND]}}
        rows = study({"files": files, "classifiers": rules, "replicates": splits}, True)
        held = [_overall(rows, n).low <= truth[n] <= _overall(rows, n).high for n in truth]
        p = rows.query("table == 'differences' and quantity == 'error'").p.iloc[0]
        found.append([*held, p < 0.05])
    return dict(zip(("error", "auc", "level"), np.mean(found, axis=0), strict=True))


def _overall(rows, column):
    return rows[rows[column].notna()].iloc[0]


if __name__ == "__main__":
    cases = product(["fisher", "knn"], [20, 100], [1, 4], [10, 50])
    print(pd.DataFrame({case: rates(*case, draws=400) for case in cases}).T.to_string())
