import numpy as np


class NearestMedian:
    """Decide for the class whose median is nearest."""

    def __init__(self, power=1.0):
        self.power = power

    def fit(self, X, y):
        self.classes_ = np.unique(y)
        self.medians_ = np.array([np.median(X[y == label], axis=0) for label in self.classes_])
        return self

    def decision_function(self, X):  # optional: it brings the ROC curve
        return -(np.abs(X[:, None] - self.medians_) ** self.power).sum(axis=2)

    def predict(self, X):
        return self.classes_[self.decision_function(X).argmax(axis=1)]
