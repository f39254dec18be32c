"""The k-NN rule against a plain count of the votes, through every search."""

import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from prlab import KNN, InputError
from prlab.errors import FitError
from prlab.neighbours import screening
from prlab.neighbours import search as searches


@pytest.fixture(params=["brute_force", "tree", "screening", "screening_in_tiles"])
def search(request, monkeypatch):
    """Force one search on jobs of every size, in many pieces."""
    monkeypatch.setattr(
        searches, "MAX_BRUTE_FORCE", np.inf if request.param == "brute_force" else 0
    )
    monkeypatch.setattr(searches, "FEW_FEATURES", np.inf if request.param == "tree" else 0)
    monkeypatch.setattr(searches, "MAX_QUERIES", 40)
    if request.param == "screening_in_tiles":
        monkeypatch.setattr(screening, "CACHED_ESTIMATES", 2**9)


def by_hand(groups, query, k, priors=None, loss=None):
    """The decision and the shares, in exact fractions."""
    distances = [sum((group - query).T ** 2) for group in groups]
    radius = np.sort(np.concatenate(distances))[k - 1]
    voters = [own[own <= radius] for own in distances]
    votes = [Fraction(len(own)) for own in voters]
    if priors is not None:
        votes = [v * p / max(len(g), 1) for v, p, g in zip(votes, priors, groups, strict=True)]
    loss = 1 - np.eye(len(groups), dtype=int) if loss is None else np.array(loss)
    risks = np.array(votes) @ loss
    ranks = [(risks[c], own.min(initial=np.inf), c) for c, own in enumerate(voters)]
    return min(ranks)[2], [float(vote / sum(votes)) for vote in votes]


def trained(groups, ks, priors=None, loss=None):
    priors = None if priors is None else [float(prior) for prior in priors]
    classes = np.arange(len(groups))
    return [KNN(k, priors=priors, loss=loss).untrained(classes).train(groups) for k in ks]


def assert_as_by_hand(groups, queries, ks, **options):
    outcomes = KNN.classify_together(trained(groups, ks, **options), queries)
    for k, outcome in zip(ks, outcomes, strict=True):
        decisions, shares = zip(*(by_hand(groups, q, k, **options) for q in queries), strict=True)
        assert outcome.decisions.tolist() == list(decisions)
        np.testing.assert_allclose(outcome.support.T, shares, rtol=1e-13)


def lattice(rng, sizes, features, span, apart=0, sets=()):
    return [
        rng.integers(span, size=(*sets, size, features)) + float(c * apart)
        for c, size in enumerate(sizes)
    ]


THIRDS = [Fraction(1, 3)] * 3
WEIGHINGS = [
    {},
    {"priors": THIRDS},
    {"loss": [[0, 1, 2], [3, 0, 1], [1, 1, 0]]},
    {"priors": [Fraction(n, 10) for n in (1, 2, 7)], "loss": [[0, 2, 1], [2, 0, 1], [4, 1, 1]]},
]


