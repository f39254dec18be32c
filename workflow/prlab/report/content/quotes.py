"""A result as a user's text quotes it: in the format that the report's tables give it."""

import math
from itertools import groupby

from prlab.errors import InputError
from prlab.report.content.references import Target
from prlab.results.address import Address, address
from prlab.results.lookup import find_entries
from prlab.results.reader import ExperimentResults
from prlab.results.rows import ResultRow
from prlab.text.document import Matrix, Number
from prlab.text.phrases import matrix, number

COUNTS = ("wrong", "count", "effective_count", "runs", "failed")


def quoted(target: Target, results: ExperimentResults, percent: str) -> Number | Matrix:
    """`percent` is the chapter's format of error rates."""
    cell = address(target.name)
    rows = find_entries(results, cell)
    if any(math.isnan(row[cell.column]) for row in rows):
        raise InputError(f"that cell of {results.name}/{cell.table}.csv is empty")
    if len(rows) == 1:
        spec = percent if _is_rate(cell, rows[0]) else ".4f" if cell.table == "auc" else ""
        return number(rows[0][cell.column], target.spec or spec)
    lines = groupby(rows, lambda row: row["row"])
    return matrix([[row[cell.column] for row in line] for _, line in lines], target.spec)


def _is_rate(cell: Address, row: ResultRow) -> bool:
    if cell.table == "errors":
        return "risk" not in cell.column and cell.column not in COUNTS
    if cell.table == "differences":
        return row["quantity"] == "error" and cell.column in ("difference", "se")
    return cell.table == "metrics" or (cell.table, row.get("quantity")) == ("steps", "share")


def as_latex(value: Number | Matrix) -> str:
    if isinstance(value, Matrix):
        rows = (" & ".join(map(as_latex, row)) for row in value.rows)
        return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
    power = "" if value.exponent is None else rf"\times 10^{{{value.exponent}}}"
    digits = value.digits.replace("−", "-").replace(",", "")
    return "{" + digits + power + (r"\%" if value.unit else "") + "}"
