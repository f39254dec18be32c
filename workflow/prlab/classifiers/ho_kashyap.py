"""The Ho–Kashyap procedure (Duda, Hart and Stork, section 5.9)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from prlab.classifiers.linear_machine import LinearMachine, training_curves
from prlab.classifiers.one_set import OneSetClassifier, scales
from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_count, is_finite
from prlab.numerics.quadratic import Quadratic

ROUNDING = 1e-9
STILL = 1e-4  # positive errors below this share of the largest negative one count as none


@dataclass
class HoKashyap(OneSetClassifier, LinearMachine):
    """Least squares whose margins b may grow. It ends with a rule that parts two classes, or with
    the proof that no linear rule does."""

    rate: float = 0.5
    max_steps: int = 10_000

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        if not (is_finite(rate := options["rate"]) and 0 < rate < 1):
            raise InputError(f"`rate` must lie between 0 and 1, not {rate!r}")
        check_count("max_steps", options["max_steps"])

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        if len(sizes) != 2:
            raise InputError(f"`ho_kashyap` tells two classes apart, but there are {len(sizes)}")

    @property
    def depends_on_scale(self) -> bool:
        return False

    def train(self, groups: Groups) -> Self:
        samples, labels = self.rows_and_labels(groups)
        self.check_sizes([len(group) for group in groups], None)
        centre, sd = samples.mean(axis=0), scales(samples)
        y = np.c_[(samples - centre) / sd, np.ones(len(samples))] * (1 - 2 * labels)[:, None]
        pseudoinverse, b, curves = np.linalg.pinv(y, rtol=ROUNDING), np.ones(len(y)), []
        for _ in range(self.max_steps + 1):
            a = pseudoinverse @ b
            e = y @ a - b
            wrong = np.count_nonzero(e + b <= ROUNDING)
            curves.append((e @ e, wrong))
            self.inseparable_ = wrong > 0 and e.max() <= STILL * -e.min()
            if not wrong or self.inseparable_:
                break
            b += self.rate * (e + np.abs(e))
        self.curves_, a = np.array(curves), np.where(np.abs(a) > ROUNDING, a, 0)
        self.rules_ = Quadratic(centre, np.stack([a[:-1] / sd, 0 * sd]), np.array([a[-1], 0]))
        return self

    def describe_fit(self) -> dict[str, Array]:
        return training_curves(*self.curves_.T) | {"inseparable": np.array(self.inseparable_)}
