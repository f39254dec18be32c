"""How close an estimate of a single class's density comes to the true one."""

from collections.abc import Iterator

import numpy as np

from prlab.classifiers.optimal import Optimal
from prlab.evaluation.measures import Measure
from prlab.evaluation.setups import Trial

SAMPLES = 2_000


def density_error(trial: Trial) -> Iterator[Measure]:
    """The root mean square of the estimate less the true density, at further samples."""
    draw, problem = trial.point.draw, trial.problem
    if not (problem.has_densities and trial.point.exact and trial.model.learns):
        return
    groups = draw.source.reference_sample(draw.stream, SAMPLES)
    if groups is None or (estimate := trial.model.log_densities(groups[0])) is None:
        return
    truth = Optimal.for_problem(problem, {}).untrained(trial.model.classes_).train(groups)
    misses = np.exp(estimate[0]) - np.exp(truth.log_densities(groups[0]))[0]  # type: ignore[arg-type]
    yield Measure("rules", {"quantity": "density_rmse"}, {"value": np.sqrt(np.mean(misses**2, -1))})
