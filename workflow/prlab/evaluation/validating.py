"""The validations that a point asks for, of all the trials that can go through them together."""

from collections.abc import Sequence

from prlab.errors import FitError, InputError
from prlab.evaluation.setups import Trial, naming
from prlab.numerics import progress
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.kinds import by_kind
from prlab.settings.point import Bootstrap
from prlab.validation.bootstrap import left_out_shares
from prlab.validation.held_out import Validated, held_out
from prlab.validation.together import Models, each_or_why


def validated(trials: list[Trial], groups: Groups) -> list[Trial]:
    """With the results of each validation on the training `groups`, or why it has none."""

    def kind(trial: Trial) -> str:
        point, model = trial.point, trial.template
        plan = point.validations, point.seed, point.replicates > 1
        return repr((plan, trial.scoring, model.learns, model.has_scores))

    def of_one_kind(alike: list[Trial]) -> list[Trial]:
        for split in progress.tracked(list(alike[0].point.validations)):
            alike = _validated_by(split, alike, groups)
        return alike

    with progress.part(0.9 if any(trial.point.validations for trial in trials) else 0):
        return by_kind(of_one_kind, trials, kind)


def _validated_by(split: str, alike: list[Trial], groups: Groups) -> list[Trial]:
    point, scoring = alike[0].point, alike[0].scoring

    def work(models: Models) -> Sequence[Validated | Array | FitError]:
        if isinstance(plan := point.validations[split], Bootstrap):
            return left_out_shares(models, groups, plan.samples, point.seed)
        return held_out(models, groups, point, split, scoring)

    try:
        with naming(alike[0].setup):
            found = each_or_why(work, [trial.template for trial in alike])
    except InputError:
        if len(alike) == 1:
            raise
        # One at a time, so that the message names the classifier that is at fault.
        return [_validated_by(split, [trial], groups)[0] for trial in alike]
    return [_with_result(trial, split, own) for trial, own in zip(alike, found, strict=True)]


def _with_result(trial: Trial, split: str, found: Validated | Array | FitError) -> Trial:
    if isinstance(found, FitError):
        return trial.with_failure(found)
    if not isinstance(found, Validated):
        return trial._replace(left_out_shares=found)
    trial = trial._replace(splits=trial.splits | {split: found.result})
    return trial.with_failure(found.unranked) if found.unranked else trial
