"""Classifiers trained and applied to a batch of samples."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import CodeError, FitError, InputError
from prlab.external.faults import users_frames, with_users_lines
from prlab.external.loading import is_external
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.settings.point import Point, at_point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.validation.build import build
from prlab.validation.composite import Composite
from prlab.validation.held_out import held_out
from prlab.validation.splits import SplitResult, split_result

MAX_SUPPORTS = 10**7  # held at once, where several rules share their work


class Setup(NamedTuple):
    """One classifier at one point."""

    point: Point
    name: str

    @property
    def key(self) -> str:
        """The same for all setups that have the same results."""
        return self.point.keys[self.name]


class Trial(NamedTuple):
    point: Point
    name: str
    problem: Problem
    model: Classifier  # trained on the whole training split
    splits: dict[str, SplitResult]
    cv_failure: FitError | None = None  # why the split `cv`, or its AUC, is missing

    @property
    def exact_rule(self) -> Quadratic | None:
        """The trained rule, where theory can give its true errors and they are wanted."""
        return self.model.quadratic() if self.problem.has_theory and self.point.exact else None


def setups_of(points: Iterable[Point]) -> dict[str, Setup]:
    """The distinct setups of some points that share their samples."""
    every = (Setup(point, name) for point in points for name in point.classifiers)
    return {setup.key: setup for setup in every}


@contextmanager
def naming(setup: Setup) -> Iterator[None]:
    """A fault that ends the run says which classifier it arose in."""
    try:
        yield
    except Exception as error:
        # A user's class that derives from prlab's own is called without the adapter.
        if not isinstance(error, InputError) and not users_frames(error):
            raise
        text = str(error) if isinstance(error, InputError) else with_users_lines(error)
        first, _, lines = text.partition("\n")
        message = f"classifier '{setup.name}': {first}{at_point(setup.point.swept)}\n{lines}"
        raise InputError(message.strip()) from None


def trials(samples: Samples, setups: dict[str, Setup]) -> Iterator[tuple[str, Trial | FitError]]:
    """Each setup's trial, or why some of the replicates give it no rule."""
    if not setups:
        return
    groups = [group for split in samples.splits.values() for group in split]
    # No result depends on the order within a class, and scores that rise need no sorting.
    if samples.rising:
        groups = samples.rising()
    everything = np.concatenate([group.mT for group in groups], axis=-1).mT
    at_once = max(MAX_SUPPORTS // (everything[..., 0].size * len(samples.classes)), 1)

    waiting: dict[type[Classifier], dict[str, Trial]] = {}
    for key, setup in setups.items():
        with naming(setup):
            trial = _trial(samples, setup, everything)
        if isinstance(trial, FitError) or samples.splits.keys() <= trial.splits.keys():
            yield key, trial
            continue
        alike = waiting.setdefault(type(trial.model), {})
        alike[key] = trial
        if len(alike) == at_once:
            yield from _apply_together(waiting.pop(type(trial.model)), everything, samples)
    for alike in waiting.values():
        yield from _apply_together(alike, everything, samples)


def _trial(samples: Samples, setup: Setup, everything: Array) -> Trial | FitError:
    """Trained and cross-validated. A model that may share its work is left to be applied later."""
    point, name = setup
    groups = samples.splits.get("train") or [group[:, :0] for group in samples.splits["test"]]
    sizes = [group.shape[-2] for group in groups]
    problem = make_problem(point, samples.classes, samples.features, sizes, samples.categories)
    template, trial = build(point, name, problem), None
    try:
        model = template.untrained(template.classes_).train(groups)
        splits, is_users = {}, _is_users_code(setup)
        if is_users or isinstance(model, Composite):  # a library may refuse its samples only now
            outcome = model.classify(everything)
            if is_users:
                _check_rows_apart(model, everything, outcome.decisions, sizes[0])
            splits = _splits(model, outcome, samples, problem)
        trial = Trial(point, name, problem, model, splits)
        if not point.validations:
            return trial
        result, unranked = held_out(template, groups, point, problem.positives)
        return trial._replace(splits=splits | {"cv": result}, cv_failure=unranked)
    except CodeError:
        raise
    except FitError as error:
        return error if trial is None else trial._replace(cv_failure=error)


def _is_users_code(setup: Setup) -> bool:
    point, name = setup
    methods = (
        each.method for each in (point.classifiers[name], *point.steps_before(name).values())
    )
    return any(is_external(method) and not method.startswith("sklearn.") for method in methods)


def _check_rows_apart(model: Classifier, samples: Array, decisions: Array, first: int) -> None:
    """Classify some of the `first` class's samples again, alone. Code that centres the samples that
    it is given, a common slip, decides otherwise then, and no error of it would mean anything."""
    some = samples[..., : min(first, 50), :]
    if some.shape[-2] < 3:
        return
    alone = model.decisions(some)
    changed = np.count_nonzero(alone != decisions[..., : some.shape[-2]], axis=-1).max()
    if changed > 2 + some.shape[-2] / 10 and np.array_equal(alone, model.decisions(some)):
        raise CodeError(
            "its decision on a sample depends on the other samples that it is given. Work out "
            "means, scales and the like in `fit`, and only use them in `transform` or `predict`"
        )


def _apply_together(
    alike: dict[str, Trial], everything: Array, samples: Samples
) -> Iterator[tuple[str, Trial]]:
    models = [trial.model for trial in alike.values()]
    outcomes = models[0].classify_together(models, everything)
    for (key, trial), outcome in zip(alike.items(), outcomes, strict=True):
        splits = _splits(trial.model, outcome, samples, trial.problem)
        yield key, trial._replace(splits=splits | trial.splits)


def _splits(
    model: Classifier, outcome: Outcome, samples: Samples, problem: Problem
) -> dict[str, SplitResult]:
    """The outcome of all the samples, cut into their splits."""
    counts = {split: [g.shape[-2] for g in groups] for split, groups in samples.splits.items()}
    ends = pairwise([0, *accumulate(map(sum, counts.values()))])
    parts = (Outcome(outcome.decisions[..., a:b], outcome.support[..., a:b]) for a, b in ends)
    return {
        split: split_result(model, part, own, problem.positives)
        for (split, own), part in zip(counts.items(), parts, strict=True)
    }
