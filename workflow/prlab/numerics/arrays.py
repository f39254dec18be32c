"""Array types. Leading axes, written `...`, hold a batch of independent replicates."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# Samples by class: one (..., samples, features) array for each, in class order.
Groups = Sequence[Array]
