"""The interface through which prlab calls every step.

Any class with `fit` and `transform` is put behind it by `ExternalStep`. A class that derives from
it implements `train` and `apply` on arrays whose leading axes are a batch. All else is optional.
"""

from typing import ClassVar

from prlab.classifiers.base import Classifier
from prlab.method import Method
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.linear_map import LinearMap


class Step(Method):
    # A step that ignores the labels is fitted once, and not again while options are chosen.
    uses_labels: ClassVar[bool] = True
    counted_by: ClassVar[str | None] = None  # the option that says how many features it gives
    # The trained arrays that have an entry for each of those features, along their last axis.
    per_feature: ClassVar[tuple[str, ...]] = ()

    @property
    def is_nested(self) -> bool:
        """Whether fewer features are always the first of more. One fit then serves every value of
        the option that counts them."""
        return True

    def apply(self, samples: Array) -> Array:
        """From (..., m, d) samples to (..., m, k)."""
        raise NotImplementedError

    def train_and_apply(self, groups: Groups) -> Groups:
        self.train(groups)
        return [self.apply(group) for group in groups]

    def before(self, classifier: Classifier) -> "Step | None":
        """What the step comes to as the last before this classifier. None if it changes nothing."""
        return self

    @property
    def is_linear(self) -> bool:
        """Whether it has a `linear_map`, which keeps a linear or quadratic rule exact."""
        return False

    def linear_map(self) -> LinearMap:
        raise NotImplementedError

    def describe(self) -> dict[str, Array]:
        """The trained step's numbers by name, for steps.csv."""
        return {}
