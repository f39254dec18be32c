"""Parzen windows against scipy's densities and scikit-learn."""

import numpy as np
import pytest
from scipy.special import logsumexp
from scipy.stats import norm
from sklearn.neighbors import KernelDensity

from prlab import InputError, Parzen
from prlab.neighbours import brute_force


@pytest.fixture(autouse=True)
def small_tiles(monkeypatch):
    monkeypatch.setattr(brute_force, "TILE", 300)


def draw(sizes, features=2, sets=()):
    rng = np.random.default_rng(0)
    return [rng.normal(c / 2, size=(*sets, size, features)) for c, size in enumerate(sizes)]


def trained(groups, **options):
    return Parzen(**options).untrained(np.arange(len(groups))).train(groups)


@pytest.mark.parametrize("features", [1, 3, 200])
@pytest.mark.parametrize("width", [1e-3, 0.7, 50])
def test_support_is_the_log_of_prior_times_density(features, width):
    *groups, queries = draw((20, 31, 9, 25), features)
    priors = [0.2, 0.3, 0.5]
    expected = [
        logsumexp(norm.logpdf(queries[:, None], group, width).sum(-1), axis=1, b=prior / len(group))
        for prior, group in zip(priors, groups, strict=True)
    ]
    outcome = trained(groups, width=width, priors=priors).classify(queries)
    np.testing.assert_allclose(outcome.support, expected, rtol=1e-12)
    np.testing.assert_equal(outcome.decisions, np.argmax(expected, axis=0))


def test_scikit_learn_agrees_with_the_shares_as_priors():
    *groups, queries = draw((30, 90, 40))
    expected = [
        KernelDensity(bandwidth=0.8).fit(group).score_samples(queries) + np.log(len(group) / 120)
        for group in groups
    ]
    np.testing.assert_allclose(trained(groups, width=0.8).classify(queries).support, expected)


def test_a_loss_moves_the_boundary():
    # Windows at 0 and 2 give the log-odds 2x - 2, which must pass log 5.
    model = Parzen(loss=[[0, 5], [1, 0]]).fit([0, 2], ["a", "b"])
    assert model.predict(1 + np.log(5) / 2 + np.array([-1e-9, 1e-9])).tolist() == ["a", "b"]


def test_nothing_underflows_far_from_the_data():
    model = Parzen().fit([0, 60], ["a", "b"])
    assert model.predict_proba([200]).tolist() == [[0, 1]]
    assert model.decision_function([200]) == pytest.approx([(200**2 - 140**2) / 2])


def test_row_order_names_moving_and_scaling_change_nothing():
    samples, queries = draw((90, 90))
    labels, names = np.arange(90) % 3, np.array(["z", "x", "y"])
    expected = names[Parzen(0.5).fit(samples, labels).predict(queries)]
    for scale, offset in (1, 0), (1, 1e8), (1e-6, 0), (1e6, 0):
        model = Parzen(0.5 * scale).fit(samples[::-1] * scale + offset, names[labels[::-1]])
        np.testing.assert_equal(model.predict(queries * scale + offset), expected)


@pytest.mark.parametrize("m", [3, 40])
def test_a_batch_and_several_widths_give_the_same_bits_as_one(m):
    *groups, queries = map(np.asfortranarray, draw((12, 17, m), sets=(5,)))
    models = [trained(groups, width=width) for width in (0.3, 2)]
    for model, outcome in zip(models, Parzen.classify_together(models, queries), strict=True):
        for r in range(5):
            alone = trained([group[r] for group in groups], width=model.width).classify(queries[r])
            np.testing.assert_equal(outcome.support[:, r], alone.support)


@pytest.mark.parametrize("priors", [None, [0.2, 0.3, 0.5]])
@pytest.mark.parametrize("features", [2, 20])
def test_leave_one_out_is_a_refit_for_each_row(priors, features):
    groups = [np.round(group) for group in draw((25, 14, 1), features)]
    models = [trained(groups, width=width, priors=priors) for width in (0.05, 1)]
    for model, outcomes in zip(models, Parzen.leave_one_out_together(models, groups), strict=True):
        for own, outcome in enumerate(outcomes):
            for row, query in enumerate(groups[own]):
                rest = [*groups[:own], np.delete(groups[own], row, 0), *groups[own + 1 :]]
                refit = trained(rest, width=model.width, priors=priors).classify(query[None])
                np.testing.assert_allclose(outcome.support[:, row], refit.support[:, 0], rtol=1e-13)


@pytest.mark.parametrize("width", [0, -1, np.nan, np.inf, "1", True])
def test_width_must_be_positive(width):
    with pytest.raises(InputError, match="`width` must be a number above 0"):
        Parzen(width).fit([0, 1], [0, 1])


def test_a_width_too_small_for_floats_is_refused():
    with pytest.raises(InputError, match="raise `width`"):
        Parzen(1e-200).fit([0, 1], ["a", "b"]).predict([0.9])


def test_an_absurd_size_is_refused():
    samples = np.zeros(1_000_000)
    with pytest.raises(InputError, match="past the limit of 200,000,000,000"):
        Parzen().fit(samples, np.arange(len(samples)) % 2).predict(samples)
