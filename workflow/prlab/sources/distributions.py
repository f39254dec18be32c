"""Samples of classes that follow scipy's distributions, or mixtures of them."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, NamedTuple

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.options import Limits, Positive, option
from prlab.sources.base import MAX_CLASSES, under_key
from prlab.sources.generated import PRIORS, Priors, check_features, listed_priors
from prlab.sources.mixtures import WEIGHT, chosen_parts, mixed_log_density, mixture_weights
from prlab.sources.named import Named, listed_features, named, with_defaults
from prlab.sources.sampler import Sampler

NAME = "A distribution of scipy.stats, such as uniform. Further keys are its parameters."


class NamedMixture(NamedTuple):
    """A class with a single distribution is a mixture of one part."""

    weights: list[float]
    parts: list[Named]

    def sample(self, count: int, rng: np.random.Generator) -> Array:
        """Each part has a generator of its own, so that changing one leaves the others' samples."""
        if len(self.parts) == 1:
            return self.parts[0].sample(count, rng)
        chosen = chosen_parts(self.weights, rng.random(count))
        samples = np.empty((count, self.parts[0].features))
        for k, (part, own) in enumerate(zip(self.parts, rng.spawn(len(self.parts)), strict=True)):
            if rows := int(np.sum(chosen == k)):
                samples[chosen == k] = part.sample(rows, own)
        return samples

    def log_density(self, samples: Array) -> Array:
        return mixed_log_density(self.weights, [part.log_density(samples) for part in self.parts])


@dataclass
class DistributionPart:
    """One component of a mixture. Further keys are its parameters."""

    distribution: str = option(NAME)
    weight: Positive | None = option(WEIGHT, None)
    options: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.options = with_defaults(self.distribution, self.options)


@dataclass
class DistributionClass:
    """One class's distribution with its parameters, or the components of its mixture."""

    distribution: str | None = option(NAME, None)
    mixture: Annotated[list[DistributionPart], Limits(min_length=1)] | None = None
    options: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if (self.distribution is None) == (self.mixture is None):
            raise InputError("needs either a `distribution` or a `mixture`")
        if self.mixture and self.options:
            raise InputError(f"'{next(iter(self.options))}' belongs in a part of the mixture")
        self.parts = self.mixture or [DistributionPart(str(self.distribution), None, self.options)]
        self.weights = mixture_weights([part.weight for part in self.parts])

    def for_features(self, features: int) -> NamedMixture:
        parts = []
        for number, part in enumerate(self.parts, 1):
            with under_key(f"mixture.{number}" if self.mixture else ""):
                parts.append(named(part.distribution, part.options, features))
        return NamedMixture(self.weights, parts)


@dataclass
class Distributions(Sampler):
    """Classes that follow distributions of scipy.stats, or mixtures of them."""

    default_classifiers: ClassVar[tuple[str, ...]] = ("fisher", "bayes", "optimal")
    needs_seeding: ClassVar[bool] = False

    classes: Annotated[dict[str, DistributionClass], Limits(min_length=1, max_length=MAX_CLASSES)]
    features: int | None = option("Their number. A number is repeated, and a list is cut.", None)
    priors: Priors | None = option(PRIORS, None)

    def __post_init__(self) -> None:
        """Each class gives way to its `NamedMixture`, so that all its spellings compare equal."""
        self.features = self._listed_features() if self.features is None else self.features
        check_features(self.features)
        found: dict[str, Any] = {}
        for name, each in self.classes.items():
            with under_key(f"classes.{name}"):
                found[name] = each.for_features(self.features)
        kinds = {part.is_discrete: part.name for each in found.values() for part in each.parts}
        if len(kinds) > 1:
            raise InputError(
                f"classes: {kinds[True]} is discrete and {kinds[False]} is continuous, so their "
                "densities cannot be compared. Use distributions of one kind"
            )
        self.classes, self.priors = found, listed_priors(self.priors, list(found))
        super().__post_init__()

    def _listed_features(self) -> int:
        lengths = {
            length: name
            for name, each in self.classes.items()
            for part in each.parts
            for length in listed_features(part.distribution, part.options)
        }
        if len(lengths) > 1:
            listed = ", ".join(f"{length} in '{name}'" for length, name in lengths.items())
            raise InputError(f"classes: the lists differ in their number of features: {listed}")
        return next(iter(lengths), 1)

    @property
    def mixtures(self) -> dict[str, Any]:
        """Each class's `NamedMixture`."""
        return self.classes

    def sample(self, label: str, count: int, rng: np.random.Generator) -> Array:
        return self.mixtures[label].sample(count, rng)

    def log_density(self, label: str, samples: Array) -> Array:
        return self.mixtures[label].log_density(samples)
