"""Whether a point's settings fit one another, as far as that can be told without samples."""

from dataclasses import fields

from prlab.classifiers import method_class
from prlab.config.messages import under
from prlab.errors import InputError
from prlab.evaluation.build import position
from prlab.settings.point import ClassifierSettings, Folds, Point
from prlab.settings.problem import make_problem
from prlab.sources import source_key
from prlab.sources.base import Design

MAX_VALUES = 5 * 10**8  # samples × features in one replicate: 4 GB
MAX_SKIPPED = 10**10


def check(point: Point) -> None:
    if design := point.draw.source.design:
        make_problem(point, design.classes, design.features)
        _check_sizes(point, design)
    for name, settings in point.classifiers.items():
        try:
            _check_classifier(settings, design)
        except InputError as error:
            raise InputError(under(f"classifiers.{name}", str(error))) from None


def _check_sizes(point: Point, design: Design) -> None:
    plan, training = point.validation, sum(design.train)
    if (values := design.rows * len(design.features)) > MAX_VALUES:
        key = source_key(point.draw.source)
        raise InputError(f"{key}: one draw has {values:,} values; the limit is {MAX_VALUES:,}")
    if plan and not training:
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


def _check_classifier(settings: ClassifierSettings, design: Design | None) -> None:
    method = method_class(settings.method)
    if design is None:
        if "means" in {field.name for field in fields(method)}:
            raise InputError("needs the true parameters, which a file does not have")
        return
    counts = design.train
    if method.learns and not any(counts):
        raise InputError("needs training samples, and this source gives none")
    if "feature" in settings.options:
        position(settings.options["feature"], design.features)
    for option, most in (("k", sum(counts)), ("prototypes", min(counts))):
        if (
            largest := max(settings.choose.get(option) or [settings.options.get(option, 0)])
        ) > most:
            raise InputError(f"{option}: {largest} is more than the {most} training samples allow")
