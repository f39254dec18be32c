"""The SVM, the tree, the network and the mixture, against scikit-learn and scipy used directly."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.datasets import load_iris, load_wine
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from tests.evaluating import run
from tests.folder import gaussian
from tests.problems import labelled, random_groups

from prlab import MLP, SVM, Bayes, Mixture, Tree
from prlab.evaluation.measures.rules import rules as rules_of


@pytest.mark.parametrize("sizes", [[60, 40], [30, 30, 40, 20]])
@pytest.mark.parametrize(
    "options", [{}, {"kernel": "linear", "C": 0.3}, {"kernel": "poly", "degree": 2, "gamma": 0.5}]
)
def test_the_svm_decides_as_scikit_learns(sizes, options):
    x, y = labelled(random_groups(0, sizes, 3))
    fresh = np.random.default_rng(0).normal(size=(500, 3))
    ours, theirs = SVM(**options).fit(x, y), SVC(**options, coef0=1).fit(x, y)
    assert np.mean(ours.predict(fresh) != theirs.predict(fresh)) <= 0.002
    assert len(set(ours.describe_fit()["support_rows"] - 1) ^ set(theirs.support_)) <= 1


def test_the_widest_margin_of_a_worked_example():
    """It lies halfway between (3, 3) and (1, 1): x₁/2 + x₂/2 − 2 = 0."""
    model = SVM("linear", C=1e6).fit([[3, 3], [4, 3], [1, 1]], [0, 0, 1])
    found = model.describe() | model.describe_fit()
    assert_allclose([*found["weights"], found["bias"]], [0.5, 0.5, -2], atol=1e-6)
    assert found["support_rows"].tolist() == [1, 3]
    assert_allclose([*found["multipliers"], found["margin_width"]], [0.25, 0.25, 8**0.5], rtol=1e-6)


@pytest.mark.parametrize("options", [{}, {"depth": 2}, {"leaf": 7}, {"pruning": 0.05}])
def test_the_tree_is_scikit_learns_and_its_nodes_give_its_decisions(options):
    x, y = load_wine(return_X_y=True)
    names = {"depth": "max_depth", "leaf": "min_samples_leaf", "pruning": "ccp_alpha"}
    own = {names[key]: value for key, value in options.items()}
    theirs = DecisionTreeClassifier(criterion="entropy", random_state=0, **own).fit(x[::2], y[::2])
    ours = Tree(**options).fit(x[::2], y[::2])
    fresh = x + 1e-3  # off the cuts, which lie halfway between rounded values
    assert_array_equal(ours.predict(fresh), theirs.predict(fresh))
    nodes = ours.describe_fit()

    def walk(sample, at=0):
        if not nodes["node_feature"][at]:
            return nodes["node_decision"][at] - 1
        goes_left = sample[nodes["node_feature"][at] - 1] <= nodes["node_cut"][at]
        return walk(sample, nodes["node_left" if goes_left else "node_right"][at] - 1)

    assert [walk(sample) for sample in fresh] == theirs.predict(fresh).tolist()
    leaves = nodes["node_feature"] == 0
    assert nodes["node_wrong"][leaves].sum() == np.sum(theirs.predict(x[::2]) != y[::2])


@pytest.mark.parametrize("method", [Tree, MLP, Mixture])
def test_tiny_units_and_a_far_origin_do_no_harm(method):
    x, y = load_iris(return_X_y=True)
    odd = x * [1e-9, 1, 1e6, 1e-9] + [0, 1e9, 0, 0]
    assert np.mean(method().fit(odd, y).predict(odd) != y) < 0.03


@pytest.mark.parametrize("seed", range(5))
def test_the_network_learns_xor_and_its_layers_give_its_posteriors(seed):
    x, y = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), [0, 0, 1, 1]
    model = MLP(seed=seed).fit(x, y)
    assert model.predict(x).tolist() == y
    found = model.describe_fit()
    hidden = np.tanh(np.c_[2 * x - 1, np.ones(4)] @ found["layer_1"])
    odds = np.exp(np.c_[hidden, np.ones(4)] @ found["layer_2"]).ravel()
    assert_allclose(model.predict_proba(x)[:, 1], odds / (1 + odds))
    assert found["loss_curve"][-1] < found["loss_curve"][0] / 10


def test_the_network_is_repeatable_and_follows_the_seed():
    x, y = labelled(random_groups(0, [30, 30], 2))
    one, again, other = (MLP(epochs=5, seed=s).fit(x, y).predict_proba(x) for s in (1, 1, 2))
    assert np.array_equal(one, again) and not np.allclose(one, other)


@pytest.mark.parametrize("covariance", ["full", "shared", "diagonal", "spherical"])
def test_bic_finds_the_components_and_their_parameters_give_the_density(covariance):
    rng = np.random.default_rng(0)
    centres = [[[0, 0], [60, 0], [0, 60]], [[40, 40]]]
    groups = [np.vstack([rng.normal(c, 8, (120, 2)) for c in own]) for own in centres]
    x, y = labelled(groups)
    model = Mixture(covariance=covariance).fit(x, y)
    found = model.describe_fit()
    assert [found["components_1"], found["components_2"]] == [3, 1]
    density = sum(
        weight * stats.multivariate_normal(mean, found[f"cov_1_{j}"]).pdf(groups[0])
        for j, (weight, mean) in enumerate(zip(found["mixing_1"], found["means_1"], strict=True), 1)
    )
    assert_allclose(np.exp(model.log_densities(groups[0])[0]), density)
    free = 2 + 6 + {"full": 9, "shared": 3, "diagonal": 6, "spherical": 3}[covariance]
    assert found["bic"][0, 2] == pytest.approx(-2 * np.log(density).sum() + free * np.log(360))


def test_a_mixture_of_one_component_is_the_quadratic_rule():
    x, y = labelled(random_groups(1, [40, 60], 3))
    expected = Bayes(priors=[0.7, 0.3]).fit(x, y).predict_proba(x)
    assert_allclose(Mixture(1, priors=[0.7, 0.3]).fit(x, y).predict_proba(x), expected, atol=2e-3)


def test_replicates_follow_the_single_numbers_of_a_fit():
    rules = {"svm": {}, "tree": {}, "mlp": {"epochs": 3}, "mixture": {"components": [1, 2]}}
    trials = run(gaussian(classifiers=rules, replicates=3))[1]
    expected = {"svm": "support_vectors", "tree": "leaves", "mlp": "epochs_run"}
    for name, quantity in (expected | {"mixture": "components_1"}).items():
        shapes = {m.keys["quantity"]: m.values["value"].shape for m in rules_of(trials[name])}
        assert shapes[quantity] == (3,) and set(shapes.values()) == {(3,)}
