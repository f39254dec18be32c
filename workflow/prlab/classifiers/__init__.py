"""The classifiers. A built-in one is a class in a file of its own and one line here."""

from functools import cache

from prlab.classifiers.base import Classifier
from prlab.classifiers.external import ExternalClassifier
from prlab.method import is_native, named_class

# The method's name in a config, which is also its module's, and its class.
METHODS = {
    "fisher": "Fisher",
    "bayes": "Bayes",
    "optimal": "Optimal",
    "nearest_mean": "NearestMean",
    "mahalanobis": "Mahalanobis",
    "knn": "KNN",
    "parzen": "Parzen",
    "mixture": "Mixture",
    "perceptron": "Perceptron",
    "least_squares": "LeastSquares",
    "ho_kashyap": "HoKashyap",
    "logistic": "Logistic",
    "svm": "SVM",
    "tree": "Tree",
    "mlp": "MLP",
    "threshold": "Threshold",
}


@cache
def classifier_class(method: str) -> type:
    return named_class(method, __name__, METHODS, "predict")


@cache
def method_class(method: str) -> type[Classifier]:
    """The class that prlab calls: the method's own, or the adapter for `fit` and `predict`."""
    return target if is_native(target := classifier_class(method)) else ExternalClassifier
