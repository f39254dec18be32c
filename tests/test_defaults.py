"""Writing out a default changes nothing."""

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from tests.folder import gaussian

from prlab import KNN, InputError
from prlab.config.loading import load
from prlab.config.model import Experiment
from prlab.evaluation.setups import setups_of
from prlab.evaluation.trials import trials
from prlab.settings.problem import make_problem
from prlab.sources import SOURCES
from prlab.validation import k_fold, leave_one_out
from prlab.validation.build import build

# As config/README.md gives them.
OPTIONS = {
    "fisher": {},
    "bayes": {"covariance": "full", "unbiased": False, "pooling": 0, "shrinkage": 0},
    "optimal": {},
    "nearest_mean": {"prototypes": 1},
    "knn": {"k": 1, "vote": "weighted", "distance": "euclidean", "edit": 0, "condense": False},
    "parzen": {"width": 1, "window": "gaussian", "narrowing": False},
    "perceptron": {"mode": "single", "rate": 1, "margin": 0, "max_steps": 10_000},
    "least_squares": {"penalty": 0},
    "logistic": {"penalty": 0},
    "svm": {"kernel": "rbf", "C": 1, "degree": 3},
    "tree": {"impurity": "entropy", "leaf": 1, "pruning": 0},
    "mlp": {"hidden": 10, "activation": "tanh", "solver": "sgd", "epochs": 500},
    "mixture": {"covariance": "full", "restarts": 3},
    "threshold": {"at": 0, "feature": 1},
}
SHARED = {
    "seed": 0,
    "rng": "numpy",
    "draws": [],
    "steps": {},
    "loss": [[0, 1], [1, 0]],
    "false_alarm": 0.05,
    "standardize": False,
    "validation": "none",
    "predict": [],
    "exact": True,
    "times": False,
    "replicates": 1,
    "replicate": 1,
}
MEANS = {"a": {"mean": [0, 0]}, "b": {"mean": [1, 1]}}
GAUSSIAN = {
    "classes": {"a": MEANS["a"] | {"cov": 1}, "b": MEANS["b"] | {"cov": [[1, 0], [0, 1]]}},
    "train": {"a": 50, "b": 50},
    "test": 100,
}
PULSES = {"amplitude": 5, "p0": 0.4, "noise_mean": 0, "noise_sd": 1, "samples": 1e6}
FILES = {"files": {"train": "fish.csv"}}


def points(experiment):
    return load({"experiments": {"x": experiment}}).sweeps["x"].points


def trial_of(experiment):
    (point,) = points(experiment)
    ((_, samples),) = point.draw.batches(range(point.replicates))
    ((_, trial),) = trials(samples, setups_of([point]))
    return samples, trial


@pytest.mark.parametrize(
    ("short", "long"),
    [
        (
            {"gaussian": {"classes": MEANS}, "classifiers": list(OPTIONS)},
            {"gaussian": GAUSSIAN, "classifiers": OPTIONS, "priors": [0.5, 0.5], "positive": "b"},
        ),
        (
            {"pulses": {}},
            {
                "pulses": PULSES,
                "classifiers": ["optimal"],
                "priors": {1: 0.6, 0: 0.4},
                "positive": 1,
            },
        ),
        (
            FILES,
            FILES | {"classifiers": ["fisher", "bayes"], "validation": {"folds": 10, "repeats": 5}},
        ),
    ],
)
def test_jobs_cannot_tell_that_the_defaults_were_written_out(short, long):
    assert points(SHARED | long) == points(short)


def test_every_key_with_a_default_is_written_out_above():
    apart = {"title", "chapter", "sweep", *SOURCES}
    apart |= {"text", "sections", "detail", "names", "export", "answers"}  # they change no point
    assert set(Experiment.model_fields) - apart == {*SHARED, "classifiers", "priors", "positive"}


def test_a_sweep_over_losses_keeps_the_plain_one():
    losses = [[[0, 1], [1, 0]], [[0, 1], [5, 0]]]
    assert [point.loss for point in points(gaussian(sweep={"loss": losses}))] == losses


@pytest.mark.parametrize("priors", [None, [0.5, 0.5]])
@pytest.mark.parametrize(("vote", "weight"), [("weighted", 10), ("plain", 1)])
def test_knn_weighs_20_and_200_samples_by_the_priors_in_force(priors, vote, weight):
    rule = {"knn": {"k": 15, "vote": vote}}
    samples, trial = trial_of(gaussian(train={"a": 20, "b": 200}, classifiers=rule, priors=priors))
    train, test = (np.concatenate(groups, axis=1)[0] for groups in samples.splits.values())
    shares = KNeighborsClassifier(15).fit(train, np.repeat([0, 1], [20, 200])).predict_proba(test)
    expected = (shares * [weight, 1]).argmax(axis=1)
    assert trial.model.decisions(test[None])[0].tolist() == expected.tolist()


def test_a_vote_is_weighted_or_plain():
    with pytest.raises(InputError, match="`vote` must be weighted or plain"):
        KNN(vote="equal").fit([0, 1], [0, 1])


@pytest.mark.parametrize("standardize", [False, True])
def test_priors_do_not_hand_tied_votes_to_the_class_left_out(standardize):
    """On pure noise half of 2-NN's votes are tied, so that would bring the error down to 25 %."""
    noise = {"a": {"mean": 0}, "b": {"mean": 0}}
    settings = {"classifiers": {"knn": {"k": 2}}, "validation": "loo", "replicates": 100}
    tried = trial_of(gaussian(noise, standardize=standardize, **settings))[1].splits["cv"]
    assert np.mean(tried.decisions != np.repeat([0, 1], tried.counts)) == pytest.approx(
        0.5, abs=0.03
    )


@pytest.mark.parametrize(("method", "alike"), [("knn", None), ("bayes", [0.25 + 1e-9, 0.75])])
def test_priors_that_equal_a_files_shares(method, alike):
    """k-NN votes as by default. The Bayes rule keeps them fixed in every fold, like any others."""
    rng, sizes = np.random.default_rng(0), [12, 36]
    groups = [rng.normal(size=(size, 2)) for size in sizes]

    def validated(priors):
        (point,) = points(FILES | {"classifiers": [method], "priors": priors})
        model = build(point, method, make_problem(point, ["a", "b"], ["x", "y"], sizes))
        rounds = leave_one_out(model, groups), *k_fold(model, groups, 5)
        return np.hstack([outcome.support for outcomes in rounds for outcome in outcomes])

    np.testing.assert_allclose(validated([0.25, 0.75]), validated(alike), atol=1e-7)
