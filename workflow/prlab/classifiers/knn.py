"""The k-nearest-neighbour rule."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Self

import numpy as np

from prlab.classifiers.base import Outcome
from prlab.classifiers.nonparametric import Nonparametric
from prlab.errors import FitError, InputError
from prlab.neighbours.distances import METRICS, Distance, as_measured, log_densities
from prlab.neighbours.search import Neighbours
from prlab.neighbours.thinning import thinned
from prlab.neighbours.vote import ROUNDING, NeighbourCounts, decide, shares
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_regrets, check_choice, check_count
from prlab.numerics.kinds import by_kind

Vote = Literal["weighted", "plain"]


@dataclass
class KNN(Nonparametric):
    """The k nearest training samples vote, and so do all that are tied with the k-th.

    A vote of class c weighs prior_c / n_c, as in the k-NN estimate of the class's density, unless
    `vote` is plain. The support is each class's share of the votes.
    """

    k: int = 1
    vote: Vote = "weighted"
    distance: Distance = "euclidean"
    edit: int = 0  # first drop the samples that so many of their neighbours misclassify
    condense: bool = False  # then keep only samples enough for 1-NN to get all the others right
    # The n_c, where the model is trained on a part of the samples. Counting that part instead
    # would hand every tied vote to the class of the sample left out.
    sizes: Sequence[int] | None = field(default=None, kw_only=True)

    from_problem: ClassVar[tuple[str, ...]] = ("priors", "loss", "sizes")
    tunable: ClassVar[str | None] = "k"

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_count("k", options["k"])
        check_choice("vote", options["vote"], Vote)
        check_choice("distance", options["distance"], Distance)
        if options["edit"] != 0:
            check_count("edit", options["edit"])

    def check_sizes(self, sizes: Sequence[int], features: int | None) -> None:
        _check_reach(self.k, np.array(sizes))
        if self.edit >= sum(sizes):
            raise InputError(f"`edit` is {self.edit}, but there are {sum(sizes)} training samples")
        if len(sizes) == 1 and (self.distance == "cosine" or self.is_thinned):
            raise InputError("a density estimate takes neither `cosine`, `edit` nor `condense`")

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        measured = min(training, 500) if features <= 4 else training  # a tree skips the rest
        search = rows * measured * features * 1e-10
        if options.get("condense") or options.get("distance") in ("manhattan", "chebyshev"):
            search = rows * training * (1e-8 + features * 5e-10)  # every distance is measured
        return super().seconds(options, training, rows, features) + search

    @property
    def needs_centring(self) -> bool:
        return self.distance == "cosine"  # otherwise the features' size tells which distances tie

    @property
    def is_thinned(self) -> bool:
        return bool(self.edit or self.condense)

    @property
    def takes_batches(self) -> bool:
        return not self.is_thinned  # or else each training set keeps another number of samples

    @property
    def has_shortcut(self) -> bool:
        return not self.is_thinned

    def train(self, groups: Groups) -> Self:
        self.check_options(vars(self))
        self.priors_ = self.prior_weights(groups)
        self.regrets_ = None if self.loss is None else as_regrets(self.loss, len(groups))
        groups = [as_measured(group, self.distance) for group in groups]
        self.sizes_ = np.array([group.shape[-2] for group in groups])
        if self.is_thinned:
            _check_reach(self.edit + 1, self.sizes_)
            self.kept_ = thinned(groups, METRICS[self.distance], self.edit, self.condense)
            if not any(kept.any() for kept in self.kept_[-1]):
                raise FitError("edited")
            groups = [group[kept] for group, kept in zip(groups, self.kept_[-1], strict=True)]
        self.neighbours_ = Neighbours(groups)
        _check_reach(self.k, self.neighbours_.sizes)
        return self

    @classmethod
    def outcomes(cls, models: Sequence[Self], samples: Array, own: int = -1) -> list[Outcome]:
        """One search serves all the models that differ only in k."""

        def kind(model: Self) -> str:
            weights = model._vote_weights(own)
            regrets = None if model.regrets_ is None else model.regrets_.tolist()
            votes = None if weights is None else weights.tolist()
            return repr((votes, regrets, model.distance, model.is_thinned and id(model)))

        def search(alike: list[Self]) -> list[Outcome]:
            decisions, support = alike[0]._vote(samples, [model.k for model in alike], own)
            return [Outcome(decisions[j], support[:, j]) for j in range(len(alike))]

        return by_kind(search, models, kind)

    def decisions(self, samples: Array) -> Array:
        return self.classify_each_k(samples, [self.k])[0]

    def classify_each_k(self, samples: Array, ks: Sequence[int]) -> Array:
        """(len(ks), ..., m) decisions, a byte each, for every k of `ks` in place of its own."""
        if not len(ks):
            raise InputError("give at least one k")
        for k in ks:
            check_count("k", k)
        return self._vote(samples, ks, with_shares=False)[0]

    def roc_scores(self, outcome: Outcome, positive: int | slice) -> Array:
        return outcome.support[positive]

    @property
    def neutral_score(self) -> float:
        return 0.5

    def posteriors_of(self, support: Array) -> Array:
        return support

    def log_densities(self, samples: Array) -> Array | None:
        if self.distance == "cosine" or self.is_thinned:
            return None
        return log_densities(self.neighbours_, samples, self.k, self.distance)

    def describe_fit(self) -> dict[str, Array]:
        """The training samples that are kept are numbered class by class, from 1."""
        if not self.is_thinned:
            return {}
        edited, kept = (np.flatnonzero(np.concatenate(marks)) + 1 for marks in self.kept_)
        found = {"kept": np.array(len(kept)), "kept_rows": kept}
        return ({"edited": np.array(len(edited))} if self.edit else {}) | found

    def _vote(
        self, samples: Array, ks: Sequence[int], own: int = -1, with_shares: bool = True
    ) -> list[Array]:
        """Decisions and shares. Samples from the training class `own` each leave themselves out."""
        _check_reach(max(ks), self.neighbours_.sizes_without(own))
        weights = self._vote_weights(own)

        def read(tally: NeighbourCounts) -> list[Array]:
            decisions = decide(tally, weights, self.regrets_)
            return [decisions, shares(tally, weights)] if with_shares else [decisions]

        queries, metric = as_measured(samples, self.distance), METRICS[self.distance]
        return self.neighbours_.count_neighbours(queries, np.array(ks, np.intp), read, own, metric)

    def _vote_weights(self, own: int) -> Array | None:
        """What one vote of each class weighs. None where all weigh the same."""
        if self.priors is None or self.vote == "plain":
            return None
        without_own = self.sizes_ - (np.arange(len(self.sizes_)) == own)
        sizes = without_own if self.sizes is None else self.sizes
        weights = self.priors_ / np.maximum(sizes, 1)
        return None if np.ptp(weights) <= ROUNDING * weights.max() else weights


def _check_reach(k: int, sizes: Array) -> None:
    if k > sizes.sum():
        raise FitError("neighbours", wanted=int(k), count=int(sizes.sum()))
