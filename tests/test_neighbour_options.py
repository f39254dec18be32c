"""k-NN's other distances, editing and condensing; box windows; and both as density estimates."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
from tests.evaluating import decided, run, split_of
from tests.folder import gaussian
from tests.problems import labelled, random_groups, trained

from prlab import KNN, Parzen
from prlab.validation import leave_one_out

DISTANCES = ["euclidean", "manhattan", "chebyshev", "cosine"]
GROUPS = random_groups(0, [150, 120], 5)
X, Y = labelled(GROUPS)
FRESH = np.random.default_rng(1).normal(size=(400, 5))


@pytest.mark.parametrize("distance", DISTANCES)
def test_each_distance_decides_as_scikit_learn_does(distance):
    theirs = KNeighborsClassifier(3, metric=distance)
    ours = KNN(3, distance=distance)
    assert_allclose(ours.fit(X, Y).predict_proba(FRESH), theirs.fit(X, Y).predict_proba(FRESH))
    left_out = np.concatenate([each.decisions for each in leave_one_out(ours, GROUPS)])
    assert_array_equal(left_out, cross_val_predict(theirs, X, Y, cv=LeaveOneOut()))


def test_classifiers_with_different_distances_share_no_search():
    rules = {name: {"method": "knn", "distance": name} for name in DISTANCES}
    samples, trials = run(gaussian(classifiers=rules, replicates=2))
    for name, trial in trials.items():
        theirs = KNeighborsClassifier(1, metric=name).fit(*split_of(samples, "train", 1))
        assert_array_equal(
            decided(trial, "test", 1), theirs.predict(split_of(samples, "test", 1)[0])
        )


def test_a_sample_of_zeros_is_at_right_angles_to_all_others():
    model = KNN(distance="cosine").fit([[0, 0], [1, 0]], ["zero", "east"])
    assert model.predict([[1, 5], [-1, 5], [0, 0]]).tolist() == ["east", "zero", "zero"]


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
def test_editing_drops_what_the_neighbours_get_wrong(distance):
    votes = cross_val_predict(KNeighborsClassifier(3, metric=distance), X, Y, cv=LeaveOneOut())
    kept = np.flatnonzero(votes == Y)
    model = KNN(edit=3, distance=distance).fit(X, Y)
    assert_array_equal(model.describe_fit()["kept_rows"], kept + 1)
    theirs = KNeighborsClassifier(1, metric=distance).fit(X[kept], Y[kept])
    assert_array_equal(model.predict(FRESH), theirs.predict(FRESH))


@pytest.mark.parametrize("distance", DISTANCES)
def test_condensing_keeps_a_consistent_subset_whatever_the_order_of_the_rows(distance):
    kept = KNN(condense=True, distance=distance).fit(X, Y).describe_fit()["kept_rows"] - 1
    theirs = KNeighborsClassifier(1, metric=distance).fit(X[kept], Y[kept])
    assert theirs.score(X, Y) == 1 and len(kept) < 0.6 * len(X)
    reverse = np.r_[149:-1:-1, 269:149:-1]
    again = KNN(condense=True, distance=distance).fit(X[reverse], Y[reverse]).describe_fit()
    assert_array_equal(np.sort(reverse[again["kept_rows"] - 1]), kept)


def test_condensing_follows_editing_and_ends_on_copies_in_two_classes():
    found = KNN(edit=3, condense=True).fit(X, Y).describe_fit()
    edited = KNN(edit=3).fit(X, Y).describe_fit()["kept_rows"]
    assert found["edited"] == len(edited) and set(found["kept_rows"]) < set(edited)
    assert KNN(condense=True).fit([0, 0, 5], [0, 1, 1]).predict([5]) == [1]


def test_thinning_is_done_afresh_for_each_sample_left_out():
    groups = [group[:15] for group in GROUPS]
    x, y = labelled(groups)
    left_out = np.concatenate([each.decisions for each in leave_one_out(KNN(edit=3), groups)])
    assert_array_equal(left_out, cross_val_predict(KNN(edit=3), x, y, cv=LeaveOneOut()))


@pytest.mark.parametrize("narrowing", [False, True])
def test_the_windows_densities_and_decisions(narrowing):
    groups, fresh = [group[:, :2] for group in GROUPS], FRESH[:, :2]
    width = 8 if narrowing else 0.7
    widths = [width / len(g) ** (narrowing / 2) for g in groups]
    pairs = list(zip(groups, widths, strict=True))
    expected = {
        "box": [(cdist(fresh, g, "chebyshev") <= h / 2).mean(axis=1) / h**2 for g, h in pairs],
        "gaussian": [stats.norm(g, h).pdf(fresh[:, None]).prod(-1).mean(1) for g, h in pairs],
    }
    for window, densities in expected.items():
        model = Parzen(width, window, narrowing, priors=[0.41, 0.59]).fit(*labelled(groups))
        assert_allclose(np.exp(model.log_densities(fresh)), densities, atol=1e-12)
        joint = np.transpose(densities) * [0.41, 0.59]
        # Where no box holds a sample, the priors decide.
        assert_array_equal(model.predict(fresh), np.where(joint.any(1), joint.argmax(1), 1))


def test_a_sample_on_the_face_of_a_box_is_inside_in_any_unit():
    for unit in (1, 0.1):
        model = trained(Parzen(2 * unit, "box"), [np.array([[2.0], [4.0]]) * unit])
        assert np.exp(model.log_densities(np.array([[3.0 * unit]]))) == pytest.approx(0.5 / unit)


@pytest.mark.parametrize(
    ("distance", "area"), [("euclidean", np.pi), ("manhattan", 2), ("chebyshev", 4)]
)
def test_the_nearest_neighbour_density(distance, area):
    samples, fresh = GROUPS[0][:, :2], FRESH[:, :2]
    radii = np.sort(cdist(fresh, samples, distance.replace("manhattan", "cityblock")))[:, 11]
    found = trained(KNN(12, distance=distance), [samples]).log_densities(fresh)
    assert_allclose(np.exp(found[0]), 12 / 150 / (area * radii**2))
