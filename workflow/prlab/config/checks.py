"""Whether a point's settings fit one another, as far as that can be told without training."""

from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

from prlab.classifiers import method_class
from prlab.classifiers.refit import refuse_many_refits
from prlab.config.pipelines import within
from prlab.errors import FitError, InputError
from prlab.settings.point import Folds, MethodSettings, Point, at_point
from prlab.settings.problem import Problem, make_problem
from prlab.sources import source_key
from prlab.sources.base import Design, Samples
from prlab.validation.build import build, build_steps, check_fit
from prlab.validation.held_out import FOLDS

MAX_VALUES = 5 * 10**8  # samples × features in one replicate: 4 GB
MAX_SKIPPED = 10**10


def check(point: Point) -> None:
    """A file's problem is known only once it has been read."""
    design, methods = point.draw.source.design, point.classifiers.items()
    if design:
        problem = make_problem(point, design.classes, design.features)
        _check_sizes(point, design)
        _check_methods(point, problem, nullcontext)
    elif name := next((name for name, own in methods if _needs_densities(own)), None):
        raise InputError(
            f"classifiers.{name}: needs the true parameters, which a file does not have"
        )


def check_on_samples(point: Point, samples: Samples) -> None:
    """Where a file has too few samples for a method, its fit fails and the others go on."""
    sizes = [group.shape[-2] for group in samples.splits["train"]]
    try:
        problem = make_problem(point, samples.classes, samples.features, sizes, samples.categories)
        if isinstance(plan := point.validations.get("cv"), Folds):
            _check_folds(plan, max(sum(sizes), FOLDS))
        _check_methods(point, problem, partial(suppress, FitError))
    except InputError as error:
        raise InputError(f"{error}{at_point(point.swept)}") from None


def _check_methods(point: Point, problem: Problem, excusing: Callable[[], Any]) -> None:
    sizes = problem.sizes or []
    if point.steps and any(sizes):
        with within("steps"), excusing():
            build_steps(point, problem).check_sizes(sizes, len(problem.features))
    for name in point.classifiers:
        with within(f"classifiers.{name}"), excusing():
            _check_classifier(point, name, problem, sizes)


def _check_folds(plan: Folds, rows: int) -> None:
    if plan.folds > rows:
        raise InputError(f"validation.folds: {plan.folds} are more than the {rows} samples")


def _needs_densities(settings: MethodSettings) -> bool:
    return method_class(settings.method).needs_densities


def _check_sizes(point: Point, design: Design) -> None:
    plan, training = point.validations.get("cv"), sum(design.train)
    if (values := design.rows * len(design.features)) > MAX_VALUES:
        key = source_key(point.draw.source)
        raise InputError(f"{key}: one draw has {values:,} values; the limit is {MAX_VALUES:,}")
    if point.validations and not training:
        raise InputError("validation: needs training samples")
    if isinstance(plan, Folds):
        _check_folds(plan, training)
    if script := point.draw.stream.script:
        skips = [n if kind in ("rand", "randn", "unused") else None for kind, n in script]
        lead = skips.index(None)
        each = sum(filter(None, skips[lead:]))
        skipped = sum(filter(None, skips)) + (values + each) * point.replicate
        if (skipped := skipped + each * (point.replicates - 1)) > MAX_SKIPPED:
            raise InputError(
                f"rng: MATLAB's stream would have to pass over {skipped:,} numbers for `draws` and "
                f"`replicate`; the limit is {MAX_SKIPPED:,}"
            )


def _check_classifier(point: Point, name: str, problem: Problem, sizes: list[int]) -> None:
    method = method_class(point.classifiers[name].method)
    if method.needs_densities and not problem.has_densities:
        raise InputError("needs the true densities: give the generator a `log_density`")
    if method.learns and not any(sizes):
        raise InputError("needs training samples, and this source gives none")
    model = build(point, name, problem)
    check_fit(model, point, name, problem)
    model.check_sizes(sizes, len(problem.features))
    if "loo" in point.validations.values() and model.learns and not model.has_shortcut:
        refuse_many_refits(model, sum(sizes), len(problem.features))
