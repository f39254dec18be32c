"""One classifier at one point, before and after it is trained."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from prlab.classifiers.base import Classifier
from prlab.errors import FitError, InputError
from prlab.evaluation.measures import Measure
from prlab.external.faults import users_frames, with_users_lines
from prlab.numerics.arrays import Array
from prlab.numerics.quadratic import Quadratic
from prlab.settings.point import Point, at_point
from prlab.settings.problem import Problem
from prlab.validation.splits import Scoring, SplitResult


class Setup(NamedTuple):
    """One classifier at one point."""

    point: Point
    name: str

    @property
    def key(self) -> str:
        """The same for all setups that have the same results."""
        return self.point.keys[self.name]


class Trial(NamedTuple):
    point: Point
    name: str
    problem: Problem
    template: Classifier  # untrained
    model: Classifier  # trained on the whole training split, once `trials` gives it out
    splits: dict[str, SplitResult]
    replicates: int
    failures: tuple[FitError, ...] = ()  # why a validation, or its AUC, is missing
    # (replicates, true class, decision): the shares of the leave-one-out bootstrap.
    left_out_shares: Array | None = None
    times: Measure | None = None

    @property
    def setup(self) -> Setup:
        return Setup(self.point, self.name)

    @property
    def reject(self) -> float | None:
        return self.point.classifiers[self.name].reject

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.problem.positives, self.reject is not None)

    @property
    def exact_rule(self) -> Quadratic | None:
        """The trained rule, where theory can give its true errors and they are wanted."""
        return self.model.quadratic() if self.problem.has_theory and self.point.exact else None

    def with_failure(self, failure: FitError) -> "Trial":
        return self._replace(failures=(*self.failures, failure))


def setups_of(points: Iterable[Point]) -> dict[str, Setup]:
    """The distinct setups of some points that share their samples."""
    every = (Setup(point, name) for point in points for name in point.classifiers)
    return {setup.key: setup for setup in every}


@contextmanager
def naming(setup: Setup) -> Iterator[None]:
    """A fault that ends the run says which classifier it arose in."""
    try:
        yield
    except Exception as error:
        # A user's class that derives from prlab's own is called without the adapter.
        if not isinstance(error, InputError) and not users_frames(error):
            raise
        text = str(error) if isinstance(error, InputError) else with_users_lines(error)
        first, _, lines = text.partition("\n")
        message = f"classifier '{setup.name}': {first}{at_point(setup.point.swept)}\n{lines}"
        raise InputError(message.strip()) from None
