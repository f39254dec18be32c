"""The interface of every source of samples.

A source is a dataclass whose fields are its options in the config. It must give `batches`, and a
docstring, which the report quotes. A generator of samples gives its `design` too. All else is
optional.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from prlab.errors import InputError
from prlab.external.loading import summary
from prlab.numerics.arrays import Array
from prlab.numerics.statistics import Moments
from prlab.options import Count
from prlab.text.canonical import canonical, text_hash

MAX_FEATURES = 2_000  # of generated data
MAX_CLASSES = 1_000

Sizes = dict[str, Count] | Count  # the samples of each class by its name, or one number for all
# What a MATLAB script draws next: (randn or rand, how many to skip), (train or test, which class),
# (noise or pulses, 0), or (unused, how many normals went to a sample of another size).
ScriptStep = tuple[str, int]
# The features that are categories, by their position from 0, each with its values. The samples
# hold a value's position in that list, or −1 for a value that no training sample has.
Categories = dict[int, list[str]]


class Stream(NamedTuple):
    """The random numbers behind generated samples: numpy's, or with a script MATLAB's."""

    seed: int = 0
    script: tuple[ScriptStep, ...] | None = None

    @property
    def rng(self) -> str:
        return "numpy" if self.script is None else "matlab"


class Design(NamedTuple):
    """What is known of generated samples before they are drawn."""

    classes: list[str]
    features: list[str]
    priors: list[float]
    train: list[int]  # the samples of each class
    test: list[int] | None  # None where chance decides the classes' sizes
    rows: int  # all samples of one replicate
    # The splits that have a set total, whose classes chance picks. Their sizes above are typical.
    random: tuple[str, ...] = ()


class Gaussians(NamedTuple):
    means: Array  # (classes, d)
    covs: Array  # (classes, d, d)


class Estimate(NamedTuple):
    value: Array  # (replicates,)
    exact: float
    se: float


class Samples(NamedTuple):
    """A batch of replicates that have the same number of samples in each class."""

    classes: list[str]
    features: list[str]
    splits: dict[str, list[Array]]  # train, test or both: (replicates, samples, features) by class
    sequence: Array | None = None  # (replicates, samples): the classes in time order, if any
    notes: tuple[dict[str, Any], ...] = ()  # how a file was read
    # Gives the same groups, each in rising order, where the source has them without sorting.
    rising: Callable[[], list[Array]] | None = None
    categories: Categories | None = None
    # If the features are pixels: {"shape": [height, width], "order": "C" or "F"}, with which
    # numpy's `reshape` makes a sample an upright picture.
    image: dict[str, Any] | None = None

    @property
    def replicates(self) -> int:
        return len(next(iter(self.splits.values()))[0])

    def only(self, chosen: Any) -> "Samples":
        """Some of the replicates."""
        splits = {split: [g[chosen] for g in groups] for split, groups in self.splits.items()}
        return self._replace(splits=splits, sequence=None, rising=None)


# The places of some replicates in the range that was asked for, and their samples.
Batch = tuple[Array, Samples]
# From (..., m, d) samples to the (classes, ..., m) logarithms of each class's true density.
LogDensities = Callable[[Array], Array]


class Source:
    default_classifiers: ClassVar[tuple[str, ...]] = ("fisher", "bayes")
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def batches(self, stream: Stream, replicates: range) -> Iterator[Batch]:
        """The samples of the replicates, in as few batches as their class sizes allow. They may
        depend only on the options, the stream and each replicate's number."""
        raise NotImplementedError

    @property
    def design(self) -> Design | None:
        """None for samples that are read and not generated."""
        return None

    @property
    def is_random(self) -> bool:
        """Whether the seed matters, so that replicates differ: true of a file's random split."""
        return self.design is not None

    def code(self) -> list[str]:
        """The modules and the users' classes that it runs, so that editing one reruns it."""
        return [type(self).__module__]

    @property
    def needs_validation(self) -> bool:
        """Whether errors are cross-validated unless the config says otherwise."""
        return False

    @property
    def has_test(self) -> bool:
        return self.design is not None and self.design.rows > sum(self.design.train)

    def paths(self) -> list[str]:
        """The data files that it reads."""
        return []

    def gaussians(self) -> Gaussians | None:
        """The true parameters, if the classes are normal. Only this brings exact theory."""
        return None

    def log_densities(self) -> LogDensities | None:
        """For classes that are not normal, this brings `optimal` and a simulated Bayes error."""
        return None

    def reference_sample(self, stream: Stream, rows: int) -> list[Array] | None:
        """(1, rows, d) further samples of each class, on which true errors are simulated."""
        return None

    def matlab_draws(self) -> list[ScriptStep]:
        """The order in which a MATLAB script would draw the samples, for `rng: matlab`."""
        return []

    def further_estimates(self, found: Moments) -> dict[str, Estimate]:
        """Statistics of its own for estimates.csv, from those of the classes."""
        return {}

    # How the report describes it, where the language has no sentence on this source

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def description(self) -> str:
        return summary(type(self))

    @property
    def own_options(self) -> dict[str, Any]:
        """Without the numbers of samples, which have a table."""
        sizes = ("train", "test", "train_total", "test_total")
        names = (each.name for each in fields(self) if each.name not in sizes)
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Draw:
    """All that samples depend on but the replicate's number."""

    source: Source
    stream: Stream

    @property
    def rows(self) -> int:
        """The samples of one replicate; 0 for files, which are not read to plan a run."""
        return design.rows if (design := self.source.design) else 0

    @cached_property
    def key(self) -> str:
        return text_hash(canonical(self))

    def batches(self, replicates: range) -> Iterator[Batch]:
        return self.source.batches(self.stream, replicates)


@contextmanager
def under_key(key: str) -> Iterator[None]:
    """Put a key of the source's options before the message of a fault."""
    try:
        yield
    except InputError as error:
        joint = "." if re.match(r"[\w.]+: ", str(error)) else ": "
        raise InputError(f"{key}{joint}{error}" if key else str(error)) from None
