"""Fisher's linear discriminant (Duda, Hart and Stork, sections 3.8.2 and 3.8.3)."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.classifiers.refit import retrain_unreliable
from prlab.errors import FitError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.covariance import FactoredCovariance, decorrelate
from prlab.numerics.decisions import TIE, best_of_others, largest
from prlab.numerics.downdate import downdate
from prlab.numerics.linear import difference, linear_discriminants, linear_support, median_of_means
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.redundancy import listed, refuse_empty, refuse_wide, within_class_scatter
from prlab.numerics.statistics import moments


@dataclass
class Fisher(Classifier):
    """Project on the direction w that maximises J(w) = wᵀSb·w / wᵀSw·w, and cut at the midpoint."""

    keeps_covariances: ClassVar[bool] = True

    def train(self, groups: Groups) -> Self:
        refuse_empty(groups, self.classes_)
        refuse_wide(groups)
        found = moments(groups)  # each class's mean mᵢ and scatter Sᵢ
        sw, singular = within_class_scatter(found)  # Sw = S1 + S2
        if singular.any():
            raise FitError("scatter", singular)
        self.means_, self.sw_ = found.means, sw
        self.slack_ = TIE / found.counts.sum()  # Sw is that many times a covariance
        if len(groups) == 2:
            m1, m2 = found.means
            w = sw.solve(m1 - m2)  # w = Sw⁻¹(m1 − m2)
            midpoint = (m1 + m2) / 2  # wᵀx + w0 = wᵀ(x − midpoint)
            # The first class's support is that projection, and the second's is 0.
            weights = np.stack([w, np.zeros_like(w)])
            self.rules_ = Quadratic(midpoint, weights, np.zeros(weights.shape[:-1]))
        else:
            # Measured by Sw⁻¹, the means differ only within Fisher's subspace. So the nearest
            # mean in the subspace is the nearest in the whole space.
            self.rules_ = linear_discriminants(found.means, sw, median_of_means(found.means))
        return self

    def classify(self, samples: Array) -> Outcome:
        return decide(linear_support(self.rules_, samples), self.slack_)

    @property
    def has_shortcut(self) -> bool:
        return True

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        # wᵀx + w0 is half the difference of the squared distances to the means.
        found = [downdate(group, self.means_, c, self.sw_, 0) for c, group in enumerate(groups)]
        outcomes = [decide(-each.distances / 2, self.slack_) for each in found]
        return retrain_unreliable(self, groups, outcomes, [each.unreliable for each in found])

    @property
    def depends_on_scale(self) -> bool:
        return False

    def rest_support(self, support: Array) -> Array:
        return best_of_others(support)  # there are no odds to add up: the nearest other mean counts

    @property
    def is_quadratic(self) -> bool:
        return True

    def quadratic(self) -> Quadratic | None:
        return difference(self.rules_)

    def discriminants(self) -> Quadratic:
        return linear_discriminants(self.means_, self.sw_, np.zeros_like(self.means_[0]))

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        numbers = super().describe(steps)
        if len(self.means_) > 2:
            rows = np.moveaxis(directions(self.means_, self.sw_)[0], -2, 0)
            return numbers | {"directions": np.moveaxis(steps.weights_before(rows), 0, -2)}
        m1, m2 = self.means_
        # At its maximum, J = (m1 − m2)ᵀSw⁻¹(m1 − m2).
        criterion = np.vecdot(self.rules_.weights[0], m1 - m2)
        return numbers | {"criterion": criterion, "midpoint": steps.point_before((m1 + m2) / 2)}

    def left_out(self) -> list[int]:
        return listed(np.isinf(self.sw_.variances))


def decide(support: Array, slack: Array | float) -> Outcome:
    if len(support) == 2:  # the first class where wᵀx + w0 > 0, else the second
        return Outcome((support[0] <= support[1] + slack).view(np.int8), support)
    return Outcome(largest(support, slack), support)


def directions(means: Array, sw: FactoredCovariance) -> tuple[Array, Array]:
    """The solutions of Sb·w = J·Sw·w as rows, with wᵀSw·w = 1, and their J from the largest down.

    Once Sw is whitened, they are the principal directions of the class means.
    """
    classes, whitener = len(means), sw.whitener()
    white = np.moveaxis(np.matvec(whitener, means - sum(means) / classes), 0, -2)
    places, lengths, axes = np.linalg.svd(white, full_matrices=False)
    signs = np.where(places[..., 0, :, None] < 0, -1, 1)  # the first class on the positive side
    rows, criteria = signs * axes @ whitener, classes * lengths**2
    return rows[..., : classes - 1, :], criteria[..., : classes - 1]


def fisher_plane(groups: Groups) -> tuple[Array, Array]:
    """A centre (d,) and orthonormal axes (d, 2) on which to draw one set of samples.

    Fisher's directions come first. Where there are fewer than two, the directions in which the
    samples vary most make up the plane.
    """
    samples = [group.reshape(group.shape[-2:]) for group in groups if group.size]
    found = moments(samples, matrix=False)
    centred = np.concatenate([own - mean for own, mean in zip(samples, found.means, strict=True)])
    within = centred.T @ centred  # a matrix for each class would take too much memory
    found = found._replace(scatters=within[None])
    sw, singular = within_class_scatter(found)
    if singular:  # a ridge keeps the classes from collapsing into points
        sw = decorrelate(within + 0.1 * np.diag(found.total_squares))
    best, criteria = directions(found.means, sw)
    best = best[criteria > 1e-12 * criteria.max(initial=0)][:2]
    axes, triangle = np.linalg.qr(best.T, mode="complete")
    axes[:, : len(best)] *= np.sign(triangle.diagonal())
    rest = axes[:, len(best) :]
    total = within + found.offsets @ found.offsets.T
    principal = rest @ np.linalg.eigh(rest.T @ total @ rest).eigenvectors[:, ::-1]
    principal *= np.sign(principal[np.abs(principal).argmax(axis=0), np.arange(rest.shape[1])])
    return found.grand_mean, np.hstack([axes[:, : len(best)], principal])[:, :2]
