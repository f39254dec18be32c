"""An experiment as the list of its points, each checked as far as can be done without samples."""

from dataclasses import replace
from typing import Any, NamedTuple

from prlab.config.checks import check
from prlab.config.messages import validated
from prlab.config.methods import STEP_SECTION, by_name
from prlab.config.model import Experiment, FoldSettings
from prlab.config.pipelines import Resolver
from prlab.config.priors import FileClasses, is_one_prior, with_priors
from prlab.config.replay import matlab_script
from prlab.config.sweep import (
    Axis,
    SweepRange,
    combinations,
    grids,
    size,
    takes_whole_numbers,
    value_at,
    with_value,
)
from prlab.errors import InputError
from prlab.options import in_class_order
from prlab.settings.experiment import GridKeys
from prlab.settings.point import Bootstrap, Folds, Point, Validation, at_point
from prlab.settings.problem import in_proportion
from prlab.sources import SOURCES, source_class, source_key
from prlab.sources.base import Draw, Source, Stream
from prlab.sources.generated import default_sizes
from prlab.text.canonical import canonical

STANDARDIZE = STEP_SECTION.validate({"method": "standardize"})
MAX_RUNS = 10**9  # points × replicates
MAX_SAMPLES = 10**13  # over all points and replicates


class Sweep(NamedTuple):
    points: list[Point]
    grids: list[GridKeys]  # each swept key's values, as in the result tables
    base: dict[str, Any]  # each swept key's value where the sweep leaves it alone


def with_defaults(settings: dict[str, Any], seed: int) -> dict[str, Any]:
    """An experiment with the defaults that depend on other keys, so that a sweep can reach them."""
    given = {key: value for key, value in settings.items() if value is not None or key in SOURCES}
    source = next((key for key in SOURCES if key in given), "gaussian")
    if source in given:
        given[source] = {} if given[source] is None else given[source]
    classes, files = value_at(given, f"{source}.classes"), value_at(given, "files.train")
    classes = files if classes is None and isinstance(files, dict) else classes
    is_alone = isinstance(classes, dict | list) and len(classes) == 1  # nothing to decide
    defaults = () if is_alone else source_class(source).default_classifiers
    classifiers = by_name(given.get("classifiers", list(defaults)))
    if isinstance(classifiers, dict):
        classifiers = {name: _with_named_steps(own) for name, own in classifiers.items()}
    return {"seed": seed} | _with_named_steps(given) | {"classifiers": classifiers}


def _with_named_steps(settings: Any) -> Any:
    has_steps = isinstance(settings, dict) and "steps" in settings
    return settings | {"steps": by_name(settings["steps"])} if has_steps else settings


def expand(settings: dict[str, Any]) -> tuple[Experiment, Sweep]:
    """The experiment at its first point, and all its points without repeats."""
    base = {key: value for key, value in settings.items() if key != "sweep"}
    axes = grids(settings.get("sweep"))
    keys = list(dict.fromkeys(key for grid in axes for axis in grid for key in axis))
    first: Experiment | None = None
    points: dict[str, Point] = {}
    shown = []
    runs = samples = 0
    resolver = Resolver()
    files: FileClasses = {}
    total = sum(map(size, axes))
    alike = not any(key.partition(".")[0] in ("replicates", *SOURCES) for key in keys)
    for grid in axes:
        seen: dict[tuple[str, ...], dict[str, list[Any]]] = {tuple(axis): {} for axis in grid}
        for changes in combinations(_spelled_out(grid, base, files)):
            experiment = _changed(base, changes, files)
            try:
                point = _resolve(experiment, keys, resolver)
            except InputError as error:
                raise InputError(f"{error}{at_point(changes)}") from None
            first = first or experiment
            if (known := points.setdefault(repr(point.swept), point)) is not point:
                _check_same(known, point)
            for axis, places in seen.items():
                values = [point.swept[key] for key in axis]
                places.setdefault(repr(values), values)
            runs += point.replicates
            samples += point.replicates * point.draw.rows
            if first is experiment and alike:  # then the first point tells the size of all
                _check_size(runs * total, samples * total, "")
            _check_size(runs, samples, ", or more")
        shown.append(_grid_keys(seen))
    assert first is not None
    return first, Sweep(list(points.values()), shown, _base_values(base, keys, resolver))


def _grid_keys(seen: dict[tuple[str, ...], dict[str, list[Any]]]) -> GridKeys:
    """From the distinct places along each axis, which have a value for each of its keys."""
    grid = GridKeys()
    for axis, places in seen.items():
        grid.update(zip(axis, map(list, zip(*places.values(), strict=True)), strict=True))
        grid.zipped = axis if axis[1:] else grid.zipped
    return grid


def _check_same(known: Point, point: Point) -> None:
    """Of two points that the tables would not tell apart, only one is run."""
    methods = [canonical([each.draw, each.steps, each.classifiers]) for each in (known, point)]
    if methods[0] != methods[1] and (known.steps, known.classifiers) == (
        point.steps,
        point.classifiers,
    ):
        raise InputError(
            "sweep: has values such as 1 and 1.0, which may differ to the method but not in the "
            f"tables. Keep one, or list a classifier for each{at_point(point.swept)}"
        )


def _check_size(runs: int, samples: int, or_more: str) -> None:
    if runs > MAX_RUNS or samples > MAX_SAMPLES:
        raise InputError(
            f"the study has {runs:,} replicates of {samples:,} samples in all{or_more}; "
            f"the limits are {MAX_RUNS:,} replicates and {MAX_SAMPLES:,} samples"
        )


