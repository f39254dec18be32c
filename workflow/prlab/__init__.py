"""Statistical pattern recognition, checked against exact theory."""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# Imported on first use: start-up is most of a small job, and a job needs few of these.
_HOMES = {
    "FitError": "errors",
    "InputError": "errors",
    "MatlabStream": "sources.matlab",
    "Results": "results.frames",
    "bayes_error": "theory",
    "experiment": "runs",
    "read_table": "results.frames",
    "roc": "ranking",
}


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return __dir__()
    if name in _HOMES:
        return getattr(import_module(f"prlab.{_HOMES[name]}"), name)
    if name[0].isupper() and name in __dir__():
        return import_module("prlab.estimators").estimator(name)
    raise AttributeError(f"module 'prlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    classifiers, steps = (
        import_module("prlab.classifiers").METHODS,
        import_module("prlab.steps").STEPS,
    )
    return sorted([*_HOMES, *classifiers.values(), *steps.values()])
