"""Array types. Leading axes, written `...`, hold a batch of independent replicates."""

from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# Samples by class: one (..., samples, features) array for each, in class order.
Groups = Sequence[Array]

# A matrix of all pairs of features is written whole up to this many features. With more, only its
# leading block is written.
MAX_WHOLE, BLOCK = 100, 20
