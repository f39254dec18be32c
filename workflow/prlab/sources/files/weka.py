"""Weka's ARFF files, dense or sparse."""

import re

import arff
import numpy as np

from prlab.errors import InputError
from prlab.sources.files.cells import reading
from prlab.sources.files.columns import from_cells
from prlab.sources.files.limits import check_limits
from prlab.sources.files.spelling import tidy
from prlab.sources.files.table import Table, note

QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
COMMENT = re.compile(rf"({QUOTED})|%.*")
ATTRIBUTE = re.compile(rf"@attribute\s+({QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
VALUE = re.compile(rf"(?:{QUOTED}|[^\s,])+")
WEIGHT = re.compile(r"[^{].*\{[^{}'\"]*\}|\{.*\}[\s,]*\{[^{}'\"]*\}")


def parse_arff(path: str, text: str, encoding: str) -> Table:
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
    with reading(path, "ARFF"):
        found = arff.load(
            [*map(_declaration, lines[:start]), *map(_with_commas, lines[start:])],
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
    return Table(path, header, columns, np.array(rows), notes, ".")


def _declaration(line: str) -> str:
    """Numbers and dates are declared as text: liac-arff cuts off an integer's decimals, which
    Weka keeps, and knows no dates."""
    if attribute := ATTRIBUTE.match(line):
        name, kind = attribute.groups()
        values = ",".join(VALUE.findall(kind.strip("{}")))
        return f"@attribute {name} " + (f"{{{values}}}" if kind.startswith("{") else "string")
    return "@relation unused" if line.lower().startswith("@relation") else line


def _with_commas(line: str) -> str:
    """Weka parts a dense row's values by any run of blanks and commas."""
    return line if line.startswith("{") else ",".join(VALUE.findall(line))
