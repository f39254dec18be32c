"""Simulated Bayes errors, and exact errors in many features, against independent values."""

import numpy as np
import pytest
import yaml
from scipy import integrate, stats
from tests.evaluating import points_of, run, table
from tests.folder import CHECKOUT

from prlab.evaluation.measures import simulated
from prlab.evaluation.study.batch import measure
from prlab.numerics.quadratic import Quadratic
from prlab.theory import bayes_error, bayes_rule, chernoff_bound, rule_auc, rule_errors
from prlab.theory.limits import fisher_limit, nearest_neighbour_limit


def example(name):
    text = (CHECKOUT / f"config/examples/{name}.yaml").read_bytes()
    return yaml.safe_load(text)["experiments"][name]


def errors(experiment):
    """The overall row, and one for each class."""
    _, found = run(experiment | {"classifiers": ["optimal"]})
    return table(found["optimal"], "errors").query("split == 'test'").reset_index()


def exact_errors(experiment):
    """The exact error of the only classifier in each replicate, at each point."""
    for point in points_of(experiment):
        _, (values,), _ = measure([point], range(point.replicates))
        keys = {"classifier": next(iter(point.classifiers)), "split": "test", "class": ""}
        yield values.get("errors", "exact", keys)


def test_ripleys_bayes_error():
    found = errors(example("ripley")).iloc[0]
    assert abs(found.bayes_simulated - 0.08933) < 3 * found.bayes_simulated_se < 0.0009
    assert "exact" not in found and "bayes" not in found


def test_the_bayes_error_and_risk_of_three_classes_agree_with_quadrature():
    own = [("expon", {}), ("laplace", {"loc": 2}), ("uniform", {"loc": 1, "scale": 4})]
    priors, loss = np.array([0.5, 0.3, 0.2]), np.array([[0, 1, 2], [5, 0, 1], [1, 3, 0]])
    classes = {name: {"distribution": name} | parameters for name, parameters in own}
    source = {"distributions": {"classes": classes}}
    found = errors(source | {"priors": priors.tolist(), "loss": loss.tolist()})
    x = np.linspace(-15, 25, 800_001)
    densities = np.array([getattr(stats, name).pdf(x, **parameters) for name, parameters in own])
    for column, costs in (("bayes_simulated", 1 - np.eye(3)), ("bayes_simulated_risk", loss)):
        decisions = (costs.T @ (priors[:, None] * densities)).argmin(axis=0)
        true = integrate.trapezoid(densities * costs[:, decisions], x)
        assert np.all(abs(found[column] - [true @ priors, *true]) < 4 * found[f"{column}_se"])


def test_the_standard_error_is_the_spread_over_seeds(monkeypatch):
    monkeypatch.setattr(simulated, "BAYES_SAMPLES", 3000)
    source = {"classes": {name: {"mean": 1.5 * c} for c, name in enumerate("abc")}}
    experiment = {"gaussian": source, "priors": [0.7, 0.2, 0.1], "replicates": 2}
    runs = [errors(experiment | {"seed": 1000 + seed}) for seed in range(200)]
    values, stated = (np.array([r[f"bayes_simulated{end}"] for r in runs]) for end in ("", "_se"))
    assert values.std(axis=0, ddof=1) == pytest.approx(stated.mean(axis=0), rel=0.15)


def test_fukunagas_table_5_7():
    """The book's values are means of ten trials."""
    experiment = {
        "gaussian": {"features": 16, "classes": {"a": {"mean": 0}, "b": {"mean": [2.56]}}},
        "classifiers": {"bayes": {"covariance": "shared"}},
        "replicates": 300,
        "sweep": {"gaussian.train": [48, 80, 160]},
    }
    for found, printed in zip(exact_errors(experiment), [0.1336, 0.1207, 0.1093], strict=True):
        assert abs(found.mean() - printed) < 2 * found.std() / 10**0.5


def test_trunks_error_falls_and_then_rises():
    """Given the estimated means, the error of each class is a normal tail."""
    sizes, rng, found = [1, 10, 300], np.random.default_rng(0), []
    experiment = example("trunk") | {"sweep": {"gaussian.features": sizes}}
    for d, own in zip(sizes, exact_errors(experiment), strict=True):
        mean = 1 / np.sqrt(np.arange(1, d + 1))
        a, b = (sign * mean + rng.standard_normal((2000, d)) / 5**0.5 for sign in (1, -1))
        w = (a - b) / np.linalg.norm(a - b, axis=1, keepdims=True)
        true = (stats.norm.sf([np.vecdot(w, mean + s * (a + b) / 2) for s in (1, -1)])).mean(axis=0)
        assert abs(own.mean() - true.mean()) < 4 * true.std() / len(own) ** 0.5
        found.append(own.mean())
    assert found[0] > found[1] < found[2]


def test_two_thousand_features_need_no_matrix_factored(monkeypatch):
    for name in ("cholesky", "eigh", "inv", "solve", "svd"):
        monkeypatch.delattr(np.linalg, name)
    mean = 1 / np.sqrt(np.arange(1, 2001))
    means, covs = np.array([mean, -mean]), np.array([np.eye(2000)] * 2)
    true = stats.norm.sf(np.linalg.norm(mean))
    assert bayes_error(means, covs) == pytest.approx(true)
    assert rule_errors(fisher_limit(means, covs), means, covs) == pytest.approx([true] * 2)
    assert true < nearest_neighbour_limit(means, covs, np.full(2, 0.5)) < 2 * true
    covs[1] *= 1.1  # then the rule compares a chi-squared value with a threshold
    cut = 2000 * np.log(1.1) / (1 - 1 / 1.1)
    true = [stats.chi2.sf(cut, 2000), stats.chi2.cdf(cut / 1.1, 2000)]
    assert rule_errors(bayes_rule(0 * means, covs), 0 * means, covs) == pytest.approx(true)


@pytest.mark.parametrize("second", [[1, 2, 3], [4, 0.5, 3]])
def test_uncorrelated_features_give_the_values_of_the_same_classes_rotated(second):
    rng, turn = np.random.default_rng(0), stats.ortho_group.rvs(3, random_state=0)
    means, covs = rng.normal(size=(2, 3)), np.array([np.diag([1, 2, 3]), np.diag(second)], float)
    root = rng.normal(size=(3, 3))

    def values(turn):
        own = means @ turn.T, turn @ covs @ turn.T
        rule = Quadratic(np.zeros(3), turn @ root[0], np.ones(()), turn @ (root + root.T) @ turn.T)
        return [
            bayes_error(*own),
            *chernoff_bound(*own),
            float(rule_auc(bayes_rule(*own), *own)),
            *rule_errors(rule, *own),
            nearest_neighbour_limit(*own, np.array([0.3, 0.7])),
        ]

    assert values(np.eye(3)) == pytest.approx(values(turn), rel=1e-8)