def _changed(base: dict[str, Any], changes: dict[str, Any], files: FileClasses) -> Experiment:
    for key, value in changes.items():
        try:
            base = base if is_one_prior(key) else with_value(base, key, value)
        except InputError as error:
            raise InputError(f"sweep: in '{key}', {error}") from None
    try:
        return validated(Experiment, with_priors(base, changes, files))
    except InputError as error:
        raise InputError(f"{error}{at_point(changes)}") from None


def _spelled_out(
    grid: list[Axis], base: dict[str, Any], files: FileClasses
) -> list[dict[str, list[Any]]]:
    """Ranges as lists. The model knows which keys take whole numbers, so it is shown one point."""
    starts = {
        key: values.start if isinstance(values, SweepRange) else values[0]
        for axis in grid
        for key, values in axis.items()
    }
    first = _dump(_changed(base, starts, files))

    def listed(key: str, values: SweepRange | list[Any]) -> list[Any]:
        if isinstance(values, SweepRange):
            return values.values(whole=takes_whole_numbers(first, key))
        return values

    return [{key: listed(key, values) for key, values in axis.items()} for axis in grid]


def _base_values(base: dict[str, Any], keys: list[str], resolver: Resolver) -> dict[str, Any]:
    try:
        return _resolve(validated(Experiment, base), keys, resolver).swept if keys else {}
    except InputError:  # it is complete only with the sweep's values
        return {}


def _dump(experiment: Experiment) -> dict[str, Any]:
    return experiment.model_dump(serialize_as_any=True)


def _resolve(experiment: Experiment, swept: list[str], resolver: Resolver) -> Point:
    settings, source = _dump(experiment), experiment.source
    if settings["validation"] is None and source.needs_validation:
        settings["validation"] = FoldSettings().model_dump()
    validations = _validations(settings["validation"])
    in_force = settings | _implied(settings, source)
    steps = _steps(experiment)
    point = Point(
        swept={key: _plain(value_at(in_force, key)) for key in swept},
        draw=Draw(source, _stream(experiment)),
        replicate=experiment.replicate - 1,
        replicates=experiment.replicates,
        seed=experiment.seed if any(plan != "loo" for plan in validations.values()) else 0,
        steps=resolver.steps(steps, experiment.seed),
        classifiers=resolver.classifiers(experiment.classifiers, steps, experiment.seed),
        priors=experiment.priors,
        loss=experiment.loss,
        positive=experiment.positive,
        validations=validations,
        predict=[each if isinstance(each, list) else [each] for each in experiment.predict],
        exact=experiment.exact,
        times=experiment.times,
        false_alarm=experiment.false_alarm,
    )
    check(point)
    point = _without_defaults(point, swept)
    _check_drawing_priors(point, settings)
    return point


def _check_drawing_priors(point: Point, settings: dict[str, Any]) -> None:
    """Samples depend on the source alone, so the experiment's priors cannot draw their classes."""
    design, key = point.draw.source.design, source_key(point.draw.source)
    if design and design.random and point.priors and settings[key].get("priors", ...) is None:
        raise InputError(
            f"priors: these weigh the errors, but {key}.priors draws the classes of "
            f"{design.random[0]}_total. Move them there, or set both"
        )


def _validations(given: Any) -> dict[str, Validation]:
    """Alone, leave-one-out is the split `cv`. In a list it has a split of its own."""
    found: dict[str, Validation] = {}
    for plan in given if isinstance(given, list) else [given]:
        if plan == "loo":
            found["loo" if isinstance(given, list) else "cv"] = "loo"
        elif isinstance(plan, dict) and "bootstrap" in plan:
            found["bootstrap"] = Bootstrap(plan["bootstrap"])
        elif isinstance(plan, dict):
            found["cv"] = Folds(**plan)
    return {name: found[name] for name in ("loo", "cv", "bootstrap") if name in found}


def _steps(experiment: Experiment) -> dict[str, Any]:
    has_it = any(step.method == "standardize" for step in experiment.steps.values())
    if has_it or not experiment.standardize:
        return experiment.steps
    if "standardize" in experiment.steps:
        raise InputError("standardize: another step has that name. List them all under `steps`")
    return {"standardize": STANDARDIZE} | experiment.steps


def _stream(experiment: Experiment) -> Stream:
    if not experiment.source.is_random:
        return Stream()
    if experiment.rng == "matlab" and experiment.source.design:
        return Stream(experiment.seed, matlab_script(experiment.draws, experiment.source))
    return Stream(experiment.seed)


def _without_defaults(point: Point, swept: list[str]) -> Point:
    """A default that is written out becomes one that is not, so no later stage can tell."""
    design, priors, loss = point.draw.source.design, point.priors, point.loss
    if design and priors:
        weights = in_class_order("priors", priors, design.classes)
        point = replace(point, priors=None) if in_proportion(weights, design.priors) else point
    if design and point.positive == design.classes[-1]:
        point = replace(point, positive=None)
    places = range(len(loss or []))
    counts_errors = loss == [[i != j for j in places] for i in places]
    # In a sweep over losses, every point needs its risk.
    if loss and counts_errors and not any(key.partition(".")[0] == "loss" for key in swept):
        point = replace(point, loss=None)
    return point


def _implied(settings: dict[str, Any], source: Source) -> dict[str, Any]:
    """The values in force of keys whose default follows from the source."""
    if (design := source.design) is None:
        return {}
    key, priors = source_key(source), dict(zip(design.classes, design.priors, strict=True))
    sizes = {s: n for s, n in default_sizes(len(priors)).items() if s not in design.random}
    own = sizes | {"features": len(design.features), "priors": priors}
    return {
        key: {name: own.get(name) if v is None else v for name, v in settings[key].items()},
        "priors": settings["priors"] or priors,
        "positive": settings["positive"] or design.classes[-1],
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
