"""The paired tests of a study's points that have no replicates."""

from collections.abc import Iterator
from itertools import chain, combinations

from prlab.evaluation.measures import Measure
from prlab.evaluation.measures.paired import paired_areas, paired_losses
from prlab.evaluation.trials import Setup, Trial
from prlab.settings.point import Point


class Pairs:
    """A trial is held only until its partners have come, since its scores may be large."""

    def __init__(self, points: list[Point]) -> None:
        self.waiting = {keys for point in points for _, keys in self._of(point)}
        self.held: dict[str, Trial] = {}
        self.tests: dict[tuple[str, str], list[Measure]] = {}

    @staticmethod
    def _of(point: Point) -> Iterator[tuple[tuple[str, str], tuple[str, str]]]:
        for a, b in combinations(point.classifiers, 2):
            yield (a, b), (Setup(point, a).key, Setup(point, b).key)

    def add(self, key: str, trial: Trial) -> None:
        self.held[key] = trial
        for a, b in [pair for pair in self.waiting if self.held.keys() >= set(pair)]:
            pair = self.held[a].splits, self.held[b].splits, trial.problem
            self.tests[a, b] = [*paired_losses(*pair), *paired_areas(*pair)]
            self.waiting.remove((a, b))
        needed = set(chain.from_iterable(self.waiting))
        self.held = {key: each for key, each in self.held.items() if key in needed}

    def at(self, point: Point) -> list[Measure]:
        found = ((names, self.tests.get(keys, [])) for names, keys in self._of(point))
        return [test.between(*names) for names, tests in found for test in tests]
