"""From the entries of `steps` and `classifiers` to the settings that jobs get, checked in full."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from prlab.classifiers import classifier_class
from prlab.config.messages import under, validated
from prlab.config.methods import CLASSIFIER_SECTION, STEP_SECTION
from prlab.config.sweep import SweepRange, axis_of
from prlab.config.values import Settings
from prlab.errors import InputError
from prlab.external.faults import calling
from prlab.external.loading import instantiate, is_external
from prlab.method import Method, is_native, is_seeded
from prlab.settings.point import ClassifierSettings, MethodSettings
from prlab.steps import step_class
from prlab.wording import unknown

MAX_CANDIDATES = 10_000
NO_OPTIONS = ("method", "steps", "choose", "reject", "options")

Entries = dict[str, Settings]


@contextmanager
def within(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(under(key, str(error))) from None


class Resolver:
    """Most entries are the same at all points of a sweep, and are checked only once."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, ...], Any] = {}

    def steps(self, entries: Entries, seed: int) -> dict[str, MethodSettings]:
        # Equal entries are one object, which `remembered` keeps alive.
        found = {}
        for name, entry in entries.items():
            if (key := (id(entry), seed)) not in self._known:
                with within(f"steps.{name}"):
                    self._known[key] = _step(entry, seed)
            found[name] = self._known[key]
        return found

    def classifiers(
        self, entries: Entries, steps: Entries, seed: int
    ) -> dict[str, ClassifierSettings]:
        found = {}
        for name, entry in entries.items():
            key = (id(entry), seed, hash(tuple(steps)), *map(id, steps.values()))
            if key not in self._known:
                with within(f"classifiers.{name}"):
                    self._known[key] = self._classifier(entry, steps, seed)
            found[name] = self._known[key]
        return found

    def _classifier(self, entry: Any, shared: Entries, seed: int) -> ClassifierSettings:
        target, options = classifier_class(entry.method), _options(entry)
        tunable = target.tunable if issubclass(target, Method) and is_native(target) else None
        choose: dict[str, list[Any]] = {}
        if tunable and isinstance(options.get(tunable), list):
            choose[tunable] = options[tunable]
        for key, values in (entry.choose or {}).items():
            if key in entry.model_fields_set - {*NO_OPTIONS}:
                raise InputError(f"choose: '{key}' is set too. Give it in one place")
            choose[key] = _choices(
                key, values, entry, shared if entry.steps is None else entry.steps
            )
        if (count := math.prod(map(len, choose.values()))) > MAX_CANDIDATES:
            raise InputError(f"choose: has {count:,} combinations; the limit is {MAX_CANDIDATES:,}")
        if (choose or entry.steps) and not getattr(target, "learns", True):
            raise InputError("is given and learns nothing, so it takes neither steps nor choose")

        own = {key: values for key, values in choose.items() if not key.startswith("steps.")}
        fixed = {key: value for key, value in options.items() if key not in own}
        first = fixed | {key: values[0] for key, values in own.items()}
        for change in [{}, *({key: value} for key, values in own.items() for value in values[1:])]:
            _check(target, first | change)
        steps = None if entry.steps is None else self.steps(entry.steps, seed)
        seed = seed if choose or is_seeded(target) else 0
        return ClassifierSettings(entry.method, fixed, seed, steps, choose, entry.reject)


def _step(entry: Any, seed: int) -> MethodSettings:
    target = step_class(entry.method)
    _check(target, _options(entry))
    return MethodSettings(entry.method, _options(entry), seed if is_seeded(target) else 0)


def _options(entry: Settings) -> dict[str, Any]:
    """Those with the name of one of prlab's own keys are given under `options`."""
    given = dict(entry)
    own = {key: value for key, value in given.items() if key not in NO_OPTIONS}
    return own | (given.get("options") or {})


def _choices(key: str, given: Any, classifier: Any, steps: Entries) -> list[Any]:
    """The values to choose from, each read and checked as if it had been set."""
    entry, validate, option = classifier, CLASSIFIER_SECTION.validate, key
    if key.startswith("steps."):
        step, _, option = key.removeprefix("steps.").rpartition(".")
        if step not in steps:
            raise InputError(f"choose: in '{key}', {unknown('step', step or option, steps)}")
        entry, validate = steps[step], STEP_SECTION.validate
    if option in NO_OPTIONS:
        raise InputError(f"choose: '{key}' cannot be chosen. List a classifier for each instead")
    written = {k: v for k, v in dict(entry).items() if k not in ("steps", "choose")}
    is_own = entry is classifier and not is_external(entry.method)
    tunable = getattr(classifier_class(entry.method), "tunable", None) if is_own else None

    def read(value: Any) -> Any:
        with within("choose"):
            changed = validated(validate, written | {option: value})
            if isinstance(found := getattr(changed, option), list) and option == tunable:
                raise InputError(f"{option}: should list single values")
            if entry is not classifier:
                _step(changed, 0)
        return found

    axis = axis_of("choose", key, given)
    if isinstance(axis, SweepRange):
        if axis.size > MAX_CANDIDATES:
            raise InputError(f"choose.{key}: has over {MAX_CANDIDATES:,} values")
        is_whole = not is_external(entry.method) and isinstance(read(axis.start), int)
        axis = axis.values(is_whole)
    return list(map(read, axis))


def _check(target: Any, options: dict[str, Any]) -> None:
    """Have the method check its own options now, so that no job has to object."""
    if is_native(target):
        needed = dict.fromkeys(target.from_problem)
        for name in needed.keys() & options.keys():
            raise InputError(f"{name}: comes from the experiment, and is no option of this class")
        target.check_options(vars(instantiate(target, options | needed)))
        return
    made = instantiate(target, options, seed=0)
    if hasattr(made, "_parameter_constraints"):  # scikit-learn would look only in `fit`
        with calling(target.__name__):
            made._validate_params()
