"""The true errors, AUC and ROC curve of given rules, against quadrature and simulation."""

import mpmath
import numpy as np
import pytest
from scipy import special, stats
from tests.test_theory import LABS, digits, random_problem

from prlab.errors import InputError
from prlab.numerics.quadratic import Quadratic
from prlab.ranking import areas
from prlab.theory import bayes_rule, rule_auc, rule_errors, rule_roc
from prlab.theory.form import Form
from prlab.theory.tail import above_zero


def random_rules(seed, d, batch=()):
    rng = np.random.default_rng(seed)
    half = rng.normal(size=(*batch, d, d)) / d
    centre, weights = rng.normal(size=(2, *batch, d))
    return Quadratic(centre, weights, rng.normal(size=batch), half + half.mT)


def by_quadrature(squares, linear, constant):
    """P(Q > 0) for two variables: the second in closed form, and the first by quadrature."""
    (p, a), (q, b) = (map(mpmath.mpf, pair) for pair in (squares, linear))

    def roots(a, b, c):
        reach = b**2 - 4 * a * c
        return sorted((-b + s * mpmath.sqrt(reach)) / (2 * a) for s in (1, -1)) if reach > 0 else []

    def integrand(z):
        low, high = roots(a, b, p * z**2 + q * z + constant) or (0, 0)
        if a > 0:
            return mpmath.npdf(z) * (mpmath.ncdf(low) + mpmath.ncdf(-high))
        low, high = (low, high) if low < 0 else (-high, -low)
        return mpmath.npdf(z) * (mpmath.ncdf(high) - mpmath.ncdf(low))

    kinks = [z for z in roots(p, q, constant - b**2 / (4 * a)) if abs(z) < 24]
    edges = sorted([*range(-24, 25, 3), *kinks])
    size = max(map(integrand, np.linspace(-24, 24, 97).tolist())) or 1  # quad's goal is absolute
    return float(size * mpmath.quad(lambda z: integrand(z) / size, edges))


@pytest.mark.parametrize(
    ("squares", "linear", "constant"),
    [
        ((0.3, -1), (1, 0.5), 0.2),
        ((1, -1), (0, 0), 1e-9),  # the slowest decay
        ((0.5, 1), (-2, 1), -150),  # far in the tail
        ((-1, -2), (1, 3), -1.37),  # just below the greatest value
        ((1e-9, -1), (1e-4, 2), -0.99),
        ((-1e-13, 0.7), (6, 0.1), -80),
        ((-0.004, 0.255), (0.18, 0.868), 0.4),
        ((0.02, -0.3), (0.01, 0), -3),
    ],
)
def test_two_features_against_quadrature(squares, linear, constant):
    rule = Quadratic(np.zeros(2), np.array(linear), np.array(constant), np.diag(squares))
    first, second = rule_errors(rule, np.zeros((2, 2)), [np.eye(2)] * 2)
    assert second == digits(by_quadrature(squares, linear, constant), 10)
    assert first + second == pytest.approx(1, abs=1e-14)


@pytest.mark.parametrize("d", [1, 3, 200])
@pytest.mark.parametrize("offset", [0.1, 3])
def test_spheres_against_noncentral_chi_squared(d, offset):
    law, chances = stats.ncx2(d, d * offset**2), np.array([1e-30, 1e-8, 0.01, 0.4])
    outer, inner = law.isf(chances), law.ppf(chances[1 if d > 1 else 2 :])
    rule = Quadratic(np.zeros(d), np.zeros(d), -np.r_[outer, inner], np.eye(d))
    errors = rule_errors(rule, np.full((2, d), offset), [np.eye(d)] * 2)
    assert errors[:4, 1] == digits(law.sf(outer), 9)
    assert errors[4:, 0] == digits(law.cdf(inner), 9)


@pytest.mark.parametrize("d", [1, 2, 3, 8])
def test_terms_of_wildly_different_sizes(d):
    """Every integral converges, and a slightly larger constant never lowers the chance."""
    rng = np.random.default_rng(d)
    squares, linear = rng.normal(size=(2, 2000, d)) * 10 ** rng.uniform(-6, 6, (2, 2000, d))
    form = Form(squares, linear, np.zeros(2000))
    form = form.plus(form.sd() * rng.normal(0, 4, 2000) - form.mean())
    chances = above_zero(form)
    assert ((chances >= 0) & (chances <= 1)).all()
    assert (above_zero(form.plus(1e-8 * form.sd())) >= chances * (1 - 1e-11)).all()


