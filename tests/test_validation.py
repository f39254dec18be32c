"""Cross-validation against the plain loops that define it."""

from copy import deepcopy

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from tests.problems import (
    COVARIANCES,
    chosen,
    labelled,
    random_groups,
    standardized,
    template,
    trained,
)

from prlab import KNN, Bayes, Fisher, InputError, NearestMean, Parzen, Threshold
from prlab.errors import FitError
from prlab.numerics.decisions import softmax
from prlab.validation import deal, k_fold, leave_one_out

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SHORTCUTS = [
    Fisher(),
    NearestMean(),
    standardized(Fisher()),
    *(Bayes(covariance=c) for c in COVARIANCES),
    *(Bayes(covariance=c, shrinkage=0.3, unbiased=True) for c in COVARIANCES),
]
REFITTED = [
    NearestMean(prototypes=2),
    standardized(Bayes(shrinkage=0.2)),
    standardized(KNN(k=3)),
    chosen([Parzen(width=w) for w in (0.3, 2)]),
    standardized(chosen([KNN(k=k) for k in (1, 3, 7)])),
    chosen([standardized(NearestMean()), standardized(Fisher())]),
]


def assert_equals_refits(model, groups):
    for c, outcome in enumerate(leave_one_out(template(model, groups), groups)):
        for i, row in enumerate(groups[c]):
            rest = [np.delete(g, i, axis=0) if j == c else g for j, g in enumerate(groups)]
            plain = trained(model, rest).classify(row[None])
            assert outcome.decisions[i] == plain.decisions[0]
            # Support is defined up to a term that the classes share.
            ours, theirs = outcome.support[:, i], plain.support[:, 0]
            assert_allclose(ours - ours[0], theirs - theirs[0], rtol=1e-7, atol=1e-9)


def assert_same_outcomes(ours, theirs):
    for a, b in zip(ours, theirs, strict=True):
        assert_array_equal(a.decisions, b.decisions)
        assert_allclose(a.support, b.support)


@pytest.mark.parametrize("model", SHORTCUTS + REFITTED)
@pytest.mark.parametrize(("sizes", "features"), [([6, 9], 1), ([7, 10, 8], 3)])
def test_leave_one_out_equals_a_refit_for_each_row(model, sizes, features):
    groups = random_groups(0, sizes, features)
    assert (trained(model, groups).leave_one_out(groups) is None) == (model in REFITTED)
    assert_equals_refits(model, groups)


@pytest.mark.parametrize("covariance", COVARIANCES)
def test_leave_one_out_keeps_priors_and_losses(covariance):
    model = Bayes(covariance=covariance, priors=[0.8, 0.2], loss=[[0, 1], [6, 0]])
    assert_equals_refits(model, random_groups(0, [9, 12], 2))


def with_extras(extras):
    groups = random_groups(1, [9, 10], 2)
    return [np.column_stack([group, *extras(group)]) for group in groups]


@pytest.mark.parametrize("model", SHORTCUTS)
def test_leave_one_out_with_idle_features_and_an_outlier(model):
    groups = with_extras(lambda group: [np.full(len(group), 0.1), group[:, 0]])
    groups[0][3, 1] = 1e5
    assert_equals_refits(model, groups)


@pytest.mark.parametrize("model", [m for m in SHORTCUTS if m != Bayes()])
@pytest.mark.parametrize("copy", [False, True])
def test_one_row_may_be_all_that_keeps_a_feature_in(model, copy):
    groups = with_extras(lambda group: [copy * group[:, 0]])
    groups[1][4, 2] += 2
    if copy or model != Bayes(covariance="diagonal"):  # which a constant in one class defeats
        assert_equals_refits(model, groups)


@pytest.mark.parametrize("model", SHORTCUTS + REFITTED[:2])
def test_leave_one_out_takes_a_batch(model):
    groups = random_groups(0, [7, 8], 2, batch=(3,))
    groups[0][1, 2, 0] = 1e5  # a row that has to be refitted
    together = leave_one_out(template(model, groups), groups)
    for r in range(3):
        alone = leave_one_out(template(model, groups), [group[r] for group in groups])
        assert_same_outcomes(alone, [o._make([o.decisions[r], o.support[:, r]]) for o in together])


@pytest.mark.parametrize("model", SHORTCUTS[:2] + SHORTCUTS[-4:])
def test_leave_one_out_settles_ties_as_a_refit_does(model):
    for shift in np.arange(8) / 10:
        # Without 0.3, the classes mirror each other about it.
        a, b = np.array([[0.0, 0.1, 0.2, 0.3]]).T, np.array([[0.4, 0.5, 0.6]]).T
        assert_equals_refits(model, [a + shift, b + shift])


def test_the_shortcut_reaches_the_last_of_many_rows():
    a, b = random_groups(0, [30_000, 50], 2)
    found = leave_one_out(template(Bayes(priors=[0.5, 0.5]), [a, b]), [a, b])[0].support[:, -1]
    expected = trained(Bayes(priors=[0.5, 0.5]), [a[:-1], b]).classify(a[-1:]).support[:, 0]
    assert_allclose(found, expected, rtol=1e-10)


