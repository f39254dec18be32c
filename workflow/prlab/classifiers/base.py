"""The interface of every classifier.

A method is a dataclass whose fields are its options. It implements `train` and `classify` on
arrays whose leading axes are a batch of replicates; `fit` and `predict` are built on those.
What training learns is kept in attributes that end in an underscore.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prlab.errors import InputError
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import as_priors, as_regrets, as_samples, by_class
from prlab.numerics.decisions import TIE, largest, log_sum_exp, softmax
from prlab.numerics.equation import boundary_equation, class_equations
from prlab.numerics.quadratic import Quadratic


class Outcome(NamedTuple):
    """What a rule makes of m samples."""

    decisions: Array  # (..., m): the number of the class decided, from 0, as int8 or int16
    support: Array  # (classes, ..., m): the larger, the likelier; losses play no part in it


class Classifier:
    # False for a rule that is given, not learned. It is still shown the classes, maybe empty.
    learns: ClassVar[bool] = True
    # The option that may be a list of values to choose from.
    tunable: ClassVar[str | None] = None
    __dataclass_fields__: ClassVar[dict[str, Any]]

    # The class labels, for `predict` and for messages. Set before `train`.
    classes_: Array
    # The number of features that `fit` saw, and their names if they had any.
    features_: int | None = None
    columns_: list[Any] | None = None

    @property
    def standardizable(self) -> bool:
        """False where standardizing the features cannot change the rule, or must not."""
        return True

    @property
    def needs_centring(self) -> bool:
        """False where standardizing should only scale the features."""
        return True

    @property
    def refits(self) -> bool:
        """True where it is plain before training that leave-one-out has no shortcut."""
        return False

    @property
    def max_refits(self) -> int:
        """The most rows that leave-one-out takes where it must train once for each."""
        return 20_000

    def untrained(self, classes: Array) -> Self:
        """A model with the same options that has learned nothing yet."""
        model = replace(self)
        model.classes_ = classes
        return model

    def train(self, groups: Groups) -> Self:
        """Learn the rule, or raise a `FitError`."""
        raise NotImplementedError

    def classify(self, samples: Array) -> Outcome:
        """Apply the rule to (..., m, d) samples."""
        raise NotImplementedError

    def decisions(self, samples: Array) -> Array:
        """The decisions alone. A method may spare itself the support."""
        return self.classify(samples).decisions

    @classmethod
    def classify_together(cls, models: Sequence[Self], samples: Array) -> list[Outcome]:
        """Apply several rules trained on the same groups. A method may share work among them."""
        return [model.classify(samples) for model in models]

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        """For a model trained on `groups`: each group's samples under the rules that were
        trained without them. None where the method has no shortcut."""
        return None

    @classmethod
    def leave_one_out_together(
        cls, models: Sequence[Self], groups: Groups
    ) -> list[list[Outcome] | None]:
        return [model.leave_one_out(groups) for model in models]

    def score(self, outcome: Outcome, positive: int) -> Array:
        """(..., m) ROC scores of one class against the rest: here, its log-odds."""
        support = outcome.support
        if len(support) == 2:
            return support[positive] - support[(positive + 1) % 2]
        return support[positive] - self.rivals(np.delete(support, positive, axis=0))

    def rivals(self, support: Array) -> Array:
        """The joint support of several classes."""
        return log_sum_exp(support)

    def posteriors(self, outcome: Outcome) -> Array | None:
        """(classes, ..., m) probabilities. None for a method that has no model of them."""
        return None

    def quadratic(self) -> Quadratic | None:
        """The trained rule, where it is linear or quadratic and there are two classes."""
        return None

    def discriminants(self) -> Quadratic | None:
        """Each class's support, along a first axis, where it is linear or quadratic."""
        return None

    def describe(self) -> dict[str, Array]:
        """The trained rule's numbers by name: scalars, vectors and matrices."""
        if rule := self.quadratic():
            return boundary_equation(rule)
        if rules := self.discriminants():
            return class_equations(rules)
        return {}

    def left_out(self) -> list[int]:
        """The features, from 0, that the trained rule does without: constants and copies."""
        return []

    def fit(self, samples: ArrayLike, labels: ArrayLike) -> Self:
        """Learn from samples in rows, with a label each. The classes are the sorted labels."""
        points = as_samples(samples)
        self.features_ = None
        self.classes_, groups = by_class(points, labels)
        self.train(groups)
        self.features_ = points.shape[1]
        self.columns_ = list(getattr(samples, "columns", []))
        return self

    def predict(self, samples: ArrayLike) -> Array:
        """The label decided for each row."""
        decisions = self.decisions(self._checked(samples))
        return self.classes_.take(decisions)

    def predict_proba(self, samples: ArrayLike) -> Array:
        """(rows, classes) posterior probabilities."""
        posteriors = self.posteriors(self.classify(self._checked(samples)))
        if posteriors is None:
            raise InputError(
                f"{type(self).__name__} has no model of probabilities: use decision_function"
            )
        return posteriors.T

    def decision_function(self, samples: ArrayLike) -> Array:
        """ROC scores: (rows,) for the second of two classes, else (rows, classes)."""
        outcome = self.classify(self._checked(samples))
        if len(self.classes_) == 2:
            return self.score(outcome, 1)
        return np.stack([self.score(outcome, c) for c in range(len(self.classes_))]).T

    def _checked(self, samples: ArrayLike) -> Array:
        if self.features_ is None:
            raise InputError(f"this {type(self).__name__} is not fitted yet: call fit first")
        points = as_samples(samples)
        if points.shape[1] != self.features_:
            raise InputError(
                f"the rule was fitted to {self.features_} features, but the samples have "
                f"{points.shape[1]}; give a row for each sample, even for a single one"
            )
        columns = list(getattr(samples, "columns", []))
        if columns and self.columns_ and columns != self.columns_:
            raise InputError(f"the rule was fitted to the columns {self.columns_}, not {columns}")
        return points


@dataclass(kw_only=True)
class ProbabilisticClassifier(Classifier):
    """A method for which priors and losses have a meaning. Its support is the logarithm of the
    posterior, up to a term that all classes share."""

    # In class order or by label; default: the training shares.
    priors: ArrayLike | Mapping[Any, float] | None = None
    loss: ArrayLike | None = None  # row: the true class; column: the decision

    def prior_weights(self, groups: Groups) -> Array:
        """The (classes,) priors in force. Checks the loss too, so that training refuses both."""
        if self.loss is not None:
            as_regrets(self.loss, len(groups))
        if self.priors is not None:
            return as_priors(self.priors, self.classes_)
        return self.default_priors(groups)

    def default_priors(self, groups: Groups) -> Array:
        counts = np.array([group.shape[-2] for group in groups])
        return counts / counts.sum()

    def loss_shift(self) -> float:
        """For two classes: the log-odds of the second above which deciding it risks less."""
        if self.loss is None:
            return 0.0
        regrets = as_regrets(self.loss, 2)
        return float(np.log(regrets[0, 1] / regrets[1, 0]))

    def least_risk(self, support: Array, slack: Array | float = TIE) -> Array:
        """The decisions of least expected loss, the earlier class in a tie."""
        if self.loss is None:
            return largest(support, slack)
        if len(support) == 2:
            return (support[1] > support[0] + (self.loss_shift() + slack)).view(np.int8)
        regrets = as_regrets(self.loss, len(support))
        risks = np.einsum("cd,c...->d...", regrets, softmax(support))
        return largest(-risks, slack * risks.min(axis=0))

    def posteriors(self, outcome: Outcome) -> Array | None:
        return softmax(outcome.support)
