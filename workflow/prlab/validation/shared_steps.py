"""Which steps one fit can serve, and pipelines that are trained with such fits."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace

from prlab.classifiers.base import Classifier
from prlab.errors import InputError
from prlab.numerics.arrays import Groups
from prlab.steps.base import Step
from prlab.validation.pipeline import Pipeline


def _counted_by(step: Step) -> str | None:
    """A subclass does not inherit this promise, since it may give other features."""
    declared = vars(type(step))
    return declared.get("counted_by") if step.is_nested and "per_feature" in declared else None


def kept_by(step: Step) -> int | None:
    """How many of a wider fit's features the step gives. None if it needs a fit of its own."""
    return getattr(step, option) if (option := _counted_by(step)) else None


def fit_of(step: Step) -> object:
    """The same for all the steps that one fit can serve."""
    if (option := _counted_by(step)) and kept_by(step):
        step = replace(step, **{option: 1})
    return type(step), repr(step)


def widest(steps: Iterable[Step]) -> Step:
    return max(steps, key=lambda step: kept_by(step) or 0)


class SharedSteps:
    """Trains models on one batch of samples. Pipelines that begin alike share their steps' fits."""

    def __init__(self, models: Iterable[Classifier], groups: Groups) -> None:
        self.groups = groups
        self._alike: dict[object, list[Step]] = {}
        for step in (step for model in models for step in _steps(model)):
            self._alike.setdefault(fit_of(step), []).append(step)
        # By the fit and the steps before it. None where the widest step cannot be trained.
        self._trained: dict[object, Step | None] = {}

    def train(self, model: Classifier) -> Classifier:
        """The rule is that of `model.train`, to the last digit. `model` is left as it is."""
        return self._train(model.untrained(model.classes_), self.groups, "")

    def _train(self, model: Classifier, groups: Groups, before: str) -> Classifier:
        if not isinstance(model, Pipeline):
            return model.train(groups)
        steps = {name: step.untrained(model.classes_) for name, step in model.steps.items()}
        for name, step in steps.items():
            if wider := self._wider(step, groups, before):
                steps[name] = _narrowed(wider, step)
                groups = [steps[name].apply(group) for group in groups]
            else:
                groups = step.train_and_apply(groups)
            before += repr((type(step), step))
        classifier = self._train(model.classifier.untrained(model.classes_), groups, before)
        return model.made_of(steps, classifier, groups[0].shape[:-2])

    def _wider(self, step: Step, groups: Groups, before: str) -> Step | None:
        alike, key = self._alike[fit_of(step)], (fit_of(step), before)
        if len(alike) == 1 or type(step).train_and_apply is not Step.train_and_apply:
            return None
        if key not in self._trained:
            self._trained[key] = None
            with suppress(InputError):  # each step then has a fit, and a fault, of its own
                self._trained[key] = widest(alike).untrained(step.classes_).train(groups)
        return self._trained[key]


def _steps(model: Classifier) -> Iterator[Step]:
    while isinstance(model, Pipeline):
        yield from model.steps.values()
        model = model.classifier


def _narrowed(trained: Step, like: Step) -> Step:
    """The trained step, with only as many features as `like` asks for."""
    if not (count := kept_by(like)):
        return trained
    step = copy(trained)
    vars(step).update(vars(like))
    vars(step).update({name: getattr(step, name)[..., :count].copy() for name in step.per_feature})
    return step
