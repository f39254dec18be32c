"""Finds a beginner's slips in a config: `k:5`, full-width punctuation, MATLAB's `[0 0; 1 1]`.

A title or a name may hold the same characters. So a line is suspected only if YAML stops at it, or
if YAML has made something of it that does not fit its place.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from prlab.config.corrections import WIDE_ASCII, WIDE_BLANKS, advice
from prlab.config.matlab_syntax import FACTOR, FUNCTION, NUMBER, RANGE
from prlab.config.values import as_number

Keys = tuple[str, ...]  # that lead to a value

# The value of such a key is any text. So is every value under a key of TEXT_GROUPS.
TEXT_KEYS = {"title"}
TEXT_GROUPS = {"cover", "names", "answers"}
# Under these stand the names of files, columns and classes.
NAME_KEYS = {"train", "test", "labels", "test_labels", "claims", "text", "program"}
NAME_KEYS |= {"label", "test_label", "features", "feature", "categories", "missing", "positive"}
NAME_KEYS |= {"sheet", "test_sheet", "separator", "classes", "predict", "options", "detail"}
# The keys directly under these are names that the user has chosen.
NAMED_ENTRIES = NAME_KEYS | TEXT_GROUPS | {"experiments", "classifiers", "steps", "priors"}
NAMED_ENTRIES |= {"prior_mean", "prior_cov", "sweep", "zip", "choose"}

ENTRY = r"[\w .+-]+[:：=].*"
IN_FILE = r"[^，、]+\.py:\w+"
CLASS_PATH = rf"{IN_FILE}|\w+:[A-Z]\w*|\w+\.[\w.]+:[A-Za-z_]\w*"
# In "data\train.csv", YAML has read \t as a tab.
BROKEN_PATH = r".*[\x00-\x1f\x85\xa0\u2028\u2029].*\.\w+(:\w+)?"
CURLY = r"[“”‘’][^“”‘’]*[“”‘’]"
ENDING = r"\s*([;；]\s*(%.*)?|\s%\s*[^\W\d].*)"  # a semicolon or a comment, as in MATLAB
WRONG_ANYWHERE = rf"[{WIDE_BLANKS}].*|.*[{WIDE_BLANKS}]#.*|[“”‘’]\d+[“”‘’]"
WRONG_IN_KEY = (
    rf"{CURLY}|.*[:：=]\s*[\[{{【｛［][^\]}}】｝］]*|.*[:：=].*，\s*[a-z_]+|[｛【［][^｝】］]*"
)
WRONG_IN_NAME = (
    rf"{CURLY}|.*[{WIDE_BLANKS}]|｛.*｝|{FACTOR}({FUNCTION}|\[).*"
    r"|[【［].*[,，、].*[】］]|[【［][^】］]*|[^【［]*[】］]"
    rf"|({NUMBER}|.*\.[a-z]\w*(:\w+)?|sklearn:\w+){ENDING}|\d+[。．]\d+"
)
NUMBERS = rf"{NUMBER}([\s;；，、]+{NUMBER})+;?|[;；]\s*{NUMBER}"
WRONG_IN_SETTING = (
    rf"{WRONG_IN_NAME}|{NUMBERS}|{RANGE}|[\w./+-]+({ENDING}|\s*%.*|\s＃.*)|[【［].*"
    rf"|[ -~]*[{WIDE_ASCII}、][ -~{WIDE_ASCII}、]*"
)
# A line, or several that a matrix runs over.
STATEMENT = r"(?:\[[-+\d.eE/,;\s]+\]|.)+"


def slip_in_invalid(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str] | None:
    """The line and the message of the slip at which YAML has stopped, if it is one.

    YAML may notice it only lines later, so the search begins at the last value that it could read.
    """
    first = 0
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, yaml.CSafeLoader):
            first = _line(event.start_mark, first)
    last = _line(error.problem_mark, first)
    at_end = _slip(text, last, last) if "cannot start any token" in str(error.problem) else None
    return at_end or _slip(text, first, last) or _slip(text, _line(error.context_mark, last), last)


def slip_in_valid(text: str, root: yaml.Node | None) -> tuple[int, str] | None:
    """The line and the message of the first slip that YAML has read as something else."""
    for node in _suspects(root, None, (), set()):
        if slip := _slip(text, node.start_mark.line, node.end_mark.line):
            return slip
    return None


def _line(mark: Any, default: int) -> int:
    return mark.line if mark else default


def _slip(text: str, first: int, last: int) -> tuple[int, str] | None:
    """Among these lines, which YAML counts from 0."""
    start = 0
    for statement in re.finditer(rf"({STATEMENT})?\n?", re.sub(r"\r\n?", "\n", text)):
        lines = statement[1] or ""
        end = start + lines.count("\n")
        if start <= last and end >= first and (message := advice(lines)):
            return start + 1, message
        start = end + 1
    return None


def _suspects(
    node: yaml.Node | None, parent: yaml.Node | None, keys: Keys, seen: set[int]
) -> Iterator[yaml.Node]:
    """`parent` is the list that holds the node, or else its key."""
    if id(node) in seen:  # an alias
        return
    seen.add(id(node))
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if _is_wrong_key(key, value, keys) or (node.flow_style and _hides_key(value, keys)):
                yield key
            yield from _suspects(value, key, (*keys, *key.value.split(".")), seen)
    elif isinstance(node, yaml.SequenceNode):
        for entry in node.value:
            yield from _suspects(entry, node, keys, seen)
    elif isinstance(node, yaml.ScalarNode) and _is_wrong_value(node, parent, keys):
        yield node


def _is_wrong_key(key: yaml.ScalarNode, value: yaml.Node, keys: Keys) -> bool:
    under = keys[-1] if keys else ""
    if key.style or (under in ("classifiers", "steps") and _matches(CLASS_PATH, key.value)):
        return False
    if value.value == "" and _matches(r"[^:：=]+[:：=].+", key.value):  # as in {k:5}
        return True
    is_name = under in NAMED_ENTRIES or bool(TEXT_GROUPS & set(keys))
    in_setting = "" if is_name else rf"|\w+ *[:：=].*|[ -~{WIDE_ASCII}]*[{WIDE_ASCII}][ -~]*"
    return _matches(f"{WRONG_ANYWHERE}|{WRONG_IN_KEY}{in_setting}", key.value)


def _hides_key(value: yaml.Node, keys: Keys) -> bool:
    """Whether a full-width comma has joined the next entry to this value."""
    key = r"\w+" if "cover" in keys else "[a-z_]+"
    is_plain = isinstance(value, yaml.ScalarNode) and not value.style
    return is_plain and _matches(rf".*[，、]\s*{key}[:：].+", value.value)


def _is_wrong_value(node: yaml.ScalarNode, parent: yaml.Node | None, keys: Keys) -> bool:
    value = node.value
    is_text = bool(TEXT_KEYS & set(keys[-1:]) or TEXT_GROUPS & set(keys[:-1]))
    if node.style:
        return node.style == '"' and not is_text and _matches(BROKEN_PATH, value)
    if _is_number(value):
        return False
    if is_text or _matches(WRONG_ANYWHERE, value):
        return _matches(WRONG_ANYWHERE, value)
    in_list = isinstance(parent, yaml.SequenceNode)
    in_brackets = getattr(parent, "flow_style", False)
    is_alone = not (parent and in_list and parent.value[1:])
    below_key = not parent or (not in_list and node.start_mark.line > parent.start_mark.line)
    is_entry = _matches(ENTRY, value) and not _matches(CLASS_PATH, value)
    if is_entry and below_key:
        return True
    # A class's own settings lie deeper than the names in `classes: {0: female}`.
    is_renamed = keys[-2:-1] in [("classes",), ("train",), ("test",)]
    if not (NAME_KEYS & set(keys[-1:]) or is_renamed):
        is_wrong = _matches(WRONG_IN_SETTING, value) and not _matches(IN_FILE, value)
        return is_wrong or (is_entry and in_list and not in_brackets)  # as in `- k:5`
    patterns = [
        (WRONG_IN_NAME, True),
        (NUMBERS, in_list),
        # Beside other entries, a Chinese name may well have a Chinese comma.
        (r"[^（(]+[，、].*" if is_alone else r"[ -~]+([，、][ -~]*)+", in_brackets),
        (
            rf"{RANGE}|[【［].*[】］]",
            is_alone and keys[-1] in ("features", "classes", "categories"),
        ),
    ]
    return any(applies and _matches(pattern, value) for pattern, applies in patterns)


def _is_number(text: str) -> bool:
    """Full-width digits are read as what they mean, and so are no slip."""
    try:
        as_number(text)
    except ValueError:
        return False
    return True


def _matches(pattern: str, text: str) -> bool:
    return bool(re.fullmatch(pattern, text, re.DOTALL))
