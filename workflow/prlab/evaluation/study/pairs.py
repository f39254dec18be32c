"""The paired tests of a study's points that have no replicates."""

from collections.abc import Iterator
from itertools import chain, combinations

from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.paired import paired_areas, paired_losses
from prlab.evaluation.setups import Setup
from prlab.settings.point import Point
from prlab.settings.problem import make_problem
from prlab.sources.base import Samples
from prlab.validation.splits import SplitResult


class Pairs:
    """Scores may be large, so they are held only until the tests that need them are done."""

    def __init__(self, points: list[Point], samples: Samples) -> None:
        self.classes, self.features = samples.classes, samples.features
        self.waiting = {keys for point in points for _, keys in self._of(point)}
        self.held: dict[str, dict[str, SplitResult]] = {}
        self.tests: dict[tuple[str, str], list[Measure]] = {}

    @staticmethod
    def _of(point: Point) -> Iterator[tuple[tuple[str, str], tuple[str, str]]]:
        for a, b in combinations(point.classifiers, 2):
            yield (a, b), (point.keys[a], point.keys[b])

    def add(self, setup: Setup, splits: dict[str, SplitResult]) -> None:
        self.held[setup.key] = splits
        for a, b in [pair for pair in self.waiting if self.held.keys() >= set(pair)]:
            problem = make_problem(setup.point, self.classes, self.features)
            pair = self.held[a], self.held[b], problem
            self.tests[a, b] = [*paired_losses(*pair), *paired_areas(*pair)]
            self.waiting.remove((a, b))
        needed = set(chain.from_iterable(self.waiting))
        self.held = {key: each for key, each in self.held.items() if key in needed}

    def at(self, point: Point) -> list[Measure]:
        found = ((names, self.tests.get(keys, [])) for names, keys in self._of(point))
        return [test.between(*names) for names, tests in found for test in tests]
