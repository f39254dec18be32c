"""A sweep of single priors. The other classes share the rest in their present proportions."""

from typing import Any

from pydantic import ConfigDict, TypeAdapter

from prlab.config.messages import validated
from prlab.config.model import Experiment
from prlab.config.sweep import value_at, with_value
from prlab.config.values import Chance
from prlab.errors import InputError
from prlab.options import class_number, in_class_order
from prlab.sources.base import Source, Stream
from prlab.text.canonical import canonical

# Where priors are set. A source's come first, since they are the default of the experiment's.
SECTIONS = ("gaussian.priors", "distributions.priors", "priors")
# The classes and training sizes of the files that a sweep has read, by the source's settings.
FileClasses = dict[str, tuple[list[str], list[float]]]
_PRIOR: Any = TypeAdapter(Chance, config=ConfigDict(defer_build=True))


def is_one_prior(key: str) -> bool:
    return key.startswith(tuple(f"{section}." for section in SECTIONS))


def with_priors(settings: dict[str, Any], changes: dict[str, Any], files: FileClasses) -> Any:
    """The settings after those of the changes that set one class's prior."""
    for section in SECTIONS:
        own = {
            key.removeprefix(f"{section}."): validated(_PRIOR.validate_python, value, "sweep", key)
            for key, value in changes.items()
            if key.startswith(f"{section}.")
        }
        if own:
            settings = with_value(settings, section, _changed(settings, section, own, files))
    return settings


def _changed(
    settings: dict[str, Any], section: str, own: dict[str, Any], files: FileClasses
) -> Any:
    """The priors by name, or as a list where the keys count from 1 as they do in any list."""
    experiment, where = validated(Experiment, settings), f"sweep.{section}"
    given: Any = value_at(experiment.model_dump(serialize_as_any=True), section)
    are_numbers = all(name.isdecimal() for name in own)
    if isinstance(given, list) and are_numbers:
        names, weights = [str(c + 1) for c in range(len(given))], given
    elif isinstance(given, dict):
        names, weights = list(given), list(given.values())
    else:
        names, weights = _default_priors(experiment.source, files)
        weights = weights if given is None else in_class_order(section, given, names)
    fixed = {class_number(where, name, names): prior for name, prior in own.items()}
    found = rebalanced(weights, fixed)
    if min(found) <= 0:
        raise InputError(f"{where}: the swept priors leave nothing for the other classes")
    return (
        found if isinstance(given, list) and are_numbers else dict(zip(names, found, strict=True))
    )


def rebalanced(weights: list[float], fixed: dict[int, float]) -> list[float]:
    """Rounded, so that 1 − 0.9 is 0.1."""
    rest, others = 1 - sum(fixed.values()), sum(w for c, w in enumerate(weights) if c not in fixed)
    return [fixed.get(c) or float(f"{rest * w / others:.14g}") for c, w in enumerate(weights)]


def _default_priors(source: Source, files: FileClasses) -> tuple[list[str], list[float]]:
    """A file's are its training shares. This is the only case in which planning reads it."""
    if source.design:
        return source.design.classes, source.design.priors
    if (key := canonical(source)) not in files:
        try:
            _, samples = next(source.batches(Stream(), range(1)))
        except (InputError, OSError) as error:
            raise InputError(
                f"sweep: one prior needs `priors` written out, or the file's classes. {error}"
            ) from None
        files[key] = samples.classes, [group.shape[-2] for group in samples.splits["train"]]
    return files[key]
