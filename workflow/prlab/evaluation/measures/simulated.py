"""True errors estimated on a large independent sample, where theory gives none."""

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.optimal import Optimal
from prlab.evaluation.measures.errors import Known
from prlab.evaluation.trials import Trial
from prlab.numerics.arrays import Array
from prlab.text.canonical import canonical

SAMPLES = 100_000
MAX_VALUES = 4_000_000  # with many features, fewer samples
MIN_CLASS_SAMPLES = 1_000  # of a class

_BAYES: dict[str, Known] = {}  # every classifier and every batch of a point asks for the same


def simulated(trial: Trial) -> Known:
    """With replicates only the Bayes error is simulated: the test errors' mean is the true one."""
    problem, point = trial.problem, trial.point
    if trial.exact_rule or not point.exact or problem.priors is None:
        return {}
    key = canonical([point.draw.key, problem.priors.tolist()])
    lacks_bayes = problem.has_densities and not problem.has_theory and key not in _BAYES
    if not (lacks_bayes or point.replicates == 1):
        return _BAYES.get(key, {})

    rows = min(SAMPLES, MAX_VALUES // len(problem.features)) // len(problem.classes)
    groups = point.draw.source.reference_sample(point.draw.stream, max(rows, MIN_CLASS_SAMPLES))
    if groups is None:
        return {}
    if lacks_bayes:
        best = Optimal.for_problem(problem._replace(loss=None), {})
        best = best.untrained(trial.model.classes_).train(groups)
        _BAYES[key] = _estimate("bayes_simulated", best, groups, problem.priors)
    own = (
        _estimate("simulated", trial.model, groups, problem.priors) if point.replicates == 1 else {}
    )
    return own | _BAYES.get(key, {})


def _estimate(name: str, model: Classifier, groups: list[Array], priors: Array) -> Known:
    rates = np.array([np.mean(model.decisions(g) != c) for c, g in enumerate(groups)])
    variances = rates * (1 - rates) / groups[0].shape[-2]
    return {
        name: (rates, rates @ priors),
        f"{name}_se": (np.sqrt(variances), np.sqrt(variances @ priors**2)),
    }
