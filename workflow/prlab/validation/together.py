"""Several models on the same samples, with the work that they have in common done once."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import batched
from typing import Any

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.knn import KNN
from prlab.classifiers.parzen import Parzen
from prlab.errors import CodeError, FitError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.kinds import by_kind
from prlab.steps.base import Step
from prlab.validation.pipeline import Pipeline

Models = Sequence[Classifier]
MAX_RULES = 16  # that share their distances. Each may hold a copy of the samples


def train_and_classify(models: Models, groups: Groups, samples: Array) -> list[Outcome]:
    """Each model's outcome on `samples`, when it is trained on `groups`."""
    classes = models[0].classes_

    def of_one_kind(alike: list[Any]) -> list[Outcome]:
        if isinstance(alike[0], Pipeline):
            return _behind_one_step(alike, groups, samples)
        rules = (model.untrained(classes).train(groups) for model in alike)
        if type(alike[0]) in (KNN, Parzen):  # a user's subclass may measure in another way
            batches = batched(rules, MAX_RULES, strict=False)
            return [each for some in batches for each in some[0].classify_together(some, samples)]
        return [rule.classify(samples) for rule in rules]  # one at a time, as a rule may be large

    def kind(model: Classifier) -> object:
        return _fit_of(model.first_step) if isinstance(model, Pipeline) else type(model)

    return by_kind(of_one_kind, models, kind)


def _behind_one_step(models: list[Pipeline], groups: Groups, samples: Array) -> list[Outcome]:
    """The first step is fitted for the model that keeps the most of its features."""
    widest = max((model.first_step for model in models), key=lambda step: _kept(step) or 0)
    step = widest.untrained(models[0].classes_)
    groups, samples = step.train_and_apply(groups), step.apply(samples)

    def of_one_width(alike: list[Pipeline]) -> list[Outcome]:
        count, rest = _kept(alike[0].first_step), [model.after_first_step() for model in alike]
        return train_and_classify(rest, [g[..., :count] for g in groups], samples[..., :count])

    return by_kind(of_one_width, models, lambda model: _kept(model.first_step))


def _counted_by(step: Step) -> str | None:
    """A subclass does not inherit this promise, since it may give other features."""
    return vars(type(step)).get("counted_by")


def _kept(step: Step) -> int | None:
    """How many of the step's features go on; None for all."""
    return getattr(step, option) if (option := _counted_by(step)) else None


def _fit_of(step: Step) -> object:
    """The same for all the steps that one fit can serve."""
    if (option := _counted_by(step)) and _kept(step):
        step = replace(step, **{option: 1})
    return type(step), repr(step)


def each_or_why[Result](
    work: Callable[[Models], Sequence[Result]], models: Models
) -> list[Result | FitError]:
    """`work` on all the models at once. If a fit fails, it is done again on each half of them, so
    that the fault is that of one model alone."""
    try:
        return list(work(models))
    except CodeError:
        raise
    except FitError as error:
        if len(models) == 1:
            return [error]
    middle = len(models) // 2
    return each_or_why(work, models[:middle]) + each_or_why(work, models[middle:])
