"""Classifiers that share folds, steps or a neighbour search get the results that they get alone."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal, assert_equal
from tests.evaluating import points_of
from tests.folder import gaussian

from prlab.classifiers.parzen import Parzen
from prlab.errors import InputError
from prlab.evaluation.setups import setups_of
from prlab.evaluation.trials import trials
from prlab.jobs.plan import Plan
from prlab.numerics import progress
from prlab.steps.base import Step
from prlab.steps.pca import PCA
from prlab.steps.select import Select
from prlab.validation.pipeline import Pipeline
from prlab.validation.shared_steps import SharedSteps
from prlab.validation.together import train_and_classify

WIDE = {"a": {"mean": [0] * 12, "cov": 1}, "b": {"mean": [0.5] * 12, "cov": 2}}
RULES = {"fisher": {}, "bayes": {}, "knn": {"k": 3}, "far": {"method": "knn", "k": 21}}


def tried(experiment):
    points = points_of(experiment)
    ((_, samples),) = points[0].draw.batches(range(points[0].replicates))
    return samples, setups_of(points)


def assert_same_split(one, other):
    assert_array_equal(one.decisions, other.decisions)
    assert_equal(one.scores, other.scores)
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


@dataclass
class Leading(Step):
    """It does not say which of its arrays to cut, and so needs a fit for each count."""

    counted_by = "count"
    count: int = 1

    def train(self, groups):
        self.picks_ = np.arange(self.count)
        return self

    def apply(self, samples):
        return samples[..., self.picks_]


def test_a_step_is_narrowed_only_if_it_says_how():
    *groups, samples = np.random.default_rng(0).normal(size=(3, 1, 30, 4))
    models = [Pipeline({"step": Leading(n)}, Parzen()).untrained(np.arange(2)) for n in (1, 3)]
    narrow = SharedSteps(models, groups).train(models[0])
    assert_array_equal(narrow.apply_steps(samples), samples[..., :1])


def test_a_fault_in_shared_folds_names_its_own_classifier():
    rules = {"good": {"method": "fisher"}, "bad": {"method": "parzen", "width": 1e-160}}
    with pytest.raises(InputError, match=r"^classifier 'bad'"):
        list(trials(*tried(gaussian(classifiers=rules, validation="folds"))))


STEPS = {
    "pca": ({"pca": {}}, "steps.pca.components", [1, 3, 40]),
    "fisher": ({"fisher": {}}, "steps.fisher.components", [1, 2]),
    "ranking": ({"select": {}}, "steps.select.keep", [1, 4]),
    "forward": ({"select": {"by": "forward"}}, "steps.select.keep", [1, 4]),
    "backward": ({"select": {"by": "backward"}}, "steps.select.keep", [2, 4]),
    "variance": ({"standardize": {}, "pca": {}}, "steps.pca.variance", [0.3, 0.6]),
}


@pytest.mark.parametrize("kind", STEPS)
def test_a_shared_step_gives_the_numbers_of_one_fitted_alone(kind):
    """PCA gets more features than samples. The results must agree to the last digit."""
    (steps, key, values), width = STEPS[kind], 90 if kind == "pca" else 6
    classes = {name: {"mean": [i / 2] * width} for i, name in enumerate("abc")}
    rules = {"nearest_mean": {}, "knn": {}, "least_squares": {}}
    settings = {"validation": [{"folds": 4, "repeats": 1}, {"bootstrap": 10}], "replicates": 2}
    experiment = gaussian(classes, 20, steps=steps, classifiers=rules, sweep={key: values})
    samples, setups = tried(experiment | settings)
    for key, trial in trials(samples, setups):
        ((_, alone),) = trials(samples, {key: setups[key]})
        assert_equal(trial.model.describe_steps(), alone.model.describe_steps())
        for split, result in trial.splits.items():
            assert_same_split(result, alone.splits[split])
        assert_array_equal(trial.left_out_shares, alone.left_out_shares)


def test_a_bootstrap_sample_that_fails_one_classifier_still_counts_for_the_others():
    rules = {"bayes": {}, "nearest_mean": {}}
    samples, setups = tried(gaussian(train=5, classifiers=rules, validation={"bootstrap": 50}))
    for key, trial in trials(samples, setups):
        ((_, alone),) = trials(samples, {key: setups[key]})
        assert_array_equal(trial.left_out_shares, alone.left_out_shares)
        assert np.isfinite(trial.left_out_shares).all()


def count_fits(monkeypatch, experiment, step=PCA):
    """A fit of a batch counts once for each of its training sets."""
    fits, train = [], step.train

    def counted(self, groups):
        fits.append(groups[0][..., 0, 0].size)
        return train(self, groups)

    monkeypatch.setattr(step, "train", counted)
    samples, setups = tried(experiment)
    assert len(list(trials(samples, setups))) == len(setups)
    return sum(fits) // samples.replicates


@pytest.mark.parametrize(
    ("validation", "fits"),
    [({"folds": 5, "repeats": 2}, 10), ("loo", 60 + 50), ({"bootstrap": 12}, 12), ("none", 0)],
)
@pytest.mark.parametrize("step", [PCA, Select])
def test_steps_are_fitted_once_for_all_classifiers_and_widths(monkeypatch, step, validation, fits):
    """Leave-one-out has 50 folds for its AUC. The final rules take one fit more."""
    name = step.__name__.lower()
    settings = {"validation": validation, "replicates": 2, "steps": ["standardize", name]}
    sweep = {f"steps.{name}.{step.counted_by}": [2, 4, 6]}
    experiment = gaussian(WIDE, classifiers=RULES | {"least_squares": {}}, sweep=sweep, **settings)
    assert count_fits(monkeypatch, experiment, step) == fits + 1


def test_a_step_that_takes_one_training_set_at_a_time_is_shared_in_folds(monkeypatch):
    settings = {"validation": {"folds": 5, "repeats": 2}, "replicates": 2}
    experiment = gaussian(WIDE, steps={"pca": {"variance": 0.5}}, classifiers=RULES, **settings)
    assert count_fits(monkeypatch, experiment) == 10 + len(RULES)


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


def train_jobs(folder, features, **experiment):
    classes = {name: {"mean": [i] * features, "cov": 1} for i, name in enumerate("ab")}
    config = {"experiments": {"x": gaussian(classes, 5000, validation="folds", **experiment)}}
    return Plan(config, [], folder, is_module=True).experiments["x"].training.jobs


def test_points_that_share_a_search_are_trained_in_one_job(tmp_path):
    sweep = {"classifiers.knn.k": [1, 3, 5, 7]}
    assert len(train_jobs(tmp_path, 200, classifiers=["knn"], sweep=sweep)) == 1


@pytest.mark.parametrize(("method", "is_apart"), [("knn", False), ("svm", True)])
def test_a_classifier_that_is_quicker_than_its_steps_stays_with_the_others(
    tmp_path, method, is_apart
):
    settings = {"steps": {"pca": {"components": 5}}, "classifiers": [method]}
    assert bool(train_jobs(tmp_path, 200, **settings)) == is_apart
