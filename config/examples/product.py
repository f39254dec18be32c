import numpy as np


class Product:
    """Add the product of the centred features as a further feature."""

    def fit(self, X, y=None):
        self.mean_ = X.mean(axis=0)
        return self

    def transform(self, X):
        return np.column_stack([X, (X - self.mean_).prod(axis=1)])
