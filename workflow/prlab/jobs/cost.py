"""A rough forecast of time, for cutting a study evenly and for asking a cluster."""

import math
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from prlab.classifiers import classifier_class, method_class
from prlab.classifiers.one_set import OneSetClassifier
from prlab.evaluation.study.sizes import batch_size
from prlab.external.loading import is_external
from prlab.method import is_native
from prlab.numerics.redundancy import MAX_FEATURES
from prlab.settings.point import Bootstrap, Folds, Point
from prlab.sources.base import Draw
from prlab.sources.sampler import Sampler
from prlab.steps import step_class
from prlab.steps.external import ExternalStep
from prlab.validation.chosen import FOLDS

# Seconds on one core of a current machine.
PER_VALUE_DRAWN = 1e-8
PER_EXACT_ERROR = 3e-5
PER_BATCH = 1e-3
PER_FOLD = 5e-6
PER_CALL = 2e-4  # of a function that draws one class of one replicate
PER_PRODUCT = 1e-10  # within a product of matrices
SIMULATED_ROWS = 100_000
BYTES_A_VALUE = 6  # in a file


class Size(NamedTuple):
    """Of one replicate."""

    rows: int
    features: int
    classes: int

    @property
    def values(self) -> int:
        return self.rows * self.features


def size(draw: Draw) -> Size:
    """A file's is guessed from its bytes, since every run makes a plan and few read the file."""
    if design := draw.source.design:
        return Size(design.rows, len(design.features), len(design.classes))
    there = filter(Path.exists, map(Path, draw.source.paths()))  # a job may be yet to make one
    files = [(path.stat().st_size, path) for path in there]
    features = _features(*max(files)) if files else 10
    return Size(max(sum(n for n, _ in files) // (BYTES_A_VALUE * features), 10), features, 10)


@cache
def _features(size: int, path: Path) -> int:
    """From the length of the first lines. A binary file then seems to have about 20.
    `size` keeps the cache from answering for a file that has since changed its length."""
    with path.open("rb") as file:
        head = file.read(2**18)
    return max(len(head) // max(len(head.splitlines()), 1) // BYTES_A_VALUE, 1)


def drawing(draw: Draw) -> float:
    """Seconds a replicate, which the points of one draw share."""
    known = size(draw)
    calls = 2 * known.classes if isinstance(draw.source, Sampler) else 0
    return known.values * PER_VALUE_DRAWN * (3 if draw.stream.script else 1) + calls * PER_CALL


def classifying(point: Point, without: Collection[str] = ()) -> float:
    """Seconds a replicate, for all the classifiers but those named."""
    each = (training(point, name) for name in point.classifiers if name not in without)
    return sum(each, _overhead(point))


def training(point: Point, name: str, known: Size | None = None) -> float:
    """Seconds a replicate for one classifier, with its steps, choices and folds."""
    settings, plan, design = (
        point.classifiers[name],
        point.validations.get("cv"),
        point.draw.source.design,
    )
    known = known or size(point.draw)
    rows, trained = known.rows, sum(design.train) if design else known.rows
    method, width = method_class(settings.method), _widths(point, name, known)[-1]

    def applied_to(rows: int) -> float:
        own = method.seconds(settings.options, trained, rows, width)
        return own + _steps(point, name, known, trained, rows)

    # Leave-one-out has folds too, for its AUC.
    folds = plan.repeats * plan.folds if isinstance(plan, Folds) else 50 if plan else 0
    folds += 50 if "loo" in point.validations else 0
    if issubclass(method, OneSetClassifier):  # no fit is cheaper for being one of a batch
        folds = 3 * folds + (200 if folds and point.replicates == 1 else 0)  # with the intervals'
    if isinstance(drawn := point.validations.get("bootstrap"), Bootstrap):
        folds += 3 * drawn.samples
    fit = applied_to(rows) + _overhead(point)
    fit += covariance_values(point, name, known) * (rows + width) * PER_PRODUCT
    fit += PER_EXACT_ERROR if point.exact and not method.uses_threads else 0
    seconds = fit * (1 + folds / 3) + folds * PER_FOLD
    if settings.choose:  # every fit makes a choice of its own
        candidates = math.prod(map(len, settings.choose.values()))
        is_quick = settings.choose.keys() == {method.tunable}  # one search serves them all
        seconds *= 2 if is_quick else FOLDS * candidates
        seconds += fit * rows if "loo" in point.validations.values() else 0
    if design and design.test is not None and point.exact and point.replicates == 1:
        seconds += (
            applied_to(SIMULATED_ROWS) if method.uses_threads or is_unknown(point, name) else 0
        )
    return seconds


def is_mostly_steps(point: Point, name: str) -> bool:
    """Whether fitting its steps takes longer than the classifier itself."""
    settings, known = point.classifiers[name], size(point.draw)
    rows, width = known.rows, _widths(point, name, known)[-1]
    tested = rows // 10 if point.validations else rows  # by most of its fits
    own = method_class(settings.method).seconds(settings.options, rows, tested, width)
    return not settings.choose and _steps(point, name, known, rows, tested) > own


def _steps(point: Point, name: str, known: Size, trained: int, rows: int) -> float:
    seconds, steps = 0.0, point.steps_before(name).values()
    for step, width in zip(steps, _widths(point, name, known), strict=False):
        target: Any = own if is_native(own := step_class(step.method)) else ExternalStep
        seconds += target.seconds(step.options, trained, rows, width)
    return seconds


def _widths(point: Point, name: str, known: Size) -> list[int]:
    """At most how many features each step gets, and then the classifier."""
    widths = [known.features]
    for step in point.steps_before(name).values():
        option = getattr(step_class(step.method), "counted_by", None)
        widths.append(
            step.options.get(option) or min(widths[-1], known.rows) if option else widths[-1]
        )
    return widths


def _overhead(point: Point) -> float:
    design, together = point.draw.source.design, min(batch_size(point.draw), point.replicates)
    if design and design.random:  # few replicates have the same class sizes
        together = 1 + together // 2000
    return PER_BATCH / together


def is_unknown(point: Point, name: str) -> bool:
    """Whether a classifier or one of its steps is other people's code, whose cost is a guess."""
    method, steps = point.classifiers[name].method, point.steps_before(name).values()
    if is_external(method) or not is_native(classifier_class(method)):
        return True
    is_foreign = (is_external(s.method) or not is_native(step_class(s.method)) for s in steps)
    return method_class(method).learns and any(is_foreign)


def covariance_values(point: Point, name: str, known: Size) -> int:
    """The numbers in the covariance matrices of one fit, at most."""
    settings = point.classifiers[name]
    is_diagonal = settings.options.get("covariance", "full") not in ("full", "shared")
    if is_diagonal or not method_class(settings.method).keeps_covariances:
        return 0
    return known.classes * min(_widths(point, name, known)[-1], MAX_FEATURES) ** 2
