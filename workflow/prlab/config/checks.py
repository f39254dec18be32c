"""Whether a point's settings fit one another, as far as that can be told without samples."""

from prlab.classifiers import method_class
from prlab.config.pipelines import within
from prlab.errors import InputError
from prlab.settings.point import Folds, Point
from prlab.settings.problem import Problem, make_problem
from prlab.sources import source_key
from prlab.sources.base import Design
from prlab.validation.build import build, build_steps, check_fit

MAX_VALUES = 5 * 10**8  # samples × features in one replicate: 4 GB
MAX_SKIPPED = 10**10


def check(point: Point) -> None:
    design, problem = point.draw.source.design, None
    if design:
        problem = make_problem(point, design.classes, design.features)
        _check_sizes(point, design)
        if point.steps and any(design.train):
            with within("steps"):
                build_steps(point, problem).check_sizes(design.train, len(design.features))
    for name in point.classifiers:
        with within(f"classifiers.{name}"):
            _check_classifier(point, name, problem)


def _check_sizes(point: Point, design: Design) -> None:
    plan, training = point.validations.get("cv"), sum(design.train)
    if (values := design.rows * len(design.features)) > MAX_VALUES:
        key = source_key(point.draw.source)
        raise InputError(f"{key}: one draw has {values:,} values; the limit is {MAX_VALUES:,}")
    if point.validations and not training:
        raise InputError("validation: needs training samples")
    if isinstance(plan, Folds) and plan.folds > training:
        raise InputError(f"validation.folds: {plan.folds} are more than the {training} samples")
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


def _check_classifier(point: Point, name: str, problem: Problem | None) -> None:
    """A file's problem is known only once it has been read."""
    method = method_class(point.classifiers[name].method)
    if method.needs_densities and problem is None:
        raise InputError("needs the true parameters, which a file does not have")
    if problem is None or problem.sizes is None:
        return
    if method.needs_densities and not problem.has_densities:
        raise InputError("needs the true densities: give the generator a `log_density`")
    if method.learns and not any(problem.sizes):
        raise InputError("needs training samples, and this source gives none")
    model = build(point, name, problem)
    check_fit(model, point, name, problem)
    model.check_sizes(problem.sizes, len(problem.features))
