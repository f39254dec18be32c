"""What k-NN and Parzen windows share: they keep the training samples, and measure against them."""

from collections.abc import Sequence
from typing import ClassVar, Self

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.progress import tracked


class Nonparametric(ProbabilisticClassifier):
    uses_threads: ClassVar[bool] = True
    estimates_densities: ClassVar[bool] = True

    @classmethod
    def outcomes(cls, models: Sequence[Self], samples: Array, own: int = -1) -> list[Outcome]:
        """Apply rules trained on the same groups, measuring each distance once.

        Samples that are the training samples of class `own` each leave themselves out.
        """
        raise NotImplementedError

    def classify(self, samples: Array) -> Outcome:
        return self.outcomes([self], samples)[0]

    @classmethod
    def classify_together(cls, models: Sequence[Self], samples: Array) -> list[Outcome]:
        return cls.outcomes(models, samples)

    @property
    def has_shortcut(self) -> bool:
        return True

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        return self.leave_one_out_together([self], groups)[0]

    @classmethod
    def leave_one_out_together(
        cls, models: Sequence[Self], groups: Groups
    ) -> list[list[Outcome] | None]:
        by_class = [cls.outcomes(models, group, own) for own, group in enumerate(tracked(groups))]
        return [list(outcomes) for outcomes in zip(*by_class, strict=True)]