@pytest.mark.parametrize("d", [1, 2, 7])
def test_errors_and_auc_against_simulation(d):
    (means, covs), rule, count = random_problem(d, d), random_rules(d, d), 300_000
    noise = np.random.default_rng(0).normal(size=(2, count, d))
    u = means[:, None] + noise @ np.linalg.cholesky(covs).mT - rule.centre
    g = np.vecdot(u @ rule.matrix, u) + u @ rule.weights + rule.constant
    errors = rule_errors(rule, means, covs)
    spread = np.sqrt(errors * (1 - errors) / count)
    assert (np.abs([np.mean(g[0] <= 0), np.mean(g[1] > 0)] - errors) <= 4 * spread).all()
    auc, se = areas(g[1], g[0])
    assert abs(auc - rule_auc(rule, means, covs)) < 4 * se


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_the_labs_linear_rules(scale):
    rules = Quadratic(np.zeros(2), -scale * np.array([[1, 0.4], [1, 1]]), np.zeros(()))
    fisher, nearest_mean = rule_errors(rules, *LABS)
    assert fisher == digits([0.00466479235989, 0.0143919829379], 11)
    assert nearest_mean == digits([0.00233886749052, 0.0368191350602], 11)
    assert rule_auc(rules, *LABS)[0] == digits(0.999591013340, 11)


@pytest.mark.parametrize("matrix", [None, np.zeros((2, 2))])
def test_constant_rules(matrix):
    rules = Quadratic(np.zeros(2), np.zeros(2), np.array([2.0, 0.0, -2.0]), matrix)
    assert rule_errors(rules, *LABS).tolist() == [[0, 1], [1, 0], [1, 0]]
    assert rule_auc(rules, *LABS).tolist() == [0.5] * 3
    assert np.array(rule_roc(rules._replace(constant=1.0), *LABS, 1)).tolist() == [[0, 1], [0, 1]]


@pytest.mark.parametrize("constant", [0.0, -1.0])
def test_a_rule_that_is_never_above_zero(constant):
    rule = Quadratic(np.zeros(2), np.zeros(2), np.array(constant), -np.diag([1.0, 0.0]))
    assert rule_errors(rule, *LABS).tolist() == [1, 0]


@pytest.mark.parametrize("d", [1, 2, 9])
@pytest.mark.parametrize("measure", [rule_errors, rule_auc])
def test_a_rule_does_not_depend_on_its_batch(d, measure):
    problem, rules = random_problem(0, d), random_rules(0, d, (2, 150))
    rules.matrix[0, 3], rules.matrix[0, 6], rules.weights[0, 9] = 0, np.nan, np.nan
    together = measure(rules, *problem)
    assert np.isnan(together[0, [6, 9]]).all()
    for index in list(np.ndindex(2, 150))[::3]:
        alone = measure(Quadratic(*(field[index] for field in rules)), *problem)
        np.testing.assert_array_equal(alone, together[index])


@pytest.mark.parametrize("positive", [0, 1])
@pytest.mark.parametrize(
    "problem", [LABS, ([0, 0], [1, 4]), ([0, 1], [1, 1]), ([0, 8], [1, 1]), random_problem(0, 5)]
)
def test_the_curve_is_well_spread_and_encloses_the_auc(problem, positive):
    rule = bayes_rule(*problem)
    fpr, tpr = curve = rule_roc(rule, *problem, positive)
    assert 100 < len(fpr) < 300
    assert np.trapezoid(tpr, fpr) == pytest.approx(rule_auc(rule, *problem), abs=3e-4)
    for rate in curve:
        assert (rate[0], rate[-1]) == (0, 1)
        assert 0 <= np.diff(rate).min() <= np.diff(rate).max() < 0.05
        deviates = special.ndtri(rate.clip(1e-6, 1 - 1e-6))
        assert np.diff(deviates).max() < 0.4


def test_the_curve_of_a_shift_is_straight_on_normal_deviate_axes():
    problem = [0, 3], [1, 1]
    fpr, tpr = rule_roc(bayes_rule(*problem), *problem, positive=1)
    assert tpr == digits(special.ndtr(special.ndtri(fpr) + 3), 9)
    assert tpr[1] < 1e-9
    assert fpr[-2] > 1 - 1e-9


def test_rules_of_the_wrong_shape_are_refused():
    with pytest.raises(InputError, match="one rule at a time"):
        rule_roc(random_rules(0, 2, (2,)), *LABS, positive=1)
    with pytest.raises(InputError, match="same number of features"):
        rule_errors(random_rules(0, 3), *LABS)
