"""Intervals and tests where the replicates are random splits of one file.

Such splits share their samples. However many there are, they tell no more than the file does, so
the variance of their mean gains the term sd²·test/train (Nadeau and Bengio, 2003).
"""

import math

import scipy

from prlab.numerics.intervals import wilson
from prlab.results.tables import Row

# Without it, the intervals of 1-NN hold in only 92 % of files, and its tests reject in 8 %.
MARGIN = 1.5
SPREAD = ("se", "low", "high", "z", "p", "risk_se", "risk_low", "risk_high")


def for_repeated_splits(table: str, row: Row, train: float, test: float) -> Row:
    """The cells of a study's row that change. Only the test samples' have an interval."""
    runs = row["runs"]
    if row["split"] != "test" or runs < 2:
        return dict.fromkeys(row.keys() & SPREAD, math.nan)
    factor, t = math.sqrt(1 + MARGIN * runs * test / train), scipy.special.stdtrit(runs - 1, 0.975)
    se = factor * row["se"]
    if table == "differences":
        z = row["difference"] / se if se else math.nan
        return {"se": se, "z": z, "p": 2 * scipy.special.stdtr(runs - 1, -abs(z))}
    mean = row["error" if table == "errors" else "auc"]
    found = {"se": se, "low": max(mean - t * se, 0), "high": min(mean + t * se, 1)}
    # Few mistakes vary too little to go by. One test on the whole file could be no surer.
    rows = row["effective_count"] * (train + test) / test if table == "errors" else train + test
    low, high = wilson(mean * rows, rows)
    found |= {"low": min(found["low"], float(low)), "high": max(found["high"], float(high))}
    if "risk_se" in row:
        reach = t * (risk_se := factor * row["risk_se"])
        found |= {
            "risk_se": risk_se,
            "risk_low": row["risk"] - reach,
            "risk_high": row["risk"] + reach,
        }
    return found
