"""A batch whose training sets have rules of their own, and the loop that makes them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import FitError, result_or_why
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.statistics import outer

Index = tuple[Any, ...]  # into the axes of a batch: one training set, or a mask of several


def for_each_part[Part, Result](
    batch: tuple[int, ...],
    parts: Sequence[tuple[Index, Part]],
    work: Callable[[Index, Part], Result],
) -> list[Result]:
    found = [result_or_why(work, *part) for part in parts]
    return all_or_fail(batch, [index for index, _ in parts], found)


def all_or_fail[Result](
    batch: tuple[int, ...], places: Sequence[Index], found: Sequence[Result | FitError]
) -> list[Result]:
    """The results of a batch's parts. A failed fit marks all that fail for the same cause."""
    errors = [(at, own) for at, own in zip(places, found, strict=True) if isinstance(own, FitError)]
    if errors:
        first, failed = errors[0][1], np.zeros(batch, bool)
        for at, error in errors:
            failed[at] = error.failed if error.details == first.details else False
        raise first.of(failed)
    return [own for own in found if not isinstance(own, FitError)]


class Wrapper(Classifier):
    """A model around others. Before training, it has the properties that they have."""

    @property
    def inner(self) -> list[Classifier]:
        raise NotImplementedError

    def _each(self) -> list[Classifier]:
        return [model.untrained(self.classes_) for model in self.inner]

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        for model in self._each():
            model.check_sizes(sizes, features)

    @property
    def max_refits(self) -> int:
        return min(model.max_refits for model in self.inner)

    @property
    def has_scores(self) -> bool:
        return all(model.has_scores for model in self._each())

    def roc_scores(self, outcome: Outcome, positive: int | slice) -> Array:
        return self.inner[0].roc_scores(outcome, positive)

    @property
    def has_posteriors(self) -> bool:
        return all(model.has_posteriors for model in self._each())

    def posteriors_of(self, support: Array) -> Array:
        return self.inner[0].posteriors_of(support)

    @property
    def is_quadratic(self) -> bool:
        return all(model.is_quadratic for model in self.inner)


class Composite(Wrapper):
    """It asks each part's rule, and puts the answers together in the order of the batch."""

    batch_: tuple[int, ...]
    parts_: list[tuple[Index, Classifier]]

    def train_parts(self, parts: list[tuple[Index, Classifier]], groups: Groups) -> Self:
        self.batch_ = groups[0].shape[:-2]

        def trained(index: Index, model: Classifier) -> tuple[Index, Classifier]:
            return index, model.untrained(self.classes_).train([g[index] for g in groups])

        self.parts_ = for_each_part(self.batch_, parts, trained)
        return self

    def classify(self, samples: Array) -> Outcome:
        found = self._apply(lambda model, own: model.classify(own), samples)
        decisions = self._joined([each.decisions for each in found])
        return Outcome(decisions, self._joined([each.support for each in found], by_class=True))

    def decisions(self, samples: Array) -> Array:
        return self._joined(self._apply(lambda model, own: model.decisions(own), samples))

    def posteriors(self, samples: Array) -> Array | None:
        return self._if_all(self._apply(lambda model, own: model.posteriors(own), samples))

    def log_densities(self, samples: Array) -> Array | None:
        return self._if_all(self._apply(lambda model, own: model.log_densities(own), samples))

    def distances(self, samples: Array) -> Array | None:
        return self._if_all(self._apply(lambda model, own: model.distances(own), samples))

    def _if_all(self, found: list[Any]) -> Array | None:
        return None if any(each is None for each in found) else self._joined(found, by_class=True)

    def _apply(self, function: Callable[[Classifier, Array], Any], samples: Array) -> list[Any]:
        samples = np.broadcast_to(samples, self.batch_ + samples.shape[-2:])
        return for_each_part(
            self.batch_, self.parts_, lambda index, model: function(model, samples[index])
        )

    def _joined(self, values: list[Array], by_class: bool = False) -> Array:
        """The parts' arrays as one. Where their lengths differ, the shorter are filled with NaN."""
        lead = (slice(None),) if by_class else ()
        # A part keeps an axis for its training sets unless it is a single one.
        skipped = len(lead) + np.ndim(np.empty(self.batch_, bool)[self.parts_[0][0]])
        shapes = [np.shape(each)[skipped:] for each in values]
        longest = map(max, zip(*shapes, strict=True))
        shape = (*np.shape(values[0])[: len(lead)], *self.batch_, *longest)
        is_ragged = len(set(shapes)) > 1
        whole = (
            np.full(shape, np.nan) if is_ragged else np.empty(shape, np.asarray(values[0]).dtype)
        )
        for (index, _), each, own in zip(self.parts_, values, shapes, strict=True):
            whole[*lead, *index, *map(slice, own)] = each
        return whole

    def _gathered[Key](
        self, describe: Callable[[Classifier, Index], dict[Key, Array]]
    ) -> dict[Key, Array]:
        """The quantities that all parts have in the same form."""
        first, *others = found = [describe(model, index) for index, model in self.parts_]
        shared = (
            k for k in first if all(k in o and np.ndim(o[k]) == np.ndim(first[k]) for o in others)
        )
        return {key: self._joined([each[key] for each in found]) for key in shared}

    def quadratic(self) -> Quadratic | None:
        if not self.is_quadratic:  # so it is for all replicates or none, whatever each has chosen
            return None
        rules = [model.quadratic() for _, model in self.parts_]
        if not all(rules):
            return None
        centres, weights, constants, matrices = map(list, zip(*rules, strict=True))
        linear = Quadratic(*map(self._joined, (centres, weights, constants)))
        if all(matrix is None for matrix in matrices):
            return linear
        full = [0 * outer(w, w) if m is None else m for w, m in zip(weights, matrices, strict=True)]
        return linear._replace(matrix=self._joined(full))

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        return self._gathered(lambda model, index: model.describe(steps.of(index)))

    def describe_fit(self) -> dict[str, Array]:
        return self._gathered(lambda model, _: model.describe_fit())

    def linear_steps(self) -> LinearSteps | None:
        return None if self.parts_[1:] else self.parts_[0][1].linear_steps()

    def left_out(self) -> list[int]:
        return sorted({j for _, model in self.parts_ for j in model.left_out()})

    def choices(self) -> dict[str, Array]:
        return self._gathered(lambda model, _: model.choices())

    def describe_steps(self) -> dict[tuple[str, str], Array]:
        return self._gathered(lambda model, _: model.describe_steps())


@dataclass
class Looped(Composite):
    """A model that takes one training set at a time, for a whole batch."""

    model: Classifier

    @property
    def inner(self) -> list[Classifier]:
        return [self.model]

    def train(self, groups: Groups) -> Self:
        return self.train_parts([(i, self.model) for i in np.ndindex(groups[0].shape[:-2])], groups)


def has_loop(model: Classifier) -> bool:
    """Whether some part of it takes one training set at a time, and so gains nothing by a batch."""
    return isinstance(model, Looped) or (
        isinstance(model, Wrapper) and any(map(has_loop, model.inner))
    )
