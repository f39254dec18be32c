"""Areas under ROC curves, measured and exact."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.dependence import design_effect, effect_on
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.ranking import areas
from prlab.ranking.interval import delong_interval, plain_interval, score_interval, typical_variance
from prlab.settings.problem import Problem
from prlab.theory import rule_auc
from prlab.validation.splits import SplitResult, equal_rows, fold_sizes


def ranked(result: SplitResult, problem: Problem) -> list[int]:
    """The classes that have a ROC curve on this split."""
    classes = [] if result.scores is None else problem.positives
    return [c for c in classes if 0 < result.counts[c] < sum(result.counts)]


def sides(result: SplitResult, problem: Problem, c: int) -> tuple[Array, Array]:
    """The scores of the other classes' samples and of its own: (replicates, repeats, samples)."""
    assert result.scores is not None
    return _others_and_own(result.scores[problem.positives.index(c)], result.counts, c)


def _others_and_own(values: Array, counts: list[int], c: int) -> tuple[Array, Array]:
    before, own, after = np.split(values, [sum(counts[:c]), sum(counts[: c + 1])], axis=-1)
    others = [part for part in (before, after) if part.shape[-1]]
    return others[0] if len(others) == 1 else np.concatenate(others, axis=-1), own


def area_by_repeat(result: SplitResult, problem: Problem, c: int) -> Array:
    """(replicates, repeats). Scores of different fits are not on one scale, so cross-validation's
    area is the mean over those folds that hold both sides."""
    both = sides(result, problem, c)
    if result.folds is None:
        return areas(*both)[0]
    count = int(result.folds.max()) + 1
    scores = [side.reshape(-1, side.shape[-1]) for side in both]
    folds = [f.reshape(-1, f.shape[-1]) for f in _others_and_own(result.folds, result.counts, c)]
    found = np.empty(len(scores[0]))
    for rows in equal_rows(np.hstack([fold_sizes(side, count) for side in folds])):
        some = [(side[rows], dealt[rows]) for side, dealt in zip(scores, folds, strict=True)]
        in_folds = ([s[f == fold].reshape(len(rows), -1) for s, f in some] for fold in range(count))
        found[rows] = np.mean([areas(n, p)[0] for n, p in in_folds if n.size and p.size], axis=0)
    return found.reshape(both[0].shape[:2])


def auc(
    splits: Mapping[str, SplitResult], problem: Problem, with_spread: bool = True
) -> Iterator[Measure]:
    """Without `with_spread`, the spread is left to the replicates."""
    for split, result in splits.items():
        for c in ranked(result, problem):
            if not with_spread:
                values = {"auc": area_by_repeat(result, problem, c).mean(axis=1)}
            elif result.is_dependent:
                values = cross_validated(result, problem, c)
            else:
                values = _independent(*(side[:, 0] for side in sides(result, problem, c)))
            yield Measure("auc", {"split": split, "class": problem.classes[c]}, values)


def _independent(negatives: Array, positives: Array) -> dict[str, Any]:
    area, se = areas(negatives, positives)
    limits = delong_interval(area, se, negatives.shape[-1], positives.shape[-1])
    names = ("auc", "se", "low", "high", "plain_low", "plain_high")
    return dict(zip(names, (area, se, *limits, *plain_interval(area, se)), strict=True))


def cross_validated(result: SplitResult, problem: Problem, c: int) -> dict[str, Any]:
    by_repeat, samples = area_by_repeat(result, problem, c), sum(result.counts)
    area, effect = by_repeat.mean(axis=1), design_effect(samples)
    if result.halves:
        halves, fitted = result.halves
        values = area_by_repeat(halves, problem, c)[:, 0]
        typical = typical_variance(values, *side_sizes(halves, c))
        effect = effect_on(1 - area, 1 - values, typical, fitted, samples, 1 / sum(halves.counts))
    low, high = score_interval(area, effect, *side_sizes(result, c))
    se = np.sqrt(effect * typical_variance(area, *side_sizes(result, c)))
    # On noise, cross-validation can rank far worse than chance. That is no fault of the rule.
    found = {"auc": area, "se": se, "low": low, "high": np.maximum(high, 0.5)}
    return found | ({"sd": by_repeat.std(axis=1, ddof=1)} if by_repeat.shape[1] > 1 else {})


def side_sizes(result: SplitResult, c: int) -> tuple[int, int]:
    return sum(result.counts) - result.counts[c], result.counts[c]


def with_exact(
    measured: Iterable[Measure], rule: Quadratic | None, problem: Problem
) -> list[Measure]:
    exact = {} if rule is None else {"exact": rule_auc(rule, *problem.truth)}
    return [area._replace(values=area.values | exact) for area in measured]
