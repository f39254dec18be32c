"""Classifiers trained and applied to a batch of samples."""

from collections.abc import Iterator
from itertools import accumulate, batched, pairwise

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import CodeError, FitError, result_or_why
from prlab.evaluation.setups import Setup, Trial, naming
from prlab.evaluation.timing import times
from prlab.evaluation.validating import validated
from prlab.external.loading import is_external
from prlab.numerics import progress
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.kinds import by_kind
from prlab.settings.problem import make_problem
from prlab.sources.base import Samples
from prlab.validation.build import build, check_fit
from prlab.validation.pipeline import is_composite
from prlab.validation.shared_steps import SharedSteps
from prlab.validation.splits import SplitResult, split_result

MAX_SUPPORTS = 10**7  # held at once, where several rules share their work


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

    def kind(trial: Trial) -> type | None:
        """None for one that has been applied."""
        return None if samples.splits.keys() <= trial.splits.keys() else type(trial.model)

    def apply(alike: list[Trial]) -> list[Trial]:
        if kind(alike[0]) is None:
            return alike
        outcomes = alike[0].model.classify_together([each.model for each in alike], everything)
        return [
            trial._replace(splits=_splits(trial, outcome, samples) | trial.splits)
            for trial, outcome in zip(alike, outcomes, strict=True)
        ]

    for some in progress.tracked(list(batched(setups.values(), at_once, strict=False))):
        untrained = [_untrained(samples, setup) for setup in some]
        shared = SharedSteps([trial.template for trial in untrained], _training(samples))
        waiting: list[Trial] = []
        is_validated = any(setup.point.validations for setup in some)
        first_share = 1 if all(map(_goes_alone, untrained)) else 0.1 if is_validated else 0.5
        with progress.part(first_share):
            for each in progress.tracked(untrained):
                with naming(each.setup), progress.part(0.1 if is_validated else 1):
                    trial = result_or_why(_trained, each, shared, samples, everything)
                if isinstance(trial, FitError) or len(samples.classes) == 1:  # nothing to decide
                    yield each.setup.key, trial
                elif _goes_alone(trial):
                    yield each.setup.key, validated([trial], shared.groups)[0]
                else:
                    waiting.append(trial)
        if waiting:
            applied = by_kind(apply, validated(waiting, shared.groups), kind)
            yield from ((trial.setup.key, trial) for trial in applied)


def _untrained(samples: Samples, setup: Setup) -> Trial:
    point, name = setup
    sizes = [group.shape[-2] for group in _training(samples)]
    with naming(setup):
        problem = make_problem(point, samples.classes, samples.features, sizes, samples.categories)
        template = build(point, name, problem)
        check_fit(template, point, name, problem)
    return Trial(point, name, problem, template, template, {}, samples.replicates)


def _trained(trial: Trial, shared: SharedSteps, samples: Samples, everything: Array) -> Trial:
    """A model that may share its work is left to be applied later."""
    sizes = [group.shape[-2] for group in shared.groups]
    if trial.template.learns and 0 in sizes:
        raise FitError("empty", name=samples.classes[sizes.index(0)])
    trial = trial._replace(model=shared.train(trial.template))
    if len(sizes) == 1:
        return trial
    if _may_refuse(trial):
        outcome = trial.model.classify(everything)
        if _is_users_code(trial.setup):
            _check_rows_apart(trial.model, everything, outcome.decisions, sizes[0])
        trial = trial._replace(splits=_splits(trial, outcome, samples))
    if trial.point.times:
        tested = samples.splits.get("test", shared.groups)
        trial = trial._replace(times=times(trial.template, trial.model, shared.groups, tested))
    return trial


def _may_refuse(trial: Trial) -> bool:
    """Other people's code may refuse samples when it is applied, and so is applied at once."""
    return _is_users_code(trial.setup) or is_composite(trial.template)


def _goes_alone(trial: Trial) -> bool:
    """Such a rule may be large, so it waits for the others only to share its steps in the folds."""
    shares_steps = trial.point.validations and trial.point.steps_before(trial.name)
    return _may_refuse(trial) and not shares_steps


def _training(samples: Samples) -> Groups:
    return samples.splits.get("train") or [group[:, :0] for group in samples.splits["test"]]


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
