"""A user's Markdown, read by pandoc into its syntax tree.

Raw HTML, raw LaTeX and macros are switched off, so that markup is only ever text.
"""

import json
import re
import subprocess
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from prlab.errors import InputError
from prlab.text import habits
from prlab.text.decoding import decode

MAX_BYTES = 1_000_000
MAX_SECONDS = 20
DIALECT = (
    "markdown_strict-raw_html+pipe_tables+table_captions+backtick_code_blocks+fenced_code_blocks"
    "+tex_math_dollars+tex_math_single_backslash+link_attributes+intraword_underscores+startnum"
    "+lists_without_preceding_blankline+east_asian_line_breaks+all_symbols_escapable"
    "+escaped_line_breaks"
)
# Pandoc sees a reference as its number between two characters of Unicode's private area.
MARK = re.compile("\ue000([0-9]+)\ue001")
_REFERENCE = re.compile(r"[{｛]{2}(?![{｛])([^{}\n]*(?:\{[^{}\n]*\}[^{}\n]*)*)[}｝]{2}")
_NARROW = str.maketrans("：＝｜", ":=|")

Node = dict[str, Any]  # its type "t" and its content "c"


class Reference(NamedTuple):
    """Anything in double braces."""

    typed: str
    line: int

    @property
    def text(self) -> str:
        return self.typed[2:-2].strip().translate(_NARROW).replace("\\|", "|")


class Markdown(NamedTuple):
    path: str
    source: str
    blocks: list[Node]
    references: list[Reference]  # by the numbers in their marks

    def as_typed(self, text: str) -> str:
        return MARK.sub(lambda mark: self.references[int(mark[1])].typed, text)

    def line_of(self, text: str) -> int:
        beginning = self.as_typed(text).strip().partition("\n")[0]
        return self.source.count("\n", 0, max(self.source.find(beginning), 0)) + 1

    def fault(self, line: int, problem: object) -> InputError:
        return InputError(f"{self.path}, line {line}: {problem}")


def read(path: str) -> Markdown:
    if Path(path).stat().st_size > MAX_BYTES:
        raise InputError(
            f"{path} has over {MAX_BYTES:,} bytes. Keep pictures in files of their own"
        )
    try:
        source = decode(Path(path).read_bytes())
    except UnicodeError:
        raise InputError(f"{path} is not plain text. Save it as Markdown, in UTF-8") from None
    source = re.sub("[\ue000-\ue002]", "\ufffd", re.sub("\r\n?", "\n", source))
    for line, problem in habits.faults(source):
        raise Markdown(path, source, [], []).fault(line, problem)
    source = habits.without_comments(source)
    references: list[Reference] = []
    line, end = 1, 0

    def marked(found: re.Match[str]) -> str:
        nonlocal line, end
        line, end = line + source.count("\n", end, found.start()), found.start()
        references.append(Reference(found[0], line))
        return f"\ue000{len(references) - 1}\ue001"

    try:
        tree = json.loads(_pandoc(habits.as_meant(_REFERENCE.sub(marked, source)), DIALECT, "json"))
    except (subprocess.TimeoutExpired, RecursionError):
        raise InputError(f"{path} nests its brackets, stars or lists too deeply") from None
    return Markdown(path, source, tree["blocks"], references)


def nodes(tree: Any, kind: str) -> Iterator[Node]:
    """All of one type, in the order of the text."""
    if isinstance(tree, dict):
        if tree["t"] == kind:
            yield tree
        tree = tree.get("c")
    for part in tree if isinstance(tree, list) else ():
        yield from nodes(part, kind)


def as_typst(formulas: list[str]) -> list[str | None]:
    """LaTeX formulas in Typst's math. None stands for one that pandoc cannot read."""
    if not formulas:
        return []
    parting = {"t": "Para", "c": [{"t": "Str", "c": "\ue000"}]}
    maths = ({"t": "Math", "c": [{"t": "DisplayMath"}, each]} for each in formulas)
    blocks = [block for math in maths for block in ({"t": "Para", "c": [math]}, parting)]
    tree = json.dumps({"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks})
    found = [each.strip() for each in _pandoc(tree, "json", "typst").split("\ue000")[:-1]]
    return [each[1:-1].strip() if each.startswith("$") else None for each in found]


def _pandoc(text: str, source: str, target: str) -> str:
    """The copy that comes with the install, so that another on the machine changes nothing."""
    spec = find_spec("pypandoc")
    assert spec and spec.origin
    program = Path(spec.origin).with_name("files") / "pandoc"
    command = [str(program), "--sandbox", "--wrap=none", "--eol=lf", "-f", source, "-t", target]
    done = subprocess.run(
        command, input=text.encode(), capture_output=True, check=True, timeout=MAX_SECONDS
    )
    return done.stdout.decode()
