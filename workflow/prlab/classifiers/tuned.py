"""A method whose option, such as k, is chosen on the training samples."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.refit import refuse_lone_samples, retrain_for_each_row
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_priors


@dataclass
class Tuned(Classifier):
    """For each training set, the candidate of least leave-one-out error; the earlier in a tie."""

    candidates: Sequence[Classifier]
    # The weights of the classes' errors, as for priors. Default: every sample counts alike.
    weights: ArrayLike | Mapping[Any, float] | None = None

    def __post_init__(self) -> None:
        if len({type(candidate) for candidate in self.candidates}) != 1:
            raise InputError("`candidates` must list one classifier or more, all of one method")

    @property
    def needs_centring(self) -> bool:
        return self.candidates[0].needs_centring

    @property
    def refits(self) -> bool:
        return True  # the sample left out must have no part in the choice

    @property
    def max_refits(self) -> int:
        return 2_000  # each refit holds a leave-one-out of its own

    def train(self, groups: Groups) -> Self:
        method = self.candidates[0]
        purpose = f"choosing `{method.tunable}`" if method.tunable else "choosing a classifier"
        refuse_lone_samples(groups, self.classes_, purpose)
        self.models_ = [each.untrained(self.classes_).train(groups) for each in self.candidates]
        shortcuts = method.leave_one_out_together(self.models_, groups)
        errors = [
            self.error(shortcut or retrain_for_each_row(model, groups))
            for model, shortcut in zip(self.models_, shortcuts, strict=True)
        ]
        self.choice_ = np.argmin(np.round(errors, 12), axis=0)  # rounding must not break a tie
        return self

    def error(self, outcomes: list[Outcome]) -> Array:
        counts = np.array([outcome.decisions.shape[-1] for outcome in outcomes])
        weights = counts / counts.sum()
        if self.weights is not None:
            weights = as_priors(self.weights, self.classes_)
        wrong = [np.count_nonzero(each.decisions != c, axis=-1) for c, each in enumerate(outcomes)]
        return np.asarray(sum(w * n for w, n in zip(weights / counts, wrong, strict=True)))

    def classify(self, samples: Array) -> Outcome:
        chosen = np.flatnonzero(np.bincount(np.ravel(self.choice_)))
        models = [self.models_[i] for i in chosen]
        outcome, *others = models[0].classify_together(models, samples)
        for i, other in zip(chosen[1:], others, strict=True):
            here = (self.choice_ == i)[..., None]
            outcome = Outcome(*(np.where(here, a, b) for a, b in zip(other, outcome, strict=True)))
        return outcome

    def score(self, outcome: Outcome, positive: int) -> Array:
        return self.candidates[0].score(outcome, positive)

    def posteriors(self, outcome: Outcome) -> Array | None:
        return self.candidates[0].posteriors(outcome)

    def describe(self) -> dict[str, Array]:
        option = self.candidates[0].tunable
        if option is None:
            return {"candidate": np.asarray(self.choice_ + 1)}
        values = np.array([getattr(candidate, option) for candidate in self.candidates])
        return {option: np.asarray(values[self.choice_])}
