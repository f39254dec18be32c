"""`features`, mixtures, scipy's distributions, one class alone and random class sizes."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from tests.evaluating import points_of

from prlab.errors import InputError
from prlab.evaluation.study.batch import measure

CORRELATED = [[2, 0.5, 0.1], [0.5, 1, 0.2], [0.1, 0.2, 3]]
TWO = {"a": {"mean": 0}, "b": {"mean": 2}}
UNIFORM = {"distribution": "uniform", "loc": 0, "scale": 2}


def draw_of(key, classes, **options):
    return points_of({key: {"classes": classes} | options, "classifiers": {}})[0].draw


def first_class(draw):
    ((_, samples),) = draw.batches(range(1))
    return samples.splits["train"][0][0]


def by_replicate(draw, replicates):
    """Each replicate's groups of samples, training ones first."""
    return {
        replicates[place]: [group[i] for groups in samples.splits.values() for group in groups]
        for places, samples in draw.batches(replicates)
        for i, place in enumerate(places)
    }


@pytest.mark.parametrize(
    ("given", "mean", "cov"),
    [
        ({"mean": 2, "cov": 3}, [2, 2], [3, 3]),
        ({"mean": [2], "cov": [1, 4, 9]}, [2, 0], [1, 4]),
        ({"mean": [1, 2, 3], "cov": CORRELATED}, [1, 2], [[2, 0.5], [0.5, 1]]),
        ({"mixture": [{"mean": [2], "cov": 3}]}, [2, 0], [3, 3]),
    ],
)
def test_features_stand_for_the_class_written_out(given, mean, cov):
    short = draw_of("gaussian", {"a": given, "b": {"mean": 0}}, features=2)
    long = draw_of("gaussian", {"a": {"mean": mean, "cov": cov}, "b": {"mean": [0, 0]}})
    assert short.key == long.key
    assert short.source.gaussians().means[0].tolist() == mean


def test_series_give_trunks_means_and_friedmans_variances():
    own = {"mean": {"first": -1, "power": -0.5}, "cov": {"first": 1, "last": 100, "power": 2}}
    means, covs = draw_of("gaussian", {"a": own}, features=40).source.gaussians()
    i = np.arange(1, 41)
    assert_allclose(means[0], -1 / np.sqrt(i))
    assert_allclose(covs[0], np.diag((9 * (i - 1) / 39 + 1) ** 2))


def test_a_normal_mixture_has_its_density_and_samples():
    parts = [{"weight": 0.2, "mean": [3], "cov": CORRELATED}, {"mean": -1}]
    draw = draw_of("gaussian", {"a": {"cov": 0.5, "mixture": parts}}, features=3, train=20_000)
    x = first_class(draw)
    one, other = stats.multivariate_normal([3, 0, 0], CORRELATED), stats.norm(-1, 0.5**0.5)
    density = 0.2 * one.pdf(x) + 0.8 * other.pdf(x).prod(axis=1)
    assert_allclose(draw.source.log_densities()(x[None])[0, 0], np.log(density))
    assert draw.source.gaussians() is None

    def cdf(t):
        return 0.2 * stats.norm.cdf(t, 3, 2**0.5) + 0.8 * other.cdf(t)

    assert stats.kstest(x[:, 0], cdf).pvalue > 0.001


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("uniform", {"loc": 1, "scale": 2}),
        ("expon", {}),
        ("laplace", {"scale": 3}),
        ("t", {"df": 3}),
        ("cauchy", {"loc": -1}),
        ("gamma", {"a": 2}),
        ("lognorm", {"s": 0.5}),
        ("beta", {"a": 0.5, "b": 2}),
        ("triang", {"c": 0.3}),
    ],
)
def test_a_continuous_distribution_is_scipys(name, parameters):
    draw = draw_of("distributions", {"a": {"distribution": name} | parameters}, train=3000)
    x, true = first_class(draw), getattr(stats, name)(**parameters)
    assert stats.kstest(x[:, 0], true.cdf).pvalue > 0.001
    assert_allclose(draw.source.log_densities()(x)[0], true.logpdf(x[:, 0]))


