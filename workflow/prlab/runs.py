"""An experiment of the config, to be run by hand from Python: `prlab.experiment`.

Its samples, folds and random starts are those of the workflow, so it gives the same numbers.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.config.loading import load
from prlab.errors import FitError
from prlab.evaluation.measures.bootstrap import estimates
from prlab.evaluation.measures.losses import class_weights, zero_one
from prlab.numerics.arrays import Array, Groups
from prlab.settings.point import Bootstrap, Point
from prlab.settings.problem import Problem, make_problem
from prlab.sources.base import Samples
from prlab.validation.bootstrap import left_out_shares
from prlab.validation.build import build, build_steps
from prlab.validation.held_out import held_out
from prlab.validation.splits import Scoring


class Labelled(NamedTuple):
    X: Array  # a row for each sample. A category is the number of its value
    y: Array  # the classes' numbers, from 0


def experiment(**settings: Any) -> list["SweepPoint"]:
    """Takes the keys of an experiment in a config. Without a `sweep` there is one point."""
    return [SweepPoint(each) for each in load({"experiments": {"x": settings}}).sweeps["x"].points]


class SweepPoint:
    def __init__(self, point: Point) -> None:
        self._point = point
        self.swept, self.classifiers = point.swept, list(point.classifiers)
        self.loss = None if point.loss is None else np.array(point.loss)

    @property
    def classes(self) -> list[str]:
        return self._first.classes

    @property
    def numeric(self) -> list[int]:
        """The columns of X that are no categories."""
        categories = self._first.categories or {}
        return [j for j in range(len(self._first.features)) if j not in categories]

    @property
    def priors(self) -> Array | None:
        """None where each class weighs by its share of the samples."""
        return self._problem(None).priors

    def replicates(self) -> Iterator[tuple[Labelled, Labelled]]:
        """The training and the test samples of each replicate. One of the two may be empty."""
        first = self._point.replicate
        for _, batch in self._point.draw.batches(range(first, first + self._point.replicates)):
            for i in range(batch.replicates):
                yield _labelled(batch, "train", i), _labelled(batch, "test", i)

    def fit(self, classifier: str, X: Array, y: Array) -> "Trained":
        """A classifier with its steps and its choice of options. It may raise `FitError`."""
        problem = self._problem(y)
        return Trained(build(self._point, classifier, problem), self._point, problem).fit(X, y)

    def fit_steps(self, X: Array, y: Array) -> dict[tuple[str, str], Array]:
        """The numbers of the experiment's steps, by the step and the quantity of steps.csv."""
        problem = self._problem(y)
        steps = Trained(build_steps(self._point, problem), self._point, problem).fit(X, y)
        return {key: value[0] for key, value in steps.model.describe_steps().items()}

    @cached_property
    def _first(self) -> Samples:
        """For the names in a file."""
        samples = next(self._point.draw.batches(range(1)))[1]
        return samples._replace(splits={}, sequence=None, rising=None)

    def _problem(self, y: Array | None) -> Problem:
        classes, first = self.classes, self._first
        sizes = [1] * len(classes) if y is None else np.bincount(y, minlength=len(classes)).tolist()
        return make_problem(self._point, classes, first.features, sizes, first.categories)


class Trained:
    def __init__(self, model: Classifier, point: Point, problem: Problem) -> None:
        self._untrained, self._point, self._problem = model, point, problem

    def fit(self, X: Array, y: Array) -> Self:
        classes = self._untrained.classes_
        self._y, self._groups = y, [X[None, y == c] for c in range(len(classes))]
        if self._untrained.learns and (empty := set(range(len(classes))) - set(y.tolist())):
            raise FitError("empty", name=classes[min(empty)])
        self.model = self._untrained.untrained(classes).train(self._groups)
        return self

    def predict(self, X: Array) -> Array:
        """The number of the class that is decided for each row."""
        return self.model.decisions(np.asarray(X, float)[None])[0] if len(X) else np.empty(0, int)

    def equation(self) -> dict[str, Array]:
        """The quantities of rules.csv, if the rule is linear or quadratic."""
        return {name: value[0] for name, value in self.model.describe().items()}

    def cross_validate(self) -> dict[str, Array]:
        """For `cv` and `loo`, as the experiment has them: (repeats, training samples) decisions,
        each made without that sample. One in which a fit fails is left out, as in errors.csv."""
        point = replace(self._point, replicates=2)  # then no work is spent on intervals
        splits = [name for name, plan in point.validations.items() if type(plan) is not Bootstrap]
        places = np.argsort(np.argsort(self._y, kind="stable"))
        found = {}
        for split in splits:
            with suppress(FitError):
                (own,) = held_out([self._untrained], self._groups, point, split, Scoring())
                found[split] = own.result.decisions[0][:, places]
        return found

    def bootstrap(self) -> dict[str, float]:
        """The estimates `b632` and `b632plus` of the error, if the experiment asks for them."""
        if not isinstance(plan := self._point.validations.get("bootstrap"), Bootstrap):
            return {}
        groups: Groups = self._groups
        (left_out,) = left_out_shares([self._untrained], groups, plan.samples, self._point.seed)
        if isinstance(left_out, FitError):
            raise left_out
        counts = [np.bincount(self.predict(g[0]), minlength=len(groups)) for g in groups]
        shares = np.array([[own / own.sum() for own in counts]])
        weights = class_weights(self._problem, [group.shape[1] for group in groups])
        found = estimates(shares, left_out, zero_one(len(groups)), weights)
        return {split: float(own[0] @ weights) for split, own in found.items()}


def _labelled(batch: Samples, split: str, replicate: int) -> Labelled:
    groups = [group[replicate] for group in batch.splits.get(split, [])]
    X = np.concatenate(groups) if groups else np.empty((0, len(batch.features)))
    return Labelled(X, np.repeat(np.arange(len(groups)), np.array(list(map(len, groups)), int)))
