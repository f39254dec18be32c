"""Steps and a classifier, trained as one. So in a fold the steps see the training part alone."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.kinds import by_kind
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic
from prlab.steps.base import Step
from prlab.steps.standardize import Standardize
from prlab.validation.composite import Composite, Looped, Wrapper


@dataclass
class Pipeline(Wrapper):
    steps: dict[str, Step]
    classifier: Classifier

    @property
    def inner(self) -> list[Classifier]:
        return [self.classifier]

    @property
    def takes_batches(self) -> bool:
        return all(each.takes_batches for each in (*self.steps.values(), self.classifier))

    @property
    def first_step(self) -> Step:
        return next(iter(self.steps.values()))

    def after_first_step(self) -> Classifier:
        later = dict(list(self.steps.items())[1:])
        rest = Pipeline(later, self.classifier) if later else self.classifier
        return rest.untrained(self.classes_)

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        for step in self.steps.values():
            features = step.untrained(self.classes_).check_sizes(sizes, features)
        super().check_sizes(sizes, features)

    def train(self, groups: Groups) -> Self:
        steps = {name: step.untrained(self.classes_) for name, step in self.steps.items()}
        for step in steps.values():
            groups = step.train_and_apply(groups)
        classifier = self.classifier.untrained(self.classes_).train(groups)
        return self.made_of(steps, classifier, groups[0].shape[:-2])

    def made_of(
        self, steps: dict[str, Step], classifier: Classifier, batch: tuple[int, ...]
    ) -> Self:
        """With these as its trained parts."""
        vars(self).pop("linear_steps_", None)
        self.steps_, self.classifier_, self.batch_ = steps, classifier, batch
        return self

    def apply_steps(self, samples: Array) -> Array:
        for step in self.steps_.values():
            samples = step.apply(samples)
        return samples

    def classify(self, samples: Array) -> Outcome:
        return self.classifier_.classify(self.apply_steps(samples))

    def decisions(self, samples: Array) -> Array:
        return self.classifier_.decisions(self.apply_steps(samples))

    def posteriors(self, samples: Array) -> Array | None:
        return self.classifier_.posteriors(self.apply_steps(samples))

    def distances(self, samples: Array) -> Array | None:
        return self.classifier_.distances(self.apply_steps(samples))

    def log_densities(self, samples: Array) -> Array | None:
        """Only behind steps that just scale the features. Any other gives another space."""
        own = self.linear_steps_
        if not (own and all(step.is_diagonal for step in own.maps)):
            return None
        inner = self.classifier_.log_densities(self.apply_steps(samples))
        stretch = sum(np.log(step.matrix).sum(axis=-1, keepdims=True) for step in own.maps)
        return None if inner is None else inner + stretch

    @classmethod
    def classify_together(cls, models: Sequence[Self], samples: Array) -> list[Outcome]:
        """Classifiers of one method can share work only where their steps are the same."""

        def of_one_kind(alike: list[Self]) -> list[Outcome]:
            inner = [model.classifier_ for model in alike]
            return inner[0].classify_together(inner, alike[0].apply_steps(samples))

        return by_kind(
            of_one_kind, models, lambda model: (repr(model.steps), type(model.classifier))
        )

    @property
    def is_quadratic(self) -> bool:
        return super().is_quadratic and all(step.is_linear for step in self.steps.values())

    @cached_property
    def linear_steps_(self) -> LinearSteps | None:
        """None if a step is not linear. Most fits are of folds, and never need it."""
        steps = self.steps_.values()
        is_linear = all(step.is_linear for step in steps)
        return LinearSteps([step.linear_map() for step in steps]) if is_linear else None

    def quadratic(self) -> Quadratic | None:
        rule = self.classifier_.quadratic()
        return steps.rule_before(rule) if rule and (steps := self.linear_steps_) else None

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        own = self.linear_steps_
        return self.classifier_.describe(LinearSteps([*steps.maps, *own.maps])) if own else {}

    def describe_fit(self) -> dict[str, Array]:
        """`standardized` tells that these numbers are not in the features' own units."""
        found = self.classifier_.describe_fit()
        if found and any(isinstance(step, Standardize) for step in self.steps_.values()):
            found["standardized"] = np.ones(self.batch_)
        return found

    def linear_steps(self) -> LinearSteps | None:
        own, inner = self.linear_steps_, self.classifier_.linear_steps()
        return LinearSteps([*own.maps, *inner.maps]) if own and inner else None

    def left_out(self) -> list[int]:
        """Only where the steps keep each feature in its place."""
        left_out = self.classifier_.left_out()
        own = self.linear_steps_ if left_out else None
        return left_out if own and all(step.is_diagonal for step in own.maps) else []

    def choices(self) -> dict[str, Array]:
        return self.classifier_.choices()

    def describe_steps(self) -> dict[tuple[str, str], Array]:
        own = {(name, k): v for name, s in self.steps_.items() for k, v in s.describe().items()}
        return own | self.classifier_.describe_steps()


class Encoded(Pipeline):
    """Its one step turns categories into numbers. The rule is written out in those numbers."""

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        return self.classifier_.describe()

    def left_out(self) -> list[int]:
        return []  # of a category's features, one always follows from the others


def pipeline(steps: dict[str, Step], classifier: Classifier) -> Classifier:
    """The classifier behind the steps, less a last one that would change nothing."""
    steps = dict(steps)
    if steps:
        name, last = steps.popitem()
        if needed := last.before(classifier):
            steps[name] = needed
    return Pipeline(steps, classifier) if steps else classifier


def for_batches(model: Classifier) -> Classifier:
    """The loop over training sets lies as far inside as it can, so that steps can be shared."""
    if model.takes_batches:
        return model
    if isinstance(model, Pipeline) and all(step.takes_batches for step in model.steps.values()):
        return replace(model, classifier=for_batches(model.classifier))
    return Looped(model)


def is_composite(model: Classifier) -> bool:
    """Whether it is one, apart from its steps."""
    return (
        is_composite(model.classifier)
        if isinstance(model, Pipeline)
        else isinstance(model, Composite)
    )
