"""Options chosen on the training samples alone, by cross-validation within them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.refit import refuse_lone_samples
from prlab.errors import FitError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_priors
from prlab.text.canonical import canonical
from prlab.validation.composite import Composite
from prlab.validation.dealing import deal_each
from prlab.validation.folds import cross_validate_each, leave_each_out
from prlab.validation.together import Models, each_or_why

FOLDS = 5  # where leave-one-out has no shortcut


@dataclass
class Chosen(Composite):
    """For each training set, the candidate of least error; in a tie, the earlier one.

    A candidate that a training set cannot fit is passed over.
    """

    candidates: list[Classifier]
    options: list[dict[str, Any]]  # what sets each candidate apart
    # The weights of the classes' errors, as for priors. Default: every sample counts alike.
    weights: ArrayLike | Mapping[Any, float] | None = None
    seed: int = 0

    @property
    def inner(self) -> list[Classifier]:
        return self.candidates

    @property
    def depends_on_scale(self) -> bool:
        return any(model.depends_on_scale for model in self.candidates)

    @property
    def needs_centring(self) -> bool:
        return any(model.needs_centring for model in self.candidates)

    @property
    def max_refits(self) -> int:
        return 2_000  # each of them holds a cross-validation of its own

    @property
    def by_leave_one_out(self) -> bool:
        return all(model.has_shortcut for model in self.candidates)

    def train(self, groups: Groups) -> Self:
        purpose = FitError("choosing", name=", ".join(self.options[0]))
        refuse_lone_samples(groups, self.classes_, purpose)
        flat = [group.reshape(-1, *group.shape[-2:]) for group in groups]
        self.first_failure_: FitError | None = None
        errors = self._errors(self._each(), flat).reshape(-1, *groups[0].shape[:-2])
        if self.first_failure_ and (failed := np.isinf(errors).all(axis=0)).any():
            raise self.first_failure_.of(failed)
        self.choice_ = np.argmin(np.round(errors, 12), axis=0)  # rounding must not break a tie
        chosen = np.flatnonzero(np.bincount(np.ravel(self.choice_)))
        return self.train_parts(
            [((self.choice_ == i,), self.candidates[i]) for i in chosen], groups
        )

    def _errors(self, models: list[Classifier], groups: Groups) -> Array:
        """(models, training sets). Where a fit fails, the error is infinite."""
        errors = np.full((len(models), len(groups[0])), np.inf)
        found = each_or_why(
            lambda some: list(map(self._error, self._held_out(some, groups))), models
        )
        for model, row, own in zip(models, errors, found, strict=True):
            if not isinstance(own, FitError):
                row[:] = own
                continue
            self.first_failure_ = self.first_failure_ or own
            if (rest := ~np.broadcast_to(own.failed, row.shape)).any():
                row[rest] = self._errors([model], [group[rest] for group in groups])[0]
        return errors

    def _held_out(self, models: Models, groups: Groups) -> list[list[Outcome]]:
        if self.by_leave_one_out:
            return leave_each_out(models, groups)
        folds = min(FOLDS, sum(group.shape[-2] for group in groups))
        dealt = [each[:, 0] for each in deal_each(groups, folds, 1, self.seed)]
        return cross_validate_each(models, groups, dealt)

    def _error(self, outcomes: list[Outcome]) -> Array:
        counts = np.array([outcome.decisions.shape[-1] for outcome in outcomes])
        weights = counts / counts.sum()
        if self.weights is not None:
            weights = as_priors(self.weights, self.classes_)
        wrong = [np.count_nonzero(each.decisions != c, axis=-1) for c, each in enumerate(outcomes)]
        return np.asarray(sum(w * n for w, n in zip(weights / counts, wrong, strict=True)))

    def choices(self) -> dict[str, Array]:
        """An option that is not a number gets a quantity for each value, such as `kernel=rbf`,
        which is 1 where that was chosen. Its mean over replicates is then a share."""
        found = {}
        for name in self.options[0]:
            values = [each[name] for each in self.options]
            if all(type(value) in (int, float) for value in values):
                found[name] = np.asarray(np.array(values, float)[self.choice_])
                continue
            texts = [value if isinstance(value, str) else canonical(value) for value in values]
            for text in dict.fromkeys(texts):
                found[f"{name}={text}"] = np.asarray(np.array(texts)[self.choice_] == text, float)
        return found
