"""Feature selection: by a ranking, by a search, or simply the first few."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, ClassVar, Literal, NamedTuple, Self

import numpy as np

from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice, check_count
from prlab.numerics.linear_map import LinearMap
from prlab.numerics.redundancy import refuse_empty
from prlab.numerics.statistics import moments
from prlab.steps.base import Step
from prlab.steps.separability import Criterion, fisher_ratios, information, judge_of

By = Literal["fisher", "information", "forward", "backward", "exhaustive", "first"]
Judge = Callable[[Array], Array]  # from (subsets, size) features to how good each subset is
MAX_SUBSETS = {"scatter": 1_000_000, "knn": 20_000, "lda": 20_000}  # that one search may try
SEARCHES = ("forward", "backward", "exhaustive")


@dataclass
class Select(Step):
    """Keep some of the features, and drop the others."""

    from_problem: ClassVar[tuple[str, ...]] = ("seed",)
    counted_by: ClassVar[str | None] = "keep"
    per_feature: ClassVar[tuple[str, ...]] = ("kept_", "merits_")

    keep: int = 2
    by: By = "fisher"
    criterion: Criterion | None = None  # by which a search judges a subset; default: scatter
    seed: int = 0  # `information` adds a little noise, to part equal values

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_count("keep", options["keep"])
        check_choice("by", options["by"], By)
        check_choice("criterion", options["criterion"] or "scatter", Criterion)
        if options["criterion"] and options["by"] not in SEARCHES:
            raise InputError("`criterion` is for a search: forward, backward or exhaustive")

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> int:
        if features is None:
            return self.keep
        if self.keep > features:
            raise InputError(f"`keep` is {self.keep}, but there are only {features} feature(s)")
        if len(sizes) == 1 and self.by != "first":
            raise InputError(f"`by: {self.by}` compares classes, and there is only one")
        tried = _subsets(self.by, self.keep, features)
        # A subset of many features costs as much as several small ones.
        size = features if self.by == "backward" else self.keep
        if tried > (limit := MAX_SUBSETS[self.criterion or "scatter"] // max(size // 10, 1) ** 2):
            raise InputError(
                f"`by: {self.by}` would try {tried:.3g} subsets of the {features:,} features, past "
                f"its limit of {limit:,}: first keep fewer by a ranking, in a step of its own"
            )
        return self.keep

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        keep, by = options.get("keep", cls.keep), options.get("by", cls.by)
        if by == "information":
            return features * (1.5e-3 + training * 1e-6)
        each = 1e-5 if options.get("criterion") in (None, "scatter") else training * 1e-6
        tried = min(_subsets(by, keep, features), max(MAX_SUBSETS.values()))
        return 1e-5 + training * features * 1e-8 + tried * each

    @property
    def is_nested(self) -> bool:
        return self.by not in ("backward", "exhaustive")

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        *batch, _, width = groups[0].shape
        self.check_sizes([group.shape[-2] for group in groups], width)
        refuse_empty(groups, self.classes_)
        found = moments(groups, matrix=False)
        self.mean_, self.merits_ = found.grand_mean, np.empty((*batch, 0))
        sets = ([group[i] for group in groups] for i in np.ndindex(*batch))
        if self.by == "first":
            self.kept_ = np.broadcast_to(np.arange(self.keep), (*batch, self.keep))
        elif self.by in SEARCHES:
            search = {"forward": forward, "backward": backward, "exhaustive": exhaustive}[self.by]
            judges = (judge_of(self.criterion or "scatter", one) for one in sets)
            searches = zip(*(search(judge, width, self.keep) for judge in judges), strict=True)
            self.kept_, self.merits_ = (np.reshape(each, (*batch, -1)) for each in searches)
        else:
            if self.by == "fisher":
                self.scores_ = fisher_ratios(found)
            else:
                self.scores_ = np.reshape([information(s, self.seed) for s in sets], (*batch, -1))
            self.kept_ = _best_first(self.scores_)[..., : self.keep]
        return self

    def apply(self, samples: Array) -> Array:
        samples = np.broadcast_to(samples, self.kept_.shape[:-1] + samples.shape[-2:])
        return np.take_along_axis(samples.mT, self.kept_[..., None], axis=-2).mT

    @property
    def is_linear(self) -> bool:
        return True

    def linear_map(self) -> LinearMap:
        picks = np.arange(self.mean_.shape[-1])[:, None] == self.kept_[..., None, :]
        return LinearMap(self.mean_, picks * 1.0, np.take_along_axis(self.mean_, self.kept_, -1))

    def describe(self) -> dict[str, Array]:
        found = {"feature": self.kept_ + 1}
        if self.by in SEARCHES:
            name = "accuracy" if self.criterion in ("knn", "lda") else "scatter"
            return found | {name: self.merits_[..., -1], "criterion_curve": self.merits_}
        return found if self.by == "first" else found | {"score": self.scores_}


def _subsets(by: By, keep: int, features: int) -> int:
    """About how many a search tries."""
    return {
        "forward": keep * features,
        "backward": max(features**2 - keep**2, 0) // 2,
        "exhaustive": math.comb(features, keep),
    }.get(by, 0)


class Search(NamedTuple):
    features: Array
    merits: list[float]  # of the best subset after each round


def forward(judge: Judge, width: int, keep: int) -> Search:
    """Add the feature that helps most, again and again. They are listed in that order."""
    kept, merits = np.empty(0, int), []
    for _ in range(keep):
        others = np.setdiff1d(np.arange(width), kept)
        kept, merit = _best(judge, np.c_[np.tile(kept, (len(others), 1)), others])
        merits.append(merit)
    return Search(kept, merits)


def backward(judge: Judge, width: int, keep: int) -> Search:
    """Drop the feature that is missed least, again and again. In a tie the later one goes."""
    kept, merit = _best(judge, np.arange(width)[None])
    merits = [merit]
    while len(kept) > keep:
        kept, merit = _best(judge, np.array(list(combinations(kept, len(kept) - 1))))
        merits.append(merit)
    return Search(kept, merits)


def exhaustive(judge: Judge, width: int, keep: int) -> Search:
    kept, merit = _best(judge, np.array(list(combinations(range(width), keep))))
    return Search(kept, [merit])


def _best(judge: Judge, subsets: Array) -> tuple[Array, float]:
    merits = judge(subsets)
    best = _best_first(merits)[0]
    return subsets[best], float(merits[best])


def _best_first(scores: Array) -> Array:
    """In a tie the earlier one leads. Single precision keeps rounding from breaking a tie."""
    with np.errstate(over="ignore"):
        return np.argsort(-scores.astype(np.float32), axis=-1, kind="stable")
