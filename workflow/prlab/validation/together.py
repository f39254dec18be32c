"""Several models on the same samples, with the work that they have in common done once."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import batched
from typing import Any

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.knn import KNN
from prlab.classifiers.parzen import Parzen
from prlab.classifiers.refit import one_by_one
from prlab.errors import FitError, result_or_why
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.kinds import by_kind
from prlab.validation.composite import Looped, all_or_fail
from prlab.validation.pipeline import Pipeline
from prlab.validation.shared_steps import fit_of, kept_by, widest
from prlab.workers import spread

Models = Sequence[Classifier]
MAX_RULES = 16  # that share their distances. Each may hold a copy of the samples
SHARING_DISTANCES = (KNN, Parzen)  # not a user's subclass, which may measure in another way


def train_and_classify(models: Models, groups: Groups, samples: Array) -> list[Outcome]:
    """Each model's outcome on `samples`, when it is trained on `groups`."""

    def of_one_kind(alike: list[Any]) -> list[Outcome]:
        if isinstance(alike[0], Pipeline):
            return _behind_one_step(alike, groups, samples)
        if isinstance(alike[0], Looped):
            return _set_by_set(alike, groups, samples)
        if type(alike[0]) not in SHARING_DISTANCES:
            return one_by_one(alike, groups, samples)
        rules = (model.untrained(model.classes_).train(groups) for model in alike)
        batches = batched(rules, MAX_RULES, strict=False)
        return [each for some in batches for each in some[0].classify_together(some, samples)]

    def kind(model: Classifier) -> object:
        return fit_of(model.first_step) if isinstance(model, Pipeline) else type(model)

    return by_kind(of_one_kind, models, kind)


def _behind_one_step(models: list[Pipeline], groups: Groups, samples: Array) -> list[Outcome]:
    """The first step is fitted for the model that keeps the most of its features."""
    step = widest(model.first_step for model in models).untrained(models[0].classes_)
    groups, samples = step.train_and_apply(groups), step.apply(samples)

    def of_one_width(alike: list[Pipeline]) -> list[Outcome]:
        count, rest = kept_by(alike[0].first_step), [model.after_first_step() for model in alike]
        return train_and_classify(rest, [g[..., :count] for g in groups], samples[..., :count])

    return by_kind(of_one_width, models, lambda model: kept_by(model.first_step))


def _set_by_set(models: list[Looped], groups: Groups, samples: Array) -> list[Outcome]:
    batch, inner = groups[0].shape[:-2], [each.model.untrained(each.classes_) for each in models]
    places = list(np.ndindex(batch))
    sets = [([group[at] for group in groups], samples[at]) for at in places]
    found = all_or_fail(batch, places, list(spread(partial(_of_one_set, inner), sets)))
    shape = samples.shape[:-1]
    return [
        Outcome(
            np.reshape([each.decisions for each in own], shape),
            np.stack([each.support for each in own], axis=1).reshape(len(groups), *shape),
        )
        for own in zip(*found, strict=True)
    ]


def _of_one_set(models: Models, given: tuple[Groups, Array]) -> list[Outcome] | FitError:
    return result_or_why(train_and_classify, models, *given)


def each_or_why[Result](
    work: Callable[[Models], Sequence[Result]], models: Models
) -> list[Result | FitError]:
    """`work` on all the models at once. If a fit fails, it is done again on each half of them, so
    that the fault is that of one model alone."""
    if not isinstance(found := result_or_why(work, models), FitError):
        return list(found)
    if len(models) == 1:
        return [found]
    middle = len(models) // 2
    return each_or_why(work, models[:middle]) + each_or_why(work, models[middle:])