@pytest.mark.parametrize(
    ("name", "parameters"),
    [("bernoulli", {"p": [0.2, 0.7]}), ("poisson", {"mu": [1, 4]}), ("binom", {"n": 5, "p": 0.5})],
)
def test_discrete_features_are_independent(name, parameters):
    own = {"distribution": name} | parameters
    draw = draw_of("distributions", {"a": own}, features=2, train=10_000)
    x, true = first_class(draw), getattr(stats, name)(**parameters)
    assert np.all(abs(x.mean(axis=0) - true.mean()) < 4 * true.std() / 100)
    assert abs(np.corrcoef(x.T)[0, 1]) < 0.04
    assert_allclose(draw.source.log_densities()(x)[0], true.logpmf(x).sum(axis=1))


def test_multivariate_distributions():
    t = {"distribution": "multivariate_t", "loc": [1, 2], "shape": [[2, 1], [1, 3]], "df": 9}
    shares = {"distribution": "dirichlet", "alpha": [2, 3, 5]}
    draw = draw_of("distributions", {"t": t, "shares": shares}, train=20_000)
    x, y = by_replicate(draw, range(1))[0][:2]
    assert_allclose(np.cov(x.T), np.array(t["shape"]) * 9 / 7, rtol=0.06)
    assert_allclose(y.mean(axis=0), [0.2, 0.3], atol=0.004)
    logs = draw.source.log_densities()
    assert_allclose(logs(y)[0], stats.multivariate_t([1, 2], t["shape"], 9).logpdf(y))
    assert_allclose(logs(y)[1], stats.dirichlet([2, 3, 5]).logpdf(y.T), atol=1e-12)
    assert np.exp(logs(np.array([[0.7, 0.7], [-1, 0.5]]))[1]).tolist() == [0, 0]


def test_a_mixture_of_a_uniform_and_a_triangular_density():
    parts = [UNIFORM | {"weight": "1/4"}, {"distribution": "triang", "c": 0.5, "loc": 1}]
    draw = draw_of("distributions", {"a": {"mixture": parts}}, train=5000)
    x, flat, peak = first_class(draw)[:, 0], stats.uniform(0, 2), stats.triang(0.5, 1)
    assert stats.kstest(x, lambda t: flat.cdf(t) / 4 + 0.75 * peak.cdf(t)).pvalue > 0.001
    density = np.exp(draw.source.log_densities()(np.array([[0.5], [1.5], [3]]))[0])
    assert_allclose(density, [1 / 8, 1 / 8 + 1.5, 0])


@pytest.mark.parametrize(("key", "own"), [("gaussian", {"mean": 0}), ("distributions", UNIFORM)])
def test_one_class_alone_has_training_samples_and_no_classifiers(key, own):
    (point,) = points_of({key: {"classes": {"a": own}, "train": 16}})
    ((_, samples),) = point.draw.batches(range(3))
    assert {split: groups[0].shape for split, groups in samples.splits.items()} == {
        "train": (3, 16, 1)
    }
    assert point.classifiers == {}


def test_random_class_sizes_are_multinomial():
    classes = TWO | {"total": {"mean": 9}}
    draw = draw_of("gaussian", classes, priors=[0.5, 0.3, 0.2], train_total=20, test=2)
    counts = np.array([list(map(len, g)) for g in by_replicate(draw, range(4000)).values()])
    assert len(counts) == 4000 and set(counts[:, :3].sum(axis=1)) == {20}
    assert np.all(counts[:, 3:] == 2) and counts[:, 2].min() == 0
    true = stats.multinomial(20, [0.5, 0.3, 0.2])
    assert_allclose(counts[:, :3].mean(axis=0), true.mean(), atol=0.12)
    assert_allclose(np.cov(counts[:, :3].T), true.cov(), atol=0.35)


@pytest.mark.parametrize(
    ("key", "own"),
    [
        ("gaussian", {"mixture": [{"mean": [0, 0, 0], "cov": CORRELATED}, {"mean": [1, 2, 3]}]}),
        ("distributions", {"mixture": [UNIFORM, {"distribution": "t", "df": 4}]}),
    ],
)
def test_a_replicate_of_random_sizes_is_the_same_in_any_range(key, own):
    draw = draw_of(key, {"a": own, "b": own}, train_total=30, test_total=200)
    among, alone = by_replicate(draw, range(90, 120)), by_replicate(draw, range(103, 104))
    for one, other in zip(among[103], alone[103], strict=True):
        assert_array_equal(one, other)
    assert [sum(map(len, among[103][at : at + 2])) for at in (0, 2)] == [30, 200]