@pytest.mark.parametrize(
    ("sizes", "features", "span", "apart"),
    [
        ((3, 4), 1, 4, 0),
        ((200, 150), 1, 3, 0),
        ((60, 60), 2, 8, 0),
        ((300, 300), 2, 30, 25),
        ((400, 9), 2, 4, 3),
        ((50, 0, 70, 1), 3, 4, 1),
        ((20,) * 10, 8, 2, 0),
        ((90, 110), 70, 2, 0),
        ((40, 40), 2, 1, 0),
    ],
)
def test_lattices_full_of_ties(search, sizes, features, span, apart):
    rng = np.random.default_rng(features)
    groups = lattice(rng, sizes, features, span, apart)
    queries = np.concatenate(lattice(rng, (35, 35), features, 2 * span, 2 * apart)) / 2
    assert_as_by_hand(groups, queries, [2, 1, 6])
    assert_as_by_hand(groups, queries[:20], [sum(sizes) // 4 + 1])
    assert_as_by_hand(groups, queries[-20:], [sum(sizes) // 2, sum(sizes)])


def test_predict_among_more_classes_than_a_byte_holds(search):
    rng = np.random.default_rng(0)
    groups, (queries,) = lattice(rng, (2,) * 140, 2, 12), lattice(rng, [45], 2, 12)
    model = KNN(5).fit(np.concatenate(groups), np.arange(140).repeat(2))
    for query, decision in zip(queries, model.predict(queries), strict=True):
        distances = ((np.array(groups) - query) ** 2).sum(axis=-1)
        votes = (distances <= np.sort(distances, axis=None)[4]).sum(axis=1)
        assert decision == np.lexsort([distances.min(axis=1), -votes])[0]


@pytest.mark.parametrize("options", WEIGHINGS[1:])
def test_priors_and_losses(search, options):
    rng = np.random.default_rng(1)
    groups = lattice(rng, (15, 30, 45), 2, 7)
    assert_as_by_hand(groups, *lattice(rng, [60], 2, 8), [1, 3, 8], **options)


@pytest.mark.parametrize(
    "distort",
    [
        lambda x: x + 1e9,
        lambda x: x * 1e-100,
        lambda x: x * 1e100,
        lambda x: x * np.logspace(-8, 8, x.shape[1]),
        lambda x: x * np.where(np.arange(len(x)) % 17, 1, 1e60)[:, None],
        lambda x: x + np.arange(len(x))[:, None] % 2 * 1e7,
        lambda x: np.round(x) + x * 1e-9,
        lambda x: np.exp(30 * x),
        lambda x: x[:, :1] * np.arange(x.shape[1]),
    ],
)
def test_data_that_single_precision_cannot_tell_apart(search, distort):
    rng = np.random.default_rng(2)
    *groups, queries = (distort(rng.normal(size=(size, 5))) for size in (150, 150, 40))
    assert_as_by_hand(groups, queries, [1, 4])


def test_a_query_too_far_for_single_precision(search):
    *groups, queries = lattice(np.random.default_rng(2), (40, 30, 20), 3, 9)
    queries[::3] *= np.logspace(5, 125, 7)[:, None]
    assert_as_by_hand(groups, queries, [1, 4])


def test_priors_equal_to_the_shares_give_the_plain_vote():
    rng = np.random.default_rng(3)
    groups, (queries,) = lattice(rng, (7, 21, 33), 2, 5), lattice(rng, [200], 2, 6)
    plain = trained(groups, [4])[0].classify(queries)
    weighted = trained(groups, [4], np.array([7, 21, 33]) / 61)[0].classify(queries)
    np.testing.assert_equal(weighted, plain)


@pytest.mark.parametrize("options", WEIGHINGS)
@pytest.mark.parametrize(("sizes", "span", "apart"), [((40, 30, 1), 5, 0), ((60, 2, 30), 2, 3)])
def test_leave_one_out_is_a_refit_for_each_row(search, options, sizes, span, apart):
    groups, ks = lattice(np.random.default_rng(4), sizes, 2, span, apart), [1, 2, 5]
    results = KNN.leave_one_out_together(trained(groups, ks, **options), groups)
    for k, outcomes in zip(ks, results, strict=True):
        for own, outcome in enumerate(outcomes):
            for row, query in enumerate(groups[own]):
                rest = [*groups[:own], np.delete(groups[own], row, 0), *groups[own + 1 :]]
                decision, shares = by_hand(rest, query, k, **options)
                assert outcome.decisions[row] == decision
                assert outcome.support[:, row].tolist() == pytest.approx(shares)


@pytest.mark.parametrize("threads", ["1", "3"])
def test_a_batch_is_its_replicates_in_any_memory_layout(search, monkeypatch, threads):
    monkeypatch.setenv("NUMBA_NUM_THREADS", threads)
    arrays = lattice(np.random.default_rng(5), (30, 25, 21), 2, 9, sets=(2, 3))
    *groups, queries = map(np.asfortranarray, arrays)
    decisions = KNN().train(groups).classify_each_k(queries, range(1, 6))
    assert decisions.shape == (5, 2, 3, 21)
    for r in np.ndindex(2, 3):
        replicate = [group[r] for group in groups]
        expected = [[by_hand(replicate, q, k)[0] for q in queries[r]] for k in range(1, 6)]
        assert decisions[:, *r].tolist() == expected


def test_one_side_of_a_batch_may_be_shared():
    *groups, queries = lattice(np.random.default_rng(6), (9, 9, 5), 2, 9, sets=(3,))
    one, many = KNN(3).train([group[1] for group in groups]), KNN(3).train(groups)
    expected = one.classify(queries[2]).support
    np.testing.assert_equal(one.classify(queries).support[:, 2], expected)
    np.testing.assert_equal(many.classify(queries[2]).support[:, 1], expected)
    assert many.classify(queries[:, :0]).decisions.shape == (3, 0)


def test_models_with_other_priors_keep_their_own_answers():
    *groups, queries = lattice(np.random.default_rng(7), (20, 20, 50), 2, 6)
    models = trained(groups, [5]) + trained(groups, [5], [0.9, 0.1]) + trained(groups, [2])
    expected = [model.classify(queries) for model in models]
    np.testing.assert_equal(KNN.classify_together(models, queries), expected)


@pytest.mark.parametrize(("features", "k"), [(1, 1), (2, 9), (4, 5), (16, 5), (200, 3), (2, 1501)])
def test_scikit_learn_agrees_where_nothing_ties(features, k):
    rng = np.random.default_rng(8)
    labels = rng.integers(2, size=3000)
    samples = rng.normal(size=(3000, features)) + labels[:, None] / features
    queries = rng.normal(size=(300, features))
    ours, theirs = KNN(k).fit(samples, labels), KNeighborsClassifier(k).fit(samples, labels)
    np.testing.assert_equal(ours.predict(queries), theirs.predict(queries))
    np.testing.assert_allclose(ours.predict_proba(queries), theirs.predict_proba(queries))
    np.testing.assert_equal(
        ours.decision_function(queries), ours.predict_proba(queries)[:, 1] - 0.5
    )


def test_a_tied_vote_goes_to_the_nearest_member(search):
    assert KNN(2).fit([0, 3], ["a", "b"]).predict([1]) == ["a"]
    assert KNN(2).fit([0, 3], ["b", "a"]).predict([1]) == ["b"]


def test_all_points_tied_at_the_kth_distance_vote(search):
    for order in [0, 1, 2], [1, 0, 2], [2, 1, 0]:
        model = KNN(1).fit(np.array([-1, 1, 1])[order], np.array(["a", "b", "b"])[order])
        assert model.predict([0]) == ["b"]


@pytest.mark.parametrize("features", [1, 64])
def test_far_from_the_origin(search, features):
    a, b, query = (np.full(features, 1e9 + offset) for offset in (0, 3, 2))
    assert KNN().fit([a, b], ["a", "b"]).predict([query]) == ["b"]


def test_row_order_names_moving_and_scaling_change_nothing(search):
    rng = np.random.default_rng(9)
    samples, queries = rng.normal(size=(2, 200, 3))
    labels, order = rng.integers(3, size=200), rng.permutation(200)
    names = np.array(["z", "x", "y"])
    expected = names[KNN(4).fit(samples, labels).predict(queries)]
    for scale, offset in (1, 0), (1, 1e8), (1e-6, 0), (1e6, 0):
        model = KNN(4).fit(samples[order] * scale + offset, names[labels[order]])
        np.testing.assert_equal(model.predict(queries * scale + offset), expected)


def test_equal_rows_are_measured_once():
    groups = lattice(np.random.default_rng(10), (50_000, 50_000), 2, 3)
    outcome = KNN().train(groups).classify(groups[0])
    equal = [np.all(group == groups[0][0], axis=1).sum() for group in groups]
    assert outcome.support[0, 0] == equal[0] / sum(equal)


@pytest.mark.parametrize("k", [0, -1, 2.5, True, "3"])
def test_k_must_be_a_count(k):
    with pytest.raises(InputError, match="`k` must be a whole number"):
        KNN(k).fit([0, 1], [0, 1])


def test_k_cannot_exceed_the_training_samples():
    groups = [np.zeros((2, 1)), np.ones((1, 1))]
    with pytest.raises(FitError, match="`k` is 4, but only 3"):
        KNN(4).train(groups)
    with pytest.raises(FitError, match="`k` is 3, but only 2"):
        KNN(3).train(groups).leave_one_out(groups)


def test_distances_that_would_all_round_to_zero_are_refused():
    with pytest.raises(InputError, match="too close together"):
        KNN().fit([1e-200, 2e-200], ["a", "b"]).predict([2e-200])


def test_a_small_job_loads_no_compiler():
    program = (
        "import sys, numpy as np, prlab.classifiers as methods\n"
        "for name in 'knn', 'parzen':\n"
        "    methods.method_class(name)().train([np.eye(2)] * 2).classify(np.eye(2))\n"
        "sys.exit('numba' in sys.modules or 'scipy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
