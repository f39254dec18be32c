"""Classifiers that share folds, steps or a neighbour search get the results that they get alone."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from tests.evaluating import points_of
from tests.folder import gaussian

from prlab.classifiers.parzen import Parzen
from prlab.errors import InputError
from prlab.evaluation.trials import setups_of, trials
from prlab.jobs.plan import Plan
from prlab.numerics import progress
from prlab.steps.pca import PCA
from prlab.validation.pipeline import Pipeline
from prlab.validation.together import train_and_classify

WIDE = {"a": {"mean": [0] * 12, "cov": 1}, "b": {"mean": [0.5] * 12, "cov": 2}}
RULES = {"fisher": {}, "bayes": {}, "knn": {"k": 3}, "far": {"method": "knn", "k": 21}}


def tried(experiment):
    points = points_of(experiment)
    ((_, samples),) = points[0].draw.batches(range(points[0].replicates))
    return samples, setups_of(points)


def assert_same_split(one, other):
    assert_array_equal(one.decisions, other.decisions)
    assert (one.scores is None) == (other.scores is None)
    if one.scores is not None:
        assert_allclose(one.scores, other.scores, rtol=1e-6, atol=1e-9)
    assert (one.halves is None) == (other.halves is None)
    if one.halves:
        assert_array_equal(one.halves.fitted, other.halves.fitted)
        assert_same_split(one.halves.result, other.halves.result)


@pytest.mark.parametrize("replicates", [1, 5])
@pytest.mark.parametrize("validation", [{"folds": 5, "repeats": 2}, "loo"])
def test_each_result_is_that_of_the_classifier_alone(validation, replicates):
    """With 12 samples a class, some of these fits fail: in a fold, or only in a half."""
    sweep = {"steps.pca.components": [1, 3, 5, 9, 10]}
    settings = {"validation": validation, "replicates": replicates, "sweep": sweep}
    experiment = gaussian(WIDE, 12, steps=["standardize", "pca"], classifiers=RULES, **settings)
    samples, setups = tried(experiment)
    together = dict(trials(samples, setups))
    assert together.keys() == setups.keys()
    assert {bool(trial.failures) for trial in together.values()} == {True, False}
    for key, trial in together.items():
        ((_, alone),) = trials(samples, {key: setups[key]})
        assert [each.details for each in trial.failures] == [f.details for f in alone.failures]
        assert list(trial.splits) == list(alone.splits)
        for split, result in trial.splits.items():
            assert_same_split(result, alone.splits[split])


@dataclass
class WithSquares(PCA):
    def apply(self, samples):
        components = super().apply(samples)
        return np.concatenate([components, components**2], axis=-1)


@dataclass
class Magnified(Parzen):
    def train(self, groups):
        return super().train([10 * group for group in groups])

    def classify(self, samples):
        return super().classify(10 * samples)


def test_a_subclass_is_called_as_it_is_written():
    *groups, samples = np.random.default_rng(0).normal(size=(3, 1, 30, 4))
    models = [Pipeline({"pca": WithSquares(count)}, Parzen(1.0)) for count in (1, 3)]
    models = [each.untrained(np.arange(2)) for each in [*models, Magnified(5.0), Magnified(9.0)]]
    for model, outcome in zip(models, train_and_classify(models, groups, samples), strict=True):
        assert_allclose(outcome.support, model.train(groups).classify(samples).support)


def test_a_fault_in_shared_folds_names_its_own_classifier():
    rules = {"good": {"method": "fisher"}, "bad": {"method": "parzen", "width": 1e-160}}
    with pytest.raises(InputError, match=r"^classifier 'bad'"):
        list(trials(*tried(gaussian(classifiers=rules, validation="folds"))))


def count_fits(monkeypatch, experiment):
    fits, train = [], PCA.train
    monkeypatch.setattr(PCA, "train", lambda self, groups: fits.append(1) or train(self, groups))
    samples, setups = tried(experiment)
    assert len(list(trials(samples, setups))) == len(setups)
    return len(fits)


def test_a_fold_fits_its_steps_once_for_all_classifiers_and_components(monkeypatch):
    settings = {"validation": {"folds": 5, "repeats": 2}, "replicates": 2}
    sweep = {"steps.pca.components": [2, 4, 6]}
    experiment = gaussian(WIDE, steps=["pca"], classifiers=RULES, sweep=sweep, **settings)
    assert count_fits(monkeypatch, experiment) == 5 * 2 + 4 * 3  # the folds, and the final rules


def test_a_choice_of_components_fits_them_once_in_each_fold(monkeypatch):
    rules = {"fisher": {"choose": {"steps.pca.components": [1, 2, 4, 6]}}}
    assert count_fits(monkeypatch, gaussian(WIDE, steps=["pca"], classifiers=rules)) == 5 + 1


@pytest.fixture
def shares(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_NEWS", 0)
    told = []
    progress.follow(told.append)
    yield told
    progress.follow(None)


def test_an_inner_loop_divides_its_turn_of_the_outer_one(shares):
    for count in progress.tracked([2, 5]):
        list(progress.tracked(range(count)))
    assert_allclose(shares, [0.25, 0.5, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1])


def test_progress_moves_within_one_classifier_and_never_goes_back(shares):
    """The second classifier fails in its folds."""
    rules = {"knn": {}, "far": {"method": "knn", "k": 59}}
    list(trials(*tried(gaussian(classifiers=rules, validation="folds"))))
    assert shares[-1] == pytest.approx(1)
    assert (np.diff(shares) > -1e-12).all()
    assert len(np.unique(np.round(shares, 2))) > 15


@pytest.mark.parametrize(("method", "is_one_job"), [("knn", True), ("svm", False)])
def test_points_that_share_their_fits_are_trained_in_one_job(tmp_path, method, is_one_job):
    classes = {name: {"mean": [i] * 200, "cov": 1} for i, name in enumerate("ab")}
    settings = {"steps": ["pca"], "classifiers": [method], "validation": "folds"}
    sweep = {"steps.pca.components": [5, 10, 20, 40]}
    config = {"experiments": {"x": gaussian(classes, 5000, sweep=sweep, **settings)}}
    jobs = Plan(config, [], tmp_path, is_module=True).experiments["x"].training.jobs
    assert jobs and (len(jobs) == 1) == is_one_job