def test_the_sources_priors_draw_the_classes_and_the_experiments_do_not():
    source = {"classes": TWO, "train_total": 30, "priors": {"a": 0.8, "b": 0.2}}
    (plain,), (weighed,) = (points_of({"gaussian": source, "priors": p}) for p in (None, [0.5] * 2))
    assert plain.draw == weighed.draw and plain.draw.source.design.priors == [0.8, 0.2]
    with pytest.raises(InputError, match=r"gaussian\.priors draws the classes of train_total"):
        points_of({"gaussian": source | {"priors": None}, "priors": [0.8, 0.2]})


@pytest.mark.parametrize(
    ("own", "options", "message"),
    [
        ({"mean": 0, "cov": [1, 2]}, {"features": 3}, "a.cov: should be 3 × 3, or larger"),
        ({"mean": 0}, {"features": 2001}, "features: should be 1 to 2,000"),
        ({"mean": {"first": 1}}, {}, "a.mean: a series needs `features`"),
        ({"mean": {"first": 1, "power": 999}}, {"features": 9}, "should be finite"),
        ({"mean": 0, "mixture": [{"mean": 0}]}, {}, "a: needs either a `mean` or a `mixture`"),
        ({"mixture": [{"mean": 0}, {"mean": 0, "cov": 0}]}, {}, "a.mixture.2.cov: is not positive"),
        ({"mixture": [{"mean": 0, "weight": 0.3}] * 2}, {}, "should add up to 1, not 0.6"),
        ({"mixture": [{"mean": 0, "weight": 1}, {"mean": 1}]}, {}, "leave none for the rest"),
        ({"mean": 0}, {"train": 5, "train_total": 9}, "train_total: give it or `train`"),
        ({"mean": 0}, {"train": {"total": 9}}, "For random sizes, set train_total"),
    ],
)
def test_a_faulty_gaussian_class_is_named(own, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        draw_of("gaussian", {"a": own}, **options)


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"distribution": "normal"}, "a.distribution: unknown name 'normal'. Did you mean 'norm'?"),
        ({"distribution": "ttest_ind"}, "unknown name 'ttest_ind'"),
        ({"distribution": "uniform", "low": 0}, "parameter 'low': uniform takes loc, scale"),
        ({"distribution": "gamma"}, "a.a: is required: gamma takes a, loc, scale"),
        ({"distribution": "expon", "scale": "wide"}, "a.scale: should be a number or a list"),
        ({"distribution": "expon", "scale": -1}, "expon gives no usable samples with loc = 0"),
        ({"distribution": "binom", "n": 2.5, "p": 0.5}, "binom gives no usable samples"),
        ({"distribution": "poisson", "mu": 1}, "poisson is discrete and uniform is continuous"),
        ({"distribution": "t", "df": [1, 2], "loc": [1, 2, 3]}, "differ in their number of"),
        ({"distribution": "multivariate_t", "shape": [[1, 2], [2, 1]]}, "shape: is not positive"),
        ({"mixture": [UNIFORM | {"scale": 0}]}, "a.mixture.1: uniform gives no usable"),
        ({"mixture": [UNIFORM], "loc": 1}, "'loc' belongs in a part"),
    ],
)
def test_a_faulty_distribution_is_named(own, message):
    with pytest.raises(InputError, match=re.escape(message)):
        draw_of("distributions", {"a": own, "b": UNIFORM})


def test_a_replicate_with_an_empty_class_is_a_failed_fit():
    source = {"classes": TWO, "priors": [0.8, 0.2], "train_total": 8, "test_total": 10}
    (point,) = points_of({"gaussian": source, "classifiers": ["knn"], "replicates": 60})
    _, (values,), _ = measure([point], range(60))
    errors = values.get("errors", "error", {"classifier": "knn", "split": "test", "class": ""})
    failed = np.nansum([own for cell, own in values.cells.items() if cell[0] == "failures"], axis=0)
    drawn = by_replicate(point.draw, range(60))
    has_empty = [not all(map(len, drawn[r])) for r in range(60)]
    assert any(has_empty) and list(np.isnan(errors)) == list(failed > 0) == has_empty
