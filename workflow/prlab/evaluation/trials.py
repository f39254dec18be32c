"""Classifiers trained and applied to a batch of samples."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, batched, pairwise
from typing import NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import CodeError, FitError, InputError
from prlab.evaluation.measures import Measure
from prlab.evaluation.timing import times
from prlab.external.faults import users_frames, with_users_lines
from prlab.external.loading import is_external
from prlab.numerics import progress
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.kinds import by_kind
from prlab.numerics.quadratic import Quadratic
from prlab.settings.point import Bootstrap, Point, at_point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.validation.bootstrap import left_out_shares
from prlab.validation.build import build, check_fit
from prlab.validation.composite import Composite
from prlab.validation.held_out import Validated, held_out
from prlab.validation.splits import Scoring, SplitResult, split_result
from prlab.validation.together import each_or_why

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
    template: Classifier  # untrained
    model: Classifier  # trained on the whole training split
    splits: dict[str, SplitResult]
    replicates: int
    failures: tuple[FitError, ...] = ()  # why a validation, or its AUC, is missing
    # (replicates, true class, decision): the shares of the leave-one-out bootstrap.
    left_out_shares: Array | None = None
    times: Measure | None = None

    @property
    def setup(self) -> Setup:
        return Setup(self.point, self.name)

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

    def with_failure(self, failure: FitError) -> "Trial":
        return self._replace(failures=(*self.failures, failure))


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

    def apply(alike: list[Trial]) -> list[Trial]:
        outcomes = alike[0].model.classify_together([each.model for each in alike], everything)
        return [
            trial._replace(splits=_splits(trial, outcome, samples) | trial.splits)
            for trial, outcome in zip(alike, outcomes, strict=True)
        ]

    for some in progress.tracked(list(batched(setups.values(), at_once, strict=False))):
        waiting: list[Trial] = []
        with progress.part(1 / 2):
            for setup in progress.tracked(some):
                with naming(setup), progress.part(1 / 2):
                    trial = _trial(samples, setup, everything)
                if isinstance(trial, FitError) or len(samples.classes) == 1:  # nothing to decide
                    yield setup.key, trial
                elif trial.splits:
                    yield setup.key, _validated([trial], samples)[0]
                else:
                    waiting.append(trial)
        if waiting:
            waiting = _validated(waiting, samples)
            applied = by_kind(apply, waiting, lambda trial: type(trial.model))
            yield from ((trial.setup.key, trial) for trial in applied)


def _trial(samples: Samples, setup: Setup, everything: Array) -> Trial | FitError:
    """Trained. A model that may share its work is left to be applied later."""
    point, name = setup
    groups = _training(samples)
    sizes = [group.shape[-2] for group in groups]
    problem = make_problem(point, samples.classes, samples.features, sizes, samples.categories)
    template = build(point, name, problem)
    check_fit(template, point, name, problem)
    if template.learns and 0 in sizes:
        return FitError("empty", name=samples.classes[sizes.index(0)])
    try:
        model = template.untrained(template.classes_).train(groups)
        trial = Trial(point, name, problem, template, model, {}, samples.replicates)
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
    return trial


def _training(samples: Samples) -> Groups:
    return samples.splits.get("train") or [group[:, :0] for group in samples.splits["test"]]


def _validated(trials: list[Trial], samples: Samples) -> list[Trial]:
    """With the results of each validation, or why it has none."""

    def kind(trial: Trial) -> str:
        point, model = trial.point, trial.template
        plan = point.validations, point.seed, point.replicates > 1
        return repr((plan, trial.scoring, model.learns, model.has_scores))

    def of_one_kind(alike: list[Trial]) -> list[Trial]:
        for split in progress.tracked(list(alike[0].point.validations)):
            alike = _validated_by(split, alike, _training(samples))
        return alike

    with progress.part(0.9 if any(trial.point.validations for trial in trials) else 0):
        return by_kind(of_one_kind, trials, kind)


def _validated_by(split: str, alike: list[Trial], groups: Groups) -> list[Trial]:
    point, scoring = alike[0].point, alike[0].scoring
    if isinstance(plan := point.validations[split], Bootstrap):
        return [_bootstrapped(trial, groups, plan) for trial in progress.tracked(alike)]
    models = [trial.template for trial in alike]
    try:
        with naming(alike[0].setup):
            found = each_or_why(lambda some: held_out(some, groups, point, split, scoring), models)
    except InputError:
        if len(alike) == 1:
            raise
        # One at a time, so that the message names the classifier that is at fault.
        return [_validated_by(split, [trial], groups)[0] for trial in alike]
    return [_with_split(trial, split, own) for trial, own in zip(alike, found, strict=True)]


def _with_split(trial: Trial, split: str, found: Validated | FitError) -> Trial:
    if isinstance(found, FitError):
        return trial.with_failure(found)
    trial = trial._replace(splits=trial.splits | {split: found.result})
    return trial.with_failure(found.unranked) if found.unranked else trial


def _bootstrapped(trial: Trial, groups: Groups, plan: Bootstrap) -> Trial:
    with naming(trial.setup):
        try:
            shares = left_out_shares(trial.template, groups, plan.samples, trial.point.seed)
        except CodeError:
            raise
        except FitError as error:
            return trial.with_failure(error)
    return trial._replace(left_out_shares=shares)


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


def _splits(trial: Trial, outcome: Outcome, samples: Samples) -> dict[str, SplitResult]:
    """The outcome of all the samples, cut into their splits."""
    counts = {split: [g.shape[-2] for g in groups] for split, groups in samples.splits.items()}
    ends = pairwise([0, *accumulate(map(sum, counts.values()))])
    parts = (Outcome(outcome.decisions[..., a:b], outcome.support[..., a:b]) for a, b in ends)
    return {
        split: split_result(trial.model, part, own, trial.scoring)
        for (split, own), part in zip(counts.items(), parts, strict=True)
    }
