"""Classifiers trained and applied to a batch of samples."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import CodeError, FitError, InputError
from prlab.evaluation.measures import Measure
from prlab.evaluation.timing import times
from prlab.external.faults import users_frames, with_users_lines
from prlab.external.loading import is_external
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.quadratic import Quadratic
from prlab.settings.point import Bootstrap, Point, at_point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.validation.bootstrap import left_out_shares
from prlab.validation.build import build, check_fit
from prlab.validation.composite import Composite
from prlab.validation.held_out import held_out
from prlab.validation.splits import Scoring, SplitResult, split_result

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
    replicates: int
    failures: tuple[FitError, ...] = ()  # why a validation, or its AUC, is missing
    # (replicates, true class, decision): the shares of the leave-one-out bootstrap.
    left_out_shares: Array | None = None
    times: Measure | None = None

    @property
    def reject(self) -> float | None:
        return self.point.classifiers[self.name].reject

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.problem.positives, self.reject is not None)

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

    is_one_class = len(samples.classes) == 1  # then there is nothing to decide
    waiting: dict[type[Classifier], dict[str, Trial]] = {}
    for key, setup in setups.items():
        with naming(setup):
            trial = _trial(samples, setup, everything)
        if (
            isinstance(trial, FitError)
            or is_one_class
            or samples.splits.keys() <= trial.splits.keys()
        ):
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
    template = build(point, name, problem)
    check_fit(template, point, name, problem)
    if template.learns and 0 in sizes:
        return FitError("empty", name=samples.classes[sizes.index(0)])
    try:
        model = template.untrained(template.classes_).train(groups)
        trial = Trial(point, name, problem, model, {}, samples.replicates)
        if len(groups) == 1:
            return trial
        is_users = _is_users_code(setup)
        if is_users or isinstance(model, Composite):  # a library may refuse its samples only now
            outcome = model.classify(everything)
            if is_users:
                _check_rows_apart(model, everything, outcome.decisions, sizes[0])
            trial = trial._replace(splits=_splits(trial, outcome, samples))
        if point.times:
            tested = samples.splits.get("test", groups)
            trial = trial._replace(times=times(template, model, groups, tested))
    except CodeError:
        raise
    except FitError as error:
        return error
    for split in point.validations:
        trial = _validated(trial, template, groups, split)
    return trial


def _validated(trial: Trial, template: Classifier, groups: Groups, split: str) -> Trial:
    """With the results of one validation, or why it has none."""
    point, failure = trial.point, None
    try:
        if isinstance(plan := point.validations[split], Bootstrap):
            shares = left_out_shares(template, groups, plan.samples, point.seed)
            trial = trial._replace(left_out_shares=shares)
        else:
            result, failure = held_out(template, groups, point, split, trial.scoring)
            trial = trial._replace(splits=trial.splits | {split: result})
    except CodeError:
        raise
    except FitError as error:
        failure = error
    return trial._replace(failures=(*trial.failures, failure)) if failure else trial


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
        splits = _splits(trial, outcome, samples)
        yield key, trial._replace(splits=splits | trial.splits)


def _splits(trial: Trial, outcome: Outcome, samples: Samples) -> dict[str, SplitResult]:
    """The outcome of all the samples, cut into their splits."""
    counts = {split: [g.shape[-2] for g in groups] for split, groups in samples.splits.items()}
    ends = pairwise([0, *accumulate(map(sum, counts.values()))])
    parts = (Outcome(outcome.decisions[..., a:b], outcome.support[..., a:b]) for a, b in ends)
    return {
        split: split_result(trial.model, part, own, trial.scoring)
        for (split, own), part in zip(counts.items(), parts, strict=True)
    }
