"""True errors estimated on a large independent sample, where theory gives none."""

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.optimal import Optimal
from prlab.evaluation.measures.errors import Known
from prlab.evaluation.trials import Trial
from prlab.numerics.arrays import Array

SAMPLES = 100_000
MAX_VALUES = 4_000_000  # with many features, fewer samples
MIN_CLASS_SAMPLES = 1_000  # of a class


def simulated(trial: Trial) -> Known:
    problem, point = trial.problem, trial.point
    if trial.exact_rule or not point.exact:
        return {}
    rows = min(SAMPLES, MAX_VALUES // len(problem.features)) // len(problem.classes)
    groups = point.draw.source.reference_sample(point.draw.stream, max(rows, MIN_CLASS_SAMPLES))
    if groups is None:
        return {}
    assert problem.priors is not None
    columns = _estimate("simulated", trial.model, groups, problem.priors)
    if problem.has_densities and not problem.has_theory:
        best = Optimal.for_problem(problem._replace(loss=None), {})
        best = best.untrained(trial.model.classes_).train(groups)
        columns |= _estimate("bayes_simulated", best, groups, problem.priors)
    return columns


def _estimate(name: str, model: Classifier, groups: list[Array], priors: Array) -> Known:
    rates = np.array([np.mean(model.decisions(g) != c) for c, g in enumerate(groups)])
    variances = rates * (1 - rates) / groups[0].shape[-2]
    return {
        name: (rates, rates @ priors),
        f"{name}_se": (np.sqrt(variances), np.sqrt(variances @ priors**2)),
    }
