"""A small labelled table, and checks that a file of it was read rightly."""

import numpy as np
import pandas as pd

from prlab.text.notes import NOTABLE

# Twelve samples, of which the first six are of the class a.
X = np.random.default_rng(0).normal(5, 1, (12, 3)).round(2)
Y = np.repeat(["a", "b"], 6)
FRAME = pd.DataFrame(X, columns=["u", "v", "w"]).assign(y=Y)
BODY = FRAME.to_csv(index=False, header=False, lineterminator="\n")
LINES = BODY.splitlines(keepends=True)


def assert_read(data, features="uvw", alerts=()):
    assert data.features == list(features)
    assert [group.tolist() for group in data.train] == [X[:6].tolist(), X[6:].tolist()]
    assert [note["kind"] for note in data.notes if note["kind"] in NOTABLE] == list(alerts)


def labelled(labels, gap="0.5"):
    """One feature, whose last value is `gap`."""
    values = [*(f"{i}.25" for i in range(len(labels) - 1)), gap]
    return "x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(values, labels, strict=True))


def sizes(data):
    return list(zip(data.classes, map(len, data.train), strict=True))


UNNAMED = ["x1", "x2", "x3"]
GAPS = [1, 3, 4, 9, 10, 17, 52, 53, 60, 71, 72, 99]
