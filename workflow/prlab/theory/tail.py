"""P(Q > 0) for a quadratic form Q of normal variables, accurate even far out in the tail.

With the cumulant generating function K, P(Q > 0) = ∫ exp(K(s))/s ds / 2πi along any path from −i∞
to +i∞ that crosses the real axis between 0 and K's first singularity. If the path crosses at the
integrand's saddle point, no large terms cancel, however small the result is. Bending the path to
one side makes the integrand decay fast, and the trapezoid rule then converges geometrically.
"""

import math
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from prlab.numerics.arrays import Array
from prlab.theory.form import Form

# The path's angle from the vertical. A normal term decays within 45° of the vertical, and the term
# that is linear in s (the drift) decays on one side only, so take the middle of that sector.
_BEND = math.tan(math.pi / 8)
_STEP = 1 / 14
_NODES = 64  # evaluated at once; most integrals need no more
_LONGEST = 80  # the largest path parameter t; the slowest integrand falls as exp(−t/2)
_NEGLIGIBLE = 1e-14
# Two weightings of the terms: their sum, and its change if every other node is left out.
_SUM_AND_CHANGE = np.array([[1.0], [-1.0]]) ** np.arange(_NODES)
_AGREEMENT = 1e-7  # the change allowed; the sum's own error is about its square
_NEAR = 0.7  # the squared distance to the saddle, in widths, that is close enough
_UNDERFLOW = -750  # exp of less is 0
_CHUNK = 2**15  # terms × nodes handled at once, so that the work stays in the processor's cache

_erfc = np.frompyfunc(math.erfc, 1, 1)


@np.errstate(all="ignore")
def above_zero(form: Form, if_zero: ArrayLike = 0.0) -> Array:
    """P(Q > 0) for each form of a batch. A form that is always 0 gets `if_zero`."""
    mean, sd = form.mean(), form.sd()
    curved = np.logical_or.reduce(form.squares, axis=-1) & np.isfinite(mean + sd)
    chance = np.empty(np.shape(mean))
    if count := np.count_nonzero(curved):
        # Integrate the tail that lies away from the mean: the smaller one, or nearly so.
        side = np.copysign(1.0, -mean[curved])
        tails = _upper_tail(form.pick(curved).times(side / sd[curved]))
        chance[curved] = (side < 0) + side * tails
    if count < chance.size:
        chance[~curved] = _erfc((mean / sd)[~curved] / -math.sqrt(2)) / 2
        chance = np.where((mean == 0) & (sd == 0), if_zero, chance)
    return chance


