"""Statistical pattern recognition, checked against exact theory."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Imported on first use: start-up is most of a small job, and a job needs few of these.
_HOMES = {
    "Bayes": "classifiers.bayes",
    "Fisher": "classifiers.fisher",
    "KNN": "classifiers.knn",
    "NearestMean": "classifiers.nearest_mean",
    "Optimal": "classifiers.optimal",
    "Parzen": "classifiers.parzen",
    "Threshold": "classifiers.threshold",
    "InputError": "errors",
    "MatlabStream": "sources.matlab",
    "Results": "results.frames",
    "bayes_error": "theory",
    "read_table": "results.frames",
    "roc": "ranking",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'prlab' has no attribute {name!r}")
    return getattr(import_module(f"prlab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
