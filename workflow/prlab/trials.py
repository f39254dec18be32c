"""Classifiers trained and tried on a batch of samples."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from prlab.arrays import Array, Groups
from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import FitError, InputError
from prlab.point import Point, at_point, canonical
from prlab.problem import Problem, build, pose
from prlab.quadratic import Quadratic
from prlab.sources import Samples
from prlab.validation import k_fold, leave_one_out

# Supports held at once, where several rules share their work.
MOST_SUPPORTS = 10**7
# The settings of a point that one classifier's figures depend on, beside its own and the samples.
SHARED = ("priors", "loss", "positive", "standardize", "validation", "seed", "predict", "exact")


class Setup(NamedTuple):
    """One classifier at one point."""

    point: Point
    name: str

    @property
    def key(self) -> str:
        """The same for all setups that give the same figures on the same samples."""
        point: Any = self.point
        return canonical([point["classifiers"][self.name], *(point[key] for key in SHARED)])


class Tried(NamedTuple):
    """A rule's results on one split. Cross-validation has several repeats; the others one."""

    counts: list[int]  # the samples of each class, which lie in this order
    confusion: Array  # (replicates, repeats, true class, decision)
    scores: Array  # (the problem's positives, replicates, repeats, samples)


class Trial(NamedTuple):
    point: Point
    problem: Problem
    model: Classifier  # trained on the whole training split
    splits: dict[str, Tried]

    @property
    def exact_rule(self) -> Quadratic | None:
        """The trained rule, where theory can give its true figures and they are wanted."""
        return self.model.quadratic() if self.problem.has_theory and self.point["exact"] else None

    @property
    def scored(self) -> dict[str, tuple[list[int], Array]]:
        return {split: (tried.counts, tried.scores) for split, tried in self.splits.items()}


def setups_of(points: Iterable[Point]) -> dict[str, Setup]:
    """The distinct setups of some points that share their samples."""
    every = (Setup(point, name) for point in points for name in point["classifiers"])
    return {setup.key: setup for setup in every}


def trials(samples: Samples, setups: dict[str, Setup]) -> Iterator[tuple[str, Trial | FitError]]:
    """Each setup's trial, or why some of the replicates give it no rule."""
    groups = [group for split in samples.splits.values() for group in split]
    # No figure depends on the order within a class, and scores that rise need no sorting.
    if samples.rising:
        groups = samples.rising()
    everything = np.concatenate([group.mT for group in groups], axis=-1).mT
    at_once = max(MOST_SUPPORTS // (everything[..., 0].size * len(samples.classes)), 1)

    waiting: dict[type[Classifier], dict[str, Trial]] = {}
    for key, setup in setups.items():
        try:
            trial = _train(samples, setup)
        except FitError as error:
            yield key, error
            continue
        except InputError as error:
            raise InputError(
                f"classifier '{setup.name}': {error}{at_point(setup.point['swept'])}"
            ) from None
        alike = waiting.setdefault(type(trial.model), {})
        alike[key] = trial
        if len(alike) == at_once:
            yield from _apply(waiting.pop(type(trial.model)), everything, samples)
    for alike in waiting.values():
        yield from _apply(alike, everything, samples)


def _train(samples: Samples, setup: Setup) -> Trial:
    point = setup.point
    groups = samples.splits.get("train") or [group[:, :0] for group in samples.splits["test"]]
    problem = pose(point, samples.classes, samples.features, [group.shape[-2] for group in groups])
    template = build(point["classifiers"][setup.name], problem, point["standardize"])
    model = template.untrained(template.classes_).train(groups)
    splits = {"cv": _validate(template, groups, point, problem)} if point["validation"] else {}
    return Trial(point, problem, model, splits)


def _apply(
    alike: dict[str, Trial], everything: Array, samples: Samples
) -> Iterator[tuple[str, Trial]]:
    models = [trial.model for trial in alike.values()]
    counts = {split: [g.shape[-2] for g in groups] for split, groups in samples.splits.items()}
    ends = [0, *accumulate(map(sum, counts.values()))]
    outcomes = models[0].classify_together(models, everything)
    for (key, trial), outcome in zip(alike.items(), outcomes, strict=True):
        scores = _scores(trial.model, outcome, trial.problem)[:, :, None]
        splits = {
            split: Tried(n, confusion(outcome.decisions[:, None, a:b], n), scores[..., a:b])
            for (split, n), (a, b) in zip(counts.items(), pairwise(ends), strict=True)
        }
        yield key, trial._replace(splits=splits | trial.splits)


def _scores(model: Classifier, outcome: Outcome, problem: Problem) -> Array:
    scores = [model.score(outcome, c) for c in problem.positives]
    return scores[0][None] if len(scores) == 1 else np.stack(scores)


def confusion(decisions: Array, counts: list[int]) -> Array:
    """(..., true class, decision) counts, from decisions that lie in class order."""
    table = np.empty((*decisions.shape[:-1], len(counts), len(counts)), np.int64)
    for c, (start, stop) in enumerate(pairwise([0, *accumulate(counts)])):
        for decision in range(1, len(counts)):
            chosen = decisions[..., start:stop] == decision
            table[..., c, decision] = chosen.view(np.int8).sum(axis=-1, dtype=np.int32)
        table[..., c, 0] = counts[c] - table[..., c, 1:].sum(axis=-1)
    return table


def _validate(template: Classifier, groups: Groups, point: Point, problem: Problem) -> Tried:
    counts = [group.shape[-2] for group in groups]
    plan = point["validation"]
    if isinstance(plan, dict) and sum(counts) < plan["folds"] <= 10:  # the default, on a tiny file
        plan = plan | {"folds": sum(counts)}
    repeats = plan["repeats"] if isinstance(plan, dict) else 1
    decisions = np.empty((len(groups[0]), repeats, sum(counts)), np.int16)
    scores = np.empty((len(problem.positives), *decisions.shape))
    faults: dict[int, FitError] = {}
    for r in range(len(decisions)):
        one = [group[r] for group in groups]
        try:
            rounds = (
                k_fold(template, one, plan["folds"], repeats, point["seed"])
                if isinstance(plan, dict)
                else [leave_one_out(template, one)]
            )
            for repeat, outcomes in enumerate(rounds):
                outcome = Outcome(
                    *(np.concatenate(x, axis=-1) for x in zip(*outcomes, strict=True))
                )
                decisions[r, repeat] = outcome.decisions
                scores[:, r, repeat] = _scores(template, outcome, problem)
        except FitError as error:
            faults[r] = error
    if faults:
        advice = "`validation: none` does without cross-validation"
        raise FitError(
            f"{faults[min(faults)]}. {advice}", np.isin(np.arange(len(decisions)), list(faults))
        )
    return Tried(counts, confusion(decisions, counts), scores)
