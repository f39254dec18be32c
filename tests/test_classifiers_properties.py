"""What must not change a parametric rule's decisions."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from tests.problems import COVARIANCES, chosen, labelled, random_groups, standardized, trained

from prlab import KNN, Bayes, Fisher, NearestMean, Optimal, Parzen, Threshold

MODELS = [
    Fisher(),
    NearestMean(),
    NearestMean(prototypes=3),
    standardized(NearestMean(prototypes=2)),
    standardized(chosen([Bayes(shrinkage=s) for s in (0.1, 0.9)])),
    *(Bayes(covariance=c, shrinkage=s) for c in COVARIANCES for s in (0, 0.3)),
]


@pytest.mark.parametrize("model", MODELS)
@settings(derandomize=True, max_examples=10, deadline=None, database=None)
@given(st.integers(0, 10**6), st.integers(2, 4), st.integers(1, 5))
def test_order_names_origin_and_unit_play_no_part(model, seed, classes, features):
    rng = np.random.default_rng(seed)
    x, y = labelled(random_groups(seed, rng.integers(10, 30, classes), features))
    queries = rng.normal(0, 2, (50, features))
    expected = model.fit(x, y).predict(queries)
    order = rng.permutation(len(y))
    assert_array_equal(model.fit(x[order], y[order]).predict(queries), expected)
    names = rng.permutation(list("甲b丙d"))
    assert_array_equal(model.fit(x, names[y]).predict(queries), names[expected])
    for scale, offset in [(1, 1e8), (1e-6, 0), (1e6, 0)]:
        model.fit(x * scale + offset, y)
        assert_array_equal(model.predict(queries * scale + offset), expected)


@pytest.mark.parametrize("model", MODELS)
def test_units_matter_only_to_a_rule_that_says_so_and_is_not_standardized(model):
    x, y = labelled(random_groups(0, [30, 40], 3))
    units = [1e-3, 1, 1e3]
    same = model.fit(x, y).predict(x) == model.fit(x * units, y).predict(x * units)
    assert same.all() == (hasattr(model, "steps") or not model.depends_on_scale)


@pytest.mark.parametrize("model", [NearestMean(prototypes=4), standardized(KNN(k=3))])
def test_row_order_breaks_no_tie_on_a_grid(model):
    rng = np.random.default_rng(0)
    x, y = rng.integers(0, 6, (60, 2)) / 10, rng.integers(0, 2, 60)
    expected = model.fit(x, y).decision_function(x)
    for order in (rng.permutation(60) for _ in range(10)):
        assert_allclose(model.fit(x[order], y[order]).decision_function(x), expected, atol=1e-12)


def test_standardizing_keeps_equal_distances_equal():
    x, y = [[150, 7], [171, 7], [173, 7], [173, 7], [199, 7]], list("aabba")
    assert_allclose(standardized(KNN()).fit(x, y).predict_proba([[172, 7]]), [[1 / 3, 2 / 3]])


def assert_same_alone(model, groups, queries):
    together = trained(model, groups)
    outcome, numbers = together.classify(queries), together.choices() or together.describe()
    assert outcome.decisions.dtype == np.int8
    for r in range(len(queries)):
        for pick in (r, slice(r, r + 1)):
            alone = trained(model, [np.asfortranarray(group[pick]) for group in groups])
            assert_array_equal(alone.classify(queries[pick]).support, outcome.support[:, pick])
            for name, value in (alone.choices() or alone.describe()).items():
                assert_array_equal(value, numbers[name][pick], strict=True)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("classes", "features"), [(2, 1), (2, 2), (9, 1), (3, 9)])
def test_a_replicate_is_the_same_in_any_batch(model, classes, features):
    *groups, queries = random_groups(0, [20] * (classes + 1), features, batch=(3,))
    if features > 1:
        for group in groups:
            group[1, :, 0] = 0.3  # a feature that only one replicate leaves out
    assert_same_alone(model, groups, queries)


@pytest.mark.parametrize(
    "model",
    [
        Threshold(at=1),
        Optimal(np.eye(2), [np.eye(2)] * 2),
        Optimal(np.eye(2), [np.eye(2), 2 * np.eye(2)]),
    ],
)
def test_a_given_rule_takes_a_batch(model):
    *groups, queries = random_groups(0, [0, 0, 20], 2, batch=(3,))
    assert_same_alone(model, groups, queries)


@pytest.mark.parametrize("model", MODELS)
def test_many_rows_are_classified_like_few(model):
    *groups, queries = random_groups(0, [20, 20, 20_000], 2)
    rule = trained(model, groups)
    assert_allclose(rule.classify(queries).support[:, -9:], rule.classify(queries[-9:]).support)


@pytest.mark.parametrize("inners", [[KNN(k=1), KNN(k=5)], [KNN(), Parzen(), NearestMean()]])
def test_standardized_rules_are_the_same_together(inners):
    *groups, queries = random_groups(0, [20, 20, 50], 2)
    models = [trained(standardized(inner), groups) for inner in inners]
    together = models[0].classify_together(models, queries)
    for model, outcome in zip(models, together, strict=True):
        assert_array_equal(outcome.support, model.classify(queries).support)
