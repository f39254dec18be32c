"""A decision tree, by scikit-learn's CART."""

from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from prlab.classifiers.base import Outcome, ProbabilisticClassifier
from prlab.classifiers.one_set import OneSetClassifier, fitted, scales
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import check_choice, check_count, check_number

Impurity = Literal["entropy", "gini"]
EMPTY = 1e-100  # stands for a share of 0 in a leaf, so that its logarithm is finite
LARGEST = 1e30  # scikit-learn's trees work in single precision


@dataclass
class Tree(OneSetClassifier, ProbabilisticClassifier):
    """Each node asks the question about one feature that lowers the impurity most."""

    impurity: Impurity = "entropy"
    depth: int | None = None  # the most questions on the way to a leaf; default: no limit
    leaf: int = 1  # the fewest training samples in a leaf
    pruning: float = 0.0  # α: a branch stays only if it lowers the impurity by this for each leaf

    @classmethod
    def check_options(cls, options: dict[str, Any]) -> None:
        check_choice("impurity", options["impurity"], Impurity)
        check_count("leaf", options["leaf"])
        check_number("pruning", options["pruning"], may_be_zero=True)
        if options["depth"] is not None:
            check_count("depth", options["depth"])

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 2e-3 + training * features * min(options.get("depth") or 12, 12) * 1e-7

    @property
    def depends_on_scale(self) -> bool:
        return False

    def train(self, groups: Groups) -> Self:
        from sklearn.tree import DecisionTreeClassifier

        samples, labels = self.rows_and_labels(groups)
        self.shifts_ = self.prior_shifts(groups)
        # scikit-learn takes values closer than 1e-7 for equal, whatever their unit. Scaling by a
        # power of 2 rounds nothing.
        self.scales_ = 2.0 ** np.round(np.log2(scales(samples)))
        self.origin_ = np.round(samples.mean(axis=0) / self.scales_) * self.scales_
        limits = {"max_depth": self.depth, "min_samples_leaf": self.leaf, "ccp_alpha": self.pruning}
        tree = DecisionTreeClassifier(criterion=self.impurity, random_state=0, **limits)
        self.nodes_ = fitted(tree, self._scaled(samples), labels).tree_
        return self

    def _scaled(self, samples: Array) -> Array:
        scaled = ((samples - self.origin_) / self.scales_).clip(-LARGEST, LARGEST)
        return np.ascontiguousarray(scaled, np.float32)

    def classify(self, samples: Array) -> Outcome:
        support = self._support()[:, self.nodes_.apply(self._scaled(samples))]
        return Outcome(self.least_risk(support), support)

    def _support(self) -> Array:
        """(classes, nodes), from each class's share of the node's training samples."""
        return (np.log(self.nodes_.value[:, 0].clip(EMPTY)) + self.shifts_).T

    def roc_scores(self, outcome: Outcome, positive: int | slice) -> Array:
        return self.posteriors_of(outcome.support)[positive].round(12)  # so equal shares are tied

    @property
    def neutral_score(self) -> float:
        return 0.5

    def describe_fit(self) -> dict[str, Array]:
        """The nodes, features and classes are numbered from 1, and node 1 is the root. A sample
        goes to `node_left` if its feature is at most `node_cut`. A leaf has 0 for these."""
        nodes = self.nodes_
        asks, feature = nodes.children_left >= 0, nodes.feature.clip(0)
        cuts = nodes.threshold * self.scales_[feature] + self.origin_[feature]
        decisions = self.least_risk(self._support()).astype(int)
        shares = nodes.value[np.arange(nodes.node_count), 0, decisions]
        return {
            "leaves": np.array(nodes.n_leaves),
            "levels": np.array(nodes.max_depth),
            "node_feature": (feature + 1) * asks,
            "node_cut": np.where(asks, cuts, 0),
            "node_left": nodes.children_left + 1,
            "node_right": nodes.children_right + 1,
            "node_impurity": nodes.impurity.clip(0),
            "node_decision": decisions + 1,
            "node_count": nodes.n_node_samples,
            "node_wrong": np.round((1 - shares) * nodes.n_node_samples),
        }
