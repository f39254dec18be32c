"""Where an honest value may lie when its draw is not known."""

import math

import numpy as np

from prlab.audit.ranges import (
    ENOUGH_DRAWS,
    Range,
    binomial_range,
    normal_range,
    range_of_draws,
    second_estimate_range,
)
from prlab.audit.simulation import Simulator, needed_for
from prlab.classifiers import classifier_class, method_class
from prlab.method import is_seeded
from prlab.numerics.arrays import Array
from prlab.numerics.intervals import wilson
from prlab.results.address import Address
from prlab.results.reader import ExperimentResults
from prlab.results.tables import Row
from prlab.settings.point import Point
from prlab.steps import step_class
from prlab.validation.build import chooses_by_leave_one_out

# Columns that follow from the true parameters or the settings, and vary with no draw.
FIXED = ("bayes", "bayes_risk", "effective_count")
SHARES = ("error", "accuracy", "auc")


def honest_range(
    cell: Address, row: Row, results: ExperimentResults, simulator: Simulator
) -> Range | None:
    """None where neither theory, replicates nor a simulation can tell."""
    point, value = results.point_of(row).settings, row[cell.column]
    if _is_fixed(cell, row, point):
        return Range(value, value, value)
    if (design := point.draw.source.design) is None:
        return _of_a_file(cell, row, results)

    simulated = needed_for(point, cell, row)
    affordable, kept = simulator.affordable(simulated), _kept(cell, row, results)
    # The formulas are exact for samples of set sizes and equal weights, and nearly so for many.
    is_plain = row.get("count") == row.get("effective_count")
    is_exact = is_plain and design.test is not None and not design.random
    if (is_exact or affordable < ENOUGH_DRAWS) and (found := _by_formula(cell, row, point)):
        return found
    is_kept = len(kept) >= min(affordable, ENOUGH_DRAWS)
    found = range_of_draws(kept) if is_kept else simulator.range(simulated, cell, row)
    if found and cell.column in SHARES:
        return Range(max(found.low, 0), found.centre, min(found.high, 1))
    # If the few draws all agree, as when none has an error, go by the size of the sample instead.
    if found is None and affordable and point.replicates == 1:
        return _second_estimate(cell, row)
    return found


def needs_chance(row: Row, results: ExperimentResults) -> bool:
    """Whether a value depends on folds, random starts or further draws, beside the samples."""
    point = results.point_of(row).settings
    names = [row[key] for key in ("classifier", "first", "second") if row.get(key)]
    own = {name: point.classifiers[name] for name in names if name in point.classifiers}
    steps = [step for name in own for step in point.steps_before(name).values()]
    steps += point.steps.values() if "step" in row and not own else []
    targets = [classifier_class(each.method) for each in own.values()]
    targets += [step_class(step.method) for step in steps]
    is_resampled = row.get("split") in point.validation_splits
    return (
        point.replicates > 1
        or (is_resampled and point.validations.get(row["split"]) != "loo")
        or any(each.choose and not chooses_by_leave_one_out(point, n) for n, each in own.items())
        or any(map(is_seeded, targets))
    )


def _is_fixed(cell: Address, row: Row, point: Point) -> bool:
    is_size = row.get("quantity") == "count" or (cell.table, cell.column) == ("errors", "count")
    is_true = cell.table in ("rules", "predictions") or cell.column.startswith("exact")
    design = point.draw.source.design
    has_random_size = design and (design.test is None or design.random) and row.get("class")
    return (
        cell.table == "theory"
        or cell.column in FIXED
        or (is_size and not has_random_size)
        or (is_true and not _is_learnt(row, point))
    )


def _is_learnt(row: Row, point: Point) -> bool:
    if "classifier" not in row:
        return False
    return method_class(point.classifiers[row["classifier"]].method).learns


def _of_a_file(cell: Address, row: Row, results: ExperimentResults) -> Range | None:
    """A file gives no fresh draws. The student's split or folds may differ from this run's, which
    at most makes the two values independent estimates."""
    if (
        cell.column not in SHARES
        or row["split"] != "test"
        or not _is_learnt(row, results.point_of(row).settings)
    ):
        return _second_estimate(cell, row)
    # The test error's interval ignores how the training set varies. Widen it if that is smaller.
    errors = results.point_of(row).rows("errors", classifier=row["classifier"], label="")
    sizes = {each["split"]: each["count"] for each in errors}
    return _second_estimate(cell, row, math.sqrt(max(sizes["test"] / sizes["train"], 1)))


def _second_estimate(cell: Address, row: Row, widening: float = 1) -> Range | None:
    # The table's interval is the error's, which priors may weigh. The bootstrap has none.
    if cell.column == "accuracy" and row["effective_count"] > 0:
        low, high = wilson(row["accuracy"] * row["effective_count"], row["effective_count"])
        return second_estimate_range(row["accuracy"], float(low), float(high), widening)
    if cell.column in SHARES and row["low"] < row["high"]:
        return second_estimate_range(row[cell.column], row["low"], row["high"], widening)
    if cell.column == "value" and row.get("se", math.nan) >= 0:
        return normal_range(row["value"], math.sqrt(2) * row["se"])
    return None


def _by_formula(cell: Address, row: Row, point: Point) -> Range | None:
    """For a mean, a pulse statistic, or the error of a rule that is not trained."""
    if math.isnan(row.get("exact", math.nan)) or _is_learnt(row, point):
        return None
    if cell.column == "error":
        return binomial_range(row["exact"], round(row["effective_count"]))
    if cell.column == "value" and point.replicates == 1 and row.get("se", 0) > 0:
        return normal_range(row["exact"], row["se"])
    return None


def _kept(cell: Address, row: Row, results: ExperimentResults) -> Array:
    """The cell's value in each replicate of a study, which keeps its overall errors."""
    if (cell.table, cell.column, row.get("class")) != ("errors", "error", ""):
        return np.empty(0)
    return results.point_of(row).replicates(row["classifier"], row["split"])
