"""Weka's ARFF files, dense or sparse."""

import re

import arff
import numpy as np

from prlab.errors import InputError
from prlab.sources.files.cell_values import tidy
from prlab.sources.files.columns import from_cells
from prlab.sources.files.contents import plain_read_errors
from prlab.sources.files.limits import check_limits
from prlab.sources.files.raw_table import RawTable, note

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
# A % at the end of a value such as >50% does not start a comment.
COMMENT = re.compile(rf"({QUOTED}|\d%(?=[,}}]|\s*$))|%.*")
# A name without quotes may have blanks, if a plain type follows it.
NAME = rf"{QUOTED}|[^{{]+?(?=\s+(?:numeric|real|integer|string)$|\s*\{{)|\S+"
ATTRIBUTE = re.compile(rf"@attribute\s+({NAME})\s*(.*)", re.IGNORECASE)
WORD = re.compile(rf"(?:{QUOTED}|[^\s,])+")
CELL = re.compile(rf"((?:{QUOTED}|[^,])*+),")
NEEDS_QUOTES = re.compile(r"[^'\"]*[\s%][^'\"]*")
WEIGHT = re.compile(r"[^{].*\{[^{}'\"]*\}|\{.*\}[\s,]*\{[^{}'\"]*\}")


def parse_arff(path: str, text: str, encoding: str) -> RawTable:
    lines = [COMMENT.sub(r"\1", line).strip() for line in text.split("\n")]
    start = next((i + 1 for i, line in enumerate(lines) if line.lower().startswith("@data")), 0)
    rows = [i + 1 for i in range(start, len(lines)) if lines[i]]
    if not start or not rows:
        raise InputError(f"{path} is a damaged ARFF file: it has no samples below a line @data.")
    if weighted := next((row for row in rows if WEIGHT.fullmatch(lines[row - 1])), None):
        raise InputError(
            f"{path}, row {weighted} ends in a weight, and weighted samples are not supported. "
            "Take the weights out, or repeat the rows."
        )
    width = sum(bool(ATTRIBUTE.match(line)) for line in lines[:start])
    with plain_read_errors(path, "ARFF"):
        found = arff.load(
            [*map(_declaration, lines[:start]), *(_row(line, width) for line in lines[start:])],
            return_type=arff.DENSE_GEN,
        )
    header = [tidy(name) for name, _ in found["attributes"]]
    check_limits(path, rows=len(rows), columns=len(header), cells=len(rows) * len(header))
    samples = []
    try:
        for sample in found["data"]:
            samples.append(sample)
    except (arff.ArffException, ValueError):
        row = rows[len(samples)]
        raise InputError(
            f"{path}, row {row} does not fit the @attribute lines: {lines[row - 1][:60]!r}. It "
            f"needs {len(header)} values, and a nominal one must be among those declared."
        ) from None
    columns = [from_cells(cells) for cells in zip(*samples, strict=True)]
    notes = [note("arff", path, encoding=encoding.upper())]
    nominal = [c for c, (_, kind) in enumerate(found["attributes"]) if isinstance(kind, list)]
    return RawTable(path, header, columns, np.array(rows), notes, ".", nominal=nominal)


def _declaration(line: str) -> str:
    """Rewrites a header line for liac-arff, declaring numbers and dates as strings.

    liac-arff cannot read dates, and it cuts the decimals off an "integer", which Weka keeps.
    """
    if attribute := ATTRIBUTE.match(line):
        name, kind = attribute.groups()
        cells = _cells(kind.strip("{}"))
        values = ",".join(filter(None, cells) if cells[1:] else WORD.findall(kind.strip("{}")))
        kind = f"{{{values}}}" if kind.startswith("{") else "string"
        return f"@attribute {_quoted(name)} {kind}"
    return "@relation unused" if line.lower().startswith("@relation") else line


def _row(line: str, width: int) -> str:
    """Rewrites a data line as the plain comma-separated values that liac-arff expects.

    Weka separates values by any run of blanks and commas. Other programs write CSV, in which a cell
    may be empty or contain blanks.
    """
    if not line or line.startswith("{"):
        return line
    cells = _cells(line)
    return ",".join([cell or "?" for cell in cells] if len(cells) == width else WORD.findall(line))


def _cells(text: str) -> list[str]:
    return [_quoted(cell.strip()) for cell in CELL.findall(text + ",")]


def _quoted(value: str) -> str:
    return f"'{value}'" if NEEDS_QUOTES.fullmatch(value) else value
