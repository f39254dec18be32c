"""MATLAB's matrices, ranges and matrix functions, written again as YAML for a message."""

import re
from decimal import Decimal

NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,3})?"
FACTOR = rf"(?:(?P<factor>{NUMBER}) *\.?\* *)?"
MATRIX = rf"{FACTOR}\[(?P<rows>[-+\d.eE/,;\s]+)\](?P<transposed>\.?['’])?"
RANGE = rf"(?P<open>\[)?(?P<start>{NUMBER})(?::(?P<step>{NUMBER}))?:(?P<end>{NUMBER})(?(open)\])"
FUNCTION = r"(?P<name>eye|zeros|ones|diag|linspace)\("
CALL = rf"{FACTOR}{FUNCTION}(?P<arguments>[-+\d.eE,\s\[\]]+)\)'?"
MAX_LISTED = 25  # numbers that a message writes out


def matrix(found: re.Match[str]) -> str:
    """A single row or column becomes a plain list. What is YAML already stays as it is."""
    text = found["rows"]
    is_matlab = re.search(r";|\d\.?\s+[-+]?[.\d]", text) or found["transposed"] or found["factor"]
    rows = [row.replace(",", " ").split() for row in re.split(r";|(?<!,)\n", text) if row.strip()]
    if not is_matlab or not all(re.match(NUMBER, entry) for row in rows for entry in row):
        return found[0]
    if found["transposed"] and len(set(map(len, rows))) == 1:
        rows = [list(column) for column in zip(*rows, strict=True)]
    return _as_yaml(rows, found["factor"])


def number_range(found: re.Match[str]) -> str:
    """A list if it is short, since a list is valid in more places than a range."""
    start, step, end = (Decimal(found[part] or 1) for part in ("start", "step", "end"))
    if step and 0 <= (steps := (end - start) / step) < MAX_LISTED:
        return _as_yaml([[str(start + i * step) for i in range(int(steps) + 1)]])
    with_step = f", step: {abs(step)}" if found["step"] else ""
    return f"{{from: {min(start, end)}, to: {max(start, end)}{with_step}}}"


def call(found: re.Match[str]) -> str:
    """A large matrix becomes one number, which `mean` and `cov` take for all features."""
    name, factor, given = found["name"], found["factor"], re.findall(NUMBER, found["arguments"])
    if name == "linspace" and len(given) in (2, 3):
        return "{{from: {}, to: {}, count: {}}}".format(*given, 100)
    if name == "diag":
        places = range(len(given))
        return _as_yaml([[given[i] if i == j else "0" for j in places] for i in places], factor)
    if name == "linspace" or not given or not all(map(str.isdecimal, given)):
        return found[0]
    height, width = Decimal(given[0]), Decimal(given[-1])
    if not 0 < height * width <= MAX_LISTED:
        return "0" if name == "zeros" else factor or "1"
    rows = [
        ["1" if name == "ones" or (name == "eye" and i == j) else "0" for j in range(int(width))]
        for i in range(int(height))
    ]
    return _as_yaml(rows, factor)


def _as_yaml(rows: list[list[str]], factor: str | None = None) -> str:
    if all(len(row) == 1 for row in rows):
        rows = [[entry for (entry,) in rows]]
    lists = ", ".join(f"[{', '.join(row)}]" for row in rows)
    if factor:  # of a fraction, only the numerator
        scale = float(factor)
        lists = re.sub(rf"(?<=[\[ ]){NUMBER}", lambda n: f"{float(n[0]) * scale + 0:.12g}", lists)
    return f"[{lists}]" if rows[1:] else lists
