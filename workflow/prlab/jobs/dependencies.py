"""What a class that the config names depends on: the user's files, and libraries' versions."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata, util
from pathlib import Path
from typing import NamedTuple

from prlab.errors import InputError
from prlab.external.faults import is_users_file
from prlab.external.loading import IN_FILE
from prlab.paths import shortest

# Where the name that is imported differs from the name that is installed. Others are looked up,
# which takes a third of a second.
DISTRIBUTIONS = {"arff": "liac-arff", "docx": "python-docx", "matio": "mat-io", "yaml": "pyyaml"}
DISTRIBUTIONS |= {"sklearn": "scikit-learn", "pylopdf_fonts_zh_cn": "pylopdf-fonts-zh-cn"}
DISTRIBUTIONS |= {"PIL": "pillow"}


class Dependencies(NamedTuple):
    files: list[str]  # the named file first, if there is one
    libraries: list[str]  # those that it imports itself, by the names that import them


@cache
def dependencies(method: str) -> Dependencies:
    """Found by the `import` lines. The class must have been loaded, which puts its folder on
    Python's path."""
    in_file = IN_FILE.fullmatch(method)
    files = [Path(in_file["file"]).absolute()] if in_file else []
    pending = list(_imported(files[0])) if in_file else [re.split("[.:]", method)[0]]
    seen: set[str] = set()
    while pending:
        if (name := pending.pop()) not in seen and name not in sys.stdlib_module_names:
            seen.add(name)
            files += (own := _users_files(name))
            if in_file:
                _check_sibling(files[0], name, own)
            pending += [each for path in own for each in _imported(path)]
    return Dependencies(list(dict.fromkeys(map(shortest, files))), sorted(seen))


def _check_sibling(named: Path, name: str, found: list[Path]) -> None:
    """Python has one module of each name, so another folder's could take a sibling's place."""
    for place in (f"{name}.py", f"{name}/__init__.py"):
        if (sibling := named.parent / place).is_file() and sibling not in found:
            other = shortest(found[0]) if found else "an installed library"
            raise InputError(
                f"{shortest(named)} imports {name}, which would be {other} and not "
                f"{shortest(sibling)}: rename that file"
            )


def _imported(path: Path) -> Iterator[str]:
    """The top-level names. A relative import stays in its package, all of which counts."""
    with suppress(SyntaxError, ValueError):  # the fault is shown when the file is imported
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]


def _users_files(name: str) -> list[Path]:
    """A module's file, or all of a package's, unless it is installed."""
    spec = None if name == "__main__" else util.find_spec(name)
    if spec is None:
        return []
    if not (folders := spec.submodule_search_locations):
        return list(filter(is_users_file, [Path(spec.origin or "")]))
    if spec.origin and not is_users_file(Path(spec.origin)):
        return []
    return sorted(filter(is_users_file, (p for each in folders for p in Path(each).rglob("*.py"))))


@cache
def version_of(library: str) -> dict[str, str]:
    """Of the distributions that provide an imported name. There is none for a user's own module."""
    with suppress(metadata.PackageNotFoundError):
        name = DISTRIBUTIONS.get(library, library)
        return {name: metadata.version(name)}
    return {name: metadata.version(name) for name in _distributions().get(library, [])}


_distributions = cache(metadata.packages_distributions)


def versions_with_requirements(libraries: list[str]) -> dict[str, str]:
    """scikit-learn's results can change with scipy's version too."""
    versions: dict[str, str] = {}
    pending = [name for library in libraries for name in version_of(library)]
    while pending:
        if (name := pending.pop()) not in versions:
            with suppress(metadata.PackageNotFoundError):  # it is for another system
                versions[name] = metadata.version(name)
                needed = (line for line in metadata.requires(name) or [] if "extra" not in line)
                pending += [re.split(r"[^\w.-]", line)[0] for line in needed]
    return dict(sorted(versions.items()))
