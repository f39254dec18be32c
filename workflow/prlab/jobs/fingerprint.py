"""What a job's results depend on beside its settings: code and libraries."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import PackageNotFoundError, version

from prlab.jobs.records import text_hash
from prlab.paths import PACKAGE, REPORT, SCRIPTS

IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
# The libraries whose version can change a result, by the name that imports them.
LIBRARIES = {
    "arff": "liac-arff",
    "chardet": "chardet",
    "docx": "python-docx",
    "matio": "mat-io",
    "matplotlib": "matplotlib",
    "numba": "numba",
    "numpy": "numpy",
    "pandas": "pandas",
    "pyarrow": "pyarrow",
    "python_calamine": "python-calamine",
    "scipy": "scipy",
    "typst": "typst",
}


@cache
def code(script: str, modules: frozenset[str] = frozenset(), texts: tuple[str, ...] = ()) -> str:
    """A hash of a script, of all that it imports, and of the libraries' versions.

    `modules` are those that it imports by name at run time, and `texts` are patterns of the files
    that it reads from workflow/report. Neither a file's date nor the checkout's place counts.
    """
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
        return (_version(top) if top in LIBRARIES else ""), []
    stem = PACKAGE.joinpath(*inner)
    for path in (stem / "__init__.py", stem.with_suffix(".py")):
        if path.is_file():
            text = path.read_bytes()
            return text_hash(text), [*_imports(text), name.rpartition(".")[0]]
    return "", []  # a function or a class


def _imports(text: bytes) -> Iterable[str]:
    for module, names, plain in IMPORT.findall(text.decode()):
        yield module or plain
        # `from prlab.results import tables` names a module, where classes have capitals.
        if module.startswith("prlab"):
            yield from (f"{module}.{name}" for name in re.findall(r"\b[a-z_]\w*", names))


@cache
def _version(library: str) -> str:
    try:
        return version(LIBRARIES[library])
    except PackageNotFoundError:  # Intel Macs go without mat-io
        return ""