def _upper_tail(form: Form) -> Array:
    """P(Q > 0) for a flat batch of forms with unit variance and a mean of 0 or less."""
    s, tilted, width, found = _saddle(form)
    # Substitute s + width·u for s. The drift far up the path, at u = 10i, tells on which side the
    # integrand decays.
    squares, linear, constant = tilted
    far_up = 100 * width[:, None] ** 2
    drift = constant + np.vecdot(squares, (1 - far_up * linear**2) / (1 + 4 * far_up * squares**2))
    # Changing the sign of u turns a path that bends left into one that bends right.
    unit = np.copysign(width, -drift)
    integrals = np.where(found, np.nan, 0.0)
    # That guess can fail where the terms differ widely in size. Each sum checks itself, and one
    # that fails is tried on the other side, and then on straighter paths with finer steps.
    pending = found.nonzero()[0]
    step = max(_CHUNK // (_NODES * squares.shape[-1]), 1)
    for attempt in range(12):
        scaled, pole = tilted.times(unit), unit / s
        for start in range(0, len(pending), step):
            rows = pending[start : start + step]
            integrals[rows] = _trapezoid(scaled.pick(rows), pole[rows], attempt // 2)
        pending = np.isnan(integrals).nonzero()[0]
        if not len(pending):
            return np.where(found, np.exp(form.cumulant(s)) * integrals * width / s, 0.0)
        unit = -unit
    raise ArithmeticError("The integral for an exact error did not converge.")


def _saddle(form: Form) -> tuple[Array, Form, Array, Array]:
    """Finds the saddle point s, roughly, as the minimum of K(s) − ln s.

    Returns s, the form tilted by s, the width of the minimum, and whether it was found. There is
    none if Q is never above 0, or if the probability underflows. Newton's method cannot cycle here,
    because the slope is first concave and then convex.
    """
    edge = 0.5 / np.abs(np.maximum.reduce(form.squares, axis=-1, initial=0))
    half = form.mean() / 2
    # Start from the saddle point of a normal Q, with a correction for Q's skewness.
    skew = np.vecdot(form.squares, 2.8 * form.squares**2 + 2.1 * form.linear**2)
    reciprocal = 1 / (np.hypot(half, 1) - half)
    s = np.minimum(1 / np.maximum(reciprocal + skew, reciprocal / 5), 0.8 * edge)
    for _ in range(500):
        tilted, pole = form.tilted(s), 1 / s
        slope, curvature = tilted.mean() - pole, tilted.variance() + pole**2
        step = slope / curvature
        found = step * slope < _NEAR
        searching = ~found & (s * slope > _UNDERFLOW)  # since K(s) ≤ sK′(s)
        if not np.count_nonzero(searching):
            break
        moved = np.minimum(np.maximum(s - step, s / 4), s + 0.75 * (edge - s))
        s = np.where(searching, moved, s)
    # Q's greatest value lies about 1/s above 0, which may be no more than rounding.
    return s, tilted, curvature**-0.5, found & (s * np.abs(form.constant) < 1e15)


def _trapezoid(form: Form, pole: Array, level: int) -> Array:
    """∫ E[exp(uQ)]/(1 + pole·u) du / 2πi along one path; NaN where it cannot be trusted."""
    sums = np.zeros((len(pole), 2))
    rows: Array = np.arange(len(pole))
    for u, weights in _path(level):
        terms = _generating(form, u) * weights / (1 + pole[:, None] * u)
        sizes = np.abs(terms)
        least = np.minimum.accumulate(sizes, axis=-1)
        # If the integrand grows again, it oscillates too fast for the step: give up on this path.
        terms[sizes > 10 * least] = np.nan * 1j
        # Once the terms are negligible, the path could continue straight up and add nothing.
        terms[least < _NEGLIGIBLE] = 0
        sums[rows] += np.vecdot(terms.imag[:, None], _SUM_AND_CHANGE)
        going = np.abs(terms[:, -1]) > 0  # false once the terms are 0 or NaN
        if not np.count_nonzero(going):
            break
        form, pole, rows = form.pick(going), pole[going], rows[going]
    total, change = sums.T
    # The integrand is 1 at the saddle point and about 1 wide, so a large total must be wrong.
    return np.where((np.abs(change) < _AGREEMENT * total) & (total < 100), total, np.nan)


@cache
def _path(level: int) -> list[tuple[Array, Array]]:
    """Blocks of nodes and weights on the upper half of a hyperbola; the lower half mirrors it."""
    step, bend = _STEP / 2**level, _BEND / 1.5**level
    t = step * np.arange(_NODES * math.ceil(_LONGEST / step / _NODES)).reshape(-1, _NODES)
    nodes = bend * (np.cosh(t) - 1) + 1j * np.sinh(t)
    weights = (bend * np.sinh(t) + 1j * np.cosh(t)) * step / np.pi
    weights[0, 0] /= 2
    return list(zip(nodes, weights, strict=True))


def _generating(form: Form, u: Array) -> Array:
    """E[exp(uQ)] at complex nodes, (forms, nodes)."""
    pull = 1 - (2 * form.squares)[..., None] * u
    # Real logarithms and angles are many times faster than complex logarithms.
    terms = (form.linear**2)[..., None] * u**2 / pull
    terms.real -= np.log(np.abs(pull))
    terms.imag -= np.arctan2(pull.imag, pull.real)
    return np.exp(form.constant[:, None] * u + np.add.reduce(terms, axis=1) * 0.5)
