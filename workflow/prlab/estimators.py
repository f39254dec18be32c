"""prlab's classifiers and steps as scikit-learn's estimators, for use from Python.

`prlab.KNN` is the workflow's own class with these functions mixed in. The workflow calls that class
directly, so its jobs are spared the import of scikit-learn.
"""

from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import exceptions
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    OneToOneFeatureMixin,
    TransformerMixin,
)
from sklearn.utils import Tags
from sklearn.utils.validation import validate_data

from prlab.classifiers import METHODS, classifier_class
from prlab.classifiers.base import Classifier, ProbabilisticClassifier
from prlab.errors import InputError
from prlab.method import is_native
from prlab.numerics.arrays import Array
from prlab.numerics.checks import as_numbers, group_by_class
from prlab.steps import STEPS, step_class
from prlab.steps.base import Step


class NotFittedError(InputError, exceptions.NotFittedError):
    pass


class _Checked(BaseEstimator):
    def _training_samples(self, X: Any, *y: Any) -> Any:
        self.__dict__.pop("is_fitted_", None)
        return self._validated(X, *y, is_flat=True)

    def _samples(self, X: Any) -> Array:
        self._check_fitted()
        is_flat = self.n_features_in_ == 1
        checked = self._validated(X, is_flat=is_flat, reset=False, ensure_min_samples=0)
        return as_numbers(checked, "samples")

    def _validated(self, X: Any, *y: Any, is_flat: bool, **options: Any) -> Any:
        """With `is_flat`, a flat list is one feature."""
        try:
            shape = X.shape if hasattr(X, "shape") else np.asarray(X).shape
            X = np.asarray(X)[:, None] if is_flat and len(shape) == 1 else X
            return validate_data(self, X, *y, dtype=float, ensure_all_finite=False, **options)
        except ValueError as error:
            raise InputError(str(error)) from None

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "is_fitted_")

    def _check_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet: call fit first")


class AsClassifier(ClassifierMixin, _Checked, Classifier):
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from samples in rows, with a label each. The classes are the sorted labels."""
        samples, labels = self._training_samples(X, y)
        self.classes_, groups = group_by_class(as_numbers(samples, "samples"), labels)
        self.train(groups)
        self.is_fitted_ = True
        return self

    def predict(self, X: ArrayLike) -> Array:
        """The label decided for each row."""
        decisions = self.decisions(self._samples(X))
        return self.classes_.take(decisions)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = not self.learns
        return tags

    def decision_function(self, X: ArrayLike) -> Array:
        """ROC scores, as (rows, classes). With two classes they are (rows,), and above 0 where
        the second is the likelier."""
        outcome = self.classify(self._samples(X))
        if len(self.classes_) == 2:
            return self.roc_scores(outcome, 1) - self.neutral_score
        return self.roc_scores(outcome, slice(None)).T


class AsProbabilisticClassifier(AsClassifier):
    def predict_proba(self, X: ArrayLike) -> Array:
        """(rows, classes) posterior probabilities."""
        return np.transpose(self.posteriors(self._samples(X)))  # type: ignore[arg-type]


class AsTransformer(TransformerMixin, _Checked, Step):
    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Learn from samples in rows. `y` is needed only by a step that uses the labels."""
        if self.uses_labels:
            samples, labels = self._training_samples(X, y)
            classes, groups = group_by_class(as_numbers(samples, "samples"), labels)
        else:
            classes, groups = np.zeros(1), [as_numbers(self._training_samples(X), "samples")]
        self.classes_ = classes
        self._n_features_out = self.train(groups).apply(groups[0][:1]).shape[1]
        self.is_fitted_ = True
        return self

    def transform(self, X: ArrayLike) -> Array:
        return self.apply(self._samples(X))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        """A step that only scales keeps the features' names. Others number their outputs."""
        self._check_fitted()
        if self.is_linear and self.linear_map().is_diagonal:
            return OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        return ClassNamePrefixFeaturesOutMixin.get_feature_names_out(self, input_features)


@cache
def estimator(name: str) -> type:
    """The class `prlab.NAME`."""
    methods = {title: classifier_class(key) for key, title in METHODS.items() if title == name}
    methods |= {title: step_class(key) for key, title in STEPS.items() if title == name}
    if not is_native(method := methods[name]):
        return method
    interface: type = AsTransformer if issubclass(method, Step) else AsClassifier
    if issubclass(method, ProbabilisticClassifier):
        interface = AsProbabilisticClassifier
    return type(name, (interface, method), {"__module__": "prlab", "__doc__": method.__doc__})
