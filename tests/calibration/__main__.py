"""Check by simulation that intervals, tests and the audit keep their promises.

Usage: python -m tests.calibration [--draws N] [--seed N] [--csv FOLDER]
"""

import argparse
import sys
from itertools import chain, product
from pathlib import Path

import pandas as pd
from joblib import Parallel, delayed
from tests.calibration.audit import false_alarms
from tests.calibration.inference import (
    Case,
    coverage,
    equal_pairs,
    noise_pairs,
    rejections,
    unbalanced_pairs,
)

ROWS, DISTANCES = (20, 50, 200, 1000), (0, 1, 2.5)
CASES = [
    *(Case(rows, features, far) for rows, features, far in product(ROWS, (1, 3), DISTANCES)),
    *(Case(rows, 2, far, "loo") for rows, far in product((30, 200), (0, 1.5))),
]
EQUAL = [Case(rows, 2, far) for rows, far in product(ROWS, DISTANCES)]
NOISE = [Case(rows, features, 0) for rows, features in product(ROWS, (1, 3))]
UNBALANCED = [Case(rows, 1, 1.5) for rows in (200, 1000)]
LEAST_COVERAGE, MAX_WIDTH, MAX_LEVEL, MAX_FALSE_ALARMS = 0.92, 1.7, 0.06, 0.005


def table(work, cases, *args):
    rows = Parallel(-1)(delayed(lambda case: list(work(case, *args)))(case) for case in cases)
    return pd.DataFrame(chain.from_iterable(rows))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--csv", type=Path, help="a folder for every case's figures")
    args = parser.parse_args()
    size = args.draws, args.seed

    intervals = table(coverage, CASES, *size)
    nulls = {equal_pairs: EQUAL, noise_pairs: NOISE, unbalanced_pairs: UNBALANCED}
    tests = pd.concat(table(rejections, cases, *size, pairs) for pairs, cases in nulls.items())
    audit = pd.DataFrame(false_alarms(4 * args.draws, args.seed))
    if args.csv:
        for name, found in {"intervals": intervals, "tests": tests, "audit": audit}.items():
            found.to_csv(args.csv / f"{name}.csv", index=False)

    keys, inner = ["split", "quantity"], intervals[~intervals.near_edge]
    summary = {
        "least coverage": intervals.groupby(keys).coverage.min(),
        "mean coverage": intervals.groupby(keys).coverage.mean(),
        "greatest width": inner.groupby(keys).width.max(),
        "mean width": inner.groupby(keys).width.mean(),
        "greatest level": tests.groupby(keys).rejected.max(),
        "mean level": tests.groupby(keys).rejected.mean(),
    }
    print(pd.DataFrame(summary).round(3).to_string())
    alarms = audit.false_alarms
    print(f"The audit's false alarms: at most {alarms.max():.2%}, on average {alarms.mean():.2%}")
    # Among hundreds of simulated rates, some pass a limit by chance.
    slack = 2 * (0.05 * 0.95 / args.draws) ** 0.5
    misses = [
        intervals[intervals.coverage < LEAST_COVERAGE - slack],
        inner[inner.width > MAX_WIDTH],
        tests[tests.rejected > MAX_LEVEL + slack],
        audit[audit.false_alarms > MAX_FALSE_ALARMS],
    ]
    sys.exit("\n".join(f"Missed:\n{each.to_string()}" for each in misses if len(each)) or None)


if __name__ == "__main__":
    main()
