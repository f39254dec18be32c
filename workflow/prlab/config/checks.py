"""Whether a point's settings fit one another, as far as that can be told without samples."""

from dataclasses import fields
from typing import Any

from prlab.classifiers import method_class
from prlab.config.messages import under
from prlab.errors import InputError
from prlab.evaluation.problem import make_problem, position
from prlab.settings.point import Draw, Point
from prlab.sources import rows_per_replicate

MAX_VALUES = 5 * 10**8  # samples × features in one replicate: 4 GB
MAX_SKIPPED = 10**10


def check(point: Point) -> None:
    draw = point["draw"]
    if "classes" in draw:
        make_problem(point, draw["classes"], draw["features"])
        _check_sizes(point)
    for name, settings in point["classifiers"].items():
        try:
            _check_classifier(settings, draw)
        except InputError as error:
            raise InputError(under(f"classifiers.{name}", str(error))) from None


def _check_sizes(point: Point) -> None:
    draw, plan = point["draw"], point["validation"]
    if (values := rows_per_replicate(draw) * len(draw["features"])) > MAX_VALUES:
        raise InputError(
            f"{draw['source']}: one draw has {values:,} values; the limit is {MAX_VALUES:,}"
        )
    training = sum(draw.get("train", []))
    if plan and not training:
        raise InputError("validation: needs training samples")
    if isinstance(plan, dict) and plan["folds"] > training:
        raise InputError(f"validation.folds: {plan['folds']} are more than the {training} samples")
    if script := draw.get("script"):
        skips = [n if kind in ("rand", "randn", "unused") else None for kind, n in script]
        lead = skips.index(None)
        each = sum(filter(None, skips[lead:]))
        skipped = sum(filter(None, skips)) + (values + each) * point["replicate"]
        if (skipped := skipped + each * (point["replicates"] - 1)) > MAX_SKIPPED:
            raise InputError(
                f"rng: MATLAB's stream would have to pass over {skipped:,} numbers for `draws` and "
                f"`replicate`; the limit is {MAX_SKIPPED:,}"
            )


def _check_classifier(settings: dict[str, Any], draw: Draw) -> None:
    method = method_class(settings["method"])
    if "classes" not in draw:
        if "means" in {field.name for field in fields(method)}:
            raise InputError("needs the true parameters, which a file does not have")
        return
    counts = draw.get("train", [0])
    if method.learns and not any(counts):
        raise InputError("needs training samples, and this source gives none")
    if "feature" in settings:
        position(settings["feature"], draw["features"])
    for option, most in (("k", sum(counts)), ("prototypes", min(counts))):
        given = settings.get(option, 0)
        if (largest := max(given) if isinstance(given, list) else given) > most:
            raise InputError(f"{option}: {largest} is more than the {most} training samples allow")