def test_a_row_that_a_covariance_needs_is_reported():
    groups = random_groups(0, [3, 9], 2)
    with pytest.raises(FitError, match=r"one sample left out.*class '0'.*shrinkage"):
        leave_one_out(template(Bayes(), groups), groups)


def test_too_many_refits_are_refused():
    groups = random_groups(0, [15_000] * 2, 1)
    with pytest.raises(InputError, match="use folds"):
        leave_one_out(template(standardized(NearestMean()), groups), groups)


@pytest.mark.parametrize("batch", [(), (1,)])
def test_folds_equal_scikit_learns_loop(batch):
    groups = random_groups(0, [23, 4, 31], 3)
    model = template(Bayes(covariance="shared"), groups)
    before = deepcopy(vars(model))
    repeats = list(k_fold(model, [g.reshape(*batch, *g.shape) for g in groups], 5, 2, seed=3))
    for outcomes, dealt in zip(repeats, deal(groups, 5, 2, seed=3), strict=True):
        split = PredefinedSplit(np.concatenate(dealt).astype(int))
        peer = LinearDiscriminantAnalysis(solver="lsqr")
        expected = cross_val_predict(peer, *labelled(groups), cv=split, method="predict_proba")
        found = np.concatenate([softmax(each.support) for each in outcomes], axis=-1)
        assert_allclose(found.reshape(3, -1).T, expected, atol=1e-10)
    assert vars(model).keys() == before.keys()


def test_folds_are_even_and_differ_by_repeat_and_seed():
    groups = random_groups(0, [23, 2, 31], 2)
    dealings = [*deal(groups, 5, 2, seed=0), *deal(groups, 5, 1, seed=1)]
    for dealt in dealings:
        for each in [*dealt, np.concatenate(dealt)]:
            assert np.ptp(np.bincount(each, minlength=5)) <= 1
    assert len({dealt[0].tobytes() for dealt in dealings}) == 3


def test_folds_follow_the_samples_in_any_order():
    a, b = random_groups(0, [20, 20], 3)
    folds_a, folds_b = next(deal([a, b], 4, 1, seed=0))
    turned = next(deal([b[::-1] * 1e3 + 1e8, a[::-1] * 1e3 + 1e8], 4, 1, seed=0))
    assert_array_equal(turned, [folds_b[::-1], folds_a[::-1]])


@pytest.mark.parametrize("model", [Fisher(), Threshold(), standardized(KNN(k=3))])
def test_as_many_folds_as_rows_leave_one_out(model):
    groups = random_groups(0, [6, 9], 2)
    model = template(model, groups)
    for a, b in zip(next(k_fold(model, groups, 15)), leave_one_out(model, groups), strict=True):
        assert_array_equal(a.decisions, b.decisions)
        assert_allclose(model.roc_scores(a, 1), model.roc_scores(b, 1))


@pytest.mark.parametrize(
    ("sizes", "folds", "message"),
    [([5, 1], 2, "class '1' has 1"), ([3, 3], 7, "`folds`"), ([3, 3], 1, "`folds`")],
)
def test_impossible_folds_are_refused(sizes, folds, message):
    groups = random_groups(0, sizes, 1)
    with pytest.raises(InputError, match=message):
        k_fold(template(NearestMean(), groups), groups, folds)


def test_each_replicate_chooses_the_k_of_least_error():
    ks, groups = [1, 3, 9], random_groups(2, [8, 12], 2, batch=(4,))
    queries = np.random.default_rng(0).normal(size=(4, 30, 2))
    model = trained(chosen([KNN(k=k) for k in ks]), groups)
    found, decisions = model.choices()["k"], model.classify(queries).decisions
    assert len(set(found)) > 1
    for r in range(4):
        x, y = labelled([group[r] for group in groups])
        right = [cross_val_score(KNeighborsClassifier(k), x, y, cv=LeaveOneOut()).sum() for k in ks]
        assert found[r] == ks[np.argmax(right)]
        peer = KNeighborsClassifier(int(found[r])).fit(x, y)
        assert_array_equal(decisions[r], peer.predict(queries[r]))


def test_class_weights_steer_the_choice():
    groups, candidates = random_groups(0, [60, 6], 1), [KNN(k=41), KNN(k=1)]
    groups[1][:2] = [[9], [9.1]]  # only 1-NN ever gets the small class right
    assert trained(chosen(candidates, weights=[0.99, 0.01]), groups).choices() == {"k": 41}
    assert trained(chosen(candidates, weights=[0.01, 0.99]), groups).choices() == {"k": 1}


def test_a_chosen_k_finds_nothing_in_noise():
    rng, model = np.random.default_rng(0), standardized(chosen([KNN(k=k) for k in range(1, 16, 2)]))
    errors = []
    for seed in range(60):
        groups = list(rng.normal(size=(2, 20, 3)))
        outcomes = next(k_fold(template(model, groups), groups, 4, seed=seed))
        errors.append(np.mean([each.decisions != c for c, each in enumerate(outcomes)]))
    assert np.mean(errors) == pytest.approx(0.5, abs=0.035)
