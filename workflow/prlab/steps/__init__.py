"""The steps that change the features before a classifier sees them. A built-in one is a class in
a file of its own and one line here."""

from functools import cache

from prlab.method import named_class

# The step's name in a config, which is also its module's, and its class.
STEPS = {
    "standardize": "Standardize",
    "pca": "PCA",
    "fisher": "FisherDirections",
    "select": "Select",
}


@cache
def step_class(method: str) -> type:
    return named_class(method, __name__, STEPS, "transform")
