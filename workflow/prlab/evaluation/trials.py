"""Classifiers trained and tried on a batch of samples."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import FitError, InputError
from prlab.evaluation.build import build
from prlab.evaluation.held_out import held_out
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.settings.point import Point, at_point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.text.canonical import canonical
from prlab.validation.splits import SplitResult

# Supports held at once, where several rules share their work.
MAX_SUPPORTS = 10**7


class Setup(NamedTuple):
    """One classifier at one point."""

    point: Point
    name: str

    @property
    def key(self) -> str:
        """The same for all setups that give the same figures on the same samples."""
        own = {"": self.point.classifiers[self.name]}
        return canonical(replace(self.point.for_training(), swept={}, classifiers=own))


class Trial(NamedTuple):
    point: Point
    problem: Problem
    model: Classifier  # trained on the whole training split
    splits: dict[str, SplitResult]
    cv_failure: FitError | None = None  # why the split `cv`, or its AUC, is missing

    @property
    def exact_rule(self) -> Quadratic | None:
        """The trained rule, where theory can give its true figures and they are wanted."""
        return self.model.quadratic() if self.problem.has_theory and self.point.exact else None


def setups_of(points: Iterable[Point]) -> dict[str, Setup]:
    """The distinct setups of some points that share their samples."""
    every = (Setup(point, name) for point in points for name in point.classifiers)
    return {setup.key: setup for setup in every}


def split_names(samples: Samples, point: Point) -> list[str]:
    return [*samples.splits, "cv"] if point.validation else list(samples.splits)


def trials(samples: Samples, setups: dict[str, Setup]) -> Iterator[tuple[str, Trial | FitError]]:
    """Each setup's trial, or why some of the replicates give it no rule."""
    groups = [group for split in samples.splits.values() for group in split]
    # No figure depends on the order within a class, and scores that rise need no sorting.
    if samples.rising:
        groups = samples.rising()
    everything = np.concatenate([group.mT for group in groups], axis=-1).mT
    at_once = max(MAX_SUPPORTS // (everything[..., 0].size * len(samples.classes)), 1)

    waiting: dict[type[Classifier], dict[str, Trial]] = {}
    for key, setup in setups.items():
        try:
            trial = _train(samples, setup)
        except FitError as error:
            yield key, error
            continue
        except InputError as error:
            raise InputError(
                f"classifier '{setup.name}': {error}{at_point(setup.point.swept)}"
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
    problem = make_problem(
        point, samples.classes, samples.features, [group.shape[-2] for group in groups]
    )
    template = build(point, setup.name, problem)
    model = template.untrained(template.classes_).train(groups)
    if not point.validation:
        return Trial(point, problem, model, {})
    try:
        result, unranked = held_out(template, groups, point, problem.positives)
    except FitError as error:
        return Trial(point, problem, model, {}, error)
    return Trial(point, problem, model, {"cv": result}, unranked)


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
            split: SplitResult(n, outcome.decisions[:, None, a:b], scores[..., a:b])
            for (split, n), (a, b) in zip(counts.items(), pairwise(ends), strict=True)
        }
        yield key, trial._replace(splits=splits | trial.splits)


def _scores(model: Classifier, outcome: Outcome, problem: Problem) -> Array:
    scores = [model.score(outcome, c) for c in problem.positives]
    return scores[0][None] if len(scores) == 1 else np.stack(scores)
