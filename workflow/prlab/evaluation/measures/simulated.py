"""True errors estimated on a large independent sample, where theory gives none."""

import numpy as np

from prlab.classifiers.base import Classifier
from prlab.classifiers.optimal import Optimal
from prlab.evaluation.measures.errors import Known
from prlab.evaluation.setups import Trial
from prlab.numerics.arrays import Array
from prlab.numerics.decisions import TIE, largest, softmax
from prlab.text.canonical import canonical

SAMPLES = 100_000
BAYES_SAMPLES = 400_000  # they serve all the classifiers and replicates of a point
MAX_VALUES = 4_000_000  # with many features or classes, fewer samples
MIN_CLASS_SAMPLES = 1_000  # of a class

_BAYES: dict[str, Known] = {}  # every classifier and every batch of a point asks for the same


def simulated(trial: Trial) -> Known:
    """With replicates only the Bayes error is simulated: the test errors' mean is the true one."""
    problem, point = trial.problem, trial.point
    if trial.exact_rule or not point.exact or problem.priors is None or len(problem.classes) < 2:
        return {}
    found: Known = {}
    if point.replicates == 1 and (groups := _reference(trial, SAMPLES)):
        found |= _counted(trial.model, groups, problem.priors)
    if problem.has_densities and not problem.has_theory:
        key = canonical([point.draw.key, problem.priors.tolist(), point.loss])
        if key not in _BAYES:
            _BAYES[key] = _bayes(trial, problem.priors)
        found |= _BAYES[key]
    return found


def _reference(trial: Trial, samples: int) -> list[Array] | None:
    draw, classes = trial.point.draw, len(trial.problem.classes)
    rows = min(samples, MAX_VALUES // len(trial.problem.features)) // classes
    return draw.source.reference_sample(draw.stream, max(rows, MIN_CLASS_SAMPLES))


def _counted(model: Classifier, groups: list[Array], priors: Array) -> Known:
    rates = np.array([np.mean(model.decisions(g) != c) for c, g in enumerate(groups)])
    variances = rates * (1 - rates) / groups[0].shape[-2]
    return {
        "simulated": (rates, rates @ priors),
        "simulated_se": (np.sqrt(variances), np.sqrt(variances @ priors**2)),
    }


def _bayes(trial: Trial, priors: Array) -> Known:
    """The least error and the least risk, from the densities and not by counting mistakes.

    A sample x counts for every class i, by its share pᵢ(x)/Σₖpₖ(x) of the density there. With
    equal priors that averages 1 − max posterior, which varies far less than a count does.
    """
    problem, classes = trial.problem, len(priors)
    if not (groups := _reference(trial, min(BAYES_SAMPLES, MAX_VALUES // classes))):
        return {}
    best = Optimal.for_problem(problem, {}).untrained(trial.model.classes_).train(groups)
    terms: dict[str, list[tuple[Array, Array]]] = {}
    for group in groups:
        least_risk, support = (each[..., 0, :] for each in best.classify(group))
        shares = softmax(support - np.log(priors)[:, None])
        losses = {"bayes_simulated": np.arange(classes)[:, None] != largest(support, TIE)}
        if problem.loss is not None:
            losses["bayes_simulated_risk"] = problem.loss[:, least_risk]
        for name, loss in losses.items():
            terms.setdefault(name, []).append(_mean_and_variance(shares * loss, priors))
    found: Known = {}
    for name, each in terms.items():
        means, variances = np.sum(each, axis=0)  # the classes' samples are independent
        found[name] = means[:-1], means[-1]
        found[f"{name}_se"] = np.sqrt(variances[:-1]), np.sqrt(variances[-1])
    return found


def _mean_and_variance(losses: Array, priors: Array) -> tuple[Array, Array]:
    """The mean of each class's (classes, m) losses and then of the overall loss, and the variances
    of those means."""
    rows = np.vstack([losses, priors @ losses])
    return rows.mean(axis=1), rows.var(axis=1, ddof=1) / rows.shape[1]
