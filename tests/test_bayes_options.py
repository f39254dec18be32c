"""The shared covariances, pooling and the prior on the means, by their textbook formulas."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import integrate, stats
from scipy.spatial.distance import cdist
from tests.problems import labelled, random_groups, template, trained

from prlab import Bayes, InputError, Mahalanobis
from prlab.classifiers.refit import retrain_for_each_row

GROUPS = random_groups(0, [12, 20, 9], 3)
X, Y = labelled(GROUPS)
COUNTS = np.array([12, 20, 9])
MEANS = [group.mean(axis=0) for group in GROUPS]
SCATTERS = np.array([len(g) * np.cov(g.T, bias=True) for g in GROUPS])


def check(model, means, covs):
    densities = [stats.multivariate_normal(m, c).pdf(X) for m, c in zip(means, covs, strict=True)]
    joint = np.transpose(densities) * COUNTS
    model.fit(X, Y)
    assert_allclose(model.predict_proba(X), joint / joint.sum(axis=1, keepdims=True), rtol=1e-8)
    assert_allclose(np.exp(model.log_densities(X)), densities, rtol=1e-8)
    pairs = zip(means, covs, strict=True)
    distances = [cdist([m], X, "mahalanobis", VI=np.linalg.inv(c))[0] for m, c in pairs]
    assert_allclose(model.distances(X), distances)


@pytest.mark.parametrize("unbiased", [False, True])
def test_the_shared_covariances(unbiased):
    shared = SCATTERS.sum(axis=0) / (41 - 3 * unbiased)
    kinds = {
        "shared": shared,
        "shared_diagonal": np.diag(np.diag(shared)),
        "shared_spherical": np.trace(shared) / 3 * np.eye(3),
    }
    for kind, cov in kinds.items():
        check(Bayes(covariance=kind, unbiased=unbiased), MEANS, [cov] * 3)


@pytest.mark.parametrize("covariance", ["full", "diagonal"])
@pytest.mark.parametrize(("pooling", "shrinkage"), [(0.3, 0), (0.6, 0.25), (1, 0), (1, 1)])
def test_friedmans_equations_16_and_18(covariance, pooling, shrinkage):
    covs = []
    for scatter, count in zip(SCATTERS, COUNTS, strict=True):
        cov = ((1 - pooling) * scatter + pooling * SCATTERS.sum(axis=0)) / (
            (1 - pooling) * count + pooling * 41
        )
        cov = cov if covariance == "full" else np.diag(np.diag(cov))
        covs.append((1 - shrinkage) * cov + shrinkage * np.trace(cov) / 3 * np.eye(3))
    check(Bayes(covariance=covariance, pooling=pooling, shrinkage=shrinkage), MEANS, covs)


def test_the_least_mahalanobis_distance_ignores_determinants_and_priors():
    fresh = np.random.default_rng(0).normal(size=(300, 3))
    each = [cdist([g.mean(0)], fresh, "mahalanobis", VI=np.linalg.inv(np.cov(g.T))) for g in GROUPS]
    found = Mahalanobis(unbiased=True).fit(X, Y).predict(fresh)
    assert found.tolist() == np.vstack(each).argmin(axis=0).tolist()
    assert (found != Bayes(unbiased=True).fit(X, Y).predict(fresh)).any()


def test_pooling_trains_a_class_with_fewer_samples_than_features():
    x, y = labelled(random_groups(1, [3, 30], 5))
    assert Bayes(pooling=0.2).fit(x, y).score(x, y) > 0.9


@pytest.mark.parametrize("covariance", ["shared_diagonal", "shared_spherical"])
@pytest.mark.parametrize("shrinkage", [0, 0.3])
def test_leave_one_out_equals_training_again(covariance, shrinkage):
    model, groups = (
        Bayes(covariance=covariance, shrinkage=shrinkage),
        random_groups(2, [9, 14], 4, (3,)),
    )
    (slow,) = retrain_for_each_row([template(model, groups)], groups)
    for one, other in zip(trained(model, groups).leave_one_out(groups), slow, strict=True):
        assert_allclose(np.diff(one.support, axis=0), np.diff(other.support, axis=0), atol=1e-9)


@pytest.mark.parametrize("covariance", ["full", "shared"])
def test_a_prior_on_the_means_gives_the_predictive_density(covariance):
    mu0, sigma0 = {0: [1, 2, 3], 1: 0, 2: -1}, [[0.2, 0.1, 0], [0.1, 0.3, 0], [0, 0, 0.1]]
    covs = SCATTERS / COUNTS[:, None, None] if covariance == "full" else [SCATTERS.sum(0) / 41] * 3
    inverse, means, spreads = np.linalg.inv, [], []
    for c, cov in enumerate(covs):
        spreads.append(inverse(inverse(sigma0) + COUNTS[c] * inverse(cov)))
        pulls = inverse(sigma0) @ (np.ones(3) * mu0[c]) + COUNTS[c] * inverse(cov) @ MEANS[c]
        means.append(spreads[-1] @ pulls)
    model = Bayes(covariance=covariance, prior_mean=mu0, prior_cov=sigma0)
    check(model, means, np.add(covs, spreads))
    assert_allclose(model.describe_fit()["posterior_means"], means)
    assert_allclose(model.describe_fit()["posterior_cov_2"], spreads[1], atol=1e-14)


def test_the_posterior_of_one_mean_by_quadrature():
    heights = np.array([168.0, 172, 181, 175])

    def moment(power):
        def weight(mu):
            return stats.norm(mu, heights.std()).pdf(heights).prod() * stats.norm(165, 3).pdf(mu)

        return integrate.quad(lambda mu: (mu - 170) ** power * weight(mu) * 1e9, 140, 200)[0]

    model = Bayes(prior_mean=165, prior_cov=9).fit([*heights, 150, 160], [0, 0, 0, 0, 1, 1])
    found, mean = model.describe_fit(), moment(1) / moment(0)
    assert found["posterior_means"][0, 0] == pytest.approx(170 + mean)
    assert found["posterior_cov_1"][0, 0] == pytest.approx(moment(2) / moment(0) - mean**2)


def test_a_batch_gives_what_each_training_set_gives():
    groups = random_groups(3, [8, 11], 2, (4,))
    for model in (Bayes(prior_mean=1, prior_cov=[1, 2]), Bayes(pooling=0.4, shrinkage=0.1)):
        together = trained(model, groups).classify(groups[0]).support
        alone = trained(model, [g[2] for g in groups]).classify(groups[0][2]).support
        assert_allclose(together[:, 2], alone)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"prior_mean": 0}, "needs both"),
        ({"prior_mean": [0, 0], "prior_cov": 1}, "fit the 3 feature"),
        ({"prior_mean": 0, "prior_cov": [1, 0, 1]}, "positive definite"),
        ({"prior_mean": {0: 1}, "prior_cov": 1}, "class '1' has no value"),
        ({"pooling": 2}, "from 0 to 1"),
    ],
)
def test_impossible_options(options, message):
    with pytest.raises(InputError, match=message):
        Bayes(**options).fit(X, Y)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("covariance", ["full", "diagonal"])
def test_a_wide_rule_gives_the_leading_block_of_its_matrices(covariance, classes):
    x, y = np.random.default_rng(0).normal(1, 2, (600, 101)), np.arange(600) % classes
    found = Bayes(covariance=covariance).fit(x, y).describe()
    terms = []
    for own in (x[y == c] for c in range(classes)):
        mean, cov = own.mean(axis=0), np.cov(own.T, bias=True)
        inverse = np.linalg.inv(cov if covariance == "full" else np.diag(cov.diagonal()))
        bias = (np.linalg.slogdet(inverse)[1] - mean @ inverse @ mean) / 2 - np.log(classes)
        terms.append([-inverse[:20, :20] / 2, inverse @ mean, bias])
    if classes == 2:
        ours = [found[name] for name in ("quadratic", "weights", "bias")]
        expected = [first - second for first, second in zip(*terms, strict=True)]
    else:
        ours, expected = [found["quadratic_3"], found["weights"][2], found["bias"][2]], terms[2]
    for one, other in zip(ours, expected, strict=True):
        np.testing.assert_allclose(one, other, atol=1e-9)
