"""Any class with `fit` and `predict`, behind prlab's interface."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from prlab.classifiers.base import Classifier, Outcome
from prlab.errors import CodeError
from prlab.external.estimator import Estimator, Factory
from prlab.external.loading import scikit_learn_bases
from prlab.numerics.arrays import Array, Groups
from prlab.numerics.checks import MAX_VALUE
from prlab.numerics.quadratic import Quadratic
from prlab.numerics.redundancy import refuse_empty


@dataclass
class ExternalClassifier(Classifier):
    """Its decisions are those of `predict`, so prlab's priors and losses play no part in them."""

    make: Factory
    seed: int = 0
    by_posteriors: bool = False  # score by `predict_proba`, even where there is a choice

    @classmethod
    def seconds(cls, options: dict[str, Any], training: int, rows: int, features: int) -> float:
        return 0.01 + (training + rows) * 2e-5  # on the slow side, so that all cores get work

    @property
    def takes_batches(self) -> bool:
        return False

    @cached_property
    def unfitted(self) -> Any:
        return self.make(0)

    def __getstate__(self) -> dict[str, Any]:
        """For another process, which makes its own object: not every one can be pickled."""
        return {name: value for name, value in vars(self).items() if name != "unfitted"}

    def train(self, groups: Groups) -> Self:
        refuse_empty(groups, self.classes_)
        self.estimator_ = fit = Estimator(self.make, self.seed, groups, self.classes_)
        fit.call("fit", fit.samples, fit.targets)
        # The class of each of its columns. scikit-learn sorts the labels.
        self.columns_ = self._numbers_of(getattr(fit.object, "classes_", np.sort(fit.labels)))
        return self

    def decisions(self, samples: Array) -> Array:
        return self.estimator_.for_each_row("predict", samples, self._predicted)

    def _predicted(self, given: Any, rows: int) -> Array:
        labels = np.asarray(given)
        if labels.shape not in [(rows,), (rows, 1)]:
            raise CodeError(
                f"{self.estimator_.name}.predict should give a label for each of the "
                f"{rows} samples, not the shape {labels.shape}"
            )
        return self._numbers_of(labels.ravel())

    def _numbers_of(self, labels: Any) -> Array:
        known = {label: c for c, label in enumerate(self.estimator_.labels.tolist())}
        try:
            return np.array([known[label] for label in np.asarray(labels).tolist()], np.int16)
        except KeyError as error:
            raise CodeError(
                f"{self.estimator_.name} gave the label {error}, but those that it was fitted "
                f"to are {list(known)!r:.200}"
            ) from None

    def classify(self, samples: Array) -> Outcome:
        support = np.zeros((len(self.classes_), len(samples)))
        if function := self._scoring(self.estimator_.object):
            support = self._by_class(function, samples)
        # Then `predict` would only work out the same scores again, which doubles an SVM's time.
        decides_by_sign = self._bases() & {"BaseSVC", "LinearClassifierMixin"}
        if decides_by_sign and not self.by_posteriors and len(support) == 2 and support[1].all():
            return Outcome((support[1] > 0).astype(np.int16), support)
        return Outcome(self.decisions(samples), support)

    def _bases(self) -> set[str]:
        """None for a user's class, which may have changed what it derives from scikit-learn."""
        target = type(self.estimator_.object if hasattr(self, "estimator_") else self.unfitted)
        return scikit_learn_bases(target) if target.__module__.startswith("sklearn.") else set()

    def _scoring(self, estimator: Any) -> str | None:
        """The function that scikit-learn's own ROC scorers would call."""
        functions = ["decision_function", "predict_proba"]
        if self.by_posteriors:
            functions = functions[1:]
        elif len(self.classes_) > 2:
            by_pairs = getattr(estimator, "decision_function_shape", "") == "ovo"
            functions = functions[1:] if by_pairs else functions[::-1]
        return next((name for name in functions if hasattr(estimator, name)), None)

    def _by_class(self, function: str, samples: Array) -> Array:
        """(classes, m) values. For two classes it may give only the second one's column."""
        columns = self.estimator_.numbers(function, samples).T.clip(-MAX_VALUE, MAX_VALUE)
        if len(columns) == 1 and len(self.classes_) == 2:
            columns = np.vstack([(function == "predict_proba") - columns, columns])
        elif function == "decision_function" and len(columns) == len(self.classes_) == 2:
            columns = columns - columns[::-1]
        if len(columns) != len(self.classes_):
            raise CodeError(
                f"{self.estimator_.name}.{function} should give a column for each of the "
                f"{len(self.classes_)} classes, not {len(columns)}"
            )
        return columns[np.argsort(self.columns_)]

    @property
    def has_scores(self) -> bool:
        return self._scoring(self.unfitted) is not None

    def roc_scores(self, outcome: Outcome, positive: int | slice) -> Array:
        return outcome.support[positive]

    def posteriors(self, samples: Array) -> Array | None:
        has_them = self.estimator_.has("predict_proba")
        return self._by_class("predict_proba", samples) if has_them else None

    @property
    def has_posteriors(self) -> bool:
        return self._scoring(self.unfitted) == "predict_proba"

    def posteriors_of(self, support: Array) -> Array:
        return support

    @property
    def is_quadratic(self) -> bool:
        """True of scikit-learn's linear models, and of a class that sets `is_linear`."""
        estimator, bases = self.unfitted, self._bases()
        if "BaseSVC" in bases:
            return estimator.kernel == "linear"
        return "LinearClassifierMixin" in bases or bool(getattr(estimator, "is_linear", False))

    def quadratic(self) -> Quadratic | None:
        """From `coef_` and `intercept_`, which favour the second of the sorted labels."""
        if len(self.classes_) != 2 or not self.is_quadratic:
            return None
        fit, sign = self.estimator_, 1 if self.columns_[0] else -1
        centre = fit.samples.mean(axis=0)
        coefficients = np.ravel(getattr(fit.object, "coef_", []))
        if len(coefficients) != len(centre) or not fit.has("intercept_"):
            raise CodeError(f"{fit.name} sets is_linear, and so needs coef_ and intercept_")
        weights = sign * coefficients.astype(float)
        constant = weights @ centre + sign * np.ravel(fit.object.intercept_)[0]
        g, is_first = (fit.samples - centre) @ weights + constant, self.decisions(fit.samples) == 0
        if not g.any():  # a strong penalty can leave no weights and no intercept
            return Quadratic(centre, weights, np.array(1.0 if is_first[0] else -1.0))
        if ((g > 0) != is_first)[np.abs(g) > 1e-6 * np.abs(g).max()].any():
            raise CodeError(
                f"{fit.name} sets is_linear, but predict does not give the second of the sorted "
                "labels just where X @ coef_ + intercept_ > 0"
            )
        return Quadratic(centre, weights, np.asarray(constant))
