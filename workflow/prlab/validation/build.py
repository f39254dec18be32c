"""The untrained model that a point's settings describe."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import product, takewhile
from typing import Any, Self

import numpy as np

from prlab.classifiers import classifier_class, method_class
from prlab.classifiers.base import Classifier
from prlab.classifiers.external import ExternalClassifier
from prlab.errors import InputError
from prlab.external.loading import instantiate
from prlab.method import Method, is_native
from prlab.numerics.arrays import Groups
from prlab.settings.categories import encoded_names
from prlab.settings.point import MethodSettings, Point
from prlab.settings.problem import Problem
from prlab.steps import step_class
from prlab.steps.base import Step
from prlab.steps.encode import Encode
from prlab.steps.external import ExternalStep
from prlab.validation.chosen import Chosen
from prlab.validation.composite import Wrapper
from prlab.validation.pipeline import Encoded, Pipeline, for_batches, pipeline


def build(point: Point, name: str, problem: Problem) -> Classifier:
    """The steps, the choice of options and the classifier, as one model that takes batches."""
    settings = point.classifiers[name]
    steps = point.steps_before(name) if method_class(settings.method).learns else {}

    def candidate(steps: dict[str, MethodSettings], chosen: dict[str, Any]) -> Classifier:
        own = {key: value for key, value in chosen.items() if not key.startswith("steps.")}
        target = classifier_class(settings.method)
        adapter = partial(ExternalClassifier, by_posteriors=settings.reject is not None)

        def model(problem: Problem) -> Classifier:
            classifier = _make(target, adapter, _with(settings, own), problem)
            return pipeline(_steps(steps, problem, chosen), classifier)

        return for_batches(_on_numbers(model, problem))

    if not settings.choose:
        return candidate(steps, {}).untrained(np.array(problem.classes))

    def is_shared(step: str) -> bool:
        """By all the candidates, and blind to the labels, so that one fit serves the choice."""
        is_chosen = any(key.startswith(f"steps.{step}.") for key in settings.choose)
        return not is_chosen and not getattr(step_class(steps[step].method), "uses_labels", True)

    first = {
        step: steps[step] for step in takewhile(is_shared, {} if problem.categories else steps)
    }
    rest = {step: own for step, own in steps.items() if step not in first}
    grid = [dict(zip(settings.choose, v, strict=True)) for v in product(*settings.choose.values())]
    chosen = Chosen([candidate(rest, each) for each in grid], grid, problem.priors, settings.seed)
    model = for_batches(pipeline(_steps(first, problem, {}), chosen))
    return model.untrained(np.array(problem.classes))


def check_fit(model: Classifier, point: Point, name: str, problem: Problem) -> None:
    """Raise an `InputError` if what is asked of the model is impossible, whatever the samples."""
    settings = point.classifiers[name]
    if len(problem.classes) == 1:
        if not method_class(settings.method).estimates_densities:
            raise InputError(
                "needs two classes or more. Of one alone, bayes, parzen, knn and mixture estimate "
                "the density"
            )
        if settings.choose or settings.reject or point.validations or point.predict:
            raise InputError(
                "one class alone has no decisions, so no choose, reject, validation or predict"
            )
    if settings.reject is not None and not model.has_posteriors:
        raise InputError("reject: needs a method with posteriors, such as bayes, knn or logistic")


def chooses_by_leave_one_out(point: Point, name: str) -> bool:
    """Or else by folds, for a classifier that has `choose`. The problem plays no part in that."""
    model = build(point, name, Problem([], [], None, None, None, 0, False, None, None))
    while not isinstance(model, Chosen):
        assert isinstance(model, Wrapper)
        (model,) = model.inner
    return model.by_leave_one_out


@dataclass
class _NoRule(Classifier):
    def train(self, groups: Groups) -> Self:
        return self


def build_steps(point: Point, problem: Problem) -> Classifier:
    """The experiment's steps alone, to be described."""
    model = _on_numbers(lambda own: Pipeline(_steps(point.steps, own, {}), _NoRule()), problem)
    return for_batches(model).untrained(np.array(problem.classes))


def _on_numbers(model: Callable[[Problem], Classifier], problem: Problem) -> Classifier:
    """The model, behind a step that encodes the categories unless it can use them as such."""
    if not problem.categories:
        return model(problem)
    if (direct := model(problem)).takes_categories:
        return direct
    names = encoded_names(problem.features, problem.categories)
    numeric = model(problem._replace(features=names, categories=None))
    return Encoded({"encode": Encode(problem.categories)}, numeric)


def _steps(
    steps: dict[str, MethodSettings], problem: Problem, chosen: dict[str, Any]
) -> dict[str, Step]:
    made = {}
    for name, settings in steps.items():
        prefix = f"steps.{name}."
        own = {key.removeprefix(prefix): v for key, v in chosen.items() if key.startswith(prefix)}
        made[name] = _make(step_class(settings.method), ExternalStep, _with(settings, own), problem)
    return made


def _with(settings: MethodSettings, options: dict[str, Any]) -> MethodSettings:
    return replace(settings, options=settings.options | options)


def _make(
    target: Any, adapter: Callable[..., Method], settings: MethodSettings, problem: Problem
) -> Any:
    if is_native(target):
        return target.for_problem(problem._replace(seed=settings.seed), settings.options)
    return adapter(partial(instantiate, target, settings.options), settings.seed)
