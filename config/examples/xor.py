import numpy as np

CORNERS = {"even": np.array([1, 1]), "odd": np.array([1, -1])}


class Xor:
    """Each class is an equal mixture of two normal clouds at opposite corners of a square."""

    classes = ("even", "odd")

    def __init__(self, spread=0.5):
        self.spread = spread

    def sample(self, label, count, rng):
        centres = rng.choice([-1, 1], size=(count, 1)) * CORNERS[label]
        return rng.normal(centres, self.spread)

    def log_density(self, label, X):  # optional: it brings `optimal` and the Bayes error
        squares = [((X - side * CORNERS[label]) ** 2).sum(axis=1) for side in (-1, 1)]
        variance = self.spread**2
        return np.logaddexp(*np.divide(squares, -2 * variance)) - np.log(4 * np.pi * variance)
