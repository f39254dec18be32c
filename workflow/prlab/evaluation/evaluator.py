"""Each classifier's results on a batch: computed here, or taken from the job that trained it.

Every stage that needs trained classifiers gets them this way. So a slow one can be trained in jobs
of its own, which a change to the other classifiers leaves alone.
"""

import logging
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from prlab.errors import CodeError, FitError
from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.densities import density_error
from prlab.evaluation.measures.errors import errors, failure
from prlab.evaluation.measures.rules import fit_numbers, own_steps, predictions, rules
from prlab.evaluation.measures.simulated import simulated
from prlab.evaluation.regions import Plane, drawn_results
from prlab.evaluation.setups import Setup, Trial, naming, setups_of
from prlab.evaluation.trials import trials
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.results import bundle
from prlab.settings.point import Point
from prlab.sources.base import Samples
from prlab.validation.splits import SplitResult, restored


class Evaluation(NamedTuple):
    """One setup's results on some replicates, as plain arrays."""

    replicates: Array  # their numbers, from 0
    measures: list[Measure]
    splits: dict[str, SplitResult]  # none where the fit failed
    failure: str = ""  # why it failed
    learns: bool = True
    rule: Quadratic | None = None  # where it has exact errors
    regions: dict[str, Any] | None = None

    def only(self, chosen: Array) -> Self:
        """For the replicates that are marked. The `rule` of one that learns is then of no use."""
        return self._replace(
            replicates=self.replicates[chosen],
            measures=[measure.only(chosen) for measure in self.measures],
            splits={split: result.only(chosen) for split, result in self.splits.items()},
        )


def classify_measures(trial: Trial) -> list[Measure]:
    """Those of the classify stage."""
    if len(trial.problem.classes) == 1:
        return [*fit_numbers(trial), *own_steps(trial), *density_error(trial)]
    failures: list[Measure] = []

    def unless_refused(kind: str, work: Callable[[], Any]) -> Any:
        """A library may refuse a sample that is unlike its training samples."""
        try:
            return work()
        except CodeError:
            raise
        except FitError as error:
            failures.extend(failure(error.within(kind), []))
            return ()

    rates = errors(trial, unless_refused("for_simulation", lambda: simulated(trial)))
    predicted = unless_refused("for_predict", lambda: list(predictions(trial)))
    timed = [trial.times] if trial.times else []
    return [*rates, *rules(trial), *own_steps(trial), *predicted, *timed, *failures]


@dataclass
class Evaluator:
    measure: Callable[[Trial], list[Measure]]
    drawn: Collection[str] = ()  # the keys of the setups whose decision regions are wanted
    stored: dict[str, list[Evaluation]] = field(default_factory=dict)  # by the setup's key

    def evaluate(
        self, samples: Samples, replicates: Array, points: list[Point], plane: Plane | None = None
    ) -> Iterator[tuple[list[Setup], Evaluation]]:
        """For points that share their samples: each result, with the setups that have it."""
        users: dict[str, list[Setup]] = {}
        for setup in (Setup(point, name) for point in points for name in point.classifiers):
            users.setdefault(setup.key, []).append(setup)
        for key in users:
            for found in self.stored.get(key, []):
                if (wanted := np.isin(found.replicates, replicates)).any():
                    yield users[key], found if wanted.all() else found.only(wanted)
        fresh = {key: setup for key, setup in setups_of(points).items() if key not in self.stored}
        for key, numbers, trial in _attempts(samples, replicates, fresh):
            if isinstance(trial, FitError):
                splits = [*samples.splits, *fresh[key].point.validation_splits]
                yield users[key], Evaluation(numbers, failure(trial, splits), {}, str(trial))
                continue
            with naming(fresh[key]):
                mapped = _regions(trial, samples, plane) if plane and key in self.drawn else None
                results = self.measure(trial), trial.splits, "", trial.model.learns
                found = Evaluation(numbers, *results, trial.exact_rule, mapped)
            yield users[key], found


def _regions(trial: Trial, samples: Samples, plane: Plane) -> dict[str, Any] | None:
    """The grid reaches beyond the samples, where a step such as a logarithm may be undefined."""
    try:
        return drawn_results(trial.model, trial.splits, samples, plane)
    except FitError as error:
        logging.warning(f"The boundary of {trial.name} is not drawn: {error}")
        return None


def _attempts(
    samples: Samples, replicates: Array, setups: dict[str, Setup]
) -> Iterator[tuple[str, Array, Trial | FitError]]:
    """Trials and failed fits, each with the numbers of its replicates. Where some replicates give
    no rule, or none in some fold, the others are tried again without them."""
    for key, trial in trials(samples, setups):
        if isinstance(trial, FitError):
            failed = np.broadcast_to(trial.failed, replicates.shape)
            if not failed.all():
                yield from _attempts(samples.only(~failed), replicates[~failed], {key: setups[key]})
            yield key, replicates[failed], trial
        elif partly := [each.failed for each in trial.failures if not np.all(each.failed)]:
            for some in (~partly[0], partly[0]):
                yield from _attempts(samples.only(some), replicates[some], {key: setups[key]})
        else:
            yield key, replicates, trial


def write(path: Path, evaluations: Iterable[tuple[str, Evaluation]]) -> None:
    bundle.write(path, ((str(number), each) for number, each in enumerate(evaluations)))


def read(paths: Iterable[Path]) -> dict[str, list[Evaluation]]:
    """By the setup's key, in the order of the replicates."""
    stored: dict[str, list[Evaluation]] = {}
    for key, fields in (entry for path in paths for entry in bundle.read(path).values()):
        replicates, measures, splits, why, learns, rule, mapped = fields
        measures = [Measure(table, k, values, tuple(shape)) for table, k, values, shape in measures]
        splits = {split: restored(result) for split, result in splits.items()}
        found = Evaluation(
            replicates, measures, splits, why, learns, rule and Quadratic(*rule), mapped
        )
        stored.setdefault(key, []).append(found)
    return {key: sorted(own, key=lambda each: each.replicates[0]) for key, own in stored.items()}
