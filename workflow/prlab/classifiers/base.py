"""The interface through which prlab calls every classifier.

Any class with `fit` and `predict` is put behind it by `ExternalClassifier`. A class that derives
from it implements `train` and `classify` on arrays whose leading axes are a batch of replicates or
folds, which is far quicker. All else is optional.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from prlab.method import Method
from prlab.numerics.arrays import MAX_WHOLE, Array, Groups
from prlab.numerics.checks import as_priors, as_regrets
from prlab.numerics.decisions import TIE, largest, log_sum_of_others, softmax
from prlab.numerics.equation import boundary_equation, class_equations
from prlab.numerics.linear_map import NO_STEPS, LinearSteps
from prlab.numerics.quadratic import Quadratic


class Outcome(NamedTuple):
    """What a rule makes of m samples."""

    decisions: Array  # (..., m): the number of the class decided, from 0, as int8 or int16
    support: Array  # (classes, ..., m): the larger, the likelier; losses play no part in it


class Classifier(Method):
    # False for a rule that is given. It takes no steps, and `train` may get empty classes.
    learns: ClassVar[bool] = True
    needs_densities: ClassVar[bool] = False  # the true ones, which only a generator can know
    uses_threads: ClassVar[bool] = False
    keeps_covariances: ClassVar[bool] = False  # a matrix for each class, which its cost counts
    estimates_densities: ClassVar[bool] = False  # then it has `log_densities`, and takes one class

    # Training and applying

    def classify(self, samples: Array) -> Outcome:
        """Apply the rule to (..., m, d) samples."""
        raise NotImplementedError

    def decisions(self, samples: Array) -> Array:
        """The decisions alone, where those are quicker to get."""
        return self.classify(samples).decisions

    @classmethod
    def classify_together(cls, models: Sequence[Self], samples: Array) -> list[Outcome]:
        """Apply several rules trained on the same groups. A method may share work among them."""
        return [model.classify(samples) for model in models]

    @property
    def depends_on_scale(self) -> bool:
        """False where standardizing the features cannot change the rule."""
        return True

    @property
    def needs_centring(self) -> bool:
        """False where standardizing should only scale the features."""
        return True

    @property
    def takes_categories(self) -> bool:
        """Whether it uses categories as such. Otherwise each value becomes a feature of 0 and 1."""
        return False

    # Scores and posteriors

    @property
    def has_scores(self) -> bool:
        """False for a method that only decides, and so has no ROC curve."""
        return True

    def roc_scores(self, outcome: Outcome, positive: int | slice) -> Array:
        """(..., m) scores of one class against the rest: by default, its log-odds. With more
        than two classes, a slice gives those of several classes along a first axis."""
        support = outcome.support
        if len(support) == 2 and isinstance(positive, int):
            return support[positive] - support[(positive + 1) % 2]
        return (support - self.rest_support(support))[positive]

    def rest_support(self, support: Array) -> Array:
        """For each class, the support of all the others taken as one."""
        return log_sum_of_others(support)

    @property
    def neutral_score(self) -> float:
        """The score of the second of two classes where neither is favoured."""
        return 0.0

    def posteriors(self, samples: Array) -> Array | None:
        """(classes, ..., m) probabilities. None for a method that has no model of them."""
        return self.posteriors_of(self.classify(samples).support) if self.has_posteriors else None

    @property
    def has_posteriors(self) -> bool:
        """Whether they follow from its support. It is asked before training."""
        return False

    def posteriors_of(self, support: Array) -> Array:
        return softmax(support)

    def log_densities(self, samples: Array) -> Array | None:
        """(classes, ..., m) logarithms of each class's estimated density."""
        return None

    def distances(self, samples: Array) -> Array | None:
        """(classes, ..., m) distances from the classes' means, for a rule that measures them."""
        return None

    # Leave-one-out

    @property
    def has_shortcut(self) -> bool:
        """Whether `leave_one_out` is worth trying."""
        return False

    @property
    def max_refits(self) -> int:
        """The most rows that leave-one-out takes where it must train once for each."""
        return 20_000

    def leave_one_out(self, groups: Groups) -> list[Outcome] | None:
        """For a model trained on `groups`: each group's samples under the rules that were
        trained without them. None where there is no shortcut."""
        return None

    @classmethod
    def leave_one_out_together(
        cls, models: Sequence[Self], groups: Groups
    ) -> list[list[Outcome] | None]:
        return [model.leave_one_out(groups) for model in models]

    # The trained rule

    @property
    def is_quadratic(self) -> bool:
        """Whether `quadratic` will give a rule for two classes. It is asked before training."""
        return False

    def quadratic(self) -> Quadratic | None:
        """The rule for two classes, if it is linear or quadratic. This brings exact errors."""
        return None

    def discriminants(self) -> Quadratic | None:
        """Each class's support, along a first axis, where it is linear or quadratic."""
        return None

    def describe(self, steps: LinearSteps = NO_STEPS) -> dict[str, Array]:
        """The rule's numbers for rules.csv, in the features as they were before `steps`."""
        boundary = self.quadratic()
        if (rule := boundary or self.discriminants()) is None:
            return {}
        features = steps.maps[0].centre.shape[-1] if steps.maps else 0
        is_reduced = features > max(MAX_WHOLE, rule.weights.shape[-1])
        if rule.matrix is not None and is_reduced:
            return {}
        return (boundary_equation if boundary else class_equations)(steps.rule_before(rule))

    def describe_fit(self) -> dict[str, Array]:
        """Further numbers for rules.csv, such as the steps that training took. They are in the
        features that the classifier itself gets. Replicates follow only the single numbers."""
        return {}

    def left_out(self) -> list[int]:
        """The features, from 0, that the trained rule does without: constants and copies."""
        return []

    def linear_steps(self) -> LinearSteps | None:
        """The trained steps before the rule itself. None if one of them is not linear."""
        return NO_STEPS

    def choices(self) -> dict[str, Array]:
        """The options that training has chosen."""
        return {}

    def describe_steps(self) -> dict[tuple[str, str], Array]:
        """The numbers of its trained steps, by the step's name and the quantity."""
        return {}


@dataclass(kw_only=True)
class ProbabilisticClassifier(Classifier):
    """A method for which priors and losses have a meaning. Its support is the logarithm of the
    posterior, up to a term that all classes share."""

    from_problem: ClassVar[tuple[str, ...]] = ("priors", "loss")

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

    @property
    def has_posteriors(self) -> bool:
        return True

    def prior_shifts(self, groups: Groups) -> Array:
        """ln(prior / share) of each class. Added to the logarithms of posteriors that were fitted
        to the samples as they are, it gives those under the priors in force."""
        counts = np.array([group.shape[-2] for group in groups])
        return np.log(self.prior_weights(groups) * counts.sum() / counts)
