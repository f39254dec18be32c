"""What all sources share that draw each class's samples: how many, and in which batches."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array
from prlab.numerics.checks import as_priors
from prlab.options import Natural, Probability, in_class_order, option
from prlab.sources.base import MAX_FEATURES, Batch, Design, Samples, Sizes, Source, Stream
from prlab.sources.mixtures import chosen_parts
from prlab.sources.streams import DrawShape, uniforms

SPLITS = ("train", "test")
Priors = dict[str, Probability] | list[Probability]
PRIORS = "They draw the classes of train_total and test_total, and are the experiment's default."


@dataclass(kw_only=True)
class Generated(Source):
    """A subclass calls `plan` when it is made, and gives `draw`."""

    train: Sizes | None = option("Training samples per class, or by class name. Default: 50.", None)
    test: Sizes | None = option("Test samples, likewise. Default: 100, or 0 for one class.", None)
    train_total: Natural | None = option("Training samples in all; chance picks the classes.", None)
    test_total: Natural | None = option("Test samples in all; chance picks the classes.", None)

    def draw(self, stream: Stream, needs: tuple[DrawShape, ...], replicates: range) -> list[Array]:
        """(replicates, rows, features) samples for each need, whose `group` is a class's number."""
        raise NotImplementedError

    def plan(self, classes: list[str], features: list[str], priors: list[float]) -> None:
        """Check the numbers of samples and spell them out, so that all spellings compare equal."""
        sizes, random = {}, []
        for split, default in default_sizes(len(classes)).items():
            given, total = getattr(self, split), getattr(self, f"{split}_total")
            if total is None:
                sizes[split] = _set_sizes(split, default if given is None else given, classes)
                setattr(self, split, dict(zip(classes, sizes[split], strict=True)))
            elif given is None:
                sizes[split] = _typical_sizes(split, total, priors)
                random.append(split)
            else:
                raise InputError(f"{split}_total: give it or `{split}`, not both")
        train, test = sizes.values()
        if not any(train + test):
            raise InputError("train: is 0 and so is test, which leaves no samples")
        self._design = Design(classes, features, priors, train, test, sum(train + test), (*random,))

    @property
    def design(self) -> Design:
        return self._design

    def batches(self, stream: Stream, replicates: range) -> Iterator[Batch]:
        design = self._design
        needs = tuple(
            DrawShape(split, c, rows, len(design.features))
            for split in SPLITS
            for c, rows in enumerate(self._rows_to_draw(split))
        )
        drawn = self.draw(stream, needs, replicates)
        for places, counts in self._alike(stream, replicates):
            splits: dict[str, list[Array]] = {}
            for need, group, count in zip(needs, drawn, counts, strict=True):
                if need.rows:
                    own = group.mT[places, :, :count].mT if design.random else group
                    splits.setdefault(need.role, []).append(own)
            yield places, Samples(design.classes, design.features, splits)

    def _rows_to_draw(self, split: str) -> list[int]:
        """Where chance decides, each class takes the first of more samples than it can need. By
        Hoeffding's inequality, it needs 5√n above its expectation with a chance below e⁻⁵⁰."""
        sizes = getattr(self._design, split)
        if split not in self._design.random:
            return sizes
        n = sum(sizes)
        return [min(math.ceil(n * p + 5 * math.sqrt(n)), n) for p in self._design.priors]

    def _alike(self, stream: Stream, replicates: range) -> Iterator[tuple[Array, Array]]:
        """The places of the replicates that have the same class sizes, and those sizes."""
        counts = np.hstack([self._counts(stream, split, replicates) for split in SPLITS])
        if not self._design.random:
            yield np.arange(len(replicates)), counts[0]
            return
        for sizes in np.unique(counts, axis=0):
            yield np.flatnonzero((counts == sizes).all(axis=1)), sizes

    def _counts(self, stream: Stream, split: str, replicates: range) -> Array:
        """(replicates, classes) numbers of samples."""
        sizes = getattr(self._design, split)
        if split not in self._design.random:
            return np.tile(sizes, (len(replicates), 1))
        chances = uniforms(stream.seed, f"{split}_classes", 0, sum(sizes), replicates)
        labels = chosen_parts(self._design.priors, chances)
        return np.array([np.bincount(each, minlength=len(sizes)) for each in labels])

    def reference_sample(self, stream: Stream, rows: int) -> list[Array]:
        classes, width = range(len(self._design.classes)), len(self._design.features)
        needs = tuple(DrawShape("reference", c, rows, width) for c in classes)
        return self.draw(Stream(stream.seed), needs, range(1))


def default_sizes(classes: int) -> dict[str, int]:
    """Per class. One class alone leaves nothing to decide, and so nothing to test."""
    return {"train": 50, "test": 100 if classes > 1 else 0}


def check_features(count: int | None) -> None:
    if count is not None and not 1 <= count <= MAX_FEATURES:
        raise InputError(f"features: should be 1 to {MAX_FEATURES:,}, not {count:,}")


def numbered_features(count: int) -> list[str]:
    return [f"x{j + 1}" for j in range(count)]


def listed_priors(given: Priors | None, classes: list[str]) -> list[float]:
    """A source's option `priors` in class order. They are equal unless given."""
    if given is None:
        return [1 / len(classes)] * len(classes)
    return as_priors(in_class_order("priors", given, classes), np.array(classes)).tolist()


def _set_sizes(split: str, given: Sizes, classes: list[str]) -> list[int]:
    if isinstance(given, dict) and "total" in given and "total" not in classes:
        raise InputError(f"{split}: has no class 'total'. For random sizes, set {split}_total")
    by_name = given if isinstance(given, dict) else dict.fromkeys(classes, given)
    sizes = in_class_order(split, by_name, classes)
    if any(sizes) and not all(sizes):
        raise InputError(f"{split}: give samples to every class, or 0 to all")
    return sizes


def _typical_sizes(split: str, total: int, priors: list[float]) -> list[int]:
    """Near the expected ones, with a sample at least for each class. They add up to the total."""
    if total < len(priors):
        raise InputError(f"{split}_total: {total} is too few for {len(priors)} classes")
    ends = np.round(np.cumsum(priors) * (total - len(priors)))
    return (1 + np.diff(ends, prepend=0)).astype(int).tolist()
