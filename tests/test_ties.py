"""A change of units changes no decision. The judge is whole numbers, whose distances are exact."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.datasets import load_iris
from tests.problems import chosen, standardized
from tests.test_knn import by_hand, lattice, search, trained  # noqa: F401

from prlab import KNN, Bayes, Fisher, NearestMean, Parzen, Threshold
from prlab.validation import k_fold, leave_one_out

UNITS = [(0.1, 0), (2.54, 0), (1e-6, 0), (1e6 / 3, 0), (0.1, 273.15), (0.1, 1e8)]
every_search = pytest.mark.usefixtures("search")


def decisions(outcomes):
    return np.concatenate([outcome.decisions for outcome in outcomes]).tolist()


def iris():
    """In millimetres, which are whole."""
    samples, labels = load_iris(return_X_y=True)
    return [np.round(10 * samples[labels == c]) for c in range(3)]


@every_search
def test_tenths_tie_as_whole_numbers_do():
    assert KNN().fit([0.3, 0.1, 0.1], list("abb")).predict([0.2]) == ["b"]
    assert KNN().fit([0.1, 0.3, 0.3], list("abb")).predict([0.2]) == ["b"]
    # A tied vote, and then equally near voters: the earlier class.
    assert KNN(2).fit([0.3, 0.1], list("ab")).predict([0.2]) == ["a"]
    assert KNN(2).fit([0.1, 0.3], list("ab")).predict([0.2]) == ["a"]


@every_search
@pytest.mark.parametrize("model", [KNN(), NearestMean()])
def test_small_true_differences_are_no_ties(model):
    assert model.fit([-1 - 1e-11, -1 - 1e-11, 1], list("aab")).predict([0]) == ["b"]
    assert model.fit([1e15, 1e15, 1e15 + 4], list("aab")).predict([1e15 + 3]) == ["b"]
    assert model.fit([[1e18, 0], [1e18, 0.3]], list("ab")).predict([[1e18, 0.16]]) == ["b"]
    assert model.fit([0, 1, 1e6, 1e6 + 1], list("abcd")).predict([0.6]) == ["b"]


@every_search
@pytest.mark.parametrize(("features", "span", "apart"), [(1, 90, 60), (2, 30, 22), (20, 3, 0)])
def test_knn_votes_in_any_unit_as_on_whole_numbers(features, span, apart):
    rng, ks = np.random.default_rng(0), [1, 2, 7, 140]
    groups = lattice(rng, (150, 150), features, span, apart)
    queries = np.concatenate(lattice(rng, (40, 40), features, span, apart))
    for some in ks[:1], ks:
        expected = [list(zip(*(by_hand(groups, q, k) for q in queries), strict=True)) for k in some]
        for scale, offset in UNITS:
            models = trained([group * scale + offset for group in groups], some)
            outcomes = KNN.classify_together(models, queries * scale + offset)
            for outcome, (decided, shares) in zip(outcomes, expected, strict=True):
                assert outcome.decisions.tolist() == list(decided)
                np.testing.assert_allclose(outcome.support.T, shares)


@every_search
@pytest.mark.parametrize("k", [1, 2, 4, 9])
def test_iris_is_left_out_alike_in_any_unit(k):
    groups = iris()
    expected = [
        by_hand([np.delete(g, row, 0) if g is own else g for g in groups], query, k)
        for own in groups
        for row, query in enumerate(own)
    ]
    for scale, offset in UNITS:
        outcomes = leave_one_out(
            KNN(k).untrained(np.arange(3)), [g * scale + offset for g in groups]
        )
        assert decisions(outcomes) == [decision for decision, _ in expected]
        shares = np.hstack([outcome.support for outcome in outcomes]).T
        np.testing.assert_allclose(shares, [own for _, own in expected])


def test_iris_has_the_same_folds_and_decisions_in_cm_and_mm():
    model = chosen([KNN(k) for k in (1, 2, 4)]).untrained(np.arange(3))
    mm, cm = (list(map(decisions, k_fold(model, [g / x for g in iris()], 10))) for x in (1, 10))
    assert mm == cm


@every_search
@pytest.mark.parametrize("inner", [KNN(1), KNN(4), NearestMean()])
def test_standardized_features_may_each_have_a_unit_of_their_own(inner):
    """Both features have the same spread, so standardizing leaves the lattice square."""
    (group,) = lattice(np.random.default_rng(1), [25], 2, 7)
    groups, queries = [group, group[:, ::-1]], np.indices((7, 7)).reshape(2, -1).T * 1.0
    expected = inner.untrained(np.arange(2)).train(groups).decisions(queries)
    for scale, offset in UNITS:
        scales = np.array([scale, 0.7])
        model = standardized(inner).untrained(np.arange(2))
        model.train([g * scales + offset for g in groups])
        np.testing.assert_equal(model.decisions(queries * scales + offset), expected)


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize(
    "model",
    [
        NearestMean(),
        NearestMean(2),
        Fisher(),
        Bayes(),
        Bayes(covariance="shared"),
        Bayes(covariance="spherical"),
        Parzen(),
    ],
)
def test_a_sample_halfway_between_equal_classes_is_a_tie(model, classes):
    shape = np.array([[-2, 0], [-2, 2], [2, 0], [2, 2]])
    samples = np.concatenate([shape + np.array([6 * c, 0]) for c in range(classes)])
    halfway = np.array([[3, y] for y in range(-3, 6)])
    winner = int(isinstance(model, Fisher) and classes == 2)  # as the methods page says
    for scale, offset in [(1, 0), *UNITS[:-1], (0.3, 0.7), (0.7, -5)]:
        own = replace(model, width=scale) if isinstance(model, Parzen) else model
        own.fit(samples * scale + offset, np.arange(classes).repeat(4))
        assert set(own.predict(halfway * scale + offset)) == {winner}
        assert set(own.predict((halfway + np.array([1e-6, 0])) * scale + offset)) == {1}
        assert set(own.predict((halfway - np.array([1e-6, 0])) * scale + offset)) == {0}


def test_prototypes_follow_the_unit():
    for seed in range(20):
        groups = lattice(np.random.default_rng(seed), (12, 12), 2, 4)
        whole = NearestMean(3).untrained(np.arange(2)).train(groups).prototypes_
        for scale, offset in UNITS[:-1]:
            model = (
                NearestMean(3).untrained(np.arange(2)).train([g * scale + offset for g in groups])
            )
            np.testing.assert_allclose((model.prototypes_ - offset) / scale, whole, atol=1e-9)


def test_a_value_at_the_threshold_does_not_exceed_it():
    model = Threshold(at=0.3).fit([0, 1], list("ab"))
    assert model.predict([3 * 0.1, 0.3 + 1e-12]).tolist() == ["a", "b"]


def test_very_wide_windows_still_tell_the_classes_apart():
    assert Parzen().fit([0, 1e-6], list("ab")).predict([0, 1e-6]).tolist() == ["a", "b"]
