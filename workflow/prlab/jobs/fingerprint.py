"""What a job's results depend on beside its settings: code and libraries."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from prlab.classifiers import classifier_class
from prlab.external.loading import is_external, nested_methods
from prlab.jobs.dependencies import dependencies, version_of, versions_with_requirements
from prlab.jobs.records import file_hash
from prlab.paths import PACKAGE, REPORT, SCRIPTS
from prlab.settings.point import MethodSettings, Point
from prlab.steps import step_class
from prlab.text.canonical import text_hash

IMPORT = re.compile(r"\n *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))")


@dataclass(frozen=True)
class Code:
    """A script with all that it runs. Neither a file's date nor the checkout's place counts."""

    script: str
    named: frozenset[str] = frozenset()  # prlab's modules and users' classes, imported by name
    texts: tuple[str, ...] = ()  # patterns of the files that it reads from workflow/report

    @cached_property
    def classes(self) -> list[str]:
        return sorted(name for name in self.named if not _is_module(name))

    @property
    def files(self) -> dict[str, str]:
        """The user's files of code, each with its hash."""
        paths = (path for name in self.classes for path in dependencies(name).files)
        return {path: str(file_hash(Path(path))) for path in paths}

    @property
    def hash(self) -> str:
        libraries = [each for name in self.classes for each in dependencies(name).libraries]
        modules = set(filter(_is_module, self.named))
        if "prlab" in libraries:  # it loads its parts by name, so all of them count
            libraries = [name for name in libraries if name != "prlab"]
            modules |= set(_all_modules())
        own = _own_code(self.script, frozenset(modules), self.texts)
        return text_hash(repr([own, self.files, versions_with_requirements(libraries)]))


def code(script: str, named: frozenset[str] = frozenset(), texts: tuple[str, ...] = ()) -> str:
    return Code(script, named, texts).hash


def source_code(points: Iterable[Point]) -> frozenset[str]:
    return frozenset(name for point in points for name in point.draw.source.code())


def method_code(points: Iterable[Point], without: Iterable[str] = ()) -> frozenset[str]:
    """Of the points' steps and classifiers, `without` the classifiers of these names."""
    methods: dict[int, tuple[MethodSettings, bool]] = {}  # points share most of them
    for point in points:
        methods |= {id(step): (step, True) for step in point.steps.values()}
        for name in point.classifiers.keys() - set(without):
            methods[id(point.classifiers[name])] = point.classifiers[name], False
            methods |= {id(step): (step, True) for step in point.steps_before(name).values()}
    return frozenset(name for each in methods.values() for name in _names(*each))


def _names(settings: MethodSettings, is_step: bool) -> set[str]:
    nested = nested_methods([*settings.options.values(), getattr(settings, "choose", {})])
    if is_external(settings.method):
        return {settings.method, *nested}
    return {(step_class if is_step else classifier_class)(settings.method).__module__, *nested}


def _is_module(name: str) -> bool:
    """Of prlab's. A class's name has a capital."""
    return name.startswith("prlab.") and name.islower() and ":" not in name


def _all_modules() -> Iterator[str]:
    for path in PACKAGE.rglob("*.py"):
        yield ".".join(["prlab", *path.relative_to(PACKAGE).with_suffix("").parts])


@cache
def _own_code(script: str, modules: frozenset[str], texts: tuple[str, ...]) -> str:
    text = (SCRIPTS / f"{script}.py").read_bytes()
    hashes, pending = {"": text_hash(text)}, [*_imports(text), *modules]
    while pending:
        if (name := pending.pop()) not in hashes:
            hashes[name], imports = _module(name)
            pending += imports
    for path in (path for pattern in texts for path in REPORT.glob(pattern) if path.is_file()):
        hashes[path.relative_to(REPORT).as_posix()] = text_hash(path.read_bytes())
    return text_hash(repr(sorted(hashes.items())))


@cache
def _module(name: str) -> tuple[str, list[str]]:
    """The hash of a module, and the names that importing it imports in turn."""
    top, *inner = name.split(".")
    if top != "prlab":
        return ("" if top in sys.stdlib_module_names else repr(version_of(top))), []
    stem = PACKAGE.joinpath(*inner)
    for path in (stem / "__init__.py", stem.with_suffix(".py")):
        if path.is_file():
            text = path.read_bytes()
            return text_hash(text), [*_imports(text), name.rpartition(".")[0]]
    return "", []  # a function or a class


def _imports(text: bytes) -> Iterable[str]:
    for module, names, plain in IMPORT.findall("\n" + text.decode()):
        yield module or plain
        # `from prlab.results import tables` names a module, where classes have capitals.
        if module.startswith("prlab"):
            yield from (f"{module}.{name}" for name in re.findall(r"\b[a-z_]\w*", names))
