"""From a name in a config to the class, and to an object of it."""

import inspect
import re
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module, util
from pathlib import Path
from types import ModuleType
from typing import Any

from prlab.errors import InputError
from prlab.external.faults import calling, is_users_file
from prlab.external.seeds import note_generators
from prlab.wording import unknown

IN_FILE = re.compile(r"(?P<file>.+\.py):\s*(?P<name>\w+)")
# No part begins with two underscores, since importing a package's __main__ runs it as a program.
IN_LIBRARY = re.compile(r"(?P<module>(?!__)\w+(?:\.(?!__)\w+)*)[.:](?P<name>\w+)")
SEED_OPTIONS = ("random_state", "seed")

users_modules: dict[str, Path] = {}  # the files that have been run, by their modules' names


def is_external(method: str) -> bool:
    return "." in method or ":" in method


def load_class(method: str, needs: Sequence[str]) -> type:
    """The class, if it has the functions that it `needs`. Its module is run, but it is not."""
    if found := IN_FILE.fullmatch(method):
        if not Path(found["file"]).is_file():
            raise InputError(
                f"there is no file {found['file']}, beside the config or in the working directory"
            )
        where, module = found["file"], _run_file(Path(found["file"]).absolute())
    elif (found := IN_LIBRARY.fullmatch(method)) and found["name"] != "py":
        where, module = found["module"], _import(found["module"])
    else:
        raise InputError(
            f"'{method}' should be an import path such as sklearn.svm.SVC, or a file and a class "
            "such as mine.py:MyClass"
        )
    target = getattr(module, found["name"], None)
    if target is None:
        classes = (name for name, each in vars(module).items() if isinstance(each, type))
        raise InputError(f"in {where}, {unknown('class', found['name'], classes)}")
    if not isinstance(target, type):
        raise InputError(f"{method} is not a class")
    if lacking := [name for name in needs if not hasattr(target, name)]:
        raise InputError(f"{method} needs {' and '.join(needs)}, but it has no {lacking[0]}")
    return target


def _import(module: str) -> ModuleType:
    top = module.partition(".")[0]
    if Path(f"{top}.py").is_file():
        raise InputError(f"a class in a file of your own is named as in {top}.py:MyClass")
    if util.find_spec(top) is None:
        raise InputError(f"no library '{top}' is installed. Your own class is named FILE.py:Class")
    with calling(f"importing {module}"):
        return import_module(module)


@cache
def _run_file(path: Path) -> ModuleType:
    name = path.stem
    _allow_imports_beside(path)
    taken = name in sys.modules or not name.isidentifier() or util.find_spec(name)
    is_free = getattr(taken, "origin", None) == str(path)
    return run_as(name if is_free else f"{name}_{len(sys.modules)}", path)


def _allow_imports_beside(path: Path) -> None:
    # At the end of the path, so that a file named random.py cannot break the libraries.
    sys.path.append(str(path.parent))
    # Bytecode is renewed by a file's size and the second of its date, and could miss an edit.
    sys.dont_write_bytecode = True


def run_as(name: str, path: Path) -> ModuleType:
    """Run a user's file as the module of this name, by which pickle finds its classes."""
    _allow_imports_beside(path)
    spec = util.spec_from_file_location(name, path)
    assert spec and spec.loader
    module = sys.modules[name] = util.module_from_spec(spec)
    earlier = set(sys.modules) - {name}
    with calling(f"importing {path.name}"):
        spec.loader.exec_module(module)
    for new in (sys.modules[each] for each in set(sys.modules) - earlier):
        if is_users_file(Path(getattr(new, "__dict__", {}).get("__file__") or "")):
            note_generators(new)
    users_modules[name] = path
    return module


@cache
def parameters(target: type) -> dict[str, inspect.Parameter]:
    """The options of a class. Where it takes any keyword, `**` is among them."""
    found = inspect.signature(target).parameters.values()
    named = (each for each in found if each.kind is not each.VAR_POSITIONAL)
    return {"**" if each.kind is each.VAR_KEYWORD else each.name: each for each in named}


def instantiate(target: type, options: dict[str, Any], seed: int | None = None) -> Any:
    """An object of the class. It gets `seed` if it takes one, and would otherwise have none."""
    known, given = parameters(target), {}
    for name, value in options.items():
        if name not in known and "**" not in known:
            raise InputError(unknown(f"option of {target.__name__}", name, known))
        wants_tuple = name in known and isinstance(known[name].default, tuple)
        given[name] = tuple(value) if wants_tuple and isinstance(value, list) else _made(value)
    for name, parameter in known.items():
        if name in SEED_OPTIONS and given.get(name, parameter.default) in (None, parameter.empty):
            given[name] = seed
        elif name not in (*given, "**") and parameter.default is parameter.empty:
            raise InputError(f"{target.__name__} needs the option '{name}'")
    with calling(target.__name__):
        return target(**given)


def _made(value: Any) -> Any:
    """An option may itself name an estimator, as that of scikit-learn's BaggingClassifier does."""
    if isinstance(value, list):
        return [_made(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    if not is_external(str(value.get("method", ""))):
        return {key: _made(entry) for key, entry in value.items()}
    options = {key: entry for key, entry in value.items() if key != "method"}
    return instantiate(load_class(value["method"], ["fit"]), options)


def nested_methods(value: Any) -> set[str]:
    """The classes that are named inside options."""
    if isinstance(value, list):
        return set().union(*map(nested_methods, value))
    if not isinstance(value, dict):
        return set()
    own = {value["method"]} if is_external(str(value.get("method", ""))) else set()
    return own | nested_methods(list(value.values()))


def scikit_learn_bases(target: type) -> set[str]:
    """The names of scikit-learn's classes among a class's bases. Nothing has to be imported."""
    return {base.__name__ for base in target.__mro__ if base.__module__.startswith("sklearn.")}


def summary(target: type) -> str:
    """The first paragraph of a class's docstring."""
    text = " ".join((target.__doc__ or "").strip().partition("\n\n")[0].split())
    return "" if text.startswith(f"{target.__name__}(") else text  # as a dataclass makes one up
