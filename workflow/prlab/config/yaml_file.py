"""Reads a config file, and refuses what YAML 1.1 would silently misread.

Snakemake passes on only the parsed config, where a repeated key is already lost and 010 has become
8. So the file is read again here.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from prlab.config.slips import slip_in_invalid, slip_in_valid
from prlab.errors import InputError
from prlab.text.decoding import decode

NUMBERS = ("tag:yaml.org,2002:int", "tag:yaml.org,2002:float")
# The keys whose values are the user's own text, however much it looks like a number.
TEXTS = ("cover", "title", "positive")
MAX_DIGITS = 1000
MAX_REPEATED = 10**7  # values that aliases may add to those written out


def read_yaml(path: Path) -> dict[str, Any]:
    """The file's settings. A slip, a repeated key or a number that YAML misreads is an error."""
    if not path.is_file():
        raise InputError(f"there is no config file {path}")
    try:
        text = decode(path.read_bytes())
        loader = yaml.CSafeLoader(text)
        root = loader.get_single_node()
        sizes: dict[int, int] = {}
        if root and _size(root, sizes) > len(sizes) + MAX_REPEATED:
            raise InputError(f"{path.name}: its aliases repeat more than {MAX_REPEATED:,} values")
        if slip := slip_in_valid(text, root):
            raise InputError("{}, line {}: {}".format(path.name, *slip))
        for node, fault in _faults(root, is_text=False, seen=set()):
            raise InputError(f"{path.name}, line {node.start_mark.line + 1}: {fault}")
        settings = root and loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        line, problem = slip_in_invalid(text, error) or (line, f"not valid YAML: {error.problem}")
        raise InputError(f"{path.name}, line {line}: {problem}") from None
    except (yaml.YAMLError, UnicodeError):
        raise InputError(f"{path.name} is not plain text: save it as UTF-8") from None
    except RecursionError:
        raise InputError(f"{path.name}: an alias is used inside its own anchor") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path.name} should hold keys with their values")
    return settings


def _size(node: yaml.Node, known: dict[int, int]) -> int:
    """The number of values in a node, with every alias written out."""
    if id(node) not in known:
        children = [] if isinstance(node, yaml.ScalarNode) else node.value
        if isinstance(node, yaml.MappingNode):
            children = [child for pair in children for child in pair]
        known[id(node)] = 1 + sum(_size(child, known) for child in children)
    return known[id(node)]


def _faults(
    node: yaml.Node | None, is_text: bool, seen: set[int]
) -> Iterator[tuple[yaml.Node, str]]:
    """Each node that YAML would misread, with a message. `is_text` says that text is expected."""
    if id(node) in seen:  # an alias
        return
    seen.add(id(node))
    if isinstance(node, yaml.MappingNode):
        keys = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value in keys and key.value != "<<":
                yield key, f"the key '{key.value}' is given twice, and the first would be lost"
            keys.add(key.value)
            yield from _faults(key, True, seen)
            yield from _faults(value, is_text or key.value in TEXTS, seen)
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _faults(item, is_text, seen)
    elif node is not None and node.tag in NUMBERS and len(node.value) > MAX_DIGITS:
        yield node, f"a number has {len(node.value):,} digits; the limit is {MAX_DIGITS:,}"
    elif node is not None and node.tag in NUMBERS:
        typed = node.value
        read = yaml.safe_load(typed) if _may_be_misread(typed, is_text) else None
        if read is None or str(read) == typed:
            return
        if is_text:
            yield node, f'YAML reads {typed} as the number {read}: put it in quotes, as "{typed}"'
        elif ":" in typed:
            yield node, f"YAML reads {typed} as {read}. A range is written {{from: 1, to: 49}}"
        elif read != float(typed):
            yield node, f"YAML reads {typed} as the octal number {read}: drop the leading zero"


def _may_be_misread(number: str, is_text: bool) -> bool:
    """Whether YAML may change a number: it should be text, or has a leading zero or a colon."""
    return is_text or bool(re.match(r"[-+]?0\d|.*:", number))
