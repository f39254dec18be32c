"""An experiment as the list of its points, each checked as far as can be done without samples."""

import re
from typing import Any, NamedTuple

from prlab.config.checks import check
from prlab.config.messages import validated
from prlab.config.methods import by_name
from prlab.config.model import SOURCES, Experiment, Folds
from prlab.config.replay import matlab_script
from prlab.config.sweep import SweepRange, combinations, grids, size, value_at, with_value
from prlab.errors import InputError
from prlab.evaluation.problem import in_proportion
from prlab.settings.point import Draw, Point, at_point, in_class_order
from prlab.sources import rows_per_replicate

DEFAULT_CLASSIFIERS = {
    "gaussian": ["fisher", "bayes", "optimal"],
    "pulses": ["optimal"],
    "files": ["fisher", "bayes"],
}
MAX_RUNS = 10**9  # points × replicates
MAX_SAMPLES = 10**13  # over all points and replicates
# The keys on which the size of a point depends.
SIZES = r"replicates|gaussian(\.classes)?$|gaussian\.(train|test)|pulses(\.samples)?$"


class Sweep(NamedTuple):
    points: list[Point]
    grids: list[dict[str, list[Any]]]  # each swept key's values, as in the result tables
    base: dict[str, Any]  # each swept key's value where the sweep leaves it alone


def with_defaults(settings: dict[str, Any], seed: int) -> dict[str, Any]:
    """An experiment with the defaults that depend on other keys, so that a sweep can reach them."""
    given = {key: value for key, value in settings.items() if value is not None or key in SOURCES}
    source = next((key for key in SOURCES if key in given), "gaussian")
    if source in given:
        given[source] = {} if given[source] is None else given[source]
    classifiers = by_name(given.get("classifiers", DEFAULT_CLASSIFIERS[source]))
    return {"seed": seed} | given | {"classifiers": classifiers}


def expand(settings: dict[str, Any]) -> tuple[Experiment, Sweep]:
    """The experiment at its first point, and all its points without repeats."""
    base = {key: value for key, value in settings.items() if key != "sweep"}
    axes = grids(settings.get("sweep"))
    keys = list(dict.fromkeys(key for grid in axes for key in grid))
    first: Experiment | None = None
    points: dict[str, Point] = {}
    shown = []
    runs = samples = 0
    total = sum(map(size, axes))
    alike = not any(re.match(SIZES, key) for key in keys)
    for grid in axes:
        seen: dict[str, dict[str, Any]] = {key: {} for key in grid}
        for changes in combinations(_spelled_out(grid, base)):
            experiment = _changed(base, changes)
            try:
                point = _resolve(experiment, keys)
            except InputError as error:
                raise InputError(f"{error}{at_point(changes)}") from None
            first = first or experiment
            points.setdefault(repr(point["swept"]), point)
            for key in grid:
                seen[key].setdefault(repr(point["swept"][key]), point["swept"][key])
            runs += point["replicates"]
            samples += point["replicates"] * rows_per_replicate(point["draw"])
            if first is experiment and alike:  # then the first point tells the size of all
                _check_size(runs * total, samples * total, "")
            _check_size(runs, samples, ", or more")
        shown.append({key: list(values.values()) for key, values in seen.items()})
    assert first is not None
    return first, Sweep(list(points.values()), shown, _base_values(base, keys))


def _check_size(runs: int, samples: int, or_more: str) -> None:
    if runs > MAX_RUNS or samples > MAX_SAMPLES:
        raise InputError(
            f"the study has {runs:,} replicates of {samples:,} samples in all{or_more}; "
            f"the limits are {MAX_RUNS:,} replicates and {MAX_SAMPLES:,} samples"
        )


def _changed(base: dict[str, Any], changes: dict[str, Any]) -> Experiment:
    for key, value in changes.items():
        try:
            base = with_value(base, key, value)
        except InputError as error:
            raise InputError(f"sweep: in '{key}', {error}") from None
    try:
        return validated(Experiment, base)
    except InputError as error:
        raise InputError(f"{error}{at_point(changes)}") from None


def _spelled_out(
    grid: dict[str, SweepRange | list[Any]], base: dict[str, Any]
) -> dict[str, list[Any]]:
    """Ranges as lists. The model knows which keys take whole numbers, so it is shown one point."""
    starts = {
        key: axis.start if isinstance(axis, SweepRange) else axis[0] for key, axis in grid.items()
    }
    first = _dump(_changed(base, starts))
    return {
        key: axis.values(whole=isinstance(value_at(first, key), int))
        if isinstance(axis, SweepRange)
        else axis
        for key, axis in grid.items()
    }


def _base_values(base: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    try:
        return _resolve(validated(Experiment, base), keys)["swept"] if keys else {}
    except InputError:  # it is complete only with the sweep's values
        return {}


def _dump(experiment: Experiment) -> dict[str, Any]:
    return experiment.model_dump(serialize_as_any=True)


def _resolve(experiment: Experiment, swept: list[str]) -> Point:
    settings = _dump(experiment)
    draw = experiment.source.draw()
    if experiment.files:
        if settings["validation"] is None and not experiment.files.test:
            settings["validation"] = Folds().model_dump()
    else:
        draw |= {"seed": experiment.seed, "rng": experiment.rng}
        if experiment.rng == "matlab":
            draw["script"] = matlab_script(experiment.draws, draw)
    in_force = settings | _implied(settings, draw)
    point = Point(
        swept={key: _plain(value_at(in_force, key)) for key in swept},
        draw=draw,
        replicate=experiment.replicate - 1,
        replicates=experiment.replicates,
        seed=experiment.seed if isinstance(settings["validation"], dict) else 0,
        classifiers=settings["classifiers"],
        priors=experiment.priors,
        loss=experiment.loss,
        positive=experiment.positive,
        standardize=experiment.standardize,
        validation=None if settings["validation"] == "none" else settings["validation"],
        predict=[each if isinstance(each, list) else [each] for each in experiment.predict],
        exact=experiment.exact,
        false_alarm=experiment.false_alarm,
    )
    check(point)
    return _without_defaults(point, swept)


def _without_defaults(point: Point, swept: list[str]) -> Point:
    """A default that is written out becomes one that is not, so no later stage can tell."""
    draw, priors, loss = point["draw"], point["priors"], point["loss"]
    if "classes" in draw:
        weights = in_class_order("priors", priors, draw["classes"]) if priors else None
        if weights and in_proportion(weights, draw["priors"]):
            point["priors"] = None
        if point["positive"] == draw["classes"][-1]:
            point["positive"] = None
    places = range(len(loss or []))
    counts_errors = loss == [[i != j for j in places] for i in places]
    # In a sweep over losses, every point needs its risk.
    if loss and counts_errors and not any(key.partition(".")[0] == "loss" for key in swept):
        point["loss"] = None
    return point


def _implied(settings: dict[str, Any], draw: Draw) -> dict[str, Any]:
    """The values in force of keys whose default follows from the source."""
    if "classes" not in draw:
        return {}
    return {
        "priors": settings["priors"] or dict(zip(draw["classes"], draw["priors"], strict=True)),
        "positive": settings["positive"] or draw["classes"][-1],
    }


def _plain(value: Any) -> Any:
    """Whole numbers without a decimal point, as people type them."""
    if isinstance(value, list):
        return [_plain(entry) for entry in value]
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items() if entry is not None}
    return (
        int(value)
        if isinstance(value, float) and value.is_integer() and abs(value) < 1e15
        else value
    )
